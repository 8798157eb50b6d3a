import pytest

import wildkin
from tests.staging import engine_of, meadow, spawn
from wildkin import WildkinError
from wildkin.records.fauna import features_of
from wildkin.sim.body.settings import ALL_FEATURES, ANIMALS, Figure

MIX = {"genes.mix": {"range": [0, 1]}}


def drawn(world, kind="grazer", **genes):
    return features_of(engine_of(world), kind, genes)


def test_a_kind_looks_like_the_animal_that_it_names_but_for_what_it_sets():
    world = meadow({"kinds.grazer.figure": {"animal": "fox", "tail": 0.2, "wings": "mix"}} | MIX)
    expected = ANIMALS["fox"] | {"tail": 0.2, "wings": 0.6}
    found = drawn(world, mix=0.6)
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    spawn(world, "grazer", 5, 5)
    assert world.advance(0).looks["ears"] == pytest.approx([ANIMALS["fox"]["ears"]])


def test_a_coat_that_is_set_is_not_the_animals():
    found = drawn(meadow({"figure.animal": "fox", "looks.blue": 0.9}))
    assert [found["red"], found["blue"]] == pytest.approx([0.5, 0.9])


@pytest.mark.parametrize(("mix", "fins"), [(0, 0), (0.25, 0.2), (0.5, 0.5), (1, 0.8)])
def test_a_gene_blends_one_animal_into_another(mix, fins):
    world = meadow({"figure.blend": {"mouse": 0.5, "fish": "mix"}} | MIX)
    assert drawn(world, mix=mix)["fins"] == pytest.approx(fins)


def test_with_no_weight_at_all_it_is_the_first_animal():
    assert drawn(meadow({"figure.blend": {"fish": 0, "mouse": 0}}))["fins"] == 1


def test_with_no_animal_named_diet_shapes_it_smoothly():
    world = wildkin.World("wild", overrides={"map.width": 32, "map.height": 32})
    brows = [drawn(world, diet_plants=1 - it, diet_prey=it)["brow"] for it in (0, 0.4, 0.5, 1)]
    assert brows == pytest.approx([0, 0.16 / 0.52, 0.5, 1])
    assert drawn(world, diet_carrion=1)["mask"] == pytest.approx(1)


def test_what_release_1_drew_by_default_is_the_same_for_every_diet():
    world = meadow()
    for kind in world.scenario.kinds:
        found = drawn(world, kind)
        assert [found[it] for it in ("legs", "girth", "ears", "stripes")] == [0.5, 0.5, 0.5, 0]


@pytest.mark.parametrize("figure", [{"animal": "wolff"}, {"blend": {"wolff": 1}}])
def test_an_unknown_animal_is_refused(figure):
    with pytest.raises(WildkinError, match=r"figure\..*Did you mean wolf\?"):
        meadow({"figure": figure})


def test_every_animal_has_each_feature_that_can_be_left_to_it():
    unset = {name for name in ALL_FEATURES if getattr(Figure(), name, None) is None}
    for features in ANIMALS.values():
        assert features.keys() == unset
        assert all(0 <= share <= 1 for share in features.values())
