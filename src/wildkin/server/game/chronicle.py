"""Picks out of a world's events those that are worth telling."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from wildkin.genetics.naming import species_name
from wildkin.model.codes import Cause, Guild, Happening, labels
from wildkin.model.names import causes
from wildkin.model.news import Event
from wildkin.server.game.story import MOST_ENTRIES, Entry, Story
from wildkin.server.inside import engine_of, journal_of
from wildkin.world import World

_GENERATIONS = (3, 5, 10, 20, 50, 100, 200, 500, 1000)
_LAST_DEATHS = 50  # a main cause is the commonest among this many
_CRASH_SECONDS = 300
_FEWEST_TO_CRASH = 20
_OF_SPECIES = (Happening.NEW_SPECIES, Happening.MERGED, Happening.EXTINCTION)


class Chronicler:
    def __init__(self, world: World, story: Story, name_of: Callable[[int], str]) -> None:
        self._world, self._engine = world, engine_of(world)
        self._story, self._name_of = story, name_of

    def record(self, since: int) -> bool:
        """Tell what happened from the tick `since`. Returns whether there was anything."""
        logs = journal_of(self._world).logs
        events: Any = logs["events"].since(since)[0]
        births = logs["births"].since(since)[0]
        entries = [
            *self._births(births, events),
            *self._species(events),
            *self._deaths(events),
            *self._crashes(since),
        ]
        chronicle = self._story.chronicle
        chronicle += sorted(entries, key=lambda entry: entry.tick)
        del chronicle[:-MOST_ENTRIES]
        return bool(entries)

    def _births(self, births: Any, events: Any) -> Iterator[Entry]:
        if not len(births):
            return
        firsts = {
            f"birth {births['species'][row]}": (row, None)
            for row in np.unique(births["species"], return_index=True)[1]
        } | {
            f"generation {number}": (np.argmax(births["generation"] >= number), number)
            for number in _GENERATIONS
            if births["generation"].max() >= number
        }
        for first, (row, generation) in firsts.items():
            if first in self._story.firsts:
                continue
            birth = births[row]
            self._story.firsts[first] = int(birth.tick) + 1
            child, a, b = (self._name_of(int(id)) for id in birth[["id", "parent_a", "parent_b"]])
            text = (
                f"{child} is the first of generation {generation}."
                if generation
                else f"{child}, child of {a} and {b}, is the first {self._label(birth.species)} "
                "to be born here."
            )
            born = (events["what"] == Happening.BORN) & (events["id"] == birth.id)
            for event in events[born]:
                yield self._entry(event, "generation" if generation else "birth", text)

    def _species(self, events: Any) -> Iterator[Entry]:
        for event in events[np.isin(events["what"], _OF_SPECIES)]:
            lineage, label = self._engine.state.lineages[int(event.other)], self._label(event.other)
            if event.what == Happening.NEW_SPECIES:
                text = (
                    f"A new species, the {label}, has split from the {self._name(lineage.parent)}."
                )
                yield self._entry(event, "species", text)
            elif event.what == Happening.MERGED:
                text = f"The {label} has blended into the {self._name(lineage.merged_into)}."
                yield self._entry(event, "merger", text)
            else:
                deaths = journal_of(self._world).logs["deaths"].columns[0]
                cause = self._main_cause(deaths[deaths["species"] == event.other])
                text = f"The {label} has died out. {cause}"
                yield self._entry(event, "extinction", text)

    def _deaths(self, events: Any) -> Iterator[Entry]:
        """Of those that the player cared enough to name."""
        for event in events[events["what"] == Happening.DIED] if self._story.names else ():
            if name := self._story.names.get(int(event.id)):
                deaths = journal_of(self._world).logs["deaths"].since(event.tick)[0]
                for cause in deaths["cause"][deaths["id"] == event.id]:
                    yield self._entry(event, "death", f"{name} is gone: {self._cause(cause)}.")

    def _crashes(self, since: int) -> Iterator[Entry]:
        """Guilds that have just fallen to half of what they lately were."""
        logs, tick = journal_of(self._world).logs, self._world.tick
        lately = tick - self._world.scenario.ticks(_CRASH_SECONDS)
        samples = logs["history"].since(lately)[0]
        if not len(samples) or samples["tick"][-1] <= since:
            return
        for guild, name in enumerate(labels(Guild)):
            counts, first = samples["counts"][:, guild], f"crash {name}"
            fell = counts.max() >= _FEWEST_TO_CRASH and 0 < 2 * counts[-1] <= counts.max()
            if not fell or self._story.firsts.get(first, lately) > lately:
                continue
            deaths = logs["deaths"].since(samples["tick"][counts.argmax()])[0]
            if len(deaths := deaths[deaths["guild"] == guild]):
                self._story.firsts[first] = int(deaths[-1].tick) + 1
                kinds = self._engine.names.kinds
                text = (
                    f"The {kinds[0] if len(kinds) == 1 else name}s have fallen from "
                    f"{counts.max():,} to {counts[-1]:,}. {self._main_cause(deaths)}"
                )
                yield self._entry(deaths[-1], "crash", text)

    def _main_cause(self, deaths: Any) -> str:
        last = deaths["cause"][-_LAST_DEATHS:]
        counts = np.bincount(last, minlength=Cause.REMOVED + 1)
        cause = self._cause(int(counts.argmax()))
        return f"The main cause: {cause} ({counts.max()} of the last {len(last)} deaths)."

    def _cause(self, code: int) -> str:
        word = causes(self._engine.names).get(code, "unknown")
        return {"hunted": "hunters", "removed": "your hand"}.get(word, word.replace("_", " "))

    def _name(self, species: int) -> str:
        return species_name(self._world.seed, int(species))

    def _label(self, species: int) -> str:
        kind = self._engine.names.kinds[self._engine.state.lineages[int(species)].kind]
        return f"{self._name(species)} {kind}"

    def _entry(self, event: Event, what: Any, text: str) -> Entry:
        tick = int(event.tick) + 1  # the first at which it has happened
        creature = None if what == "crash" else event.id
        return Entry(tick=tick, what=what, text=text, x=event.x, y=event.y, creature=creature)
