"""Evolving a world for some generations, from Python or the command line, and writing its pack."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count
from numbers import Integral
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Self

import polars as pl
from pydantic import BaseModel

from wildkin.engine.state import in_use
from wildkin.lab.fauna.guide import write_guide
from wildkin.lab.output.checkpoint import (
    FOLDER,
    Checkpoint,
    Part,
    checkpoint_in,
    checksum_of,
    job_of,
)
from wildkin.lab.output.folder import Reservation, reserved
from wildkin.lab.output.rescue import write_or_rescue
from wildkin.lab.progress import Display
from wildkin.lab.runs.opening import open_world
from wildkin.lab.words import counts, duration, print_facts
from wildkin.records import fauna
from wildkin.runtime.errors import SystemFailedError, WildkinError
from wildkin.runtime.files import replacing, writing_to
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.seals import require_own
from wildkin.runtime.words import counted
from wildkin.scenario.fauna import DEFAULT_GENERATIONS, MAX_GENERATIONS, Pack
from wildkin.scenario.loader import SAVE
from wildkin.scenario.schema import Scenario
from wildkin.warmup import warm_up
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
    reserving = nullcontext() if out is None else reserve_pack(Path(out), replace, "replace=True")
    with reserving as reservation:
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


class Evolution(NamedTuple):
    source: Scenario | Path
    seed: int
    overrides: dict[str, Any]
    threads: int
    systems: Path | None
    generations: int

    def job(self) -> str:
        source = self.source
        content = checksum_of(source) if isinstance(source, Path) else source.model_dump_json()
        systems = checksum_of(self.systems)
        return job_of(content, self.seed, self.overrides, systems, self.generations)

    def open(self, checkpoint: Path | None) -> World:
        source, overrides = (checkpoint, {}) if checkpoint else (self.source, self.overrides)
        return open_world(source, self.seed, overrides, self.threads, self.systems)


class EvolutionNotes(BaseModel):
    """What a checkpoint records."""

    origin: Origin
    save: Part
    has_stopped: bool  # and written the species so far


def run_evolution(evolution: Evolution, command: str, out: Path, replace: bool) -> None:
    with (
        reserve_pack(out, replace) as reservation,
        checkpoint_in(out.with_suffix(f".{FOLDER}"), evolution.job(), command) as checkpoint,
    ):
        found = checkpoint.notes(EvolutionNotes)
        if not (checkpoint.is_of_this_job or (found and found.has_stopped)):
            checkpoint.require_no_other_job(replace)
        _run(evolution, out, reservation, checkpoint, found if checkpoint.is_of_this_job else None)


def _run(
    evolution: Evolution,
    out: Path,
    reservation: Reservation,
    checkpoint: Checkpoint,
    found: EvolutionNotes | None,
) -> None:
    """Once evolution has begun, Ctrl-C or a failure is raised only when all is written."""
    display = Display()
    with display.compiling():
        world = evolution.open(checkpoint.folder / found.save if found else None)
        warm_up("wild")
    origin = found.origin if found else Origin.of(world)
    if found:
        print(f"Carrying on from the checkpoint at {duration(world.time)}.", file=sys.stderr)

    def save_checkpoint(has_stopped: bool = False) -> None:
        if has_stopped or checkpoint.is_due:
            with checkpoint.taking():
                world.save(save := checkpoint.new_part(SAVE))
                progress = EvolutionNotes(origin=origin, save=save.name, has_stopped=has_stopped)
                checkpoint.take(progress, [save.name])

    with deferred_interrupt() as stop, ExitStack() as stack:
        try:
            failure = _advance(world, evolution.generations, origin, save_checkpoint, display, stop)
        except WildkinError:  # nothing is evolving, so there is nothing to carry on
            checkpoint.discard()
            raise
        can_carry_on = isinstance(failure, MemoryError) if failure else stop.is_set()
        if can_carry_on:
            save_checkpoint(has_stopped=True)
        if failure or stop.is_set():
            if (free := _free_name(out)) != out:
                out, reservation = free, stack.enter_context(reserve_pack(free, replace=False))
            hint = " Repeat the command to carry on." * can_carry_on
            print(f"Stopped early. The pack has the species so far.{hint}", file=sys.stderr)
        with display.writing():
            pack = write_or_rescue(
                lambda: write(world, out, reservation), world.save, out.parent, stop
            )
        if not can_carry_on:
            checkpoint.discard()
        _summarise(pack, world, out)
        if failure:
            raise failure


def _advance(
    world: World,
    generations: int,
    origin: Origin,
    save_checkpoint: Callable[[], None],
    display: Display,
    stop: Event,
) -> BaseException | None:
    """Returns what cut evolution short: a failure of a user's system, or refused memory."""
    try:
        with display.progress(generations) as show_progress:
            for done in evolve(world, generations, origin):
                save_checkpoint()
                state = f"generation {max(0, int(done))} of {generations}"
                show_progress(done, f"{state}, population {world.population:,}")
                if stop.is_set():
                    break
    except (SystemFailedError, SystemExit, MemoryError) as error:
        if world.tick <= origin.tick + 1 or simulation_of(world).is_mid_tick:
            raise  # there is nothing whole to keep
        return error
    return None


def _free_name(path: Path) -> Path:
    """A name for an unfinished pack, which never takes the place of an earlier one."""
    names = (path.with_stem(f"{path.stem}-interrupted-{number}") for number in count(1))
    while path.exists() or guide_beside(path).exists():
        path = next(names)
    return path


def _summarise(pack: Pack, world: World, out: Path) -> None:
    print_facts({it.name: f"{it.population:>6,}  {it.description}" for it in pack.species})
    span = f"{duration(world.time)} of simulated time"
    facts = {"Evolved": f"{counted(pack.source.generation, 'generation')} in {span}"}
    packed = {species.kind for species in pack.species}
    founded = world.species()["kind"].unique(maintain_order=True)
    if lost := [kind for kind in founded if kind not in packed]:
        facts["Died out"] = f"{', '.join(lost)}. A larger map or another seed may keep them."
    print()
    print_facts(facts | {"Pack": str(out), "Guide": str(guide_beside(out))})
