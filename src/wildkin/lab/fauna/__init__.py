"""Evolving wildlife ahead of time, and writing it down as a pack and a field guide."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from wildkin.lab.fauna.evolution import evolve
from wildkin.lab.fauna.files import claimed, write
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fauna import DEFAULT_GENERATIONS
from wildkin.world import World


def evolve_fauna(
    world: World,
    *,
    generations: int = DEFAULT_GENERATIONS,
    out: str | os.PathLike[str] | None = None,
    replace: bool = False,
) -> dict[str, Any]:
    """Run a world for more generations, and return its pack. With `out`, a .json file, write the
    pack there and its field guide beside it. Only `replace` lets it replace edited files."""
    if not isinstance(world, World):
        raise WildkinError(f'evolve_fauna takes a world, such as World("habitats"), not {world!r}.')
    with ExitStack() as stack:
        claim = (
            None
            if out is None
            else stack.enter_context(claimed(Path(out), replace, "replace=True"))
        )
        for _ in evolve(world, generations):
            pass
        if out is None or claim is None:
            return world.fauna()
        return write(world, Path(out), claim).model_dump(mode="json")
