"""Evolving wildlife ahead of time, and writing it down as a pack and a field guide."""

import os
from pathlib import Path
from typing import Any

from wildkin.core.errors import WildkinError
from wildkin.lab.fauna.evolution import evolve
from wildkin.lab.fauna.files import check_free, write
from wildkin.scenario.fauna import DEFAULT_GENERATIONS
from wildkin.world import World


def evolve_fauna(
    world: World,
    *,
    generations: int = DEFAULT_GENERATIONS,
    out: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Run a world for more generations, and return its pack. With `out`, a .json file, write the
    pack there and its field guide beside it."""
    if not isinstance(world, World):
        raise WildkinError(f'evolve_fauna takes a world, such as World("habitats"), not {world!r}.')
    if out is not None:
        check_free(Path(out))
    for _ in evolve(world, generations):
        pass
    return world.fauna() if out is None else write(world, Path(out)).model_dump(mode="json")
