"""Loading every kernel before play, since the first use of one would stall the game."""

import math

from wildkin.scenario import commands as c
from wildkin.server.game.game import Game
from wildkin.server.inside import engine_of
from wildkin.server.protocol.requests import GetFrame
from wildkin.server.views.frame import frame
from wildkin.world import World

_BY_HAND = (
    c.Edit(id=0, needs={"hunger": 0}),
    c.PlaceFood(food="apple", to=0, x=1, y=1),
    c.Move(id=0, x=1, y=1),
    c.PlaceFood(food="apple", to=0, x=1, y=1),
    c.PickUp(id=0),
    c.Drop(id=0, x=1, y=1),
    c.PickUpThing(id=0),
    c.RaiseLand(amount=0.1, x=1, y=1),
)
_SMALL = {"map.width": 48, "map.height": 48}


def rehearse() -> None:
    game = Game(World("garden"))
    engine_of(game.world).tally.last_hatching = 1  # as if an egg were due
    game.advance(1)
    for command in _BY_HAND:
        game.apply(None, command)
    frame(game, GetFrame(ask="frame"))


def rehearse_for_host() -> None:
    """A host may load any world, or change any rule, so this leaves no kernel out."""
    rehearse()
    world = World("living-world", overrides=_SMALL)
    world.advance(1, budget=math.inf)  # which rehearses the commands of a host
    world.creatures()
