"""Running a world for a number of generations, and writing its pack and field guide."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, Self

import polars as pl

from wildkin.engine.state import in_use
from wildkin.lab.fauna.guide import write_guide
from wildkin.lab.output.folder import Reservation, reserved
from wildkin.lab.words import counts, duration
from wildkin.records import fauna
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing, writing_to
from wildkin.runtime.seals import require_own
from wildkin.scenario.fauna import DEFAULT_GENERATIONS, MAX_GENERATIONS, Pack
from wildkin.world import World, simulation_of

LOOK_SECONDS = 5  # simulated, so where it stops doesn't depend on the machine
PATIENCE_SECONDS = 3600
MIN_HEADWAY = 0.1  # generations in that time


def evolve_fauna(
    world: World,
    *,
    generations: int = DEFAULT_GENERATIONS,
    out: str | os.PathLike[str] | None = None,
    replace: bool = False,
) -> dict[str, Any]:
    """Run a world for more generations, and return its pack. With `out`, a .json file, write the
    pack there and its field guide beside it. Only `replace` lets it replace edited files."""
    if not isinstance(world, World):
        raise WildkinError(f'evolve_fauna takes a world, such as World("habitats"), not {world!r}.')
    with (
        nullcontext()
        if out is None
        else reserve_pack(Path(out), replace, "replace=True") as reservation
    ):
        for _ in evolve(world, generations):
            pass
        if out is None or reservation is None:
            return world.fauna()
        return write(world, Path(out), reservation).model_dump(mode="json")


class Origin(NamedTuple):
    """Where evolution began."""

    tick: int
    generation: float  # the mean

    @classmethod
    def of(cls, world: World) -> Self:
        return cls(world.tick, _generation(world))


def evolve(world: World, generations: int, origin: Origin | None = None) -> Iterator[float]:
    """Step until the mean generation has risen by this many, yielding how far it has.

    It counts from now, or from the `origin` of an evolution that was cut short.
    """
    if not isinstance(generations, Integral) or not 0 <= generations <= MAX_GENERATIONS:
        raise WildkinError(
            f"generations must be a whole number from 0 to {MAX_GENERATIONS:,}, "
            f"not {generations!r}."
        )
    start, first = origin or Origin.of(world)
    world.step((start - world.tick) % world.scenario.ticks(LOOK_SECONDS))
    now = best = _generation(world)
    best_time = world.time
    while now - first < generations:
        yield now - first
        world.step(world.scenario.ticks(LOOK_SECONDS))
        now = _generation(world)
        if now >= best + MIN_HEADWAY:
            best, best_time = now, world.time
        elif world.time - best_time > PATIENCE_SECONDS:
            raise WildkinError(
                f"{world.scenario.name}: no new generation has come in "
                f"{duration(PATIENCE_SECONDS)}, so nothing is evolving. Check that its creatures "
                "can mate, and that limits.population leaves room for young."
            )


def _generation(world: World) -> float:
    if not world.population:
        raise WildkinError(f"{world.scenario.name}: {_why_empty(world)}")
    return float(in_use(simulation_of(world).engine.state).ancestry["generation"].mean(dtype=float))


def _why_empty(world: World) -> str:
    toll = world.death_toll().group_by("cause").agg(pl.sum("deaths")).filter(pl.col("deaths") > 0)
    if toll.is_empty():
        return "has no creatures to evolve. Give one of its kinds some founders."
    causes = counts(dict(toll.sort("deaths", "cause", descending=True).rows()))
    mend = "Try another seed, a larger map, or more food and water."
    if world.births().is_empty():
        mend = "None ever bred. Check that they can find food, water and mates."
    return f"all had died after {duration(world.time)}, so there is no pack ({causes}). {mend}"


def guide_beside(path: Path) -> Path:
    return path.with_suffix(".html")


@contextmanager
def reserve_pack(path: Path, replace: bool, option: str = "--replace") -> Iterator[Reservation]:
    """Refuse, before the work, a place that can't take a pack or that holds the user's files."""
    if path.suffix.lower() != ".json":
        raise WildkinError(f"{path}: is not named like a pack. End its name in .json.")
    if not os.access(path.parent, os.W_OK) or not path.parent.is_dir():
        raise WildkinError(
            f"{path}: can't be written. Check that its folder exists and is writable."
        )
    guide = guide_beside(path)
    with reserved(path.parent, [path.name, guide.name]) as reservation:
        if not replace:
            require_own([path, guide], f"Move it, choose another name, or add {option}.", guide)
        yield reservation


def write(world: World, path: Path, reservation: Reservation) -> Pack:
    pack = fauna.pack(simulation_of(world).engine)
    with writing_to(path), reservation.staging() as waiting:
        with replacing(file := waiting / path.name) as draft:
            draft.write_bytes(pack.as_file())
        write_guide(guide_beside(file), pack, world, file)
    return pack
