"""Which cells of a mask are walls."""

import numpy as np

from wildkin.scenario.heights import DITHER, HUGE, no_data
from wildkin.scenario.picture_files import Grid, Picture
from wildkin.scenario.pictures import fault
from wildkin.sim.land.settings import Map

_FAR = 100  # times the next highest number


def walls(picture: Picture, land: Map) -> Grid:
    clear = np.zeros(picture.shape, bool) if picture.opacity is None else picture.opacity == 0
    marked = _marked(picture, ~(picture.missing | clear))
    holes, bright = picture.missing | marked | clear, _not_black(picture)
    if not holes.any():
        return bright
    drawn = bright[~holes]
    # Walls alone, on an empty layer. Zeros count only as ink, as they may be a survey of open land.
    is_ink = clear.mean() > 0.5 and not drawn.any()
    is_layer = drawn.size and holes.mean() > 0.5 and (drawn.all() or is_ink)
    match land.blocked_no_data or ("background" if is_layer else None):
        case "background":
            return np.asarray(~holes)
        case "open":
            return np.asarray(bright & ~holes)
        case "blocked":
            return np.asarray(bright | holes)
    marks = np.unique(picture.channels[marked]).tolist()
    raise fault(
        "blocked",
        picture,
        f'{no_data(picture, holes, marks)} Set map.blocked_no_data = "background" if every other '
        'cell is a wall, even at 0 or black, as in a tile layer. Set it to "open" or "blocked" if '
        "0 is open ground, and they are that.",
    )


def _marked(picture: Picture, seen: Grid) -> Grid:
    """A tile layer's empty cells are negative. Other tools write one very high number."""
    marked = (picture.channels < 0).any(axis=2)
    if _is_grey(picture.channels):
        values = picture.channels[..., 0]
        top = values[seen].max(initial=0)
        wall = float(values[seen & (values < top)].max(initial=0))
        if float(top) > HUGE or 1 <= wall < float(top) / _FAR:
            marked |= values == top
    return np.asarray(marked & seen)


def _is_grey(channels: Grid) -> bool:
    return bool(not channels[..., 1:].any() or (channels == channels[..., :1]).all())


def _not_black(picture: Picture) -> Grid:
    channels = picture.channels
    if _is_grey(channels):
        return np.asarray(channels[..., 0] != 0)
    return np.asarray(channels.max(axis=2) > DITHER * picture.white)
