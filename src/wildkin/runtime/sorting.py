"""Sorting in a kernel, which can't allocate."""

from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array

DIGITS = 256


@inlined
def sort_by_bits(keys: Array, spare: Array, places: Array, low: int, high: int) -> None:
    """Sort integers by their bits from `low` up to `high`. Equal ones keep their order.

    It is a radix sort. `spare` is at least as long as `keys`, and `places` has DIGITS rows.
    """
    for shift in range(low, high if len(keys) > 1 else low, 8):
        places[:] = 0
        for key in keys:
            places[key >> shift & (DIGITS - 1)] += 1
        total = 0
        for digit in range(DIGITS):
            places[digit], total = total, total + places[digit]
        for key in keys:
            digit = key >> shift & (DIGITS - 1)
            spare[places[digit]] = key
            places[digit] += 1
        for place in range(len(keys)):
            keys[place] = spare[place]
