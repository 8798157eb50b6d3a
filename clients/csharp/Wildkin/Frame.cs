#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Wildkin
{
    /// <summary>What to draw, at a moment within the last tick, and what has happened.</summary>
    public sealed class Frame
    {
        internal Frame(Tables tables, Setting setting, IReadOnlyList<Command> commands, string[] genes)
        {
            double Moment(string name) => tables["moment", name][0];
            Tick = (long)Moment("tick");
            Time = Math.Max(0, (Tick - 1 + Moment("share")) * setting.Tick);
            (Light, Dropped) = ((float)Moment("light"), Moment("dropped"));
            (Era, LandVersion) = ((long)Moment("era"), (long)Moment("land_version"));
            MissedEvents = Moment("missed_events") != 0;
            (Year, Day, Hour) = ((long)Moment("year"), (long)Moment("day"), (float)Moment("hour"));
            Season = setting.Seasons.Length > 0 ? setting.Seasons[(int)Moment("season")] : "";

            var lines = tables["text", "byte"].AsText().Split('\n');
            var creatures = new Table(tables, "creatures", Creature.Columns, setting, lines, genes);
            var things = new Table(tables, "things", Thing.Columns, setting, lines, genes);
            Creatures = new Rows<Creature>(creatures.Count, row => new Creature(creatures, row));
            Things = new Rows<Thing>(things.Count, row => new Thing(things, row));
            Events = ListOf(tables["events", "id"], row => new WorldEvent(tables, row, setting, lines));

            Command CommandOf(string table, int row) => commands[(int)tables[table, "command"][row]];
            Column ids = tables["added", "id"], reasons = tables["refused", "reason"];
            Added = ListOf(ids, row => (CommandOf("added", row), (long)ids[row]));
            Refused = ListOf(reasons, row => (CommandOf("refused", row), lines[(int)reasons[row]]));

            var taken = new Table(tables, "taken", new[] { "thing", "energy", "creature", "kind" }, setting, lines, genes).Columns;
            Taken = ListOf(taken[0], row => (
                CommandOf("taken", row), new Taken(taken[0].Word(row), taken[1][row], taken[2].Id(row), taken[3].Word(row))));
        }

        public long Tick { get; }

        /// <summary>Simulated seconds since the start.</summary>
        public double Time { get; }

        /// <summary>From 0 at midnight to 1 at noon.</summary>
        public float Light { get; }

        /// <summary>From 1.</summary>
        public long Year { get; }

        /// <summary>Its name, or "" in a world that has no seasons.</summary>
        public string Season { get; }

        /// <summary>Of the season, from 1. With no seasons, since the start.</summary>
        public long Day { get; }

        /// <summary>0 is midnight and 12 is noon.</summary>
        public float Hour { get; }

        /// <summary>Seconds that the budget had no room for, and that won't be made up.</summary>
        public double Dropped { get; }

        /// <summary>Changes when another world takes this one's place, and its ids with it.</summary>
        public long Era { get; }

        /// <summary>Changes when the land does.</summary>
        public long LandVersion { get; }

        /// <summary>In order of id.</summary>
        public IReadOnlyList<Creature> Creatures { get; }

        /// <summary>Food and objects.</summary>
        public IReadOnlyList<Thing> Things { get; }

        /// <summary>All since this client's last frame, anywhere on the map.</summary>
        public IReadOnlyList<WorldEvent> Events { get; }

        /// <summary>Whether the world forgot some events before they were asked for.</summary>
        public bool MissedEvents { get; }

        /// <summary>The creatures that queued commands added.</summary>
        public IReadOnlyList<(Command Command, long Id)> Added { get; }

        /// <summary>What queued commands harvested or removed.</summary>
        public IReadOnlyList<(Command Command, Taken Taken)> Taken { get; }

        /// <summary>The queued commands that changed nothing, and why.</summary>
        public IReadOnlyList<(Command Command, string Reason)> Refused { get; }

        static T[] ListOf<T>(Column column, Func<int, T> make) =>
            Enumerable.Range(0, column.Count).Select(make).ToArray();
    }

    /// <summary>The columns that a row's properties read, looked up once for each frame.</summary>
    sealed class Table
    {
        public readonly Tables Tables;
        public readonly Column[] Columns;
        public readonly string[] Genes;
        readonly string[] lines;

        public Table(Tables tables, string table, string[] names, Setting setting, string[] lines, string[] genes)
        {
            (this.lines, Genes) = (lines, genes);
            (Tables, Columns) = (tables, names.Select(name => tables[table, name]).ToArray());
            foreach (var name in names)
                if (setting.ColumnWords.TryGetValue(name, out var words)) tables[table, name].Words = words;
        }

        public int Count => Columns[0].Count;

        /// <summary>A line of the frame's text, of which the first stands for none.</summary>
        public string? Line(double number) => number == 0 ? null : lines[(int)number];
    }

    /// <summary>Views of a table's rows, so that a frame makes no garbage for each creature.</summary>
    sealed class Rows<T> : IReadOnlyList<T>
    {
        readonly Func<int, T> view;

        internal Rows(int count, Func<int, T> view) => (Count, this.view) = (count, view);

        public int Count { get; }
        public T this[int row] => view(row);

        public IEnumerator<T> GetEnumerator()
        {
            for (var row = 0; row < Count; row++) yield return view(row);
        }

        System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
