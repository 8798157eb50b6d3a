"""The two stored formats that carry creatures between worlds: a pack, and one exported creature."""

import json
import re
import unicodedata
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, ConfigDict, FailFast, Field, ValidationError, model_validator
from pydantic_core import from_json, to_json

from wildkin.scenario.fields import LONG, Colour, Name, Point, Range, Section, Whole, setting
from wildkin.scenario.formats import refuse_newer, since, values_in
from wildkin.scenario.problems import first_fault, first_problem, show

FORMAT = 1
# By the format that it makes, a step that rewrites a pack or a creature of the one before.
STEPS: dict[int, Callable[[dict[str, Any]], None]] = {}
MAX_SPECIES = 1000
MAX_GENOMES = 1000  # of one species
DEFAULT_GENERATIONS, MAX_GENERATIONS = 40, 100_000
_SHARE = (0, 1)
_COUNT = (1, 1_000_000_000)
MAX_PACK_BYTES = 64_000_000
MAX_PACK_VALUES = 5_000_000


def _species_name(text: str) -> str:
    # Such a name is safe as it stands in a spreadsheet cell.
    if not re.fullmatch(r"[^\W\d_][\w '-]{0,39}", text):
        raise ValueError(
            f"must be up to 40 letters, digits, spaces, ' and -, a letter first, not {show(text)}."
        )
    return text


def _from_one_to(most: int) -> AfterValidator:
    def check(rows: list[Any]) -> list[Any]:
        if not 1 <= len(rows) <= most:
            raise ValueError(f"must have from 1 to {most:,} entries, not {len(rows):,}.")
        return rows

    return AfterValidator(check)


SpeciesName = Annotated[str, AfterValidator(_species_name)]
Genome = dict[Name, float]


class Part(Section):
    """An object in a pack or a creature. A developer's own keys are kept, and mean nothing here."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _readable(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for key in given.keys() - cls.model_fields.keys():
            if (meant := str(key).lower()) in cls.model_fields:
                raise ValueError(f"has the key {key}. Write it in lower case, as {meant}.")
        return cls._upgraded(given)

    @classmethod
    def _upgraded(cls, given: dict[str, Any]) -> dict[str, Any]:
        return given


class Stored(Part):
    """A whole document, which says what it is and in which format."""

    TYPE: ClassVar[str]
    OTHERWISE: ClassVar[str]  # what to say of any other document

    type: str = setting(..., "What it is.")
    format: Whole = setting(..., "The number of the format.", (1, 2**31))
    wildkin: str = setting(..., "The version that wrote it.")

    @classmethod
    def heading(cls) -> dict[str, Any]:
        return {"type": cls.TYPE, "format": FORMAT, "wildkin": version("wildkin")}

    @classmethod
    def _upgraded(cls, given: dict[str, Any]) -> dict[str, Any]:
        refuse_newer(given, FORMAT)
        if given.get("type") != cls.TYPE:
            raise ValueError(f'{cls.OTHERWISE}, which has "type": "{cls.TYPE}".')
        try:  # a copy that can go into a save, with accents spelt as a scenario's are
            given = dict(from_json(unicodedata.normalize("NFC", to_json(given).decode())))
        except ValueError as error:
            raise ValueError(f"is not plain JSON data ({error}). Mend that value.") from None
        if given.get("format") in range(1, FORMAT):
            for step in since(given["format"], STEPS):
                try:
                    step(given)
                except (AttributeError, LookupError, TypeError) as error:
                    raise ValueError(f"is not as its format has it ({error!r}).") from None
            given["format"] = FORMAT
        return given


def _unwritten_if_empty(default: Any, about: str) -> Any:
    return Field(default, description=about, exclude_if=lambda value: not value)


class Genotype(Part):
    """What a creature passes on, if that is more than its genes. A list has its copies."""

    alleles: dict[str, Annotated[list[Name], FailFast(), _from_one_to(2)]] = setting(
        {}, "By locus."
    )
    copies: dict[Name, Annotated[list[float], FailFast(), _from_one_to(2)]] = setting(
        {}, "By plain gene."
    )


class ExportedCreature(Stored):
    """What `world.export` gives: enough to make the creature again in another world."""

    TYPE = "wildkin.creature"
    OTHERWISE = "is not an exported creature. Get one from world.export(id)"

    kind: Name = setting(..., "The name of its kind.")
    species: SpeciesName = setting(..., "Its species' name in the world that it came from.")
    age: float = setting(..., "Its age in seconds.", (0, LONG))
    sex: Literal["female", "male"] | None = _unwritten_if_empty(None, "If its kind has sexes.")
    genes: Genome = setting(..., "Its genes, by name.")
    genotype: Genotype | None = _unwritten_if_empty(
        None, "From a world of diploids, loci or environment."
    )
    needs: dict[Name, float] = setting(..., "The levels of its needs, by name.", _SHARE)


class Source(Part):
    scenario: str = setting(..., "The name of the scenario that it evolved in.")
    seed: Whole = setting(..., "That world's seed.")
    time: float = setting(..., "Simulated seconds that it ran.")
    generation: float = setting(..., "The mean generation of its creatures.")


class Extent(Part):
    """As the scenario's map had them."""

    width: Whole = setting(..., "Tiles from west to east.", _COUNT)
    height: Whole = setting(..., "Tiles from north to south.", _COUNT)
    scale: float = setting(..., "Units in one tile.")
    origin: Point = setting(..., "Where the north-west corner is, in units.")


class SpeciesBody(Part):
    size: float = setting(..., "Its bulk, where 1 is usual.")
    speed: float = setting(..., "Units a second at a run, in its prime.")
    sight: float = setting(..., "How far it sees at best, in units.")
    flee_range: float = setting(..., "How near a hunter comes before it runs, in units.")
    cohesion: float = setting(..., "Its pull toward its kin, against 1 for going straight on.")
    life_span: float = setting(..., "Seconds until it dies of old age.")


class SpeciesDiet(Part):
    plants: float = setting(..., "The share of its gut that is for plants.", _SHARE)
    carrion: float = setting(..., "The share for carrion.", _SHARE)
    prey: float = setting(..., "The share for fresh kills.", _SHARE)
    foods: dict[Name, float] = setting(..., "Its taste for each food that it will eat.", _SHARE)


class Haunt(Part):
    x: float = setting(..., "Where one of a group stood, in units.")
    y: float = setting(..., "The same, southward.")
    count: Whole = setting(..., "How many the group held.", _COUNT)


class SpeciesHabitat(Part):
    terrain: dict[Name, float] = setting(..., "The share of its members on each terrain.", _SHARE)
    elevation: Range = setting(..., "The elevations between which 80% of them were.", _SHARE)
    haunts: Annotated[list[Haunt], FailFast()] = setting(
        ..., "Where they were, the largest group first."
    )


class SpeciesLooks(Part):
    stance: Literal["upright", "four_legged"] = setting(..., "Its build.")
    height: float = setting(..., "Its greatest height, in units.")
    coat: Colour = setting(..., "The colour of its coat.")
    eyes: Colour = setting(..., "The colour of its eyes.")
    legs: float = setting(..., "From squat to leggy.", _SHARE)
    girth: float = setting(..., "From lean to round.", _SHARE)
    ears: float = setting(..., "From short ears to long.", _SHARE)
    stripes: float = setting(..., "From plain to boldly striped.", _SHARE)
    spots: float = setting(..., "From plain to thickly spotted.", _SHARE)
    voice: float = setting(..., "From gruff to piping.", _SHARE)


class PackedSpecies(Part):
    name: SpeciesName = setting(..., "Its name.")
    kind: Name = setting(..., "The kind whose rules it lives by.")
    guild: Literal["grazer", "scavenger", "hunter"] = setting(..., "What most of it are.")
    description: str = setting(..., "One line, made from its genes.")
    population: Whole = setting(..., "How many there were, with eggs.", _COUNT)
    body: SpeciesBody = setting(..., "What its mean genome can do.")
    diet: SpeciesDiet = setting(..., "What its mean genome can eat.")
    habitat: SpeciesHabitat = setting(..., "Where its members were.")
    looks: SpeciesLooks = setting(..., "What its mean genome looks like.")
    genes: Genome = setting(..., "The mean of each gene.")
    genomes: Annotated[list[Genome], FailFast(), _from_one_to(MAX_GENOMES)] = setting(
        ..., "An even sample of its members' genes, before any environment."
    )
    genotypes: Annotated[list[Genotype], FailFast()] = _unwritten_if_empty(
        [], "For each of those, from a world of diploids, loci or environment."
    )


class Pack(Stored):
    """A bestiary: the species of one world at one moment."""

    TYPE = "wildkin.fauna"
    OTHERWISE = "is not a fauna pack. Make one with `wildkin fauna`"

    source: Source = setting(..., "The world that it came from.")
    map: Extent = setting(..., "That world's map, in whose units its lengths and places are.")
    species: Annotated[list[PackedSpecies], FailFast(), _from_one_to(MAX_SPECIES)] = setting(
        ..., "The living species, the most numerous first."
    )

    def as_file(self) -> bytes:
        return f"{self.model_dump_json(indent=1)}\n".encode()


def read_pack(path: Path) -> dict[str, Any]:
    """A fault is a ValueError, worded to follow the path."""
    content = _read_json(path)
    if not isinstance(content, dict):
        raise ValueError(f"{Pack.OTHERWISE}.")
    try:
        return Pack.model_validate(content).model_dump()
    except ValidationError as error:
        problem = first_problem(error, Pack)
        if not problem.key:
            raise ValueError(problem.problem) from None
        raise ValueError(f"has a fault{_which_species(error)}: {problem}") from None


def _which_species(error: ValidationError) -> str:
    match first_fault(error)["loc"]:
        case ("species", int(place), *_):
            return f" in species number {place + 1}"
    return ""


def _read_json(path: Path) -> Any:
    with path.open("rb") as file:
        content = file.read(MAX_PACK_BYTES + 1)
    if len(content) > MAX_PACK_BYTES or values_in(content) > MAX_PACK_VALUES:
        raise ValueError(
            f"is over {MAX_PACK_BYTES:,} bytes or {MAX_PACK_VALUES:,} values, a pack's limit.",
        )
    try:
        return json.loads(content)
    except UnicodeDecodeError:
        raise ValueError("is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not valid JSON ({error}). {_mend(error)}") from None


def _mend(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError) and re.fullmatch(
        r"\d,\d", error.doc[error.pos - 2 : error.pos + 1]
    ):
        return "Write decimals with a point, and no commas in a number."
    return "Mend it, or make it again."
