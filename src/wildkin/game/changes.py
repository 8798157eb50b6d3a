"""What the player has done to the world, kept as data and put into a player's words when read."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from wildkin import commands as c
from wildkin.game.timeline import Future, Moment
from wildkin.runtime.words import counted
from wildkin.scenario.commands import Summary
from wildkin.simulation import Simulation

ONE_CHANGE_SECONDS = 10  # like deeds are one change for so long after the first
_DRAG_SECONDS = 1

_PHRASES = {
    "spawn": "release {counted}",
    "remove": "remove {counted}",
    "put down": "put down {counted}",
    "plant": "plant {counted}",
    "food": "food at {amount:.0%}",
    "sea": "sea level {amount:.2f}",
    "edit": "edit {whose}{subject}",
    "care": "{subject} {name}",
    "other": "{subject}",
}
_SETTINGS = ("food", "sea")
_COUNTED = ("spawn", "remove", "put down", "plant")


class Deed(Summary):
    """One command, or several like ones."""

    @property
    def is_major(self) -> bool:
        """Whether it bears on the whole world."""
        return self.verb in _SETTINGS or self.subject == c.Configure.label

    def then(self, later: "Deed", continues: bool) -> "Deed | None":
        """The two as one, if they are alike. `continues` is for the same drag or stroke."""
        if (self.verb, self.creature) != (later.verb, later.creature):
            return None
        if self.verb in _SETTINGS:
            return later if continues else None
        if self.subject == later.subject:
            return self._replace(amount=self.amount + later.amount * (self.verb in _COUNTED))
        if self.verb == "remove" and continues:
            return Deed("remove", "creature", self.amount + later.amount)
        return None

    def joined(self, later: "Deed") -> "Deed":
        """The two as one step of Undo, however unlike they are."""
        if self.verb == "put down" and later.subject == c.PickUpThing.label:  # picking fruit
            return later
        return self.then(later, continues=True) or Deed("other", "several changes")

    def in_words(self, name_of: Callable[[int], str] | None = None) -> str:
        name = name_of(self.creature) if name_of and self.creature is not None else None
        return _PHRASES[self.verb].format(
            counted=counted(self.amount, self.subject),
            amount=self.amount,
            subject=self.subject,
            name=name or "a creature",
            whose=f"{name}'s " if name else "",
        )


def deed_of(command: c.Command, world: Simulation | None = None) -> Deed:
    """Sum a command up. Given the world that it will change, a removal says how many of what."""
    if world is None or not isinstance(command, c.Remove):
        return Deed(*command.summary())
    engine = world.engine
    found = engine.state.creatures["kind"][command.chosen(engine)]
    kind = engine.names.kinds[found[0]] if len(found) else command.kind or "creature"
    return Deed("remove", kind, len(found))


class Step(NamedTuple):
    moment: Moment  # just after a command
    so_far: Deed  # the whole change, up to and with that command


class Change(NamedTuple):
    """One change by the player. It keeps its steps, as a rewind may stop half way through it."""

    tick: int
    steps: Annotated[tuple[Step, ...], Field(min_length=1)]


class Bookmark(NamedTuple):
    """Where a game stood as it was saved."""

    moment: Moment
    logged: int  # how many commands its world's log had for that tick


class Changes(BaseModel, extra="forbid"):
    """The player's changes, apart from the hand's. They outlast the world's log of commands.

    Methods take the timeline's moments. Those kept here count commands from the game's start.
    """

    made: list[Change] = []
    bookmark: Bookmark | None = None  # only in a save
    _earlier: int = 0  # commands before the timeline began

    def record(self, world: Simulation, now: Moment, deed: Deed, continues: bool) -> None:
        now = self._in_game(now)
        if self.made:
            tick, steps = self.made[-1]
            is_soon = now.tick - tick < world.scenario.ticks(ONE_CHANGE_SECONDS)
            if (continues or is_soon) and (both := steps[-1].so_far.then(deed, continues)):
                if both != steps[-1].so_far:
                    self.made[-1] = Change(tick, (*steps, Step(now, both)))
                return
        self.made.append(Change(now.tick, (Step(now, deed),)))

    def until(self, moment: Moment) -> "Changes":
        moment = self._in_game(moment)
        made = self.made[: bisect_right(self.made, moment, key=lambda it: it.steps[0].moment)]
        if made:
            steps = tuple(step for step in made[-1].steps if step.moment <= moment)
            made[-1] = made[-1]._replace(steps=steps)
        return self.model_copy(update={"made": made, "bookmark": None})

    def as_of(self, moment: Moment) -> Iterator[tuple[int, Deed]]:
        """Return the changes up to a moment, the oldest first, each with its first tick."""
        return ((tick, steps[-1].so_far) for tick, steps in self.until(moment).made)

    def set_bookmark(self, world: Simulation, now: Moment) -> None:
        latest = takewhile(lambda it: it[0] == now.tick, reversed(world.journal.commands))
        self.bookmark = Bookmark(self._in_game(now), sum(1 for _ in latest))

    def resume(self, world: Simulation, future: Future | None) -> None:
        """Go on with a timeline that begins now, and take in what was done outside the game."""
        (since, self._earlier), logged = self.bookmark or ((0, 0), 0)
        log = [it for it in world.journal.commands if it[0] >= since][logged:]
        untold = [(Moment(tick, 0), command) for tick, command in log]
        if future and not self.bookmark:  # as format 1 kept no changes
            untold += [(Moment(tick, n), it) for n, (tick, it) in enumerate(future.commands, 1)]
        last, gap = -math.inf, world.scenario.ticks(_DRAG_SECONDS)
        for moment, command in untold:
            if not command.by_hand:
                # A log doesn't say what was one drag or stroke, but their commands come close.
                self.record(world, moment, deed_of(command), moment.tick - last <= gap)
                last = moment.tick
        self.bookmark = None

    def _in_game(self, moment: Moment) -> Moment:
        return Moment(moment.tick, self._earlier + moment.applied)
