"""A game: a world with its timeline, its story and perhaps a twin. One thread at a time uses it."""

import secrets
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from functools import partial
from typing import TypeVar

from wildkin import commands as c
from wildkin.game.branches import Branch, Branches, GameSnapshot, Label, UndoPoint, Way
from wildkin.game.changes import deed_of
from wildkin.game.chronicle import Chronicler, past_firsts
from wildkin.game.descendants import Descendants
from wildkin.game.hands import Hands
from wildkin.game.names import given_name
from wildkin.game.referee import require_allowed
from wildkin.game.story import MAX_NAMES, Story, species_key
from wildkin.game.timeline import Future, Moment, Timeline
from wildkin.game.twin import Revive, caught_up, fork_of, remade
from wildkin.game.versions import Versions
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.scenario.commands import Added
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation

MAX_TILES_A_SIDE = 1024
MAX_RELEASED = 1000  # by one command
MAX_UNDOS = 200
_RANDOM_SEEDS = 100_000  # few enough digits to read out to a class
_CHRONICLE_TICKS = 20  # so that no event is forgotten before it is read
_MAX_TWIN_TICKS = 4  # to one of the world's: it lags if Python has stepped the world alone

_Key = TypeVar("_Key")


def seed_for(scenario: Scenario, asked: int | None) -> int:
    if asked is not None:
        return asked
    return scenario.challenge.seed if scenario.challenge else secrets.randbelow(_RANDOM_SEEDS)


def require_playable(scenario: Scenario) -> None:
    if max(scenario.map.width, scenario.map.height) > MAX_TILES_A_SIDE:
        raise WildkinError(
            f"{scenario.name}: the game shows maps of up to {MAX_TILES_A_SIDE:,} tiles a side, "
            f"and this is {scenario.map.width:,} by {scenario.map.height:,}. Use `run` for it."
        )


class Game:
    def __init__(
        self,
        world: Simulation,
        story: Story | None = None,
        twin: Simulation | None = None,
        future: Future | None = None,
        revive: Revive = Simulation.from_snapshot,
    ) -> None:
        self.world, self._revive = world, revive
        self.story = story or Story(origin=world.scenario, firsts=past_firsts(world))
        self.timeline = Timeline(world, future)
        self.branches = Branches()
        self.is_saved = False
        self.versions = Versions()
        self._hands = Hands(world)
        self._descendants = Descendants(world)
        self._changes: deque[UndoPoint] = deque(maxlen=MAX_UNDOS)
        self._began = self.timeline.now  # of this branch: just after it left another
        self._may_hold_loose = True
        fork = fork_of(twin, self.story.forked, world, future)
        self._set_twin(twin if fork else None, fork)
        self.story.changes.resume(world, future)

    @property
    def has_just_ended(self) -> bool:
        """Whether its challenge was decided at this very tick."""
        ending = self.story.referee.ending
        return ending is not None and ending.tick == self.world.tick

    @property
    def is_forked(self) -> bool:
        """False while rewound to before the fork, as the twin has changes that the world lacks."""
        return self._fork is not None and self._fork <= self.timeline.now

    def name_of(self, creature_id: int) -> str:
        return self.story.names.get(creature_id) or given_name(self.world.seed, creature_id)

    def rename(self, creature_id: int, name: str) -> None:
        self._name(self.story.names, creature_id, name)

    def species_names(self, ids: Iterable[int]) -> dict[int, str]:
        return self.story.names_of_species(self.world, ids)

    def rename_species(self, species: int, name: str) -> None:
        self.story.species_names = dict(self.story.species_names)  # as snapshots share it
        self._name(self.story.species_names, species_key(self.world, species), name)

    def descendants(self, ancestor: int) -> Generator[None, None, Array]:
        """Return the ids of those that live, and yield now and then meanwhile."""
        return self._descendants.of(ancestor, self.versions["era"])

    def advance(self, ticks: int, should_stop: Callable[[], bool] = lambda: False) -> int:
        """Run ticks and return how many ran, which is fewer if a challenge ends."""
        self._go_on(self._leaving_future("play on"))
        start = told = self.world.tick
        ending = self.story.referee.ending
        for _ in range(ticks):
            self.timeline.step()
            for due in self.world.timetable.due(self.world.tick):
                self.versions.follow(due.command)
                if due.first == self.world.tick:
                    self.versions.renew("chronicle")
            self.story.referee.watch(self.world)
            if self.twin and (lag := self.world.tick - self.twin.tick) > 0:
                self.twin.step(min(lag, _MAX_TWIN_TICKS))
            if self.world.tick - told >= _CHRONICLE_TICKS:
                told = self._chronicle(told)
            if should_stop() or self.story.referee.ending != ending:
                break
        self._chronicle(told)
        self.is_saved = False
        return self.world.tick - start

    def apply(self, player: Hashable, command: c.Command, continues: bool = False) -> Added:
        require_allowed(self.world, command)
        if command.newcomers > MAX_RELEASED:
            raise WildkinError(
                f"Release up to {MAX_RELEASED:,} at a time, not {command.newcomers:,}."
            )
        self._hands.require_free(player, command)
        deed = deed_of(command, self.world)
        left = self._leaving_future(deed.in_words())
        if self._hands.reaches_for_loose(command):
            self._go_on(left)
        before, next_id = self.timeline.now, self._next_id
        added = self.timeline.apply(command)
        if left:
            self._forget_after(before, next_id)
            self._set_aside(left)
        self._hands.follow(player, command)
        if not (self._changes and (continues or isinstance(command, c.Drop | c.DropThing))):
            self._changes.append(UndoPoint(before, deed))
        elif continues:
            began, so_far = self._changes[-1]
            self._changes[-1] = UndoPoint(began, so_far.joined(deed))
        if not command.by_hand:
            self.story.changes.record(self.world, self.timeline.now, deed, continues)
            self.versions.renew("chronicle")
        self.versions.follow(command)
        self.is_saved = False
        return added

    def leave(self, player: Hashable) -> None:
        self._hands.withdraw(player)
        self._may_hold_loose = True
        if not self.timeline.is_rewound:
            self._go_on(None)

    def seek(self, tick: int) -> None:
        self._jump(lambda: self.timeline.seek(tick))

    def next_undo(self) -> UndoPoint | Branch | None:
        """The last change before now, unless a branch has been set aside since that."""
        first, now = self.timeline.first, self.timeline.now
        reachable = (it for it in reversed(self._changes) if it.before.applied < now.applied)
        change = next((it for it in reachable if it.before >= first), None)
        if change and (change.before.applied >= self._began.applied or now < self._began):
            return change
        return self.branches.nearest("undo") or change

    def undo(self) -> None:
        if not (step := self.next_undo()):
            raise WildkinError("There is nothing to undo.")
        if isinstance(step, UndoPoint):
            self._jump(lambda: self.timeline.seek(*step.before))
        else:
            self._switch("undo", "redo", step)

    def redo(self) -> None:
        if not (branch := self.branches.nearest("redo")):
            raise WildkinError("Undo has set nothing aside. To go forward, use the timeline.")
        self._switch("redo", "undo", branch)

    def fork(self) -> None:
        if self._fork == self.timeline.now:  # it has that very twin
            return
        left = self._leaving("fork", future=self.timeline.is_rewound, twin=True)
        self._hands.withdraw_all()  # or the twin would have a creature in the air for ever
        if self._hands.loose():
            self._may_hold_loose = True
            self.versions.renew("era")
        self._go_on(left)
        self._set_twin(self._revive(self.world.snapshot()), self.timeline.now)

    def unfork(self) -> None:
        if left := self._leaving("end fork", future=False, twin=True):
            self._set_twin(None, None)
            self._set_aside(left)

    def twin_maker(self) -> Callable[[], Simulation] | None:
        """Return slow work, for any thread, that makes the twin as it is at the world's tick.

        A twin stays ahead of a rewound world. It can't be remade if the timeline begins too late.
        """
        twin, fork, timeline = self.twin, self._fork, self.timeline
        if not (twin and fork) or twin.tick == self.world.tick:
            return None
        if twin.tick < self.world.tick:
            return partial(caught_up, twin.snapshot(), self.world.tick, self._revive)
        world = self.world.snapshot()
        if fork.applied == timeline.now.applied:  # nothing has been changed since
            return partial(self._revive, world)
        if fork < timeline.first:
            return None
        return partial(remade, world, timeline.past(), timeline.is_rewound, fork, self._revive)

    def recover(self) -> None:
        """Go back to the last checkpoint and drop the twin, after a fault in mid-tick."""
        self._jump(self.timeline.recover)
        self._set_twin(None, None)
        self._forget_after(self.timeline.now, self._next_id)

    def as_branch(self, label: Label) -> Branch:
        past, changes = self.timeline.past(), tuple(self._changes)
        return Branch(label, self.snapshot(), past, changes, self._began, self._fork)

    def snapshot(self) -> GameSnapshot:
        twin = self.twin.snapshot() if self.twin else None
        world = self.world.snapshot()
        story = self.story.duplicate()
        story.changes.set_bookmark(self.world, self.timeline.now)
        return GameSnapshot(world, story, twin, self.timeline.future())

    @property
    def _next_id(self) -> int:
        return int(self.world.engine.counters.next_id)

    def _name(self, names: dict[_Key, str], key: _Key, name: str) -> None:
        if not (name := " ".join(name.split())):
            names.pop(key, None)
        elif len(names) < MAX_NAMES or key in names:
            names[key] = name
        else:
            raise WildkinError(f"A game keeps up to {MAX_NAMES:,} names. Clear one first.")
        self.versions.renew("chronicle")
        self.is_saved = False

    def _chronicle(self, since: int) -> int:
        if Chronicler(self.world, self.story).record(since):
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

    def _leaving(self, about: str, future: bool, twin: bool) -> Branch | None:
        """The game as it stands, if it has a future or a twin that is about to be dropped."""
        twin, last = twin and self._fork is not None, self.timeline.last.tick
        if not (future or twin):
            return None
        worth = future * (last - self.world.tick) + twin * (last - (self.story.forked or 0))
        return self.as_branch(Label(about, last if future else None, twin, worth))

    def _leaving_future(self, about: str) -> Branch | None:
        """A twin that was forked in the future is set aside with that future."""
        return self._leaving(about, self.timeline.is_rewound, twin=not self.is_forked)

    def _set_aside(self, left: Branch) -> None:
        if left is not self.branches.nearest("undo"):
            self.branches.put("undo", left, self.world.snapshot())
        self._began = self.timeline.now

    def _switch(self, way: Way, back: Way, branch: Branch) -> None:
        """Take up the nearest branch one way, and leave the present one the other way."""
        kept, last = branch.snapshot, self.timeline.last.tick
        own = max(0, last - min(self._began.tick, branch.past.now.tick))
        has_own_twin = self.story.forked not in (None, kept.story.forked)
        left = self.as_branch(Label(branch.label.about, last if own else None, has_own_twin, own))
        # These are the same in every branch.
        lasting = self.story.model_dump(include={"name", "paused", "species_names"})
        lasting["names"] = kept.names_after(left.snapshot)
        self._jump(lambda: self.timeline.take_up(branch.past, kept.world, kept.future is not None))
        self.story, self._began = kept.story.duplicate().model_copy(update=lasting), branch.began
        self._set_twin(self._revive(kept.twin) if kept.twin else None, branch.fork)
        self._changes = deque(branch.changes, MAX_UNDOS)
        self.branches.take(way)
        self.branches.put(back, left, kept.world)

    def _set_twin(self, twin: Simulation | None, fork: Moment | None) -> None:
        self.twin, self._fork, self.is_saved = twin, fork, False
        self.story.forked = fork.tick if fork else None

    def _go_on(self, left: Branch | None) -> None:
        """Make the present the end of the timeline, with nothing left hanging in the air."""
        if self.timeline.is_rewound:
            self.timeline.drop_future()
            self._forget_after(self.timeline.now, self._next_id)
        if self._may_hold_loose:
            self._may_hold_loose = False
            for drop in self._hands.loose():
                self.timeline.apply(drop)
                self.is_saved = False
        if left:
            self._set_aside(left)

    def _forget_after(self, moment: Moment, next_id: int) -> None:
        self.story, self._began = self.story.until(moment, next_id), min(self._began, moment)
        if self._fork and moment < self._fork:
            self._set_twin(None, None)
        while self._changes and self._changes[-1].before.applied >= moment.applied:
            self._changes.pop()
