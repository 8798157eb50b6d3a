"""Playing a game again from its scenario, its seed and its commands alone."""

from wildkin.game.game import Game
from wildkin.world import World, world_of


def replay(game: Game) -> World:
    played = world_of(game.world)
    assert not played.complete_from()["commands"]
    world = World(game.story.origin, played.seed)
    for tick, command in played.commands():
        world.step(tick - world.tick)
        world.apply(command)
    world.step(played.tick - world.tick)
    return world
