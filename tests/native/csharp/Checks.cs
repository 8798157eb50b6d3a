// Uses the binding as a game would, and writes what it saw as lines of a name and values, with tabs between.
// test_csharp.py writes the class Script, runs this under .NET and Mono, and compares the lines with Python.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Wildkin.Native;

static class Checks
{
    static readonly List<string> Seen = new();
    static readonly byte[] Baked = File.ReadAllBytes("world.baked");

    static void Main()
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        SeveralLongRuns();
        EveryCommand();
        EveryColumn();
        Garbage();
        Budgets();
        Refusals();
        Lifetimes();
        File.WriteAllLines("seen.tsv", Seen);
    }

    static void SeveralLongRuns()
    {
        var runs = Enumerable.Range(0, 3).Select(way => Task.Factory.StartNew(() => LongRun(way), TaskCreationOptions.LongRunning));
        foreach (var save in runs.ToArray().Select(run => run.Result))
        {
            using var world = World.Open(save);
            See("long", world.Tick, world.Digest());
            File.WriteAllBytes("kept.baked", save);
        }
    }

    /// <summary>By steps; by frames and queued commands; or by steps, with a save and a load in each lap.</summary>
    static byte[] LongRun(int way)
    {
        using var world = World.Open(Baked);
        foreach (var lap in Script.Laps)
        {
            var goal = world.Tick + Script.TicksInALap;
            foreach (var command in lap)
                if (way == 1) world.Queue(command);
                else world.Apply(command);
            while (way == 1 && world.Tick < goal) world.Poll(world.Setting.Tick * 0.7);
            world.Step((int)(goal - world.Tick));
            if (way == 2) world.Load(world.Save());
        }
        return world.Save();
    }

    static void EveryCommand()
    {
        foreach (var (command, number) in Script.EveryCommand.Select((it, number) => (it, number)))
        {
            using var world = World.Open(File.ReadAllBytes($"before-{number}.baked"));
            world.Queue(command);
            var frame = world.Advance(0);
            var taken = frame.Taken.Select(it => $"{it.Taken.Thing} {it.Taken.Energy:F3}");
            var added = frame.Added.Where(it => it.Command == command).Select(it => it.Id);
            See("command", command, world.Digest(), string.Join(" ", added), string.Concat(taken), frame.Refused.Count);
        }
    }

    static void EveryColumn()
    {
        using var world = World.Open(Baked);
        foreach (var command in Script.Laps[0]) world.Apply(command);
        world.Genes.Add("size");
        world.Anatomy = true;
        var frame = world.Advance(Script.SecondsBeforeReading);
        var (inspection, land, map) = (world.Inspect(frame.Creatures[0].Id), world.Land(), world.Setting);
        SeeRows("moment", new[] { frame });
        SeeRows("creatures", frame.Creatures);
        SeeRows("things", frame.Things);
        SeeRows("events", frame.Events);
        SeeRows("genes", inspection.Genes);
        SeeRows("needs", inspection.Needs);
        SeeRows("options", inspection.Options);
        SeeRows("terms", inspection.Terms);
        SeeRows("species", world.Species());
        SeeRows("actors", world.Actors());
        SeeRows("spawners", world.Spawners());
        SeeRows("tiles", Enumerable.Range(0, map.Width * map.Height).Select(it => land[it % map.Width, it / map.Width]));
        See("by_name", frame.Creatures.Last().Gene("size"), frame.Creatures.Last().Look("mask"));
        See("bounds", map.Bounds.Left, map.Bounds.Top, map.Bounds.Right, map.Bounds.Bottom);
        See("in_area", world.Advance(0, Area.Around(8, 20, 10)).Creatures.Select(it => (object)it.Id).ToArray());
    }

    static void Garbage()
    {
        using var world = World.Open(Baked);
        world.Genes.Add("size");
        var (roles, genes) = (new[] { ("grazer", "threat"), ("hunter", "prey") }, new[] { ("size", 1.0) });
        long creatures = 0, events = 0, refused = 0, added = 0, owned = 0;
        double sum = 0;
        world.Apply(Command.PlaceActor("Zoë", 8, 20));

        void Play(int frames)
        {
            for (var number = 0; number < frames; number++)
            {
                world.Queue(Command.PlaceActor("Zoë", 8 + number % 100 / 10.0, 20, roles, radius: 9));
                world.Queue(Command.Hurt(999_999, 0.1, by: "Zoë"));
                var frame = world.Poll(1 / 60.0, Area.Around(8, 20, 500));
                if (number % 50 == 0)
                {
                    world.Queue(Command.Remove(frame.Creatures[0].Id));
                    world.Queue(Command.Spawn(Script.Kind, 8, 20, genes: genes));
                }
                foreach (var (_, id) in frame.Added) world.Queue(Command.Tame(id, "Zoë", 1));
                foreach (var it in frame.Creatures)
                {
                    sum += it.Id + it.X + it.Y + it.Heading + it.Red + it.Look("legs") + it.Gene("size") + (it.Leader ?? 0);
                    sum += it.Kind.Length + it.Pose.Length + it.Action.Length;
                    (creatures, owned) = (creatures + 1, owned + (it.Owner == "Zoë" ? 1 : 0));
                }
                foreach (var it in frame.Things) sum += it.Energy + it.Name.Length;
                foreach (var it in frame.Events) (events, sum) = (events + 1, sum + it.Name.Length + (it.Actor?.Length ?? 0));
                foreach (var it in world.Inspect(frame.Creatures[0].Id).Options) sum += it.Score + it.Action.Length;
                (refused, added, sum) = (refused + frame.Refused.Count, added + frame.Added.Count, sum + frame.Light);
            }
        }

        Play(600); // which compiles the methods, and makes a string of each name and refusal
        creatures = events = refused = added = owned = 0;
        var before = GC.GetAllocatedBytesForCurrentThread();
        Play(6000);
        var after = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new object());
        var control = GC.GetAllocatedBytesForCurrentThread();
        See("garbage", after - before, control - after, creatures, events, refused, added, owned);
    }

    static void Budgets()
    {
        using var world = World.Open(Baked);
        var frame = world.Poll(5, budget: 0);
        See("budget", frame.Tick, frame.Dropped > 0, world.Poll(5, budget: 1000).Tick > 5 / world.Setting.Tick);
    }

    static void Refusals()
    {
        using var world = World.Open(Baked);
        var frame = world.Advance(0);
        var (before, creature) = (world.Digest(), frame.Creatures[0]);
        var id = creature.Id;
        var damaged = Baked.Select((it, place) => place == Baked.Length / 2 ? (byte)~it : it).ToArray();
        SeeError("no_genes", () => creature.Gene("size"));
        SeeError("no_anatomy", () => creature.Look("horns"));
        SeeError("damaged", () => World.Open(damaged));
        SeeError("short", () => world.Load(Baked.Take(Baked.Length / 2).ToArray()));
        SeeError("empty", () => World.Open(new byte[0]));
        SeeError("null", () => World.Open(null));
        SeeError("unknown_id", () => world.Apply(Command.Hurt(999_999, 1)));
        SeeError("unknown_subject", () => world.Inspect(999_999));
        SeeError("unknown_kind", () => world.Apply(Command.Spawn("unicorn", 8, 20)));
        SeeError("unknown_role", () => world.Apply(Command.PlaceActor("Al", 8, 20, "idol")));
        SeeError("nan", () => world.Apply(Command.Move(id, double.NaN, 20)));
        SeeError("optional_nan", () => world.Apply(Command.MakeNoise(8, 20, radius: double.NaN)));
        SeeError("nan_gene", () => world.Apply(Command.Spawn(Script.Kind, 8, 20, genes: new[] { ("size", double.NaN) })));
        SeeError("minus_one", () => world.Apply(Command.Remove(id, species: -1)));
        SeeError("wide_count", () => world.Apply(Command.Spawn(Script.Kind, 8, 20, count: (1L << 32) + 1)));
        SeeError("off_the_map", () => world.Apply(Command.Move(id, 5000, 20)));
        SeeError("zero_in_name", () => world.Apply(Command.PlaceActor("A\0l", 8, 20)));
        SeeError("long_name", () => world.Apply(Command.PlaceActor(new string('é', 5000), 8, 20)));
        SeeError("empty_name", () => world.Apply(Command.Hurt(id, 0.1, by: "")));
        SeeError("no_command", () => world.Apply(default));
        SeeError("takes_nothing", () => world.Take(Command.Remove(id)));
        SeeError("no_tile", () => world.Land().Terrain(-1, 0));
        SeeError("negative_ticks", () => world.Step(-1));
        world.Queue(Command.Spawn("unicorn", 8, 20));
        world.Queue(Command.Remove(id));
        world.Queue(Command.Remove(id));
        SeeError("nan_seconds", () => world.Poll(double.NaN));
        SeeError("nan_area", () => world.Advance(1, Area.Around(double.NaN, 0, 5)));
        SeeError("nan_budget", () => world.Advance(1, budget: double.NaN));
        See("unchanged", world.Digest() == before);
        See("queued", world.Advance(0).Refused.Select(it => (object)$"{it.Command}: {it.Reason}").ToArray());
    }

    static void Lifetimes()
    {
        var world = World.Open(Baked);
        var frame = world.Advance(0);
        var creature = frame.Creatures[0];
        world.Advance(1);
        SeeError("old_row", () => _ = creature.X);
        SeeError("advance_in_loop", () => { foreach (var _ in frame.Creatures) world.Advance(0); });
        creature = frame.Creatures[0];
        var era = frame.Era;
        world.Load(Baked);
        SeeError("row_before_load", () => _ = creature.X);
        See("new_era", world.Advance(0).Era != era);
        creature = frame.Creatures[0];
        var (land, species) = (world.Land(), world.Species()[0]);
        world.Dispose();
        world.Dispose();
        var uses = new Action[]
        {
            () => _ = creature.X, () => _ = creature.Look("red"), () => _ = frame.Light, () => _ = frame.Things.Count,
            () => land.Terrain(0, 0), () => _ = species.Name, () => _ = world.Tick, () => world.Step(), () => world.Advance(0),
            () => world.Queue(Command.Stay(0)), () => world.Apply(Command.Stay(0)), () => world.Save(), () => world.Load(Baked),
        };
        foreach (var use in uses) SeeError("disposed", use);

        creature = World.Open(Baked).Advance(0).Creatures[0]; // a row keeps a forgotten world open
        for (var forgotten = 0; forgotten < 5; forgotten++) World.Open(Baked).Advance(1);
        var x = creature.X;
        GC.Collect();
        GC.WaitForPendingFinalizers();
        See("forgotten", creature.X == x);
    }

    static void See(string name, params object[] values) => Seen.Add(string.Join("\t", values.Prepend(name)));

    static void SeeRows<T>(string table, IEnumerable<T> rows)
    {
        foreach (var it in typeof(T).GetProperties())
            See($"{table}.{it.Name}", rows.Select(row => it.GetValue(row)).ToArray());
    }

    static void SeeError(string name, Action call)
    {
        try
        {
            call();
            See(name, "Ok", "");
        }
        catch (WildkinException error)
        {
            See(name, error.Status, error.Message);
        }
        catch (ObjectDisposedException)
        {
            See(name, "Disposed");
        }
    }
}
