"""What a user's system sees, and what it may change."""

import numpy as np
import pytest

import wildkin
from tests.staging import by_id, look, meadow, place, spawn
from wildkin import WildkinError

PHASES = ["commands", "habitat", "index", "sense", "score", "choose", "move", "resolve"]
PHASES += ["metabolise", "lifecycle", "record"]


def jitters(view):
    view["need_rest"] = view["need_rest"] - 0.01 * view.random()


def test_systems_run_by_phase_and_then_in_the_order_added():
    world, ran = meadow(), []
    for phase in reversed(PHASES):
        for name in (f"{phase} 1", f"{phase} 2"):
            world.add_system(lambda _, name=name: ran.append(name), name=name, after=phase)
    world.step()
    assert ran == [f"{phase} {number}" for phase in PHASES for number in (1, 2)]
    with pytest.raises(WildkinError, match="already a system named 'move 1'"):
        world.add_system(jitters, name="move 1")


def test_a_views_columns_are_those_of_the_creatures_table(busy):
    seen = {}
    busy.add_system(lambda view: seen.update({c: view[c] for c in view.columns}), after="record")
    busy.step()
    table = by_id(busy.creatures().fill_null("").fill_null(-1))
    terrain, elevation = busy.terrain(), busy.elevation()
    for row in table.values():
        tile = int(row["y"]), int(row["x"])
        row.update(terrain=terrain[tile], elevation=elevation[tile])
    assert len(seen["id"]) == len(table)
    for column, values in seen.items():
        assert values.tolist() == [table[id][column] for id in seen["id"]]


def test_a_system_can_change_a_choice_by_its_score_and_the_explanation_says_so():
    def fast(view):
        view.options.score[view.options.action == "graze"] -= 1

    world = meadow()
    me = spawn(world, "grazer", 5, 5, hunger=0.2)
    place(world, "apple", 9, 5)
    control = world.fork()
    world.add_system(fast)
    world.step()
    control.step()
    assert (look(world, me)["action"], look(control, me)["action"]) == ("migrate", "graze")
    assert world.explain(me).options[1].terms["adjustment"] == pytest.approx(-1)


def test_a_system_can_change_linear_needs_which_are_kept_in_range():
    def tire(view):
        view["need_rest"] = np.where(view["kind"] == "hunter", -5, 5)

    world = meadow()
    spawn(world, "grazer", 5, 5, rest=0.6)
    spawn(world, "hunter", 25, 25, rest=0.6)
    world.add_system(tire, after="commands")
    world.step()
    assert world.creatures()["need_rest", "action"].rows() == [(1, "migrate"), (0, "sleep")]


def test_random_numbers_are_keyed_by_tick_creature_system_and_draw():
    def numbers(founders):
        world, drawn = meadow({"kinds.grazer.count": founders}), {}
        for name in "ab":

            def draw(view, name=name):
                for n in (0, 1):
                    pairs = zip(view.ids, view.random(n), strict=True)
                    drawn.update({(view.tick, name, n, id): number for id, number in pairs})

            world.add_system(draw, name=name)
        world.step(2)
        return drawn

    few, many = numbers(5), numbers(50)
    assert len(set(many.values())) == 2 * 2 * 2 * 50
    assert few.items() <= many.items()


@pytest.mark.parametrize(
    ("after", "mistake", "message"),
    [
        ("score", lambda world, view: 1 / 0, "division by zero"),
        ("score", lambda world, view: view["need_thirs"], "Did you mean need_thirst"),
        ("score", lambda world, view: view.__setitem__("x", 0), "Use a command"),
        ("score", lambda world, view: view.__setitem__("need_hunger", 1), "can't be changed"),
        ("score", lambda world, view: view["energy"].fill(0), "read-only.*Use a command"),
        ("score", lambda world, view: view["energy"].__isub__(1), "read-only.*Use a command"),
        ("score", lambda world, view: view["need_thirst"].fill(np.nan), "not finite"),
        ("score", lambda world, view: view.options.score.fill(np.inf), "not finite"),
        ("score", lambda world, view: view[0], "0 is not a column"),
        ("score", lambda world, view: view.__setitem__("need_rest", [1, 2]), "could not broadcast"),
        ("score", lambda world, view: view["x"].setflags(write=True), "cannot set WRITEABLE"),
        ("score", lambda world, view: view["need_rest"].resize(3), "cannot resize"),
        ("score", lambda world, view: view.options.score.resize(1), "cannot resize"),
        ("score", lambda world, view: setattr(view.options, "target", 0), "no setter"),
        ("score", lambda world, view: setattr(view, "tick", -1), "no setter"),
        ("move", lambda world, view: view.options, 'after="score"'),
        ("move", lambda world, view: world.step(), "middle of a tick"),
        ("move", lambda world, view: world.fork(), "middle of a tick"),
        ("record", lambda world, view: spawn(world, "grazer", 1, 1), "middle of a tick"),
    ],
)
def test_a_failing_system_is_named_and_its_tick_finishes_without_it(busy, after, mistake, message):
    def faulty(view):
        view["need_rest"] = 0
        mistake(busy, view)

    control = busy.fork()
    busy.add_system(faulty, after=after)
    with pytest.raises(WildkinError, match=f"'faulty' failed in tick 300.*{message}"):
        busy.step(10)
    control.step()
    assert busy.digest() == control.digest()


def test_a_fork_and_a_save_keep_their_systems(busy, tmp_path):
    without = busy.fork()
    busy.add_system(jitters, after="move")
    busy.save(tmp_path / "a.wildkin")
    worlds = busy, busy.fork(), wildkin.load(tmp_path / "a.wildkin", systems={"jitters": jitters})
    for world in (*worlds, without):
        world.step(30)
    assert {world.digest() for world in worlds} == {busy.digest()} != {without.digest()}


@pytest.mark.parametrize(
    ("systems", "message"),
    [
        (None, "needs the systems jitters"),
        ({"jitters": jitters, "panic": jitters}, "has no system 'panic'"),
        ([jitters], "must be a dict"),
    ],
)
def test_a_save_opens_only_with_the_systems_that_it_had(tmp_path, systems, message):
    world = meadow()
    world.add_system(jitters)
    world.save(tmp_path / "a.wildkin")
    with pytest.raises(WildkinError, match=message):
        wildkin.load(tmp_path / "a.wildkin", systems=systems)


def reshape(values):
    values.shape = (-1, 1)


def retype(values):
    values.dtype = np.int8


@pytest.mark.filterwarnings("ignore:Setting the:DeprecationWarning")  # from NumPy 2.5
@pytest.mark.parametrize("tamper", [reshape, retype])
def test_the_shape_and_type_of_a_column_are_not_the_systems_to_change(busy, tamper):
    def meddle(view):
        for values in (view["own"], view["need_rest"], view.ids, view.options.score):
            tamper(values)
        assert view.random().shape == (len(view),)

    busy.add_column("own", start=1)
    control = busy.fork()
    busy.add_system(meddle)
    for world in (busy, control):
        world.step(3)
    assert busy.digest() == control.digest()


def test_what_a_system_keeps_past_its_call_has_no_hold_on_the_world(busy):
    kept = []
    busy.add_column("own")
    control = busy.fork()
    busy.add_system(lambda view: kept.append((view, view["own"], view["need_rest"], view.options)))
    for _ in range(3):
        busy.step()
        control.step()
        view, own, rest, options = kept.pop()
        own[:] = rest[:] = options.score = np.nan
    assert busy.digest() == control.digest()
    for name in ("ids", "options", "state", "light"):
        with pytest.raises(WildkinError, match="lasts for one call"):
            getattr(view, name)


def test_scores_can_be_assigned_and_added_to():
    def doze(view):
        view.options.score = np.where(view.options.action == "sleep", 5, 0)
        view.options.score += 2

    world = meadow()
    me = spawn(world, "grazer", 5, 5, rest=0.4)
    world.add_system(doze)
    world.step()
    assert [(it.action, it.score) for it in world.explain(me).options] == [
        ("sleep", 7),
        ("migrate", 2),
    ]
