"""Commands that add, change, move, remove and cull creatures."""

from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np

from wildkin.engine import codes
from wildkin.runtime.errors import CommandError
from wildkin.runtime.tables import Array
from wildkin.runtime.words import counted, plural, spaced
from wildkin.scenario.commands import (
    BODY_CRITERIA,
    ID_RANGE,
    BaseCommand,
    ByName,
    CodeOf,
    Meaning,
    OnCreature,
    OptionalId,
    RowOf,
    Summary,
    X,
    Y,
    require_storable,
)
from wildkin.scenario.fauna import ExportedCreature
from wildkin.scenario.fields import LONG, Maybe, Whole, check_name, require, setting
from wildkin.scenario.limits import MAX_CREATURES
from wildkin.scenario.loci import check_alleles
from wildkin.scenario.problems import show
from wildkin.scenario.stocking import check_fit
from wildkin.sim.land.settings import FURTHEST

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine
    from wildkin.scenario.schema import Biology, Scenario

_KIND = RowOf("kinds", "a kind")
_Sex = Annotated[Maybe[Literal["female", "male"]], CodeOf(codes.Sex)]
_CONCEPTION = ("sim.body.orders:add_rows", "sim.heredity.newcomers:endow")  # a row and a genotype
_ARRIVAL = ("sim.heredity.newcomers:found", "sim.body.orders:settle_in")  # a body and a species


class Spawn(BaseCommand):
    """Add creatures of a kind, made like its founders."""

    timed = native = True
    adds = {"creatures": "count", "lineages": 1}
    steps = _CONCEPTION + _ARRIVAL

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
    alleles: Annotated[dict[str, float], ByName("alleles", "an allele")] = setting(
        {}, "Copies of alleles to give, by LOCUS_ALLELE. The rest are drawn.", (1, 2)
    )
    sex: _Sex = setting(None, "Their sex. By default, they take the sexes in turn.")

    @property
    def sets_traits(self) -> bool:
        return bool(self.genes or self.needs or self.alleles)

    def summary(self) -> Summary:
        return Summary("spawn", self.kind, self.count)

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        _check_traits(self, scenario.biologies[self.kind])
        check_alleles(self.alleles, scenario.biologies[self.kind])
        _check_sex(self, scenario)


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
        """It comes as a founder, and loses any need or sex that its kind lacks in this world."""
        from wildkin.engine.orders import carry_out, order_in, run_steps, steps_named
        from wildkin.sim.heredity.implanting import implant_exported
        from wildkin.sim.heredity.lineages import SET_APART_IF_UNLIKE, classify

        it, x, y = self.creature, self.x, self.y
        check_fit(
            engine.scenario, "creature", f"is a {it.species}", it.kind, [it.genes], [it.genotype]
        )
        rules = engine.scenario.biologies[it.kind]
        needs = {name: level for name, level in it.needs.items() if name in rules.needs}
        genes = {name: value for name, value in it.genes.items() if not rules.genes[name].loci}
        sex = it.sex if rules.sexes.enabled else None
        spawn = Spawn(kind=it.kind, x=x, y=y, age=it.age, genes=genes, needs=needs, sex=sex)
        row = int(engine.counters.creatures)
        carry_out(engine, spawn, steps_named(_CONCEPTION))
        if it.genotype:
            implant_exported(engine, row, it.genotype, it.genes)
            order_in(engine.scratch, Spawn)[0].genes[:] = np.nan  # or they overwrite its copies
        run_steps(engine, *steps_named(_ARRIVAL), creature=row)
        classify(*engine.tables, row, SET_APART_IF_UNLIKE)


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
        from wildkin.sim.followers import interrupt_creature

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
        require(
            not biology.genes[gene].loci,
            f"genes.{gene}",
            "is made of loci, so it can't be set. Spawn a creature with the alleles that you want.",
        )
        low, high = limits = biology.genes[gene].range
        problem = f"must be within {show(limits)}, not {show(value)}."
        require(low <= value <= high, f"genes.{gene}", problem)


def _check_sex(command: "Spawn | Cull", scenario: "Scenario") -> None:
    kind = command.kind
    has_sexes = scenario.biologies[kind].sexes.enabled if kind else scenario.has_sexes
    who = f"the kind {kind} has no" if kind else "no kind has"
    problem = f"is {command.sex}, but {who} sexes. Set sexes.enabled, or leave it out."
    require(has_sexes or not command.sex, "sex", problem)


def _trait_arrays(command: Edit, engine: "Engine") -> tuple[Array, Array]:
    """A genome and the levels of needs, with NaN for each that the command leaves alone."""
    genes = [command.genes.get(name, np.nan) for name in engine.names.genes]
    levels = [command.needs.get(name, np.nan) for name in engine.names.needs]
    return np.array(genes, float), np.array(levels, float)


class Move(OnCreature):
    """Put a creature somewhere else. It, and any creature heading for it, chooses again."""

    by_hand = native = True
    steps = ("sim.body.orders:move",)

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


_AMOUNTS = ("share", "count", "keep")
_AREA = ("x", "y", "width", "height")
_EXTREMES = {"age": ("oldest", "youngest"), "body.size": ("largest", "smallest")}


class Cull(BaseCommand):
    """Kill some of the creatures, at random or by a trait, as in a harvest."""

    timed = native = True
    steps = ("sim.body.culling:doom", "sim.body.death:BURIAL")

    command: Literal["cull"] = "cull"
    kind: Annotated[Maybe[str], _KIND] = setting(None, "Only this kind.")
    share: Maybe[float] = setting(
        None, "The share of the eligible to take. A part of a creature is a chance of one.", (0, 1)
    )
    count: Maybe[Whole] = setting(None, "Or how many to take, at most.", (0, MAX_CREATURES))
    keep: Maybe[Whole] = setting(None, "Or how many of the eligible to leave.", (0, MAX_CREATURES))
    by: Annotated[Maybe[str], RowOf("criteria", "a gene, age or body.size")] = setting(
        None, "The trait that first, above and below are about: a gene, age or body.size."
    )
    first: Annotated[Maybe[Literal["highest", "lowest", "random"]], CodeOf(codes.Ranking)] = (
        setting(None, "Which to take first. By default the highest, or with no trait, at random.")
    )
    above: Maybe[float] = setting(None, "Only those whose trait is above this.", (-LONG, LONG))
    below: Maybe[float] = setting(None, "Only those whose trait is below this.", (-LONG, LONG))
    guild: Annotated[Maybe[Literal["grazer", "scavenger", "hunter"]], CodeOf(codes.Guild)] = (
        setting(None, "Only this guild.")
    )
    stage: Annotated[Maybe[Literal["egg", "young", "adult"]], CodeOf(codes.Stage)] = setting(
        None, "Only this stage of life. By default, all but eggs."
    )
    x: Annotated[Maybe[float], Meaning.X] = setting(None, "Only in an area: its west edge.")
    y: Annotated[Maybe[float], Meaning.Y] = setting(None, "The area's north edge.")
    width: Annotated[Maybe[float], Meaning.LENGTH] = setting(
        None, "The area's size from west to east.", (1e-6, FURTHEST)
    )
    height: Annotated[Maybe[float], Meaning.LENGTH] = setting(
        None, "The area's size from north to south.", (1e-6, FURTHEST)
    )
    carcass: bool = setting(False, "Whether each leaves a carcass.")
    sex: _Sex = setting(None, "Only this sex.")

    def _check(self) -> None:
        given = [key for key, value in vars(self).items() if value is not None]
        amounts = [key for key in _AMOUNTS if key in given]
        require(amounts, "share", "is missing. Give a share, a count or a number to keep.")
        problem = f"can't be given with {amounts[0]}. Leave one out."
        require(len(amounts) == 1, amounts[-1], problem)
        for key in ("above", "below") if self.first == "random" else ("first", "above", "below"):
            problem = f"is missing, and {key} needs it. Give a gene, age or body.size."
            require(self.by is not None or key not in given, "by", problem)
        if self.above is not None and self.below is not None:
            require(self.above < self.below, "above", "must be less than below, or none is taken.")
        for key in _AREA if set(_AREA) & set(given) else ():
            require(key in given, key, "is missing. An area needs x, y, width and height.")

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        _check_sex(self, scenario)
        if self.by in BODY_CRITERIA:
            problem = f"is unclear, as a gene is called {self.by} too. Rename the gene."
            require(self.by not in scenario.names("genes"), "by", problem)
        elif self.by and self.kind:
            check_name(self.by, scenario.biologies[self.kind].genes, "by", "gene of that kind")

    def summary(self) -> Summary:
        who = " ".join(filter(None, (self.stage, self.sex, self.kind or self.guild or "creature")))
        if self.stage == "egg":
            who = f"{who.removeprefix('egg ')} egg"
        if self.share is not None:
            words = f"{100 * self.share:.3g}% of {plural(who)}"
        elif self.count is not None:
            words = counted(self.count, who)
        else:
            words = f"all but {counted(self.keep or 0, who)}"
        words += " in an area" * (self.x is not None)
        return Summary("other", f"cull {words}{self._choice_in_words()}")

    def _choice_in_words(self) -> str:
        if self.by is None:
            return " at random"
        trait = spaced(self.by.replace(".", " "))
        ends = {"above": self.above, "below": self.below}
        bounds = " and ".join(f"{end} {it:g}" for end, it in ends.items() if it is not None)
        words = f" with {trait} {bounds}" if bounds else ""
        if self.first == "random":
            return f"{words} at random"
        extremes = _EXTREMES.get(self.by, (f"highest in {trait}", f"lowest in {trait}"))
        return f"{words}, the {extremes[self.first == 'lowest']} first"
