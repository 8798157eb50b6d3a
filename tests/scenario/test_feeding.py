"""A kind that can eat nothing is refused, and one that only lacks a supply is warned of."""

import pytest

import wildkin
from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli, refused
from wildkin.commands import Configure, PlaceActor
from wildkin.scenario.feeding import unfed
from wildkin.scenario.loader import load_scenario, shipped_names

__all__ = ["_in_a_folder_with_a_tiny_scenario", "cli", "refused"]

NO_GUT = {"diet.plants": 0}
NO_APPLES = {"spawners.tree.count": 0, "foods.apple.per_1000_tiles": 0}
MEAT = {
    "diet": {"plants": 0, "prey": 1},
    "actions": {
        "graze": {"diet": "prey"},
        "hunt": {"verb": "hunt", "need": "hunger"},
    },
}


def with_stoats(**changes):
    return {"kinds.stoat": {"about": "Fierce.", "count": 2, **MEAT, **changes}}


@pytest.mark.parametrize(
    ("overrides", "kind", "cause"),
    [
        ({"actions.graze": False, "eats.apple": 1}, "vole", "no action that eats"),
        (NO_GUT, "vole", "its share for apple is under diet.least_share"),
        ({"diet.plants": 1, "diet.carrion": 1, "diet.prey": 1}, "vole", "its share for apple"),
        ({"eats": {"apple": 0}}, "vole", "no taste for apple"),
        ({"actions.graze.verb": "graze"}, "vole", "no plants to graze"),
        (with_stoats(eats={"vole": 0}), "stoat", "no prey for it"),
        (with_stoats(eats={"stoat": 1}), "stoat", "no prey for it"),
    ],
)
def test_a_kind_that_can_eat_nothing_is_refused_by_name(overrides, kind, cause):
    with pytest.raises(wildkin.WildkinError, match=f"kinds.{kind} eats nothing.*{cause}"):
        wildkin.World("tiny.toml", overrides=overrides)


@pytest.mark.parametrize(
    "overrides",
    [
        NO_GUT | {"body.starves": False},
        NO_GUT | {"kinds.vole.count": 0},
        NO_GUT | {"diet.shares": {"apple": 1}},
        NO_GUT | {"diet.carrion": 1, "foods.apple.like": {"carcass": 0.5}},
        {"genes.gut": {"range": [0, 1], "start": [0, 1]}, "diet.plants": "gut"},
        NO_GUT
        | {
            "interventions": [
                {"minute": 1, "command": "configure", "overrides": {"diet.plants": 1}}
            ]
        },
        NO_APPLES
        | {
            "interventions": [
                {"minute": 0, "command": "place_food", "food": "apple", "x": 5, "y": 5}
            ]
        },
        {"moving.way": "swim", "foods.apple.terrain": ["grass", "water"]},
        with_stoats(),
        with_stoats()
        | {
            "kinds.vole": {
                "count": 0,
                "numbers": {"range": [5, 9]},
                "immigration": {"enabled": True},
            }
        },
        with_stoats(eats={"vole": 1}),
    ],
)
def test_a_kind_that_can_eat_or_need_not_passes_without_a_word(overrides):
    assert not list(unfed(load_scenario("tiny.toml", overrides)))


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"actions.graze": False}, "no action that eats"),
        ({"diet.bite": 0}, "diet.bite is 0"),
        ({"moving.way": "swim", "actions.graze.reach": 1}, "enters no terrain where apple lies"),
        (NO_APPLES, "pieces of apple"),
        ({"eats": {"apple": 0, "crops": 1}}, "no taste for apple"),
        ({"genes.gut": {"range": [0, 1], "start": [0, 0.1]}, "diet.plants": "gut"}, "its share"),
        ({"diet.carrion": 1, "actions.graze.diet": "carrion"}, "pieces of carcass"),
        (with_stoats() | {"kinds.vole.count": 0}, "no prey for it"),
    ],
)
def test_a_kind_that_a_host_could_feed_is_only_noted(overrides, cause):
    [note] = unfed(load_scenario("tiny.toml", overrides))
    assert cause in note


def test_a_kind_whose_only_food_is_an_actor_lives_on_it():
    world = wildkin.World("tiny.toml", overrides={"spawners.tree": False, "foods.apple": False})
    x, y = world.creatures().select("x", "y").row(0)
    world.apply(PlaceActor(name="crops", x=x, y=y, role="food"))
    world.run(0.3)
    assert world.actors()["eaten"][0] > 0


@pytest.mark.parametrize("name", shipped_names())
def test_every_shipped_kind_has_food(name):
    assert not list(unfed(load_scenario(name)))


def test_a_running_world_may_be_starved_and_still_opens():
    world = wildkin.World("tiny.toml")
    world.apply(Configure(overrides=NO_GUT))
    world.save("a.wildkin")
    assert wildkin.load("a.wildkin").digest() == world.digest()


def test_with_no_supply_check_and_run_warn_and_balance_refuses(cli, refused):
    famine = "tiny.toml", *(f"--set={key}=0" for key in NO_APPLES)
    assert "Note: kinds.vole eats nothing" in cli("check", *famine).out
    status, _, warning = cli("run", *famine, "--ticks=1")
    assert (status, "Warning: kinds.vole eats nothing" in warning) == (0, True)
    assert "kinds.vole eats nothing" in refused("balance", *famine)


@pytest.mark.parametrize("change", [{"genes.fangs.start": [0, 1]}, {"genes.fangs": {"weight": 2}}])
def test_a_change_to_a_parts_gene_is_led_to_the_part(change):
    with pytest.raises(wildkin.WildkinError, match=r"set parts\.fangs\.start"):
        load_scenario("origins", change)


def test_a_kind_whose_only_food_grows_nowhere_is_refused():
    with pytest.raises(wildkin.WildkinError, match=r"kinds\.fish eats nothing .* pieces of weed"):
        wildkin.load_scenario("woodland", {"plants.weed": False})
