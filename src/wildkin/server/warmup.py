"""Loading kernels before play, since the first use of one would stall the game."""

from wildkin import commands as c
from wildkin.game.game import Game
from wildkin.game.inside import engine_of, frame_of, journal_of
from wildkin.records.frames.events import EventReader
from wildkin.records.frames.picture import in_tiles
from wildkin.scenario.schema import Scenario
from wildkin.server.frames import browser_frame
from wildkin.server.protocol.requests import GetFrame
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
_PLAYER = c.PlaceActor(name="player", x=1, y=1)


def rehearse_for_player(first: Scenario) -> None:
    """A first run opens the garden, and needn't wait for the kernels that only others use."""
    _play(World("garden") if first.name == "garden" else _with_every_faculty())


def rehearse_for_host() -> None:
    """A host may load any world, or change any rule, so this leaves no kernel out."""
    world = _with_every_faculty()
    world.apply(_PLAYER)
    _play(world)
    world.creatures()
    engine = engine_of(world)
    frame_of(world, in_tiles(engine, None), 0.0, EventReader(engine, journal_of(world)))


def _with_every_faculty() -> World:
    control = {"genes.red.group": "coat", "genetics.shuffled": "coat"}
    return World("living-world", overrides={"map.width": 48, "map.height": 48, **control})


def _play(world: World) -> None:
    game = Game(world)
    engine_of(world).counters.last_hatching = 1  # as if an egg were due
    game.advance(10)
    for command in _BY_HAND:
        game.apply(None, command)
    browser_frame(game, GetFrame(ask="frame"))
