"""Picks out of a world's events those that are worth telling, and tells them."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from wildkin.engine.codes import NONE, Cause, EventType, Flow, Guild, labels
from wildkin.engine.names import causes
from wildkin.engine.state import in_use
from wildkin.game.diets import DIET_MINUTES, non_killers
from wildkin.game.story import Entry, Story, Toll
from wildkin.records.flows import gained
from wildkin.records.food_web import killers
from wildkin.runtime.tables import Array
from wildkin.runtime.words import counted, plural, spaced
from wildkin.simulation import Simulation

_GENERATIONS = (3, 5, 10, 20, 50, 100, 200, 500, 1000)
_LAST_DEATHS = 50  # an extinction's main cause is the commonest among this many
_OF_SPECIES = (EventType.NEW_SPECIES, EventType.MERGED, EventType.EXTINCTION)
_IS_OF_SPECIES = np.isin(np.arange(1 + max(EventType)), _OF_SPECIES)  # by code
_SENTENCES = {
    "birth": "{name}, child of {parents}, is the first {species} to be born here.",
    "generation": "{name} is the first of generation {generation}.",
    "species": "A new species, the {species}, has split from the {other}.",
    "merger": "The {species} has blended into the {other}.",
    "extinction": "The {species} has died out.",
    "death": "{name} is gone: {cause}.",
    "kill": "{name} the {species} has made the first kill in this world.",
    "killer": "The {species} has become a killer, and preys most on the {other}.",
    "crash": "The {kinds} have fallen from {peak:,} to {left:,}.",
}

MIN_TO_CRASH = 20
RECOVERY = 1.2


def sentences(
    entries: list[Entry], world: Simulation, story: Story, name_of: Callable[[int], str]
) -> list[str]:
    """Put entries into words, with the names that their creatures and species have now."""
    named = {id for entry in entries for id in (entry.species, entry.other)}
    so_far = range(len(world.engine.lineages))  # after a rewind, some are yet to appear
    species = story.names_of_species(world, filter(named.__contains__, so_far))
    return [_sentence(entry, name_of, species) for entry in entries]


def _sentence(entry: Entry, name_of: Callable[[int], str], species: dict[int, str]) -> str:
    if entry.text is not None:
        return entry.text
    kind = "" if entry.kind == "animal" else f" {spaced(entry.kind)}"  # that one says nothing
    text = _SENTENCES[entry.what].format(
        name="" if entry.creature is None else name_of(entry.creature),
        parents=" and ".join(map(name_of, entry.parents)),
        species=f"{species.get(entry.species)}{kind}",
        other=species.get(entry.other),
        kinds=plural(entry.kind or entry.guild),
        generation=entry.generation,
        cause=_in_words(entry.cause),
        peak=entry.peak,
        left=entry.left,
    )
    if toll := entry.toll:
        (cause, deaths), *others = toll.causes
        among = f"{deaths:,} of the last {counted(toll.among, 'death')}"
        then = "".join(f", then {_in_words(word)} ({count:,})" for word, count in others)
        text += f" The main cause: {_in_words(cause)} ({among}){then}."
    return text


def _in_words(cause: str) -> str:
    words = {"hunted": "hunters", "removed": "your hand", "culled": "culling"}
    return words.get(cause, spaced(cause))


def only_kind(world: Simulation) -> str | None:
    """If one kind has only ever had one guild, that guild goes by the kind's name."""
    counts = world.journal.logs["history"].columns[0]["counts"]
    kinds = world.engine.names.kinds
    return kinds[0] if len(kinds) == 1 == counts.any(axis=0).sum() else None


def past_firsts(world: Simulation) -> dict[str, int]:
    """Return the firsts that a world had before it came into the game, which are not to be told."""
    state = in_use(world.engine.state)
    generations = state.ancestry["generation"]
    bred = np.unique(state.creatures["species"][generations > 0])
    reached = [it for it in _GENERATIONS if it <= generations.max(initial=0)]
    firsts = {"birth": bred.tolist(), "generation": reached, "killer": killers(state.flows)}
    return {f"{what} {it}": 0 for what, those in firsts.items() for it in those}


class Chronicler:
    def __init__(self, world: Simulation, story: Story) -> None:
        self._world, self._engine, self._story = world, world.engine, story
        self._logs = world.journal.logs

    def record(self, since: int) -> bool:
        """Note what happened from the tick `since`. Returns whether there was anything."""
        events: Any = self._logs["events"].since(since)[0]
        events = events[events["tick"] < self._world.tick]  # the rest are for the next time
        entries = [
            *self._births(self._logs["births"].since(since)[0], events),
            *self._species(events),
            *self._deaths(events),
            *self._crashes(since),
            *self._first_kill(since),
            *self._new_killers(since),
        ]
        self._story.chronicle += sorted(entries, key=lambda entry: entry.tick)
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
            born = (events["what"] == EventType.BORN) & (events["id"] == birth.id)
            for event in events[born]:
                if generation:
                    yield _entry(event, "generation", generation=generation)
                else:
                    parents = [birth.parent_a, birth.parent_b]
                    yield _entry(event, "birth", parents=parents, **self._of(birth.species))

    def _species(self, events: Any) -> Iterator[Entry]:
        for event in events[_IS_OF_SPECIES[events["what"]]]:
            lineage, species = self._engine.lineages[int(event.other)], self._of(event.other)
            if event.what == EventType.NEW_SPECIES:
                yield _entry(event, "species", other=lineage.parent, **species)
            elif event.what == EventType.MERGED:
                yield _entry(event, "merger", other=lineage.merged_into, **species)
            else:
                last = self._last_deaths(_LAST_DEATHS, lineage.appeared, "species", event.other)
                toll = self._toll(last)
                yield _entry(event, "extinction", toll=toll, **species)

    def _deaths(self, events: Any) -> Iterator[Entry]:
        """Yield the deaths of the creatures that the player has named."""
        for event in events[events["what"] == EventType.DIED] if self._story.names else ():
            if int(event.id) in self._story.names:
                deaths = self._logs["deaths"].since(event.tick)[0]
                for cause in deaths["cause"][deaths["id"] == event.id]:
                    yield _entry(event, "death", cause=causes(self._engine.names)[cause])

    def _first_kill(self, since: int) -> Iterator[Entry]:
        if not (ever := self._engine.counters.deaths[:, Cause.HUNTED].sum()):
            return
        deaths = self._logs["deaths"].since(since)[0]
        if len(kills := deaths[deaths["killer"] != NONE]) == ever:
            tick, x, y, killer, species = kills[["tick", "x", "y", "killer", "killer_species"]][
                0
            ].item()
            yield Entry(tick=tick + 1, what="kill", x=x, y=y, creature=killer, **self._of(species))

    def _new_killers(self, since: int) -> Iterator[Entry]:
        """Diets are read from samples, so the entries are the same at every speed."""
        log, lineages = self._world.journal.flows, self._engine.lineages
        window = self._world.scenario.ticks(60 * DIET_MINUTES)
        ticks = self._logs["history"].since(since + 1)[0]["tick"].tolist()
        if not (ticks and self._has_untold_kills(since)):
            return
        for tick in ticks:
            totals = log.sample_at(tick)
            earlier = log.sample_at(tick - window)
            meals = gained(totals, earlier)
            for species in (hunting := killers(meals)):
                if self._story.firsts.setdefault(f"killer {species}", tick) != tick:
                    continue
                # A founder, or a killer's offshoot, may have been one from its start.
                own = lineages[species]
                is_offshoot = own.appeared >= tick - window and own.parent not in (NONE, *hunting)
                if is_offshoot or species in non_killers(earlier):
                    yield self._killer(species, tick, meals)

    def _has_untold_kills(self, since: int) -> bool:
        """Whether a species that lived since then has ever killed, and is no known killer."""
        flows, lineages = self._engine.flows, self._engine.lineages
        species = flows["species"][flows["flow"] == Flow.KILL]
        lived = (lineages["population"][species] > 0) | (lineages["extinct"][species] >= since)
        return any(f"killer {it}" not in self._story.firsts for it in set(species[lived].tolist()))

    def _killer(self, species: int, tick: int, meals: Any) -> Entry:
        kills = meals[(meals["species"] == species) & (meals["flow"] == Flow.KILL)]
        prey = kills["other"][(kills["amount"] * (kills["other"] != species)).argmax()]
        last = self._last_deaths(1, 0, "killer_species", species, tick)
        x, y, killer = last[["x", "y", "killer"]][0].item() if len(last) else (None, None, None)
        facts = self._of(species)
        return Entry(tick=tick, what="killer", x=x, y=y, creature=killer, other=prey, **facts)

    def _crashes(self, since: int) -> Iterator[Entry]:
        """Each guild's series is read from its last crash, so a rewind has nothing to put right."""
        history = self._logs["history"]
        if history.columns[0]["tick"][-1] <= since:
            return
        last = {entry.guild: entry.tick for entry in self._story.chronicle if entry.guild}
        for code, guild in enumerate(labels(Guild)):
            samples = history.since(last.get(guild, 0))[0]
            ticks, counts = samples["tick"], samples["counts"][:, code]
            for top, end in crashes(counts, has_crashed=guild in last):
                if ticks[end] <= since:  # it was outside the game
                    continue
                # As many as it fell by: a peak may lie long before whatever brought it down.
                fall = counts[top] - counts[end]
                deaths = self._last_deaths(fall, ticks[top], "guild", code, ticks[end])
                yield Entry(
                    tick=ticks[end],
                    what="crash",
                    x=deaths["x"][-1] if len(deaths) else None,
                    y=deaths["y"][-1] if len(deaths) else None,
                    guild=guild,
                    kind=only_kind(self._world) or "",
                    peak=counts[top],
                    left=counts[end],
                    toll=self._toll(deaths),
                )

    def _last_deaths(
        self, count: int, since: int, field: str, code: int, before: float = math.inf
    ) -> Any:
        deaths = self._logs["deaths"]
        return deaths.latest(count, since, lambda it: (it[field] == code) & (it["tick"] < before))

    def _toll(self, deaths: Any) -> Toll | None:
        if not len(deaths):
            return None
        words = Counter(map(causes(self._engine.names).__getitem__, deaths["cause"].tolist()))
        top = words.most_common(2)
        # In a famine old age may still come first, as the old are no longer replaced.
        return Toll([it for it in top if 2 * it[1] >= top[0][1]], len(deaths))

    def _of(self, species: int) -> dict[str, Any]:
        kind = self._engine.names.kinds[self._engine.lineages[int(species)].kind]
        return {"species": species, "kind": kind}


def _entry(event: Any, what: Any, **facts: Any) -> Entry:
    tick = int(event.tick) + 1  # the first at which it has happened
    return Entry(tick=tick, what=what, x=event.x, y=event.y, creature=event.id, **facts)


def crashes(counts: Array, has_crashed: bool = False) -> Iterator[tuple[int, int]]:
    """Yield the index of each peak in a series of head counts, and that of its fall to half.

    A crash is over once the count has risen by a fifth from its lowest, and the next peak is looked
    for from there. Time plays no part. `has_crashed` says whether the series begins in a crash.
    """
    start = 0
    while True:
        if has_crashed:
            rest = counts[start:]
            if not (risen := rest > RECOVERY * np.minimum.accumulate(rest)).any():
                return
            start += int(risen.argmax())
        rest = counts[start:]
        peaks = np.maximum.accumulate(rest)
        if not (halved := (2 * rest <= peaks) & (peaks >= MIN_TO_CRASH)).any():
            return
        end = int(halved.argmax())
        yield start + int(np.flatnonzero(rest[:end] == peaks[end])[-1]), start + end
        start, has_crashed = start + end, True
