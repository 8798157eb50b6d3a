"""The field guide: a page about a pack, on the map where it lived."""

from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from wildkin.lab.reports import portraits
from wildkin.lab.reports.page import data_address, write_page
from wildkin.plot.land import Ground
from wildkin.runtime.tables import Array
from wildkin.scenario.fauna import Pack, PackedSpecies
from wildkin.sim.heredity.settings import Gene
from wildkin.world import World


class GeneBar(NamedTuple):
    """Spans are shares of the gene's range."""

    name: str
    about: str
    mean: float
    founders: tuple[float, float]
    members: tuple[float, float]  # the middle 80%

    @property
    def shift(self) -> float:
        return abs(sum(self.members) - sum(self.founders)) / 2


class Entry(NamedTuple):
    species: PackedSpecies
    look: dict[str, Any]
    genes: list[GeneBar]  # the most changed first
    dots: list[tuple[float, float, int]]  # its haunts, in tiles


def write_guide(path: Path, pack: Pack, world: World, pack_file: Path) -> None:
    write_page(
        path,
        "field_guide.html",
        checksummed=[pack_file],
        script=portraits.script(),
        source=pack.source,
        entries=[_entry(species, world) for species in pack.species],
        colours={name: terrain.colour for name, terrain in world.scenario.terrain.items()},
        map=world.scenario.map,
        land=_png(Ground.of(world).picture),
    )


def _entry(species: PackedSpecies, world: World) -> Entry:
    genes = world.scenario.biologies[species.kind].genes
    bars = [_bar(species, name, gene) for name, gene in genes.items()]
    return Entry(
        species,
        portraits.look_of(world, species.kind, species.genes),
        sorted(bars, key=lambda bar: -bar.shift),
        [(*world.scenario.map.to_tiles(it.x, it.y), it.count) for it in species.habitat.haunts],
    )


def _bar(species: PackedSpecies, name: str, gene: Gene) -> GeneBar:
    usual = np.quantile([genome[name] for genome in species.genomes], (0.1, 0.9))
    low, high = gene.range
    founders, members = (np.array([gene.start or gene.range, usual]) - low) / (high - low or 1)
    return GeneBar(name, gene.about, species.genes[name], tuple(founders), tuple(members))


def _png(picture: Array) -> str:
    file = BytesIO()
    Image.fromarray(picture).save(file, "PNG")
    return data_address("png", file.getvalue())
