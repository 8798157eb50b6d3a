"""Mushrooms grow, spread over their soil, inherit, and belong to the world's state."""

import numpy as np
import pytest

import wildkin
from tests.reference import fungi as reference
from tests.staging import engine_of, meadow, paint, place, spawn, split_every_stage, valley, wait
from wildkin.commands import Configure, DropThing, PickUpThing
from wildkin.runtime.errors import InvariantError

FUNGI = {
    "foods.mushroom": {"energy": 40, "lasts": 1_000_000},
    "fungi": {"food": "mushroom", "growth": 4, "spores": 1, "plot": 2, "mutation_size": 0},
}
THICKETS = FUNGI | {"fungi.soil": ["thicket"]}
GROWING = FUNGI | {"foods.mushroom": {"energy": 40, "lasts": 20, "per_1000_tiles": 40}}


def like(**genes):
    return {f"fungi.{name}": [value, value] for name, value in genes.items()}


def grove(overrides):
    """One mushroom, in the middle of the meadow."""
    world = meadow(FUNGI | overrides)
    place(world, "mushroom", 16, 16, energy=1)
    return world


@pytest.mark.parametrize(("toxin", "gain"), [(0, 12), (1, 6)])
def test_toxin_costs_growth(toxin, gain):
    world = grove(like(toxin=toxin))
    wait(world, 3)
    assert world.mushrooms()["energy"].to_list() == [1 + gain]
    assert world.ledger()["grown"] == gain


@pytest.mark.parametrize(("nourishment", "ripe"), [(0, 16), (1, 40)])
def test_nourishment_sets_the_size_of_a_ripe_cap(nourishment, ripe):
    world = grove(like(nourishment=nourishment))
    wait(world, 20)
    assert world.mushrooms()["energy"].max() == ripe


def test_spread_sets_how_far_spores_fly():
    def furthest(spread):
        world = meadow(FUNGI | like(spread=spread) | {"fungi.growth": 0.001})
        place(world, "mushroom", 16, 16)  # its young stay too small to have any
        wait(world, 30)
        return np.hypot(world.mushrooms()["x"] - 16, world.mushrooms()["y"] - 16).max()

    assert 0 < furthest(0) <= 2
    assert 8 < furthest(1) <= 12


def test_they_fill_their_soil_one_to_a_plot_and_go_no_further():
    world = meadow(THICKETS)
    paint(world, "thicket", 10, 10, 8, 6)
    place(world, "mushroom", 13, 13)
    wait(world, 200)
    plots = sorted((x // 2, y // 2) for x, y in world.mushrooms()["x", "y"].rows())
    assert plots == [(x, y) for x in range(5, 9) for y in range(5, 8)]
    world.check()


@pytest.mark.parametrize(("frozen", "varies"), [([], True), (["toxin"], False)])
def test_spores_mutate_but_for_a_frozen_gene(frozen, varies):
    world = grove(like(toxin=0, spread=1) | {"fungi.mutation_size": 0.05, "fungi.frozen": frozen})
    wait(world, 40)
    world.check()
    mushrooms = world.mushrooms()
    assert (mushrooms["gene_toxin"].max() > 0) == varies
    assert 0.7 < mushrooms["gene_spread"].mean() < 1
    assert world.history()["mushrooms"][-1] == len(mushrooms)
    assert world.history()["mushroom_gene_spread"][-1] == pytest.approx(
        mushrooms["gene_spread"].mean()
    )


def test_each_spurt_is_what_the_slow_twin_makes_of_it():
    world = meadow(GROWING | {"fungi.soil": ["grass"], "fungi.toxin": [0, 1]})
    paint(world, "mud", 0, 0, 32, 10)
    sprouted = 0
    for _ in range(15):
        energies, spores = reference.spurt(world)
        wait(world, 1)
        old, new = np.split(world.mushrooms().to_numpy(), [len(energies)])
        assert dict(old[:, [0, 3]]) == pytest.approx(energies)
        np.testing.assert_allclose(sorted(new[:, [1, 2, 7]].tolist()), sorted(spores), atol=1e-5)
        sprouted += len(spores)
    assert sprouted > 50


def test_the_hand_carries_one_to_soil_where_it_spreads_and_a_flood_drowns_them():
    world = meadow(THICKETS)
    paint(world, "thicket", 16, 16, 12, 12)
    mushroom = place(world, "mushroom", 3, 3, energy=5)
    genes = world.mushrooms().select("^gene_.*$")
    wait(world, 5)
    world.apply(PickUpThing(id=mushroom))
    wait(world, 5)
    assert world.mushrooms()["energy"].to_list() == [5]
    world.apply(DropThing(id=mushroom, x=22, y=22))
    wait(world, 20)
    assert len(world.mushrooms()) > 1
    assert world.mushrooms().select("^gene_.*$").unique().equals(genes)
    paint(world, "water", 16, 16, 12, 12)
    assert world.mushrooms().is_empty()
    wait(world, 1)
    assert world.history()["mushroom_gene_toxin"][-1] is None
    world.check()


def test_founders_stand_on_the_soil():
    soil = {"terrain.thicket.elevation": [0.5, 1], "fungi.soil": ["thicket"]}
    world = meadow(GROWING | soil)
    mushrooms = world.mushrooms()
    assert {world.terrain()[int(y), int(x)] for x, y in mushrooms["x", "y"].rows()} == {"thicket"}
    assert mushrooms["gene_spread"].n_unique() == len(mushrooms)


def test_saves_forks_and_threads_all_give_one_future(tmp_path, monkeypatch):
    world = valley(GROWING | {"fungi.toxin": [0, 0.5], "stomach.carriage": 1})
    world.step(200)
    assert "sickened" in world.events()["event"]
    world.save(tmp_path / "fungi.wildkin")
    split_every_stage(monkeypatch)
    worlds = [world, world.fork(), wildkin.load(tmp_path / "fungi.wildkin", threads=3)]
    for each in worlds:
        each.step(50)
        each.check()
    assert len({each.digest() for each in worlds}) == 1


def test_a_running_world_takes_fungi_of_a_new_food_and_then_keeps_them():
    world = meadow()
    spawn(world, "grazer", 2, 2)
    assert "mushrooms" not in world.history().columns
    world.apply(Configure(overrides=FUNGI))
    place(world, "mushroom", 16, 16)
    wait(world, 10)
    world.check()
    assert world.history()["mushrooms"][0] == 0 < world.history()["mushrooms"][-1]
    with pytest.raises(wildkin.WildkinError, match=r"fungi\.food is fixed"):
        world.apply(Configure(overrides={"fungi.food": False}))
    with pytest.raises(wildkin.WildkinError, match=r"fungi\.food is fixed"):
        meadow({"foods.cep": {"energy": 1}}).apply(Configure(overrides={"fungi.food": "cep"}))


@pytest.mark.parametrize(
    ("table", "field", "value", "rule"),
    [
        ("mushroom_genes", ..., 2, "mushroom_genes is in range"),
        ("things", "rot", 1, "rots while it lives"),
        ("guts", "spore", -1, "guts.spore is in range"),
        ("guts", "sickened", 99, "guts.sickened is in range"),
        ("guts", "passes", -1, "in range"),
    ],
)
def test_a_broken_mushroom_or_gut_is_caught(table, field, value, rule):
    world = grove({})
    spawn(world, "grazer", 2, 2)
    world.check()
    getattr(engine_of(world).state, table)[field][0] = value
    with pytest.raises(InvariantError, match=rule):
        world.check()


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"fungi.food": "carcass"}, "not a plant food"),
        ({"fungi.food": "apple"}, "spawners.tree.food is fungi.food"),
        ({"fungi.soil": ["water"]}, "not a walkable terrain"),
        ({"fungi.button": 0.5}, "fungi.button is above fungi.smallest"),
        ({"fungi.frozen": ["toxic"]}, "Did you mean toxin"),
        ({"stomach.tolerance": "speed"}, "genes.speed.range must lie within"),
        ({"map.width": 8000, "map.height": 8000}, "fungi.plot makes 16,000,000 plots"),
    ],
)
def test_a_mistaken_setting_is_named(overrides, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        meadow(FUNGI | overrides)
