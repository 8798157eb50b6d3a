#nullable enable
using System.Collections.Generic;

namespace Wildkin.Native
{
    /// <summary>
    /// What to draw, at a moment within the last tick, and what has happened. A world has one Frame,
    /// which each Poll or Advance fills again.
    /// </summary>
    public sealed partial class Frame
    {
        readonly World world;
        readonly Table moment, creatures, things, events;
        Row row; // the moment

        internal Frame(World world)
        {
            this.world = world;
            moment = Table.Moment(world);
            Creatures = new(creatures = Table.Creatures(world), it => new Creature(it));
            Things = new(things = Table.Things(world), it => new Thing(it));
            Events = new(events = Table.Events(world), it => new WorldEvent(it));
        }

        public long Tick { get; private set; }

        /// <summary>Seconds that the budget had no room for, and that won't be made up.</summary>
        public double Dropped { get; private set; }

        /// <summary>Changes when Load puts another world in this one's place, and its ids with it.</summary>
        public long Era { get; internal set; }

        /// <summary>In order of id.</summary>
        public Rows<Creature> Creatures { get; }

        /// <summary>Food and objects.</summary>
        public Rows<Thing> Things { get; }

        /// <summary>All since the last frame, anywhere on the map.</summary>
        public Rows<WorldEvent> Events { get; }

        /// <summary>Whether the world forgot some events before they were asked for.</summary>
        public bool MissedEvents { get; private set; }

        // These are Lists, because foreach over an interface makes garbage.

        /// <summary>The creatures that queued commands added.</summary>
        public List<(Command Command, long Id)> Added { get; } = new(World.UsualCommands);

        /// <summary>What queued commands harvested or removed.</summary>
        public List<(Command Command, Taken Taken)> Taken { get; } = new(World.UsualCommands);

        /// <summary>The queued commands that changed nothing, and why.</summary>
        public List<(Command Command, string Reason)> Refused { get; } = new(World.UsualCommands);

        internal void Fill(Area area, int extras)
        {
            var status = Api.wk_frame(world.Handle, area.Left, area.Top, area.Right, area.Bottom, extras);
            moment.Renew();
            creatures.Renew();
            things.Renew();
            events.Renew();
            world.Check(status);
            row = moment[0];
            (Tick, Dropped, MissedEvents) = (world.Tick, world.Dropped, Api.wk_missed_events(world.Handle) != 0);
        }
    }

    /// <summary>One creature, until the next frame. Lengths are in your units, and looks run from 0 to 1.</summary>
    public readonly partial struct Creature
    {
        /// <summary>One of its looks, such as "legs". With World.Anatomy, also one such as "horns".</summary>
        public float Look(string name) =>
            (float)row.Double(LooksColumn, row.Place(LooksColumn, NameList.Feature, name, "Set World.Anatomy first."));

        /// <summary>One of the genes that World.Genes names. It is NaN if its kind lacks the gene.</summary>
        public float Gene(string name) =>
            row.Float(GenesColumn, row.Place(GenesColumn, NameList.Genes, name, "Add it to World.Genes first."));
    }

    /// <summary>What Command.Harvest or Command.RemoveThing took out of the world.</summary>
    public readonly struct Taken
    {
        internal Taken(World world)
        {
            Thing = world.NameOf(NameList.Things, Api.wk_taken_thing(world.Handle))!;
            Energy = Api.wk_taken_energy(world.Handle);
            Creature = Api.wk_taken_creature(world.Handle) is var id and not Api.None ? id : null;
            Kind = world.NameOf(NameList.Kinds, Api.wk_taken_kind(world.Handle));
        }

        /// <summary>The name of a food or an object.</summary>
        public string Thing { get; }

        public double Energy { get; }

        /// <summary>The id of the creature whose carcass it was.</summary>
        public long? Creature { get; }

        /// <summary>That creature's kind.</summary>
        public string? Kind { get; }
    }
}
