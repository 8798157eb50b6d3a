"""Loading kernels ahead of need, since compiling or loading one on first use would stall a game.

A kernel's types come from its first call, so the warm-up plays a short scene in a small world.
tests/test_warmup.py fails if the scene leaves any kernel out.
"""

import gc
from functools import cache

import numpy as np

from wildkin import commands as c
from wildkin.engine.engine import Engine
from wildkin.engine.orders import DONE, RULES, steps_of
from wildkin.features.emotions.report import emotions
from wildkin.features.taming.bonds import pair
from wildkin.features.wounds.tables import State
from wildkin.records.columns import read, world_columns
from wildkin.records.frames.pace import Pace
from wildkin.records.frames.picture import EVERYWHERE, picture, read_creatures, read_things
from wildkin.runtime.backend.linking import CAN_LINK
from wildkin.scenario.fauna import Genotype
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Biology
from wildkin.sim.body.alteration import drop_plans
from wildkin.sim.body.appearance import features
from wildkin.sim.heredity.implanting import implant
from wildkin.simulation import Simulation

_MAX_TICKS = 500
_PLANTED = {"plants.orchard": {"food": "apple"}, "breeding.incubation": 1}
_SMALL = {"map.width": 32, "map.height": 32}
# The settings that turn on whatever living-world leaves off.
EVERY_FEATURE: dict[str, object] = {"genes.red.group": "coat", "genetics.shuffled": "coat"} | {
    f"{name}.enabled": True
    for name, field in Biology.model_fields.items()
    if "enabled" in getattr(field.annotation, "model_fields", ())
}
EVERY_FEATURE |= {"time.day": 600, "seasons.summer": {"days": 1}, "numbers.range": [1, 1000]}
EVERY_FEATURE |= {"objects.den": {"offers": "shelter"}, "actions.shelter": {"verb": "shelter"}}
EVERY_FEATURE |= {"breeding.litter": 2}
EVERY_FEATURE |= {"kinds.hunter.numbers.range": [8, 1000]}  # so that some immigrate
_BY_HAND = (
    c.Edit(id=0, needs={"hunger": 0}),
    c.PlaceFood(food="apple", to=0, x=1, y=1),
    c.Move(id=0, x=1, y=1),
    c.PlaceFood(food="apple", to=0, x=1, y=1),
    c.PickUp(id=0),
    c.Drop(id=0, x=1, y=1),
    c.PickUpThing(id=0),
    c.Remove(id=1),
    c.SetElevation(x=1, y=1, elevation=[[0.5]]),
)

_BY_A_HOST = (
    c.PlaceActor(name="player", x=1, y=1),
    c.Hurt(id=2, amount=0.1, by="player"),
    c.MakeNoise(x=1, y=1),
    c.PlaceFood(food="carcass", x=1, y=1, bait=True),
    c.Harvest(id=1, energy=1),
    c.RemoveThing(id=1),
    c.Tame(id=3, by="player"),
    c.Stay(id=3),
    c.SetFree(id=3),
)


@cache
def warm_up(scenario: str | None = None, *, for_host: bool = False) -> None:
    """Load the kernels that a shipped scenario and commands use, by default for every feature.

    `for_host` adds the kernels of actors and of a host's frames.
    """
    overrides = _SMALL if scenario else _SMALL | EVERY_FEATURE | _PLANTED
    world = Simulation(load_scenario(scenario or "living-world", overrides), seed=0)
    if for_host:
        for order in _BY_A_HOST:
            world.apply(order)
    world.step(10)
    for command in _BY_HAND:
        world.apply(command)
    _breed(world)
    _load_rules(world.engine, for_host)
    drop_plans(world.engine.state)  # as some changes of settings do
    engine, first = world.engine, np.arange(1)
    implant(engine, range(1), Genotype())
    for column in world_columns(engine, "table").values():
        read(engine, column, first)
    read_creatures(engine, first)
    read_things(engine, first)
    features(engine, engine.state.creatures["kind"][first], engine.state.genes[first])
    if for_host:
        picture(engine, EVERYWHERE, 0.0, world.journal.logs["events"].columns[0])
        Pace(1).run(0, 0, world.step)
        pair(engine.model, State.of(engine), engine.scratch, 0, 1)  # Breed could be refused
    if for_host and CAN_LINK:  # a host's world may grow until it uses its threads
        engine.make_room()
        engine.pool.team = 2
        engine.step(world.schedule.kernels, 1)
    if for_host and not scenario:  # a table imports Polars, which takes a while
        emotions(engine)
    if for_host:
        # Loading leaves a full collection due, and it takes a tenth of a second. After this one,
        # the next comes only once the lasting objects have grown by a quarter.
        gc.collect()


def _load_rules(engine: Engine, for_host: bool) -> None:
    """A rule does nothing once its command is done. The scene has run the other steps."""
    engine.scratch.outcome[0].code = DONE
    for command in c.COMMANDS.values():
        if for_host or command.timed or not command.native:
            engine.run(*(step for step in steps_of(command) if step in RULES))


def _breed(world: Simulation) -> None:
    """Release a crowd that wishes to mate, and step until it has young."""
    first = world.engine.state.creatures[0]
    kind, x, y = world.engine.names.kinds[first.kind], float(first.x), float(first.y)
    world.apply(c.Spawn(kind=kind, x=x, y=y, count=12, needs={"mating": 0, "hunger": 1}))
    while not world.engine.counters.births and world.tick < _MAX_TICKS:
        world.step()
