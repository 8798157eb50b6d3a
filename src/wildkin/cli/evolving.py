"""wildkin fauna: the work."""

import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from threading import Event

from wildkin.cli.printing import print_facts
from wildkin.cli.progress import Display
from wildkin.core.errors import SystemFailedError
from wildkin.core.interrupts import deferred_interrupt
from wildkin.lab.fauna.evolution import evolve
from wildkin.lab.fauna.files import check_free, guide_beside, write
from wildkin.lab.folder import prepared
from wildkin.lab.rescue import persevere
from wildkin.lab.words import counted, duration
from wildkin.lab.workers.processes import warm_up
from wildkin.scenario.fauna import Pack
from wildkin.world import World


def carry_out(open_world: Callable[[], World], generations: int, out: Path) -> None:
    check_free(out)
    with prepared(out.parent, [out.name, guide_beside(out).name]):
        _run(open_world, generations, out)


def _run(open_world: Callable[[], World], generations: int, out: Path) -> None:
    """Once evolution has begun, Ctrl-C or a system's failure is raised only when all is written."""
    display = Display()
    with display.compiling():
        world = open_world()
        warm_up()
    with deferred_interrupt() as stop:
        failure = _advance(world, generations, display, stop)
        if failure or stop.is_set():
            out = _free_name(out)
            print("Stopped early. The pack has the species so far.", file=sys.stderr)
        with display.writing():
            pack = persevere(lambda: write(world, out), world, out.parent, stop)
        _summarise(pack, world, out)
        if failure:
            raise failure


def _advance(world: World, generations: int, display: Display, stop: Event) -> BaseException | None:
    """Returns the failure of a user's system, if one cut evolution short."""
    first_tick = world.tick + 1
    try:
        with display.evolving(world, generations) as show_progress:
            for done in evolve(world, generations):
                show_progress(done)
                if stop.is_set():
                    break
    except (SystemFailedError, SystemExit) as error:
        if world.tick <= first_tick:  # there is nothing yet to keep
            raise
        return error
    return None


def _free_name(path: Path) -> Path:
    """An unfinished pack never takes the place of an earlier one."""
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
