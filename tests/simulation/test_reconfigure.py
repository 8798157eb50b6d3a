"""Loading a save under changed settings."""

import pytest

import wildkin
from tests.staging import look, meadow, spawn, wait
from wildkin.commands import Configure, Remove


def reloaded(world, folder, overrides):
    world.save(folder / "a.wildkin")
    return wildkin.load(folder / "a.wildkin", overrides=overrides)


def test_a_save_made_before_a_gene_was_added_opens_whole_with_the_stated_default(busy, tmp_path):
    world = reloaded(busy, tmp_path, {"genes.horns": {"range": [0, 10], "start": [2, 4]}})
    assert set(world.creatures()["gene_horns"]) == {3}
    afresh = ("action", "need_mating")  # plans are dropped, and the wish is worked out again
    assert world.creatures().drop("gene_horns", *afresh).equals(busy.creatures().drop(*afresh))
    assert world.births().drop("gene_horns").equals(busy.births())
    assert world.births()["gene_horns"].is_null().all()
    assert world.history()["grazer_gene_horns"].is_null().all()
    wait(world, 20)
    world.check()
    assert world.births()["gene_horns"].drop_nulls().n_unique() > 1
    assert reloaded(world, tmp_path, None).digest() == world.digest()


def test_a_new_need_starts_content_and_its_action_is_taken_up(busy, tmp_path):
    play = {"verb": "stay", "need": "fun", "bias": 20, "fulfils": {"fun": 0.1}}
    rows = {"needs.fun": {"law": "linear", "decay": 0.5}, "actions.play": play}
    world = reloaded(busy, tmp_path, rows)
    assert set(world.creatures()["need_fun"]) == {1}
    wait(world, 2)
    assert world.creatures()["action"].mode().item() == "play"


def test_a_need_that_only_another_kind_had_starts_content_too(tmp_path):
    fun = {"law": "linear", "decay": 0, "fatal": "boredom"}
    world = meadow({"kinds.hunter.needs.fun": fun, "kinds.grazer.levels": [0.5, 0.5]})
    me = spawn(world, "grazer", 5, 5)
    wait(world, 1)
    assert look(reloaded(world, tmp_path, {"needs.fun": fun}), me)["need_fun"] == 1


def test_living_bodies_come_into_line_with_new_laws_and_the_ledger_still_balances(busy, tmp_path):
    overrides = {"body.stores": 5, "genes.speed.range": [1.5, 2], "genes.speed.start": False}
    world = reloaded(busy, tmp_path, overrides)
    assert world.creatures()["gene_speed"].is_between(1.5, 2).all()
    assert world.creatures()["energy"].max() <= 5 * 2
    world.check()


def test_a_spawner_whose_interval_is_restored_drops_as_often_as_before(busy):
    def grown_in(world, seconds):
        before = world.ledger()["grown"]
        wait(world, seconds)
        return world.ledger()["grown"] - before

    usual = grown_in(busy.fork(), 20)
    interval = busy.scenario.spawners["tree"].interval
    busy.apply(Configure(overrides={"spawners.tree.interval": 6000}))
    assert grown_in(busy, 20) < usual / 10
    busy.apply(Configure(overrides={"spawners.tree.interval": interval}))
    assert grown_in(busy, 20) == pytest.approx(usual, rel=0.2)


@pytest.mark.parametrize("span", [[1, 2], [0, 0]])
def test_births_keep_the_genes_that_their_kind_then_had(busy, span):
    horns = {"range": span}
    busy.apply(Configure(overrides={"kinds.grazer.genes.horns": horns}))
    wait(busy, 10)
    births = busy.births()
    assert births["gene_horns"].count()
    for change in (
        {"kinds.scavenger.genes.horns": horns, "kinds.elk": {"about": "New."}},
        {"kinds.grazer.genes.horns": False},
        {"kinds.grazer.genes.horns": horns},
    ):
        busy.apply(Configure(overrides=change))
        assert busy.births().equals(births)


def test_each_death_keeps_the_word_that_its_kind_then_had_for_it(tmp_path):
    world = meadow({"needs.thirst.decay": 1, "kinds.hunter.needs.thirst.fatal": "parched"})
    for change in ({"needs.thirst.fatal": "drought"}, {"needs.thirst.fatal": False}):
        for kind in ("grazer", "hunter"):
            spawn(world, kind, 5, 5, thirst=0.01)
        wait(world, 1)
        world = reloaded(world, tmp_path, change)
    assert world.deaths().sort("id")["cause"].to_list() == [
        "thirst",
        "parched",
        "drought",
        "parched",
    ]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("map.width", 64),
        ("time.tick", 0.2),
        ("genes.hue", False),
        ("kinds.grazer.count", 5),
        ("terrain.thicket.share", 0.1),
        ("limits.population", 120),
    ],
)
def test_a_change_that_a_running_world_cannot_take_is_refused_by_name(busy, tmp_path, key, value):
    busy.apply(wildkin.commands.Spawn(kind="grazer", x=1, y=1, count=120))
    with pytest.raises(wildkin.WildkinError, match=key):
        reloaded(busy, tmp_path, {key: value})


def test_the_cap_may_fall_below_the_founders_but_not_for_a_new_world(tmp_path):
    world = wildkin.World("wild", overrides={"map.width": 24, "map.height": 24})
    for id in world.creatures()["id"][5:]:
        world.apply(Remove(id=id))
    world.apply(Configure(overrides={"limits.population": 6}))
    assert reloaded(world, tmp_path, None).digest() == world.fork().digest() == world.digest()
    with pytest.raises(wildkin.WildkinError, match=r"is below the \d+ founders"):
        wildkin.World(world.scenario)


@pytest.mark.parametrize("owner", ["", "kinds.grazer."])
def test_a_range_may_leave_behind_where_founders_began(tmp_path, owner):
    small = {"map.width": 24, "map.height": 24}
    pack = wildkin.World("wild", overrides=small).fauna()
    world = wildkin.World("wild", overrides=small | {"fauna": pack})
    before, change = world.scenario.biologies, {f"{owner}genes.speed.range": [2.1, 2.2]}
    with pytest.raises(wildkin.WildkinError, match="is not within its range"):
        world.apply(Configure(overrides=change | {f"{owner}genes.speed.start": [1, 2]}))
    world.apply(Configure(overrides=change))
    spawn(world, "grazer", *world.creatures().select("x", "y").row(0))
    assert world.creatures().filter(kind="grazer")["gene_speed"].is_between(2.099, 2.201).all()
    assert (world.scenario.biologies["hunter"] == before["hunter"]) == bool(owner)
    assert reloaded(world, tmp_path, None).digest() == world.fork().digest() == world.digest()
