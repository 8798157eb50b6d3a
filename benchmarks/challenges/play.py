"""Plays a challenge as the game would: under the referee, and at a person's rate."""

from collections.abc import Callable, Iterable, Iterator

import wildkin
from wildkin.commands import Command
from wildkin.game.referee import Referee, Verdict, require_allowed
from wildkin.scenario.loader import ScenarioSource
from wildkin.world import simulation_of

COMMAND_SECONDS = 1  # of simulated time after each command: a person's rate, with no pausing

Moves = Iterator[Command | float]
# A script looks at the world, which it must not change, and yields commands or seconds to wait.
Script = Callable[[wildkin.World], Iterable[Command | float]]


def idle(world: wildkin.World) -> Iterable[Command | float]:
    return ()


def play(scenario: ScenarioSource, script: Script, seed: int | None = None) -> Verdict:
    """By default on the challenge's own seed. Once the script ends, the player only watches."""
    rules = wildkin.load_scenario(scenario)
    if not rules.challenge:
        raise wildkin.WildkinError(f"{rules.name} has no [challenge] table.")
    world = wildkin.World(rules, rules.challenge.seed if seed is None else seed)
    simulation, referee, moves = simulation_of(world), Referee(), iter(script(world))
    while not referee.ending:
        move = next(moves, 60)
        if not isinstance(move, int | float):
            require_allowed(simulation, move)
            world.apply(move)
            move = COMMAND_SECONDS
        for _ in range(rules.ticks(move)):
            world.step()
            referee.watch(simulation)
            if referee.ending:
                break
    return referee.verdict(simulation)
