"""A sample of the living as a VCF file."""

import gzip
import os
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import numpy as np

from wildkin.lab.measures.loci import Names, Place, living_alleles, loci_named, places_of
from wildkin.lab.measures.sample import NAME, Where, sample_of
from wildkin.lab.measures.source import Source, open_past
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing, writing_to
from wildkin.runtime.tables import Array
from wildkin.world import World

MAX_POSITION = 2**31 - 1
_OPENING = "##fileformat=VCFv4.2\n##source=Wildkin\n"
_FIELDS = """\
##INFO=<ID=ALLELES,Number=R,Type=String,Description="The scenario's names for REF and each ALT">
##INFO=<ID=CM,Number=1,Type=Float,Description="Position on the chromosome, in centimorgans">
##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype. The first allele is from parent_a">
#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT"""
_BLOCK = 0xFF00  # bytes: even if they don't shrink, they fit in a block of BGZF
_BLOCK_HEADER = bytes.fromhex("1f8b08040000000000ff060042430200")


def write_vcf(
    source: Source,
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    size: int | None = None,
    seed: int = 0,
    where: Where | None = None,
    loci: Names = None,
    replace: bool = False,
) -> Path:
    """Write the phased genotypes of a kind's living, or of `size` of them drawn at random.

    `where` is an area or a condition, as in `fst`. A path that ends in .vcf.gz is compressed as
    bgzip would. A file that this function didn't write is kept, unless `replace` is true.
    """
    if not isinstance(path, str | os.PathLike) or not str(path).endswith((".vcf", ".vcf.gz")):
        raise WildkinError(f"path must end in .vcf or .vcf.gz, not {str(path)!r}.")
    path, world = Path(path), open_past(source).world
    kind, sample = sample_of(world, kind, size, seed, where)
    places = places_of(world.scenario, [kind], loci_named(world.scenario, loci))
    if not places:
        raise WildkinError(f"loci: the kind {kind} has none of those.")
    if places[-1].position > MAX_POSITION:
        raise WildkinError(f"The map is too long for VCF, at {places[-1].name}. Shorten it.")
    with writing_to(path):
        if path.exists() and not replace and not _is_ours(path):
            raise WildkinError(
                f"{path}: is not a VCF that Wildkin wrote. Choose another name, "
                "or pass replace=True."
            )
    names, alleles = sample.select(NAME)["name"].to_list(), living_alleles(world, sample, places)
    with replacing(path) as draft, draft.open("wb") as file:
        lines = (f"{line}\n".encode() for line in _lines(world, names, places, alleles))
        file.writelines(_in_blocks(lines) if path.suffix == ".gz" else lines)
    return path


def _is_ours(path: Path) -> bool:
    with suppress(OSError, EOFError, zlib.error):
        if path.is_file():  # as reading a pipe would wait for ever
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
                return file.read(len(_OPENING)) == _OPENING.encode()
    return False


def _lines(
    world: World, names: list[str], places: Sequence[Place], alleles: Array
) -> Iterator[str]:
    yield f"{_OPENING}##scenario={quote(world.scenario.name, errors='replace')}"
    yield f"##seed={world.seed}\n##seconds={world.time}"
    for contig, end in {place.contig: place.position for place in places}.items():
        yield f"##contig=<ID={contig},length={end + 2}>"  # an allele has up to three bases
    yield "\t".join([_FIELDS, *names])
    for place, copies in zip(places, alleles.T, strict=True):
        reference, *others = place.bases
        info = f"ALLELES={','.join(place.alleles)}"
        if place.centimorgans is not None:
            info += f";CM={place.centimorgans:.9g}"
        calls = map("|".join, np.transpose(copies).astype(str).tolist())
        site = place.contig, str(place.position), place.name, reference, ",".join(others)
        yield "\t".join([*site, ".", "PASS", info, "GT", *calls])


def _in_blocks(lines: Iterator[bytes]) -> Iterator[bytes]:
    """BGZF: small gzip members that state their size, so that bcftools and tabix can index them."""
    waiting = bytearray()
    for line in lines:
        waiting += line
        while len(waiting) > _BLOCK:
            yield _block(waiting[:_BLOCK])
            del waiting[:_BLOCK]
    yield _block(waiting)
    yield _block(bytearray())  # which marks the end


def _block(text: bytearray) -> bytes:
    body = zlib.compress(text, wbits=-15) + struct.pack("<II", zlib.crc32(text), len(text))
    return _BLOCK_HEADER + struct.pack("<H", len(_BLOCK_HEADER) + len(body) + 1) + body
