#nullable enable

namespace Wildkin
{
    /// <summary>One creature in one frame. Lengths are in your units, and looks run from 0 to 1.</summary>
    public readonly partial struct Creature
    {
        /// <summary>Any of its looks, such as "legs", "girth", "stripes" or "fade".</summary>
        public float Look(string name) => of.Tables["creatures", name].Share(row);

        /// <summary>One of the genes that World.Genes names. It is NaN if its kind lacks the gene.</summary>
        public float Gene(string name) =>
            System.Array.IndexOf(of.Genes, name) is var place and >= 0
                ? (float)of.Tables["genes", "value"][row * of.Genes.Length + place]
                : throw new WildkinException($"This frame has no gene {name}. Add it to World.Genes first.");
    }

    /// <summary>A piece of food or an object, in one frame.</summary>
    public readonly partial struct Thing { }

    /// <summary>What Command.Harvest or Command.RemoveThing took out of the world.</summary>
    public readonly struct Taken
    {
        internal Taken(string thing, double energy, long? creature, string? kind) =>
            (Thing, Energy, Creature, Kind) = (thing, energy, creature, kind == "" ? null : kind);

        /// <summary>The name of a food or an object.</summary>
        public string Thing { get; }

        public double Energy { get; }

        /// <summary>The id of the creature whose carcass it was.</summary>
        public long? Creature { get; }

        /// <summary>That creature's kind.</summary>
        public string? Kind { get; }
    }
}
