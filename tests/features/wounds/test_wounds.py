"""Wounds slow a creature, and a noise startles it."""

import pytest

import wildkin
from tests.staging import follow, happened, look, meadow, spawn, spot, wait, yard
from wildkin.commands import Configure, Hurt, MakeNoise, PlaceActor, TakeControl

LAME = {"body.lameness": 0.8, "body.healing": 0}


def run_in_a_second(world, me):
    world.apply(MakeNoise(x=look(world, me)["x"] - 1, y=16))
    start = look(world, me)["x"]
    wait(world, 1)
    return look(world, me)["x"] - start


@pytest.mark.parametrize(("lost", "speed"), [(0, 2), (0.5, 1.2), (0.99, 0.416)])
def test_a_deer_runs_slower_the_more_health_it_has_lost(lost, speed):
    world = meadow(LAME)
    me = spawn(world, "grazer", 4, 16)
    world.apply(Hurt(id=me, amount=lost))
    assert run_in_a_second(world, me) == pytest.approx(speed, abs=0.001)
    assert (f"{0.8 * lost:.0%} of its speed" in str(world.explain(me))) == bool(lost)


def test_its_speed_comes_back_as_it_heals_and_both_can_be_genes():
    genes = {name: {"range": [0, 1], "start": [0.5, 0.5]} for name in ("frail", "mending")}
    world = meadow({"genes": genes, "body": {"lameness": "frail", "healing": "mending"}})
    me = spawn(world, "grazer", 4, 16)
    world.apply(Hurt(id=me, amount=0.9))
    assert run_in_a_second(world, me) < 1.5
    wait(world, 1)
    assert run_in_a_second(world, me) == pytest.approx(2, abs=0.001)
    world.check()


@pytest.mark.parametrize(("lost", "deaths"), [(0, []), (0.9, ["hunted"])])
def test_a_hunter_catches_a_wounded_deer_that_would_have_outrun_it(lost, deaths):
    world = meadow(LAME)
    deer = spawn(world, "grazer", 6, 16, {"speed": 2.5})
    spawn(world, "hunter", 3, 16, hunger=0.2)
    world.apply(Hurt(id=deer, amount=lost))
    wait(world, 8)
    assert world.deaths()["cause"].to_list() == deaths


def test_a_blow_is_a_cue_and_a_fatal_one_is_followed_by_another():
    world = meadow()
    me = spawn(world, "grazer", 10, 10)
    world.apply(PlaceActor(name="player", x=1, y=1))
    world.advance(0)
    for cues in (["hit"], ["hit", "died", "extinction"]):
        world.apply(Hurt(id=me, amount=0.5, by="player"))
        events = world.advance(0).events
        assert (events.event.tolist(), events.id[0], events.actor[0]) == (cues, me, "player")


@pytest.mark.parametrize(("stage", "kind"), [(meadow, "grazer"), (yard, "orphib")])
def test_a_noise_sends_those_in_earshot_running_for_a_while(stage, kind):
    world = stage({"mind.fright": 2})
    near, far = spawn(world, kind, 10, 10), spawn(world, kind, 6, 20)
    world.step(3)
    world.apply(MakeNoise(x=6, y=10, radius=8))
    world.step()
    assert "it heard a noise 4 tiles away" in str(world.explain(near))
    wait(world, 4)
    assert spot(look(world, near)) == pytest.approx((14, 10), abs=0.01)
    assert spot(look(world, far)) == (6, 20)
    assert happened(world, "startled")["id"].to_list() == [near]
    world.check()


def test_a_noise_wakes_a_sleeper_even_one_that_cannot_flee():
    world = meadow({"actions.flee": False})
    me = spawn(world, "grazer", 10, 10, rest=0)
    world.step(2)
    assert look(world, me)["action"] == "sleep"
    world.apply(MakeNoise(x=6, y=10))
    assert "sleep" not in {row["action"] for row in follow(world, me, 2)}


def test_a_noise_at_the_very_edge_is_kept_on_the_map():
    world = meadow()
    spawn(world, "grazer", 30, 30)
    world.apply(MakeNoise(x=32 - 1e-7, y=30))
    world.check()


def test_hearing_is_a_gene_and_the_controlled_are_not_startled():
    world = meadow({"genes.ears": {"range": [0, 2]}, "body.hearing": "ears"})
    keen, _, steered = (spawn(world, "grazer", 16, 10, {"ears": ears}) for ears in (2, 1, 2))
    world.apply(TakeControl(id=steered))
    world.apply(MakeNoise(x=6, y=10, radius=8))
    assert happened(world, "startled")["id"].to_list() == [keen]


def test_a_fright_and_a_limp_are_saved_and_a_fright_can_be_cut_short(tmp_path):
    world = meadow(LAME)
    me = spawn(world, "grazer", 10, 10)
    world.apply(Hurt(id=me, amount=0.5))
    world.apply(MakeNoise(x=6, y=10))
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    loaded.apply(Configure(overrides={"mind.fright": 1}))
    wait(loaded, 3)
    assert look(loaded, me)["x"] == pytest.approx(11.2, abs=0.01)
