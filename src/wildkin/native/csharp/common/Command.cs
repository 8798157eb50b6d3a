#nullable enable
using System;
using System.Text;

namespace Wildkin.Native
{
    /// <summary>
    /// A change to the world, with Python's names. Positions are in your units. Command.g.cs has a
    /// method for each command, and this file has shorter ways to call some of them.
    /// </summary>
    public readonly partial struct Command : IEquatable<Command>
    {
        /// <summary>Takes out every creature and egg of a kind.</summary>
        public static Command RemoveKind(string kind) => Remove(kind: kind);

        /// <summary>Takes out every creature and egg of a species.</summary>
        public static Command RemoveSpecies(long species) => Remove(species: species);

        /// <summary>Walls off a rectangle, as for a new building.</summary>
        public static Command Block(Area area) =>
            Block(area.Left, area.Top, area.Right - area.Left, area.Bottom - area.Top);

        public static Command Unblock(Area area) =>
            Unblock(area.Left, area.Top, area.Right - area.Left, area.Bottom - area.Top);

        public static bool operator ==(Command one, Command other) => one.Equals(other);
        public static bool operator !=(Command one, Command other) => !one.Equals(other);
        public override bool Equals(object? other) => other is Command it && Equals(it);
        public override int GetHashCode() => (Name?.GetHashCode() ?? 0) ^ a0.GetHashCode();
        public override string ToString() => Name;
    }

    /// <summary>
    /// What creatures take an actor for: one role for all, such as "threat", or a role for each guild or
    /// kind that is named, such as new[] { ("grazer", "threat"), ("hunter", "prey") }. The others ignore it.
    /// </summary>
    public readonly struct Roles
    {
        internal readonly object? Given;

        Roles(object? given) => Given = given;

        public static implicit operator Roles(string? role) => new(role);
        public static implicit operator Roles((string, string)[]? roles) => new(roles);
    }

    /// <summary>One field of a command, with no box around it.</summary>
    readonly struct Argument : IEquatable<Argument>
    {
        public readonly long? Bits;
        public readonly object? Reference;

        public Argument(long? value) => (Bits, Reference) = (value, null);
        public Argument(bool value) : this(value ? 1L : 0L) { }
        public Argument(double? value) : this(value is double it ? BitConverter.DoubleToInt64Bits(it) : (long?)null) { }
        public Argument(string? value) => (Bits, Reference) = (null, value);
        public Argument((string, double)[]? value) => (Bits, Reference) = (null, value);
        public Argument(Roles? value) => (Bits, Reference) = (null, value?.Given);

        public bool Equals(Argument other) => Bits == other.Bits && Equals(Reference, other.Reference);
        public override int GetHashCode() => Bits.GetHashCode() ^ (Reference?.GetHashCode() ?? 0);
    }

    /// <summary>
    /// Turns arguments into what the library takes, in arrays that it uses again. The library reads NaN, -1
    /// and "" as "left out", so a game's own are replaced by values that the library refuses.
    /// </summary>
    sealed class Encoder
    {
        const byte NoLetter = 0xff;

        readonly World world;
        readonly byte[]?[] texts = new byte[Command.MostFields][];
        readonly double[]?[] reals = new double[Command.MostFields][];
        readonly int[]?[] wholes = new int[Command.MostFields][];

        public Encoder(World world) => this.world = world;

        /// <summary>The items in the array that was last returned.</summary>
        public int Count { get; private set; }

        public long Long(Argument it) => it.Bits == Api.None ? long.MinValue : it.Bits ?? Api.None;
        public int Int(Argument it) => (int)Math.Max(int.MinValue, Math.Min(Long(it), int.MaxValue));
        public double Double(Argument it) => it.Bits is long bits ? Given(BitConverter.Int64BitsToDouble(bits)) : double.NaN;
        public int Code(Argument it, NameList list) => it.Reference is string name ? world.CodeOf(list, name) : Api.None;

        public byte[]? Text(Argument it, int field)
        {
            if (it.Reference is not string text) return null;
            var bytes = Filled(ref texts[field], Encoding.UTF8.GetMaxByteCount(text.Length) + 1, (byte)0);
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
            if (text == "" || text.IndexOf('\0') >= 0) bytes[0] = NoLetter;
            return bytes;
        }

        public double[]? Doubles(Argument it, int field, NameList places)
        {
            Count = 0;
            if (it.Reference is not ValueTuple<string, double>[] named) return null;
            var values = Filled(ref reals[field], world.Names(places).Count, double.NaN);
            foreach (var (name, value) in named) values[world.CodeOf(places, name)] = Given(value);
            return values;
        }

        public int[]? Roles(Argument it, int field, NameList places)
        {
            Count = 0;
            if (it.Reference == null) return null;
            var codes = Filled(ref wholes[field], world.Names(places).Count, Api.None);
            var usual = world.CodeOf(NameList.Role, it.Reference as string ?? "ignored");
            for (var guild = 0; guild < world.Names(NameList.Guild).Count; guild++) codes[guild] = usual;
            if (it.Reference is ValueTuple<string, string>[] named)
                foreach (var (name, role) in named) codes[world.CodeOf(places, name)] = world.CodeOf(NameList.Role, role);
            return codes;
        }

        static double Given(double value) => double.IsNaN(value) ? double.PositiveInfinity : value;

        T[] Filled<T>(ref T[]? kept, int count, T value)
        {
            if (kept == null || kept.Length < count) kept = new T[Math.Max(count, 256)];
            for (var place = 0; place < count; place++) kept[place] = value;
            Count = count;
            return kept;
        }
    }
}
