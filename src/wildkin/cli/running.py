"""wildkin run: the work."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from dataclasses import asdict
from functools import partial
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, TextIO

from wildkin.cli.arguments import overrides_from
from wildkin.cli.own_systems import open_world
from wildkin.cli.printing import print_facts
from wildkin.cli.progress import Display
from wildkin.cli.request import REPEAT_FOLDER, Request
from wildkin.core.errors import SystemFailedError, WildkinError
from wildkin.core.interrupts import deferred_interrupt
from wildkin.lab.earlier import earlier_results
from wildkin.lab.folder import prepared
from wildkin.lab.new_file import save_under_a_free_name
from wildkin.lab.rescue import persevere
from wildkin.lab.results import REPORT, Results, file_names
from wildkin.lab.stepping import chunks
from wildkin.lab.summary import Summary, summarise
from wildkin.lab.words import duration, founders
from wildkin.scenario.loader import SAVE
from wildkin.world import World

if TYPE_CHECKING:
    from wildkin.plot.animation import Animation


def carry_out(request: Request) -> None:
    stdout = sys.stdout
    # What the user's systems print would spoil the JSON.
    with redirect_stdout(sys.stderr if request.as_json else stdout), _claimed(request) as scratch:
        _run(request, scratch, stdout)


def _run(request: Request, scratch: Path | None, stdout: TextIO) -> None:
    """Ctrl-C, or a system's failure after the first tick, is raised only when all is written."""
    display = Display()
    with display.compiling():
        world = _open(request)
    start, end = world.tick, world.tick + request.ticks_in(world.scenario)
    with deferred_interrupt() as stop, ExitStack() as stack:
        results = animation = None
        if file := request.animation:
            from wildkin.plot.animation import Animation  # Matplotlib is slow to import

            stack.enter_context(prepared(file.parent, [file.name], "--animation"))
            animation = Animation(world, end, file)
        if request.out and scratch:
            results = Results(world, request.out, request.table_format, scratch)
            if request.save:
                results.carry_on_from(request.save)
        with display.compiling():
            world.step(min(1, end - start))
        with world.profile() if request.profile else nullcontext() as profile:
            speed, failure = _advance(world, end, results, animation, display, stop)
        summary = summarise(world, interrupted=world.tick < end or bool(failure))
        with display.writing():
            keep = partial(_keep, request, world, results, summary, start, stop, bool(failure))
            save = persevere(keep, world, request.out or Path(), stop)
            if animation:
                animation.write()
        if save and summary.interrupted:
            resume = request.resume_command(save, end - world.tick)
            when = ", once the system is mended" if failure else ""
            hint = f"Stopped early and saved. To carry on{when}:\n    {resume}"
            # Last, but even if Ctrl-C has also ended the program that reads the summary.
            stack.callback(print, hint, file=sys.stderr)
        if request.as_json:
            extras = {"creature_ticks_per_second": speed.creature_ticks, "save": save and str(save)}
            timed = {"profile": vars(profile)} if profile else {}
            print(json.dumps(asdict(summary) | extras | timed), file=stdout, flush=True)
        else:
            start_facts = {"Founders": founders(request.scenario)} if request.scenario else {}
            film = {"Animation": str(request.animation)} if animation else {}
            print_facts(
                summary.facts()
                | start_facts
                | speed.facts()
                | _whereabouts(request, results)
                | film
            )
            if profile:
                print(f"\n{profile}")
        if failure:
            raise failure


@contextmanager
def _claimed(request: Request) -> Iterator[Path | None]:
    """Yields a scratch folder. It comes first, so that no other run changes what this one finds."""
    if not (out := request.out):
        yield None
        return
    with prepared(out, file_names(request.table_format)) as scratch:
        if earlier := earlier_results(out, request.save):
            if not request.replace:
                raise WildkinError(
                    f"{out}: already holds {earlier}. Choose another --out, or add --replace."
                )
            print(f"{out}: this will replace {earlier}. Ctrl-C keeps both.", file=sys.stderr)
        yield scratch


def _open(request: Request) -> World:
    source = request.scenario or Path(request.source)
    overrides = overrides_from(request.assignments)
    return open_world(source, request.seed, overrides, request.threads, request.systems)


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
    results: Results | None,
    animation: "Animation | None",
    display: Display,
    stop: Event,
) -> tuple[Speed, BaseException | None]:
    """Returns the failure of a user's system too, if one cut the run short."""
    began, time, tick, creature_ticks = perf_counter(), world.time, world.tick, 0
    failure = None
    try:
        with display.running(world, end) as show_progress:
            for _ in animation.following(chunks) if animation else chunks(world, end):
                creature_ticks += (world.tick - tick) * world.population
                tick = world.tick
                if results:
                    results.flush()
                show_progress()
                if stop.is_set():
                    break
    except (SystemFailedError, SystemExit) as error:  # either waits until the tick is whole
        failure = error
    elapsed = perf_counter() - began
    return Speed((world.time - time) / elapsed, round(creature_ticks / elapsed)), failure


def _repeat_commands(request: Request, results: Results, ticks: int) -> list[str]:
    """They name no folder of the user's, as reports get passed on."""
    earlier = results.earlier_commands
    source = f"{REPEAT_FOLDER}/{SAVE}" if earlier else Path(request.source).name
    return [*earlier, request.repeat_command(source, ticks)]


def _keep(
    request: Request,
    world: World,
    results: Results | None,
    summary: Summary,
    start: int,
    stop: Event,
    has_failed: bool,
) -> Path | None:
    """Returns the save's path, if one is due."""
    if results:
        # A tick that lacked a system is no sure sequel, so even the run carried on is kept.
        continued = None if has_failed else request.save
        if (stop.is_set() or has_failed) and earlier_results(results.folder, continued):
            results.step_aside()
        results.write(summary, _repeat_commands(request, results, world.tick - start))
        return results.folder / SAVE
    return save_under_a_free_name(world.save, Path("interrupted")) if summary.interrupted else None


def _whereabouts(request: Request, results: Results | None) -> dict[str, str]:
    if not results:
        return {"Files": "add --out DIR for tables, a save and a report"}
    facts = {
        "Tables": f"{', '.join(results.tables)}, as {results.folder / f'*.{request.table_format}'}",
        "Save": str(results.folder / SAVE),
        "Report": str(results.folder / REPORT),
    }
    late = [f"{name} from {duration(time)}" for name, time in results.complete_from.items() if time]
    if late:
        facts["Partial"] = f"{', '.join(late)}: the save held no earlier rows"
    return facts
