"""How a game stands: its status, its score and its chronicle."""

from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from wildkin.engine.codes import GUILDS, NONE
from wildkin.engine.dataframes import seconds
from wildkin.engine.state import in_use
from wildkin.features.seasons.date import date_in
from wildkin.game import story
from wildkin.game.branches import Label, UndoPoint
from wildkin.game.changes import deed_of
from wildkin.game.chronicle import sentences
from wildkin.game.game import Game
from wildkin.game.referee import readings
from wildkin.game.skip import Skip
from wildkin.game.versions import Versions
from wildkin.server.clock import Clock
from wildkin.server.protocol.replies import (
    Aim,
    Aside,
    CalendarDate,
    Chronicle,
    Entry,
    Progress,
    Score,
    SkipProgress,
    Status,
    UndoStep,
)
from wildkin.simulation import Simulation

FOR_CREATING = 100
FOR_KEEPING_CREATED = 10  # a minute
FOR_KEEPING_FIRST = 1  # a minute
RULE = (
    f"{FOR_CREATING} points for each new species that splits off and does not blend back, "
    f"{FOR_KEEPING_CREATED} for each minute that it lives, "
    f"and {FOR_KEEPING_FIRST} a minute for each of the first species."
)
_OF_SPECIES = ("species", "merger", "extinction", "kill", "killer")


def status(
    game_id: str, game: Game, clock: Clock, skip: Skip | None, warning: str | None
) -> Status:
    later, latest = game.branches.nearest("redo"), game.branches.latest
    forked = game.story.forked if game.is_forked else None
    of_game = {
        "name": game.story.name,
        "first_tick": game.timeline.first.tick,
        "last_tick": game.timeline.last.tick,
        "challenge": _progress(game),
        "undo": _undo_step(game),
        "redo": later and _aside(game, later.label),
        "set_aside": latest and _aside(game, latest),
        "forked": None if forked is None else float(seconds(game.world.engine, forked)),
        "skip": skip and _skip_progress(game, skip),
    }
    return of_world(game_id, game.world, clock, game.versions, warning).model_copy(update=of_game)


def of_world(
    game_id: str, world: Simulation, clock: Clock, versions: Versions, warning: str | None
) -> Status:
    """Return the status of a world that has no timeline, challenge or twin."""
    engine = world.engine
    creatures = in_use(engine.state).creatures
    return Status(
        game=game_id,
        name=world.scenario.name,
        tick=world.tick,
        time=world.time,
        speed=clock.speed,
        real_speed=clock.real_speed(),
        first_tick=world.tick,
        last_tick=world.tick,
        population=world.population,
        guilds=np.bincount(creatures["guild"], minlength=GUILDS).tolist(),
        eggs=(creatures["born"] > world.tick).sum(),
        refused_births=engine.counters.refused_births,
        immigrants=engine.state.arrivals["immigrants"].sum(),
        population_limit=world.scenario.limits.population,
        sea_level=engine.counters.sea_level,
        abundance=engine.counters.abundance,
        date=CalendarDate(**date_in(engine)._asdict()),
        score=score(world),
        challenge=None,
        undo=None,
        redo=None,
        set_aside=None,
        forked=None,
        skip=None,
        setting_version=versions["setting"],
        land_version=versions["land"],
        chronicle_version=versions["chronicle"],
        warning=warning,
    )


def chronicle(game: Game) -> Chronicle:
    world, ending = game.world, game.story.referee.ending
    entries = _told(game, game.story.chronicle)
    entry = partial(_entry, game)
    for due in world.timetable.series:  # a series is told once, as it begins
        words = deed_of(due.command).in_words() + due.row.repeats_in_words()
        entries.append(entry(due.first, "change", f"Planned change: {words}."))
    entries += [
        entry(tick, "change", f"Your change: {it.in_words(game.name_of)}.", creature=it.creature)
        for tick, it in game.story.changes.as_of(game.timeline.now)
    ]
    if ending and world.scenario.challenge:
        text = f"You {ending.outcome} {world.scenario.challenge.title}. {ending.reason}".strip()
        entries.append(entry(ending.tick, "challenge", text))
    past = (it for it in entries if it.tick <= world.tick)
    return Chronicle(entries=sorted(past, key=lambda it: it.tick))


def _told(game: Game, facts: list[story.Entry]) -> list[Entry]:
    texts = sentences(facts, game.world, game.story, game.name_of)
    entries = []
    for it, text in zip(facts, texts, strict=True):
        species = it.species if it.what in _OF_SPECIES and it.text is None else None
        about = {"x": it.x, "y": it.y, "creature": it.creature, "species": species}
        entries.append(_entry(game, it.tick, it.what, text, **about))
    return entries


def _entry(game: Game, tick: int, what: Any, text: str, **about: Any) -> Entry:
    time = round(tick * game.world.scenario.time.tick, 9)
    about = dict.fromkeys(("x", "y", "creature", "species")) | about
    return Entry(tick=tick, time=time, what=what, text=text, **about)


def _skip_progress(game: Game, skip: Skip) -> SkipProgress:
    began, limit = (seconds(game.world.engine, tick) for tick in (skip.began, skip.limit))
    news = _told(game, [skip.news])[0] if skip.news else None
    return SkipProgress(began=began, limit=limit, is_over=skip.is_over, news=news)


def _undo_step(game: Game) -> UndoStep | None:
    if not (step := game.next_undo()):
        return None
    if isinstance(step, UndoPoint):
        about, moment, aside = step.about, step.before, None
    else:
        about, moment, aside = step.label.about, step.past.now, _aside(game, step.label)
    return UndoStep(about=about, time=seconds(game.world.engine, moment.tick), brings_back=aside)


def _aside(game: Game, label: Label) -> Aside:
    until = None if label.until is None else float(seconds(game.world.engine, label.until))
    return Aside(id=label.id, about=label.about, until=until, twin=label.twin)


def _progress(game: Game) -> Progress | None:
    if not game.world.scenario.challenge:
        return None
    verdict = game.story.referee.verdict(game.world)
    return Progress(
        outcome=verdict.outcome,
        aims=[Aim(**asdict(reading)) for reading in readings(game.world)],
        held=verdict.held,
        left=verdict.left,
        reason=verdict.reason,
    )


def score(world: Simulation) -> Score:
    """Points for creating and keeping species. They are read off the world, so they rewind too."""
    lineages = world.engine.lineages
    living, split = lineages["population"] > 0, lineages["parent"] != NONE
    ticks = np.where(living, world.tick, lineages["extinct"]) - lineages["appeared"]
    minutes = ticks * world.scenario.time.tick / 60
    created = (split & (lineages["merged_into"] == NONE)).sum()
    keeping = (minutes * np.where(split, FOR_KEEPING_CREATED, FOR_KEEPING_FIRST)).sum()
    points = int(FOR_CREATING * created + keeping)
    return Score(points=points, created=created, living=living.sum(), rule=RULE)
