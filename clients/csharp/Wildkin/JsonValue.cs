#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Wildkin
{
    /// <summary>
    /// A piece of JSON, which never changes. Unity and Godot have no JSON library in common.
    /// ToString gives text that Parse reads back, whatever the player's culture.
    /// </summary>
    public sealed class JsonValue
    {
        public static readonly JsonValue Null = new JsonValue(null);
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        readonly object? value;

        internal JsonValue(object? value) => this.value = value;

        public static JsonValue Parse(string text) => new JsonReader(text).Whole();

        /// <summary>Fields that are null are left out, and so take the server's defaults.</summary>
        public static JsonValue Object(params (string Name, JsonValue? Value)[] fields) =>
            new JsonValue(fields.Where(f => f.Value != null).ToDictionary(f => f.Name, f => f.Value!));

        public static JsonValue Array(IEnumerable<JsonValue> items) => new JsonValue(items.ToList());

        public static JsonValue Array(params JsonValue[] items) => new JsonValue(items.ToList());

        public static implicit operator JsonValue(string text) => new JsonValue(text);

        public static implicit operator JsonValue(bool flag) => new JsonValue(flag);

        public static implicit operator JsonValue(long whole) => new JsonValue(whole);

        public static implicit operator JsonValue(double number) =>
            double.IsNaN(number) || double.IsInfinity(number)
                ? throw new WildkinException("A number must be finite.")
                : new JsonValue(number);

        internal static JsonValue? Maybe(string? text) => text == null ? null : (JsonValue)text;

        internal static JsonValue? Maybe(double? number) => number is double it ? (JsonValue)it : null;

        internal static JsonValue? Maybe(long? whole) => whole is long it ? (JsonValue)it : null;

        internal static JsonValue? Maybe(bool? flag) => flag is bool it ? (JsonValue)it : null;

        public bool IsNull => value == null;
        public bool Flag => As<bool>("true or false");
        public string Text => As<string>("text");
        public long Whole => As<long>("a whole number");
        public double Number => value is long whole ? whole : As<double>("a number");
        public IReadOnlyList<JsonValue> Items => As<List<JsonValue>>("a list");

        public IReadOnlyDictionary<string, JsonValue> Fields =>
            As<Dictionary<string, JsonValue>>("an object");

        public JsonValue this[int index] => Items[index];

        public JsonValue this[string name] =>
            Fields.TryGetValue(name, out var field)
                ? field
                : throw new WildkinException(
                    $"There is no field {name}, only {string.Join(", ", Fields.Keys)}.");

        T As<T>(string wanted) =>
            value is T typed ? typed : throw new WildkinException($"{this} is not {wanted}.");

        public override string ToString() => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            long whole => whole.ToString(Invariant),
            double number => number.ToString("G17", Invariant), // "R" loses digits on older runtimes
            string text => Quoted(text),
            List<JsonValue> items => "[" + string.Join(",", items) + "]",
            _ => "{" + string.Join(",", Fields.Select(f => Quoted(f.Key) + ":" + f.Value)) + "}",
        };

        static string Quoted(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var letter in text)
            {
                if (letter < ' ' || letter == '"' || letter == '\\')
                    quoted.Append("\\u").Append(((int)letter).ToString("x4", Invariant));
                else
                    quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
        }
    }
}
