"""Evolves a pack for the command line, with checkpoints, progress and Ctrl-C."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from pydantic import BaseModel

from wildkin.lab.fauna.evolution import Origin, evolve, guide_beside, reserve_pack, write
from wildkin.lab.output.checkpoint import (
    FOLDER,
    Checkpoint,
    Part,
    checkpoint_in,
    checksum_of,
    job_of,
)
from wildkin.lab.output.folder import Reservation
from wildkin.lab.output.rescue import write_or_rescue
from wildkin.lab.progress import Display
from wildkin.lab.runs.opening import open_world
from wildkin.lab.words import duration, print_facts
from wildkin.runtime.errors import SystemFailedError, WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.words import counted
from wildkin.scenario.fauna import Pack
from wildkin.scenario.loader import SAVE
from wildkin.scenario.schema import Scenario
from wildkin.warmup import warm_up
from wildkin.world import World, simulation_of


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


class Progress(BaseModel):
    """A checkpoint's notes."""

    origin: Origin
    save: Part
    has_stopped: bool  # and written the species so far


def run_evolution(evolution: Evolution, command: str, out: Path, replace: bool) -> None:
    with (
        reserve_pack(out, replace) as reservation,
        checkpoint_in(out.with_suffix(f".{FOLDER}"), evolution.job(), command) as checkpoint,
    ):
        found = checkpoint.notes(Progress)
        if not (checkpoint.is_of_this_job or (found and found.has_stopped)):
            checkpoint.require_no_other_job(replace)
        _run(evolution, out, reservation, checkpoint, found if checkpoint.is_of_this_job else None)


def _run(
    evolution: Evolution,
    out: Path,
    reservation: Reservation,
    checkpoint: Checkpoint,
    found: Progress | None,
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
                progress = Progress(origin=origin, save=save.name, has_stopped=has_stopped)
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
        if (
            world.tick <= origin.tick + 1 or simulation_of(world).is_mid_tick
        ):  # there is nothing whole to keep
            raise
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
