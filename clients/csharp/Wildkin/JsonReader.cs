#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Wildkin
{
    sealed class JsonReader
    {
        const int MostDepth = 100; // a stack overflow can't be caught
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        readonly string text;
        int at;

        public JsonReader(string text) => this.text = text.TrimStart('\uFEFF');

        public JsonValue Whole()
        {
            var value = Value(0);
            SkipSpace();
            return at == text.Length ? value : throw Expected("the end");
        }

        JsonValue Value(int depth)
        {
            if (depth > MostDepth) throw Expected("less nesting");
            if (Take("{"))
            {
                var fields = new Dictionary<string, JsonValue>();
                Each("}", () =>
                {
                    Require("\"");
                    var name = RestOfText();
                    Require(":");
                    fields[name] = Value(depth + 1);
                });
                return new JsonValue(fields);
            }
            if (Take("["))
            {
                var items = new List<JsonValue>();
                Each("]", () => items.Add(Value(depth + 1)));
                return new JsonValue(items);
            }
            if (Take("\"")) return RestOfText();
            if (Take("true")) return true;
            if (Take("false")) return false;
            return Take("null") ? JsonValue.Null : Number();
        }

        void Each(string end, Action readOne)
        {
            if (Take(end)) return;
            do readOne();
            while (Take(","));
            Require(end);
        }

        JsonValue Number()
        {
            var start = at;
            while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0) at++;
            var digits = text.Substring(start, at - start);
            if (long.TryParse(digits, NumberStyles.Integer, Invariant, out var whole)) return whole;
            if (double.TryParse(digits, NumberStyles.Float, Invariant, out var number)) return number;
            throw Expected("a value");
        }

        string RestOfText()
        {
            var letters = new StringBuilder();
            for (var letter = Next(); letter != '"'; letter = Next())
                letters.Append(letter == '\\' ? Escaped() : letter);
            return letters.ToString();
        }

        char Escaped()
        {
            var letter = Next();
            var place = "\"\\/bfnrt".IndexOf(letter);
            if (place >= 0) return "\"\\/\b\f\n\r\t"[place];
            var digits = letter == 'u' ? new string(new[] { Next(), Next(), Next(), Next() }) : "";
            return ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, Invariant, out var code)
                ? (char)code
                : throw Expected("an escape");
        }

        char Next() => at < text.Length ? text[at++] : throw Expected("more");

        void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        bool Take(string word)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        void Require(string word)
        {
            if (!Take(word)) throw Expected(word);
        }

        WildkinException Expected(string what) =>
            new WildkinException($"This is not JSON: expected {what} at character {at}.");
    }
}
