"""Living creatures in brief."""

from typing import Any, cast

import numpy as np

from wildkin.engine.codes import IDLE
from wildkin.engine.dataframes import seconds
from wildkin.engine.names import code_of
from wildkin.engine.state import in_use
from wildkin.game.game import Game
from wildkin.records.tables import STAGES, species_names, stages
from wildkin.server.protocol.replies import Brief, Listed, Look, Need, Roster, Stage
from wildkin.server.protocol.requests import GetRoster
from wildkin.server.views import reasons
from wildkin.server.views.figures import looks
from wildkin.server.views.sayings import spoken_plan
from wildkin.sim.body.appearance import figures
from wildkin.sim.body.settings import POSES


def glance(game: Game, creature_id: int) -> Brief:
    return briefs(game, np.array([game.world.engine.row_of(creature_id)]))[0]


def briefs(game: Game, rows: Any) -> list[Brief]:
    world, engine = game.world, game.world.engine
    names, creatures = engine.names, engine.state.creatures[rows]
    species, found = species_names(engine, creatures["species"]), []
    for row, me, pose, stage in zip(
        rows.tolist(),
        creatures,
        figures(engine, rows)["pose"],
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
    creatures, aged = engine.state.creatures[rows], figures(engine, rows)
    grown = looks(engine, creatures["kind"], creatures["guild"], engine.state.genes[rows])
    return [
        look.model_copy(update={"height": float(now.height), "fade": float(now.fade)})
        for look, now in zip(grown, aged, strict=True)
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
