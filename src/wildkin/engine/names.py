"""The words behind the engine's codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from wildkin.engine.codes import (
    DANGER,
    FIRST_NEED_CAUSE,
    FIRST_TERRAIN,
    GROUND,
    Cause,
    Term,
    labels,
)
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.scenario.commands import BODY_CRITERIA
from wildkin.scenario.loci import named_alleles
from wildkin.scenario.schema import MAX_ROWS, Scenario
from wildkin.sim.mind.settings import Need

MAX_CAUSES = MAX_ROWS["needs"]  # words for death by a need


@dataclass(frozen=True)
class Names:
    """Each table's names, in the order of its codes."""

    BY_KIND: ClassVar = ("genes", "needs", "actions")  # a kind may have only some of these

    kinds: tuple[str, ...]
    genes: tuple[str, ...]
    alleles: tuple[str, ...]  # of the loci that are in no series
    needs: tuple[str, ...]
    actions: tuple[str, ...]
    terrain: tuple[str, ...]
    things: tuple[str, ...]  # foods and objects
    spawners: tuple[str, ...]
    places: tuple[str, ...]  # the terrains that some action visits
    causes: tuple[str, ...]  # of death by a need. Old words stay, as the dead keep their causes.
    terms: tuple[str, ...]  # of a score. Old ones stay, as past decisions have them.

    @property
    def criteria(self) -> tuple[str, ...]:
        """What a cull can go by."""
        return (*BODY_CRITERIA, *self.genes)

    @classmethod
    def of(
        cls, scenario: Scenario, earlier: Mapping[str, Sequence[str]], feature_terms: Sequence[str]
    ) -> "Names":
        """`earlier` has the names that a saved world already gave codes to, by table."""

        def columns(table: str, names: Sequence[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys((*earlier.get(table, ()), *names)))

        visited = (
            action.terrain
            for biology in scenario.biologies.values()
            for action in biology.actions.values()
            if action.terrain
        )
        needs = columns("needs", scenario.names("needs"))
        known = earlier.get("causes") or [_usual_cause(scenario, need) for need in needs]
        new = (word for word in causes_in(scenario) if word not in known)
        kinds = scenario.biologies.values()
        reliefs = [
            f"need_{it}" for kind in kinds if kind.mind.scorer == "utility" for it in kind.needs
        ]
        return cls(
            kinds=tuple(scenario.kinds),
            genes=columns("genes", scenario.names("genes")),
            alleles=tuple(named_alleles(scenario.sites)),
            needs=needs,
            actions=columns("actions", scenario.names("actions")),
            terrain=tuple(scenario.terrain),
            things=columns("things", (*scenario.foods, *scenario.objects)),
            spawners=tuple(scenario.spawners),
            places=tuple(dict.fromkeys(visited)),
            causes=(*known, *new)[:MAX_CAUSES],
            terms=columns("terms", (*labels(Term), *reliefs, *feature_terms)),
        )


def causes(names: Names) -> dict[int, str]:
    """The word for each cause of death. Two codes may share one."""
    words = dict(list(enumerate(labels(Cause)))[1:])
    return words | dict(enumerate(names.causes, FIRST_NEED_CAUSE))


def causes_in(scenario: Scenario) -> list[str]:
    """Every word that its needs have for a death."""
    needs = (need for rules in scenario.biologies.values() for need in rules.needs.values())
    usual = (_usual_cause(scenario, name) for name in scenario.names("needs"))
    return list(dict.fromkeys((*usual, *(need.fatal for need in needs if need.fatal))))


def cause_of(scenario: Scenario, names: Names, name: str, need: Need) -> int:
    """The code for a death by one kind's need."""
    word = need.fatal if need.fatal in names.causes else _usual_cause(scenario, name)
    return FIRST_NEED_CAUSE + names.causes.index(word)


def _usual_cause(scenario: Scenario, name: str) -> str:
    """For the kinds that give the need no word of their own."""
    needs = (rules.needs.get(name) for rules in reversed(scenario.biologies.values()))
    return next((need.fatal for need in needs if need and need.fatal), f"lack_of_{name}")


def subject_of(names: Names, what: int) -> str:
    """The word for what a memory is of."""
    words = dict(enumerate(names.things)) | dict(enumerate(names.terrain, FIRST_TERRAIN))
    return (words | {DANGER: "danger", GROUND: "ground"}).get(what, "")


def code_of(name: str, known: tuple[str, ...], noun: str) -> int:
    """The code for a name that a user gave."""
    if name not in known:
        raise WildkinError(f"{name!r} is not {noun}. {suggest(str(name), known)}")
    return known.index(name)
