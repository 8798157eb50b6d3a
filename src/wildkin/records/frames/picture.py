"""What there is to draw. A host's frames and the browser's are both read here."""

import math
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from wildkin.engine.columns import Audience, named_actors
from wildkin.engine.engine import Engine
from wildkin.engine.events import Event
from wildkin.features.seasons.date import named_date
from wildkin.records.frames.frame import Columns, Frame
from wildkin.records.frames.sheet import Sheet, Viewport
from wildkin.records.frames.tables import (
    CREATURES,
    EVENTS,
    MOMENT,
    THINGS,
    FrameTable,
    frame_words,
    words_of,
)
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array, dtype_of, table
from wildkin.sim.body.settings import ALL_FEATURES, FEATURES

Area = tuple[float, float, float, float]  # left, top, right, bottom
EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)
_NO_EVENTS = table(Event, 0)


def checked_area(area: Any) -> Area:
    """Check a user's rectangle. It may reach past the map."""
    if area is None:
        return EVERYWHERE
    if hasattr(area, "right"):  # as four numbers, pygame's Rect ends in its width and height
        area = area.left, area.top, area.right, area.bottom
    edges = tuple(area) if hasattr(area, "__len__") else ()
    are_numbers = len(edges) == 4 and all(isinstance(edge, Real) for edge in edges)
    if not (are_numbers and edges[0] <= edges[2] and edges[1] <= edges[3]):
        raise WildkinError(
            f"area must be (left, top, right, bottom), with left <= right and top <= bottom, "
            f"not {area!r}."
        )
    left, top, right, bottom = map(float, edges)
    return left, top, right, bottom


def viewport_of(engine: Engine, area: Area = EVERYWHERE, share: float = 1.0) -> Array:
    """Return a host's Viewport, as a table of one row."""
    land = engine.scenario.map
    return np.array([(*area, share, land.scale, *land.origin, False, 0)], dtype_of(Viewport))


def picture(engine: Engine, area: Area, share: float, events: Array) -> Frame:
    """Return a host's frame, with these rows of the log of events."""
    viewport, words = viewport_of(engine, area, share), frame_words(engine.names)
    most = max(engine.counters.creatures, engine.counters.things)
    sheet = _sheet(MOMENT, viewport, np.empty(most, np.int64), 1)
    moment = {name: it.item() for name, it in _filled(engine, MOMENT, sheet, "host").items()}

    def drawn(of: FrameTable, features: int = 0, genes: int = 0) -> tuple[Sheet, dict[str, Array]]:
        assert of.find
        count = of.find(*engine.tables, sheet)
        own = _sheet(of, viewport, sheet.rows, count, _NO_EVENTS, features, genes)
        return own, _filled(engine, of, own, "host")

    own, creatures = drawn(CREATURES, len(FEATURES), len(engine.names.genes))
    creatures["looks"] = own.looks
    named = words | _name_actors(engine, CREATURES, creatures)
    frame = Frame(creatures, named, engine.names.genes, own.genes)
    _, things = drawn(THINGS)
    frame.things = Columns(things, words | _name_actors(engine, THINGS, things))
    own = _sheet(EVENTS, viewport, sheet.rows, len(events), events)
    told = _filled(engine, EVENTS, own, "host")
    words = {it.name: words_of(engine, it) for it in EVENTS.columns if it.type == "word"}
    frame.events = Columns(told, words | _name_actors(engine, EVENTS, told))
    frame.time, frame.light, *date = moment.values()
    frame.date = named_date(engine.scenario, *date)
    return frame


def read_creatures(engine: Engine, rows: Array) -> dict[str, Array]:
    """Return the browser's columns, and the `looks` with ALL_FEATURES, as they stand in tiles."""
    sheet = _browsers_sheet(CREATURES, rows, len(ALL_FEATURES))
    rest = {it.name: it.source(engine, rows) for it in CREATURES.columns if callable(it.source)}
    return _filled(engine, CREATURES, sheet, "browser") | rest | {"looks": sheet.looks}


def read_things(engine: Engine, rows: Array) -> dict[str, Array]:
    """Return the browser's columns of the food and objects, in tiles."""
    return _filled(engine, THINGS, _browsers_sheet(THINGS, rows, 0), "browser")


def _browsers_sheet(of: FrameTable, rows: Array, features: int) -> Sheet:
    viewport = np.array([(*EVERYWHERE, 1, 1, 0, 0, True, 0)], dtype_of(Viewport))
    return _sheet(of, viewport, np.array(rows, np.int64), len(rows), _NO_EVENTS, features)


def _sheet(
    of: FrameTable,
    viewport: Any,
    rows: Array,
    count: int,
    events: Any = _NO_EVENTS,
    features: int = 0,
    genes: int = 0,
) -> Sheet:
    """Its arrays are new, as a game may keep a frame. Numbers are in double precision, because
    libraries such as pygame take no other NumPy float."""
    viewport["count"] = count
    return Sheet(
        viewport,
        rows,
        events,
        numbers=np.empty((of.lines["numbers"], count)),
        integers=np.empty((of.lines["integers"], count), np.int64),
        codes=np.empty((of.lines["codes"], count), np.int8),
        looks=np.empty((count, features)),
        genes=np.empty((count, genes), np.float32),
    )


def _filled(engine: Engine, of: FrameTable, sheet: Sheet, audience: Audience) -> dict[str, Array]:
    if len(sheet.looks):
        of.fill(*engine.tables, sheet)
    blocks = vars(sheet) | {"flags": sheet.codes.view(bool)}
    return {name: blocks[block][line] for name, block, line in _places(of, audience)}


@cache
def _places(of: FrameTable, audience: Audience) -> list[tuple[str, str, int]]:
    places = ((it, *of.places[it.name]) for it in of.shown_to(audience) if it.name in of.places)
    return [(it.name, "flags" if it.type == "flag" else block, line) for it, block, line in places]


def _name_actors(engine: Engine, of: FrameTable, columns: dict[str, Array]) -> dict[str, Any]:
    """Put codes in a table's columns of actors, and return the names for each column's codes."""
    names = {}
    for column in of.columns:
        if column.type == "actor":
            columns[column.name], names[column.name] = named_actors(engine, columns[column.name])
    return names
