"""What a run came to, for the terminal, --json, run.json and the report alike."""

from dataclasses import dataclass, field

import polars as pl

from wildkin.engine.codes import Diet, Guild, labels
from wildkin.lab.words import counts, duration
from wildkin.records.user_logs import Cell
from wildkin.simulation import Simulation
from wildkin.simulation.read_only import ReadOnlyWorld

MAX_EXTINCTIONS_NAMED = 5


@dataclass(frozen=True)
class Summary:
    """Totals count from the world's start. Guilds that never had a member are left out."""

    name: str
    seed: int
    tick: int
    time: float
    population: int
    guilds: dict[str, int]
    kinds: dict[str, int]  # of the living
    species: int  # living
    generation: float | None  # the mean of the living
    births: int
    refused_births: int
    immigrants: dict[str, int]  # by kind, for those that had any
    deaths: dict[str, int]  # by cause, the commonest first
    extinct: dict[str, float]  # when each species died out, the latest first
    intake: dict[str, dict[str, float]]  # energy by guild and diet
    digest: str
    interrupted: bool
    measures: dict[str, Cell] = field(default_factory=dict)  # those of --code

    def facts(self) -> dict[str, str]:
        """Labelled lines, for those things that there is something to say about."""
        one_guild = len(self.guilds) == 1 and self.kinds  # whose name would tell nothing
        other_kinds = self.kinds.keys() - self.guilds.keys()
        facts = {
            "Scenario": self.name,
            "Seed": str(self.seed),
            "Time": f"{duration(self.time)} (tick {self.tick:,})",
            "Population": _total(self.kinds if one_guild else self.guilds),
            "Kinds": counts(self.kinds) if other_kinds and not one_guild else "",
            "Species": f"{self.species:,} living",
            "Generation": "" if self.generation is None else f"{self.generation:.1f} on average",
            "Births": f"{self.births:,}",
            "Refused": self.refusals(),
            "Immigrants": self.arrivals(),
            "Deaths": _total(self.deaths),
            "Extinct": self.extinctions(),
            "Measures": ", ".join(f"{name} {text}" for name, text in self.measured().items()),
            "Digest": self.digest,
        }
        return {label: text for label, text in facts.items() if text}

    def measured(self) -> dict[str, str]:
        return {
            name: f"{it:.6g}" if isinstance(it, float) else "none" if it is None else str(it)
            for name, it in self.measures.items()
        }

    def refusals(self) -> str:
        return f"{self.refused_births:,} births, at limits.population" * bool(self.refused_births)

    def arrivals(self) -> str:
        return _total(self.immigrants) if self.immigrants else ""

    def extinctions(self) -> str:
        named = [f"{name} at {duration(time)}" for name, time in self.extinct.items()]
        if others := named[MAX_EXTINCTIONS_NAMED:]:
            named[MAX_EXTINCTIONS_NAMED:] = [f"and {len(others):,} earlier"]
        return ", ".join(named) + ("; nothing is left" if named and not self.population else "")


def _total(by_name: dict[str, int]) -> str:
    return f"{sum(by_name.values()):,}" + (f" ({counts(by_name)})" if by_name else "")


def summarise(simulation: Simulation, interrupted: bool = False) -> Summary:
    world = ReadOnlyWorld(simulation)
    creatures, toll = world.creatures(), world.death_toll()
    counters = simulation.engine.counters  # history has these totals only as of its last row
    living = dict(creatures["guild"].value_counts().rows())
    guilds = [guild for guild in labels(Guild) if guild in living or guild in toll["guild"]]
    causes = toll.group_by("cause").agg(pl.sum("deaths"))
    gone = world.species().filter(pl.col("merged_into").is_null()).drop_nulls("extinct")
    gone = gone.sort("extinct", "id", descending=True)
    engine = simulation.engine
    arrivals = zip(engine.names.kinds, engine.state.arrivals["immigrants"].tolist(), strict=True)
    return Summary(
        name=world.scenario.name,
        seed=world.seed,
        tick=world.tick,
        time=world.time,
        population=world.population,
        guilds={guild: living.get(guild, 0) for guild in guilds},
        kinds=dict(creatures["kind"].value_counts().sort("kind").rows()),
        species=creatures["species"].n_unique(),
        generation=creatures.select(pl.mean("generation")).item(),
        births=int(counters.births),
        refused_births=int(counters.refused_births),
        immigrants={kind: count for kind, count in arrivals if count},
        deaths=dict(causes.sort("deaths", "cause", descending=[True, False]).rows()),
        extinct=dict(gone.select(pl.format("{} ({})", "name", "kind"), "extinct").rows()),
        intake={
            guild: dict(zip(labels(Diet), eaten.tolist(), strict=True))
            for guild, eaten in zip(labels(Guild), counters.intake, strict=True)
            if guild in guilds
        },
        digest=world.digest(),
        interrupted=interrupted,
    )
