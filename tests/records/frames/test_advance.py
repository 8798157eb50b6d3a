import math
import pickle
from itertools import pairwise

import numpy as np
import pytest
from pygame import Rect

from tests.staging import DT, in_new_process, look, meadow, spawn, valley
from wildkin import WildkinError
from wildkin.commands import Configure, Move, PlaceActor, Remove, Spawn
from wildkin.world import simulation_of

SIXTIETH = 1 / 60


def test_frames_of_any_length_make_the_same_world_as_steps(busy):
    stepped, uneven = busy.fork(), busy.fork()
    stepped.step(30)
    assert sum(busy.advance(SIXTIETH).ticks for _ in range(180)) == 30
    for seconds in (0.35, 0, 1.2, 0.05, 1.4):
        uneven.advance(seconds, budget=math.inf)
    assert busy.digest() == uneven.digest() == stepped.digest()


def test_a_frame_has_the_date():
    world = meadow({"time.day": 2, "seasons": {"wet": {"days": 1}, "dry": {"days": 3}}})
    assert world.advance(2, budget=math.inf).date == world.date == (1, "dry", 1, 12)


def test_positions_go_evenly_from_one_tick_to_the_next(busy):
    before = busy.creatures()
    frames = [busy.advance(DT), *(busy.advance(DT / 4) for _ in range(3))]
    both = before.join(busy.creatures(), on="id", suffix="_after").sort("id")
    assert (both["x"] != both["x_after"]).sum() > 10
    for quarter, frame in enumerate(frames):
        lasting = np.isin(frame.id, both["id"])
        for axis in "xy":
            expected = both[axis] + quarter / 4 * (both[f"{axis}_after"] - both[axis])
            assert getattr(frame, axis)[lasting] == pytest.approx(expected.to_numpy(), abs=1e-4)
        assert frame.time == pytest.approx(busy.time - DT + quarter / 4 * DT)


def test_a_walker_faces_its_way_and_turns_the_short_way_round(busy):
    frames = [busy.advance(DT / 10) for _ in range(200)]
    turns, errors = [], []
    for earlier, later in pairwise(frames):
        _, was, now = np.intersect1d(earlier.id, later.id, return_indices=True)
        walking = (earlier.pose[was] == "walk") & (later.pose[now] == "walk")
        was, now = was[walking], now[walking]
        course = np.arctan2(later.y[now] - earlier.y[was], later.x[now] - earlier.x[was])
        turns += list(np.angle(np.exp(1j * (later.heading[now] - earlier.heading[was]))))
        errors += list(np.angle(np.exp(1j * (later.heading[now] - course))))
    assert 0.1 < np.quantile(np.abs(turns), 0.999) <= math.pi / 10 + 1e-3
    assert np.median(np.abs(errors)) < 0.01


def test_a_frame_agrees_with_the_tables(busy):
    frame, creatures, food = busy.advance(0), busy.creatures(), busy.food()
    for column in ("id", "kind", "guild", "species", "action", "height", "fade", "health"):
        assert getattr(frame, column).tolist() == pytest.approx(creatures[column].to_list())
    assert sorted(zip(frame.things.id, frame.things.thing, strict=True)) == list(
        food.select("id", "food").rows()
    )
    assert frame.action.dtype.kind == "U"


def test_looks_follow_genes():
    gene = {"range": [2, 6], "start": [3, 3]}
    tint = {"range": [0, 0.5], "start": [0.4, 0.4]}
    changes = {"genes.shank": gene, "genes.rust": tint, "figure.legs": "shank", "looks.red": "rust"}
    world = meadow(changes)
    spawn(world, "grazer", 5, 5)
    frame = world.advance(0)
    assert frame.looks["legs"] == pytest.approx([0.25])
    assert frame.colour[0] == pytest.approx([0.4, 0.5, 0.5])


def test_an_area_has_what_is_inside_it_and_may_reach_past_the_map(busy):
    everything, part = busy.advance(0.25), busy.advance(0, area=(-5, 10, 20, 25))
    for whole, seen in ((everything, part), (everything.things, part.things)):
        inside = (whole.x <= 20) & (whole.y >= 10) & (whole.y <= 25)
        assert 0 < len(seen) < len(whole)
        assert seen.id.tolist() == whole.id[inside].tolist()


def test_a_frame_is_in_the_hosts_units():
    plain, scaled = valley(), valley({"map.scale": 2.5, "map.origin": [-100, 40]})
    tiles = plain.advance(3.05, (0, 0, 20, 20), budget=math.inf)
    units = scaled.advance(3.05, (-100, 40, -50, 90), budget=math.inf)
    for small, large in (
        (tiles, units),
        (tiles.things, units.things),
        (tiles.events, units.events),
    ):
        assert len(small) > 0
        assert large.x == pytest.approx(small.x * 2.5 - 100)
        assert large.y == pytest.approx(small.y * 2.5 + 40)
    assert units.speed == pytest.approx(tiles.speed * 2.5)
    assert units.height == pytest.approx(tiles.height * 2.5)


def test_every_event_comes_once_through_commands_steps_and_a_short_log():
    whole, world = valley(), valley({"limits.events": 60})
    told = [world.advance(0)]
    for change in (Remove(id=3), Configure(overrides={"time.day": 90}), Remove(id=4)):
        for each in (whole, world):
            each.apply(change)
        told += [world.advance(0), world.advance(0), world.advance(6, budget=math.inf)]
        world.step()
        whole.step(61)
    told.append(world.advance(0))
    events = [(e, i) for f in told for e, i in zip(f.events.event, f.events.id, strict=True)]
    assert len(events) > 120
    assert events == whole.events().select("event", "id").rows()
    assert not any(frame.missed_events for frame in told)
    world.step(300)
    assert world.advance(0).missed_events


def test_the_first_frame_has_no_events_from_before_it(busy):
    busy.apply(Remove(id=busy.creatures()["id"][0]))
    assert len(busy.advance(0).events) == 0


def test_one_that_is_moved_does_not_slide_there():
    world = meadow()
    grazer = spawn(world, "grazer", 5, 5)
    world.advance(0.55, budget=math.inf)
    world.apply(Move(id=grazer, x=15, y=16))
    frame = world.advance(0)
    assert (frame.x[0], frame.y[0]) == (15, 16) == tuple(look(world, grazer)[a] for a in "xy")


def test_a_frame_is_a_copy(busy):
    frame, digest = busy.advance(0), busy.digest()
    frame.x[:] = 0
    assert busy.digest() == digest
    assert pickle.loads(pickle.dumps(frame)).id.tolist() == frame.id.tolist()
    with pytest.raises(AttributeError, match="Did you mean heading"):
        _ = frame.headings
    with pytest.raises(AttributeError, match="Did you mean colour"):
        _ = frame.color


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seconds": -1}, "seconds"),
        ({"seconds": math.nan}, "seconds"),
        ({"seconds": "1"}, "seconds"),
        ({"area": (0, 0, 5)}, "area"),
        ({"area": (9, 0, 5, 5)}, "area"),
        ({"area": (0, 0, math.nan, 5)}, "area"),
        ({"budget": -1}, "budget"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(busy, arguments, cause):
    digest = busy.digest()
    with pytest.raises(WildkinError, match=f"^{cause} must"):
        busy.advance(**{"seconds": 1} | arguments)
    assert busy.advance(0).ticks == 0
    assert busy.digest() == digest


def test_after_the_first_frame_no_command_has_to_load_a_kernel():
    code = """
import wildkin
from wildkin.commands import *
from wildkin.runtime.backend import _declared

world = wildkin.World("wild", overrides={"map.width": 48, "map.height": 48})
world.advance(0)
loaded = sum(len(kernel.signatures) for kernel in _declared)
here = {"x": 20, "y": 20}
for command in (
    Remove(id=3), Hurt(id=1, amount=1), Feed(id=2, energy=5), Edit(id=2, genes={"speed": 2}),
    PlaceActor(name="wolf", role="prey", **here), Spawn(kind="hunter", count=3, **here),
    PlaceFood(food="apple", **here), Block(**here), Unblock(**here), RemoveActor(name="wolf"),
):
    world.apply(command)
    world.advance(3, budget=1e9)
print(sum(len(kernel.signatures) for kernel in _declared) - loaded)
"""
    assert in_new_process(code) == "0"


def test_a_pygame_rect_is_read_by_its_edges_and_not_as_four_numbers(busy):
    expected = busy.advance(0, area=(5, 10, 20, 30)).id.tolist()
    assert expected != busy.advance(0, area=(5, 10, 15, 20)).id.tolist()
    assert busy.advance(0, area=Rect(5, 10, 15, 20)).id.tolist() == expected


def test_an_array_kept_from_a_frame_is_not_drawn_over_by_later_ones():
    world = valley()
    kept = [world.advance(0.1, budget=math.inf).x[1:], world.advance(0).looks["legs"]]
    kept.append(memoryview(world.advance(0).things.id))
    copies = [np.array(each) for each in kept]
    for _ in range(60):
        world.advance(0.5, budget=math.inf)
    assert all(np.array_equal(each, copy) for each, copy in zip(kept, copies, strict=True))


def test_after_the_first_frame_a_world_can_double_with_no_table_being_copied():
    world = valley()
    world.advance(0)
    engine = simulation_of(world).engine
    state = engine.state
    world.apply(Spawn(kind="grazer", x=20, y=20, count=world.population))
    for number in range(20):
        world.apply(PlaceActor(name=f"player {number}", x=number + 1, y=5))
    world.advance(1, budget=math.inf)
    assert all(now is then for now, then in zip(engine.state, state, strict=True) if then.size)


def test_after_the_first_frame_no_feature_has_to_load_a_kernel():
    code = """
import wildkin
from wildkin.runtime.backend import _declared
from wildkin.runtime.backend.linking import CAN_LINK

world = wildkin.World("woodland")
world.advance(0)
loaded = sum(len(kernel.signatures) for kernel in _declared)
world.advance(10, budget=1e9)
print(CAN_LINK and sum(len(kernel.signatures) for kernel in _declared) > loaded)
"""
    assert in_new_process(code) == "False"
