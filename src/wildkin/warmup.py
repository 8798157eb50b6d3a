"""A scene that uses each kernel that a host's commands need, as a first use would stall a frame."""

from functools import cache

from wildkin import commands as c
from wildkin.scenario.loader import load_scenario
from wildkin.simulation import Simulation

_CUES: tuple[c.Command, ...] = (
    c.PlaceActor(name="player", x=1, y=1),
    c.Spawn(kind="grazer", x=1, y=1),
    c.Move(id=0, x=1, y=1),
    c.Hurt(id=0, amount=0.1, by="player"),
    c.TakeControl(id=0),
    c.Steer(id=0, x=5, y=5),
    c.Block(x=12, y=12),
)


@cache
def rehearse() -> None:
    stage = Simulation(load_scenario("wild", {"map.width": 24, "map.height": 24}), 0, 1)
    for command in _CUES:
        stage.apply(command)
        stage.step()
