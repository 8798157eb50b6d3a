"""The schema of a whole scenario, and the checks that span its sections."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Any

from pydantic import create_model

from wildkin.features.activity.settings import Activity
from wildkin.features.calls.settings import Calls
from wildkin.features.emotions.settings import Emotions
from wildkin.features.fences.settings import Fence
from wildkin.features.fighting.settings import Fighting
from wildkin.features.fungi.settings import Fungi, Stomach
from wildkin.features.homes.settings import Home
from wildkin.features.immigration.settings import Immigration
from wildkin.features.infection.settings import Infection
from wildkin.features.memory.settings import Knowledge
from wildkin.features.moving.settings import Flight
from wildkin.features.numbers.settings import Numbers
from wildkin.features.packs.settings import Packs
from wildkin.features.parenting.settings import Parenting
from wildkin.features.scent.settings import Air, Scent, Smell
from wildkin.features.seasons.settings import Season, Seasonal
from wildkin.features.sexes.settings import Sexes
from wildkin.features.taming.settings import Taming
from wildkin.runtime.errors import suggest
from wildkin.scenario import units
from wildkin.scenario.challenge import Challenge
from wildkin.scenario.commands import BODY_CRITERIA
from wildkin.scenario.fauna import Pack
from wildkin.scenario.fields import (
    Document,
    Maybe,
    NumberOrGene,
    Range,
    Rows,
    Section,
    Whole,
    Words,
    check_limit,
    merged,
    require,
    setting,
)
from wildkin.scenario.gaits import all_gaits
from wildkin.scenario.hooks import Footprint, Scope
from wildkin.scenario.interventions import Interventions, check_periods
from wildkin.scenario.limits import (
    MAX_CREATURES,
    MAX_ENTRIES,
    MAX_GAITS,
    MAX_KINDS_CONFIGURED,
    MAX_PATH_TILES,
    MAX_THINGS,
)
from wildkin.scenario.loci import Locus, Site, check_loci, sites_of
from wildkin.scenario.parameters import Parameters
from wildkin.scenario.problems import SettingError, section_in, show
from wildkin.sim.body.settings import Body, Eyes, Figure, Looks, Mortality, Part
from wildkin.sim.food.settings import Climate, Diet, Hunting, Plant
from wildkin.sim.heredity.settings import Breeding, Comfort, Gene, Genetics, check_gene_names
from wildkin.sim.land.settings import (
    WITH_WALLS,
    Food,
    Map,
    Moving,
    Object,
    Spawner,
    Terrain,
    check_required_rows,
)
from wildkin.sim.mind.settings import Action, Flocking, Mind, Need

_HISTORY_A_GENE = 6  # a mean and a deviation for each guild
_NEAR_MISS = 0.6  # how alike two names are; wolves and wolf just count
GUILD_NAMES = ("grazer", "scavenger", "hunter")


class Limits(Section):
    """Bounds on a world's growth and memory."""

    population: Whole = setting(
        2_000_000, "Births past this are refused, and counted.", (1, MAX_CREATURES)
    )
    history: Whole = setting(20_000, "Rows of history kept in memory.", (2, 1_000_000))
    census: Whole = setting(
        200_000,
        "Rows kept in memory of each log by species, such as the census.",
        (2, MAX_CREATURES),
    )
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
    pace_of_life: float = setting(
        1,
        "How many times as fast creatures grow up, breed and age. Plants grow "
        "as many times as fast, and all but hunters burn as many times as much. A hunter's body "
        "and young cost less instead, yet hunters dwindle at a quick pace. "
        "Walking, thirst, sleep and the calendar stay as they are.",
        (0.1, 10),
    )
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


class Biology(Document):
    """All the settings of one kind of creature."""

    loci: Rows[Locus] = setting({}, "Loci, by name.")  # they are checked before their genes
    genes: Rows[Gene] = setting({}, "The genome, by name.")
    genetics: Genetics = setting({}, "Variation.")
    body: Body = setting({}, "Physical laws.")
    parts: Rows[Part] = setting({}, "Parts of the body, by name.")
    mortality: Mortality = setting({}, "Death by chance.")
    moving: Moving = setting({}, "Where it can go, and how fast.")
    flight: Flight = setting({}, "Flying.")
    eyes: Eyes = setting({}, "Sight.")
    looks: Looks = setting({}, "Appearance.")
    figure: Figure = setting({}, "Its drawing in the game.")
    diet: Diet = setting({}, "Feeding.")
    eats: Rows[NumberOrGene] = setting(
        {},
        "Its appetite for kinds, guilds, foods and actors, by name. If it has an appetite for "
        "any kind or guild, it hunts only those. If not, it goes by hunting.prey, except for "
        "those that it names with 0.",
        (0, 1),
    )
    fears: Rows[NumberOrGene] = setting(
        {},
        "The share of its range of fleeing at which it flees kinds, guilds and actors, by name. Of "
        "the creatures that are not named, it flees those that would hunt it.",
        (0, 1),
    )
    hunting: Hunting = setting({}, "Attacks.")
    fighting: Fighting = setting({}, "Fighting back.")
    taming: Taming = setting({}, "Being tamed.")
    stomach: Stomach = setting({}, "Eating mushrooms.")
    mind: Mind = setting({}, "Choice.")
    knowledge: Knowledge = setting({}, "Memory, exploring and gossip.")
    calls: Calls = setting({}, "Alarm, food and mating calls.")
    emotions: Emotions = setting({}, "Emotions, from beliefs and desires.")
    infection: Infection = setting({}, "A sickness that spreads by contact.")
    flocking: Flocking = setting({}, "Steering.")
    smell: Smell = setting({}, "Leaving and following scent.")
    comfort: Comfort = setting({}, "Well-being.")
    breeding: Breeding = setting({}, "Mates and young.")
    sexes: Sexes = setting({}, "Females and males.")
    numbers: Numbers = setting({}, "A range for how many there are.")
    immigration: Immigration = setting({}, "Arrivals from beyond the map.")
    seasonal: Seasonal = setting({}, "Its own year.")
    activity: Activity = setting({}, "Its hours of activity.")
    parenting: Parenting = setting({}, "Young that follow a parent, and parents that defend them.")
    pack: Packs = setting({}, "Keeping together, and hunting together.")
    home: Home = setting({}, "A burrow or a den.")
    needs: Rows[Need] = setting({}, "Needs, by name.")
    actions: Rows[Action] = setting({}, "Actions, by name.")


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

    max_rows = 100


class Scenario(Biology):
    """The validated rules of a world. Get one from `wildkin.load_scenario`."""

    name: Words = setting("untitled", "Its title. By default, the name of its file.")
    about: str = setting("", "One line about it.")
    fauna: Maybe[Pack] = setting(None, "A fauna pack's file, whose species are the founders.")
    time: Time = setting({}, "The clock.")
    limits: Limits = setting({}, "Bounds.")
    map: Map = setting({}, "The land.")
    terrain: Annotated[Rows[Terrain], WITH_WALLS] = setting({}, "Types of tile, by name.")
    fences: Rows[Fence] = setting({}, "Types of fence, by name.")
    foods: Rows[Food] = setting({}, "Foods, by name.")
    spawners: Rows[Spawner] = setting({}, "Plants that drop food, by name.")
    plants: Rows[Plant] = setting({}, "Plants that cover the ground, by name.")
    climate: Climate = setting({}, "Slow changes of moisture.")
    seasons: Rows[Season] = setting({}, "The parts of the year, by name and in order.")
    fungi: Fungi = setting({}, "Mushrooms.")
    objects: Rows[Object] = setting({}, "Things to use, by name.")
    scents: Rows[Scent] = setting({}, "Channels of scent, by name.")
    air: Air = setting({}, "The grid that holds scent.")
    species: Species = setting({}, "Telling species apart.")
    kinds: Rows[Kind] = setting({}, "Kinds of creature, by name.")
    interventions: Interventions = setting([], "Timed commands.")
    challenge: Maybe[Challenge] = setting(None, "A task for the player.")
    parameters: Parameters = setting({}, "Your own values, by name.")

    @cached_property
    def biologies(self) -> dict[str, Biology]:
        """Each kind's rules: the shared tables with the kind's own changes laid over them."""
        shared = {table: getattr(self, table) for table in Biology.model_fields}
        biologies = {}
        for name, kind in self.kinds.items():
            own = {table: changes for table in shared if (changes := getattr(kind, table))}
            try:
                biology = biologies[name] = _with_parts(Biology(**merged(shared, own)))
                check_gene_names("", biology, biology.genes)
                _check_relations(self, biology)
                for key, section in _sections(dict(biology)):
                    check_gene_names(key, section, biology.genes)
                    section.check_in(Scope(key, self, name, biology))
            except SettingError as error:
                is_own = not error.key[1:] or error.key[1] in own.get(error.key[0], ())
                blamed = ("kinds", name, *error.key) if is_own else error.key
                raise SettingError(blamed, error.problem) from None
        return biologies

    @cached_property
    def named_actors(self) -> tuple[str, ...]:
        """The names in `eats` and `fears` that are of no guild, kind or food."""
        named = (name for it in self.biologies.values() for name in (*it.eats, *it.fears))
        known = (*GUILD_NAMES, *self.kinds, *self.foods)
        return tuple(name for name in dict.fromkeys(named) if name not in known)

    @cached_property
    def has_company(self) -> bool:
        """Whether any kind has parents that care, a pack or a home."""
        kinds = self.biologies.values()
        return any(it.parenting.enabled or it.pack.enabled or it.home.enabled for it in kinds)

    @cached_property
    def is_shuffled(self) -> bool:
        return any(it.genetics.shuffled for it in self.biologies.values())

    @cached_property
    def has_sexes(self) -> bool:
        return any(it.sexes.enabled for it in self.biologies.values())

    @cached_property
    def largest_litter(self) -> int:
        return max(it.breeding.largest_litter(it.genes) for it in self.biologies.values())

    @cached_property
    def sites(self) -> tuple[Site, ...]:
        """All kinds' loci, with each of a series apart."""
        return sites_of(self)

    @cached_property
    def allele_count(self) -> int:
        return sum(len(site.alleles) for site in self.sites)

    @cached_property
    def ploidy(self) -> int:
        """The greatest of any kind."""
        return max(it.genetics.ploidy for it in self.biologies.values())

    @cached_property
    def has_genotypic_values(self) -> bool:
        """Whether a creature's genes can differ from what its genotype alone gives."""
        kinds = self.biologies.values()
        return any(gene.has_environment or gene.sex for it in kinds for gene in it.genes.values())

    @cached_property
    def has_genotypes(self) -> bool:
        """Whether there is more to any creature's heredity than its genes."""
        return self.ploidy > 1 or bool(self.sites) or self.has_genotypic_values

    def names(self, table: str) -> tuple[str, ...]:
        """The names of all kinds' genes, needs or actions."""
        everyone = (self, *self.biologies.values())
        return tuple(dict.fromkeys(name for rules in everyone for name in getattr(rules, table)))

    @property
    def criteria(self) -> tuple[str, ...]:
        """What a cull can go by."""
        return (*BODY_CRITERIA, *self.names("genes"))

    def by_area(self, per_1000_tiles: float) -> int:
        return round(per_1000_tiles * self.map.width * self.map.height / 1000)

    def number_of(self, row: Founders | Spawner | Object) -> int:
        return row.count + self.by_area(row.per_1000_tiles) + len(getattr(row, "at", ()))

    def ticks(self, seconds: float) -> int:
        """A length of time as a whole number of ticks, at least one."""
        return max(1, round(seconds / self.time.tick))

    def is_timed(self, command: str, setting: str, name: str) -> bool:
        """Return whether an intervention gives a command for one kind, food or other row."""
        rows = (row for row in self.interventions if row.command == command)
        return any(getattr(row.change, setting) == name for row in rows)

    def _check(self) -> None:
        _check_rows(self)
        check_periods(self.interventions, self.time.tick)
        require(
            self.kinds,
            "kinds",
            'is empty, so nothing could live here. Add a kind, or begin with extends = "wild".',
        )
        check_required_rows(self.terrain, self.foods)
        _check_places(self)
        check_loci(self)
        for section, scope in sections(self):
            section.check_in(scope)
        _check_size(self)


# By table, for those that have named rows. The world's tables come first.
MAX_ROWS = {
    name: row.max_rows
    for name in sorted(Scenario.model_fields, key=lambda name: name in Biology.model_fields)
    if (row := section_in(Scenario.model_fields[name].annotation))
    if issubclass(row, Section) and row.max_rows
}


def _with_parts(biology: Biology) -> Biology:
    """Give each part its gene, if none is declared, and its place in the drawing."""
    parts = biology.parts.items()
    genes = {
        name: Gene(range=(0, 1), start=part.start, about=part.about)
        for name, part in parts
        if name not in biology.genes
    }
    figure = biology.figure.model_copy(update={it.drawn: name for name, it in parts if it.drawn})
    return biology.model_copy(update={"genes": biology.genes | genes, "figure": figure})


def _check_relations(scenario: Scenario, biology: Biology) -> None:
    """Actors are named as a world runs, so only a near miss can be told from one."""
    for table, noun, foods in (
        ("eats", "kind, guild or food", scenario.foods),
        ("fears", "kind or guild", ()),
    ):
        known = (*GUILD_NAMES, *scenario.kinds, *foods)
        for name in sorted(getattr(biology, table).keys() - known):
            near = get_close_matches(name.lower(), known, n=1, cutoff=_NEAR_MISS)
            hint = f"Did you mean {near[0]}? An actor's name must be less like it." if near else ""
            require(
                not (near or name in (*scenario.foods, "plants", "carrion", "prey")),
                table,
                f"names {show(name)}, which is not a {noun}. {hint or suggest(name, known)}",
            )


def _sections(tables: dict[str, Any]) -> Iterator[tuple[str, Section]]:
    for table, content in tables.items():
        if isinstance(content, dict):
            rows = (row for row in content.items() if isinstance(row[1], Section))
            yield from ((f"{table}.{name}", row) for name, row in rows)
        elif isinstance(content, Section):
            yield table, content


def sections(scenario: Scenario, kind: str = "") -> Iterator[tuple[Section, Scope]]:
    """Yield each section and row of one kind's settings or, with no kind, of the world's."""
    biology = scenario.biologies[kind] if kind else None
    world = (table for table in scenario if table[0] not in Biology.model_fields)
    for key, section in _sections(dict(biology or world)):
        yield section, Scope(key, scenario, kind, biology)


def all_sections(scenario: Scenario) -> Iterator[tuple[Section, Scope]]:
    for kind in ("", *scenario.kinds):
        yield from sections(scenario, kind)


def footprint_of(scenario: Scenario) -> Footprint:
    """Add up the sections' memory. Kinds share their tables, so the largest need of each counts."""
    largest: dict[str, Footprint] = {}
    for section, scope in all_sections(scenario):
        if any(need := section.footprint(scope)) and section.is_on:
            largest[scope.key] = max(need, largest.get(scope.key, need))
    return Footprint(*map(sum, zip(*largest.values(), strict=True)))


def _check_places(scenario: Scenario) -> None:
    for table in ("spawners", "objects"):
        for name, row in getattr(scenario, table).items():
            try:
                for point in row.at:
                    units.point(scenario.map, *point)
            except SettingError as error:
                raise SettingError((table, name, "at"), error.problem) from None


def _check_rows(scenario: Scenario) -> None:
    """Count the rows before each kind's settings are made, which takes time for every row."""
    for table, most in MAX_ROWS.items():
        names = set(getattr(scenario, table))
        for kind in scenario.kinds.values() if table in Biology.model_fields else ():
            names.update(name for name, row in getattr(kind, table).items() if row is not False)
        require(
            len(names) <= most, table, f"has {len(names):,} rows. The limit is {most}: remove some."
        )


def _check_size(scenario: Scenario) -> None:
    """Check the products of settings, each of which may be within its own bounds."""
    _check_paths(scenario)
    _check_things(scenario)
    _check_creatures(scenario)
    configures = sum(row.command == "configure" for row in scenario.interventions)
    check_limit(
        configures * len(scenario.kinds),
        MAX_KINDS_CONFIGURED,
        "interventions",
        "changes of rules (configure commands times kinds)",
        "Join some of them.",
    )


def _check_paths(scenario: Scenario) -> None:
    actions = (act for rules in scenario.biologies.values() for act in rules.actions.values())
    visited = {action.terrain for action in actions if action.terrain}
    check_limit(
        len(visited) * scenario.map.width * scenario.map.height,
        MAX_PATH_TILES,
        "map",
        f"tiles of paths, to the {len(visited)} terrains that actions visit",
        "Shrink it, or visit fewer.",
    )
    gaits = len(all_gaits(scenario))
    mend = "Let more kinds move alike, or narrow the genes for moving.jump and moving.steepest."
    check_limit(gaits, MAX_GAITS, "kinds", "ways of moving", mend)
    check_limit(
        (gaits * (1 + len(visited)) - 1) * scenario.map.width * scenario.map.height,
        MAX_PATH_TILES,
        "map",
        f"tiles of paths, for {gaits} ways of moving",
        mend,
    )


def _check_things(scenario: Scenario) -> None:
    what = "pieces of food and objects on the map"
    things: float = sum(scenario.by_area(food.per_1000_tiles) for food in scenario.foods.values())
    check_limit(things, MAX_THINGS, "foods", what, "Lower per_1000_tiles.")
    things += sum(map(scenario.number_of, scenario.objects.values()))
    check_limit(things, MAX_THINGS, "objects", what, "Have fewer.")
    spawners, largest_drop = 0, 1
    for name, rule in scenario.spawners.items():
        count = scenario.number_of(rule) + scenario.by_area(rule.per_1000_suited_tiles)
        things += count * rule.drops[1] * (1 + scenario.foods[rule.food].lasts / rule.interval)
        check_limit(
            things, MAX_THINGS, f"spawners.{name}", what, "Drop less, or let it rot sooner."
        )
        spawners, largest_drop = spawners + count, max(largest_drop, rule.drops[1])
    check_limit(
        spawners * largest_drop,  # for which the engine keeps room
        MAX_THINGS,
        "spawners",
        "pieces in one tick (spawners times the largest drop)",
        "Have fewer, or drop less.",
    )


def check_founders(scenario: Scenario) -> None:
    founders = sum(map(scenario.number_of, scenario.kinds.values()))
    mend = "Raise it, or start with fewer" if founders <= MAX_CREATURES else "Start with fewer"
    require(
        founders <= scenario.limits.population,
        "limits.population",
        f"is below the {founders:,} founders. {mend}.",
    )


def _check_creatures(scenario: Scenario) -> None:
    limits, kinds = scenario.limits, scenario.biologies.values()
    genes, needs, actions = (len(scenario.names(table)) for table in ("genes", "needs", "actions"))
    options = actions * max(rules.mind.best_of for rules in kinds)
    memories = footprint_of(scenario).entries
    counts = 2 * len(kinds) * scenario.allele_count  # of copies, and of heterozygotes
    for log, each, what in (
        ("population", genes + needs + options + memories, "genes, needs, options and memories"),
        ("births_and_deaths", genes + len(scenario.sites) // 2, "genes"),
        ("history", genes * _HISTORY_A_GENE + counts, "statistics of genes"),
    ):
        check_limit(
            getattr(limits, log) * each,
            MAX_ENTRIES,
            f"limits.{log}",
            f"{what}, at {each:,} each",
            "Lower it.",
        )
