#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using static Wildkin.JsonValue;

namespace Wildkin
{
    /// <summary>
    /// The world that `wildkin serve` runs. No call blocks, and calls are carried out in the order
    /// in which they are made. Call Queue, Poll and Advance from one thread.
    /// </summary>
    public sealed class World : IDisposable
    {
        const double PollBudget = 0.008;
        const double MostOwed = 10; // seconds. A game that has stood still for longer skips the rest.

        readonly Connection connection;
        readonly List<Command> queued = new();
        double settingVersion = -1, owed;
        Task<Frame>? coming;

        World(Connection connection, Setting setting) => (this.connection, Setting) = (connection, setting);

        public static Task<World> Connect(string address)
        {
            var connection = new Connection(address);
            return connection.InTurn(async () =>
            {
                try
                {
                    await connection.Open();
                    return new World(connection, new Setting(await connection.Ask("setting")));
                }
                catch
                {
                    connection.Dispose();
                    throw;
                }
            });
        }

        public Setting Setting { get; private set; }

        /// <summary>The genes that frames carry, for Creature.Gene. At first, none.</summary>
        public List<string> Genes { get; } = new();

        /// <summary>Sends a command with the next frame, which tells what came of it.</summary>
        public void Queue(Command command) => queued.Add(command);

        /// <summary>
        /// Call this in each of your frames, with its time. It returns the frame that was last asked
        /// for and asks for the next, or returns null if that has not come yet.
        /// With null for the time, it follows the server's own clock: see SetSpeed.
        /// </summary>
        public Frame? Poll(double? seconds, Area? area = null, double budget = PollBudget)
        {
            owed = Math.Min(owed + (seconds ?? 0), MostOwed);
            if (coming is { IsCompleted: false }) return null;
            var (come, due) = (coming, owed);
            (coming, owed) = (null, 0);
            var frame = come?.GetAwaiter().GetResult();
            coming = Advance(seconds == null ? null : due, area, budget);
            return frame;
        }

        /// <summary>
        /// Applies the queued commands and runs for this long. With no budget every tick that is due
        /// runs, so the same calls give the same world: lock step.
        /// </summary>
        public Task<Frame> Advance(double? seconds, Area? area = null, double? budget = null)
        {
            var (commands, genes) = (queued.ToArray(), Genes.ToArray());
            var fields = new (string, JsonValue?)[]
            {
                ("seconds", Maybe(seconds)),
                ("area", area is Area it ? JsonValue.Array(it.Left, it.Top, it.Right, it.Bottom) : null),
                ("budget", Maybe(budget)),
                ("commands", JsonValue.Array(commands.Select(command => command.Data))),
                ("genes", JsonValue.Array(genes.Select(name => (JsonValue)name))),
            };
            queued.Clear();
            return connection.InTurn(async () =>
            {
                var tables = await connection.AskTables("advance", fields);
                var version = tables["moment", "setting_version"][0];
                if (version != settingVersion) await RenewSetting();
                settingVersion = version;
                return new Frame(tables, Setting, commands, genes);
            });
        }

        /// <summary>Runs the server's own clock at a multiple of real time. 0 pauses it.</summary>
        public Task SetSpeed(double speed) => Ask("speed", ("speed", speed));

        /// <summary>Makes a change now. Gives the ids of any creatures that it added.</summary>
        public Task<long[]> Apply(Command command) =>
            Ask(reply => reply["added"].Items.Select(id => id.Whole).ToArray(), "apply", ("command", command.Data));

        /// <summary>Applies Command.Harvest or Command.RemoveThing now. Gives what it took.</summary>
        public Task<Taken> Take(Command command) =>
            Ask(reply => reply["taken"] is { IsNull: false } it
                    ? new Taken(
                        it["thing"].Text,
                        it["energy"].Number,
                        it["creature"].IsNull ? null : it["creature"].Whole,
                        it["kind"].IsNull ? null : it["kind"].Text)
                    : throw new WildkinException("That command was applied, but takes nothing. Use Apply for it."),
                "apply", ("command", command.Data));

        /// <summary>Why a creature is doing what it is doing, as sentences.</summary>
        public Task<string> Explain(long id) => Ask(reply => reply["text"].Text, "explain", ("id", id));

        /// <summary>The rows of a table such as "creatures", "species" or "actors".</summary>
        public Task<IReadOnlyList<JsonValue>> Table(string table, long? id = null) =>
            Ask(reply => reply["rows"].Items, "table", ("table", table), ("id", Maybe(id)));

        /// <summary>A copy of a creature, for Command.Release. Keep it as text with ToString.</summary>
        public Task<JsonValue> Export(long id) => Ask(reply => reply["creature"], "export", ("id", id));

        /// <summary>The living species, as a fauna pack.</summary>
        public Task<JsonValue> Fauna() => Ask(reply => reply["pack"], "fauna");

        public Task<string> Digest() => Ask(reply => reply["digest"].Text, "digest");

        public Task<Land> Land() =>
            connection.InTurn(async () => new Land(await connection.AskTables("land"), await RenewSetting()));

        /// <summary>The whole world, as the bytes of a .wildkin file.</summary>
        public Task<byte[]> Save() =>
            connection.InTurn(() => connection.Download($"/api/games/{Setting.Data["game"].Text}/save"));

        /// <summary>Puts a saved world in this one's place. If it is refused, this one goes on.</summary>
        public Task Load(byte[] save) => connection.InTurn(async () =>
        {
            await connection.Upload("/api/saves", save);
            return await RenewSetting();
        });

        /// <summary>Begins the served scenario again, by default from a random seed.</summary>
        public Task Start(long? seed = null) => connection.InTurn(async () =>
            Setting = new Setting(await connection.Ask("start", ("seed", Maybe(seed)))));

        /// <summary>Makes a mind for characters of your own. It has no part in this world.</summary>
        public Task<Mind> MakeMind(JsonValue rules, long seed = 0, string name = "") =>
            Ask(_ => new Mind(this, name), "mind", ("mind", name), ("rules", rules), ("seed", seed));

        /// <summary>Any request of the protocol whose reply is JSON.</summary>
        public Task<JsonValue> Ask(string ask, params (string, JsonValue?)[] fields) =>
            Ask(reply => reply, ask, fields);

        /// <summary>Any request whose reply is binary.</summary>
        public Task<Tables> AskTables(string ask, params (string, JsonValue?)[] fields) =>
            connection.InTurn(() => connection.AskTables(ask, fields));

        public void Dispose() => connection.Dispose();

        internal Task<T> Ask<T>(Func<JsonValue, T> read, string ask, params (string, JsonValue?)[] fields) =>
            connection.InTurn(async () => read(await connection.Ask(ask, fields)));

        async Task<Setting> RenewSetting() => Setting = new Setting(await connection.Ask("setting"));
    }
}
