"""Loading every kernel before play, since the first use of one would stall the game."""

from wildkin.scenario import commands as c
from wildkin.server.game.game import Game
from wildkin.server.protocol.requests import GetFrame
from wildkin.server.views.frame import frame
from wildkin.world import World


def rehearse() -> None:
    game = Game(World("garden"))
    game.advance(1)
    for command in (
        c.Edit(id=0, needs={"hunger": 0}),
        c.PlaceFood(food="apple", to=0, x=1, y=1),
        c.Move(id=0, x=1, y=1),
        c.PlaceFood(food="apple", to=0, x=1, y=1),
        c.PickUp(id=0),
        c.Drop(id=0, x=1, y=1),
        c.PickUpThing(id=0),
        c.RaiseLand(amount=0.1, x=1, y=1),
    ):
        game.apply(None, command)
    frame(game, GetFrame(ask="frame", left=0, top=0, right=8, bottom=8))
