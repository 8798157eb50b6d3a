#nullable enable

namespace Wildkin
{
    /// <summary>Something that happened.</summary>
    public readonly struct WorldEvent
    {
        const int NoCall = 255;

        internal WorldEvent(Tables tables, int row, Setting setting, string[] lines)
        {
            double Of(string name) => tables["events", name][row];
            (Name, Time) = (setting.Events[(int)Of("event")], Of("tick") * setting.Tick);
            (Id, X, Y) = ((long)Of("id"), (float)Of("x"), (float)Of("y"));
            Other = Of("other") < 0 ? null : (long)Of("other");
            Actor = Of("actor") == 0 ? null : lines[(int)Of("actor")];
            Call = Of("call") == NoCall ? null : setting.Calls[(int)Of("call")];
        }

        /// <summary>Such as "born", "died", "ate", "attacked", "hit" or "called".</summary>
        public string Name { get; }

        public double Time { get; }

        /// <summary>The creature's, or the species'.</summary>
        public long Id { get; }

        /// <summary>Its parent, its prey or the like.</summary>
        public long? Other { get; }

        /// <summary>The name of your actor, if one had a part in it.</summary>
        public string? Actor { get; }

        /// <summary>What was cried, if it was a call.</summary>
        public string? Call { get; }

        public float X { get; }
        public float Y { get; }
    }
}
