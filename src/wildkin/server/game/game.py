"""A game: a world with its timeline, its story and perhaps a twin. One thread at a time uses it."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.model.state import in_use
from wildkin.records.snapshot import Snapshot
from wildkin.scenario import commands as c
from wildkin.scenario.schema import Scenario
from wildkin.server.game.changes import BY_HAND, describe
from wildkin.server.game.chronicle import Chronicler
from wildkin.server.game.hands import Hands
from wildkin.server.game.names import given_name
from wildkin.server.game.referee import require_allowed
from wildkin.server.game.story import MOST_GENOMES, MOST_NAMES, Story
from wildkin.server.game.timeline import Future, Moment, Timeline
from wildkin.server.inside import engine_of, snapshot_of, timetable_of
from wildkin.server.versions import Versions
from wildkin.world import World

MOST_TILES_A_SIDE = 1024
MOST_RELEASED = 1000  # by one command
MOST_UNDOS = 200
_CHRONICLE_TICKS = 20  # so that no event is forgotten before it is read
_MOST_TWIN_TICKS = 4  # to one of the world's: it lags if Python has stepped the world alone


def require_playable(scenario: Scenario) -> None:
    if max(scenario.map.width, scenario.map.height) > MOST_TILES_A_SIDE:
        raise WildkinError(
            f"{scenario.name}: the game shows maps of up to {MOST_TILES_A_SIDE:,} tiles a side, "
            f"and this is {scenario.map.width:,} by {scenario.map.height:,}. Use `run` for it."
        )


@dataclass(frozen=True)
class Keepsake:
    """All of a game that is saved. It shares nothing that the game will change."""

    world: Snapshot
    story: Story
    twin: Snapshot | None
    future: Future | None


class Game:
    def __init__(
        self,
        world: World,
        story: Story | None = None,
        twin: World | None = None,
        future: Future | None = None,
    ) -> None:
        self.world, self.twin = world, twin
        self.story = story or Story(origin=world.scenario)
        self.timeline = Timeline(world, future)
        self.is_saved = False
        self.versions = Versions()
        self._hands = Hands(world)
        self._undos: deque[tuple[Moment, str]] = deque(maxlen=MOST_UNDOS)
        self._may_hold_loose = True
        self._applied_at_fork = 0
        if story is None:
            self._remember_genomes(0)

    @property
    def has_just_ended(self) -> bool:
        """Whether its challenge was decided at this very tick."""
        ending = self.story.referee.ending
        return ending is not None and ending.tick == self.world.tick

    def name_of(self, creature_id: int) -> str:
        return self.story.names.get(creature_id) or given_name(self.world.seed, creature_id)

    def rename(self, creature_id: int, name: str) -> None:
        if not (name := " ".join(name.split())):
            self.story.names.pop(creature_id, None)
        elif len(self.story.names) < MOST_NAMES or creature_id in self.story.names:
            self.story.names[creature_id] = name
        else:
            raise WildkinError(f"A game keeps up to {MOST_NAMES:,} names. Clear one first.")
        self.is_saved = False

    def advance(self, ticks: int, should_stop: Callable[[], bool] = lambda: False) -> int:
        """Returns how many were run: it stops early at the end of a challenge."""
        self._go_on()
        start = told = self.world.tick
        ending = self.story.referee.ending
        for _ in range(ticks):
            self.timeline.step()
            if self.world.tick in timetable_of(self.world):
                self.versions.renew("setting", "land", "chronicle")
            self.story.referee.watch(self.world)
            if self.twin and (lag := self.world.tick - self.twin.tick) > 0:
                self.twin.step(min(lag, _MOST_TWIN_TICKS))
            if self.world.tick - told >= _CHRONICLE_TICKS:
                told = self._chronicle(told)
            if should_stop() or self.story.referee.ending != ending:
                break
        self._chronicle(told)
        self.is_saved = False
        return self.world.tick - start

    def apply(self, player: Hashable, command: c.Command, continues: bool = False) -> list[int]:
        require_allowed(self.world, command)
        if isinstance(command, c.Spawn) and command.count > MOST_RELEASED:
            raise WildkinError(f"Release up to {MOST_RELEASED:,} at a time, not {command.count:,}.")
        self._hands.require_free(player, command)
        if self._hands.reaches_for_loose(command):
            self._go_on()
        before, next_id = self.timeline.now, self._next_id
        was_rewound = self.timeline.is_rewound
        added = self.timeline.apply(command)
        if was_rewound:
            self._forget_after(before, next_id)
        self._hands.follow(player, command)
        if not (self._undos and (continues or isinstance(command, c.Drop | c.DropThing))):
            self._undos.append((before, describe(command)))
        elif continues:
            self._undos[-1] = (self._undos[-1][0], describe(command))
        if added:
            self._remember_genomes(added[0])
        if not isinstance(command, BY_HAND):
            self.versions.renew("chronicle")
        self.versions.follow(command)
        self.is_saved = False
        return added

    def leave(self, player: Hashable) -> None:
        self._hands.withdraw(player)
        self._may_hold_loose = True
        if not self.timeline.is_rewound:
            self._go_on()

    def seek(self, tick: int) -> None:
        self._jump(lambda: self.timeline.seek(tick))

    def last_change(self) -> tuple[Moment, str] | None:
        """The moment before the change that undo would take back, and that change in words."""
        first, now = self.timeline.first, self.timeline.now
        reachable = (undo for undo in reversed(self._undos) if undo[0].applied < now.applied)
        return next((undo for undo in reachable if undo[0] >= first), None)

    def undo(self) -> None:
        if not (change := self.last_change()):
            raise WildkinError("There is nothing to undo.")
        self._jump(lambda: self.timeline.seek(*change[0]))

    def fork(self) -> None:
        self._go_on()
        self.twin, self.story.forked, self.is_saved = self.world.fork(), self.world.tick, False
        self._applied_at_fork = self.timeline.now.applied

    def unfork(self) -> None:
        self.twin, self.story.forked, self.is_saved = None, None, False

    def recover(self) -> None:
        """After a fault that may have left a tick half done."""
        self._jump(self.timeline.recover)
        self.unfork()
        self._forget_after(self.timeline.now, self._next_id)

    def keepsake(self) -> Keepsake:
        twin = snapshot_of(self.twin) if self.twin else None
        world = snapshot_of(self.world)
        return Keepsake(world, self.story.duplicate(), twin, self.timeline.future())

    @property
    def _next_id(self) -> int:
        return int(engine_of(self.world).tally.next_id)

    def _chronicle(self, since: int) -> int:
        if Chronicler(self.world, self.story, self.name_of).record(since):
            self.versions.renew("chronicle")
        return self.world.tick

    def _jump(self, seek: Callable[[], None]) -> None:
        scenario = self.world.scenario
        seek()
        self._hands.withdraw_all()
        self._may_hold_loose, self.is_saved = True, False
        self.versions.renew("era", "land", "chronicle")
        if self.world.scenario != scenario:
            self.versions.renew("setting")

    def _go_on(self) -> None:
        """Make the present the end of the timeline, with nothing left hanging in the air."""
        if self.timeline.is_rewound:
            self.timeline.drop_future()
            self._forget_after(self.timeline.now, self._next_id)
        if self._may_hold_loose:
            self._may_hold_loose = False
            for drop in self._hands.loose():
                self.timeline.apply(drop)
                self.is_saved = False

    def _forget_after(self, moment: Moment, next_id: int) -> None:
        self.story = self.story.until(moment.tick, next_id)
        if self.story.forked is None or moment.applied < self._applied_at_fork:
            self.unfork()
        while self._undos and self._undos[-1][0].applied >= moment.applied:
            self._undos.pop()

    def _remember_genomes(self, first_id: int) -> None:
        state, genomes = in_use(engine_of(self.world).state), self.story.genomes
        ids = state.creatures["id"]
        rows = np.flatnonzero(ids >= first_id)[: max(0, MOST_GENOMES - len(genomes))]
        rounded = state.genes[rows].astype(float).round(4)
        genomes.update(zip(ids[rows].tolist(), rounded.tolist(), strict=True))
