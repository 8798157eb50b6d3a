"""Counters that an old world takes past 32 bits."""

from types import SimpleNamespace

import numpy as np

import wildkin
from tests.hosting import decode
from tests.staging import engine_of, meadow, place, spawn, wait
from wildkin.commands import PickUpThing, PlaceFood
from wildkin.engine.state import THING_IDS
from wildkin.game.versions import Versions
from wildkin.records.frames.pace import Pace
from wildkin.scenario.commands import Added
from wildkin.server.frames import host_frame
from wildkin.server.views.applied import applied
from wildkin.world import simulation_of


def whole(table, name):
    return table[f"{name}_upper"].astype(np.int64) * 2**32 + table[name].view(np.uint32)


def test_ids_of_things_go_round_and_pass_over_those_in_use(tmp_path):
    world = meadow()
    for _ in range(5):
        place(world, "apple", 5, 5)
    engine_of(world).state.things["energy"][[0, 3]] = 1e-9  # these two rot at once
    engine_of(world).counters.ledger.rotted += 40
    world.step()
    engine_of(world).counters.next_thing_id = THING_IDS - 1
    world.save(tmp_path / "old.wildkin")
    world = wildkin.load(tmp_path / "old.wildkin")
    command = PlaceFood(food="apple", x=9, y=9)
    told = [applied(simulation_of(world), command, world.apply(command)).thing.id for _ in range(4)]
    world.check()
    assert set(world.food().filter(x=9)["id"]) == set(told) == {THING_IDS - 1, 0, 3, 5}
    world.apply(PickUpThing(id=3))
    assert world.food().filter("held")["x"].to_list() == [9]


def test_a_hosts_frame_has_whole_ids_and_ticks():
    world = meadow({"actions.flee.range": 0})
    engine_of(world).counters.next_id, engine_of(world).counters.tick = 2**32 + 2**31, 2**33
    world.advance(0)
    prey, hunter = spawn(world, "grazer", 5, 5), spawn(world, "hunter", 5, 5, hunger=0.2)
    wait(world, 0.1)
    room = SimpleNamespace(world=simulation_of(world), pace=Pace(0.1), versions=Versions())
    tables = host_frame(room, world.advance(0), {0: Added([hunter])}, {}, [])
    sent = decode(tables.layout, tables.encode(0))
    assert whole(sent["moment"], "tick") == world.tick
    assert whole(sent["creatures"], "id") == whole(sent["added"], "id") == hunter
    events = sent["events"]
    told = list(zip(whole(events, "id"), whole(events, "other"), strict=True))
    assert told[:2] == [(hunter, prey), (prey, -1)]
    assert set(whole(events, "tick")) == {2**33}
