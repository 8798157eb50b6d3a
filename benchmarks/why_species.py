"""Does Why name the cause that was staged, and leave neutral genes alone?

python -m benchmarks.why_species [--seeds 20] [--first-seed 1001] [--verbose]
"""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

import wildkin
from benchmarks.seeds import parse
from wildkin.lab.workers.processes import in_parallel
from wildkin.measures import why_species

PASTURE = Path(__file__).with_name("pasture.toml")
MINUTES = 8  # about 10 generations
NEUTRAL = {f"neutral_{number}": {"range": [0, 1], "start": [0.2, 0.8]} for number in range(10)}
MAX_FALSE = 0.1  # of the neutral genes that moved
MIN_NAMED = 0.8  # of a stage's worlds


def killer(count: int, dodge: float) -> dict[str, Any]:
    """A kind that never breeds or dies, and kills at a steady rate."""
    return {
        "about": "",
        "count": count,
        "relative_age": [0.5, 0.5],
        "diet": {"plants": 0, "prey": 1},
        "body": {"life_span": 1e5, "starves": False, "speed": 1.8, "weapon": 100, "frailty": 0},
        "hunting": {"dodge": dodge},
        "actions": {
            "graze": False,
            "mate": False,
            "hunt": {"verb": "hunt", "bias": 1, "range": 4, "pace": 2, "reach": 2, "duration": 2},
        },
    }


class Stage(NamedTuple):
    overrides: dict[str, Any]
    gene: str = ""
    direction: int = 1
    through: str = ""
    killer: str | None = None  # a kind


STAGES = {
    "killers take the slow": Stage(
        {
            "kinds.vole.parts.legs": {"start": [0.1, 0.6], "effects": {"speed": 2.2}},
            # Crowding limits these voles. If food did, legs would save them from hunger too.
            "kinds.vole.body": {"upkeep": 0, "running_cost": 0},
            "kinds.vole.breeding.free": True,
            "kinds.vole.comfort": {"territory": 3, "rivalry": "kind", "rivals": 6, "fall": 0.5},
            "kinds.chaser": killer(8, dodge=2),
            "kinds.lurker": killer(2, dodge=0),  # a decoy, which takes fast and slow alike
        },
        "legs",
        through="hunted",
        killer="chaser",
    ),
    "hunger favours a gut": Stage(
        {
            "genes.gut_grass": {"range": [0, 1], "start": [0.3, 1], "budget": "gut"},
            "genes.gut_moss": {"range": [0, 1], "start": [0.2, 0.6], "budget": "gut"},
            "diet.plants": 0,
            "diet.shares": {"grass": "gut_grass", "moss": "gut_moss"},
        },
        "gut_grass",
        through="starvation",
    ),
    "cold favours a coat": Stage(
        {
            "terrain.land.cold": 1,
            "parts.coat": {"start": [0, 0.5], "upkeep": 0.02, "effects": {"warmth": 20}},
        },
        "coat",
        through="starvation",
    ),
    "a useless part costs": Stage(
        {"parts.antlers": {"start": [0.2, 0.7], "upkeep": 0.4}}, "antlers", -1, "starvation"
    ),
    "some breed faster": Stage(
        {"genes.pause": {"range": [10, 40], "start": [15, 35]}, "breeding.interval": "pause"},
        "pause",
        -1,
        "births",
    ),
    "nothing": Stage({}),
}


def staged(stage: Stage, seed: int, minutes: float = MINUTES) -> wildkin.World:
    world = wildkin.World(PASTURE, seed, overrides={"genes": NEUTRAL} | stage.overrides)
    world.run(minutes=minutes)
    return world


def trial(stage: Stage, seed: int) -> tuple[bool, int, int, str]:
    """Whether it led with the cause, the neutral genes that moved, those blamed, and its words."""
    world = staged(stage, seed)
    species = dict(world.species().select("kind", "id").rows())
    why = why_species(world, species["vole"])
    truth = (stage.gene, stage.direction, "selected", stage.through, species.get(stage.killer))
    is_named = any(
        (it.gene, np.sign(it.after - it.before), it.verdict, it.through, it.killer) == truth
        for it in why.changes[:1]
    )
    moved = [it for it in why.changes if it.gene in NEUTRAL]
    blamed = sum(it.verdict in ("selected", "opposed") for it in moved)
    return is_named, len(moved), blamed, str(why)


def share(count: int, among: int) -> str:
    low, high = stats.binomtest(count, among).proportion_ci() if among else (0, 1)
    return f"{count} of {among} (95%: {low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verbose", action="store_true", help="print every answer")
    options, seeds = parse(parser, count=20)
    jobs = [partial(trial, stage, seed) for stage in STAGES.values() for seed in seeds]
    trials, missed = in_parallel(jobs, options.workers), False
    for number, (name, stage) in enumerate(STAGES.items()):
        named, moved, blamed, texts = zip(*trials[number * len(seeds) :][: len(seeds)], strict=True)
        cause = f"named in {share(sum(named), len(seeds))}; " * bool(stage.gene)
        print(f"{name}: {cause}selection claimed on {sum(blamed)} of {sum(moved)} neutral genes")
        missed |= bool(stage.gene) and np.mean(named) < MIN_NAMED
        if options.verbose:
            print(*(f"    {text}" for text in texts), sep="\n")
    _, moved, blamed, _ = zip(*trials, strict=True)
    print(f"Neutral genes that moved, and were blamed: {share(sum(blamed), sum(moved))}")
    print(f"Worlds with any such claim: {share(int(np.count_nonzero(blamed)), len(trials))}")
    sys.exit(bool(missed or sum(blamed) > MAX_FALSE * sum(moved)))


if __name__ == "__main__":
    main()
