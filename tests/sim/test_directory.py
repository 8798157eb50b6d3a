"""The indexes that commands use agree with a search of the whole world."""

import random

import numpy as np
import pytest

import wildkin
from tests.staging import engine_of
from wildkin import commands as c
from wildkin.engine.codes import NONE, Cause
from wildkin.engine.directory import look_up
from wildkin.engine.state import in_use
from wildkin.runtime import id_table
from wildkin.runtime.tables import from_columns
from wildkin.sim import directory
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.death import BURIAL
from wildkin.sim.compaction import compact, find_leftovers, find_survivors, retarget
from wildkin.world import simulation_of

CLEARING = (find_survivors, find_leftovers, compact, retarget)


def busy_world(overrides=None):
    world = wildkin.World(
        "wild", 3, overrides={"map.width": 64, "map.height": 64} | (overrides or {})
    )
    world.step(170)  # rows are put in order at 200
    return world


def test_ids_and_places_are_found_through_ticks_and_commands():
    world, luck = busy_world(), random.Random(1)
    for _ in range(60):
        first, second = luck.sample(world.creatures()["id"].to_list(), 2)
        x, y = 63 * luck.random(), 63 * luck.random()
        for command in (
            c.Move(id=first, x=x, y=y),
            c.Spawn(kind="grazer", x=y, y=x),
            c.Hurt(id=second, amount=1),
            c.RemoveThing(id=luck.choice(world.food()["id"].to_list())),
        ):
            world.apply(command)
            engine = engine_of(world)
            state, box = in_use(engine.state), (x - 9, y - 5, x + 7, y + 11)
            for rows, find in (
                (state.creatures, directory.creatures_in),
                (state.things, directory.things_in),
            ):
                inside = (box[0] <= rows["x"]) & (rows["x"] < box[2])
                inside &= (box[1] <= rows["y"]) & (rows["y"] < box[3])
                assert find(engine.state, engine.scratch, box)[0].tolist() == [
                    *np.flatnonzero(inside)
                ]
        world.step()
        engine = engine_of(world)
        state, found = in_use(engine.state), engine.scratch.directory
        for rows, is_thing in ((state.creatures, False), (state.things, True)):
            ids = rows["id"].tolist()
            assert [look_up(engine.state, found, it, is_thing) for it in ids] == [*range(len(ids))]
        assert look_up(engine.state, found, second, False) == NONE


@pytest.mark.parametrize("overrides", [{}, {"genes.speed.group": "a", "genetics.shuffled": "a"}])
def test_taking_out_one_row_leaves_what_a_whole_pass_would(overrides):
    world = busy_world(overrides)
    twin, followed = world.fork(), 0
    for turn in range(60):
        engine = engine_of(twin)
        state, is_thing = in_use(engine.state), turn % 2
        actions = engine.model.actions[state.creatures["kind"], state.creatures["action"]]
        aims = state.creatures["target"][(actions["target"] == Target.FOOD) == is_thing]
        aims = aims[aims != NONE]
        followed += bool(len(aims))
        row = aims[turn % len(aims)] if len(aims) else turn
        if is_thing:
            world.apply(c.RemoveThing(id=state.things[row].id))
            engine.counters.ledger.exported += state.things[row].energy
            state.things[row].energy = 0
        else:
            world.apply(c.Remove(id=state.creatures[row].id))
            state.creatures[row].cause = Cause.REMOVED
        engine.run(*(CLEARING if is_thing else BURIAL))
        simulation_of(twin).journal.file_events(engine)
        assert world.digest() == twin.digest()
        if turn % 5 == 0:
            world.step(4)
            twin.step(4)
    assert followed > 40


def test_a_table_of_ids_outlasts_any_number_of_them():
    ids, rows = id_table.new_id_table(4), from_columns({"id": np.arange(4)}).view(np.recarray)
    for new in range(4, 200):
        gone, rows[new % 3].id = int(rows[new % 3].id), rows[3].id
        id_table.enter_moved(ids, rows, 3, np.array([new % 3]))
        rows[3].id = new
        assert id_table.find(ids, rows, 4, gone) == NONE
        assert [id_table.find(ids, rows, 4, it) for it in rows.id] == [0, 1, 2, 3]
