"""What an optional part of the rules declares, and the tables of a world that has them all."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from wildkin.engine.layout import layouts
from wildkin.engine.limits import Findings
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.samples import CoreSample
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import KeptOption, State
from wildkin.engine.system import System
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario

if TYPE_CHECKING:
    from wildkin.engine.build import Builder
    from wildkin.engine.columns import Column
    from wildkin.engine.engine import Engine


class Tables(NamedTuple):
    """A world with no spare rows, on one side of a change of settings."""

    scenario: Scenario
    model: Any
    state: Any


class Chart(NamedTuple):
    title: str
    unit: str
    lines: Mapping[str, str]  # a column of history for each label


class History(NamedTuple):
    """Columns that a feature adds to each row of history. NaN stands for no value."""

    row: type
    measure: System  # one of the feature's, which sets those fields of `last_sample(scratch)`
    chart: Chart


class OptionWords(NamedTuple):
    """What an explanation says of an option that a feature offered."""

    reason: str  # "it remembers the apple 20 tiles away"
    destination: str  # to follow "go 20 tiles": "to the apple that it remembers"


# Why a term bears on a score: a clause, or a function that gives one for a row and an option.
TermWords = str | Callable[["Engine", int, KeptOption], str]


def _nothing(*_: Any) -> Any:
    return ()


@dataclasses.dataclass(frozen=True, eq=False)
class Feature:
    """While a feature is off, its systems don't run, its tables are empty and no hook is called.
    Only its words for options and terms are still used, for decisions made while it was on.

    Its settings are sections of the scenario, and its commands are listed in `wildkin.commands`.
    """

    name: str
    is_on: Callable[[Scenario], bool] = lambda _: True
    # For one that only a command brings into use: its systems are in the schedule only while this
    # holds. It is asked when the schedule is made, and after each command, so no system may
    # make it true.
    is_in_use: Callable[[Any], bool] | None = None  # an inlined function of the state
    state: type[State] = State  # a subclass that declares its tables
    model: type[Model] = Model  # likewise, for what it works out from the settings
    scratch: type[Scratch] = Scratch  # and for the working tables of its systems
    systems: tuple[System, ...] = ()  # tick.py puts them in order
    columns: tuple["Column", ...] = ()  # of the creatures, for users
    history: History | None = None
    # Sentences about the creature in a row.
    explain: Callable[["Engine", int], list[str]] = _nothing
    # Words for one of that creature's options, or None if the feature did not offer it.
    explain_option: Callable[["Engine", int, KeptOption], OptionWords | None] = lambda *_: None
    # The terms that its systems add to scores, by name. sim/mind/terms.py records them.
    terms: Mapping[str, TermWords] = dataclasses.field(default_factory=dict)
    # Rules that tie its columns together. The range of each is checked already.
    invariants: Callable[[Any, Any], Findings] = _nothing
    # Sets properties in the model's own tables, where the core must treat something differently.
    adjust: Callable[["Builder"], None] = _nothing
    # Is given the world before and after a Configure, and mends its tables in the second.
    reconfigure: Callable[[Tables, Tables], None] = _nothing
    # The most things that it can add in one tick.
    most_things: Callable[[Scenario], int] = lambda _: 0
    most_creatures: Callable[[Scenario], int] = lambda _: 0  # likewise


class Features:
    """A list of features, and the State and Model classes that have all of their tables."""

    def __init__(self, *features: Feature, conception: Mapping[System, str] = {}) -> None:
        self.conception = conception  # the steps between mating and birth, as tick.py has them
        self._features = features
        self.state: type[State] = _joined(State, (it.state for it in features))
        self.model: type[Model] = _joined(Model, (it.model for it in features))
        self.scratch: type[Scratch] = _joined(Scratch, (it.scratch for it in features))
        # A row of history. The columns of a feature that is off hold their defaults.
        rows = (it.history.row for it in features if it.history)
        self.sample = type("Sample", (*rows, CoreSample), {})

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._features)

    def on_in(self, scenario: Scenario) -> list[Feature]:
        return [feature for feature in self._features if feature.is_on(scenario)]

    def names(self, scenario: Scenario, earlier: Mapping[str, Sequence[str]]) -> Names:
        """Return a world's names, with the terms of the features that are on."""
        return Names.of(
            scenario, earlier, [term for it in self.on_in(scenario) for term in it.terms]
        )

    def blank_state(self, scenario: Scenario, names: Names, **rows: int) -> State:
        """`rows` gives the length of each owner that has any."""
        off = {
            name
            for feature in self._features
            if feature.state is not State and not feature.is_on(scenario)
            for name in inspect.get_annotations(feature.state)
        }
        tables: dict[str, Array] = {}
        for name, layout in layouts(self.state).items():
            shape = layout.shape(scenario, names)
            if name in off:
                shape = (0, *shape[1:])
            first = (rows.get(layout.owner, 0),) if layout.owner else ()
            tables[name] = layout.blank(*first, *shape)
        return self.state(**tables)  # type: ignore[arg-type]


def _joined(core: type, parts: Iterable[type]) -> Any:
    """Return a class that inherits from all of the parts, some of which extend others."""
    classes = dict.fromkeys((core, *parts))
    leaves = [it for it in classes if not any(it in other.__mro__[1:] for other in classes)]
    # Pickle finds a class by its module and name.
    return type(core.__name__, tuple(leaves), {"__module__": "wildkin.tick"})
