#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Wildkin.Native
{
    /// <summary>
    /// A world that runs in your process. Every call does its work before it returns. Any number of
    /// worlds may run at once, but only one thread at a time may use each, or read its rows.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        internal const int UsualCommands = 32; // in a frame. The lists grow once if there are more.
        const double PollBudget = 0.008;
        const double MostOwed = 10; // seconds. A game that has stood still for longer skips the rest.

        internal readonly List<Table> Tables = new();
        readonly List<Command> queued = new(UsualCommands);
        readonly string[][] names = new string[Api.NameLists][];
        readonly Dictionary<string, int>[] codes = new Dictionary<string, int>[Api.NameLists];
        readonly Texts texts = new();
        readonly Encoder encoder;
        readonly Frame frame;
        readonly Inspection inspection;
        readonly Land land;
        readonly Table speciesTable, actorsTable, spawnersTable;
        readonly Rows<Species> species;
        readonly Rows<Actor> actors;
        readonly Rows<Spawner> spawners;
        Handle? handle;
        double tickCost = double.PositiveInfinity; // in seconds of the clock, as last measured

        World(Handle opened)
        {
            (encoder, frame, inspection, land) = (new(this), new(this), new(this), new(this));
            species = new(speciesTable = Table.Species(this), it => new Species(it));
            actors = new(actorsTable = Table.Actors(this), it => new Actor(it));
            spawners = new(spawnersTable = Table.Spawners(this), it => new Spawner(it));
            Adopt(opened);
        }

        /// <summary>Opens what `wildkin bake` or Save wrote. It does not keep the bytes.</summary>
        public static World Open(byte[] bytes) => new(Api.Open(bytes));

        public Setting Setting { get; private set; } = null!;

        /// <summary>The genes that frames carry, for Creature.Gene. At first, none.</summary>
        public List<string> Genes { get; } = new();

        /// <summary>Whether frames carry the shape of each body, for Creature.Look, beside its colours.</summary>
        public bool Anatomy { get; set; }

        internal bool IsDisposed => handle == null;

        internal Handle Handle => handle ?? throw Disposed();

        /// <summary>Gives a command with the next frame, which tells what came of it.</summary>
        public void Queue(Command command) => queued.Add(IsDisposed ? throw Disposed() : command);

        /// <summary>
        /// Call this in each of your frames, with its time. It runs the ticks that fit in the budget, in
        /// seconds of the clock, but at least one if any is due.
        /// </summary>
        public Frame Poll(double seconds, Area? area = null, double budget = PollBudget) =>
            Advance(Math.Min(seconds, MostOwed), area, budget);

        /// <summary>
        /// Applies the queued commands and runs for this long. With no budget every tick that is due
        /// runs, so the same calls give the same world: lock step.
        /// </summary>
        public Frame Advance(double seconds, Area? area = null, double? budget = null)
        {
            var shown = area ?? Area.Everywhere;
            // The library refuses these, and must do so before any command has changed the world.
            if (!(0 <= seconds && seconds <= Api.MaxSeconds)) Check(Api.wk_advance(Handle, seconds, 0));
            if (!(shown.Left <= shown.Right && shown.Top <= shown.Bottom)) frame.Fill(shown, 0);
            if (budget is double given && !(given >= 0)) throw new WildkinException("budget must be 0 or more seconds.");
            foreach (var gene in Genes) CodeOf(NameList.Genes, gene);

            GiveQueued();
            var mostTicks = budget / tickCost is double fit and < int.MaxValue ? Math.Max(1, (int)fit) : 0;
            var start = Stopwatch.GetTimestamp();
            Check(Api.wk_advance(Handle, seconds, mostTicks));
            if (TicksRun > 0) tickCost = (Stopwatch.GetTimestamp() - start + 1.0) / Stopwatch.Frequency / TicksRun;
            frame.Fill(shown, (Anatomy ? Api.WithAnatomy : Api.WithLooks) | (Genes.Count > 0 ? Api.WithGenes : 0));
            return frame;
        }

        /// <summary>Runs whole ticks. Queued commands wait for the next frame.</summary>
        public void Step(int ticks = 1) => Check(Api.wk_step(Handle, ticks));

        /// <summary>Makes a change now. Gives the ids of any creatures that it added.</summary>
        public long[] Apply(Command command)
        {
            Check(command.Give(Handle, encoder));
            var ids = Api.wk_added(Handle) is var count and > 0 ? new long[count] : Array.Empty<long>();
            for (var place = 0; place < ids.Length; place++) ids[place] = Api.wk_first_added(Handle) + place;
            return ids;
        }

        /// <summary>Applies Command.Harvest or Command.RemoveThing now. Gives what it took.</summary>
        public Taken Take(Command command)
        {
            if (!command.Takes) throw new WildkinException("That command takes nothing. Use Apply for it.");
            Apply(command);
            return new Taken(this);
        }

        /// <summary>A creature's genes, needs and ranked options. They last until this is next called.</summary>
        public Inspection Inspect(long id)
        {
            var status = Api.wk_inspect(Handle, id);
            inspection.Renew();
            Check(status);
            return inspection;
        }

        /// <summary>All that have lived, in order of id. They last until this is next called.</summary>
        public Rows<Species> Species() => Filled(Api.wk_list_species(Handle), speciesTable, species);

        /// <summary>Those that are present. They last until this is next called.</summary>
        public Rows<Actor> Actors() => Filled(Api.wk_list_actors(Handle), actorsTable, actors);

        /// <summary>All that stand. They last until this is next called.</summary>
        public Rows<Spawner> Spawners() => Filled(Api.wk_list_spawners(Handle), spawnersTable, spawners);

        public Land Land() => Filled(Api.wk_list_tiles(Handle), land.Tiles, land);

        /// <summary>The names of this world's kinds, foods or the like.</summary>
        public IReadOnlyList<string> Names(NameList list) => IsDisposed ? throw Disposed() : names[(int)list];

        /// <summary>A hash of the world's state: the same as Python's.</summary>
        public string Digest()
        {
            var digest = new byte[Api.DigestBytes];
            Check(Api.wk_digest(Handle, digest));
            return Api.Decode(digest);
        }

        /// <summary>The whole world, as bytes for Open, Load or Python's wildkin.load.</summary>
        public byte[] Save()
        {
            var bytes = new byte[(long)Api.wk_save_size(Handle)];
            Check(Api.wk_save(Handle, bytes, (UIntPtr)bytes.Length));
            return bytes;
        }

        /// <summary>
        /// Puts a saved world in this one's place, and drops the queued commands. If it is refused, this one goes on.
        /// </summary>
        public void Load(byte[] save)
        {
            var opened = IsDisposed ? throw Disposed() : Api.Open(save);
            Dispose();
            Adopt(opened);
            frame.Era++;
        }

        /// <summary>Frees the world. Any later use of it, or of its rows, is an ObjectDisposedException.</summary>
        public void Dispose()
        {
            foreach (var table in Tables) table.Forget();
            queued.Clear();
            handle?.Dispose();
            handle = null;
        }

        internal static Exception Disposed() => new ObjectDisposedException(nameof(World));

        internal void Check(Status status)
        {
            if (status != Status.Ok) throw new WildkinException(Message(), status);
        }

        internal string? NameOf(NameList list, int code) => names[(int)list] is var all && (uint)code < all.Length ? all[code] : null;

        internal int CodeOf(NameList list, string name) =>
            name != null && codes[(int)list].TryGetValue(name, out var code)
                ? code
                : throw new WildkinException($"\"{name}\" is not one of: {string.Join(", ", names[(int)list])}.");

        internal string? SpeciesName(int id) => IsDisposed ? throw Disposed() : NameOf(NameList.Species, id);

        internal string? ActorName(long actor) => Text(Api.wk_actor_name(Handle, actor));

        string Message() => Text(Api.wk_message(Handle))!;

        string? Text(IntPtr text)
        {
            var read = texts.Read(text);
            GC.KeepAlive(this); // whose memory the text is in
            return read;
        }

        T Filled<T>(Status status, Table table, T view)
        {
            table.Renew();
            Check(status);
            return view;
        }

        void Adopt(Handle opened)
        {
            (handle, tickCost) = (opened, double.PositiveInfinity);
            Setting = new Setting(this);
            for (var list = 0; list < names.Length; list++)
            {
                (names[list], codes[list]) = (new string[Api.wk_name_count(opened, list)], new());
                for (var code = names[list].Length - 1; code >= 0; code--) // so that the first of two alike wins
                    codes[list][names[list][code] = Text(Api.wk_name(opened, list, code))!] = code;
            }
        }

        void GiveQueued()
        {
            var world = Handle;
            frame.Added.Clear();
            frame.Taken.Clear();
            frame.Refused.Clear();
            foreach (var command in queued)
            {
                if (Refusal(command) is string reason)
                {
                    frame.Refused.Add((command, reason));
                    continue;
                }
                for (long place = 0, count = Api.wk_added(world); place < count; place++)
                    frame.Added.Add((command, Api.wk_first_added(world) + place));
                if (command.Takes) frame.Taken.Add((command, new Taken(this)));
            }
            queued.Clear();
        }

        /// <summary>The library's refusals are routine, as when a creature has just died, so they throw nothing.</summary>
        string? Refusal(Command command)
        {
            try
            {
                return command.Give(Handle, encoder) == Status.Ok ? null : Message();
            }
            catch (WildkinException unknownName)
            {
                return unknownName.Message;
            }
        }
    }
}
