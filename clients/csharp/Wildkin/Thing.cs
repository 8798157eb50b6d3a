#nullable enable

namespace Wildkin
{
    /// <summary>A piece of food or an object, in one frame.</summary>
    public readonly struct Thing
    {
        readonly Columns of;
        readonly int row;

        internal Thing(Columns of, int row) => (this.of, this.row) = (of, row);

        public long Id => (long)of.Id[row];
        public float X => (float)of.X[row];
        public float Y => (float)of.Y[row];
        public float Energy => (float)of.Energy[row];
        public string Name => of.Setting.Things[(int)of.Name[row]];
        public bool Held => of.Held[row] != 0;

        internal sealed class Columns
        {
            public readonly Setting Setting;
            public readonly Column Id, X, Y, Energy, Name, Held;

            public Columns(Tables tables, Setting setting)
            {
                Column Of(string name) => tables["things", name];
                (Setting, Id, X, Y) = (setting, Of("id"), Of("x"), Of("y"));
                (Energy, Name, Held) = (Of("energy"), Of("thing"), Of("held"));
            }
        }
    }
}
