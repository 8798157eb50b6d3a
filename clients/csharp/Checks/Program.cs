// Uses the client as a game would, against a real server, and prints what it saw as JSON.
// tests/test_csharp.py builds and runs this, and compares that with the same calls in Python.
#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Wildkin;

static class Program
{
    static readonly List<(string, JsonValue?)> Seen = new();

    static async Task Main(string[] arguments)
    {
        var (program, scenario, rules) = (arguments[0], arguments[1], arguments[2]);
        var awkward = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (awkward.NumberFormat.NumberDecimalSeparator, awkward.NumberFormat.NumberGroupSeparator) = (",", ".");
        awkward.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = awkward;

        await SeeRefusal("no_program", () => Server.Launch(program + "-missing", scenario));
        await SeeRefusal("no_scenario", () => Server.Launch(program, "a \"b\\\" c\\"));
        using var server = await Server.Launch(program, scenario, "--seed", "7");
        using var world = await World.Connect(server.Address);
        await LockStep(world);
        await Keeping(world);
        await Hunting(world);
        await Thinking(world, JsonValue.Parse(rules));
        await Polling(world);
        server.Dispose();
        await SeeRefusal("lost", async () =>
        {
            while (true) await world.Digest();
        });

        See("json", JsonValue.Parse(Console.In.ReadToEnd()));
        foreach (var text in new[] { "", "[1,", "{\"a\" 1}", "\"\\x\"", "1 2", new string('[', 9999) })
            await SeeRefusal($"not_json_{Seen.Count}", () => Task.FromResult(JsonValue.Parse(text)));
        File.WriteAllText("seen.json", JsonValue.Object(Seen.ToArray()).ToString());
    }

    static async Task LockStep(World world)
    {
        var bounds = world.Setting.Bounds;
        See("bounds", JsonValue.Array(bounds.Left, bounds.Top, bounds.Right, bounds.Bottom));
        var opening = new[]
        {
            Command.Spawn("grazer", -10.5, 60, count: 2),
            Command.Hurt(999_999, 1),
            Command.PlaceActor("Zoë \"Z\"", -10, 60, "threat", radius: 20),
            Command.Hurt(0, 2, by: "Zoë \"Z\""),
            Command.Feed(1, 2.5),
            Command.TakeControl(2),
            Command.Steer(2, -20, 50, pace: 0.5),
            Command.GiveBack(2),
            Command.Move(3, -12, 62),
            Command.Remove(4),
            Command.PlaceFood("apple", -11, 61),
            Command.Edit(5, needs: JsonValue.Object(("hunger", 0.5))),
            Command.PickUp(6),
            Command.Drop(6, -14, 62, to: 5),
            Command.PickUpThing(0),
            Command.DropThing(0, -14, 62, to: 6),
            Command.PlaceObject("bed", -16, 62),
            Command.PlaceActor("bait", -16, 62, "food", diet: "carrion"),
            Command.PlaceActor("scout", 30, 40, JsonValue.Object(("grazer", "threat"), ("hunter", "prey"))),
            Command.RemoveSpawners(20, 40, radius: 6),
            Command.SetAbundance(1.5),
            Command.PlaceSpawner("tree", -11, 61),
            Command.RaiseLand(-30, 40, 0.1, radius: 6),
            Command.PaintTerrain("water", new Area(-50, 20, -46, 22)),
            Command.SetSeaLevel(0.05),
            Command.SetElevation(0, 30, new[] { 0.5f, 0.6f }, new[] { 0.7f, 0.8f }),
            Command.Block(new Area(10, 70, 18, 74)),
            Command.Unblock(new Area(10, 70, 12, 74)),
            Command.Configure("genetics.mutation_rate", 0.25),
            Command.RemoveActor("Zoë \"Z\""),
            Command.RemoveKind("scavenger"),
            Command.RemoveSpecies(2),
        };
        See("opening", JsonValue.Array(opening.Select(command => JsonValue.Parse(command.ToString()))));
        foreach (var command in opening) world.Queue(command);
        var frames = new List<Task<Frame>>();
        for (var number = 0; number < 200; number++) // not awaited, and still done in order
        {
            world.Queue(Command.PlaceActor("player", -40 + number / 4.0, 60));
            frames.Add(world.Advance(1 / 60.0, Area.Around(-10, 60, 30)));
        }
        var all = await Task.WhenAll(frames);
        var last = all.Last();
        See("added", JsonValue.Array(all[0].Added.Select(it => JsonValue.Array(Array.IndexOf(opening, it.Command), it.Id))));
        See("refused", JsonValue.Array(all[0].Refused.Select(it => JsonValue.Array(Array.IndexOf(opening, it.Command), it.Reason))));
        See("moment", JsonValue.Array(last.Time, last.Light));
        See("creatures", JsonValue.Array(last.Creatures.Select(it => JsonValue.Array(
            it.Id, it.X, it.Y, it.Heading, it.Speed, it.Height, it.Health, it.Species, it.Kind, it.Guild, it.Action, it.Pose))));
        See("looks", JsonValue.Array(last.Creatures.Select(it => JsonValue.Array(it.Red, it.Green, it.Blue, it.Look("legs")))));
        See("things", JsonValue.Array(last.Things.Select(it => JsonValue.Array(it.Id, it.X, it.Y, it.Energy, it.Name, it.Held))));
        See("events", JsonValue.Array(all.SelectMany(frame => frame.Events).Select(it => JsonValue.Array(
            it.Time, it.Name, it.Id, it.Other ?? -1, it.Actor ?? "", it.Call ?? "", it.X, it.Y))));
        See("digest", await world.Digest());
        See("why", await world.Explain(last.Creatures[0].Id));
        See("actors", JsonValue.Array(await world.Table("actors")));
        See("fauna", await world.Fauna());
        var land = await world.Land();
        See("land", JsonValue.Array(land.Terrain(1, 0), land.Elevation(9, 4)));
    }

    static async Task Keeping(World world)
    {
        var save = await world.Save();
        File.WriteAllBytes("kept.wildkin", save);
        var before = await world.Advance(0);
        var pet = JsonValue.Parse((await world.Export(before.Creatures[0].Id)).ToString());
        await world.Start(seed: 8);
        var id = (await world.Apply(Command.Release(pet, -10, 60))).Single();
        See("released", (await world.Table("creatures", id)).Single()["kind"]);
        await SeeRefusal("half_a_save", () => world.Load(save.Take(save.Length / 2).ToArray()));
        await SeeRefusal("off_the_map", () => world.Apply(Command.Move(id, 1e6, 0)));
        await SeeRefusal("no_area", () => world.Advance(1, new Area(1, 0, 0, 0)));
        var heights = Enumerable.Repeat(Enumerable.Repeat(0.6f, 512).ToArray(), 512).ToArray();
        await SeeRefusal("too_much", () => world.Apply(Command.SetElevation(0, 30, heights)));
        See("second_digest", await world.Digest());
        await world.Load(save);
        See("loaded_digest", await world.Digest());
        See("new_era", (await world.Advance(0)).Era != before.Era);
    }

    static async Task Hunting(World world)
    {
        await world.Start(seed: 9);
        world.Genes.AddRange(new[] { "size", "speed" });
        foreach (var command in new[] { Command.PlaceActor("Al", 0, 60), Command.Tame(0, "Al"), Command.Hurt(2, 1, by: "Al") })
            world.Queue(command);
        var frame = await world.Advance(0);
        See("pets", JsonValue.Array(frame.Creatures.Select(it => JsonValue.Array(it.Owner ?? "", it.Stage, it.Gene("speed")))));
        See("carcasses", JsonValue.Array(frame.Things.Select(it => JsonValue.Array(
            it.Creature ?? -1, it.Kind, it.Killer ?? -1, it.KillerActor ?? "", it.Fresh))));
        await SeeRefusal("no_gene", () => Task.FromResult(frame.Creatures[0].Gene("sight")));
        var carcass = frame.Things.Single(it => it.Creature == 2).Id;
        world.Queue(Command.Harvest(carcass, 5));
        var taken = new[] { (await world.Advance(0)).Taken.Single().Taken, await world.Take(Command.RemoveThing(carcass)) };
        See("taken", JsonValue.Array(taken.Select(it => JsonValue.Array(it.Thing, it.Energy, it.Creature ?? -1, it.Kind ?? ""))));
    }

    static async Task Thinking(World world, JsonValue rules)
    {
        var mind = await world.MakeMind(rules, seed: 3);
        var child = await mind.Child(3, await mind.Founder(1), await mind.Founder(2));
        var needs = new Dictionary<string, double> { ["hunger"] = 0.05 };
        var choice = await mind.Choose(child, needs, new Offer("eat", "pie", 0.8), new Offer("wander"));
        See("choice", JsonValue.Array(choice.Action, choice.Target!, choice.Reason, choice.Character));
    }

    static async Task Polling(World world)
    {
        var start = await world.Advance(0);
        var frame = start;
        for (var polls = 0; polls < 50; polls++) frame = world.Poll(0.1, budget: 1) ?? frame;
        for (var come = 0; come < 2; Thread.Sleep(1)) // the one under way, and one with what is owed
            if (world.Poll(0, budget: 1) is Frame next) (frame, come) = (next, come + 1);
        See("polled_ticks", frame.Tick - start.Tick);

        await world.SetSpeed(20);
        for (var goal = frame.Tick + 10; frame.Tick < goal; Thread.Sleep(1)) frame = world.Poll(null) ?? frame;
        See("speed", (await world.Ask("status"))["speed"]);
    }

    static void See(string name, JsonValue value) => Seen.Add((name, value));

    static async Task SeeRefusal(string name, Func<Task> call)
    {
        try
        {
            await call();
            See(name, "It was not refused.");
        }
        catch (WildkinException error)
        {
            See(name, error.Message);
        }
    }
}
