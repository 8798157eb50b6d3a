"""Reads a heightmap's values as elevations and a mask's as walls, and finds cells with no data."""

import math

import numpy as np

from wildkin.scenario.fields import require
from wildkin.scenario.picture_files import Grid, Picture
from wildkin.scenario.pictures import Scale, fault, scale_of, stretching
from wildkin.scenario.problems import SettingError
from wildkin.sim.land.settings import Map

Span = tuple[float, float]

DITHER = 2 / 255  # of the brightest value: how far the channels of a grey may be apart
# What tools write where they have no data. Any number beyond HUGE is such a mark too.
_MARKS = [-1, -999, -9999, -99999, -999999, -32767, -32768, -(2**31), 1 - 2**31]
_MARKS += [9999, 99999, 32767, 65535, 2**31 - 1, 2**32 - 1]
_MARKS += [2**16 - 9999, 2**16 - 32768]  # as a raw file without a sign gives them
HUGE = 1e18
_MIN_LEVELS = 8  # fewer heights than this say nothing of what is far from them
_MAX_CLIPPED = 0.95  # of the cells, above the top of its range
_FAR = 100  # a mask's mark for no data is this many times the next highest number


def elevation(picture: Picture, land: Map, is_stored: bool = False) -> tuple[Grid, Scale]:
    """`is_stored` says that a scenario held the picture, so that it is already of elevations."""
    values, holes = _grey(picture), picture.missing
    if picture.opacity is not None:
        holes = holes | (picture.opacity < 1 - DITHER)
    stored = scale_of(picture) if is_stored or picture.scale else None
    if stored:
        values = values * float(stored.high - stored.low) / picture.white + stored.low
    white = stored.white if stored else picture.white
    span = _span(land.heightmap_range, white)
    marks = [] if stored and not span else _marks(values[~holes], span, white, land)
    holes = holes | np.isin(values, marks)
    if not stored and (white == 1 or (span and span == land.heightmap_range)):
        strays = _strays(values[~holes], span or (0, white))
        holes, marks = holes | np.isin(values, strays), marks + strays
    if holes.all():
        raise fault("heightmap", picture, "has no data in any cell. Export it again.")
    least, most = float(values[~holes].min()), float(values[~holes].max())
    if stored:
        least, most = stored.least, stored.most
    low, high = span or (stored[:2] if stored else (0, white))
    scale = Scale(low, high, white, least, most)
    needs_range = not (span or stored) and (least < 0 or most > white)
    if holes.any() and not land.heightmap_no_data:
        raise _holes_fault(picture, holes, marks, scale, needs_range)
    if needs_range:
        raise fault(
            "heightmap",
            picture,
            f"runs from {least:g} to {most:g}, and elevations from 0 to 1. Say which of its values "
            f"those are, as in {stretching(scale)}.",
        )
    if stored:
        _check_kept(stored, scale)
    if span and (values[~holes] > high).mean() > _MAX_CLIPPED:
        raise _low_range_fault(scale)
    with np.errstate(over="ignore", invalid="ignore"):  # in the holes
        shares = np.subtract(values, low, dtype=float)
        shares /= high - low
    return _filled(shares.clip(0, 1, out=shares).astype(np.float32), holes, scale, land)


def _span(given: Span | None, white: float) -> Span | None:
    """Return a range in the heightmap's own values. One within 0 to 1 is in shares of white."""
    if not given:
        return None
    low, high = given
    require(0 < high - low < math.inf, "map.heightmap_range", "must be two different numbers.")
    return (low * white, high * white) if low >= 0 and high <= 1 else given


def _grey(picture: Picture) -> Grid:
    channels = picture.channels
    if _is_grey(channels):
        return channels[..., 0]
    seen = ~picture.missing & (picture.opacity is None or picture.opacity > 0)
    colours = channels[seen]
    tolerance = DITHER * float(np.abs(colours).max(initial=0))
    if (np.ptp(colours, axis=1) > (max(2, tolerance) if picture.white > 1 else tolerance)).any():
        raise fault(
            "heightmap",
            picture,
            "is in colour, and turning it grey would not give its heights. "
            "Export the heights themselves, as one channel.",
        )
    with np.errstate(over="ignore", invalid="ignore"):  # in the holes
        return np.asarray(channels.mean(axis=2, dtype=np.float32))


def _marks(values: Grid, span: Span | None, white: float, land: Map) -> list[float]:
    """The usual marks for no data that lie far from the other values, and outside the range."""
    in_own_values = span is not None and span == land.heightmap_range
    is_suspect = np.isin(values, [*_MARKS, white] if in_own_values and white > 1 else _MARKS)
    if values.dtype.kind == "f":
        is_suspect |= np.abs(values, dtype=float) > HUGE
    others = values[~is_suspect]
    least, most = (float(others.min()), float(others.max())) if others.size else (0, 0)
    gap = (most - least) / 2
    if in_own_values and is_suspect.any():
        # Outside the range that was given, it need only stand clear of the other values.
        steps = np.diff(np.unique(others).astype(float))
        gap = min(gap, max(gap / 10, 2 * float(steps.max(initial=0))))
    elif white > 1 and not in_own_values:
        # In a picture, white is a mark only if all the relief is as dark as heights in metres.
        gap = 6 * most if least < most else math.inf
    low, high = span or (math.inf, -math.inf)
    suspects: list[float] = np.unique(values[is_suspect]).tolist()
    return [it for it in suspects if not (least - gap <= it <= most + gap or low <= it <= high)]


def _strays(values: Grid, span: Span) -> list[float]:
    """Any other marks: a lowest or highest value outside the range, and far from all the rest."""
    if not values.size:
        return []
    ends = values.min(), values.max()
    rest = values[(ends[0] < values) & (values < ends[1])]
    if not rest.size:
        return []
    least, most = float(rest.min()), float(rest.max())
    gap = 2 * (most - least)
    low, high = min(span[0], least - gap), max(span[1], most + gap)
    strays = [it for it in map(float, ends) if not low <= it <= high]
    return strays if strays and len(np.unique(rest)) >= _MIN_LEVELS else []


def _holes_fault(
    picture: Picture, holes: Grid, marks: list[float], scale: Scale, needs_range: bool
) -> SettingError:
    problem = (
        f'{no_data(picture, holes, marks)} Set map.heightmap_no_data = "nearest" to fill them from '
        'the ground beside them, or "water" to flood them.'
    )
    if needs_range:
        problem += f" Its other values need a range, such as {stretching(scale)}."
    if marks:
        problem += f" If {marks[0]:g} is a real height, give a range that includes it."
    return fault("heightmap", picture, problem)


def _check_kept(stored: Scale, wanted: Scale) -> None:
    """Refuse a range that needs heights which an earlier range clipped."""
    require(
        stored.low <= max(wanted.low, stored.least)
        and stored.high >= min(wanted.high, stored.most),
        "map.heightmap_range",
        f"goes beyond the heights that this copy of the map has kept, {stored.low:g} to "
        f"{stored.high:g}. Give the original map.heightmap with it.",
    )


def _low_range_fault(scale: Scale) -> SettingError:
    low, high, white, least, most = scale
    mend = f"To spread them over all elevations, write {stretching(scale)}."
    as_shares = (most / white - low) / (high - low)  # the highest elevation, if so meant
    if white > 1 and (low < 0 or high > 1) and as_shares > 0.25:
        mend = (
            "Unless it is within 0 to 1, a range is in the picture's own values. For these shares "
            f"of white, write map.heightmap_range = [{low * white:.10g}, {high * white:.10g}]."
        )
    return SettingError(
        ("map", "heightmap_range"),
        f"is below nearly all of the heights, which run from {least:g} to {most:g}. {mend}",
    )


def _filled(shares: Grid, holes: Grid, scale: Scale, land: Map) -> tuple[Grid, Scale]:
    if not holes.any():
        return shares, scale
    if land.heightmap_no_data == "nearest":
        from scipy.ndimage import distance_transform_edt  # slow to import

        nearest = distance_transform_edt(holes, return_distances=False, return_indices=True)
        return shares[tuple(nearest)], scale
    require(
        land.sea_level > 0,
        "map.heightmap_no_data",
        'can\'t be "water" where there is no sea. Set map.sea_level = 0.001, or higher.',
    )
    shares[holes] = 0
    # As if clipped, so that a later, lower range can't raise them out of the sea.
    return shares, scale._replace(least=min(scale.least, math.nextafter(scale.low, -math.inf)))


def no_data(picture: Picture, holes: Grid, marks: list[float]) -> str:
    """How many cells have no data, and how they show it."""
    row, column = divmod(int(holes.argmax()), holes.shape[1])
    signs = [f"{mark:g}" for mark in marks[:3]]
    if picture.missing.any():
        is_number = np.isfinite(picture.channels[picture.missing]).all()
        signs.append("masked or tagged values" if is_number else "NaN or infinity")
    if picture.opacity is not None and (picture.opacity[holes] < 1).any():
        signs.append("transparent pixels")
    return (
        f"has {' and '.join(signs)}, so no data, in {np.count_nonzero(holes):,} of its cells, "
        f"first at row {row}, column {column}."
    )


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
    """Red alone counts, as game engines export a texture of one channel so."""
    return bool(not channels[..., 1:].any() or (channels == channels[..., :1]).all())


def _not_black(picture: Picture) -> Grid:
    channels = picture.channels
    if _is_grey(channels):
        return np.asarray(channels[..., 0] != 0)
    return np.asarray(channels.max(axis=2) > DITHER * picture.white)
