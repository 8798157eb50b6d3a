"""Placing actors: their settings, their limit, the log, saves and frames."""

import math

import pytest

import wildkin
from tests.staging import engine_of, happened, look, meadow, spawn, wait
from tests.storage.test_saves import assert_refused, rewrite_array
from wildkin import WildkinError
from wildkin.commands import Configure, Hurt, PlaceActor, RemoveActor, Steer, TakeControl
from wildkin.engine.state import MAX_ACTOR_ROWS, MAX_ACTORS


@pytest.fixture
def world():
    """Creature 0 has attacked the player and is hurt, 1 is fleeing from it, and 2 is steered."""
    world = meadow({"calls": {"enabled": True, "alarm": 1}, "actions.flee.range": 8})
    spawn(world, "hunter", 10, 10, hunger=0.2)
    spawn(world, "grazer", 15, 10)
    world.apply(TakeControl(id=spawn(world, "grazer", 25, 25)))
    world.apply(Steer(id=2, x=2, y=25))
    world.apply(PlaceActor(name="player", x=11, y=10, role={"grazer": "threat", "hunter": "prey"}))
    wait(world, 0.5)
    world.apply(Hurt(id=0, amount=0.25))
    return world


def test_a_move_keeps_the_settings_and_a_return_starts_afresh():
    world = meadow()
    world.apply(PlaceActor(name="Zoë 1", x=1, y=2, role="food", radius=5, diet="carrion"))
    world.apply(PlaceActor(name="Zoë 1", x=3, y=4))
    assert world.actors().rows() == [("Zoë 1", 3, 4, "food", 5, "carrion", 0)]
    world.apply(RemoveActor(name="Zoë 1"))
    assert world.actors().is_empty()
    world.apply(PlaceActor(name="Zoë 1", x=5, y=6))
    assert world.actors().rows() == [("Zoë 1", 5, 6, "threat", None, "plants", 0)]


def test_an_actor_is_in_no_count_of_creatures():
    worlds = meadow(), meadow()
    worlds[0].apply(PlaceActor(name="player", x=1, y=2))
    for each in worlds:
        spawn(each, "grazer", 25, 25)
        wait(each, 3)
    for table in ("creatures", "history", "species", "births", "events"):
        assert getattr(worlds[0], table)().equals(getattr(worlds[1], table)())


def test_places_and_the_radius_are_in_the_hosts_units():
    world = meadow({"map.scale": 10, "map.origin": [-100, 500]})
    near, far = spawn(world, "grazer", 25, 600), spawn(world, "grazer", -35, 600)
    world.apply(PlaceActor(name="player", x=0, y=600, radius=30))
    world.step()
    assert world.actors().select("x", "y", "radius").rows() == [(0, 600, 30)]
    assert [look(world, each)["action"] for each in (near, far)] == ["flee", "migrate"]
    world.apply(TakeControl(id=far))
    world.apply(Steer(id=far, x=-50, y=600))
    wait(world, 1)
    assert look(world, far)["x"] == -50


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"x": 32}, "off the map"),
        ({"y": math.nan}, "y must be a finite number"),
        ({"name": ""}, "name must be from 1 to 40 printable"),
        ({"name": "a\0"}, "name must be from 1 to 40 printable"),
        ({"name": "x" * 41}, "name must be from 1 to 40 printable"),
        ({"role": "thret"}, "^role must be one of threat, prey"),
        ({"role": {"grazer": "foe"}}, "^role must be one of threat, prey"),
        ({"role": {"grazr": "prey"}}, "Did you mean grazer"),
        ({"radius": 65}, "radius must be from 0 to 64"),
    ],
)
@pytest.mark.parametrize("name", ["player", "newcomer"])
def test_a_mistake_is_refused_and_changes_nothing(world, name, settings, words):
    before = world.digest(), world.commands()
    with pytest.raises(WildkinError, match=words):
        world.apply(PlaceActor(**{"name": name, "x": 1, "y": 1} | settings))
    assert (world.digest(), world.commands()) == before


def test_an_unknown_actor_is_refused_with_the_nearest_name(world):
    with pytest.raises(WildkinError, match=r"no actor named 'plyer'\. Did you mean player"):
        world.apply(RemoveActor(name="plyer"))


def test_actors_can_come_and_go_for_ever_but_not_pass_the_limit(world):
    world.apply(RemoveActor(name="player"))
    assert happened(world, "attacked")["actor"].to_list() == ["player"]
    world.step()
    for number in range(MAX_ACTOR_ROWS):
        world.apply(PlaceActor(name=f"arrow {number}", x=1, y=1))
        if number < MAX_ACTOR_ROWS - MAX_ACTORS:
            world.apply(RemoveActor(name=f"arrow {number}"))
    with pytest.raises(WildkinError, match="at most 1,024 actors"):
        world.apply(PlaceActor(name="player", x=1, y=1))
    assert (len(world.actors()), len(engine_of(world).actors)) == (MAX_ACTORS, MAX_ACTOR_ROWS)
    assert happened(world, "attacked")["actor"].to_list() == [None], "Its row has a new name."
    world.step()
    world.check()


def test_the_log_keeps_one_move_a_tick_and_still_replays(world):
    logged = len(world.commands())
    for frame in range(60):
        world.apply(PlaceActor(name="player", x=11 + frame / 20, y=10))
        world.apply(PlaceActor(name="dog", x=20, y=frame / 3, role="company"))
        world.apply(Steer(id=2, x=frame / 2, y=20))
        world.step(int(frame % 6 == 5))
    assert len(world.commands()) == logged + 3 * 10
    for command in (
        *(PlaceActor(name="player", x=12, y=10, role=role) for role in ("food", "prey", "food")),
        RemoveActor(name="player"),
        PlaceActor(name="player", x=13, y=10, role="food"),
    ):
        world.apply(command)
    assert len(world.commands()) == logged + 3 * 10 + 5
    again = wildkin.World(world.scenario, world.seed)
    for tick, command in world.commands():
        again.step(tick - again.tick)
        again.apply(command)
    assert again.digest() == world.digest()


def test_a_save_a_fork_and_new_rules_keep_it_all(world, tmp_path):
    world.save(tmp_path / "a.wildkin")
    copies = world.fork(), wildkin.load(tmp_path / "a.wildkin"), world.fork()
    copies[2].apply(Configure(overrides={"limits.events": 999}))
    for each in (world, *copies):
        each.apply(PlaceActor(name="player", x=12, y=12))
        wait(each, 5)
        assert each.events().equals(world.events())
        assert each.digest() == world.digest()
    assert len(happened(world, "attacked")) == 2


def test_a_kind_that_is_added_later_takes_its_guilds_role(world):
    world.apply(
        Configure(
            overrides={"kinds.goat": {"about": "New.", "genes": {"plants": {"start": [1, 1]}}}}
        )
    )
    goat = spawn(world, "goat", 11, 6)
    world.step()
    assert world.explain(goat).plan == ["flee from player"]
    assert world.actors()["role"].to_list() == ["grazer: threat, hunter: prey"]


@pytest.mark.parametrize(
    ("member", "field", "value"),
    [
        ("state/actors", "x", 32),
        ("state/actors", "radius", -2),
        ("state/actors", "roles", 5),
        ("state/actors", "diet", 3),
        ("state/actors", "name", b"\xff"),
        ("state/actors", "present", False),
        ("state/creatures", "actor", 2),
        ("state/wounds", "attacker", -1),
        ("state/wounds", "wound", 1),
        ("state/creatures", "pace", 1),
        ("state/creatures", "controlled", True),
        ("state/creatures", "goal_x", -1),
        ("state/considered", "actor", 2),
        ("events/0", "actor", 2),
        ("events/0", "other", 3),
    ],
)
def test_a_damaged_save_is_refused(world, tmp_path, member, field, value):
    def spoil(rows):
        rows[field] = value
        return rows

    world.save(path := tmp_path / "a.wildkin")
    rewrite_array(path, member, spoil)
    assert_refused(path)


def test_a_frame_names_actors_and_calls_and_shows_health():
    world = meadow({"calls": {"enabled": True, "alarm": 1}, "body.healing": 0})
    wolf, deer = spawn(world, "hunter", 10, 10, hunger=0.2), spawn(world, "grazer", 13.5, 10)
    world.advance(0)
    world.apply(PlaceActor(name="player", x=11, y=10, role={"grazer": "threat", "hunter": "prey"}))
    world.apply(Hurt(id=deer, amount=0.25))
    frame = world.advance(0.5, budget=math.inf)
    events = frame.events
    assert set(
        zip(events.event, events.id, events.other, events.actor, events.call, strict=True)
    ) == {
        ("hit", deer, -1, "", ""),
        ("called", deer, -1, "player", "alarm"),
        ("attacked", wolf, -1, "player", ""),
    }
    assert frame.health.tolist() == [1, 0.75]
