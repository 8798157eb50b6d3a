#nullable enable

namespace Wildkin.Native
{
    /// <summary>A rectangle in your units. It may reach past the map, as a camera does.</summary>
    public readonly struct Area
    {
        internal static readonly Area Everywhere = Around(0, 0, double.PositiveInfinity);

        public readonly double Left, Top, Right, Bottom;

        public Area(double left, double top, double right, double bottom) =>
            (Left, Top, Right, Bottom) = (left, top, right, bottom);

        public static Area Around(double x, double y, double reach) =>
            new Area(x - reach, y - reach, x + reach, y + reach);
    }

    /// <summary>A world's map.</summary>
    public sealed class Setting
    {
        internal Setting(World world)
        {
            (Width, Height, Scale, Tick) = ((int)world.MapWidth, (int)world.MapHeight, world.MapScale, world.TickSeconds);
            Bounds = new Area(world.MapLeft, world.MapTop, world.MapLeft + Width * Scale, world.MapTop + Height * Scale);
        }

        /// <summary>Tiles from west to east.</summary>
        public int Width { get; }

        /// <summary>Tiles from north to south.</summary>
        public int Height { get; }

        /// <summary>Your units in one tile.</summary>
        public double Scale { get; }

        /// <summary>The whole map, in your units.</summary>
        public Area Bounds { get; }

        /// <summary>Seconds in one tick.</summary>
        public double Tick { get; }
    }

    /// <summary>The tiles, counted from the north-west, as they were at the last call of World.Land.</summary>
    public sealed class Land
    {
        internal readonly Table Tiles;

        internal Land(World world) => Tiles = Table.Tiles(world);

        public Tile this[int column, int row] =>
            Tiles.World.Setting is var map && (uint)column < map.Width && (uint)row < map.Height
                ? new Tile(Tiles[row * map.Width + column])
                : throw new WildkinException($"Tile {column}, {row} is off the map.");

        /// <summary>From 0 to 1.</summary>
        public float Elevation(int column, int row) => this[column, row].Elevation;

        public string Terrain(int column, int row) => this[column, row].Terrain;
    }

    /// <summary>Why a creature does what it does, as it was at the last call of World.Inspect.</summary>
    public sealed class Inspection
    {
        readonly Table genes, needs, options, terms;

        internal Inspection(World world)
        {
            Genes = new(genes = Table.Genes(world), it => new Gene(it));
            Needs = new(needs = Table.Needs(world), it => new Need(it));
            Options = new(options = Table.Options(world), it => new Option(it));
            Terms = new(terms = Table.Terms(world), it => new Term(it));
        }

        public Rows<Gene> Genes { get; }

        public Rows<Need> Needs { get; }

        /// <summary>Its best options at its last decision, the best first.</summary>
        public Rows<Option> Options { get; }

        /// <summary>What the scores of those options are sums of.</summary>
        public Rows<Term> Terms { get; }

        internal void Renew()
        {
            genes.Renew();
            needs.Renew();
            options.Renew();
            terms.Renew();
        }
    }

    /// <summary>A species that lives or has lived.</summary>
    public readonly partial struct Species
    {
        public long Id => row.Number;

        /// <summary>It is null for one that arose after the baked file's names ran out.</summary>
        public string? Name => row.Table.World.SpeciesName(row.Number);
    }
}
