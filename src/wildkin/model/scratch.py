"""Working tables. All are derived from the state, so none is saved."""

import numpy as np

from wildkin.core.grid import Grid, new_grid
from wildkin.core.jit.bundle import Bundle
from wildkin.core.rows import Array, Matrix, table
from wildkin.model.codes import GUILDS, SHELVES
from wildkin.model.laws import Model
from wildkin.model.news import News, new_news
from wildkin.model.state import Option, State


class Scratch(Bundle):
    crowd: Grid  # creatures, a layer for each guild, and a last one for those out of reach
    larder: Grid  # things, a layer for each Shelf, and a last one for those held or given
    distances: Array  # [place, y, x]: steps to dry land (place 0), then to each visited terrain
    notes: Array  # [creature]: bits that a parallel stage leaves for the serial one that follows
    thinkers: Array  # the rows of this tick's thinkers
    options: Matrix[Option]  # [thinker, slot]
    option_counts: Array  # [thinker]
    couples: Array  # [couple, 2]: rows that mated in this tick
    news: News


def new_scratch(model: Model, state: State, distances: Array) -> Scratch:
    height, width = state.terrain.shape
    creatures = len(state.creatures)
    slots = model.actions.shape[1] * int(model.kinds["mind"]["best_of"].max())
    return Scratch(
        crowd=new_grid(width, height, GUILDS + 1, creatures),
        larder=new_grid(width, height, SHELVES + 1, len(state.things)),
        distances=distances,
        notes=np.zeros(creatures, np.int8),
        thinkers=np.zeros(creatures, np.int32),
        options=table(Option, creatures, slots),
        option_counts=np.zeros(creatures, np.int32),
        couples=np.zeros((creatures, 2), np.int32),
        news=new_news(creatures, state.genes.shape[1]),
    )
