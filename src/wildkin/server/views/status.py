"""How a game stands."""

from dataclasses import asdict
from typing import Any

import numpy as np

from wildkin.engine.codes import GUILDS
from wildkin.engine.dataframes import seconds
from wildkin.engine.state import in_use
from wildkin.game.branches import Change, Label
from wildkin.game.changes import deed_of
from wildkin.game.chronicle import sentences
from wildkin.game.game import Game
from wildkin.game.referee import readings
from wildkin.game.versions import Versions
from wildkin.server.clock import Clock
from wildkin.server.protocol.replies import Aim, Aside, Chronicle, Entry, Progress, Status, UndoStep
from wildkin.server.views.score import score
from wildkin.simulation import Simulation


def status(game_id: str, game: Game, clock: Clock, warning: str | None) -> Status:
    engine, later, latest = (
        game.world.engine,
        game.branches.nearest("redo"),
        game.branches.latest,
    )
    forked = game.story.forked if game.is_forked else None
    of_game = {
        "name": game.story.name,
        "first_tick": game.timeline.first.tick,
        "last_tick": game.timeline.last.tick,
        "challenge": _progress(game),
        "undo": _undo_step(game),
        "redo": later and _aside(game, later.label),
        "set_aside": latest and _aside(game, latest),
        "forked": None if forked is None else float(seconds(engine, forked)),
    }
    return of_world(game_id, game.world, clock, game.versions, warning).model_copy(update=of_game)


def of_world(
    game_id: str, world: Simulation, clock: Clock, versions: Versions, warning: str | None
) -> Status:
    """With no timeline, challenge or twin."""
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
        population_limit=world.scenario.limits.population,
        sea_level=engine.counters.sea_level,
        abundance=engine.counters.abundance,
        score=score(world),
        challenge=None,
        undo=None,
        redo=None,
        set_aside=None,
        forked=None,
        setting_version=versions["setting"],
        land_version=versions["land"],
        chronicle_version=versions["chronicle"],
        warning=warning,
    )


def chronicle(game: Game) -> Chronicle:
    world, ending = game.world, game.story.referee.ending
    facts = game.story.chronicle
    entries = [
        _entry(game, it.tick, it.what, text, it.creature, it.x, it.y)
        for it, text in zip(facts, sentences(facts, world, game.name_of), strict=True)
    ]
    entries += [
        _entry(game, tick, "change", f"Planned change: {deed_of(command).in_words()}.")
        for tick, due in world.timetable.items()
        for command in due.values()
    ]
    entries += [
        _entry(game, tick, "change", f"Your change: {it.in_words(game.name_of)}.", it.creature)
        for tick, it in game.story.changes.as_of(game.timeline.now)
    ]
    if ending and world.scenario.challenge:
        text = f"You {ending.outcome} {world.scenario.challenge.title}. {ending.reason}".strip()
        entries.append(_entry(game, ending.tick, "challenge", text))
    past = (entry for entry in entries if entry.tick <= world.tick)
    return Chronicle(entries=sorted(past, key=lambda entry: entry.tick))


def _entry(
    game: Game,
    tick: int,
    what: Any,
    text: str,
    creature: int | None = None,
    x: float | None = None,
    y: float | None = None,
) -> Entry:
    time = round(tick * game.world.scenario.time.tick, 9)
    return Entry(tick=tick, time=time, what=what, text=text, x=x, y=y, creature=creature)


def _undo_step(game: Game) -> UndoStep | None:
    if not (step := game.next_undo()):
        return None
    if isinstance(step, Change):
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
