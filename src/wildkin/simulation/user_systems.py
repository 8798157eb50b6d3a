"""The user's systems: running them, and answering for their failures."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from wildkin.commands import Command
from wildkin.engine.engine import Engine
from wildkin.records import user_logs
from wildkin.records.user_state import Extras, require_label
from wildkin.runtime.errors import SystemFailedError, TargetGoneError, WildkinError
from wildkin.runtime.schedule import Schedule
from wildkin.simulation.view import UserSystem, call

_WRITABLE = (
    "In a view, a system can change only your own columns, needs that fall by themselves, and "
    "options.score. Use a command for the rest, such as view.apply(Feed(...))."
)


@dataclass
class Outcome:
    """What the systems left to be done once the tick is whole."""

    commands: list[tuple[str, Command]] = field(default_factory=list)
    failures: list[tuple[str, BaseException]] = field(default_factory=list)  # with what to say

    def carry_out(self, tick: int, apply: Callable[[Command], object]) -> None:
        """Apply the systems' commands. They are not logged, as a replay's systems give them too."""
        for name, command in self.commands:
            try:
                apply(command)
            except TargetGoneError:
                pass  # a system can't know who will die later in its tick, or what will be eaten
            except WildkinError as error:
                what = type(command).__name__
                message = f"The system {name!r} gave a {what} in tick {tick} that was left out:"
                self.failures.append((f"{message} {error}", error))

    def raise_failures(self) -> None:
        for _, error in self.failures:
            if not isinstance(error, Exception):
                raise error
        if self.failures:
            messages = list(dict.fromkeys(message for message, _ in self.failures))
            more = [f"And {len(messages) - 5:,} more."] if len(messages) > 5 else []
            raise SystemFailedError("\n".join(messages[:5] + more)) from self.failures[0][1]


class Systems:
    def __init__(self, engine: Engine, extras: Extras) -> None:
        self._engine, self.extras = engine, extras
        self.functions: dict[str, UserSystem] = {}
        self.phases: dict[str, str] = {}
        self.tick = 0  # the one that is running: the engine's count goes up before it ends
        self._outcome = Outcome()

    def add(
        self,
        schedule: Schedule,
        system: UserSystem,
        name: str,
        after: str,
        state: Mapping[str, object] | None,
    ) -> None:
        if not callable(system):
            raise WildkinError(f"A system is a function of one view, not {system!r}.")
        require_label("A system's name", name)
        if name in self.functions:
            raise WildkinError(f"There is already a system named {name!r}. Choose another name.")
        extras = self.extras if state is None else self.extras.with_state(name, state)
        schedule.add(name, str(after), partial(self._run, name))
        self.functions[name], self.phases[name], self.extras = system, after, extras

    def _run(self, name: str) -> None:
        system, phase = self.functions[name], self.phases[name]
        try:
            self.extras, commands = call(system, name, phase, self._engine, self.extras)
            self._outcome.commands += [(name, command) for command in commands]
        except BaseException as error:  # even an exit waits until the tick is whole
            message = f"The system {name!r} failed in tick {self.tick}, which finished without it:"
            message += f" {failure_of(error, 2)}"
            if isinstance(error, ValueError) and message.endswith("is read-only"):  # NumPy's words
                message += f". {_WRITABLE}"
            self._outcome.failures.append((message, error))

    def take_outcome(self) -> Outcome:
        outcome, self._outcome = self._outcome, Outcome()
        return outcome

    def current(self) -> Extras:
        """The extras, with columns in the order of the creatures' rows."""
        return self.extras.of(self._engine.state.creatures["id"][: self._engine.counters.creatures])


def failure_of(error: BaseException, ours: int) -> str:
    """Where and how a user's function failed. `ours` is the number of frames above it."""
    cause = error if isinstance(error, WildkinError) else f"{type(error).__name__}: {error}"
    return f"{_place(error, ours)}{cause}"


def _place(error: BaseException, ours: int) -> str:
    """The last line that ran in the system's own file. None did if its results were refused."""
    # Not extract_tb: it looks for the source, and from Python 3.15 warns of a file run by path.
    frames = list(traceback.walk_tb(error.__traceback__))[ours:]
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if not places or (own := places[0][0]) in (call.__code__.co_filename, user_logs.__file__):
        return ""
    *_, last = (line for file, line in places if file == own)
    return f"{own}, line {last}: "
