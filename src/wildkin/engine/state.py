"""The state: everything about a world that changes, and that a save must hold."""

from typing import Annotated, Any, NamedTuple, Self, TypeVar

import numpy as np

from wildkin.engine.codes import (
    FIRST_NEED_CAUSE,
    GUILDS,
    NONE,
    OUTSIDE_TERMS,
    Diet,
    Flow,
    Guild,
    Role,
    Sex,
    Source,
)
from wildkin.engine.layout import (
    OWNERS,
    layouts,
    on_demand,
    per_creature,
    per_row,
    per_thing,
    per_world,
)
from wildkin.engine.limits import (
    AMOUNT,
    LAST_TICK,
    POSITIVE,
    SHARE,
    SIGNED,
    actor_or_none,
    code,
    id_or_none,
    past,
    past_or_none,
    row_in_model,
)
from wildkin.engine.names import MAX_CAUSES, Names
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import (
    Array,
    Flag,
    Float32,
    Float64,
    Int8,
    Int16,
    Int32,
    Int64,
    Matrix,
    Table,
    column,
)
from wildkin.scenario.commands import MAX_NAME_LETTERS
from wildkin.scenario.fields import FAR
from wildkin.scenario.schema import MAX_ROWS, Scenario
from wildkin.sim.land.settings import patchy

KEPT_OPTIONS = 3  # how many of its best options a creature remembers
MAX_ACTORS = 1024  # present at once
MAX_ACTOR_ROWS = 2 * MAX_ACTORS
THING_IDS = 2**31  # then they begin again, so that they always fit the protocol's 32 bits
BY_SIGHT = -1  # in place of an actor's radius
# The bits of a byte of `State.alleles`: the allele's place in its locus's list, whether it is a new
# mutation, and whether it came from the second of the two copies that meiosis drew on.
ALLELE, MUTATED, OF_SECOND = 63, 64, 128
_TOP_PACE = 4
FASTEST = 50  # the limit of body.speed, which parts can't take it past
_TOP_SPEED = FASTEST * _TOP_PACE
_MAX_ABUNDANCE = 1000  # well above what a command can set
_ACTION = row_in_model("actions", NONE)


def _need_or_none(model: Any, _: Any) -> tuple[int, int]:
    return NONE, model.needs.shape[1] - 1


def _species(_: Any, state: "State") -> tuple[int, int]:
    return 0, len(state.lineages) - 1


def _species_or_none(_: Any, state: "State") -> tuple[int, int]:
    return NONE, len(state.lineages) - 1


class Creature:
    """The order matters for speed: a pass over all creatures fetches only the lines that it reads.

    A row is five cache lines of 64 bytes, and each of the first three groups is one.
    """

    # What the index and other creatures read. last_x and last_y stand still while it moves.
    id: Int64
    x: Float32
    y: Float32
    last_x: Float32
    last_y: Float32
    heading: Float32 = column(SIGNED)  # radians clockwise from east, as y grows southward
    last_heading: Float32 = column(SIGNED)  # before this tick
    next_think: Int64 = column(AMOUNT)  # a tick
    # A tick; before the first for founders, and yet to come for an egg.
    born: Int64 = column((-LAST_TICK, LAST_TICK))
    target: Int32 = column(default=NONE)  # a row of creatures or of things, as the verb has it
    action: Int8 = column(_ACTION, default=NONE)
    arrived: Flag
    matched: Flag  # the plan is the hand's, which put it beside a mate or gave it a thing
    kind: Int8 = column(row_in_model("kinds"))
    guild: Int8 = column(code(Guild))
    layer: Int8 = column(code(Guild))  # of the index: its guild's, or THREATS
    diets: Int8  # a bit for each Diet of which it can digest some food
    cause: Int8  # ALIVE, until the tick in which it dies
    held: Flag  # by the hand
    aloft: Flag
    gait: Int8 = column(row_in_model("gaits"))
    willing: Flag  # to mate, as of its last decision

    # The rest of its plan, and how it moves.
    progress: Float64 = column(SIGNED)  # seconds into the bout; below 0 if the last one ended early
    travelled: Float64 = column(AMOUNT)  # seconds on the way
    goal_x: Float32
    goal_y: Float32
    way_x: Float32
    way_y: Float32
    # What rounding took from its last step, or a slow walker would never move.
    slip_x: Float32 = column((-0.001, 0.001))
    slip_y: Float32 = column((-0.001, 0.001))
    speed: Float32 = column((0, _TOP_SPEED))  # tiles a second, before terrain
    moved: Float32 = column(AMOUNT)  # tiles in this tick
    pace: Float32 = column((0, _TOP_PACE))  # at which a host steers it to its goal; 0 if it stands
    # The number of the actor that the plan is about, in place of a target.
    actor: Int16 = column(actor_or_none)
    active_need: Int8 = column(_need_or_none, default=NONE)  # the need that it is seeing to
    detouring: Flag  # making for the waypoint, as the goal is not in a clear line
    finished: Flag  # it ended a bout in this tick, or asks for its turn at the target
    engaged: Flag  # it has hold of its target
    waiting: Flag  # another has
    led: Flag  # it is the partner in what its target began
    rebuffed: Flag  # it did not do as the hand wished, and has kept its plan since
    seeking: Flag  # its goal is a place that it remembers or guesses at, and it has no target
    deliberating: Flag  # at this tick's thought it is free to choose
    crowded: Flag

    # Its body. What changes by a little in each tick is in double precision, so that it adds up.
    energy: Float64
    body: Float64
    burned: Float64 = column(AMOUNT)
    fertile_from: Int64 = column(AMOUNT)  # a tick
    comfort: Float64 = column(SHARE)
    # What its genome expresses.
    capacity: Float32 = column(POSITIVE)
    full_body: Float32 = column(POSITIVE)
    upkeep: Float32 = column(AMOUNT)
    life_span: Float32 = column(POSITIVE)
    maturity: Float32 = column(POSITIVE)  # seconds
    bulk: Float32 = column(POSITIVE)

    metabolism: Float32 = column(AMOUNT)
    keenness: Float32 = column(SHARE)  # its eyesight in full light
    best_speed: Float32 = column((0, FASTEST))  # tiles a second
    best_sight: Float32 = column((0, FAR))
    weapon: Float32 = column(AMOUNT)
    toughness: Float32 = column(AMOUNT)
    reach: Float32 = column(AMOUNT)
    warmth: Float32 = column(POSITIVE, default=1)
    gape: Float32 = column(AMOUNT)  # its bite, as a multiple of that at size 1
    coat: Annotated[Array, (np.float32, (3,))] = column(SHARE)
    shares: Annotated[Array, (np.float32, (len(Diet),))] = column(SHARE)  # in total

    worth: Float32  # the plan's score, which another must beat while it waits
    given_up: Int64  # a bit for each action that it won't retry until the tick `retry_from`
    retry_from: Int64 = column(AMOUNT)
    out_of_reach: Int64 = column(default=NONE)  # the id of the last target that it found no way to
    out_of_reach_for: Int8  # and the action, as a thing and a creature can share an id
    decided: Int64 = column(past_or_none, default=NONE)  # the tick of its last decision
    # Its active need going into that decision.
    decided_need: Int8 = column(_need_or_none, default=NONE)
    offered: Int64  # a bit for each action that had an option then
    species: Int32 = column(_species)
    candidates: Int8  # the mates that it weighed when it last chose one

    lameness: Float32 = column(SHARE)  # the share of its speed that its wounds cost it
    controlled: Flag  # by a host
    sex: Int8 = column((NONE, len(Sex) - 1), default=NONE)
    spare: Annotated[Array, (np.uint8, (11,))]  # a new field takes its bytes from these


class Ancestry:
    parent_a: Int64 = column(id_or_none, default=NONE)
    parent_b: Int64 = column(id_or_none, default=NONE)
    generation: Float32 = column(AMOUNT)


class Company:
    """What its kin and its home do for a creature. Features work this out anew in each tick."""

    leader: Int64 = column(id_or_none, default=NONE)  # the creature that it keeps up with
    # It roams about this place, within about `spacing` tiles, unless that is 0.
    x: Float32 = column(SIGNED)
    y: Float32 = column(SIGNED)
    spacing: Float32 = column(AMOUNT)
    might: Float32 = column(AMOUNT)  # that allies add to its attacks
    guard: Float32 = column(AMOUNT)  # that allies add to its resistance
    entrance: Float32 = column(AMOUNT)  # while it is hidden, no larger hunter can get at it
    hidden: Flag


class Bond:
    """What ties a creature to an actor. A feature sets it."""

    tamer: Int16 = column(actor_or_none)  # a number
    tameness: Float32 = column(SHARE)  # at 1, the tamer is its owner
    staying: Flag
    x: Float32  # where it was told to stay
    y: Float32


class _Choice:
    """An action with a target."""

    target_id: Int64
    distance: Float32 = column(SIGNED)
    score: Float32
    appeal: Float32
    actor: Int16 = column(actor_or_none)  # a number
    action: Int8 = column(_ACTION)
    source: Int8 = column(code(Source))
    what: Int8  # that it remembers there, or would graze


class Option(_Choice):
    """One as it passes from sensing to scoring to choosing in one tick."""

    x: Float32
    y: Float32
    target: Int32  # a row
    sureness: Float32  # of finding there what it needs, unless that is SENSED
    novelty: Float32  # of a guess
    surprise: Float32
    pull: Float32  # the score for keeping up with an actor


class KeptOption(_Choice):
    """What a creature keeps of one of its best options, to explain its last decision."""

    percent_sure: Int8 = column((0, 100))


class OutsideTerms:
    """The first terms of its kept options. Only company, actors and users' systems add them."""

    amounts: Annotated[Array, (np.float32, (KEPT_OPTIONS, OUTSIDE_TERMS))]


class Thing:
    """A piece of food, or an object."""

    # What every tick reads.
    energy: Float64 = column(AMOUNT)
    fresh: Float64  # the part of a kill's energy that hunters can eat
    rot: Float32 = column(AMOUNT)  # energy lost in a tick
    x: Float32
    y: Float32
    type_id: Int8 = column(row_in_model("things"))
    held: Flag  # by the hand
    in_use: Flag  # this lapses as each tick begins, so it can never be left locked

    bait: Flag  # meat that a host put down, which is both carrion and a fresh kill
    prey: Int8 = column(row_in_model("kinds"))  # a kill's kind
    id: Int64
    stale_from: Int64 = column(AMOUNT)  # a tick
    # Of a carcass: the dead creature's species, and its killer's.
    species: Int32 = column(_species_or_none, default=NONE)
    killer_species: Int32 = column(_species_or_none, default=NONE)
    # Of a carcass: the dead creature's id, and its killer's id or number.
    creature: Int64 = column(id_or_none, default=NONE)
    killer: Int64 = column(id_or_none, default=NONE)
    killer_actor: Int16 = column(actor_or_none)


class Spawner:
    next_drop: Float64 = column(AMOUNT)  # on the clock `Counters.ripening`
    x: Float32
    y: Float32
    type_id: Int8 = column(lambda model, _: (0, len(model.spawners) - 1))


class Actor:
    """One of the host's own entities. One that is removed keeps its row, for the events' sake."""

    x: Float32
    y: Float32
    radius: Float32  # within which it is heeded, or BY_SIGHT
    present: Flag
    diet: Int8 = column(code(Diet))  # that can eat it
    eaten: Float64 = column(AMOUNT)  # energy
    since: Int64 = column(past)  # the tick from which the row has had this name
    removed: Int64 = column(past)  # a tick
    roles: Annotated[Array, (np.int8, (MAX_ROWS["kinds"], GUILDS))] = column(code(Role))
    name: Annotated[bytes, f"S{4 * MAX_NAME_LETTERS}"]  # in UTF-8


class SpeciesRow:
    """A species."""

    next_id: Int64  # of creatures, as it appeared: a save of identical rows looks like a zip bomb
    appeared: Int64 = column(past)  # a tick
    extinct: Int64 = column(past_or_none)  # a tick, once its population is 0
    population: Int64
    parent: Int32 = column(_species_or_none)
    merged_into: Int32 = column(_species_or_none)
    # How many looks in a row have found two clusters in it.
    divided_looks: Int32 = column((0, 2**30))
    kind: Int8 = column(row_in_model("kinds"))


class Sward:
    """The ground cover on one tile."""

    energy: Float32 = column(AMOUNT)
    moisture: Float32 = column(SHARE)
    food: Int8 = column(row_in_model("things", NONE), default=NONE)


class Outlook:
    """How the times bear on a kind's breeding. Features set it."""

    is_full: Flag  # it has reached the top of its range of numbers
    is_out_of_season: Flag
    haste: Float64 = column((1, 100), default=1)  # how many times as soon it is ready to breed
    mate_range: Float64 = column((0, FAR))  # it finds mates at least this far off


class Arrivals:
    """Those of a kind that were not born here."""

    immigrants: Int64 = column(AMOUNT)
    last: Int64 = column(past_or_none, default=NONE)  # the tick in which any last immigrated
    males_owed: Float64 = column((-0.5, 0.5))  # to make up `sexes.founding_males`


class Growth:
    """How the times bear on a food. A feature sets it."""

    rate: Float64 = column(AMOUNT, default=1)  # multiplies the regrowth of its plants


class FlowTotal:
    """A species' total since it appeared. The first four fields are the key, and the order."""

    species: Int32 = column(_species)
    flow: Int8 = column(code(Flow))
    subject: Int8 = column((NONE, 127))  # the type of the food, or the cause of death
    # The species that was eaten, that killed, or of the other parent if that is another.
    other: Int32 = column(_species_or_none)
    amount: Float64 = column(AMOUNT)


class Ledger:
    """Energy in and out since the start. The difference is held in creatures and food."""

    grown: Float64 = column(SIGNED)
    imported: Float64 = column(SIGNED)  # founders, food at the start, and commands
    exported: Float64 = column(SIGNED)  # commands
    # By the dead, and in breeding; the living keep their own count.
    burned: Float64 = column(SIGNED)
    undigested: Float64 = column(SIGNED)
    rotted: Float64 = column(SIGNED)


class Counters:
    tick: Int64 = column((0, LAST_TICK - 1))
    creatures: Int64  # rows in use
    things: Int64
    spawners: Int64
    lineages: Int64
    flows: Int64
    actors: Int64
    next_id: Int64 = column(AMOUNT)
    next_thing_id: Int64 = column(AMOUNT)  # before wrapping at THING_IDS
    # The value of next_thing_id from which an id may be in use.
    free_thing_ids: Int64 = column(AMOUNT)
    births: Int64 = column(AMOUNT)
    refused_births: Int64 = column(AMOUNT)
    culls: Int64 = column(AMOUNT)  # so far, so that two in one tick draw other random numbers
    inviable_young: Int64 = column(AMOUNT)  # conceived, but not born
    # The tick after which there are no eggs, unless more are laid.
    last_hatching: Int64 = column(AMOUNT)
    sea_level: Float64 = column(SHARE)
    abundance: Float64 = column((0, _MAX_ABUNDANCE))  # multiplies every spawner's rate
    # The spawners' clock, which gains the abundance in each tick.
    ripening: Float64 = column(AMOUNT)
    # Of what the present length of a day would give, if that or the date has been changed.
    days_ahead: Float64 = column(SIGNED)
    cold: Float64 = column(AMOUNT)  # added to every terrain's
    has_lures: Flag  # there may be bait, or the carcass of an actor's kill
    ledger: Ledger
    intake: Annotated[Array, (np.float64, (GUILDS, len(Diet)))] = column(AMOUNT)
    deaths: Annotated[Array, (np.int64, (GUILDS, FIRST_NEED_CAUSE + MAX_CAUSES))] = column(
        (0, LAST_TICK)
    )


def _tiles(scenario: Scenario, _: Names) -> tuple[int, int]:
    return scenario.map.height, scenario.map.width


def _patches(scenario: Scenario, _: Names) -> tuple[int, int, int]:
    return scenario.map.height, (scenario.map.width + 7) // 8, len(patchy(scenario.terrain))


def _planted_tiles(scenario: Scenario, _: Names) -> tuple[int, int]:
    return scenario.map.height * bool(scenario.plants), scenario.map.width


def _posts(scenario: Scenario, _: Names) -> tuple[int, int, int]:
    return (scenario.map.height + 1) * bool(scenario.fences), scenario.map.width + 1, 2


def _alleles(scenario: Scenario, _: Names) -> tuple[int, int]:
    return scenario.ploidy, len(scenario.sites)


def _copies(scenario: Scenario, names: Names) -> tuple[int, int]:
    return 2 * (scenario.ploidy == 2), len(names.genes)


def _genotypic(scenario: Scenario, names: Names) -> tuple[int]:
    return (len(names.genes) * scenario.has_genotypic_values,)


def _inside_terms(_: Scenario, names: Names) -> tuple[int, int]:
    return KEPT_OPTIONS, len(names.terms) - OUTSIDE_TERMS


class State(Bundle):
    """The tables of every world. A feature adds its own in a subclass.

    Tables that have an owner have spare rows past those that are counted.
    """

    counters: Table[Counters] = per_world(Counters, lambda *_: (1,))
    creatures: Table[Creature] = per_creature(Creature, lambda *_: ())
    genes: Array = per_creature(np.float32, lambda _, names: (len(names.genes),))
    # Its genotype, as sim/heredity/genotypes.py describes it. Each may take no bytes.
    alleles: Array = per_creature(np.uint8, _alleles)  # [creature, copy, locus]
    copies: Array = per_creature(np.float32, _copies)  # [creature, copy, gene], of a diploid
    genotypic: Array = per_creature(np.float32, _genotypic)  # [creature, gene]
    ancestry: Table[Ancestry] = per_creature(Ancestry, lambda *_: ())
    company: Matrix[Company] = per_creature(Company, lambda it, _: (int(it.has_company),))
    bonds: Matrix[Bond] = on_demand(Bond)
    # [creature, parent, gene], as sim/heredity/parentage.py records them
    parents: Array = per_creature(np.uint8, lambda _, names: (2, len(names.genes)))
    # The part of a bite that it digests: of prey, and then of each type of thing.
    digestion: Array = per_creature(np.float64, lambda _, it: (1 + len(it.things),), SHARE)
    needs: Array = per_creature(np.float64, lambda _, names: (len(names.needs),), SHARE)
    # Its needs at its last decision, and its best options then.
    felt: Array = per_creature(np.float64, lambda _, names: (len(names.needs),), SHARE)
    considered: Matrix[KeptOption] = per_creature(KeptOption, lambda *_: (KEPT_OPTIONS,))
    # What each of those options' scores is the sum of. Read both through `kept_term`.
    outside_terms: Matrix[OutsideTerms] = on_demand(OutsideTerms, lambda it: it.has_company)
    terms: Array = per_creature(np.float32, _inside_terms)  # [creature, rank, later term]
    things: Table[Thing] = per_thing(Thing, lambda *_: ())
    spawners: Table[Spawner] = per_row("spawners", Spawner)
    lineages: Table[SpeciesRow] = per_row("lineages", SpeciesRow)  # by species id
    # [species, gene]: the mean genome at the last look
    centres: Array = per_row("lineages", np.float32, lambda _, names: (len(names.genes),), SIGNED)
    elevation: Array = per_world(np.float32, _tiles, SHARE)
    terrain: Array = per_world(np.int8, _tiles, row_in_model("terrains"))
    # [y, x // 8, patchy terrain]: bit x % 8 says whether it would lie there, at the right elevation
    patches: Array = per_world(np.uint8, _patches)
    sward: Matrix[Sward] = per_world(Sward, _planted_tiles)
    growth: Table[Growth] = per_world(Growth, lambda _, names: (len(names.things),))
    outlooks: Table[Outlook] = per_world(Outlook, lambda _, names: (len(names.kinds),))
    # [y, x, side]: 1 plus the type of the fence on a tile's west side, then its north side, or 0
    fences: Array = per_world(np.int8, _posts, lambda model, _: (0, model.fences))
    arrivals: Table[Arrivals] = per_world(Arrivals, lambda _, names: (len(names.kinds),))
    flows: Table[FlowTotal] = per_row("flows", FlowTotal)
    actors: Table[Actor] = per_row("actors", Actor)

    @classmethod
    def of(cls, engine: Any) -> Self:
        """Return an engine's state, typed as a feature's subclass."""
        state: Self = engine.state
        return state


class Genes(NamedTuple):
    """Both are [creature, gene]. With no environment, they are one table."""

    genotypic: Array  # what a genotype alone gives. Likeness and species go by these.
    expressed: Array


@inlined
def genes_of(state: State) -> Genes:
    """A kernel's function can return a tuple of tables, but not one alone."""
    return Genes(state.genotypic if state.genotypic.shape[1] else state.genes, state.genes)


AnyState = TypeVar("AnyState", bound=State)


def in_use(state: AnyState) -> AnyState:
    """Return a view of the state without its spare rows."""
    rows = {owner: int(state.counters[owner][0]) for owner in OWNERS}
    tables = {
        name: getattr(state, name)[: rows[layout.owner]]
        for name, layout in layouts(state).items()
        if layout.owner
    }
    return state._replace(**tables)
