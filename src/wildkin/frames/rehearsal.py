"""A scene that uses each kernel that a host's commands need, as a first use would stall a frame."""

from wildkin.scenario import commands as c

STAGE = {"map.width": 24, "map.height": 24}  # of `wild`
CUES: tuple[c.Command, ...] = (
    c.PlaceActor(name="player", x=1, y=1),
    c.Spawn(kind="grazer", x=1, y=1),
    c.Move(id=0, x=1, y=1),
    c.Hurt(id=0, amount=0.1, by="player"),
    c.TakeControl(id=0),
    c.Steer(id=0, x=5, y=5),
    c.Block(x=12, y=12),
)
