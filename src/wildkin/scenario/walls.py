"""Which cells of a mask are walls."""

import numpy as np

from wildkin.scenario.heights import DITHER, fault, no_data
from wildkin.scenario.land import Map
from wildkin.scenario.picture_files import Grid, Picture


def walls(picture: Picture, land: Map) -> Grid:
    """A negative number has no data: it is how a tile layer says that a cell is empty."""
    negative = (picture.channels < 0).any(axis=2) & ~picture.missing
    clear = np.zeros_like(negative) if picture.opacity is None else picture.opacity == 0
    holes, bright = picture.missing | negative | clear, _not_black(picture)
    if not holes.any():
        return bright
    drawn = bright[~holes]
    # Walls alone, on an empty layer. Zeros count only as ink, as they may be a survey of open land.
    is_ink = clear.mean() > 0.5 and not drawn.any()
    is_layer = drawn.size and holes.mean() > 0.5 and (drawn.all() or is_ink)
    match land.blocked_no_data or ("background" if is_layer else None):
        case "background":
            return ~holes
        case "open":
            return np.asarray(bright & ~holes)
        case "blocked":
            return np.asarray(bright | holes)
    marks = np.unique(picture.channels[negative]).tolist()
    raise fault(
        "blocked",
        picture,
        f'{no_data(picture, holes, marks)} Set map.blocked_no_data = "background" if every other '
        'cell is a wall, even at 0 or black, as in a tile layer. Set it to "open" or "blocked" if '
        "0 is open ground, and they are that.",
    )


def _not_black(picture: Picture) -> Grid:
    channels = picture.channels
    if not channels[..., 1:].any() or (channels == channels[..., :1]).all():
        return np.asarray(channels[..., 0] != 0)
    return np.asarray(channels.max(axis=2) > DITHER * picture.white)
