"""A whole scenario."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import create_model

from wildkin.features.fungi.settings import Fungi
from wildkin.features.scent.settings import Air, Scent
from wildkin.scenario.biology import Biology
from wildkin.scenario.biology_checks import check_biology
from wildkin.scenario.challenge import Challenge
from wildkin.scenario.challenge_checks import check_challenge
from wildkin.scenario.fauna import Pack
from wildkin.scenario.fields import Maybe, Range, Rows, Section, Whole, Words, merged, setting
from wildkin.scenario.interventions import Interventions
from wildkin.scenario.limits import MAX_CREATURES, check_rows, check_size
from wildkin.scenario.problems import SettingError
from wildkin.scenario.world_checks import check_world
from wildkin.sim.land.settings import WITH_WALLS, Food, Map, Object, Spawner, Terrain


class Limits(Section):
    """Bounds on a world's growth and memory."""

    population: Whole = setting(
        2_000_000, "Births past this are refused, and counted.", (1, MAX_CREATURES)
    )
    history: Whole = setting(20_000, "Rows of history kept in memory.", (2, 1_000_000))
    census: Whole = setting(200_000, "Rows of the census kept in memory.", (2, MAX_CREATURES))
    births_and_deaths: Whole = setting(200_000, "Rows of each kept in memory.", (2, MAX_CREATURES))
    species: Whole = setting(
        10_000, "With this many alive none splits, and each refusal is an event.", (1, 1_000_000)
    )
    events: Whole = setting(20_000, "Events kept in memory.", (2, MAX_CREATURES))
    commands: Whole = setting(100_000, "Commands kept in memory.", (2, 1_000_000))


class Time(Section):
    """The clock."""

    tick: float = setting(0.1, "Simulated seconds in one tick.", (0.001, 1))
    day: float = setting(0, "Seconds from noon to noon; 0 for endless noon.", (0, 1_000_000))
    history_interval: float = setting(5, "Seconds between rows of history.", (0.001, 1_000_000))


class Species(Section):
    """How species are told apart. A distance between genomes is 1 less their similarity."""

    threshold: float = setting(
        0.2,
        "Clusters whose centres are further apart are two species. At half of it, two merge.",
        (0.001, 1),
    )
    interval: float = setting(10, "Seconds between looks at each species.", (0.001, 1_000_000))
    least_members: Whole = setting(5, "The fewest that can found a species.", (1, 100))
    confirmations: Whole = setting(3, "Looks in a row that must find the split.", (1, 1000))
    interbreeding: float = setting(
        0.1,
        "The most couples that may span a split, as a share of those that random mating would "
        "give. Two species merge if that share is over halfway from this to 1.",
        (0, 1),
    )
    least_crosses: Whole = setting(
        5,
        "That share is judged once random mating would give this many such couples. At 0, "
        "clusters that have not bred yet can split.",
        (0, 100),
    )


class Founders(Section):
    about: str = setting(..., "What this kind is, in words.")
    per_1000_tiles: float = setting(0, "Founders, by area.", (0, 10_000))
    count: Whole = setting(0, "More founders, whatever the area.", (0, MAX_CREATURES))
    relative_age: Range = setting(
        (0, 0.6), "Founders' ages, as shares of their life spans.", (0, 1)
    )
    levels: Range = setting((0.6, 1), "The levels of founders' stores and needs.", (0, 1))


# A kind's changes are partial tables; they are validated once laid over the shared ones.
_CHANGES: dict[str, Any] = {
    name: (dict[str, Any], setting({}, f"Changes to {name} for this kind alone."))
    for name in Biology.model_fields
}


class Kind(create_model("KindBase", __base__=Founders, **_CHANGES)):  # type: ignore[misc]
    """A recipe for founders. Under it, any table about creatures can be changed for this kind
    alone, as in kinds.hunter.body.upkeep."""


class Scenario(Biology):
    """The validated rules of a world. Get one from `wildkin.load_scenario`."""

    name: Words = setting("untitled", "Its title. By default, the name of its file.")
    about: str = setting("", "One line about it.")
    fauna: Maybe[Pack] = setting(None, "A fauna pack's file, whose species are the founders.")
    time: Time = setting({}, "The clock.")
    limits: Limits = setting({}, "Bounds.")
    map: Map = setting({}, "The land.")
    terrain: Annotated[Rows[Terrain], WITH_WALLS] = setting({}, "Types of tile, by name.")
    foods: Rows[Food] = setting({}, "Foods, by name.")
    spawners: Rows[Spawner] = setting({}, "Plants that drop food, by name.")
    fungi: Fungi = setting({}, "Mushrooms.")
    objects: Rows[Object] = setting({}, "Things to use, by name.")
    scents: Rows[Scent] = setting({}, "Channels of scent, by name.")
    air: Air = setting({}, "The grid that holds scent.")
    species: Species = setting({}, "Telling species apart.")
    kinds: Rows[Kind] = setting({}, "Kinds of creature, by name.")
    interventions: Interventions = setting([], "Timed commands.")
    challenge: Maybe[Challenge] = setting(None, "A task for the player.")

    @cached_property
    def biologies(self) -> dict[str, Biology]:
        """Each kind's rules: the shared tables with the kind's own changes laid over them."""
        shared = {table: getattr(self, table) for table in Biology.model_fields}
        biologies = {}
        for name, kind in self.kinds.items():
            own = {table: changes for table in shared if (changes := getattr(kind, table))}
            try:
                biologies[name] = Biology(**merged(shared, own))
                check_biology(biologies[name], self)
            except SettingError as error:
                is_own = not error.key[1:] or error.key[1] in own.get(error.key[0], ())
                key = ("kinds", name, *error.key) if is_own else error.key
                raise SettingError(key, error.problem) from None
        return biologies

    def names(self, table: str) -> tuple[str, ...]:
        """The names of all kinds' genes, needs or actions."""
        everyone = (self, *self.biologies.values())
        return tuple(dict.fromkeys(name for rules in everyone for name in getattr(rules, table)))

    def by_area(self, per_1000_tiles: float) -> int:
        return round(per_1000_tiles * self.map.width * self.map.height / 1000)

    def number_of(self, row: Founders | Spawner | Object) -> int:
        return row.count + self.by_area(row.per_1000_tiles) + len(getattr(row, "at", ()))

    def ticks(self, seconds: float) -> int:
        """A length of time as a whole number of ticks, at least one."""
        return max(1, round(seconds / self.time.tick))

    def _check(self) -> None:
        check_rows(self)
        check_world(self)
        check_size(self)
        if self.challenge:
            check_challenge(self.challenge, self)
