"""The two stored formats that carry creatures between worlds: a pack, and one exported creature."""

import re
from importlib.metadata import version
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, model_validator

from wildkin.scenario.problems import show
from wildkin.scenario.settings import LONG, Colour, Name, Range, Section, Whole, setting

FORMAT = 1
MOST_SPECIES = 1000
MOST_GENOMES = 1000  # of one species
DEFAULT_GENERATIONS, MOST_GENERATIONS = 40, 100_000
_SHARE = (0, 1)
_COUNT = (1, 1_000_000_000)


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


class Stored(Section):
    format: Whole = setting(..., "The number of the format.", (1, FORMAT))
    wildkin: str = setting(..., "The version that wrote it.")

    @model_validator(mode="before")
    @classmethod
    def _readable(cls, given: Any) -> Any:
        """Checked first, as a newer format may differ in anything else."""
        number = given.get("format") if isinstance(given, dict) else None
        if isinstance(number, int | float) and number > FORMAT:
            raise ValueError(
                f"was written by Wildkin {given.get('wildkin')} in format {number}, and this is "
                f"{version('wildkin')}, which reads up to format {FORMAT}. Upgrade Wildkin."
            )
        return given


class ExportedCreature(Stored):
    """What `world.export` gives: enough to make the creature again in another world."""

    kind: Name = setting(..., "The name of its kind.")
    species: SpeciesName = setting(..., "Its species' name in the world that it came from.")
    age: float = setting(..., "Its age in seconds.", (0, LONG))
    genes: Genome = setting(..., "Its genes, by name.")
    needs: dict[Name, float] = setting(..., "The levels of its needs, by name.", _SHARE)


class Origin(Section):
    scenario: str = setting(..., "The name of the scenario that it evolved in.")
    seed: Whole = setting(..., "That world's seed.")
    time: float = setting(..., "Simulated seconds that it ran.")
    generation: float = setting(..., "The mean generation of its creatures.")


class SpeciesBody(Section):
    size: float = setting(..., "Its bulk, where 1 is usual.")
    speed: float = setting(..., "Units a second at a run, in its prime.")
    sight: float = setting(..., "How far it sees at best, in units.")
    flee_range: float = setting(..., "How near a hunter comes before it runs, in units.")
    cohesion: float = setting(..., "Its pull toward its kin, against 1 for going straight on.")
    life_span: float = setting(..., "Seconds until it dies of old age.")


class SpeciesDiet(Section):
    plants: float = setting(..., "The share of its gut that is for plants.", _SHARE)
    carrion: float = setting(..., "The share for carrion.", _SHARE)
    prey: float = setting(..., "The share for fresh kills.", _SHARE)
    foods: dict[Name, float] = setting(..., "Its taste for each food that it will eat.", _SHARE)


class Haunt(Section):
    x: float = setting(..., "Where one of a group stood, in units.")
    y: float = setting(..., "The same, southward.")
    count: Whole = setting(..., "How many the group held.", _COUNT)


class SpeciesHabitat(Section):
    terrain: dict[Name, float] = setting(..., "The share of its members on each terrain.", _SHARE)
    elevation: Range = setting(..., "The elevations between which 80% of them were.", _SHARE)
    haunts: list[Haunt] = setting(..., "Where they were, the largest group first.")


class SpeciesLooks(Section):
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


class PackedSpecies(Section):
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
    genomes: Annotated[list[Genome], _from_one_to(MOST_GENOMES)] = setting(
        ..., "An even sample of its members' genes."
    )


class Pack(Stored):
    """A bestiary: the species of one world at one moment."""

    origin: Origin = setting(..., "Where it came from.")
    species: Annotated[list[PackedSpecies], _from_one_to(MOST_SPECIES)] = setting(
        ..., "The living species, the most numerous first."
    )

    def as_file(self) -> bytes:
        return f"{self.model_dump_json(indent=1)}\n".encode()
