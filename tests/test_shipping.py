"""A folder built from the installed wheel runs where there is no Python."""

import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import wildkin
from tests.hosting import PATIENCE, fetch, launched
from tests.server.test_host import RULES, on_the_wire
from wildkin import commands as c
from wildkin.server.host.answers import TABLES

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc for the loaded libraries."),
]

ROOT = Path(__file__).parents[1]


def build(studio):
    """With the wheel first on Python's path. The wheel leaves out the browser, which needs Node."""

    def python(*words, cwd=studio, **variables):
        command = [sys.executable, "-m", *map(str, words)]
        subprocess.run(command, cwd=cwd, env=os.environ | variables, check=True)

    python("hatchling", "build", "--target=wheel", "--no-hooks", "-d", studio, cwd=ROOT)
    [wheel] = studio.glob("*.whl")
    shutil.unpack_archive(wheel, studio / "site", "zip")
    python("wildkin", "ship", "built", PYTHONPATH=str(studio / "site"))
    return studio / "built"


def contents(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def test_a_shipped_folder_is_moved_and_runs_with_no_python_and_no_compiling(tmp_path):
    studio, home, game = (tmp_path / name for name in ("studio", "home", "Jeux vidéo"))
    for folder in (studio, home, game):
        folder.mkdir()
    shipped = build(studio).rename(game / "wildkin")
    shutil.rmtree(studio)
    hills = np.add.outer(np.arange(64), np.arange(64)) * 500
    Image.fromarray(hills.astype(np.uint16)).save(game / "hills.png")
    scenario = game / "island.toml"
    scenario.write_text('extends = "living-world"\nmap.heightmap = "hills.png"\n', "utf-8")
    before = contents(game)

    world = wildkin.World(scenario, seed=7)
    commands = [
        c.PlaceActor(name="player", x=40, y=40),
        c.Hurt(id=0, amount=2, by="player"),
        c.TakeControl(id=1),
        c.Steer(id=1, x=40, y=40),
        c.RaiseLand(x=30, y=30, amount=0.1),
        c.Block(x=45, y=10, width=9, height=9),
        c.Configure(overrides={"breeding.cost": 1}),
    ]
    for command in commands:
        world.apply(command)
    world.advance(30, budget=math.inf)

    player = {"env": {"PATH": "", "HOME": str(home)}, "cwd": home}
    with launched([shipped / "wildkin"], scenario, "--seed", 7, **player) as (process, host):
        host.ask("advance", seconds=30, commands=on_the_wire(*commands))
        assert host.digest() == world.digest()
        id = world.creatures()["id"][5]
        assert host.ask("explain", id=id)["text"] == str(world.explain(id))
        assert host.ask("fauna")["pack"] == world.fauna()
        for table in TABLES:
            assert len(host.ask("table", table=table)["rows"]) == len(getattr(world, table)())
        assert host.ask("mind", rules=RULES)["minds"]
        address = "http://{}:{}/api".format(*host.socket.remote_address)
        save = fetch(f"{address}/games/{host.ask('start')['game']}/save")[1]
        assert b"game" in fetch(f"{address}/saves", save)[1]
        mapped = Path(f"/proc/{process.pid}/maps").read_text("utf-8")
        process.stdin.close()
        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == b""  # which would tell of compiling

    pythons = {line.split(maxsplit=5)[5] for line in mapped.splitlines() if "python" in line}
    assert pythons
    assert all(path.startswith(str(shipped)) for path in pythons)
    assert contents(game) == before  # so it may be read-only
    assert not [path for path in home.rglob("*") if path.is_file()]
    assert [*shipped.glob("_internal/kernels/*/wildkin.sim.mind.senses.run_sense-*")]
    licensed = {path.name for path in (shipped / "licenses").iterdir()}
    assert {"Python", "wildkin", "numpy", "numba", "llvmlite", "polars"} <= licensed
    assert not [*shipped.rglob("*matplotlib*"), *shipped.rglob("libreadline*")]
