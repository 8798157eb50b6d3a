"""What must hold between ticks. Plain NumPy, so that it can vet a save before a kernel sees it."""

import math

import numpy as np

from wildkin.engine.codes import (
    DANGER,
    FIRST_TERRAIN,
    GROUND,
    GUILDS,
    NO_ACTOR,
    NONE,
    Cause,
    Diet,
    Finding,
    Occasion,
    Role,
    Source,
)
from wildkin.engine.params import Model
from wildkin.engine.state import BY_SIGHT, MAX_ACTOR_ROWS, State, in_use
from wildkin.records.ledger import balance_sheet
from wildkin.records.ranges import LAST_TICK, Findings, columns, in_range, on_map, within
from wildkin.runtime.errors import InvariantError
from wildkin.scenario.fields import FAR
from wildkin.sim.actions.settings import Target
from wildkin.sim.food.food import are_objects

_TOP_PACE = 4
_TOP_SPEED = 200  # the limits of body.speed and of an action's pace, multiplied


def check(model: Model, state: State) -> None:
    """Stops at the first broken rule, so each may rely on those before it."""
    used = in_use(state)
    core = (_tables, in_range, _bodies, _plans, _actors, _control, _species, _energy)
    for findings in (*core, _scent, _knowledge, _fungi, _feelings):
        for rule, holds in findings(model, used):
            if not np.all(holds):
                raise InvariantError(
                    f"At tick {state.counters[0].tick}, it is not true that {rule}."
                )


def _tables(model: Model, state: State) -> Findings:
    counters, creatures, things = state.counters[0], state.creatures, state.things
    yield (
        "the counters counts the rows",
        (counters.creatures, counters.things) == (len(creatures), len(things)),
    )
    yield "the tick is in range", 0 <= counters.tick < LAST_TICK
    yield "the population is within its limit", counters.creatures <= model.population_limit
    for name, rows in state._asdict().items():
        floats = (values for _, values in columns(rows) if values.dtype.kind == "f")
        yield f"all of {name} is finite", all(np.isfinite(values).all() for values in floats)
    yield "the sea level is from 0 to 1", 0 <= counters.sea_level <= 1
    yield "every tile has a terrain", within(state.terrain, 0, len(model.terrains) - 1)
    yield "every creature has a kind", within(creatures["kind"], 0, len(model.kinds) - 1)
    yield "every thing has a type", within(things["type_id"], 0, len(model.things) - 1)
    yield "every spawner has a type", within(state.spawners["type_id"], 0, len(model.spawners) - 1)
    for name in ("creatures", "things", "spawners", "actors"):
        x, y = getattr(state, name)["x"], getattr(state, name)["y"]
        yield f"all {name} are on the map", on_map(state, x, y)
    yield "all were lately on the map", on_map(state, creatures["last_x"], creatures["last_y"])
    for ids, next_id in (
        (creatures["id"], counters.next_id),
        (things["id"], counters.next_thing_id),
    ):
        distinct = len(np.unique(ids)) == len(ids)
        yield "no id is used twice", (ids >= 0) & (ids < next_id) & distinct


def _bodies(model: Model, state: State) -> Findings:
    creatures = state.creatures
    kinds = creatures["kind"]
    low, high = model.genes["low"][kinds], model.genes["high"][kinds]
    yield "every gene is within its range", within(state.genes, low, high)
    for kind, first in zip(*np.nonzero(model.genes["budget"] != NONE), strict=True):
        members = model.genes["budget"][kind] == model.genes["budget"][kind, first]
        totals = state.genes[:, members][kinds == kind].sum(axis=1)
        yield "the genes of a budget sum to 1", np.abs(totals - 1) < 1e-4
    yield "every need is from 0 to 1", within(state.needs, 0, 1)
    yield "comfort is from 0 to 1", within(creatures["comfort"], 0, 1)
    yield "all creatures are alive", creatures["cause"] == Cause.ALIVE
    yield "every creature has a guild", within(creatures["guild"], 0, GUILDS - 1)
    yield "births are in range", within(creatures["born"], -LAST_TICK, LAST_TICK)
    yield "stores are from empty to full", within(creatures["energy"], 0, creatures["capacity"])
    yield "no body is larger than grown", within(creatures["body"], 0, creatures["full_body"])
    for name in ("capacity", "full_body", "life_span", "maturity", "bulk"):
        yield f"{name} is positive", creatures[name] > 0
    yield "speeds are in range", within(creatures["speed"], 0, _TOP_SPEED)


def _plans(model: Model, state: State) -> Findings:
    creatures = state.creatures
    actions, needs = model.actions.shape[1], model.needs.shape[1]
    for codes in (creatures["action"], state.considered["action"]):
        yield "every action is known", within(codes, NONE, max(0, actions - 1))
    for codes in (creatures["active_need"], creatures["decided_need"]):
        yield "every active need is a need", within(codes, NONE, needs - 1)
    busy = creatures["action"] != NONE
    yield "an idle creature has no target", creatures["target"][~busy] == NONE
    for flag in ("matched", "engaged", "waiting", "led"):
        yield f"only those with a target are {flag}", creatures["target"][creatures[flag]] != NONE
    yield "what was declined is known", within(creatures["declined_type"], 0, len(model.things) - 1)
    yield "only a world with actions has plans", actions or not busy.any()
    all_params = model.actions[creatures["kind"][busy], creatures["action"][busy]]
    targets, sorts = creatures["target"][busy], all_params["target"]
    yield "each creature's action is one of its kind's", all_params["present"]
    aimed = (~creatures["seeking"] & (creatures["actor"] == NO_ACTOR))[busy]
    eating = np.isin(sorts, (Target.FOOD, Target.OBJECT)) & aimed
    following = (sorts == Target.CREATURE) & aimed
    yield "every eater or user has a thing", within(targets[eating], 0, len(state.things) - 1)
    yield "no plan is for a thing that is held", ~state.things["held"][targets[eating]]
    yield "every follower has a creature", within(targets[following], 0, len(creatures) - 1)
    yield "no one else has a target", targets[~eating & ~following] == NONE
    yield "none follows itself", targets[following] != np.flatnonzero(busy)[following]
    # One that runs or roams has only a direction, which may point anywhere.
    bound = (creatures["target"] != NONE) | (creatures["actor"] != NO_ACTOR)
    going = creatures[busy][bound[busy] & ~all_params["moves"]]
    # Rounding may put a goal in the tile past the edge, and a waypoint in the middle of that.
    for axis, side in zip("yx", state.terrain.shape, strict=True):
        yield "every target is on the map", within(going[f"goal_{axis}"], -1, side + 1)
        yield "every waypoint is on the map", within(creatures[f"way_{axis}"], -2, side + 2)
    in_hand = targets[eating & creatures["engaged"][busy]]
    yield "no thing has two users", len(np.unique(in_hand)) == len(in_hand)
    paired, kinds = following & all_params["pairs"], creatures["kind"]
    yield "partners are of one kind", kinds[targets[paired]] == kinds[busy][paired]
    still = creatures["held"] | (creatures["born"] > state.counters[0].tick)
    yield "eggs and those that are held have no plan", ~(busy & still)


def _actors(model: Model, state: State) -> Findings:
    actors, creatures = state.actors, state.creatures
    names, radii = actors["name"].tolist(), actors["radius"]
    yield "the actors are within their limit", len(actors) <= MAX_ACTOR_ROWS
    yield "each actor has a name of its own", len(set(names)) == len(names) and all(names)
    yield "names are text", [name.decode(errors="ignore").encode() == name for name in names]
    yield "every role is known", within(actors["roles"], 0, len(Role) - 1)
    yield "every actor has a diet", within(actors["diet"], 0, len(Diet) - 1)
    yield "every radius is in range", within(radii, 0, FAR) | (radii == BY_SIGHT)
    for numbers in (creatures["actor"], creatures["attacker"], state.considered["actor"]):
        yield "every actor is known", within(numbers, NO_ACTOR, len(actors))
    heeding = creatures[creatures["actor"] != NO_ACTOR]
    yield "no plan is for an actor that has gone", actors["present"][heeding["actor"] - 1]
    yield "an actor is heeded only in a plan", (heeding["action"] != NONE) & ~heeding["seeking"]
    roles = model.actions["role"][heeding["kind"], heeding["action"]]
    yield "a plan for an actor suits one", roles != Role.IGNORED


def _control(model: Model, state: State) -> Findings:
    creatures = state.creatures
    yield "the living have some health", (creatures["wound"] >= 0) & (creatures["wound"] < 1)
    yield "wounds are of the past", within(creatures["wounded"], 0, state.counters[0].tick)
    yield "the controlled have no plan", creatures["action"][creatures["controlled"]] == NONE
    yield "paces are in range", within(creatures["pace"], 0, _TOP_PACE)
    steered = creatures[creatures["pace"] > 0]
    yield "only the controlled are steered", steered["controlled"] & ~steered["held"]
    yield "none is steered off the map", on_map(state, steered["goal_x"], steered["goal_y"])


def _knowledge(model: Model, state: State) -> Findings:
    creatures, memories, options = state.creatures, state.memories, state.considered
    terrains = range(FIRST_TERRAIN, FIRST_TERRAIN + len(model.terrains))
    known = (*range(len(model.things)), *terrains, DANGER, GROUND)
    for rows in (memories, options):
        yield "what is remembered is known", np.isin(rows["what"], known)
        yield "sureness is from 0 to 1", within(rows["sureness"], 0, 1)
    yield "every option has a source", within(options["source"], 0, len(Source) - 1)
    yield "every finding is known", within(memories["finding"], 0, len(Finding) - 1)
    yield "memories are of the past", within(memories["when"], 0, state.counters[0].tick)
    seekers = creatures[creatures["seeking"]]
    for x, y in ((memories["x"], memories["y"]), (seekers["goal_x"], seekers["goal_y"])):
        yield "all places are on the map", on_map(state, x, y)
    yield "every seeker has a plan", seekers["action"] != NONE
    sought = model.actions[seekers["kind"], seekers["action"]]
    placed = np.isin(sought["target"], (Target.FOOD, Target.OBJECT, Target.TERRAIN, Target.UNKNOWN))
    yield "only places and callers are sought", placed | sought["attacks"] | sought["breeds"]


def _feelings(model: Model, state: State) -> Findings:
    feelings, voices, tick = state.feelings, state.voices, state.counters[0].tick
    for name in ("desire", "belief"):
        yield f"every {name} is from 0 to 1", within(feelings[name], 0, 1)
    yield "every emotion has an occasion", within(feelings["occasion"], 0, len(Occasion) - 1)
    yield "emotions are of the past", within(feelings["when"], 0, tick)
    yield "calls are of the past", within(voices["said"], 0, tick)
    x, y = voices["x"], voices["y"]
    yield "what is called of is on the map", on_map(state, x, y)


def _species(model: Model, state: State) -> Findings:
    lineages, species = state.lineages, state.creatures["species"]
    yield "every species has a centre", len(state.centres) == len(lineages)
    yield "every species has a kind", within(lineages["kind"], 0, len(model.kinds) - 1)
    yield "a species comes after its parent", lineages["parent"] < np.arange(len(lineages))
    yield "every creature has a species", within(species, 0, len(lineages) - 1)
    yield "a species is of one kind", lineages["kind"][species] == state.creatures["kind"]
    head_count = np.bincount(species, minlength=len(lineages))
    yield "each species counts its members", lineages["population"] == head_count
    yield "just the empty species are extinct", (lineages["extinct"] != NONE) == (head_count == 0)


def _scent(model: Model, state: State) -> Findings:
    first, second = state.scent[..., 0], state.scent[..., 1]
    yield "every scent has a grid", len(state.scent) == model.smells.shape[1]
    yield "every mark is from 0 to 1", within(state.scent["strength"], 0, 1)
    yield "a cell's stronger mark is first", first["strength"] >= second["strength"]
    sources = state.scent["source"][state.scent["strength"] > 0]
    yield "every mark has a source", within(sources, 0, state.counters[0].next_id - 1)
    apart = first["source"] != second["source"]
    yield "a cell's marks have two sources", apart[second["strength"] > 0]


def _fungi(model: Model, state: State) -> Findings:
    things, guts = state.things, state.guts
    is_fungus = model.things["is_fungus"][things["type_id"]]
    yield "there are guts just if there are fungi", guts.shape[1] == model.things["is_fungus"].any()
    for genes in (things["genes"], guts["spore"], guts["toxin"]):
        yield "the genes of fungi are from 0 to 1", within(genes, 0, 1)
    yield "only mushrooms have genes", things["genes"][~is_fungus] == 0
    yield "no mushroom rots while it lives", things["rot"][is_fungus] == 0
    yield "sickness is in the past", within(guts["sickened"], 0, state.counters[0].tick)
    for ticks in (guts["shuns_until"], guts["passes"]):
        yield "a gut's ticks are in range", within(ticks, 0, LAST_TICK)


def _energy(model: Model, state: State) -> Findings:
    things = state.things
    is_object = are_objects(model, things)
    yield "food has energy, and objects have none", (things["energy"] > 0) != is_object
    yield "a kill's fresh part is within it", within(things["fresh"], 0, things["energy"])
    sheet = balance_sheet(state)
    came_in = sheet.pop("grown") + sheet.pop("imported")
    accounted = sum(sheet.values())
    yield (
        f"the energy that came in ({came_in:.6f}) is all accounted for ({accounted:.6f})",
        math.isclose(came_in, accounted, rel_tol=1e-9, abs_tol=1e-6),
    )
