"""The small worlds that fixtures are made of, and that the fuzzer starts from."""

from pathlib import Path

import numpy as np

import wildkin
from tests.staging import game_of
from wildkin import commands as c
from wildkin.world import world_of

SMALL = {
    "map.width": 16,
    "map.height": 14,
    "limits.history": 4,
    "limits.census": 20,
    "limits.births_and_deaths": 20,
    "limits.events": 30,
}
_MAX_TICKS = 10_000


def count_naps(view):
    view["naps"] = view["naps"] + 1
    view.state["ticks"] += 1


SYSTEMS = {"count_naps": count_naps}


def small(scenario, overrides=None):
    """With at most three founders of each kind."""
    rules, few = wildkin.load_scenario(scenario), {}
    for name, kind in rules.kinds.items():
        few[f"kinds.{name}"] = {"per_1000_tiles": 0, "count": min(3, rules.number_of(kind))}
    if rules.map.heightmap:  # which must keep its proportions
        few["map.height"] = round(SMALL["map.width"] * rules.map.height / rules.map.width)
    return wildkin.World(scenario, seed=1, overrides=SMALL | few | (overrides or {}))


def lived_in(scenario, overrides=None):
    """A small world that has had births, deaths and commands."""
    world = small(scenario, overrides)
    kind, x, y = world.creatures()["kind", "x", "y"].row(0)
    rules = world.scenario.biologies[kind]
    keen = {need: 0 if need == "mating" else 1 for need in rules.needs}
    world.apply(c.SetAbundance(level=2))
    group = 24 if rules.sexes.enabled else 3  # a few could run out of males
    while world.births().is_empty():
        assert world.tick < _MAX_TICKS, f"Nothing is born in {scenario}."
        world.apply(c.Spawn(kind=kind, x=x, y=y, count=group, needs=keen))
        world.step(150)
    world.apply(c.Hurt(id=world.creatures()["id"][0], amount=1))
    world.step(7)
    return world


def everything():
    """What no shipped scenario has: a picture, units, a pack, a system, and every command."""
    source = lived_in("living-world")
    heights = np.linspace(0, 1, SMALL["map.width"]) * np.ones((SMALL["map.height"], 1))
    world = lived_in(
        "living-world",
        {
            "map.heightmap": heights,
            "map.scale": 2,
            "map.origin": [-10, 5],
            "fauna": source.fauna() | {"x_mod": "Zoë's"},
            "kinds.grazer.actions.lounge": {"verb": "use"},
            "objects.bench": {"offers": "lounge", "count": 1},
            "objects.den": {"offers": "shelter"},
            "kinds.grazer.actions.shelter": {"verb": "shelter"},
            "kinds.grazer.home.enabled": True,
            "kinds.grazer.pack.enabled": True,
            "kinds.hunter.numbers.range": [4, 9],
            "kinds.hunter.immigration.enabled": True,
            "fences.hurdle": {"height": 1},
            "time.day": 600,
            "parameters": {"dose": 0.5, "site": "Zoë's", "is_control": True},
            "interventions": [{"minute": 60, "command": "spawn", "kind": "grazer", "x": 9, "y": 9}],
        },
    )
    world.add_column("naps", start=1)
    world.add_log("naps")
    world.add_system(count_naps, state={"ticks": 0, "beds": np.eye(2)})
    for command in _every_command(world, source.export(source.creatures()["id"][0])):
        world.apply(command)
    world.step(7)
    return world


def diploids():
    """All of genetics, and an intervention that repeats."""
    repeats = {"interventions.0": {"x": 8, "y": 7, "every": 0.1, "until": 60}}
    return lived_in(
        Path(__file__).parents[1] / "diploids.toml", repeats | {"limits.population": 500}
    )


def _every_command(world, creature):
    here, corner = {"x": 10, "y": 20}, {"x": 18, "y": 30}
    yield c.Cull(kind="grazer", share=0.1, by="body.size", first="lowest", carcass=True)
    yield c.Spawn(kind="grazer", count=4, genes={"speed": 2}, needs={"hunger": 0.5}, **here)
    yield c.Release(creature=creature, **here)
    first, second, third, fourth = world.creatures()["id"][-4:]
    spawner = world.spawners()["spawner"][0]
    yield from (c.Edit(id=first, needs={"hunger": 0.2}), c.Feed(id=first, energy=1))
    yield from (c.Move(id=first, **here), c.PickUp(id=first), c.Drop(id=first, **here))
    yield from (c.PickUp(id=second), c.Remove(id=fourth))
    yield from (c.TakeControl(id=first), c.GiveBack(id=first))
    yield from (c.TakeControl(id=third), c.Steer(id=third, x=20, y=10))
    yield from (c.PlaceFood(food="apple", **here), c.PlaceObject(object="bench", **here))
    bench = world.objects()["id"][-1]
    yield from (c.PickUpThing(id=bench), c.DropThing(id=bench, **here))
    yield from (c.RemoveSpawners(**corner), c.PlaceSpawner(spawner=spawner, **here))
    yield from (c.RaiseLand(amount=-0.1, **corner), c.SetSeaLevel(level=0.15))
    yield from (c.SetElevation(elevation=[[0.5, 0.6]], **corner), c.Block(width=4, **corner))
    yield from (c.Unblock(**corner), c.PaintTerrain(terrain="water", **corner))
    yield from (c.PlaceActor(name="ghost", **corner), c.RemoveActor(name="ghost"))
    yield c.PlaceActor(name="Zoë", role={"grazer": "threat"}, radius=9, x=8, y=20)
    yield c.Hurt(id=first, amount=0.3, by="Zoë")
    yield from (c.MakeNoise(by="Zoë", **here), c.SetDate(hour=9))
    yield c.BuildFence(fence="hurdle", x=10, y=10, to_x=18, to_y=10)
    yield c.RemoveFences(x=11, y=10)
    yield c.PlaceFood(food="carcass", bait=True, **here)
    bait = world.food()["id"].max()
    yield from (c.Harvest(id=bait, energy=5), c.RemoveThing(id=bench))
    ready = {"genes": creature["genes"], "needs": {"hunger": 1}, "age": 60}
    yield c.Spawn(kind="grazer", count=2, **ready, **here)
    doe, buck = world.creatures()["id"].sort()[-2:]
    yield from (c.JoinPack(id=doe, mate=buck), c.PlaceObject(object="den", **here))
    yield c.MoveIn(id=doe, home=world.objects()["id"].max())
    yield from (c.Tame(id=doe, by="Zoë"), c.Tame(id=buck, by="Zoë"), c.Breed(id=doe, mate=buck))
    yield from (c.Stay(id=doe), c.Follow(id=doe), c.SetFree(id=buck))
    yield c.Configure(overrides={"genes.venom": {"range": [0, 1]}})


def game():
    """A challenge, rewound, with a name, a chronicle, a twin and a future."""
    played = game_of(small("challenge-parting"))
    played.story.name = "Fern Vale"
    played.rename(0, "Zoë")
    while not played.story.chronicle:
        assert played.world.tick < _MAX_TICKS, "Nothing is chronicled."
        played.advance(100)
    played.fork()
    played.advance(20)
    played.apply("me", c.PickUp(id=world_of(played.world).creatures()["id"][0]))
    played.advance(20)
    played.seek(played.world.tick - 30)
    return played
