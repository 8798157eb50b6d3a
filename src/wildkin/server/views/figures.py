"""What genomes look like, and what actions look like."""

from typing import Any, get_args

import numpy as np

from wildkin.core.rows import Array
from wildkin.model.codes import Verb
from wildkin.model.engine import Engine
from wildkin.model.laws import trait
from wildkin.scenario.biology import Action, Biology
from wildkin.scenario.figure import Figure
from wildkin.server.protocol.replies import Look, Pose
from wildkin.server.protocol.tables import FEATURES

POSES: tuple[Pose, ...] = get_args(Pose)
_COAT = ("red", "green", "blue")  # these are colours as they stand, since hunters see them too
_POSE_OF_VERB: dict[str, Pose] = {
    "eat": "eat",
    "hunt": "chase",
    "mate": "dance",
    "visit": "drink",
    "stay": "idle",
    "flee": "flee",
    "roam": "walk",
    "explore": "walk",
    "talk": "talk",
    "use": "play",
}


def pose_of(action: Action) -> Pose:
    if action.alertness < 1:
        return "sleep"
    dry_visit = action.verb == "visit" and action.terrain != "water"
    return "idle" if dry_visit else _POSE_OF_VERB[action.verb]


def poses(engine: Engine, creatures: Array) -> Array:
    """Codes in POSES."""
    names, code = engine.names, POSES.index
    doing = np.full((len(names.kinds), len(names.actions) + 1), code("idle"))  # the last is NONE's
    for kind, biology in enumerate(engine.scenario.biologies.values()):
        for name, action in biology.actions.items():
            doing[kind, names.actions.index(name)] = code(pose_of(action))
    kinds, actions = creatures["kind"], creatures["action"]
    verbs = np.pad(engine.model.actions["verb"], ((0, 0), (0, 1)), constant_values=Verb.STAY)
    on_the_spot = np.isin(verbs[kinds, actions], (Verb.STAY, Verb.FLEE, Verb.HUNT))
    tiles = engine.state.terrain[creatures["y"].astype(int), creatures["x"].astype(int)]
    cases = {
        "egg": creatures["born"] > engine.tally.tick,
        "held": creatures["held"],
        "swim": ~engine.model.terrains["walkable"][tiles],
        "wait": creatures["waiting"],
        "walk": ~(creatures["arrived"] | on_the_spot),
    }
    return np.select(list(cases.values()), list(map(code, cases)), doing[kinds, actions])


def source_of(biology: Biology, part: str) -> Any:
    """The number or the gene's name that sets a part of the drawing."""
    return getattr(biology.figure if part in Figure.model_fields else biology.looks, part)


def features(engine: Engine, kinds: Array, genomes: Array) -> Array:
    """[creature, feature], from 0 to 1. A gene counts by its place in its range."""
    shares = np.empty((len(kinds), len(FEATURES)), np.float32)
    for kind, biology in enumerate(engine.scenario.biologies.values()):
        if not (members := np.flatnonzero(kinds == kind)).size:
            continue
        for column, feature in enumerate(FEATURES):
            value = source_of(biology, feature)
            if isinstance(value, str):
                low, high = (0, 1) if feature in _COAT else biology.genes[value].range
                value = (genomes[members, engine.names.genes.index(value)] - low) / (
                    high - low or 1
                )
            shares[members, column] = value
    return shares.clip(0, 1)


def looks(engine: Engine, kinds: Array, guilds: Array, genomes: Array) -> list[Look]:
    """As young adults."""
    rules = [biology.figure for biology in engine.scenario.biologies.values()]
    return [
        Look(
            stance=rules[kind].stance,
            guild=guild,
            height=trait(engine.model.kinds[kind].looks.height, genome),
            fade=0,
            **dict(zip(FEATURES, shares.tolist(), strict=True)),
        )
        for kind, guild, genome, shares in zip(
            kinds.tolist(), guilds.tolist(), genomes, features(engine, kinds, genomes), strict=True
        )
    ]
