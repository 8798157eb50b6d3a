"""What is derived from a command's class."""

import subprocess
import sys
from typing import Literal

import pytest

import wildkin
from wildkin import commands as c
from wildkin.scenario.commands import BaseCommand, Length, Meaning, X, Y
from wildkin.scenario.fields import setting

USUAL_MEANINGS = {"x": Meaning.X, "y": Meaning.Y, "id": Meaning.ID, "to": Meaning.ID}
USUAL_MEANINGS |= dict.fromkeys(("radius", "width", "height"), Meaning.LENGTH)


class Dig(BaseCommand):
    command: Literal["dig"] = "dig"
    from_x: X
    from_y: Y
    to_x: X
    to_y: Y
    breadth: Length = setting(None, "Across the ditch.")
    depth: float = setting(4, "Not a length on the map.")

    def execute(self, engine):
        raise NotImplementedError


@pytest.fixture(scope="module")
def scaled():
    units = {"map.width": 32, "map.height": 32, "map.scale": 2, "map.origin": [100, -10]}
    return wildkin.load_scenario("wild", units)


def test_positions_and_lengths_are_converted_by_their_types(scaled):
    ditch = Dig(from_x=102, from_y=-10, to_x=110, to_y=0, breadth=3)
    tiles = {"from_x": 1, "from_y": 0, "to_x": 5, "to_y": 5, "breadth": 1.5}
    assert ditch.geometry_in_tiles(scaled.map) == tiles


def test_every_position_of_a_command_must_be_on_the_map(scaled):
    Dig(from_x=102, from_y=0, to_x=163, to_y=0).check(scaled)
    with pytest.raises(wildkin.WildkinError, match=r"\(164, 0\) is off the map"):
        Dig(from_x=102, from_y=0, to_x=164, to_y=0).check(scaled)


@pytest.mark.parametrize("command", c.COMMANDS.values())
def test_no_position_length_or_id_is_declared_as_a_bare_number(command):
    for key in command.model_fields.keys() & USUAL_MEANINGS:
        assert USUAL_MEANINGS[key] in command.model_fields[key].metadata, key


def test_commands_load_without_numba():
    code = "import sys, wildkin.commands; assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
