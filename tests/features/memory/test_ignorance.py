"""With limited knowledge, no creature heads for what it has not seen or been told of."""

import math
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wildkin
from tests.staging import PLAYGROUND, engine_of
from wildkin.engine.codes import NONE
from wildkin.engine.state import in_use
from wildkin.sim.actions.plan import follows_creature, target_id
from wildkin.sim.actions.settings import Verb
from wildkin.sim.body.body import sight_of

CURIOUS = {
    "eyes.omniscient": False,
    "knowledge": {"limited": True, "slots": 6, "half_life": 20},
    "needs.thirst": {"law": "linear", "decay": 0.1},
    "actions.drink": {"verb": "visit", "terrain": "water", "need": "thirst", "pace": 1}
    | {"fulfils": {"thirst": 0.6}},
    "actions.forage": {"verb": "explore", "need": "hunger", "fulfils": {"hunger": 0.2}, "pace": 1},
    "genes.greatest_vision.start": [2, 4],
    "genes.least_vision.start": [1, 2],
    "genetics.mutation_rate": 0,
}
SPARSE = CURIOUS | {"map.width": 24, "map.height": 24, "kinds.orphib.count": 14}


class Witness:
    """Keeps its own account, from positions alone, of what each creature could know."""

    def __init__(self, world):
        self.engine, self.world = engine_of(world), world
        self.places = defaultdict(set)  # by id: the points of things and shores
        self.met = defaultdict(set)  # by id: the ids of creatures
        self.plans, self.offences = Counter(), []
        self.shores = [
            (x + 0.5, y + 0.5) for y, x in np.argwhere(self.engine.scratch.distances[0, 1] == 0)
        ]
        world.add_system(self.watch, after="choose")

    def watch(self, _):
        model, state = self.engine.model, in_use(self.engine.state)
        points = self.shores + state.things[["x", "y"]].tolist()
        on_map = np.array(points)
        for row, me in enumerate(state.creatures):
            # A creature sees water from the middle of its tile.
            sight = sight_of(model, state, me, state.genes[row]) + math.sqrt(0.5)
            near = np.flatnonzero(np.hypot(*(on_map - (me.x, me.y)).T) <= sight)
            self.places[me.id].update(points[index] for index in near)
            others = np.hypot(state.creatures["x"] - me.x, state.creatures["y"] - me.y) <= sight
            self.met[me.id].update(state.creatures["id"][others])
            if me.action != NONE and not me.led:
                self.judge(model, state, me, model.actions[me.kind, me.action].verb, sight)

    def judge(self, model, state, me, verb, sight):
        if verb == Verb.TALK and me.engaged:
            pair = me.id, target_id(model, state, me)
            pooled = self.places[pair[0]] | self.places[pair[1]]
            self.places.update({each: set(pooled) for each in pair})
        if follows_creature(model, me):
            fair = target_id(model, state, me) in self.met[me.id]
        elif verb == Verb.VISIT and not me.seeking:
            nearest = min(self.shores, key=lambda shore: math.dist(shore, (me.x, me.y)))
            fair = nearest in self.places[me.id] or math.dist(nearest, (me.x, me.y)) <= sight
        elif verb in (Verb.EAT, Verb.USE, Verb.VISIT):
            fair = (me.goal_x, me.goal_y) in self.places[me.id]
        else:
            return
        self.plans[Verb(verb), bool(me.seeking)] += 1
        if not fair:
            self.offences.append(Verb(verb))


@pytest.mark.parametrize("scorer", ["utility", "threshold"])
@settings(max_examples=3)
@given(seed=st.integers(0, 2**63 - 1), glance=st.sampled_from([0, 1]))
def test_none_heads_for_what_it_could_not_know(scorer, seed, glance):
    world = wildkin.World(
        PLAYGROUND,
        seed,
        overrides=SPARSE | {"mind.scorer": scorer, "knowledge.glance_interval": glance},
    )
    witness = Witness(world)
    world.step(150)
    assert not witness.offences
    assert {seeking for _, seeking in witness.plans} == {True, False}


def test_the_witness_catches_those_who_know_too_much():
    world = wildkin.World(
        PLAYGROUND, 1, overrides=SPARSE | {"knowledge": {}, "eyes.omniscient": True}
    )
    witness = Witness(world)
    world.step(100)
    assert set(witness.offences) >= {Verb.EAT, Verb.USE, Verb.VISIT, Verb.TALK}
