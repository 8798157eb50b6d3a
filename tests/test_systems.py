"""What a user's systems keep, the commands that they give, and their timing."""

import io
import math
import pickle
import time
import zipfile

import numpy as np
import pytest

import wildkin
from tests.staging import look, meadow, place, spawn, valley
from wildkin import WildkinError
from wildkin.commands import (
    Configure,
    Edit,
    Hurt,
    PickUp,
    PickUpThing,
    PlaceFood,
    Remove,
    Spawn,
    TakeControl,
)
from wildkin.game.timeline import Timeline
from wildkin.records import user_state
from wildkin.world import simulation_of


def tread(view):
    """Uses every sort of state, and lets all of it bear on the world."""
    np.add.at(view.state["paths"], view.tiles(), 1)
    view.state["ticks"] += 1
    view["wear"] += view.state["paths"][view.tiles()] * view.random()
    view["need_rest"] -= 1e-3 * (view["wear"] % 1)
    if view.state["ticks"] % 7 == 0:
        worst = view["wear"].argmax()
        view.apply(PlaceFood(food="apple", x=view["x"][worst], y=view["y"][worst]))


def trodden(world):
    world.add_column("wear", start=0.5)
    paths = np.zeros(world.terrain().shape, np.float32)
    world.add_system(tread, after="move", state={"paths": paths, "ticks": 0})
    return world


def test_a_column_follows_its_creature_through_births_deaths_and_reordering(busy):
    def stamp(view):
        fresh = view["tag"] == -1
        assert (view["tag"][~fresh] == view.ids[~fresh] / 2).all()
        view["tag"][fresh] = view.ids[fresh] / 2
        view.state["stamped"] += int(fresh.sum())

    busy.add_column("tag", start=-1)
    before, births, deaths = busy.population, len(busy.births()), len(busy.deaths())
    busy.add_system(stamp, after="record", state={"stamped": 0})
    busy.step(250)
    assert len(busy.births()) > births
    assert len(busy.deaths()) > deaths
    assert busy.system_state("stamp") == {"stamped": before + len(busy.births()) - births}
    assert (busy.creatures()["tag"] == busy.creatures()["id"] / 2).all()
    assert look(busy, spawn(busy, "grazer", 5, 5))["tag"] == -1


def test_a_child_can_be_given_its_parents_value(busy):
    def pass_on(view):
        parents = view.find(view["parent_a"])
        heirs = (view["clan"] < 0) & (parents >= 0) & (view.tick > 301)
        view["clan"][heirs] = view["clan"][parents[heirs]]
        view["clan"] = np.where(view["clan"] < 0, view.ids, view["clan"])

    busy.add_column("clan", start=-1)
    busy.add_system(pass_on, after="record")
    busy.step(100)
    clans = dict(busy.creatures()["id", "clan"].rows())
    born = busy.births().filter(busy.births()["time"] > 30.2)["id", "parent_a"].rows()
    pairs = [(clans[a], clans[b]) for a, b in born if a in clans and b in clans]
    assert pairs
    assert all(child == parent for child, parent in pairs)


def test_state_lasts_through_a_save_a_fork_a_pickle_a_configure_and_a_rewind(busy, tmp_path):
    trodden(busy).step(20)
    busy.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin", systems={"tread": tread})
    others = [loaded, busy.fork(), pickle.loads(pickle.dumps(busy)), busy.fork()]
    assert {world.digest() for world in others} == {busy.digest()}
    others[-1].apply(Configure(overrides={"limits.events": 5000}))
    timeline = Timeline(simulation_of(busy))
    for _ in range(100):
        timeline.step()
    timeline.seek(350)
    for world in others:
        world.step(30)
        assert world.creatures()["wear"].equals(busy.creatures()["wear"])
        assert world.system_state("tread")["ticks"] == 50
        assert world.system_state("tread")["paths"].dtype == np.float32
    assert {world.digest() for world in others[:-1]} == {busy.digest()}


def test_the_digest_covers_columns_and_state():
    def digest(start, count):
        world = meadow({"kinds.grazer.count": 2})
        world.add_column("a", start=start)
        world.add_system(len, state={"count": count})
        return world.digest()

    assert digest(0, 0) == digest(0, 0)
    assert len({digest(0, 0), digest(1, 0), digest(0, 1), digest(0, np.zeros(1, int))}) == 4


def test_state_is_never_shared_with_the_caller():
    heat, kept, world = np.zeros(3), [], meadow()
    world.add_system(
        lambda view: kept.append((view, view.state["heat"])), name="a", state={"heat": heat}
    )
    world.step()
    view, seen = kept[0]
    for array in (heat, seen, world.system_state("a")["heat"]):
        array += 1
    assert not world.system_state("a")["heat"].any()
    with pytest.raises(WildkinError, match="lasts for one call"):
        view["need_rest"] = 0


def test_a_replay_of_the_log_does_not_double_a_systems_commands():
    world, again = trodden(valley(seed=2)), trodden(valley(seed=2))
    world.step(10)
    spawn(world, "grazer", 5, 5)
    world.step(10)
    ((tick, command),) = world.commands()
    again.step(tick)
    again.apply(command)
    again.step(10)
    assert again.digest() == world.digest()


def test_commands_are_carried_out_in_order_once_the_tick_is_whole():
    def meddle(view):
        view.apply(Configure(overrides={"needs.thirst.decay": 0.5}))
        view.apply(Remove(id=view.ids[0]))
        view.apply(Edit(id=view.ids[0], needs={"rest": 0}))  # it is dead by then: no mistake
        view.apply(Spawn(kind="hunter", x=3, y=3))
        view.state["calls"] = view.state.get("calls", 0) + 1

    world = meadow({"kinds.grazer.count": 1})
    world.add_system(meddle, after="sense")
    world.step(3)
    world.check()
    assert world.creatures()["id", "kind"].rows() == [(3, "hunter")]
    assert world.scenario.needs["thirst"].decay == 0.5
    assert world.system_state("meddle") == {"calls": 3}


def test_a_refused_command_names_its_system_and_the_others_stand():
    def stray(view):
        view.apply(Spawn(kind="grazer", x=-5, y=3))
        view.apply(Spawn(kind="grazer", x=5, y=3))

    world = meadow()
    world.add_system(stray)
    with pytest.raises(WildkinError, match=r"'stray' gave a Spawn in tick 0 .* off the map"):
        world.step(5)
    assert (world.tick, world.population) == (1, 1)


@pytest.mark.parametrize("drive", [lambda w: w.step(9), lambda w: w.advance(1, budget=math.inf)])
@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda view: view.state["nothing"], "KeyError: 'nothing'"),
        (lambda view: view["wear"].fill(np.nan), "wear was left .* not finite"),
        (lambda view: view.state.update(a=np.inf), "not finite"),
        (lambda view: view.state.update(a=[1]), "can't be saved"),
        (lambda view: view.state.update(a=np.array([{}])), "can't be saved"),
        (lambda view: view.state.update(a=10**30), "can't be saved"),
        (lambda view: view.state.update({1: 1}), "dict by name"),
        (lambda view: view.state.update(dict.fromkeys(map(str, range(300)), 0)), "256 entries"),
        (lambda view: view.state.update(a=np.broadcast_to(0.0, 2**28)), "1 GiB"),
        (lambda view: view.state.update({"\ud800": 1}), "printable characters"),
        (lambda view: view.apply("Spawn"), "not a command"),
        (lambda view: view.apply(Hurt.model_construct(id=0, amount=-1)), "amount must be from 0"),
    ],
)
def test_a_system_that_fails_leaves_no_state_and_no_command(busy, drive, mistake, message):
    def faulty(view):
        view["wear"] += 1
        view["need_rest"] = 0
        view.state["heat"] += 1
        view.apply(Remove(id=view.ids[0]))
        mistake(view)

    control = trodden(busy).fork()
    busy.add_system(faulty, state={"heat": np.zeros(2)})
    control.add_system(len, name="faulty", state={"heat": np.zeros(2)})
    with pytest.raises(WildkinError, match=f"'faulty' failed in tick 300.*{message}"):
        drive(busy)
    control.step()
    assert busy.digest() == control.digest()


def test_every_system_that_fails_in_a_tick_is_named():
    world = meadow()
    world.add_system(lambda view: 1 / 0, name="first", after="move")
    world.add_system(lambda view: [][0], name="second", after="record")
    with pytest.raises(WildkinError, match=r"'first' failed in tick 0.*\n.*'second' .* tick 0"):
        world.step()


def test_a_world_whose_tick_broke_off_refuses_to_go_on(tmp_path):
    world = meadow()
    simulation_of(world).schedule.add("broken", "move", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        world.step()
    for use in (world.step, world.fork, lambda: world.save(tmp_path / "a.wildkin")):
        with pytest.raises(WildkinError, match="go on from a save"):
            use()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda world: world.add_column("energy"), "is taken"),
        (lambda world: world.add_column("terrain"), "is taken"),
        (lambda world: world.add_column("wear"), "is taken"),
        (lambda world: world.add_column("gene_new"), "is taken"),
        (lambda world: world.add_column("=a b"), "must be a name"),
        (lambda world: world.add_column("a", start=math.nan), "finite number"),
        (lambda world: world.add_column("a", start=10**400), "finite number"),
        (lambda world: world.add_system(len, name="a" * 201), "up to 200 printable"),
        (lambda world: world.add_system(len, after=None), "is not a phase"),
        (lambda world: world.add_system(len, state={"a": "text"}), "can't be saved"),
        (lambda world: world.add_system(len, after="moves", state={"a": 1}), "Did you mean move"),
        (lambda world: world.system_state("tred"), "Did you mean tread"),
    ],
)
def test_a_bad_declaration_changes_nothing(mistake, message):
    world = trodden(meadow())
    before = world.digest()
    with pytest.raises(WildkinError, match=message):
        mistake(world)
    assert world.digest() == before


def test_columns_are_limited():
    world = meadow()
    for number in range(user_state.MAX_COLUMNS):
        world.add_column(f"c{number}")
    with pytest.raises(WildkinError, match="at most 64"):
        world.add_column("more")


@pytest.mark.parametrize(
    ("member", "values"),
    [
        ("columns/0.npy", np.zeros(1)),
        ("columns/0.npy", np.full(2, np.nan)),
        ("systems/0/0.npy", np.array([{}])),
        ("systems/0/0.npy", np.array(["text"])),
    ],
)
def test_a_save_with_damaged_state_is_refused(tmp_path, member, values):
    trodden(meadow({"kinds.grazer.count": 2})).save(tmp_path / "a.wildkin")
    bad = io.BytesIO()
    np.save(bad, values)
    with zipfile.ZipFile(tmp_path / "a.wildkin") as a, zipfile.ZipFile(tmp_path / "b", "w") as b:
        for name in a.namelist():
            b.writestr(name, bad.getvalue() if name == member else a.read(name))
    with pytest.raises(WildkinError, match="is damaged"):
        wildkin.load(tmp_path / "b", systems={"tread": tread})


def test_a_view_tells_the_light():
    world, seen = meadow({"time.day": 2}), []
    world.add_system(lambda view: seen.append(view.light))
    world.step(11)
    assert seen[::5] == pytest.approx([1, 0.5, 0])


def test_a_profile_times_every_system_inside_its_block_and_changes_nothing(busy):
    control = busy.fork()
    busy.add_system(lambda view: time.sleep(0.002), name="slow")
    with busy.profile() as profile:
        busy.step(2)
        busy.apply(Configure(overrides={"limits.events": 5000}))
        busy.step(3)
    busy.step()
    control.step(2)
    control.apply(Configure(overrides={"limits.events": 5000}))
    control.step(4)
    assert busy.digest() == control.digest()
    assert profile.ticks == 5
    assert profile.seconds["slow"] >= 0.01
    names = {system.name for system in simulation_of(busy).schedule.systems}
    assert set(profile.seconds) == names | {"commands.apply"}
    assert "movement.move" in str(profile)


def test_a_gift_for_the_dead_and_a_reach_for_what_is_gone_are_no_mistakes():
    world = meadow({"foods.apple.lasts": 0.1})
    grazer, apple = spawn(world, "grazer", 5, 5), place(world, "apple", 20, 20)
    world.step(5)

    def late(view):
        view.apply(Remove(id=grazer))
        view.apply(PlaceFood(food="apple", x=5, y=5, to=grazer))
        view.apply(PickUpThing(id=apple))
        view.apply(PickUpThing(id=999))

    world.add_system(late)
    with pytest.raises(WildkinError, match=r"^[^\n]*No thing has had the id 999[^\n]*$"):
        world.step()


def test_a_view_tells_what_a_host_has_done():
    world, seen = meadow({"kinds.grazer.count": 3, "body.healing": 0}), {}
    for command in (Hurt(id=0, amount=0.25), PickUp(id=1), TakeControl(id=2)):
        world.apply(command)
    names = ("health", "held", "controlled")
    world.add_system(lambda view: seen.update({n: view[n][view.find([0, 1, 2])] for n in names}))
    world.step()
    assert [list(seen[name]) for name in names] == [[0.75, 1, 1], [0, 1, 0], [0, 0, 1]]
