"""What an animation keeps of one moment, in memory and in a checkpoint."""

import json
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import polars as pl

from wildkin.plot.land import Crowd, Ground
from wildkin.runtime.files import replacing
from wildkin.world import World


class Shot(NamedTuple):
    tick: int
    time: float
    ground: Ground
    crowd: Crowd

    @classmethod
    def of(cls, world: World) -> Self:
        return cls(world.tick, world.time, Ground.of(world), Crowd.of(world, "species"))

    def write(self, path: Path) -> None:
        picture, colours, extent, unit = self.ground
        facts = self.tick, self.time, picture.shape, colours, extent, unit, self.crowd.total
        with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            archive.writestr("facts", json.dumps(facts))
            archive.writestr("picture", picture.tobytes())
            archive.writestr("creatures", self.crowd.creatures.write_ipc(None).getvalue())
            archive.writestr("spawners", self.crowd.spawners.write_ipc(None).getvalue())

    @classmethod
    def read(cls, path: Path) -> Self:
        with ZipFile(path) as archive:
            tick, time, shape, colours, extent, unit, total = json.loads(archive.read("facts"))
            picture = np.frombuffer(archive.read("picture"), np.uint8).reshape(shape)
            creatures, spawners = (
                pl.read_ipc(archive.read(it)) for it in ("creatures", "spawners")
            )
        ground = Ground(picture, colours, tuple(extent), unit)
        return cls(tick, time, ground, Crowd(creatures, spawners, total))
