#nullable enable

namespace Wildkin
{
    /// <summary>One creature in one frame. Lengths are in your units, and looks run from 0 to 1.</summary>
    public readonly partial struct Creature
    {
        /// <summary>Any of its looks, such as "legs", "girth", "stripes" or "fade".</summary>
        public float Look(string name) => of.Tables["creatures", name].Share(row);
    }

    /// <summary>A piece of food or an object, in one frame.</summary>
    public readonly partial struct Thing { }
}
