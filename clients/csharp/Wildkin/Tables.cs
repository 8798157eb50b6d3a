#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;

namespace Wildkin
{
    /// <summary>
    /// A binary reply. It is read by the layout that the server sent, so a newer server's added
    /// columns do no harm.
    /// </summary>
    public sealed class Tables
    {
        readonly Dictionary<(string, string), Column> columns = new();

        internal Tables(JsonValue layout, byte[] message)
        {
            var countAt = 4; // after the ref
            var offset = countAt + 4 * layout.Fields.Count;
            // A dictionary from which nothing is removed keeps its order.
            foreach (var table in layout.Fields)
            {
                var count = BitConverter.ToInt32(message, countAt);
                countAt += 4;
                foreach (var column in table.Value.Fields)
                {
                    var type = column.Value.Text;
                    columns[(table.Key, column.Key)] = new Column(message, offset, count, type);
                    var width = int.Parse(type.Substring(1), CultureInfo.InvariantCulture);
                    offset += (count * width + 3) / 4 * 4;
                }
                foreach (var name in table.Value.Fields.Keys)
                    if (columns.TryGetValue((table.Key, name + "_upper"), out var upper))
                        columns[(table.Key, name)].Upper = upper;
            }
        }

        public Column this[string table, string column] =>
            columns.TryGetValue((table, column), out var found)
                ? found
                : throw new WildkinException($"The reply has no column {table}.{column}.");
    }

    /// <summary>A view of one column's numbers, over the bytes of the reply.</summary>
    public sealed class Column
    {
        readonly byte[] message;
        readonly int offset;
        readonly char form; // f, i or u; b for a byte

        internal Column(byte[] message, int offset, int count, string type) =>
            (this.message, this.offset, Count, form) = (message, offset, count, type == "u1" ? 'b' : type[0]);

        public int Count { get; }

        /// <summary>The upper 32 bits of numbers that may have more, such as ids.</summary>
        internal Column? Upper { get; set; }

        public double this[int row] =>
            (uint)row >= Count ? throw new ArgumentOutOfRangeException(nameof(row))
            : Upper != null ? Upper[row] * 4294967296.0 + BitConverter.ToUInt32(message, offset + 4 * row)
            : form == 'b' ? message[offset + row]
            : form == 'f' ? BitConverter.ToSingle(message, offset + 4 * row)
            : form == 'i' ? BitConverter.ToInt32(message, offset + 4 * row)
            : (double)BitConverter.ToUInt32(message, offset + 4 * row);

        /// <summary>A byte as the share of 1 that it stands for.</summary>
        public float Share(int row) => (float)this[row] / 255;

        /// <summary>The word for each code. The last is for 255, which stands for none.</summary>
        internal string[] Words { get; set; } = Array.Empty<string>();

        internal string Word(int row) => Words[Math.Min((int)this[row], Words.Length - 1)];

        internal long? Id(int row) => this[row] < 0 ? null : (long)this[row];

        internal string AsText() => System.Text.Encoding.UTF8.GetString(message, offset, Count);
    }
}
