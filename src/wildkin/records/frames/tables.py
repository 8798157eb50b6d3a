"""The tables of a frame: their columns, and the kernels that fill them. Python, the server and the
native library all draw through these.

Every kernel here is `kernel(model, state, scratch, sheet) -> count`. None changes the world.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from wildkin.engine.codes import NONE, EventType, labels
from wildkin.engine.columns import FRAMES, Audience, Column, computed, stored
from wildkin.engine.engine import Engine
from wildkin.engine.events import Event, known_actor
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.prefetch import creature_at
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.features.calls.tables import Call
from wildkin.features.seasons.date import date_of
from wildkin.records.columns import CREATURE_COLUMNS
from wildkin.records.frames.sheet import BLOCKS, Sheet, Viewport
from wildkin.records.fusion import Writer, indented
from wildkin.records.tables import other_and_call
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.sorting import sort_by_bits
from wildkin.runtime.tables import dtype_of
from wildkin.sim.body.appearance import position, show_genes
from wildkin.sim.land.light import light

Kernel = Callable[[Model, State, Scratch, Sheet], int]

_AHEAD = 6  # creatures to prefetch, as a frame reads them in order of id and not of row
_CREATURE_BYTES = dtype_of(Creature).itemsize
_HOST: tuple[Audience, ...] = ("host",)
_BROWSER: tuple[Audience, ...] = ("browser",)


class FrameTable:
    """To draw one, call `find` if it has one, or else set the viewport's `count`. Then call `fill`.

    Every world has the same columns. Those of a feature that is off are blank.
    """

    def __init__(
        self,
        name: str,
        columns: Sequence[Column],
        binding: str = "",
        find: Kernel | None = None,
        more: Callable[..., None] | None = None,
    ) -> None:
        """`binding` names the record at a `place`, and `more` fills in what is not a column."""
        self.name, self.find = name, find
        self.columns = tuple(it for it in columns if set(FRAMES) & set(it.shown))
        self.lines = Counter[str]()  # how many each block of the sheet needs
        self.places: dict[str, tuple[str, int]] = {}  # each column's block, and its line there
        # Python reads a Reader by itself, for the browser. One for a host is refused by the Writer.
        compiled = [it for it in self.columns if "host" in it.shown or not callable(it.source)]
        for column in compiled:
            block = BLOCKS[column.type]
            self.places[column.name] = block, self.lines[block]
            self.lines[block] += 1
        self.fill: Kernel = self._fused(compiled, binding, more)

    def shown_to(self, audience: Audience) -> tuple[Column, ...]:
        return tuple(it for it in self.columns if audience in it.shown)

    def _fused(
        self, columns: list[Column], binding: str, more: Callable[..., None] | None
    ) -> Kernel:
        writer = Writer()
        targets = [("{}[{}, place]".format(*self.places[it.name]), it) for it in columns]
        loop = [binding, writer.call(more) if more else ""]
        loop += writer.assign(it for it in targets if "host" in it[1].shown)
        if rest := writer.assign(it for it in targets if "host" not in it[1].shown):
            loop += ["if viewport.for_browser:", *indented(rest)]
        body = [
            "viewport = sheet.viewport[0]",
            "share, scale = viewport.share, viewport.scale",
            "origin_x, origin_y = viewport.origin_x, viewport.origin_y",
            *(f"{block} = sheet.{block}" for block in self.lines),
            "for place in range(viewport.count):",
            *indented(loop),
            "return viewport.count",
        ]
        return writer.kernel(f"fill_{self.name}", "model, state, scratch, sheet", body)


@inlined
def _area_in_tiles(viewport: Viewport) -> tuple[float, float, float, float]:
    x, y, scale = viewport.origin_x, viewport.origin_y, viewport.scale
    left, right = (viewport.left - x) / scale, (viewport.right - x) / scale
    return left, (viewport.top - y) / scale, right, (viewport.bottom - y) / scale


@kernel
def _find_creatures(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    """List them in order of id. While they are sorted, each is an id with its row in low bits."""
    viewport, rows, counters = sheet.viewport[0], sheet.rows, state.counters[0]
    left, top, right, bottom = _area_in_tiles(viewport)
    count, bits, share = 0, _bits_of(counters.creatures), viewport.share
    for row in range(counters.creatures):
        me = creature_at(state, row)
        x, y = position(me, share)
        rows[count] = me.id << bits | row
        count += (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    highest = min(bits + _bits_of(counters.next_id), 63)
    sort_by_bits(rows[:count], scratch.turns, scratch.space.places, bits, highest)
    for place in range(count):
        rows[place] &= (1 << bits) - 1
    viewport.count = count
    return count


@inlined
def _bits_of(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits


@kernel
def _find_things(model: Model, state: State, scratch: Scratch, sheet: Sheet) -> int:
    left, top, right, bottom = _area_in_tiles(sheet.viewport[0])
    count = 0
    for row in range(state.counters[0].things):
        x, y = state.things[row].x, state.things[row].y
        sheet.rows[count] = row
        count += (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    sheet.viewport[0].count = count
    return count


@inlined
def _looks_and_genes(model: Model, state: State, sheet: Sheet, place: int, row: int) -> None:
    later = sheet.rows[min(place + _AHEAD, sheet.viewport[0].count - 1)]
    prefetch(state.creatures, later, _CREATURE_BYTES)
    prefetch(state.genes, later, state.genes.strides[0])
    kind, genome = state.creatures[row].kind, state.genes[row]
    show_genes(model, kind, genome, sheet.looks[place])
    for gene in range(sheet.genes.shape[1]):
        sheet.genes[place, gene] = genome[gene] if model.genes[kind, gene].present else math.nan


@inlined
def _worked_out(model: Model, state: State, thing: Thing) -> tuple[float, int]:
    """The share of it that is left, and a carcass's kind."""
    whole = model.things[thing.type_id].energy
    kind = NONE if thing.species == NONE else state.lineages[thing.species].kind
    return thing.energy / whole if whole > 0 else 1.0, kind


@inlined
def _particulars(model: Model, state: State, event: Event) -> tuple[float, int, int, int]:
    """Its time, other creature, call and actor."""
    other, call = other_and_call(event.what, event.other)
    return event.tick * model.dt, other, call, known_actor(state, event.actor, event.tick)


@inlined
def _time_of(model: Model, state: State, share: float) -> float:
    return max(0.0, (state.counters[0].tick - 1 + share) * model.dt)


def _thing(name: str, type: Any, about: str, shown: tuple[Audience, ...], **more: Any) -> Column:
    more = {"source": stored(name, "things")} | more
    return Column(name, type, about, shown=shown, **more)


CREATURES = FrameTable(
    "creatures",
    CREATURE_COLUMNS,
    "row = sheet.rows[place]; me = state.creatures[row]",
    _find_creatures,
    _looks_and_genes,
)
THINGS = FrameTable(
    "things",
    (
        _thing("id", "count", "No other thing has it.", FRAMES),
        _thing("x", "number", "Eastward, in your units.", FRAMES, units="x"),
        _thing("y", "number", "Southward, in your units.", FRAMES, units="y"),
        _thing("energy", "number", "In a piece of food.", _HOST),
        Column(
            "thing",
            "word",
            "Which food or object it is.",
            stored("type_id", "things"),
            FRAMES,
            lambda names: names.things,
        ),
        Column(
            "left",
            "share",
            "How much of a whole piece is left.",
            computed(_worked_out, part=0),
            _BROWSER,
        ),
        _thing("held", "flag", "Whether the hand holds it.", FRAMES),
        _thing("in_use", "flag", "Whether a creature is using it.", _BROWSER),
        _thing("fresh", "number", "The part of a kill's energy that hunters eat.", _HOST),
        _thing("bait", "flag", "Whether it was put down as bait.", _HOST),
        _thing("creature", "id", "The creature whose carcass it is.", _HOST),
        Column(
            "kind",
            "word",
            "That creature's kind.",
            computed(_worked_out, part=1),
            FRAMES,
            lambda names: names.kinds,
        ),
        _thing("killer", "id", "The creature that killed it.", _HOST),
        _thing("killer_actor", "actor", "The actor that killed it.", _HOST),
    ),
    "row = sheet.rows[place]; thing = state.things[row]",
    _find_things,
)
EVENTS = FrameTable(
    "events",
    (
        Column("time", "number", "In simulated seconds.", computed(_particulars, part=0), _HOST),
        Column("id", "id", "The creature that it befell.", stored("id", "events"), _HOST),
        Column(
            "other",
            "id",
            "Another creature or a species, as the event has it.",
            computed(_particulars, part=1),
            _HOST,
        ),
        Column("x", "number", "Eastward, in your units.", stored("x", "events"), _HOST, units="x"),
        Column("y", "number", "Southward, in your units.", stored("y", "events"), _HOST, units="y"),
        Column(
            "event", "word", "What happened.", stored("what", "events"), _HOST, labels(EventType)
        ),
        Column(
            "call", "word", "What it cried.", computed(_particulars, part=2), _HOST, labels(Call)
        ),
        Column("actor", "actor", "The actor in it.", computed(_particulars, part=3), _HOST),
    ),
    "event = sheet.events[place]",
)
MOMENT = FrameTable(  # one row
    "moment",
    (
        Column("time", "number", "In simulated seconds.", computed(_time_of), _HOST),
        Column("light", "share", "From 0 at midnight to 1 at noon.", computed(light), _HOST),
        Column("year", "count", "From 1.", computed(date_of, part=0), _HOST),
        Column("season", "word", "If the world has any.", computed(date_of, part=1), _HOST),
        Column("day", "count", "Of the season, from 1.", computed(date_of, part=2), _HOST),
        Column("hour", "number", "From 0 to 24. Noon is 12.", computed(date_of, part=3), _HOST),
    ),
)


@lru_cache(maxsize=8)
def frame_words(names: Names) -> dict[str, tuple[str, ...]]:
    """Return the words for the codes in each column of the creatures and the things."""
    columns = (*CREATURES.columns, *THINGS.columns)
    return {it.name: it.words_in(names) for it in columns if it.type == "word"}


def words_of(engine: Engine, column: Column) -> tuple[str, ...]:
    """Return a world's words for a column of any of these tables. The last is for NONE."""
    is_season = column in MOMENT.columns  # whose words are not among a world's Names
    return (*engine.scenario.seasons, "") if is_season else column.words_in(engine.names)
