"""The kinds of writing, and what must be true of each after a kill."""

import json
import shutil
from pathlib import Path

import polars as pl

import wildkin
from benchmarks.kills import writers
from wildkin.game.game import Game
from wildkin.lab.output.checkpoint import FOLDER
from wildkin.lab.runs.record import RunRecord
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of
from wildkin.server.views.spreadsheets import Sheet
from wildkin.world import simulation_of, world_of


class Saves:
    write = staticmethod(writers.save_for_ever)
    most_writes, write_seconds = 3, 0.04  # bounds on the moment of a kill

    def __init__(self, folder: Path) -> None:
        self.folder, self._never_killed = folder, writers.first_world()
        self._begin()

    def _begin(self) -> None:
        self._never_killed.save(self.folder / writers.SAVE)

    def _open(self) -> wildkin.World:
        return wildkin.load(self.folder / writers.SAVE)

    def inspect(self) -> None:
        opened = self._open()
        assert opened.tick >= self._never_killed.tick, "an older file came back"
        self._never_killed.step(opened.tick - self._never_killed.tick)
        assert opened.digest() == self._never_killed.digest(), "the world has changed"

    def conclude(self) -> str:
        assert self._never_killed.tick, "nothing was ever saved"
        return f"it reached tick {self._never_killed.tick:,}, with the digest of one never killed"


class Autosaves(Saves):
    write = staticmethod(writers.autosave_for_ever)
    most_writes = 6  # enough for the backups to be thinned

    def _begin(self) -> None:
        store, snapshot = (
            AutosaveStore(self.folder),
            Game(simulation_of(self._never_killed)).snapshot(),
        )
        store.write(card_of(writers.GAME, snapshot), snapshot)
        store.release(writers.GAME)

    def _open(self) -> wildkin.World:
        store = AutosaveStore(self.folder)
        [card] = store.survey().cards
        game = store.read(card.game)
        store.release(card.game)
        assert not store.losses, "it opened from a backup"
        for backup in store.folder_of(card.game).glob("*.wildkin"):
            wildkin.load(backup)
        history = Sheet(game, "history", of_twin=False)
        assert not history.check(), "a chunk is lost"
        gaps = pl.concat(history.frames())["time"].diff().drop_nulls().round(6)
        assert gaps.n_unique() <= 1, "a row of history is lost or doubled"
        return world_of(game.world)


class Runs:
    write = staticmethod(writers.run)
    most_writes, write_seconds = 40, 0.005

    def __init__(self, folder: Path) -> None:
        self.folder, self._finished = folder, 0
        writers.run(folder)
        self._never_killed = self._take_results()

    def inspect(self) -> None:
        has_ended = RunRecord.read(self.folder).digest
        if (self.folder / FOLDER / "checkpoint.json").exists():
            for save in self.folder.glob(f"{FOLDER}/*.wildkin"):
                wildkin.load(save)
        elif has_ended:
            assert self._take_results() == self._never_killed, "the results have changed"
            self._finished += 1

    def conclude(self) -> str:
        writers.run(self.folder)
        self.inspect()
        return f"{self._finished} were carried on to the digest and tables of one never killed"

    def _take_results(self) -> tuple[str, dict[str, str]]:
        """This empties the folder, for the run to begin again."""
        digest = wildkin.load(self.folder / writers.SAVE).digest()
        tables = {it.name: pl.read_parquet(it).write_csv() for it in self.folder.glob("*.parquet")}
        shutil.rmtree(self.folder)
        return digest, tables


class Sweeps:
    write = staticmethod(writers.sweep)
    most_writes, write_seconds = 15, 0.001

    def __init__(self, folder: Path) -> None:
        self.folder, self._finished = folder, 0
        writers.sweep(folder)
        self._never_killed = self._take_results()

    def inspect(self) -> None:
        for table in self.folder.rglob("*.parquet"):
            pl.read_parquet(table)
        for record in self.folder.glob("*.json"):
            json.loads(record.read_bytes())
        if (self.folder / "report.html").exists():
            changed = {path.name for path, _ in self._take_results() ^ self._never_killed}
            assert not changed, f"these results have changed: {changed}"
            self._finished += 1

    def conclude(self) -> str:
        writers.sweep(self.folder)
        self.inspect()
        return f"{self._finished} were carried on to the very files of one never killed"

    def _take_results(self) -> set[tuple[Path, bytes]]:
        """This empties the folder, for the sweep to begin again."""
        files = (*self.folder.glob("[!.]*.*"), *self.folder.glob("history/[!.]*"))
        results = {(path, path.read_bytes()) for path in files}
        shutil.rmtree(self.folder)
        return results
