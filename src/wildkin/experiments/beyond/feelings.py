"""The claims of calls and emotions: alarms save lives, each emotion has its cause, fear repels."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from wildkin.commands import Edit, PlaceSpawner, Remove, Spawn
from wildkin.experiments.beyond import scenes
from wildkin.experiments.beyond.scenes import CLEARING
from wildkin.experiments.claims import AtLeast, Claim, below_control, percent, spread
from wildkin.experiments.experiment import (
    SPREADS,
    Chart,
    Reproduction,
    Table,
    bands,
    dots,
    spreads,
)
from wildkin.experiments.runs import Run, Runs
from wildkin.world import World

ALARM_SECONDS = 90
ALARM_SIDE = 80
FEAR_MINUTES = 2
VICTIMS = 8
NEAR = 4  # tiles from an attack
_GROVES = ((12, 20), (28, 20))
_LOOK_SECONDS = 5
HALF, ALL, MUTE = "half heed alarms", "all heed alarms", "all are mute"
STAGED, COUNTERPART = "staged scenes", "their counterparts"
FEARFUL = {kind: f"fearful, {mind} mind" for kind, mind in scenes.MINDS.items()}
FEARLESS = {kind: f"fearless, {mind} mind" for kind, mind in scenes.MINDS.items()}
_KILLED = {
    "listeners_killed": "Listeners killed",
    "deaf_killed": "The deaf killed",
    "all_killed": "All prey killed",
}
_SPEECH = "Speech is left for future work."
_EMOTIONS = "Emotions from beliefs and desires are left for future work."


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
    world = World("coevolution-paper", seed, overrides=settings)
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


def _claims(runs: Runs) -> Iterator[Claim]:
    controls = {
        "their deaf neighbours": runs.of(HALF, "deaf_killed").alias("the deaf half"),
        "if all are mute": runs.of(MUTE, "listeners_killed"),
    }
    for others, control in controls.items():
        yield Claim(
            claim=f"Where half are deaf, prey that heed alarms are killed less often than {others}",
            paper=_SPEECH,
            measure=f"The share that hunters kill in the wild's first {ALARM_SECONDS} s, "
            "of a half of the founding prey",
            ours=runs.of(HALF, "listeners_killed"),
            control=control,
            rule=below_control,
            show=percent,
        )
    yield Claim(
        claim="Where all heed alarms, fewer are killed than where all are mute",
        paper=_SPEECH,
        measure=f"The share of all founding prey that hunters kill in {ALARM_SECONDS} s",
        ours=runs.of(ALL, "all_killed"),
        control=runs.of(MUTE, "all_killed"),
        rule=below_control,
        show=percent,
    )
    for emotion, scene in scenes.SCENES.items():
        only_staged = (runs.of(STAGED, emotion) > 0) & (runs.of(COUNTERPART, emotion) == 0)
        yield Claim(
            claim=f"{emotion.capitalize()} arises in its scene, and not in the counterpart",
            paper=_EMOTIONS,
            measure=f"Both minds feel it when {scene.staged}, and neither if {scene.counterpart}",
            ours=pl.Series(STAGED, only_staged),
            rule=AtLeast(1),
        )
    for kind, mind in scenes.MINDS.items():
        yield Claim(
            claim=f"Fear keeps a {mind} mind away from where it was attacked",
            paper=_EMOTIONS,
            measure=f"The share of the next {FEAR_MINUTES} minutes spent within "
            f"{NEAR} tiles of the attack, which was in a grove of apples",
            ours=runs.of(FEARFUL[kind], "near"),
            control=runs.of(FEARLESS[kind], "near"),
            rule=below_control,
            show=percent,
        )


def _charts(runs: Runs) -> Iterator[Chart]:
    yield dots(runs, "Alarm calls", [HALF, ALL, MUTE], _KILLED)
    titles = {"near": "Share near the attack", "distance": "Tiles from it", "stores": "Stores"}
    yield bands(runs, "After an attack", [*FEARFUL.values(), *FEARLESS.values()], titles)


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "Who gains by alarms",
        f"Shares of the founding prey. The dead are those of any cause. {SPREADS}",
        spreads(runs, (HALF, ALL, MUTE), _KILLED | {"listeners_dead": "Listeners dead"}, percent),
    )
    yield Table(
        "Each emotion at its height",
        f"{SPREADS} A scene gives the lesser of the two minds' intensities, and its counterpart "
        "the greater.",
        [
            {"Emotion": emotion, "Scene": scene.staged, "In the counterpart": scene.counterpart}
            | {arm.capitalize(): spread(runs.of(arm, emotion)) for arm in (STAGED, COUNTERPART)}
            for emotion, scene in scenes.SCENES.items()
        ],
    )


PART = Reproduction(
    title="Speech and emotions",
    arms={
        HALF: partial(alarms, calling=True),
        ALL: partial(alarms, calling=True, heeding_every=1),
        MUTE: partial(alarms, calling=False),
        STAGED: partial(scenes.play_all, staged=True),
        COUNTERPART: partial(scenes.play_all, staged=False),
        **{arm: partial(fear, kind=kind, gain=1) for kind, arm in FEARFUL.items()},
        **{arm: partial(fear, kind=kind, gain=0) for kind, arm in FEARLESS.items()},
    },
    claims=_claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "Alarms: the comparison of listeners with the deaf in one world was chosen on seeds below "
        "1001. There, alarms that most prey heeded did not lower the kills for each prey over four "
        "minutes.",
    ],
)
