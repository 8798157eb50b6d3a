"""What genomes look like."""

from typing import Any

from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Biology
from wildkin.server.protocol.replies import Look
from wildkin.sim.body.appearance import features
from wildkin.sim.body.settings import FEATURES, Figure


def source_of(biology: Biology, part: str) -> Any:
    """The number or the gene's name that sets a part of the drawing."""
    return getattr(biology.figure if part in Figure.model_fields else biology.looks, part)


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
