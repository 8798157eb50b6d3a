"""run.json: how a folder of results came to be."""

import json
import platform
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, FiniteFloat, ValidationError

from wildkin.lab.output import RUN_RECORD
from wildkin.lab.output.folder import finish_moves
from wildkin.lab.runs.summary import Summary
from wildkin.lab.words import duration
from wildkin.runtime.files import replacing
from wildkin.runtime.seals import BLANK_SEAL, checksum, seal
from wildkin.world import World


class RunRecord(BaseModel):
    """The part of run.json that a later run reads back."""

    digest: str = ""
    seal: str = ""  # which release 1 did not write
    complete_from: dict[str, float] = {}  # the time from which each table is whole
    repeat: list[str] = []  # the commands that make these results again
    sha256: dict[str, str] = {}  # by file name

    @classmethod
    def read(cls, folder: Path) -> "RunRecord":
        """A folder with no readable record has an empty one, which vouches for nothing."""
        finish_moves(folder)
        try:
            return cls.model_validate_json((folder / RUN_RECORD).read_bytes())
        except (OSError, ValidationError):
            return cls()

    def has_checksum_of(self, path: Path, name: str) -> bool:
        """Whether `path` holds just what the run wrote as `name`."""
        return name in self.sha256 and path.is_file() and checksum(path) == self.sha256[name]

    def write(self, folder: Path, world: World, summary: Summary) -> None:
        record = {
            **asdict(summary),
            "ledger": world.ledger(),
            **self.model_dump(exclude={"digest", "seal"}),
            "versions": versions(),
            "scenario": world.scenario.model_dump(mode="json"),
            "seal": BLANK_SEAL,
        }
        with replacing(folder / RUN_RECORD) as draft:
            draft.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
            seal(draft)


class _Heading(BaseModel):
    name: str
    seed: int
    time: FiniteFloat


def describe_run(folder: Path) -> str | None:
    """Which run a folder's record tells of, if it has a readable one."""
    try:
        run = _Heading.model_validate_json((folder / RUN_RECORD).read_bytes())
    except (OSError, ValidationError):
        return None
    return f"{run.name}, seed {run.seed}, {duration(run.time)}"


def versions() -> dict[str, str]:
    """What a digest depends on, besides the scenario and the seed."""
    packages = ("wildkin", "numpy", "numba", "llvmlite", "polars")
    return {name: version(name) for name in packages} | {
        "opensimplex": "built in",
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
    }
