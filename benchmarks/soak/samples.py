"""Samples taken through a soak: whether they level off, and a picture of them."""

from pathlib import Path

import polars as pl
from matplotlib.figure import Figure

MAX_MEMORY_GROWTH = 1.1
MAX_TIME_GROWTH = 1.25
CRITERION = (
    f"From the middle third of the run to the last, peak memory may grow {MAX_MEMORY_GROWTH} "
    f"times, and the median CPU time of a tick and of a creature's tick {MAX_TIME_GROWTH} times."
)


def verdict(claim: str, holds: bool) -> bool:
    print(f"{'pass' if holds else 'FAIL'}: {claim}")
    return holds


def level_off(samples: pl.DataFrame) -> bool:
    """Times are judged against a yardstick's, as the machine's own speed drifts by a third."""
    third = len(samples) // 3
    middle, last = samples[-2 * third : -third], samples[-third:]
    tick_cost = pl.col("ms_a_tick") / pl.col("yardstick_ms")
    held = []
    for name, figure, most in (
        ("peak MiB", pl.col("mebibytes").max(), MAX_MEMORY_GROWTH),
        ("yardsticks a tick", tick_cost.median(), MAX_TIME_GROWTH),
        (
            "yardsticks for 1,000 creatures' tick",
            (1000 * tick_cost / pl.col("population")).median(),
            MAX_TIME_GROWTH,
        ),
    ):
        before, after = (part.select(figure).item() for part in (middle, last))
        claim = f"{name} went from {before:.2f} to {after:.2f}, {after / before:.2f} times"
        held.append(verdict(claim, after / before <= most))
    return all(held)


def keep(samples: pl.DataFrame, stem: Path, panels: list[tuple[str, ...]]) -> None:
    """As a table and as a picture, against the first column."""
    figure, along = Figure((9, 2 * len(panels)), layout="constrained"), samples.columns[0]
    for axes, columns in zip(figure.subplots(len(panels), sharex=True), panels, strict=True):
        for column in columns:
            axes.plot(samples[along], samples[column], label=column.replace("_", " "))
        axes.set_ylim(0)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    figure.supxlabel(along)
    stem.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(stem.with_suffix(".png"))
    samples.write_csv(stem.with_suffix(".csv"))
    print(f"The samples are in {stem}.csv and .png.")
