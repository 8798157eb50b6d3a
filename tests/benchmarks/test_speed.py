"""What the speed benchmark measures is the real thing."""

import pytest

import wildkin
from benchmarks.mesa_wild import mind
from benchmarks.mesa_wild.creature import Creature
from benchmarks.mesa_wild.food import Food
from benchmarks.mesa_wild.model import Wild
from benchmarks.speed import __main__ as speed
from benchmarks.speed.commits import runners
from benchmarks.speed.targets import Figure, by_creature_ticks
from benchmarks.speed.timing import Turn, take_turns
from benchmarks.speed.worlds import tiled

SMALL = {"map.width": 48, "map.height": 48}


@pytest.mark.slow
def test_mesas_creatures_eat_breed_and_die_much_as_the_engines_do():
    world = wildkin.World("wild", 1, overrides=SMALL)
    model = Wild(world)
    for _ in range(900):
        world.step()
        model.step()
    assert len(world.births()) > 50
    assert model.births == pytest.approx(len(world.births()), rel=0.3)
    assert model.deaths.total() == pytest.approx(len(world.deaths()), rel=0.3)


@pytest.fixture
def grown():
    """Make fed adults, in a Mesa model that has no other creatures and no food."""
    model = Wild(wildkin.World("wild", 1, overrides=SMALL))
    genes = {it.kind: it.genes for it in model.creatures}
    for agent in (*model.creatures, *model.agents_by_type[Food]):
        agent.remove()

    def make(kind, x=20, **changes):
        it = Creature(model, kind, genes[kind] | changes, x, 20)
        it.age, it.body, it.energy = it.maturity, it.full_body, it.capacity
        return it

    return make


def test_in_mesa_a_mixed_gut_hunts_any_but_its_kin_and_is_feared(grown):
    mixed = grown("grazer", diet_plants=0.7, diet_carrion=0, diet_prey=0.3, pursuit_range=8)
    kin, hunter = grown("grazer", x=20.2), grown("hunter", x=20.5, flee_range=0)
    mixed.energy = 10
    assert mind.choose(kin)[1].target == pytest.approx((20.2 + 1 / 0.3, 20))  # the hunter alone
    assert mind.LOOK["hunt"](mixed, "hunt", mixed.rules.actions["hunt"]).target is hunter
    assert mind.choose(grown("scavenger", x=18, flee_range=2.2))[0] == "flee"


def test_in_mesa_a_large_meal_beats_a_nearer_crumb(grown):
    grazer = grown("grazer")
    grazer.energy = 10
    _, apple = Food(grazer.model, "apple", 21, 20, 1), Food(grazer.model, "apple", 23, 20, 25)
    assert mind.choose(grazer)[1].target is apple


def test_in_mesa_a_suitor_hears_a_sire_who_pays_nothing(grown):
    suitor, sire = grown("grazer", sight=3), grown("grazer", x=29)
    suitor.comfort, sire.willing = 1.0, True
    assert mind.choose(suitor)[1].target is sire
    suitor.breed(sire)
    assert (suitor.can_breed, sire.can_breed, sire.energy) == (False, True, sire.capacity)


def test_a_tiled_world_has_copies_that_go_their_own_ways():
    world = wildkin.World("wild", 1, overrides=SMALL)
    world.step(100)
    larger = tiled(world, 2, threads=1)
    assert larger.population == 4 * world.population
    larger.step(100)
    larger.check()
    assert (larger.creatures()["x"] % 48).round(2).n_unique() > 2 * world.population


def test_taking_turns_cancels_drift_and_ignores_the_first_round_and_a_stall():
    slowness = iter([900, 1, 1, 1, 2, 2, 50, 3, 4, 4, 5, 5])
    match = take_turns(
        lambda: Turn(next(slowness), 10, 100), lambda: Turn(3 * next(slowness), 10, 100), rounds=5
    )
    assert len(match.ours) == len(match.theirs) == 5
    assert match.ours[0].seconds == 1
    assert match.ratio() == pytest.approx(3)


@pytest.mark.parametrize(("creatures", "is_met"), [(105, True), (200, False)])
def test_an_aim_is_not_met_by_having_more_creatures(creatures, is_met):
    match = take_turns(lambda: Turn(1, 10, creatures), lambda: Turn(2, 10, 100), rounds=3)
    assert by_creature_ticks("speed", match, aim=1.5).is_met == is_met


@pytest.mark.parametrize(
    ("value", "at_most", "fails"), [(3, False, False), (1, False, True), (3, True, True)]
)
def test_the_command_fails_on_a_miss(monkeypatch, capsys, value, at_most, fails):
    monkeypatch.setitem(speed.PARTS, "wild", lambda _: [Figure("speed", value, 2, "", at_most)])
    with pytest.raises(SystemExit) as ended:
        speed.main(["wild"])
    assert bool(ended.value.code) == fails == ("MISSED" in capsys.readouterr().out)


def test_a_side_runs_the_package_of_its_own_tree(tmp_path):
    package = tmp_path / "src" / "wildkin"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text(
        "class World:\n"
        "    def __init__(self, *_, **__): self.population = 0\n"
        "    def step(self, ticks): self.population += ticks\n",
        encoding="utf-8",
    )
    with runners((tmp_path,), "scenario", "any", None, 100, 10) as (side,):
        assert [side().creatures for _ in range(2)] == [105, 115]
