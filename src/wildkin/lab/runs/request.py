"""A run as the user asked for it, and the commands that repeat or resume it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wildkin.lab.words import command_line, flags, shareable_command_line
from wildkin.scenario.schema import Scenario

REPEAT_FOLDER = "repeat"


@dataclass(frozen=True)
class Request:
    source: str
    scenario: Scenario | None  # None if the source is a save
    seed: int | None  # None if the source is a save
    assignments: list[str]  # as typed after --set
    overrides: dict[str, Any]  # the same, parsed
    minutes: float
    ticks: int | None  # if given, in place of minutes
    threads: int
    out: Path | None
    replace: bool
    table_format: str
    as_json: bool
    animation: Path | None
    systems: Path | None
    profile: bool
    code: Path | None = None

    @property
    def save(self) -> Path | None:
        """The save that the run carries on from."""
        return None if self.scenario else Path(self.source)

    def start_of(self, tick: int) -> int:
        """The run's first tick, given its world's. A setup's steps count, as in a sweep."""
        return 0 if self.code and self.scenario else tick

    def ticks_in(self, scenario: Scenario) -> int:
        return round(self.minutes * 60 / scenario.time.tick) if self.ticks is None else self.ticks

    def command(self) -> str:
        """The command as it was given, without the options that change no result."""
        minutes = f"{self.minutes:.15g}" if self.ticks is None else None
        world = flags(seed=self.seed, minutes=minutes, ticks=self.ticks, set=self.assignments)
        files = flags(systems=self.systems, code=self.code, animation=self.animation, out=self.out)
        return command_line("run", self.source, *world, *files)

    def repeat_command(self, source: str, ticks: int) -> str:
        world = flags(seed=self.seed, ticks=ticks, set=self.assignments)
        systems, code = (path and path.name for path in (self.systems, self.code))
        files = flags(systems=systems, code=code, out=REPEAT_FOLDER)
        return shareable_command_line("run", source, *world, *files)

    def resume_command(self, save: Path, ticks: int) -> str:
        threads = self.threads if self.threads > 1 else None
        words = flags(ticks=ticks, systems=self.systems, code=self.code, threads=threads)
        if self.out:  # a run that wrote to a subfolder must not go on to replace what it spared
            table_format = None if self.table_format == "parquet" else self.table_format
            words += flags(out=save.parent, format=table_format)
        return command_line("run", save, *words)
