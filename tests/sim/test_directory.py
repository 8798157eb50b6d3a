"""The indexes that commands use agree with a search of the whole world."""

import math
import random
from contextlib import suppress

import numpy as np
import pytest

import wildkin
from tests.searching import aims_of, assert_searchable
from tests.staging import engine_of, look, meadow, paint, spawn, wait_until, yard
from wildkin import commands as c
from wildkin.engine.codes import NONE, Cause
from wildkin.engine.directory import LONGEST_LEAP, look_up
from wildkin.engine.state import in_use
from wildkin.runtime import id_table
from wildkin.runtime.tables import from_columns
from wildkin.sim import directory, followers
from wildkin.sim.actions.plan import drop_plan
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


def assert_finds_all_in(world, box):
    engine = engine_of(world)
    state, (left, top, right, bottom) = in_use(engine.state), box
    for rows, find in (
        (state.creatures, directory.creatures_in),
        (state.things, directory.things_in),
    ):
        inside = (left <= rows["x"]) & (rows["x"] < right)
        inside &= (top <= rows["y"]) & (rows["y"] < bottom)
        assert find(engine.state, engine.scratch, box)[0].tolist() == [*np.flatnonzero(inside)]


def around(it):
    return it.x - 0.5, it.y - 0.5, it.x + 0.5, it.y + 0.5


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
            assert_finds_all_in(world, (x - 9, y - 5, x + 7, y + 11))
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


def test_the_first_command_after_a_tick_files_few_rows():
    world = busy_world({"map.width": 160, "map.height": 160})  # far more than a wall can affect
    for ticks in (10, 21):  # the second ends with the tick that puts rows in order
        world.step(ticks)
        engine = engine_of(world)
        found, me = engine.scratch.directory, engine.state.creatures[5]
        lists = found.creatures.places, found.things.places, found.followers
        for it in lists:
            it.heads[:] = it.links[:] = 0
        world.apply(c.Block(x=float(me.x), y=float(me.y)))
        assert all(np.count_nonzero(it.links["key"]) < world.population / 6 for it in lists)


@pytest.mark.parametrize("between", ["nothing", "a new table", "a whole pass", "a newcomer"])
def test_those_that_took_the_rows_of_the_dead_are_found(between):
    world = busy_world()
    engine = engine_of(world)
    engine.state.creatures["life_span"][10:15] = 1e-3
    world.step()
    assert engine is engine_of(world)
    if between == "a new table":
        engine.allocate("bonds")
    elif between == "a whole pass":
        world.apply(c.Remove(kind="hunter"))
    elif between == "a newcomer":  # which has, for a while, the row that one of them had
        for _ in range(2):
            ids = [spawn(world, "grazer", *world.creatures()["x", "y"].row(0)) for _ in range(5)]
            for id in ids:
                world.apply(c.Remove(id=id))
    for row in range(10, 15):
        assert_finds_all_in(world, around(engine.state.creatures[row]))


@pytest.mark.parametrize(("fence_x", "ends"), [(6, True), (20, False)])
def test_a_fence_ends_only_the_detours_that_it_could_be_in_the_way_of(fence_x, ends):
    world = meadow({"fences.rail": {"height": 1}})
    first, last = spawn(world, "grazer", 20, 20), spawn(world, "grazer", 5.5, 10.5)
    world.apply(c.Block(x=7, y=10))
    world.apply(c.TakeControl(id=last))
    world.apply(c.Steer(id=last, x=10.5, y=10.5))
    world.step(2)
    world.apply(c.Remove(id=first))
    me = engine_of(world).state.creatures[0]
    assert me.detouring
    world.apply(c.BuildFence(fence="rail", x=fence_x, y=8, to_x=fence_x, to_y=13))
    assert me.detouring != ends


@pytest.mark.parametrize(
    "obstacle",
    [
        c.BuildFence(fence="rail", x=16, y=8, to_x=16, to_y=13),
        c.Block(x=16, y=8, height=5),
        c.PaintTerrain(terrain="water", x=16, y=8, height=5),
    ],
)
def test_one_that_makes_for_a_far_bank_goes_round_a_new_obstacle(obstacle):
    world = meadow({"map.width": 64, "fences.rail": {"height": 1}, "body.sight": 16})
    paint(world, "water", 19, 0, 5, 32)
    eater = spawn(world, "scavenger", 4.5, 10.5, hunger=0.2)
    world.apply(c.PlaceFood(food="carcass", x=19.2, y=10.5))
    world.step(2)
    energy = look(world, eater)["energy"]
    world.apply(obstacle)
    world.step(150)
    assert look(world, eater)["energy"] > energy


def test_one_that_leaps_far_in_a_tick_is_found():
    world = meadow({"map.width": 96, "time.tick": 1, "kinds.grazer.body.speed": 40})
    runner = spawn(world, "grazer", 5, 5)
    world.apply(c.TakeControl(id=runner))
    world.apply(c.Steer(id=runner, x=90, y=5))
    world.step()
    me = engine_of(world).state.creatures[0]
    assert me.x > 5 + 2 * LONGEST_LEAP
    assert_finds_all_in(world, around(me))


def assert_finds_all_followers(world):
    """Return how many there are."""
    assert_searchable(world)
    engine = engine_of(world)
    lists, aims = engine.scratch.directory.followers, aims_of(engine)
    for aim in {*aims.tolist()} - {NONE}:
        lists.heads[:] = lists.links[:] = 0
        followers._file_followers(*engine.tables, aim)
        assert (lists.links["key"][: len(aims)][aims == aim] == aim + 1).all()
    return np.count_nonzero(aims != NONE)


def test_followers_are_found_near_their_targets():
    world = busy_world({"map.width": 96, "map.height": 32})
    for ticks in (1, 30):  # the second ends with the tick that puts rows in order
        world.step(ticks)
        assert assert_finds_all_followers(world) > 20


def test_a_follower_is_found_far_from_its_food_or_its_actor():
    world = meadow({"map.width": 96})
    eater, pet = spawn(world, "grazer", 5, 5, hunger=0.2), spawn(world, "grazer", 5, 15)
    world.apply(c.PlaceFood(food="apple", to=eater, x=90, y=5))
    world.apply(c.PlaceActor(name="player", x=90, y=20, role="ignored"))
    world.apply(c.Tame(id=pet, by="player"))
    world.step(10)
    assert assert_finds_all_followers(world) == 2


def test_a_partner_is_found_at_the_end_of_a_long_reach():
    far = {"reach": 40, "range": 40, "exclusive": True, "duration": 5}
    world = meadow({"map.width": 96, "body.sight": 40, "actions.mate": far})
    for x in (5, 40):
        spawn(world, "grazer", x, 5, mating=0)
    creatures = engine_of(world).state.creatures
    wait_until(world, creatures["led"][:2].any, 2)
    [leader] = np.flatnonzero(~creatures["led"][:2])
    world.apply(c.Remove(id=creatures[leader].id))
    assert creatures[0].target == NONE


def test_a_partner_is_found_once_its_stranded_leader_has_gone_far_and_lost_its_plan():
    """A fence parts them, and the leader must swim to the far shore."""
    talk = {"verb": "talk", "bias": 5, "duration": 1000, "reach": 2}
    world = meadow({"map.width": 96, "fences.rail": {"height": 1}, "actions.talk": talk})
    led = spawn(world, "grazer", 4.5, 10.5)
    world.step()
    engine_of(world).state.creatures[0].next_think = 99
    leader = spawn(world, "grazer", 5.5, 10.5)
    engine = engine_of(world)
    wait_until(world, lambda: engine.state.creatures[0].led, 2)
    world.apply(c.BuildFence(fence="rail", x=5, y=0, to_x=5, to_y=32))
    paint(world, "water", 5, 0, 80, 32)
    wait_until(world, lambda: look(world, leader)["x"] > 40, 60)
    assert engine.state.creatures[0].led
    # As when a suitor mates with it, late in the tick.
    drop_plan(engine.state.creatures[1])
    engine.scratch.targets[1] = NONE
    world.apply(c.Remove(id=leader))
    assert look(world, led)["action"] == "idle"
    world.check()


def test_a_stranded_hunter_is_found_when_its_prey_has_gone_far():
    patient = {"mind.interval": 60, "kinds.hunter.actions.hunt.patience": 60}
    world = meadow({"map.width": 96, "kinds.hunter.body.speed": 0.01} | patient)
    prey = spawn(world, "grazer", 8, 10)
    world.apply(c.TakeControl(id=prey))
    spawn(world, "hunter", 5, 10, hunger=0.2)
    engine_of(world).state.creatures[1].next_think = 0
    world.step()
    paint(world, "water", 4, 9, 3, 3)
    world.apply(c.Steer(id=prey, x=90, y=10))
    wait_until(world, lambda: look(world, prey)["x"] > 40, 30)
    assert assert_finds_all_followers(world) == 1


@pytest.mark.parametrize(
    ("table", "field", "words"),
    [
        ("creatures", "x", "Creatures .* were moved"),
        ("creatures", "goal_x", "from their targets"),
        ("things", "x", "Things .* were moved|from their targets"),
    ],
)
def test_a_rule_that_would_mislead_a_search_is_caught_on_a_small_map(table, field, words):
    world = meadow()
    world.apply(c.PlaceFood(food="apple", x=9, y=5))
    spawn(world, "grazer", 5, 5, hunger=0.2)
    world.step(5)
    assert_searchable(world)
    getattr(engine_of(world).state, table)[field][0] += 1
    with pytest.raises(AssertionError, match=words):
        assert_searchable(world)


def test_a_gift_is_found_where_it_lies_and_not_where_its_owner_stands():
    world = yard({"map.width": 96})
    owner = spawn(world, "orphib", 5, 5, hunger=0.2)
    world.apply(c.PlaceFood(food="apple", to=owner, x=5, y=5))
    engine = engine_of(world)
    assert engine.state.creatures[0].matched
    engine.state.things["x"][0] = engine.state.creatures["goal_x"][0] = 60
    world.step()
    assert engine.state.creatures[0].matched
    assert_finds_all_in(world, around(engine.state.things[0]))


def test_commands_do_the_same_in_a_world_that_has_just_been_loaded():
    world, luck = busy_world({"fences.rail": {"height": 1}}), random.Random(2)
    world.step(25)
    for turn in range(8):
        world.apply(c.PlaceActor(name="bait", role="food", x=8 * turn + 3, y=30))
        world.step(2)
        twin = world.fork()
        for _ in range(30 if turn == 7 else 2):
            first, second = luck.sample(world.creatures()["id"].to_list(), 2)
            x, y = 63 * luck.random(), 63 * luck.random()
            for command in (
                c.Move(id=first, x=x, y=y),
                c.Hurt(id=second, amount=1),
                c.RemoveThing(id=luck.choice(world.food()["id"].to_list())),
                c.Block(x=y, y=x),
                c.MakeNoise(x=x, y=x, radius=3),
                c.RemoveActor(name="bait"),
                c.BuildFence(fence="rail", x=x, y=y, to_x=x, to_y=abs(y - 3)),
            ):
                for it in (world, twin):
                    with suppress(wildkin.WildkinError):  # such as for a place that is blocked
                        it.apply(command)
        assert world.digest() == twin.digest()
        world.check()


def test_spawners_are_felled_wherever_they_have_come_to_be_listed():
    world, luck = yard({"spawners.tree.count": 300, "foods.apple.lasts": 9}), random.Random(3)
    left = set(world.spawners()["x", "y"].rows())
    for turn in range(40):
        x, y = luck.randrange(2, 22), luck.randrange(2, 22)
        if turn % 2:
            world.apply(c.RemoveSpawners(x=x, y=y, radius=2))
            left = {it for it in left if math.dist(it, (x, y)) > 2}
        else:
            world.apply(c.Block(x=x, y=y, width=2))
            world.apply(c.Unblock(x=x, y=y, width=2))
            left = {it for it in left if not (x <= it[0] < x + 2 and y <= it[1] < y + 1)}
        world.apply(c.PlaceSpawner(spawner="tree", x=y + 0.5, y=x + 0.5))
        left.add((y + 0.5, x + 0.5))
        assert set(world.spawners()["x", "y"].rows()) == left
    assert len(left) < 250


def test_a_table_of_ids_outlasts_any_number_of_them():
    ids, rows = id_table.new_id_table(4), from_columns({"id": np.arange(4)}).view(np.recarray)
    for new in range(4, 200):
        gone, rows[new % 3].id = int(rows[new % 3].id), rows[3].id
        id_table.enter_moved(ids, rows, 3, np.array([new % 3]))
        rows[3].id = new
        assert id_table.find(ids, rows, 4, gone) == NONE
        assert [id_table.find(ids, rows, 4, it) for it in rows.id] == [0, 1, 2, 3]
