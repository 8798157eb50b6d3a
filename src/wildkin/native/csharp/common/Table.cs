#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wildkin.Native
{
    /// <summary>A list of views of the library's memory. `foreach` and `[]` make no garbage.</summary>
    public sealed class Rows<T> : IReadOnlyList<T>
    {
        readonly Table table;
        readonly Func<Row, T> view;

        internal Rows(Table table, Func<Row, T> view) => (this.table, this.view) = (table, view);

        public int Count => table.Count;

        public T this[int row] => view(table[row]);

        public Enumerator GetEnumerator() => new(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            readonly Rows<T> rows;
            readonly long filling;
            int row;

            internal Enumerator(Rows<T> rows) => (this.rows, filling, row) = (rows, rows.table.Filling, -1);

            public T Current => rows[row];
            object? IEnumerator.Current => Current;

            public bool MoveNext()
            {
                rows.table.Require(filling);
                return ++row < rows.Count;
            }

            public void Reset() => row = -1;
            public void Dispose() { }
        }
    }

    /// <summary>Where the columns of one of the library's tables are, as it was last filled.</summary>
    sealed partial class Table
    {
        public readonly World World;
        public readonly IntPtr[] Columns;
        public readonly int[] Widths;
        readonly int code, firstColumn;
        int count;

        Table(World world, int code, int firstColumn, int columns)
        {
            (World, this.code, this.firstColumn) = (world, code, firstColumn);
            (Columns, Widths) = (new IntPtr[columns], new int[columns]);
            world.Tables.Add(this);
        }

        /// <summary>Changes whenever the columns may have moved, or been freed.</summary>
        public long Filling { get; private set; }

        public int Count => World.IsDisposed ? throw World.Disposed() : count;

        public Row this[int row] => (uint)row < Count ? new Row(this, row) : throw new ArgumentOutOfRangeException(nameof(row));

        public void Forget() => (Filling, count) = (Filling + 1, 0);

        /// <summary>After any call that fills it, even one that failed part of the way.</summary>
        public void Renew()
        {
            Forget();
            var world = World.Handle;
            for (var column = 0; column < Columns.Length; column++)
                (Columns[column], Widths[column]) = (Api.wk_column(world, firstColumn + column), Api.wk_width(world, firstColumn + column));
            count = (int)Api.wk_rows(world, code);
        }

        public void Require(long filling)
        {
            if (filling != Filling) throw World.IsDisposed ? World.Disposed() : Stale();
        }

        static Exception Stale() => new WildkinException(
            "This row was kept after its list was filled again. Keep its id or its values instead.");
    }

    /// <summary>Every read of the library's memory goes through this, which checks that it is still there.</summary>
    readonly struct Row
    {
        public readonly Table Table;
        public readonly int Number;
        readonly long filling;

        public Row(Table table, int number) => (Table, Number, filling) = (table, number, table.Filling);

        public long Long(int column, int place = 0) => Read(column, place, 8);
        public double Double(int column, int place = 0) => BitConverter.Int64BitsToDouble(Long(column, place));
        public float Float(int column, int place) => new Bits { Whole = (int)Read(column, place, 4) }.Real;
        public bool Flag(int column) => Read(column, 0, 1) != 0;
        public long? Id(int column) => Long(column) is var id and not Api.None ? id : null;
        public string? Word(int column, NameList list) => Table.World.NameOf(list, (int)Read(column, 0, 1));
        public string? Actor(int column) => Long(column) is var actor and not Api.NoActor ? Table.World.ActorName(actor) : null;

        /// <summary>The place of a name in a column that has a value for each of a list, if it was filled.</summary>
        public int Place(int column, NameList list, string name, string remedy)
        {
            Table.Require(filling);
            var place = Table.World.CodeOf(list, name);
            return place < Table.Widths[column] ? place : throw new WildkinException($"This frame has no {name}. {remedy}");
        }

        long Read(int column, int place, int size)
        {
            Table.Require(filling);
            var (start, offset) = (Table.Columns[column], (Number * Table.Widths[column] + place) * size);
            long value = size == 8 ? Marshal.ReadInt64(start, offset)
                : size == 4 ? Marshal.ReadInt32(start, offset)
                : unchecked((sbyte)Marshal.ReadByte(start, offset));
            GC.KeepAlive(Table); // or a forgotten world could be closed in mid-read
            return value;
        }

        [StructLayout(LayoutKind.Explicit)]
        struct Bits
        {
            [FieldOffset(0)] public int Whole;
            [FieldOffset(0)] public float Real;
        }
    }
}
