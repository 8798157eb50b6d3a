import pytest

import wildkin
from tests.staging import couple, engine_of, look, meadow, paint, spawn, wait, wait_until
from wildkin.sim.body.appearance import features
from wildkin.sim.body.settings import ALL_FEATURES


def body(overrides, genes):
    world = meadow(overrides)
    spawn(world, "grazer", 5, 5, genes)
    return engine_of(world).state.creatures[0]


@pytest.mark.parametrize(
    ("effect", "field", "plain"),
    [
        ("size", "bulk", 1),
        ("weapon", "weapon", 1),
        ("toughness", "toughness", 2),
        ("speed", "best_speed", 2),
        ("sight", "best_sight", 8),
        ("reach", "reach", 1),
        ("warmth", "warmth", 1),
        ("stores", "capacity", 100),
    ],
)
def test_a_half_developed_part_multiplies_by_the_square_root(effect, field, plain):
    rules = {"parts.horn": {"effects": {effect: 4}}, "body.toughness": 2}
    found = [body(rules, {"horn": gene})[field] for gene in (0, 0.5, 1)]
    assert found == pytest.approx([plain, 2 * plain, 4 * plain])


def test_its_price_climbs_steeply_near_its_limit():
    prices = [body({"parts.horn": {"upkeep": 1}}, {"horn": gene}).upkeep for gene in (0, 0.5, 1)]
    assert prices == pytest.approx([0, 0.25 / 0.55, 10])


def test_a_declared_gene_counts_by_its_place_in_its_range():
    assert body({"parts.speed": {"effects": {"weapon": 16}}}, {"speed": 1}).weapon == pytest.approx(
        2
    )


def test_one_kind_can_have_a_part_of_its_own_and_it_is_drawn():
    world = meadow({"kinds.hunter.parts.fangs": {"start": [0.7, 0.7], "drawn": "fangs"}})
    grazer, hunter = spawn(world, "grazer", 5, 5), spawn(world, "hunter", 25, 25)
    assert look(world, grazer)["gene_fangs"] is None
    assert look(world, hunter)["gene_fangs"] == pytest.approx(0.7)
    engine = engine_of(world)
    drawn = features(engine, engine.state.creatures["kind"][:2], engine.state.genes[:2])
    assert drawn[:, ALL_FEATURES.index("fangs")] == pytest.approx([0, 0.7])


def test_size_sets_upkeep_bite_life_childhood_and_height():
    scaling = {"body.life_scaling": 0.25, "diet.bite_scaling": 0.75, "body.upkeep": 1}
    rules = scaling | {"parts.bulk": {"effects": {"size": 16}}}
    giant = body(rules, {"bulk": 1})
    assert (giant.upkeep, giant.gape) == pytest.approx((8, 8))
    assert (giant.life_span, giant.maturity) == pytest.approx((2000, 200))
    world = meadow(rules)
    height = look(world, spawn(world, "grazer", 5, 5, {"bulk": 1}))["height"]
    assert height == pytest.approx(16 ** (1 / 3))


@pytest.mark.parametrize(("coat", "burned"), [(0, 4), (1, 1.5)])
def test_a_coat_keeps_out_the_cold(coat, burned):
    world = meadow(
        {"terrain.mud.cold": 3, "parts.coat": {"effects": {"warmth": 6}}, "body.upkeep": 1}
    )
    paint(world, "mud", 5, 5)
    cold, warm = (spawn(world, "grazer", x, 5.5, {"coat": coat}) for x in (5.5, 25))
    wait(world, 1)
    assert [100 - look(world, it)["energy"] for it in (cold, warm)] == pytest.approx([burned, 1])


def test_the_price_of_young_can_go_by_size():
    world = meadow({"breeding": {"cost_scaling": 1, "gift": 0}})
    suitor, _ = couple(world, first={"size": 2}, second={"size": 2})
    wait_until(world, lambda: len(world.births()), 5)
    assert look(world, suitor)["energy"] == pytest.approx(200 - 2 * 20)


def test_an_effect_that_a_part_cannot_have_is_refused():
    with pytest.raises(wildkin.WildkinError, match="Did you mean speed"):
        meadow({"parts.legs": {"effects": {"sped": 2}}})
