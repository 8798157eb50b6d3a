"""What must hold between ticks. Plain NumPy, so that it can vet a save before a kernel sees it."""

import math
from collections.abc import Iterable

import numpy as np

from wildkin.engine.codes import (
    DANGER,
    FIRST_TERRAIN,
    GROUND,
    NO_ACTOR,
    NONE,
    Cause,
    Sex,
)
from wildkin.engine.feature import Feature
from wildkin.engine.layout import OWNERS, layouts
from wildkin.engine.ledger import balance_sheet
from wildkin.engine.limits import Findings, all_within, on_map, within
from wildkin.engine.params import Model
from wildkin.engine.state import ALLELE, State, genes_of, in_use
from wildkin.runtime.errors import InvariantError
from wildkin.runtime.tables import fields_of
from wildkin.sim.actions.settings import Target
from wildkin.sim.food.food import are_objects


def check(features: Iterable[Feature], model: Model, state: State) -> None:
    """Stop at the first broken rule, so that each may rely on those before it.

    `features` are those that are on.
    """
    used = in_use(state)
    core = (_tables, _bodies, _genotypes, _plans, _sexes, _seeking, _species, _energy)
    for findings in (*core, *(feature.invariants for feature in features)):
        for rule, holds in findings(model, used):
            if not np.all(holds):
                tick = state.counters[0].tick
                raise InvariantError(f"At tick {tick}, it is not true that {rule}.")


def _tables(model: Model, state: State) -> Findings:
    counters, creatures, things = state.counters[0], state.creatures, state.things
    lengths = [len(getattr(state, owner)) for owner in OWNERS]
    yield "the counters match the rows", [state.counters[it][0] for it in OWNERS] == lengths
    yield "the population is within its limit", counters.creatures <= model.population_limit
    for name, rows in state._asdict().items():
        floats = (values for _, values in fields_of(rows) if values.dtype.kind == "f")
        yield f"all of {name} is finite", all(np.isfinite(values).all() for values in floats)
    for name, layout in layouts(state).items():
        yield from all_within(name, getattr(state, name), layout.ranges(model, state))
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
    yield "all creatures are alive", creatures["cause"] == Cause.ALIVE
    yield "stores are from empty to full", within(creatures["energy"], 0, creatures["capacity"])
    yield "no body is larger than grown", within(creatures["body"], 0, creatures["full_body"])


def _genotypes(model: Model, state: State) -> Findings:
    if not model.has_genotypes:
        return
    kinds = state.creatures["kind"]
    low, high = model.genes["low"][kinds], model.genes["high"][kinds]
    yield "every genotypic value is within its range", within(genes_of(state).genotypic, low, high)
    are_diploid = model.kinds["genetics"]["ploidy"][kinds] == 2
    for copy in range(state.copies.shape[1]):
        holds = within(state.copies[:, copy], low, high)[are_diploid]
        yield "every copy of a gene is within its range", holds
    counts = np.maximum(1, model.loci["alleles"])[kinds, None]
    yield "every allele is one of its locus's", (state.alleles & ALLELE) < counts


def _plans(model: Model, state: State) -> Findings:
    creatures = state.creatures
    actions = model.actions.shape[1]
    busy = creatures["action"] != NONE
    yield "an idle creature has no target", creatures["target"][~busy] == NONE
    for flag in ("matched", "engaged", "waiting", "led"):
        yield f"only those with a target are {flag}", creatures["target"][creatures[flag]] != NONE
    yield "only a world with actions has plans", actions or not busy.any()
    planned = model.actions[creatures["kind"][busy], creatures["action"][busy]]
    targets, sorts = creatures["target"][busy], planned["target"]
    yield "each creature's action is one of its kind's", planned["present"]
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
    going = creatures[busy][bound[busy] & ~planned["moves"]]
    # Rounding may put a goal in the tile past the edge, and a waypoint in the middle of that.
    for axis, side in zip("yx", state.terrain.shape, strict=True):
        yield "every target is on the map", within(going[f"goal_{axis}"], -1, side + 1)
        yield "every waypoint is on the map", within(creatures[f"way_{axis}"], -2, side + 2)
    grazers = creatures[busy][sorts == Target.TILE]
    yield "every grazer's tile is on the map", on_map(state, grazers["goal_x"], grazers["goal_y"])
    yield "only a world with plants is grazed", len(state.sward) or not len(grazers)
    in_hand = targets[eating & creatures["engaged"][busy]]
    yield "no thing has two users", len(np.unique(in_hand)) == len(in_hand)
    paired, kinds = following & planned["pairs"], creatures["kind"]
    yield "partners are of one kind", kinds[targets[paired]] == kinds[busy][paired]
    still = creatures["held"] | (creatures["born"] > state.counters[0].tick)
    yield "eggs and those that are held have no plan", ~(busy & still)


def _sexes(model: Model, state: State) -> Findings:
    kinds, sexes = state.creatures["kind"], state.creatures["sex"]
    has_sexes = model.kinds["sexes"]["enabled"][kinds]
    yield "just those of a kind with sexes have one", (sexes != NONE) == has_sexes
    if not has_sexes.any():
        return
    only, unexpressed = (model.genes[it][kinds] for it in ("sex", "unexpressed"))
    is_silent = only == 1 - sexes[:, None]
    yield "no gene shows in the other sex", (state.genes == unexpressed)[is_silent]
    busy = state.creatures[has_sexes & (state.creatures["target"] != NONE)]
    suitors = busy[model.actions["breeds"][busy["kind"], busy["action"]] & ~busy["led"]]
    yield "every suitor is female", suitors["sex"] == Sex.FEMALE
    yield "all that are courted are male", sexes[suitors["target"]] == Sex.MALE


def _seeking(model: Model, state: State) -> Findings:
    terrains = range(FIRST_TERRAIN, FIRST_TERRAIN + len(model.terrains))
    known = (*range(len(model.things)), *terrains, DANGER, GROUND)
    yield "what is remembered is known", np.isin(state.considered["what"], known)
    seekers = state.creatures[state.creatures["seeking"]]
    yield "all places are on the map", on_map(state, seekers["goal_x"], seekers["goal_y"])
    yield "every seeker has a plan", seekers["action"] != NONE
    sought = model.actions[seekers["kind"], seekers["action"]]
    placed = np.isin(sought["target"], (Target.FOOD, Target.OBJECT, Target.TERRAIN, Target.UNKNOWN))
    yield "only places and callers are sought", placed | sought["attacks"] | sought["breeds"]


def _species(model: Model, state: State) -> Findings:
    lineages, species = state.lineages, state.creatures["species"]
    yield "every species has a centre", len(state.centres) == len(lineages)
    yield "a species comes after its parent", lineages["parent"] < np.arange(len(lineages))
    yield "a species is of one kind", lineages["kind"][species] == state.creatures["kind"]
    head_count = np.bincount(species, minlength=len(lineages))
    yield "each species counts its members", lineages["population"] == head_count
    yield "just the empty species are extinct", (lineages["extinct"] != NONE) == (head_count == 0)
    keys = np.asarray(state.flows)[["species", "flow", "subject", "other"]]
    yield "the species' totals are in order", np.array_equal(np.unique(keys), keys)


def _energy(model: Model, state: State) -> Findings:
    things = state.things
    is_object = are_objects(model, things)
    yield "food has energy, and objects have none", (things["energy"] > 0) != is_object
    yield "a kill's fresh part is within it", within(things["fresh"], 0, things["energy"])
    sward = state.sward
    yield (
        "plants cover the whole map or none",
        len(sward) == len(state.terrain) * (len(model.plants) > 0),
    )
    yield "bare ground has no energy", sward["energy"][sward["food"] == NONE] == 0
    sheet = balance_sheet(state)
    came_in = sheet.pop("grown") + sheet.pop("imported")
    accounted = sum(sheet.values())
    yield (
        f"the energy that came in ({came_in:.6f}) is all accounted for ({accounted:.6f})",
        math.isclose(came_in, accounted, rel_tol=1e-9, abs_tol=1e-6),
    )
