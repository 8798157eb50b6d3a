"""Commands that add, change, move and remove creatures."""

from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np

from wildkin.runtime.errors import CommandError
from wildkin.runtime.tables import Array
from wildkin.runtime.words import plural
from wildkin.scenario.commands import (
    ID_RANGE,
    BaseCommand,
    ByName,
    OnCreature,
    OptionalId,
    RowOf,
    Summary,
    X,
    Y,
    require_storable,
)
from wildkin.scenario.fauna import ExportedCreature
from wildkin.scenario.fields import LONG, Whole, check_name, require, setting
from wildkin.scenario.problems import show
from wildkin.scenario.stocking import check_fit

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine
    from wildkin.scenario.schema import Biology, Scenario

_KIND = RowOf("kinds", "a kind")


class Spawn(BaseCommand):
    """Add creatures of a kind, made like its founders."""

    timed = native = True
    adds = {"creatures": "count", "lineages": 1}
    steps = (
        "sim.body.orders:add_rows",
        "sim.heredity.newcomers:found",
        "sim.body.orders:settle_in",
    )

    command: Literal["spawn"] = "spawn"
    kind: Annotated[str, _KIND] = setting(..., "The name of a kind.")
    x: X
    y: Y
    count: Whole = setting(1, "How many.", (1, 1_000_000))
    age: float | None = setting(None, "Their age in seconds.", (0, LONG))
    genes: Annotated[dict[str, float], ByName("genes", "a gene")] = setting(
        {}, "Genes to fix, by name."
    )
    needs: Annotated[dict[str, float], ByName("needs", "a need")] = setting(
        {}, "Levels of needs to fix, by name.", (0, 1)
    )

    @property
    def sets_traits(self) -> bool:
        return bool(self.genes or self.needs)

    def summary(self) -> Summary:
        return Summary("spawn", self.kind, self.count)

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        _check_traits(self, scenario.biologies[self.kind])


class Release(BaseCommand):
    """Add a creature that was exported, from this world or another."""

    adds = {"creatures": 1, "lineages": 2}

    command: Literal["release"] = "release"
    creature: ExportedCreature = setting(..., "What an export gave.")
    x: X
    y: Y

    def _check(self) -> None:
        require_storable("creature", self.creature.model_dump())

    def summary(self) -> Summary:
        return Summary("spawn", self.creature.kind)

    def execute(self, engine: "Engine") -> None:
        """It comes as a founder, and loses any need that its kind lacks in this world."""
        from wildkin.sim.heredity.lineages import SET_APART_IF_UNLIKE, classify

        it, x, y = self.creature, self.x, self.y
        check_fit(engine.scenario, "creature", f"is a {it.species}", it.kind, [it.genes])
        known = engine.scenario.biologies[it.kind].needs
        needs = {name: level for name, level in it.needs.items() if name in known}
        Spawn(kind=it.kind, x=x, y=y, age=it.age, genes=it.genes, needs=needs).execute(engine)
        classify(*engine.tables, int(engine.counters.creatures) - 1, SET_APART_IF_UNLIKE)


class Edit(OnCreature):
    """Change a creature's genes or needs."""

    command: Literal["edit"] = "edit"
    genes: dict[str, float] = setting({}, "New genes, by name.")
    needs: dict[str, float] = setting({}, "New levels of needs, by name.", (0, 1))

    def summary(self) -> Summary:
        return Summary("edit", "genes" if self.genes else "needs", creature=self.id)

    def execute(self, engine: "Engine") -> None:
        from wildkin.engine.events import note_genome
        from wildkin.engine.orders import run_steps
        from wildkin.sim.body.alteration import alter
        from wildkin.sim.directory import interrupt_creature

        row = engine.row_of(self.id)
        kind = engine.names.kinds[engine.state.creatures[row].kind]
        _check_traits(self, engine.scenario.biologies[kind])
        alter(engine.model, engine.state, row, row + 1, *_trait_arrays(self, engine))
        if self.genes:
            run_steps(engine, interrupt_creature, creature=row)
            note_genome(engine.state, engine.scratch.buffer, row)


def _check_traits(command: Spawn | Edit, biology: "Biology") -> None:
    for need in command.needs:
        check_name(need, biology.needs, "needs", "need of that kind")
    for gene, value in command.genes.items():
        check_name(gene, biology.genes, "genes", "gene of that kind")
        low, high = limits = biology.genes[gene].range
        problem = f"must be within {show(limits)}, not {show(value)}."
        require(low <= value <= high, f"genes.{gene}", problem)


def _trait_arrays(command: Edit, engine: "Engine") -> tuple[Array, Array]:
    """A genome and the levels of needs, with NaN for each that the command leaves alone."""
    genes = [command.genes.get(name, np.nan) for name in engine.names.genes]
    levels = [command.needs.get(name, np.nan) for name in engine.names.needs]
    return np.array(genes, float), np.array(levels, float)


class Move(OnCreature):
    """Put a creature somewhere else. It, and any creature heading for it, chooses again."""

    by_hand = native = True
    steps = ("sim.body.orders:move", "sim.directory:interrupt_creature")

    command: Literal["move"] = "move"
    x: X
    y: Y


class Remove(BaseCommand):
    """Take a creature out of the world, or all of a kind or a species, leaving no carcass."""

    native = True
    steps = (
        "sim.body.orders:doom_one",
        "sim.body.removal:BURIAL_OF_ONE",
        "sim.body.orders:doom_all",
        "sim.body.death:BURIAL",
    )

    command: Literal["remove"] = "remove"
    id: OptionalId = setting(None, "The creature's id.", ID_RANGE)
    kind: Annotated[str | None, _KIND] = setting(None, "Or the name of a kind, to remove them all.")
    species: OptionalId = setting(None, "Or the id of a species, to remove them all.", ID_RANGE)

    def _check(self) -> None:
        given = [key for key in ("id", "kind", "species") if getattr(self, key) is not None]
        require(given, "id", "is missing. Give a creature's id, a kind or a species.")
        require(len(given) == 1, given[-1], f"can't be given with {given[0]}. Leave one out.")

    def summary(self) -> Summary:
        if self.id is not None:
            return Summary("remove", "creature")
        return Summary("other", f"remove all {plural(self.kind) if self.kind else 'of a species'}")

    def chosen(self, engine: "Engine") -> Array:
        """The rows of the creatures that it would remove."""
        creatures = engine.state.creatures[: engine.counters.creatures]
        if self.kind is not None:
            return np.flatnonzero((np.array(engine.names.kinds) == self.kind)[creatures["kind"]])
        if self.id is not None:
            return np.array([engine.row_of(self.id)])
        if self.species not in range(len(engine.lineages)):
            raise CommandError(
                f"No species has had the id {self.species}. world.species() lists them.",
                "There is no such species at this time.",
            )
        return np.flatnonzero(creatures["species"] == self.species)
