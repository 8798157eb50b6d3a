"""Opening a spoilt file. It must be refused in words, or give a world that works."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from traceback import extract_tb
from typing import Any

import wildkin
from benchmarks.fuzz_files.mutations import Spoilt
from tests.formats import accounts, samples
from wildkin.game import files
from wildkin.game.game import Game
from wildkin.storage import saves
from wildkin.world import world_of

TICKS = 6  # enough for each to think
EXPLAINED = 40


def open_world(path: Path) -> wildkin.World:
    return wildkin.load(path)


def open_with_systems(path: Path) -> wildkin.World:
    return wildkin.load(path, systems=dict.fromkeys(samples.SYSTEMS, lambda view: view["x"]))


def open_game(path: Path) -> Game:
    return files.read(path, path)


def open_pack(path: Path) -> wildkin.World:
    return samples.small("habitats", {"fauna": path})


@dataclass
class Trials:
    folder: Path
    outcomes: Counter[str] = field(default_factory=Counter)
    faults: dict[str, str] = field(default_factory=dict)  # for each sort, the first cause

    def run(self, opener: Callable[[Path], Any], spoilt: Spoilt) -> None:
        content, what = spoilt
        (path := self.folder / "spoilt").write_bytes(content)
        try:
            self.outcomes[_outcome(opener, path)] += 1
        except Exception as error:
            self.outcomes["faults"] += 1
            frame = extract_tb(error.__traceback__)[-1]
            sort = f"{Path(frame.filename).name}:{frame.lineno} {error!r:.160}"
            self.faults.setdefault(sort, f"{opener.__name__}: {what}")


def _outcome(opener: Callable[[Path], Any], path: Path) -> str:
    try:
        opened = opener(path)
    except wildkin.WildkinError as refusal:
        str(refusal).encode()  # it can be printed
        return "refused"
    if isinstance(opened, Game):
        _play(opened)
    else:
        _use(opened)
        opened.save(again := path.with_name("again"))
        saves.read(again)
    return "worked"


def _use(world: wildkin.World) -> None:
    for ticks in (0, TICKS):
        world.step(ticks)
        world.check()
        for creature in world.creatures()["id"][:EXPLAINED]:
            str(world.explain(creature))
    for table in accounts.TABLES:
        getattr(world, table)()
    if world.population:
        world.fauna()


def _play(game: Game) -> None:
    game.story.referee.verdict(game.world)
    game.seek(min(game.timeline.last.tick, game.world.tick + TICKS))
    game.advance(TICKS)
    files.to_bytes(game.snapshot())
    _use(world_of(game.world))
