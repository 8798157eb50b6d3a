import os
import socket
import sys
from pathlib import Path

import pytest

import wildkin
from tests.hosting import PATIENCE, launched


def test_a_child_serves_its_world_writes_nothing_and_ends_with_its_parent(tmp_path):
    world = wildkin.World("tiny.toml", seed=5, overrides={"map.width": 30})
    world.step(10)
    words = ["tiny.toml", "--seed", 5, "--set", "map.width=30"]
    env = os.environ | {"WILDKIN_GAMES": str(tmp_path / "games")}
    with launched([sys.executable, "-m", "wildkin"], *words, env=env) as (process, host):
        host.ask("advance", seconds=1)
        assert host.digest() == world.digest()
        process.stdin.close()  # as the system does when a parent dies
        assert process.wait(PATIENCE) == 0
        assert process.stdout.read() == b""
    assert list(Path().iterdir()) == [Path("tiny.toml")]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["wyld"], "Did you mean wild?"),
        (["a.wildkin", "--seed", 1], "a save keeps its seed"),
        (["a.wildkin"], "can't be read"),
    ],
)
def test_serve_refuses(refused, words, cause):
    assert cause in refused("serve", "--port", 0, *words)


def test_serve_takes_no_other_port_than_the_one_named(refused):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is busy" in refused("serve", "tiny.toml", "--port", busy.getsockname()[1])


def test_ship_overwrites_nothing(refused):
    assert "already exists" in refused("ship", "tiny.toml")
    assert "can't be written" in refused("ship", "tiny.toml/folder")
