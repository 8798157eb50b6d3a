"""Runs a world to its end, or until Ctrl-C, and writes and prints the results."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from dataclasses import asdict, replace
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, TextIO

from wildkin.lab.output.folder import Reservation, finish_moves, reserved
from wildkin.lab.output.rescue import save_under_a_free_name, write_or_rescue
from wildkin.lab.progress import Display
from wildkin.lab.runs.opening import open_world
from wildkin.lab.runs.request import Request
from wildkin.lab.runs.resuming import RunFolder, open_run_folder
from wildkin.lab.runs.summary import summarise
from wildkin.lab.words import duration, founders, print_facts
from wildkin.runtime.errors import SystemFailedError, WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.seals import require_own
from wildkin.storage.attachments import fingerprint
from wildkin.world import World, simulation_of

if TYPE_CHECKING:
    from wildkin.lab.runs.with_code import RunCode
    from wildkin.plot.animation import Animation
CHUNK_SECONDS = 0.1
_NO_FILES = {"Files": "add --out DIR for tables, a save and a report"}


def run_world(request: Request) -> None:
    stdout = sys.stdout
    with ExitStack() as stack:
        # What the user's systems print would spoil the JSON.
        stack.enter_context(redirect_stdout(sys.stderr if request.as_json else stdout))
        if request.save:
            finish_moves(request.save.parent)
        code = _code_of(request)
        # The folder comes first, so that no other run changes what this one finds.
        opening = request.out and open_run_folder(request, request.out, code and code.fingerprints)
        _run(request, code, stack.enter_context(opening) if opening else None, stdout)


def _code_of(request: Request) -> "RunCode | None":
    if not request.code:
        return None
    from wildkin.lab.runs.with_code import RunCode  # the measures are slow to import

    return RunCode(request.code, request)


def _run(
    request: Request, code: "RunCode | None", folder: RunFolder | None, stdout: TextIO
) -> None:
    """Ctrl-C, or a failure after the first tick, is raised only when all is written."""
    display = Display()
    with display.compiling():
        world = _open(request, code, folder.save if folder else None)
    with deferred_interrupt() as stop, ExitStack() as stack:
        start = folder.follow(world) if folder else request.start_of(world.tick)
        end = start + request.ticks_in(world.scenario)
        recording = stack.enter_context(_recording(request, world, end, folder))
        shots = recording.animation.shots if recording else []

        def save_checkpoint(has_stopped: bool = False) -> None:
            if folder:
                folder.save_checkpoint(shots, has_stopped)

        def keep() -> Path | None:
            """Write the results or, with no --out, a stopped run's save. Returns the save."""
            if folder:
                return folder.write(summary, is_sound)
            is_due = summary.interrupted
            return save_under_a_free_name(world.save, Path("interrupted")) if is_due else None

        with display.compiling():
            world.step(min(1, end - world.tick) if world.tick == start else 0)
        with world.profile() if request.profile else nullcontext() as profile:
            speed, failure = _advance(world, end, save_checkpoint, recording, display, stop)
        # A tick that lacked a system may be wrong, so no checkpoint is taken after it.
        is_sound = failure is None or isinstance(failure, MemoryError)
        with display.writing():
            if is_sound:
                save_checkpoint(has_stopped=True)
            summary = summarise(simulation_of(world), interrupted=world.tick < end or bool(failure))
            if code and not summary.interrupted:
                try:
                    summary = replace(summary, measures=code.measure(world))
                except WildkinError as error:  # the results are worth having without it
                    failure = error
            save = write_or_rescue(keep, world.save, request.out or Path(), stop)
            if recording:
                recording.write()
        if folder and not (summary.interrupted and is_sound):
            folder.close()
        if save and summary.interrupted:
            resume = request.resume_command(save, end - world.tick)
            when = "" if is_sound else ", once the system is mended"
            hint = f"Stopped early and saved. To carry on{when}:\n    {resume}"
            # Last, but even if Ctrl-C has also ended the program that reads the summary.
            stack.callback(print, hint, file=sys.stderr)
        if request.as_json:
            extras = {"creature_ticks_per_second": speed.creature_ticks, "save": save and str(save)}
            timed = {"profile": vars(profile)} if profile else {}
            print(json.dumps(asdict(summary) | extras | timed), file=stdout, flush=True)
        else:
            began = {"Founders": founders(request.scenario)} if request.scenario else {}
            files = folder.results.facts() if folder else _NO_FILES
            recorded = {"Animation": str(request.animation)} if recording else {}
            print_facts(summary.facts() | began | speed.facts() | files | recorded)
            if profile:
                print(f"\n{profile}")
        if failure:
            raise failure


def _open(request: Request, code: "RunCode | None", checkpoint: Path | None) -> World:
    source = checkpoint or request.scenario or Path(request.source)
    overrides = {} if checkpoint else request.overrides
    game = fingerprint(request.save) if request.save else None
    how = source, request.seed or 0, overrides, request.threads
    world = code.open(*how) if code else open_world(*how, request.systems)
    simulation_of(world).opened.add(game)
    return world


class _Recording(NamedTuple):
    animation: "Animation"
    reservation: Reservation

    def write(self) -> None:
        with self.reservation.staging():
            self.animation.write()


@contextmanager
def _recording(
    request: Request, world: World, end: int, folder: RunFolder | None
) -> Iterator[_Recording | None]:
    if not (file := request.animation):
        yield None
        return
    from wildkin.plot.animation import Animation  # Matplotlib is slow to import

    with reserved(file.parent, [file.name], "--animation") as reservation:
        if not request.replace:
            require_own([file], "Move it, choose another --animation, or add --replace.")
        path = reservation.waiting / file.name
        yield _Recording(Animation(world, end, path, folder.shots() if folder else ()), reservation)


class Speed(NamedTuple):
    """What was done in a second of real time."""

    seconds: float
    creature_ticks: int

    def facts(self) -> dict[str, str]:
        text = (
            f"{self.seconds:,.1f} times real time, {self.creature_ticks:,} creature-ticks a second"
        )
        return {"Speed": text} if self.seconds else {}


def _advance(
    world: World,
    end: int,
    save_checkpoint: Callable[[], None],
    recording: _Recording | None,
    display: Display,
    stop: Event,
) -> tuple[Speed, BaseException | None]:
    """Returns what cut the run short too: a failure of a user's system, or refused memory."""
    began, time, tick, creature_ticks = perf_counter(), world.time, world.tick, 0
    goal, failure = duration(end * world.scenario.time.tick), None
    try:
        with display.progress(end, world.tick) as show_progress:
            for _ in recording.animation.following(chunks) if recording else chunks(world, end):
                creature_ticks += (world.tick - tick) * world.population
                tick = world.tick
                save_checkpoint()
                state = f"{duration(world.time):>11} of {goal}, population {world.population:,}"
                show_progress(tick, state)
                if stop.is_set():
                    break
    except (SystemFailedError, SystemExit, MemoryError) as error:
        if simulation_of(world).is_mid_tick:  # then the last checkpoint is all that can be kept
            raise
        traceback.clear_frames(error.__traceback__)  # which frees their memory
        failure = error
    elapsed = perf_counter() - began
    return Speed((world.time - time) / elapsed, round(creature_ticks / elapsed)), failure


def chunks(world: World, end: int) -> Iterator[None]:
    """Step to the tick `end`, yielding about every CHUNK_SECONDS, or every tick if slower."""
    ticks = 1
    while world.tick < end:
        began = perf_counter()
        world.step(min(ticks, end - world.tick))
        quick = perf_counter() - began < CHUNK_SECONDS
        ticks = ticks * 2 if quick else max(1, ticks // 2)
        yield
