"""What a crash is, in a series of head counts. Time plays no part, so they may be unevenly spaced.

A crash is a fall to half of the peak. It is over once the count has risen by a fifth from its
lowest, and the next peak is looked for from there.
"""

from collections.abc import Iterator

import numpy as np

from wildkin.runtime.tables import Array

MIN_TO_CRASH = 20
RECOVERY = 1.2


def crashes(counts: Array, has_crashed: bool = False) -> Iterator[tuple[int, int]]:
    """The places of each peak and of its halving. `has_crashed` is as the series begins."""
    start = 0
    while True:
        if has_crashed:
            rest = counts[start:]
            if not (risen := rest > RECOVERY * np.minimum.accumulate(rest)).any():
                return
            start += int(risen.argmax())
        rest = counts[start:]
        peaks = np.maximum.accumulate(rest)
        if not (halved := (2 * rest <= peaks) & (peaks >= MIN_TO_CRASH)).any():
            return
        end = int(halved.argmax())
        yield start + int(np.flatnonzero(rest[:end] == peaks[end])[-1]), start + end
        start, has_crashed = start + end, True
