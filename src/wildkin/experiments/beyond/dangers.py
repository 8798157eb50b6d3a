"""What alarm calls and fear do for those that are hunted."""

import numpy as np
import polars as pl

from wildkin.experiments.beyond.scenes import CLEARING
from wildkin.experiments.runs import Run
from wildkin.scenario.commands import Edit, PlaceSpawner, Remove, Spawn
from wildkin.world import World

ALARM_SECONDS = 90
ALARM_SIDE = 80
FEAR_MINUTES = 2
VICTIMS = 8
NEAR = 4  # tiles from an attack
_GROVES = ((12, 20), (28, 20))
_LOOK_SECONDS = 5


def alarms(seed: int, calling: bool, heeding_every: int = 2) -> Run:
    """The wild's founders, with alarms as the only calls. Hunters overhear them, by default.

    Of the prey, one in `heeding_every` heeds every alarm, and the rest are deaf to them.
    """
    calls = {"enabled": True, "food": 0, "mating": 0, "heeds_alarm": "heed"}
    settings = {
        "map.width": ALARM_SIDE,
        "map.height": ALARM_SIDE,
        "genes.heed": {"range": [0, 1], "weight": 0},
        "calls": calls | ({} if calling else {"alarm": 0}),
    }
    world = World("wild", seed, overrides=settings)
    listens = pl.col("id") % heeding_every == 0
    prey = world.creatures().filter(pl.col("guild") != "hunter").select("id", listens=listens)
    for creature, heeds in prey.rows():
        world.apply(Edit(id=creature, genes={"heed": float(heeds)}))
    world.run(ALARM_SECONDS / 60)
    fates = prey.join(world.deaths(), "id", "left")
    killed, dead = pl.col("cause").eq_missing("hunted"), pl.col("cause").is_not_null()
    shares = fates.select(
        listeners_killed=killed.filter("listens").mean(),
        deaf_killed=killed.filter(~pl.col("listens")).mean(),
        listeners_dead=dead.filter("listens").mean(),
        all_killed=killed.mean(),
    )
    return Run(shares.row(0, named=True))


def fear(seed: int, kind: str, gain: float) -> Run:
    """Hungry creatures are each attacked once in one of two groves, by a hunter that then goes."""
    world = World(CLEARING, seed, overrides={"emotions.fear": gain, "body.upkeep": 0.6})
    for x, y in _GROVES:
        world.apply(PlaceSpawner(spawner="tree", x=x, y=y))
    world.run(0.5)
    for x, y in _GROVES[0] + np.random.default_rng(seed).uniform(-2, 2, (VICTIMS, 2)):
        world.apply(Spawn(kind=kind, x=x, y=y, needs={"hunger": 0.5}))
        world.apply(Spawn(kind="hunter", x=x, y=y, needs={"hunger": 0.3}))
    world.run(0.01)
    for hunter in world.creatures().filter(kind="hunter")["id"]:
        world.apply(Remove(id=hunter))
    attacks = world.memories().filter(what="danger").select("id", "x", "y")
    distance = (
        (pl.col("x") - pl.col("x_right")) ** 2 + (pl.col("y") - pl.col("y_right")) ** 2
    ) ** 0.5
    looks: list[pl.DataFrame] = []
    for _ in range(FEAR_MINUTES * 60 // _LOOK_SECONDS):
        world.run(_LOOK_SECONDS / 60)
        victims = world.creatures().join(attacks, "id")
        looks.append(
            victims.select(
                time=pl.lit((len(looks) + 1.0) * _LOOK_SECONDS),
                near=(distance < NEAR).mean(),
                distance=distance.mean(),
                stores=pl.col("need_hunger").mean(),
            )
        )
    series = pl.concat(looks)
    return Run(series.drop("time").mean().row(0, named=True), series)
