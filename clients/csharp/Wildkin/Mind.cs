#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using static Wildkin.JsonValue;

namespace Wildkin
{
    /// <summary>Choice and heredity for your own characters. A character is JSON, for you to keep.</summary>
    public sealed class Mind
    {
        readonly World world;
        readonly string name;

        internal Mind(World world, string name) => (this.world, this.name) = (world, name);

        public Task<JsonValue> Founder(long id, JsonValue? genes = null) =>
            world.Ask(reply => reply["character"], "founder", ("mind", name), ("id", id), ("genes", genes));

        public Task<JsonValue> Child(long id, JsonValue parentA, JsonValue parentB) =>
            world.Ask(reply => reply["character"], "child",
                ("mind", name), ("id", id), ("parent_a", parentA), ("parent_b", parentB));

        /// <summary>Needs run from 0 to 1, where 1 is content.</summary>
        public Task<Choice> Choose(JsonValue character, IReadOnlyDictionary<string, double> needs, params Offer[] offers) =>
            world.Ask(reply => new Choice(reply), "choose", ("mind", name), ("character", character),
                ("needs", JsonValue.Object(needs.Select(need => (need.Key, Maybe(need.Value))).ToArray())),
                ("offers", JsonValue.Array(offers.Select(offer => offer.Data))));
    }

    /// <summary>Something that a character could do now.</summary>
    public sealed class Offer
    {
        internal readonly JsonValue Data;

        /// <summary>The target is your own name for what it is done to. Appeal runs from 0 to 1.</summary>
        public Offer(string action, string? target = null, double appeal = 0) =>
            Data = JsonValue.Object(("action", action), ("target", Maybe(target)), ("appeal", appeal));
    }

    public sealed class Choice
    {
        internal Choice(JsonValue reply) => (Data, Character) = (reply["choice"], reply["character"]);

        /// <summary>The character with this choice noted. Keep it in place of the old one.</summary>
        public JsonValue Character { get; }

        /// <summary>All of it, with its score, its terms and the other options.</summary>
        public JsonValue Data { get; }

        public string Action => Data["action"].Text;
        public string? Target => Data["target"].IsNull ? null : Data["target"].Text;
        public string Reason => Data["reason"].Text;
    }
}
