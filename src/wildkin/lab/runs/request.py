"""A run as the user asked for it, and the commands that repeat or resume it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wildkin.lab.words import command_line, shareable_command_line
from wildkin.scenario.schema import Scenario

REPEAT_FOLDER = "repeat"


@dataclass(frozen=True)
class Request:
    source: str
    scenario: Scenario | None  # None if the source is a save
    seed: int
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

    @property
    def save(self) -> Path | None:
        """The one that the run carries on from."""
        return None if self.scenario else Path(self.source)

    def ticks_in(self, scenario: Scenario) -> int:
        return round(self.minutes * 60 / scenario.time.tick) if self.ticks is None else self.ticks

    def command(self) -> str:
        """As it was given, but for the options that change no result."""
        seed = ["--seed", self.seed] if self.scenario else []
        length = (
            ["--minutes", f"{self.minutes:.15g}"] if self.ticks is None else ["--ticks", self.ticks]
        )
        changes = (word for assignment in self.assignments for word in ("--set", assignment))
        files = {"--systems": self.systems, "--animation": self.animation, "--out": self.out}
        paths = (word for option, path in files.items() if path for word in (option, path))
        return command_line("run", self.source, *seed, *length, *changes, *paths)

    def repeat_command(self, source: str, ticks: int) -> str:
        seed = ["--seed", self.seed] if self.scenario else []
        changes = (word for assignment in self.assignments for word in ("--set", assignment))
        systems = ["--systems", self.systems.name] if self.systems else []
        return shareable_command_line(
            "run", source, *seed, "--ticks", ticks, *changes, *systems, "--out", REPEAT_FOLDER
        )

    def resume_command(self, save: Path, ticks: int) -> str:
        threads = ["--threads", self.threads] if self.threads > 1 else []
        # Not self.out: a run that stepped aside must not come back to replace what it spared.
        out = ["--out", save.parent] if self.out else []
        if self.out and self.table_format != "parquet":
            out += ["--format", self.table_format]
        systems = ["--systems", self.systems] if self.systems else []
        return command_line("run", save, "--ticks", ticks, *systems, *threads, *out)
