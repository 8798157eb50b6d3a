"""The tables that a host reads, beside those of a frame. All are filled as a frame's are."""

import math
from typing import Any

from wildkin.engine.codes import NONE, OUTSIDE_TERMS
from wildkin.engine.columns import Column, computed, stored
from wildkin.engine.events import known_actor
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import KEPT_OPTIONS, Creature, KeptOption, State
from wildkin.records.frames.sheet import Sheet
from wildkin.records.frames.tables import FrameTable
from wildkin.runtime.backend import inlined
from wildkin.sim.mind.explain.options import has_plan_for
from wildkin.sim.mind.terms import kept_term

_SUBJECT = "row = scratch.outcome[0].creature; me = state.creatures[row]; code = sheet.rows[place]"


def _column(name: str, type: Any, about: str, source: Any, words: str = "", **more: Any) -> Column:
    """`words` is the list of a world's names that its codes count along."""

    def named(names: Names) -> Any:
        return getattr(names, words)

    return Column(name, type, about, source, ("host",), named if words else (), **more)


@inlined
def _code(code: int) -> int:
    return code


@inlined
def _list_present(rows: Any, sheet: Sheet) -> int:
    count = 0
    for code in range(len(rows)):
        sheet.rows[count] = code
        count += rows[code].present
    return count


@inlined
def _subject(state: State, scratch: Scratch) -> Creature:
    return state.creatures[scratch.outcome[0].creature]


@inlined
def _find_genes(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    return _list_present(model.genes[_subject(state, scratch).kind], sheet)


@inlined
def _gene(state: State, row: int, code: int) -> float:
    return float(state.genes[row, code])


GENES = FrameTable(
    "genes",
    (
        _column("gene", "word", "Which gene.", computed(_code), "genes"),
        _column("value", "number", "The creature's value of it.", computed(_gene)),
    ),
    _SUBJECT,
    _find_genes,
)


@inlined
def _find_needs(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    return _list_present(model.needs[_subject(state, scratch).kind], sheet)


@inlined
def _has_decided(me: Creature) -> bool:
    return me.decided != NONE and not me.controlled


@inlined
def _levels(state: State, row: int, me: Creature, code: int) -> tuple[float, float]:
    return state.needs[row, code], (state.felt if _has_decided(me) else state.needs)[row, code]


NEEDS = FrameTable(
    "needs",
    (
        _column("need", "word", "Which need.", computed(_code), "needs"),
        _column("level", "share", "Now. 1 is content.", computed(_levels, part=0)),
        _column("felt", "share", "When it last chose.", computed(_levels, part=1)),
    ),
    _SUBJECT,
    _find_needs,
)


@inlined
def _is_option(model: Model, state: State, row: int, rank: int) -> bool:
    me, action = state.creatures[row], state.considered[row, rank].action
    return _has_decided(me) and action != NONE and model.actions[me.kind, action].present


@inlined
def _find_options(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    count = 0
    for rank in range(KEPT_OPTIONS):
        sheet.rows[count] = rank
        count += _is_option(model, state, scratch.outcome[0].creature, rank)
    return count


@inlined
def _option(
    model: Model, state: State, me: Creature, option: KeptOption
) -> tuple[int, int, int, float, float, bool]:
    actor = known_actor(state, option.actor, me.decided)
    is_chosen = has_plan_for(model, state, me, option)
    return option.action, option.target_id, actor, option.distance, option.score, is_chosen


OPTIONS = FrameTable(
    "options",
    (
        _column("action", "word", "What it could do.", computed(_option, part=0), "actions"),
        _column("target", "id", "A creature or a thing.", computed(_option, part=1)),
        _column("actor", "actor", "The actor that it is about.", computed(_option, part=2)),
        _column("distance", "number", "In your units.", computed(_option, part=3), units="length"),
        _column("score", "number", "The sum of its terms.", computed(_option, part=4)),
        _column("chosen", "flag", "Whether it is the present plan.", computed(_option, part=5)),
    ),
    f"{_SUBJECT}; option = state.considered[row, code]",
    _find_options,
)


@inlined
def _find_terms(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    """Each is listed as its term, its rank and its place among the options, in one number."""
    row, count, option = scratch.outcome[0].creature, 0, 0
    for rank in range(KEPT_OPTIONS):
        if _is_option(model, state, row, rank):
            for term in range(OUTSIDE_TERMS + state.terms.shape[2]):
                sheet.rows[count] = (term * KEPT_OPTIONS + rank) * KEPT_OPTIONS + option
                count += kept_term(state, row, rank, term) != 0
            option += 1
    return count


@inlined
def _term(state: State, row: int, code: int) -> tuple[int, int, float]:
    term, rank = code // KEPT_OPTIONS // KEPT_OPTIONS, code // KEPT_OPTIONS % KEPT_OPTIONS
    return code % KEPT_OPTIONS, term, kept_term(state, row, rank, term)


TERMS = FrameTable(
    "terms",
    (
        _column("option", "count", "A row of the options.", computed(_term, part=0)),
        _column("term", "word", "What bore on its score.", computed(_term, part=1), "terms"),
        _column("amount", "number", "What that added.", computed(_term, part=2)),
    ),
    _SUBJECT,
    _find_terms,
)


@inlined
def _find_species(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    return state.counters[0].lineages


@inlined
def _span(model: Model, state: State, row: int) -> tuple[float, float]:
    it = state.lineages[row]
    return it.appeared * model.dt, math.nan if it.population else it.extinct * model.dt


SPECIES = FrameTable(
    "species",
    (
        _column("kind", "word", "Its kind.", stored("kind", "lineages"), "kinds"),
        _column("population", "count", "With its eggs.", stored("population", "lineages")),
        _column("parent", "id", "The species that it split from.", stored("parent", "lineages")),
        _column("merged_into", "id", "The one that it joined.", stored("merged_into", "lineages")),
        _column("appeared", "number", "In simulated seconds.", computed(_span, part=0)),
        _column("extinct", "number", "Likewise; NaN while it lives.", computed(_span, part=1)),
    ),
    "row = place",
    _find_species,
)


@inlined
def _find_actors(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    return _list_present(state.actors[: state.counters[0].actors], sheet)


ACTORS = FrameTable(
    "actors",
    (
        _column("actor", "actor", "Its number.", computed(_code)),
        _column("x", "number", "Eastward, in your units.", stored("x", "actors"), units="x"),
        _column("y", "number", "Southward, in your units.", stored("y", "actors"), units="y"),
        _column("eaten", "number", "The energy eaten of it.", stored("eaten", "actors")),
    ),
    "row = sheet.rows[place]; code = row + 1",
    _find_actors,
)


@inlined
def _find_spawners(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    return state.counters[0].spawners


SPAWNERS = FrameTable(
    "spawners",
    (
        _column("spawner", "word", "Its type.", stored("type_id", "spawners"), "spawners"),
        _column("x", "number", "Eastward, in your units.", stored("x", "spawners"), units="x"),
        _column("y", "number", "Southward, in your units.", stored("y", "spawners"), units="y"),
    ),
    "row = place",
    _find_spawners,
)


@inlined
def _find_tiles(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    return state.terrain.size


@inlined
def _tile(state: State, place: int) -> tuple[int, float, int, float, int, int]:
    y, x = place // state.terrain.shape[1], place % state.terrain.shape[1]
    plant, energy, west, north = NONE, 0.0, NONE, NONE
    if len(state.sward):
        plant, energy = state.sward[y, x].food, state.sward[y, x].energy
    if len(state.fences):
        west, north = state.fences[y, x, 0] - 1, state.fences[y, x, 1] - 1
    return state.terrain[y, x], state.elevation[y, x], plant, energy, west, north


TILES = FrameTable(
    "tiles",
    (
        _column("terrain", "word", "What lies there.", computed(_tile, part=0), "terrain"),
        _column("elevation", "share", "From 0 to 1.", computed(_tile, part=1)),
        _column("plant", "word", "The food that grows there.", computed(_tile, part=2), "things"),
        _column("energy", "number", "In that plant.", computed(_tile, part=3)),
        _column("west_fence", "word", "On that side.", computed(_tile, part=4), "fences"),
        _column("north_fence", "word", "On that side.", computed(_tile, part=5), "fences"),
    ),
    find=_find_tiles,
)
