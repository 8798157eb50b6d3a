"""The state: everything about a world that changes, and that a save must hold."""

from typing import Annotated

import numpy as np

from wildkin.engine.codes import CALLS, EMOTIONS, FIRST_NEED_CAUSE, GUILDS, Diet
from wildkin.engine.names import MAX_CAUSES, Names
from wildkin.features.fungi.settings import FUNGUS_GENES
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
    table,
)
from wildkin.scenario.commands import MAX_NAME_LETTERS
from wildkin.scenario.limits import MAX_ROWS
from wildkin.scenario.schema import Scenario

KEPT_OPTIONS = 3  # how many of its best options a creature remembers
MAX_ACTORS = 1024  # present at once
MAX_ACTOR_ROWS = 2 * MAX_ACTORS
THING_IDS = 2**31  # then they begin again, so that they always fit the protocol's 32 bits
BY_SIGHT = -1  # in place of an actor's radius


class Creature:
    # Where it is. Other creatures read last_x and last_y, which stand still while it moves.
    id: Int64
    x: Float32
    y: Float32
    last_x: Float32
    last_y: Float32
    next_think: Int64  # a tick
    kind: Int8
    guild: Int8
    cause: Int8  # ALIVE, until the tick in which it dies
    arrived: Flag
    held: Flag  # by the hand

    # Its plan.
    action: Int8
    active_need: Int8  # the need that it is seeing to
    detouring: Flag  # making for the waypoint, as the goal is not in a clear line
    finished: Flag  # it ended a bout in this tick, or asks for its turn at the target
    engaged: Flag  # it has hold of its target
    waiting: Flag  # another has
    led: Flag  # it is the partner in what its target began
    matched: Flag  # the plan is the hand's, which put it beside a mate or gave it a thing
    seeking: Flag  # its goal is a place that it remembers or guesses at, and it has no target
    deliberating: Flag  # at this tick's thought it is free to choose
    target: Int32  # a row of creatures or of things, as the verb has it
    actor: Int16  # the number of the actor that the plan is about, in place of a target
    goal_x: Float32
    goal_y: Float32
    way_x: Float32
    way_y: Float32
    heading: Float32  # radians clockwise from east, as y grows southward
    last_heading: Float32  # before this tick
    speed: Float32  # tiles a second, before terrain
    moved: Float32  # tiles in this tick
    slip_x: Float32  # what rounding took from its last step, or a slow walker would never move
    slip_y: Float32
    progress: Float64  # seconds into the bout; below 0 if the last one ended early
    travelled: Float64  # seconds on the way
    worth: Float32  # the plan's score, which another must beat while it waits

    # Its body. What changes by a little in each tick is in double precision, so that it adds up.
    energy: Float64
    body: Float64
    burned: Float64
    born: Int64  # a tick; before the first for founders, and yet to come for an egg
    fertile_from: Int64  # a tick
    comfort: Float64
    crowded: Flag
    willing: Flag  # to mate, as of its last decision

    # What its genome expresses.
    capacity: Float32
    full_body: Float32
    upkeep: Float32
    life_span: Float32
    maturity: Float32  # seconds
    bulk: Float32
    metabolism: Float32
    keenness: Float32  # its eyesight in full light
    coat: Annotated[Array, (np.float32, (3,))]
    shares: Annotated[Array, (np.float32, (len(Diet),))]

    given_up: Int64  # a bit for each action that it won't retry until the tick `retry_from`
    retry_from: Int64
    out_of_reach: Int64  # the id of the last target that it found no way to
    out_of_reach_for: Int8  # and the action, as a thing and a creature can share an id
    decided: Int64  # the tick of its last decision
    decided_need: Int8  # its active need going into that decision
    offered: Int64  # a bit for each action that had an option then
    unmatched: Int8  # the MatingBlocker to a match when it was put down, until it next chooses
    unmatched_by: Int64  # the id of the one that was hindered
    declined: Int8  # its Refusal of a gift, until it next chooses
    declined_type: Int8  # what the gift was
    species: Int32
    generation: Float32
    parent_a: Int64
    parent_b: Int64

    # What the host has done to it.
    wound: Float32  # the share of its health that it lacked in the tick `wounded`
    wounded: Int64
    attacker: Int16  # the number of an actor that hurt it
    frightened_until: Int64  # the tick until which it flees from that one
    controlled: Flag
    pace: Float32  # at which it is steered to its goal; 0 if it stands


class Option:
    """An action with a target: the seam between sensing, scoring and choosing."""

    target_id: Int64
    target: Int32  # a row, valid only during the tick of the decision
    actor: Int16  # a number
    x: Float32
    y: Float32
    distance: Float32
    appeal: Float32
    score: Float32
    action: Int8
    source: Int8
    what: Int8  # that it remembers there
    sureness: Float32  # of finding there what it needs, unless that is SENSED
    novelty: Float32  # of a guess
    surprise: Float32
    pull: Float32  # what the wish to keep up with an actor added to its score
    shunned: Float32  # what fear of the place took off its score


class Memory:
    """A belief about a place. A slot whose sureness is 0 is vacant."""

    when: Int64  # the tick in which the place was seen, by whoever saw it
    noted: Int64  # the tick of the finding
    x: Float32
    y: Float32
    sureness: Float64
    was: Float32  # how sure it had been that the thing was there, before the finding
    what: Int8
    finding: Int8
    told: Flag
    empty: Flag  # what it is sure of is that the thing has gone


class ToxinState:
    """What mushrooms have left in a creature."""

    sickened: Int64  # the tick in which it last was
    shuns_until: Int64  # a tick
    passes: Int64  # the tick from which it drops its spore, or 0 if it carries none
    toxin: Float32  # of what sickened it, or 0 if nothing has
    spore: Annotated[Array, (np.float32, (len(FUNGUS_GENES),))]


class Feeling:
    """One emotion of one creature, as it arose. With a belief of 0, it is not felt."""

    when: Int64  # a tick
    desire: Float32
    belief: Float32
    halvings: Float64  # more than its present half-life would give, if that has changed
    sway: Float32  # its gain times its intensity, at the last decision
    occasion: Int8
    about: Int8  # as the occasion has it


class CallState:
    """One sort of call: when a creature last made it, and the one that it heeds."""

    said: Int64  # a tick
    heeded_until: Int64  # a tick
    caller: Int64  # an id
    calls: Int32  # how many it has made
    x: Float32  # of the hunter, the food or the mate
    y: Float32
    diet: Int8  # of the food


class Thing:
    """A piece of food, or an object."""

    id: Int64
    energy: Float64
    fresh: Float64  # the part of a kill's energy that hunters can eat
    stale_from: Int64  # a tick
    rot: Float32  # energy lost in a tick
    x: Float32
    y: Float32
    in_use_until: Int64  # a tick. Its user renews this, so it can never be left locked.
    type_id: Int8
    prey: Int8  # a kill's kind
    held: Flag  # by the hand
    genes: Annotated[Array, (np.float32, (len(FUNGUS_GENES),))]  # a mushroom's


class Spawner:
    next_drop: Float64  # on the clock `Counters.ripening`
    x: Float32
    y: Float32
    type_id: Int8


class Actor:
    """One of the host's own entities. One that is removed keeps its row, for the events' sake."""

    x: Float32
    y: Float32
    radius: Float32  # within which it is heeded, or BY_SIGHT
    present: Flag
    diet: Int8  # that can eat it
    eaten: Float64  # energy
    since: Int64  # the tick from which the row has had this name
    removed: Int64  # a tick
    roles: Annotated[Array, (np.int8, (MAX_ROWS["kinds"], GUILDS))]
    name: Annotated[bytes, f"S{4 * MAX_NAME_LETTERS}"]  # in UTF-8


class Mark:
    """One creature's scent in one cell."""

    strength: Float32  # 0 for none
    source: Int64  # its id


class SpeciesRow:
    """A species."""

    next_id: Int64  # of creatures, as it appeared: a save of identical rows looks like a zip bomb
    appeared: Int64  # a tick
    extinct: Int64  # a tick, once its population is 0
    population: Int64
    parent: Int32
    merged_into: Int32
    divided_looks: Int32  # how many looks in a row have found two clusters in it
    kind: Int8


class Ledger:
    """Energy in and out since the start. The difference is held in creatures and food."""

    grown: Float64
    imported: Float64  # founders, food at the start, and commands
    exported: Float64  # commands
    burned: Float64  # by the dead, and in breeding; the living keep their own count
    undigested: Float64
    rotted: Float64


class Counters:
    tick: Int64
    creatures: Int64  # rows in use
    things: Int64
    next_id: Int64
    next_thing_id: Int64  # before wrapping at THING_IDS
    free_thing_ids: Int64  # the value of next_thing_id from which an id may be in use
    births: Int64
    refused_births: Int64
    last_hatching: Int64  # the tick after which there are no eggs, unless more are laid
    sea_level: Float64
    abundance: Float64  # multiplies every spawner's rate
    ripening: Float64  # the spawners' clock, which gains the abundance in each tick
    days_ahead: Float64  # of what the present length of a day would give, if that has changed
    ledger: Ledger
    intake: Annotated[Array, (np.float64, (GUILDS, len(Diet)))]
    deaths: Annotated[Array, (np.int64, (GUILDS, FIRST_NEED_CAUSE + MAX_CAUSES))]


class State(Bundle):
    """Tables of creatures and things have spare, zeroed rows past those that are counted."""

    counters: Table[Counters]  # one row
    creatures: Table[Creature]
    genes: Array  # [creature, gene]
    parents: Array  # [creature, parent, gene], as sim/heredity/parentage.py records them
    needs: Array  # [creature, need]
    felt: Array  # [creature, need], at its last decision
    considered: Matrix[Option]  # [creature, rank], at its last decision
    memories: Matrix[Memory]  # [creature, slot]
    guts: Matrix[ToxinState]  # [creature, 0], if there are fungi
    feelings: Matrix[Feeling]  # [creature, emotion]
    voices: Matrix[CallState]  # [creature, call]
    things: Table[Thing]
    spawners: Table[Spawner]
    lineages: Table[SpeciesRow]  # by species id; no spare rows
    centres: Array  # [species, gene]: the mean genome at the last look
    elevation: Array  # [y, x]
    terrain: Array  # [y, x]
    patches: Array  # [y, x]: a bit for each terrain that would lie here, at the right elevation
    scent: Array  # [scent, y, x, rank] of Mark: a cell's strongest, and the best of another source
    actors: Table[Actor]  # no spare rows


CREATURE_TABLES = (
    "creatures",
    "genes",
    "parents",
    "needs",
    "felt",
    "considered",
    "memories",
    "guts",
    "feelings",
    "voices",
)


def memory_slots(scenario: Scenario) -> int:
    """The most places that any creature could remember."""
    return round(max(rules.most_memories for rules in scenario.biologies.values()))


def empty_feelings(scenario: Scenario, creatures: int) -> Matrix[Feeling]:
    enabled = any(rules.emotions.enabled for rules in scenario.biologies.values())
    feelings: Matrix[Feeling] = table(Feeling, creatures, EMOTIONS * enabled)
    return feelings


def empty_voices(scenario: Scenario, creatures: int) -> Matrix[CallState]:
    enabled = any(rules.calls.enabled for rules in scenario.biologies.values())
    voices: Matrix[CallState] = table(CallState, creatures, CALLS * enabled)
    return voices


def empty_state(scenario: Scenario, names: Names) -> State:
    width, height = scenario.map.width, scenario.map.height
    return State(
        counters=table(Counters, 1),
        creatures=table(Creature, 0),
        genes=np.zeros((0, len(names.genes)), np.float32),
        parents=np.zeros((0, 2, len(names.genes)), np.uint8),
        needs=np.zeros((0, len(names.needs))),
        felt=np.zeros((0, len(names.needs))),
        considered=table(Option, 0, KEPT_OPTIONS),
        memories=table(Memory, 0, memory_slots(scenario)),
        guts=empty_guts(scenario, 0),
        feelings=empty_feelings(scenario, 0),
        voices=empty_voices(scenario, 0),
        things=table(Thing, 0),
        spawners=table(Spawner, 0),
        lineages=table(SpeciesRow, 0),
        centres=np.zeros((0, len(names.genes)), np.float32),
        elevation=np.zeros((height, width), np.float32),
        terrain=np.zeros((height, width), np.int8),
        patches=np.zeros((height, width), np.uint32),
        scent=clean_air(scenario),
        actors=table(Actor, 0),
    )


def clean_air(scenario: Scenario) -> Array:
    marks: Array = table(Mark, len(scenario.scents), *scenario.air_shape(), 2)
    return marks


def empty_guts(scenario: Scenario, creatures: int) -> Matrix[ToxinState]:
    guts: Matrix[ToxinState] = table(ToxinState, creatures, 1 if scenario.fungi.food else 0)
    return guts


def in_use(state: State) -> State:
    """A view of the state without its spare rows."""
    creatures, things = (int(state.counters[rows][0]) for rows in ("creatures", "things"))
    tables = {name: getattr(state, name)[:creatures] for name in CREATURE_TABLES}
    return state._replace(things=state.things[:things], **tables)
