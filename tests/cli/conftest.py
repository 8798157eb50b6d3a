import json
from pathlib import Path
from typing import NamedTuple

import pytest

from wildkin.cli import main

# Short lives and few genes: plenty of births and deaths, and a report that is quick to draw.
TINY = """\
about = "A small field."
map = { width = 24, height = 24 }
time.history_interval = 1
terrain.grass.colour = "#a9c873"
terrain.water = { colour = "#6aa9d1", walkable = false }
foods.apple = { energy = 25, per_1000_tiles = 200 }
foods.carcass = { energy = 50, diet = "carrion" }
spawners.tree = { food = "apple", count = 40, interval = 2 }
kinds.vole = { about = "Small.", count = 60 }
genes.speed = { range = [1, 3] }
body = { speed = "speed", life_span = 20, mass = 20 }
breeding = { interval = 4, cost = 5, compatibility = 0 }
comfort.rise = 1
needs = { hunger.law = "stores", mating.law = "comfort" }
actions.graze = { verb = "eat", need = "hunger" }
actions.mate = { verb = "mate", need = "mating" }
actions.roam.verb = "roam"
"""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_tiny_scenario(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WILDKIN_COMMAND", raising=False)
    Path("tiny.toml").write_text(TINY, "utf-8")


@pytest.fixture
def cli(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def refused(cli):
    """Run a command that must be refused and change nothing. Returns its message."""

    def everything():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    def run(*words):
        before = everything()
        status, out, err = cli(*words)
        assert (status, out) == (2, "")
        assert everything() == before
        [message] = [line for line in err.splitlines() if not line.startswith(("Compiling", " "))]
        return message

    return run
