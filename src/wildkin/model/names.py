"""The words behind the engine's codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from wildkin.core.errors import WildkinError, suggest
from wildkin.model.codes import DANGER, FIRST_NEED_CAUSE, FIRST_TERRAIN, GROUND, Cause, labels
from wildkin.scenario.schema import Scenario


@dataclass(frozen=True)
class Names:
    """Each table's names, in the order of its codes."""

    BY_KIND: ClassVar = ("genes", "needs", "actions")  # a kind may have only some of these

    kinds: tuple[str, ...]
    genes: tuple[str, ...]
    needs: tuple[str, ...]
    actions: tuple[str, ...]
    terrain: tuple[str, ...]
    things: tuple[str, ...]  # foods and objects
    spawners: tuple[str, ...]
    places: tuple[str, ...]  # the terrains that some action visits

    @classmethod
    def of(cls, scenario: Scenario, earlier: Mapping[str, Sequence[str]]) -> "Names":
        """`earlier` has the names that a saved world already gave codes to, by table."""

        def columns(table: str, names: Sequence[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys((*earlier.get(table, ()), *names)))

        visited = (
            action.terrain
            for biology in scenario.biologies.values()
            for action in biology.actions.values()
            if action.terrain
        )
        return cls(
            kinds=tuple(scenario.kinds),
            genes=columns("genes", scenario.names("genes")),
            needs=columns("needs", scenario.names("needs")),
            actions=columns("actions", scenario.names("actions")),
            terrain=tuple(scenario.terrain),
            things=columns("things", (*scenario.foods, *scenario.objects)),
            spawners=tuple(scenario.spawners),
            places=tuple(dict.fromkeys(visited)),
        )


def causes(scenario: Scenario, names: Names) -> dict[int, str]:
    """The word for each cause of death. Two needs may share one."""
    words = dict(list(enumerate(labels(Cause)))[1:])
    for biology in scenario.biologies.values():
        for name, need in biology.needs.items():
            code = FIRST_NEED_CAUSE + names.needs.index(name)
            words[code] = need.fatal or words.get(code, f"lack_of_{name}")
    return words


def subject_of(names: Names, what: int) -> str:
    """The word for what a memory is of."""
    words = dict(enumerate(names.things)) | dict(enumerate(names.terrain, FIRST_TERRAIN))
    return (words | {DANGER: "danger", GROUND: "ground"}).get(what, "")


def code_of(name: str, known: tuple[str, ...], noun: str) -> int:
    """The code for a name that a user gave."""
    if name not in known:
        raise WildkinError(f"{name!r} is not {noun}. {suggest(str(name), known)}")
    return known.index(name)
