#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Wildkin
{
    /// <summary>A world's map and names.</summary>
    public sealed class Setting
    {
        internal readonly string[] Events, Calls, Terrain, Seasons;
        internal readonly Dictionary<string, string[]> ColumnWords;

        internal Setting(JsonValue data)
        {
            Data = data;
            string[] Words(JsonValue list) => list.Items.Select(it => it.Text).ToArray();
            (Events, Calls) = (Words(data["events"]), Words(data["calls"]));
            Terrain = data["terrain"].Items.Select(it => it["name"].Text).ToArray();
            Seasons = data["seasons"].Items.Select(it => it["name"].Text).ToArray();
            ColumnWords = data["words"].Fields.ToDictionary(it => it.Key, it => Words(it.Value));
        }

        /// <summary>All of it, as the protocol's `setting` has it.</summary>
        public JsonValue Data { get; }

        /// <summary>Tiles from west to east.</summary>
        public int Width => (int)Data["width"].Whole;

        /// <summary>Tiles from north to south.</summary>
        public int Height => (int)Data["height"].Whole;

        /// <summary>Your units in one tile.</summary>
        public double Scale => Data["scale"].Number;

        /// <summary>The whole map, in your units.</summary>
        public Area Bounds
        {
            get
            {
                var (left, top) = (Data["origin"][0].Number, Data["origin"][1].Number);
                return new Area(left, top, left + Width * Scale, top + Height * Scale);
            }
        }

        /// <summary>Seconds in one tick.</summary>
        public double Tick => Data["tick"].Number;
    }

    /// <summary>A rectangle in your units. It may reach past the map, as a camera does.</summary>
    public readonly struct Area
    {
        public readonly double Left, Top, Right, Bottom;

        public Area(double left, double top, double right, double bottom) =>
            (Left, Top, Right, Bottom) = (left, top, right, bottom);

        public static Area Around(double x, double y, double reach) =>
            new Area(x - reach, y - reach, x + reach, y + reach);
    }

    /// <summary>The tiles, counted from the north-west.</summary>
    public sealed class Land
    {
        readonly Setting setting;
        readonly Column elevation, terrain;

        internal Land(Tables tables, Setting setting) =>
            (this.setting, elevation, terrain) = (setting, tables["tiles", "elevation"], tables["tiles", "terrain"]);

        /// <summary>From 0 to 1.</summary>
        public float Elevation(int column, int row) => (float)elevation[Tile(column, row)];

        public string Terrain(int column, int row) => setting.Terrain[(int)terrain[Tile(column, row)]];

        int Tile(int column, int row) =>
            (uint)column < setting.Width && (uint)row < setting.Height
                ? row * setting.Width + column
                : throw new WildkinException($"Tile {column}, {row} is off the map.");
    }
}
