#nullable enable
using System.Linq;
using static Wildkin.JsonValue;

namespace Wildkin
{
    /// <summary>A change to the world, with Python's names. Positions are in your units.</summary>
    public sealed class Command
    {
        internal readonly JsonValue Data;

        /// <summary>Any command with any of its fields, as in new Command("remove", ("id", 7)).</summary>
        public Command(string name, params (string Name, JsonValue? Value)[] fields) =>
            Data = JsonValue.Object(fields.Prepend(("command", name)).ToArray());

        public override string ToString() => Data.ToString();

        /// <summary>
        /// Adds or moves one of your entities. Its role is "threat", "prey", "food" or "company", or
        /// an object of those by guild or kind.
        /// </summary>
        public static Command PlaceActor(string name, double x, double y, JsonValue? role = null,
            double? radius = null, string? diet = null) =>
            new("place_actor", ("name", name), ("x", x), ("y", y), ("role", role),
                ("radius", Maybe(radius)), ("diet", Maybe(diet)));

        public static Command RemoveActor(string name) => new("remove_actor", ("name", name));

        /// <summary>Full health is 1. The creature flees from the actor `by`.</summary>
        public static Command Hurt(long id, double amount, string? by = null) =>
            new("hurt", ("id", id), ("amount", amount), ("by", Maybe(by)));

        public static Command Feed(long id, double energy) => new("feed", ("id", id), ("energy", energy));

        public static Command TakeControl(long id) => new("take_control", ("id", id));

        public static Command Steer(long id, double x, double y, double? pace = null) =>
            new("steer", ("id", id), ("x", x), ("y", y), ("pace", Maybe(pace)));

        public static Command GiveBack(long id) => new("give_back", ("id", id));

        public static Command Spawn(string kind, double x, double y, int count = 1) =>
            new("spawn", ("kind", kind), ("x", x), ("y", y), ("count", count));

        /// <summary>Adds a creature that World.Export gave, in this world or another.</summary>
        public static Command Release(JsonValue creature, double x, double y) =>
            new("release", ("creature", creature), ("x", x), ("y", y));

        public static Command Move(long id, double x, double y) => new("move", ("id", id), ("x", x), ("y", y));

        public static Command Remove(long id) => new("remove", ("id", id));

        /// <summary>Takes out every creature and egg of a kind.</summary>
        public static Command RemoveKind(string kind) => new("remove", ("kind", kind));

        /// <summary>Takes out every creature and egg of a species.</summary>
        public static Command RemoveSpecies(long species) => new("remove", ("species", species));

        /// <summary>Each is an object of new values, by name.</summary>
        public static Command Edit(long id, JsonValue? genes = null, JsonValue? needs = null) =>
            new("edit", ("id", id), ("genes", genes), ("needs", needs));

        public static Command PickUp(long id) => new("pick_up", ("id", id));

        /// <summary>It may mate only with the creature `to`, with nobody if `alone`, or else with the nearest.</summary>
        public static Command Drop(long id, double x, double y, long? to = null, bool alone = false) =>
            new("drop", ("id", id), ("x", x), ("y", y), ("to", Maybe(to)), ("alone", alone));

        public static Command PickUpThing(long id) => new("pick_up_thing", ("id", id));

        /// <summary>The creature `to` is offered it.</summary>
        public static Command DropThing(long id, double x, double y, long? to = null) =>
            new("drop_thing", ("id", id), ("x", x), ("y", y), ("to", Maybe(to)));

        /// <summary>The creature `to` is offered it.</summary>
        public static Command PlaceFood(string food, double x, double y, long? to = null) =>
            new("place_food", ("food", food), ("x", x), ("y", y), ("to", Maybe(to)));

        public static Command PlaceObject(string name, double x, double y) =>
            new("place_object", ("object", name), ("x", x), ("y", y));

        public static Command PlaceSpawner(string spawner, double x, double y) =>
            new("place_spawner", ("spawner", spawner), ("x", x), ("y", y));

        public static Command RemoveSpawners(double x, double y, double? radius = null) =>
            new("remove_spawners", ("x", x), ("y", y), ("radius", Maybe(radius)));

        /// <summary>1 is the scenario's rate of food, and 0 is none.</summary>
        public static Command SetAbundance(double level) => new("set_abundance", ("level", level));

        public static Command RaiseLand(double x, double y, double amount, double? radius = null) =>
            new("raise_land", ("x", x), ("y", y), ("amount", amount), ("radius", Maybe(radius)));

        /// <summary>New heights from 0 to 1, as [y][x], from the tile at this place to the south-east.</summary>
        public static Command SetElevation(double x, double y, params float[][] elevation) =>
            new("set_elevation", ("x", x), ("y", y), ("elevation",
                JsonValue.Array(elevation.Select(row => JsonValue.Array(row.Select(it => (JsonValue)it))))));

        public static Command PaintTerrain(string terrain, Area area) => In(area, "paint_terrain", terrain);

        /// <summary>Walls off a rectangle, as for a new building.</summary>
        public static Command Block(Area area) => In(area, "block");

        public static Command Unblock(Area area) => In(area, "unblock");

        public static Command SetSeaLevel(double level) => new("set_sea_level", ("level", level));

        /// <summary>Changes one of the scenario's settings, by its dotted key.</summary>
        public static Command Configure(string key, JsonValue value) =>
            new("configure", ("overrides", JsonValue.Object((key, value))));

        static Command In(Area area, string name, string? terrain = null) =>
            new(name, ("terrain", Maybe(terrain)), ("x", area.Left), ("y", area.Top),
                ("width", area.Right - area.Left), ("height", area.Bottom - area.Top));
    }
}
