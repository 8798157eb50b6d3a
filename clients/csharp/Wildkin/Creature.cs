#nullable enable

namespace Wildkin
{
    /// <summary>One creature in one frame. Lengths are in your units, and looks run from 0 to 1.</summary>
    public readonly struct Creature
    {
        const int NoAction = 255;

        readonly Columns of;
        readonly int row;

        internal Creature(Columns of, int row) => (this.of, this.row) = (of, row);

        public long Id => (long)of.Id[row];
        public float X => (float)of.X[row];
        public float Y => (float)of.Y[row];

        /// <summary>In radians, from +X toward +Y.</summary>
        public float Heading => (float)of.Heading[row];

        /// <summary>Units a second.</summary>
        public float Speed => (float)of.Speed[row];

        public float Height => (float)of.Height[row];

        /// <summary>From 0 to 1.</summary>
        public float Health => (float)of.Health[row];

        /// <summary>An id in the table "species".</summary>
        public long Species => (long)of.Species[row];

        public string Kind => of.Setting.Kinds[(int)of.Kind[row]];
        public string Guild => of.Setting.Guilds[(int)of.Guild[row]];

        /// <summary>What it is doing, or on its way to do.</summary>
        public string Action => of.Action[row] == NoAction ? "idle" : of.Setting.Actions[(int)of.Action[row]];

        /// <summary>The animation to play, such as "walk", "eat" or "flee".</summary>
        public string Pose => of.Setting.Poses[(int)of.Pose[row]];

        public float Red => of.Red.Share(row);
        public float Green => of.Green.Share(row);
        public float Blue => of.Blue.Share(row);

        /// <summary>Any of its looks, such as "legs", "girth", "stripes" or "fade".</summary>
        public float Look(string name) => of.Tables["creatures", name].Share(row);

        internal sealed class Columns
        {
            public readonly Tables Tables;
            public readonly Setting Setting;
            public readonly Column Id, X, Y, Heading, Speed, Height, Health, Species;
            public readonly Column Kind, Guild, Action, Pose, Red, Green, Blue;

            public Columns(Tables tables, Setting setting)
            {
                Column Of(string name) => tables["creatures", name];
                (Tables, Setting) = (tables, setting);
                (Id, X, Y, Heading, Speed) = (Of("id"), Of("x"), Of("y"), Of("heading"), Of("speed"));
                (Height, Health, Species) = (Of("height"), Of("health"), Of("species"));
                (Kind, Guild) = (Of("kind"), Of("guild"));
                (Action, Pose, Red, Green, Blue) = (Of("action"), Of("pose"), Of("red"), Of("green"), Of("blue"));
            }
        }
    }
}
