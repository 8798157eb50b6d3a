"""Every world's line on one chart. A world that is not open is read from its autosave."""

import math
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wildkin.engine.codes import Guild, labels
from wildkin.engine.names import code_of
from wildkin.game.game import Game
from wildkin.records.history import MEASURES
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.server.cards import Card
from wildkin.server.protocol.replies.comparison import ComparedWorld, Comparison
from wildkin.server.protocol.requests import Compare
from wildkin.simulation import Simulation
from wildkin.storage import migration
from wildkin.storage.archive import MANIFEST, STORY, TWIN, Contents, reading

MAX_WORLDS = 200
MAX_POINTS = 300
_MIN_STEP = 5  # seconds between points: the usual interval of history


class History(NamedTuple):
    seconds: Array
    counts: Array  # [sample, guild]
    means: Array  # [sample, guild, gene]
    genes: tuple[str, ...]

    @classmethod
    def of(cls, samples: Array, moments: Array, tick_seconds: float, genes: Any) -> "History":
        means = moments[:, 0, :, len(MEASURES) :]
        if means.shape != (*samples["counts"].shape, len(genes)) or not len(samples):
            raise ValueError("its history is out of shape")
        return cls((samples["tick"] * tick_seconds).round(6), samples["counts"], means, (*genes,))

    def thinned(self) -> "History":
        """A copy with no more than a chart can show."""
        rows = np.unique(np.linspace(0, len(self.seconds) - 1, 2 * MAX_POINTS).round().astype(int))
        return History(self.seconds[rows], self.counts[rows], self.means[rows], self.genes)

    def line(self, guilds: slice, gene: str | None) -> Array:
        """Head counts, or with a gene its mean, over these guilds."""
        counts = self.counts[:, guilds]
        if gene is None:
            return np.asarray(counts.sum(axis=1), float)
        if gene not in self.genes:
            return np.full(len(counts), np.nan)
        means = self.means[:, guilds, self.genes.index(gene)]
        weights = counts * ~np.isnan(means)
        with np.errstate(invalid="ignore"):  # where there are none
            return np.asarray(np.nansum(means * weights, axis=1) / weights.sum(axis=1))


class Past(NamedTuple):
    """Of a game."""

    time: float
    world: History | None = None
    twin: History | None = None
    forked: float = 0  # seconds


def past_of(game: Game) -> Past:
    """A log never rewrites its rows, so this may be read while the game goes on."""

    def history(world: Simulation) -> History:
        samples, moments, *_ = world.journal.logs["history"].columns
        return History.of(samples, moments, tick_seconds, world.engine.names.genes)

    tick_seconds, twin = game.world.scenario.time.tick, game.twin
    forked = (game.story.forked or 0) * tick_seconds
    return Past(game.world.time, history(game.world), history(twin) if twin else None, forked)


def saved_past(path: Path, card: Card) -> Past:
    """An autosave that can't be read has no lines."""
    try:
        return _read(path, card.time, card.saved)
    except WildkinError:
        return Past(card.time)


@lru_cache(MAX_WORLDS)
def _read(path: Path, time: float, _saved: float) -> Past:
    def history(contents: Contents) -> History:
        migration.upgrade(contents)
        manifest, columns = contents.document(MANIFEST), ("history/0", "history/1")
        samples, moments = map(contents.take, columns)
        return History.of(samples, moments, tick_seconds, manifest["names"]["genes"]).thinned()

    with reading(path, path) as archive:
        contents = Contents(archive)
        tick_seconds = float(contents.document(MANIFEST)["scenario"]["time"]["tick"])
        if not contents.has_document(TWIN + MANIFEST):
            return Past(time, history(contents))
        forked = contents.document(STORY)["forked"] * tick_seconds
        return Past(time, history(contents), history(Contents(archive, TWIN)), forked)


class Entrant(NamedTuple):
    card: Card
    owner: str
    is_playing: bool
    past: Past


def comparison(
    request: Compare, entrants: list[Entrant], scenarios: list[str], left_out: int
) -> Comparison:
    guilds = slice(None)
    if request.guild is not None:
        guild = code_of(request.guild, labels(Guild), "a guild")
        guilds = slice(guild, guild + 1)
    histories = [it.past.world for it in entrants if it.past.world]
    drawn = (it for it in histories if request.gene in (None, *it.genes))
    end = max((it.seconds[-1] for it in drawn), default=0)
    step = _MIN_STEP * 2 ** math.ceil(math.log2(max(1, end / _MIN_STEP / MAX_POINTS)))
    times = step * np.arange(1 + end // step)

    def at_times(history: History | None, since: float = 0) -> list[float | None]:
        """NaN is sent as null."""
        values = np.full(len(times), np.nan)
        if history:
            line = history.line(guilds, request.gene)
            values = np.interp(times, history.seconds, line, np.nan, np.nan).round(4)
        return np.where(times >= since, values, np.nan).tolist()  # type: ignore[no-any-return]

    worlds = [
        ComparedWorld(
            game=card.game,
            name=card.name,
            owner=owner,
            scenario=card.scenario,
            seed=card.seed,
            time=past.time,
            playing=is_playing,
            latest=past.world and past.world.line(guilds, request.gene)[-1].round(4),
            values=at_times(past.world),
            twin=past.twin and at_times(past.twin, past.forked),
        )
        for card, owner, is_playing, past in entrants
    ]
    return Comparison(
        time=times.tolist(),
        worlds=worlds,
        left_out=left_out,
        scenarios=scenarios,
        genes=list(dict.fromkeys(gene for it in histories for gene in it.genes)),
    )
