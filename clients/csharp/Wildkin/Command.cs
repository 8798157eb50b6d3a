#nullable enable
using System.Linq;

namespace Wildkin
{
    /// <summary>
    /// A change to the world, with Python's names. Positions are in your units. Command.g.cs has a
    /// method for each command, and this file has shorter ways to call some of them.
    /// </summary>
    public sealed partial class Command
    {
        internal readonly JsonValue Data;

        /// <summary>Any command with any of its fields, as in new Command("remove", ("id", 7)).</summary>
        public Command(string name, params (string Name, JsonValue? Value)[] fields) =>
            Data = JsonValue.Object(fields.Prepend(("command", name)).ToArray());

        public override string ToString() => Data.ToString();

        /// <summary>Takes out one creature.</summary>
        public static Command Remove(long id) => Remove(id, kind: null);

        /// <summary>Takes out every creature and egg of a kind.</summary>
        public static Command RemoveKind(string kind) => Remove(kind: kind);

        /// <summary>Takes out every creature and egg of a species.</summary>
        public static Command RemoveSpecies(long species) => Remove(species: species);

        /// <summary>New heights from 0 to 1, as [y][x], from the tile at this place to the south-east.</summary>
        public static Command SetElevation(double x, double y, params float[][] elevation) =>
            SetElevation(x, y, JsonValue.Array(elevation.Select(row => JsonValue.Array(row.Select(it => (JsonValue)it)))));

        public static Command PaintTerrain(string terrain, Area area) =>
            PaintTerrain(area.Left, area.Top, terrain, area.Right - area.Left, area.Bottom - area.Top);

        /// <summary>Walls off a rectangle, as for a new building.</summary>
        public static Command Block(Area area) =>
            Block(area.Left, area.Top, area.Right - area.Left, area.Bottom - area.Top);

        public static Command Unblock(Area area) =>
            Unblock(area.Left, area.Top, area.Right - area.Left, area.Bottom - area.Top);

        /// <summary>Changes one of the scenario's settings, by its dotted key.</summary>
        public static Command Configure(string key, JsonValue value) => Configure(JsonValue.Object((key, value)));
    }
}
