"""What a creature is saying, as a step of its plan."""

import math

import numpy as np

from wildkin.features.calls.explain import calling
from wildkin.features.calls.tables import Call
from wildkin.game.game import Game
from wildkin.runtime.words import spaced
from wildkin.server.protocol.replies import Remark
from wildkin.server.views.knowledge import remark_in
from wildkin.server.views.reasons import with_names
from wildkin.sim.mind.explain.plans import plan

_CALLS: dict[int, str] = {
    Call.ALARM: "raise the alarm",
    Call.FOOD: "call others to food",
    Call.MATING: "call for a mate",
}


def spoken_plan(game: Game, row: int) -> list[str]:
    """A call comes before the plan, and news takes the place of mere talk."""
    engine = game.world.engine
    me = engine.state.creatures[row]
    remark = remark_in(engine, me.target if me.led else row)
    call = _CALLS.get(calling(engine, np.array([row]))[0])
    first = [call] if call else []
    if remark:
        return [*first, _news(game, row, remark)]
    return [*first, *(with_names(game, step) for step in plan(engine, row))]


def _news(game: Game, row: int, remark: Remark) -> str:
    me, place = game.world.engine.state.creatures[row], remark.place
    distance = math.hypot(place.x - me.x, place.y - me.y)
    news = f"of the {spaced(place.what)} {distance:.1f} tiles away"
    if remark.speaker == me.id:
        return f"tell {game.name_of(remark.listener)} {news}"
    return f"hear from {game.name_of(remark.speaker)} {news}"
