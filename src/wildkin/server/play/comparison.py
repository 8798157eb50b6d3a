"""Every world's line on one chart. A world that is not open is read from its autosave."""

import asyncio
import math
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wildkin.engine.codes import Guild, labels
from wildkin.engine.names import code_of
from wildkin.engine.samples import MEASURES
from wildkin.game.game import Game
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.server.identity import HOST
from wildkin.server.library.cards import Card
from wildkin.server.play.lobby import Lobby, in_a_turn
from wildkin.server.protocol.replies import ComparedWorld, Comparison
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


class Histories(NamedTuple):
    """The histories of a game's world and of its twin."""

    time: float
    world: History | None = None
    twin: History | None = None
    forked: float = 0  # seconds


def histories_of(game: Game) -> Histories:
    """A log never rewrites its rows, so this may be read while the game goes on."""

    def history(world: Simulation) -> History:
        samples, moments, *_ = world.journal.logs["history"].columns
        return History.of(samples, moments, tick_seconds, world.engine.names.genes)

    tick_seconds, twin = game.world.scenario.time.tick, game.twin
    forked = (game.story.forked or 0) * tick_seconds
    return Histories(game.world.time, history(game.world), history(twin) if twin else None, forked)


def saved_histories(path: Path, card: Card) -> Histories:
    """An autosave that can't be read has no lines."""
    try:
        return _read(path, card.time, card.saved)
    except WildkinError:
        return Histories(card.time)


@lru_cache(MAX_WORLDS)
def _read(path: Path, time: float, _saved: float) -> Histories:
    def history(contents: Contents) -> History:
        migration.upgrade(contents)
        manifest, columns = contents.document(MANIFEST), ("history/0", "history/1")
        samples, moments = map(contents.take, columns)
        return History.of(samples, moments, tick_seconds, manifest["names"]["genes"]).thinned()

    with reading(path, path) as archive:
        contents = Contents(archive)
        tick_seconds = float(contents.document(MANIFEST)["scenario"]["time"]["tick"])
        if not contents.has_document(TWIN + MANIFEST):
            return Histories(time, history(contents))
        forked = contents.document(STORY)["forked"] * tick_seconds
        return Histories(time, history(contents), history(Contents(archive, TWIN)), forked)


class ComparedGame(NamedTuple):
    card: Card
    owner: str
    is_playing: bool
    past: Histories


async def compare(lobby: Lobby, player: str, request: Compare) -> Comparison:
    """Answer the request, without opening or changing any game."""
    if player != HOST:
        raise WildkinError("Only the host can compare every player's worlds.")
    (cards, _), owners = await lobby.cards(HOST), lobby.owners
    scenarios = sorted({card.scenario for card in cards})
    owner = {card.game: owners.record(card.game).owner for card in cards}
    cards = [card for card in cards if request.scenario in (None, card.scenario)]
    cards.sort(key=lambda card: owners.opened(owner[card.game], card))
    if request.latest:
        latest = {owner[card.game]: card for card in cards}
        cards = [card for card in cards if card is latest[owner[card.game]]]
    left_out, cards = max(0, len(cards) - MAX_WORLDS), cards[::-1][:MAX_WORLDS]
    rooms = {card.game: room for card in cards if (room := lobby.rooms.get(card.game))}
    playing = {game_id for game_id, room in rooms.items() if room.players}
    asked = [
        room.submit(partial(histories_of, room.game), lambda: False) for room in rooms.values()
    ]
    live = dict(zip(rooms, await asyncio.gather(*map(asyncio.wrap_future, asked)), strict=True))

    def compared(card: Card) -> ComparedGame:
        past = live.get(card.game) or saved_histories(lobby.store.path(card.game), card)
        return ComparedGame(card, owners.label(owner[card.game]), card.game in playing, past)

    return await in_a_turn(
        lambda: comparison(request, list(map(compared, cards)), scenarios, left_out)
    )


def comparison(
    request: Compare, games: list[ComparedGame], scenarios: list[str], left_out: int
) -> Comparison:
    guilds = slice(None)
    if request.guild is not None:
        guild = code_of(request.guild, labels(Guild), "a guild")
        guilds = slice(guild, guild + 1)
    histories = [it.past.world for it in games if it.past.world]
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
        for card, owner, is_playing, past in games
    ]
    return Comparison(
        time=times.tolist(),
        worlds=worlds,
        left_out=left_out,
        scenarios=scenarios,
        genes=list(dict.fromkeys(gene for it in histories for gene in it.genes)),
    )
