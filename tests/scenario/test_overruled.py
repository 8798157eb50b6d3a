"""Settings that have no effect, as another overrules them."""

import re
import warnings
from contextlib import suppress

import numpy as np
import pytest

import wildkin
from tests.arbitrary.settings import SETTINGS
from tests.scenario.templates import write_template
from wildkin.commands import Configure
from wildkin.lab.sweep.design import Design
from wildkin.lab.sweep.experiment import Experiment
from wildkin.scenario.effects import Effects
from wildkin.scenario.layers import Layer
from wildkin.scenario.loader import Resolved, resolve, shipped_names
from wildkin.scenario.template import template

SMALL = {"map.width": 24, "map.height": 24}
SLOPE = {"map.heightmap": np.tile(np.linspace(0, 1, 24), (24, 1))}
EVERY_KIND = {f"kinds.{kind}.body.mass": 60 for kind in ("grazer", "scavenger", "hunter")}


def timed(minute, overrides):
    return {"interventions": [{"minute": minute, "command": "configure", "overrides": overrides}]}


def said(call, *arguments, **named):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call(*arguments, **named)
    return [str(it.message) for it in caught]


def design(vary, overrides, scenario="wild"):
    return Design(scenario, Experiment(vary=vary, overrides=overrides, minutes=2), {})


@pytest.fixture(scope="module")
def pack():
    return wildkin.World("wild", 1, overrides=SMALL).fauna()


OVERRULED = [
    ("map.islands", [1, 3], SLOPE, "map.heightmap takes the place of noise"),
    ("calls.range", [3, 5], {}, "calls.enabled is false"),
    ("kinds.hunter.emotions.fear", [3, 5], {}, "emotions.enabled is false"),
    ("infection.range", [3, 5], {}, "infection.enabled is false"),
    ("stomach.tolerance", [0.2, 0.4], {}, "fungi.food is not set"),
    ("mind.least_score", [0.3, 0.5], {}, "mind.scorer is threshold"),
    ("mortality.weight", [0.3, 0.5], {}, "mortality.interval is 0"),
    ("diet.taste_power", [2, 3], {}, "diet.tastes is empty"),
    ("terrain.water.share", [0.3, 0.5], {}, "water lies wherever the sea is"),
    ("body.mass", [30, 50], EVERY_KIND, "kinds.hunter.body.mass takes its place"),
    ("body.mass", [30, 50], timed(0, {"body.mass": 9}), "interventions.0 sets it again"),
]


@pytest.mark.parametrize(("key", "values", "others", "why"), OVERRULED)
def test_it_is_named_once_in_an_override_and_refused_in_a_sweep(key, values, others, why):
    (message,) = said(wildkin.load_scenario, "wild", others | {key: values[0]})
    assert message.startswith(f"{key} has no effect, as ")
    assert why in message
    with pytest.raises(wildkin.WildkinError, match=f"{key} has no effect, as .*{why}"):
        design({key: values}, others)


def test_a_pack_overrules_where_genes_start_unless_more_founders_are_to_come(pack):
    given = SMALL | {"fauna": pack, "genes.size.start": [0.6, 0.7]}
    assert said(wildkin.World, "wild", overrides=given) == [
        "genes.size.start has no effect, as fauna gives the founders' genes."
    ]
    spawn = {"minute": 1, "command": "spawn", "kind": "hunter", "x": 3, "y": 3}
    assert not said(wildkin.load_scenario, "wild", given | {"interventions": [spawn]})


def test_dominance_is_overruled_only_if_every_heterozygote_has_its_own_effect():
    def warnings_with(*pairs):
        coat = {
            "alleles": ["a", "b", "c"],
            "dominance": 1,
            "heterozygotes": dict.fromkeys(pairs, 1),
        }
        given = {"genetics.ploidy": 2, "loci.coat": coat, "genes.red.loci": ["coat"]}
        return said(wildkin.load_scenario, "wild", given)

    assert not warnings_with("a/b", "b/c")
    assert warnings_with("a/b", "b/c", "a/c") == [
        "loci.coat.dominance has no effect, as loci.coat.heterozygotes has every pair."
    ]


def test_a_count_of_0_that_leaves_those_placed_by_area_is_named():
    assert said(wildkin.load_scenario, "wild", {"kinds.hunter.count": 0}) == [
        "kinds.hunter.count has no effect, as kinds.hunter.per_1000_tiles is added to it."
    ]
    assert len(said(wildkin.load_scenario, "garden", {"kinds.orphib.per_1000_tiles": 0})) == 1
    both = {"kinds.hunter.per_1000_tiles": 9, "kinds.hunter.count": 0}
    assert not said(wildkin.load_scenario, "wild", both)
    assert not said(wildkin.load_scenario, "garden", {"kinds.orphib.count": 0})


def test_a_setting_that_acts_only_as_a_world_begins_is_named_if_it_comes_too_late():
    cases, on = {"infection.first_cases": 0.5}, {"infection.enabled": True}
    assert not said(wildkin.load_scenario, "wild", cases | on)
    for too_late in (cases | timed(1, on), on | timed(0, cases)):
        (message,) = said(wildkin.load_scenario, "wild", too_late)
        assert re.search("infection.first_cases has no effect, as .*the world has begun", message)
    (message,) = said(
        wildkin.load_scenario, "wild", cases | on | timed(0, {"infection.first_cases": 1})
    )
    assert message.startswith("interventions.0.")


def test_a_file_is_told_of_its_own_settings_but_not_of_those_that_a_later_one_turns_off(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "wild"\ncalls = { range = 3, cost = 1 }', "utf-8")
    (tmp_path / "b.toml").write_text('extends = "a.toml"\ncalls.enabled = true', "utf-8")
    (tmp_path / "c.toml").write_text('extends = "b.toml"\ncalls.enabled = false', "utf-8")
    assert said(wildkin.load_scenario, tmp_path / "a.toml") == [
        "calls.range and calls.cost have no effect, as calls.enabled is false."
    ]
    assert not said(wildkin.load_scenario, tmp_path / "b.toml")
    assert not said(wildkin.load_scenario, tmp_path / "b.toml", {"calls.cost": 2})
    calling = tmp_path / "calling.toml"
    calling.write_text('extends = "wild"\ncalls = { enabled = true, range = 3 }', "utf-8")
    assert not said(wildkin.load_scenario, calling, {"calls.enabled": False})


def test_a_setting_counts_if_any_kind_or_any_later_stage_has_a_use_for_it():
    for others in ({"kinds.hunter.calls.enabled": True}, timed(1, {"calls.enabled": True})):
        assert not said(wildkin.load_scenario, "wild", others | {"calls.range": 3})
        design({"calls.range": [3, 5]}, others)
    assert not said(design, {"calls.enabled": [False, True], "calls.range": [3, 5]}, {})
    assert not said(design, {"calls.enabled": [False, True]}, {"calls.range": 3})
    assert len(said(design, {"body.mass": [30, 50]}, {"calls.range": 3})) == 1


@pytest.mark.parametrize(
    ("key", "value", "why"),
    [("calls.range", 3, "calls.enabled"), ("genes.size.start", [1, 1], "the world has begun")],
)
def test_it_is_named_once_at_every_door_into_a_running_world(tmp_path, key, value, why):
    world, change = wildkin.World("wild", overrides=SMALL), {key: value}
    world.save(save := tmp_path / "a.wildkin")
    for messages in (
        said(world.apply, Configure(overrides=change)),
        said(wildkin.load, save, overrides=change),
        said(lambda: wildkin.World("wild", overrides=SMALL | timed(0.01, change)).step(10)),
    ):
        (message,) = messages
        assert f"{key} has no effect, as {why}" in message


@pytest.mark.parametrize(
    ("vary", "overrides", "words"),
    [
        ({"body.healing": [0.1, 0.2]}, {}, "only under a host's"),
        ({"actions.graze.range": [20, 30]}, {}, "body.sight is no greater"),
        ({"kinds.hunter.body.mass": [1, 2]}, {"kinds.hunter.per_1000_tiles": 0}, "count of 0"),
        ({"terrain.thicket.speed": [0.1, 1]}, {"terrain.thicket.share": 0}, "share is 0"),
        ({"calls": [{"range": 1}, {"range": 2}]}, {}, "calls.range has no effect"),
        ({"body.mass": [1, 2], "body": [{"mass": 3}, {"mass": 4}]}, {}, "both vary body.mass"),
        ({"interventions.0.minute": [0.5, 1]}, timed(1, {"calls.range": 64}), "calls.enabled"),
    ],
)
def test_a_sweep_is_refused_for_what_only_a_host_or_another_value_could_use(vary, overrides, words):
    with pytest.raises(wildkin.WildkinError, match=re.escape(words)):
        design(vary, overrides)


def test_a_terrain_that_is_only_painted_can_be_swept():
    paint = {"minute": 1, "command": "paint_terrain", "terrain": "thicket"}
    painted = {"interventions": [paint | {"x": 3, "y": 3}]}
    design({"terrain.thicket.speed": [0.1, 1]}, painted | {"terrain.thicket.share": 0})


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_scenario_sets_nothing_in_vain_and_its_template_is_silent(tmp_path, name):
    layers, stages = resolve(name)
    last = Layer(name, layers[-1].settings)
    assert Resolved([*layers[:-1], last], stages).idle() == {}
    write_template(stages[0].scenario, path := tmp_path / "a.toml")
    assert not said(wildkin.load_scenario, path)


def test_a_template_is_told_only_of_what_was_edited(tmp_path):
    text = template(wildkin.load_scenario("living-world")).replace(
        "enabled = true", "enabled = false"
    )
    (path := tmp_path / "a.toml").write_text(text, "utf-8")
    assert not said(wildkin.load_scenario, path)
    path.write_text(text.replace("alarm_lasts = 3", "alarm_lasts = 4"), "utf-8")
    assert said(wildkin.load_scenario, path) == [
        "calls.alarm_lasts has no effect, as calls.enabled is false."
    ]


BARREN = {"actions.mate": False, "actions.migrate": False, "actions.flee": False}
ZEROS = {
    **dict.fromkeys(("genetics.mutation_rate", "genetics.recombination", "body.frailty"), 0),
    **dict.fromkeys(("body.kill_share", "comfort.territory", "breeding.penalty"), 0),
    **dict.fromkeys(("mind.desperation", "stomach.carriage"), 0),
    "knowledge.limited": False,
    "fungi.frozen": ["spread", "nourishment", "toxin"],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("wild", SMALL),
        ("wild", SLOPE | BARREN),
        ("living-world", SMALL | ZEROS),
        ("living-world", SMALL | {"actions.talk": False, "body.metabolism": 0}),
        ("garden", {}),
        ("orphibs-paper", {}),
    ],
)
def test_all_that_is_said_to_have_no_effect_has_none(name, overrides):
    scenario, changes = resolve(name, overrides).scenario, {}

    def are_idle(changes):
        effects = Effects(resolve(scenario, changes).stages, swept=True)
        return all(effects.overruling(tuple(key.split("."))) for key in changes)

    effects = Effects(resolve(scenario).stages, swept=True)
    for setting in SETTINGS:
        values = setting.values(scenario).items()
        idle = {key: it for key, it in values if effects.overruling(tuple(key.split(".")))}
        for key, value in list(idle.items())[:: max(1, len(idle) // 3)]:
            for other in setting.others(value, scenario):
                with suppress(wildkin.WildkinError):
                    if are_idle(changes | {key: other}):
                        changes[key] = other
                        break
    assert len(changes) > 30
    worlds = [wildkin.World(resolve(scenario, it).scenario, 1) for it in ({}, changes)]
    for world in worlds:
        world.run(3)
    assert worlds[0].events().height > 20
    for table in ("history", "events", "births", "deaths"):
        assert getattr(worlds[0], table)().equals(getattr(worlds[1], table)()), table
