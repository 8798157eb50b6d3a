"""Living creatures in brief: how they look, what they need and what they plan."""

import math
from typing import Any, cast

import numpy as np

from wildkin.engine.codes import IDLE
from wildkin.engine.dataframes import seconds
from wildkin.engine.engine import Engine
from wildkin.engine.names import code_of
from wildkin.engine.params import trait
from wildkin.engine.state import in_use
from wildkin.features.calls.explain import last_call
from wildkin.game.game import Game
from wildkin.records.frames.picture import read_creatures
from wildkin.records.tables import STAGES, stages
from wildkin.runtime.tables import Array
from wildkin.runtime.words import spaced
from wildkin.server.protocol.replies import Brief, Listed, Look, Need, Remark, Roster, Stage
from wildkin.server.protocol.requests import GetRoster
from wildkin.server.views import reasons
from wildkin.server.views.knowledge import remark_in
from wildkin.sim.body.appearance import features
from wildkin.sim.body.settings import ALL_FEATURES, POSES
from wildkin.sim.mind.explain.plans import plan

_CALLS: dict[str, str] = {
    "alarm": "raise the alarm",
    "food": "call others to food",
    "mating": "call for a mate",
}


def glance(game: Game, creature_id: int) -> Brief:
    return briefs(game, np.array([game.world.engine.row_of(creature_id)]))[0]


def briefs(game: Game, rows: Any) -> list[Brief]:
    world, engine = game.world, game.world.engine
    names, creatures = engine.names, engine.state.creatures[rows]
    species, found = game.species_names(creatures["species"]), []
    for row, me, pose, stage in zip(
        rows.tolist(),
        creatures,
        read_creatures(engine, rows)["pose"],
        stages(engine, creatures),
        strict=True,
    ):
        kind, levels = names.kinds[me.kind], engine.state.needs[row]
        needs = world.scenario.biologies[kind].needs
        brief = Brief(
            id=me.id,
            name=game.name_of(int(me.id)),
            kind=kind,
            species=me.species,
            species_name=species[me.species],
            stage=cast(Stage, STAGES[stage]),
            age=seconds(engine, world.tick - me.born),
            x=me.x,
            y=me.y,
            action=(*names.actions, IDLE)[me.action],
            pose=POSES[pose],
            needs=[Need(name=name, level=levels[names.needs.index(name)]) for name in needs],
            plan=spoken_plan(game, row),
            unready=reasons.unready(game, row),
        )
        found.append(brief)
    return found


def present_looks(game: Game, rows: Any) -> list[Look]:
    engine = game.world.engine
    creatures, aged = engine.state.creatures[rows], read_creatures(engine, rows)
    grown = looks(engine, creatures["kind"], creatures["guild"], engine.state.genes[rows])
    return [
        look.model_copy(update={"height": float(height), "fade": float(fade)})
        for look, height, fade in zip(grown, aged["height"], aged["fade"], strict=True)
    ]


def roster(game: Game, request: GetRoster) -> Roster:
    engine = game.world.engine
    state = in_use(engine.state)
    creatures, values = state.creatures, None
    wanted = np.ones(len(creatures), bool)
    if request.species is not None:
        wanted &= creatures["species"] == request.species
    if request.gene is not None:
        gene = code_of(request.gene, engine.names.genes, "a gene")
        wanted &= engine.model.genes["present"][creatures["kind"], gene]
        values = state.genes[:, gene]
    order = np.lexsort((creatures["id"], creatures["born"] if values is None else -values))
    rows = order[wanted[order]][: request.limit]
    listed = [
        Listed(**dict(brief), look=look, value=None if values is None else values[row])
        for row, brief, look in zip(
            rows, briefs(game, rows), present_looks(game, rows), strict=True
        )
    ]
    return Roster(creatures=listed, total=wanted.sum())


def looks(engine: Engine, kinds: Array, guilds: Array, genomes: Array) -> list[Look]:
    """Return how these genomes look as young adults."""
    rules = [biology.figure for biology in engine.scenario.biologies.values()]
    return [
        Look(
            stance=rules[kind].stance,
            guild=guild,
            height=trait(engine.model.kinds[kind].looks.height, genome),
            fade=0,
            **dict(zip(ALL_FEATURES, shares.tolist(), strict=True)),
        )
        for kind, guild, genome, shares in zip(
            kinds.tolist(), guilds.tolist(), genomes, features(engine, kinds, genomes), strict=True
        )
    ]


def spoken_plan(game: Game, row: int) -> list[str]:
    """A call comes before the plan, and news takes the place of mere talk."""
    engine = game.world.engine
    me = engine.state.creatures[row]
    remark = remark_in(engine, me.target if me.led else row)
    call = _CALLS.get(last_call(engine, row) or "")
    first = [call] if call else []
    if remark:
        return [*first, _news(game, row, remark)]
    return [*first, *(reasons.with_names(game, step) for step in plan(engine, row))]


def _news(game: Game, row: int, remark: Remark) -> str:
    me, place = game.world.engine.state.creatures[row], remark.place
    distance = math.hypot(place.x - me.x, place.y - me.y)
    news = f"of the {spaced(place.what)} {distance:.1f} tiles away"
    if remark.speaker == me.id:
        return f"tell {game.name_of(remark.listener)} {news}"
    return f"hear from {game.name_of(remark.speaker)} {news}"
