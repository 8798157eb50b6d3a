import re

import pytest
from scipy import stats

import wildkin
from tests.staging import engine_of, happened, look, meadow, spawn, wait
from wildkin.commands import PlaceActor

_MEAT_EATER = {"relative_age": [0.5, 0.5], "levels": [1, 1], "genes": {"prey": {"start": [1, 1]}}}
WOOD = {f"kinds.{name}": {"about": name, **_MEAT_EATER} for name in ("fox", "wolf")}


def action_beside(overrides, kind, other, genes=None, hunger=0.1, distance=2):
    """What a creature does about one other."""
    world = meadow(WOOD | overrides)
    me = spawn(world, kind, 10, 10, hunger=hunger)
    spawn(world, other, 10 + distance, 10, genes)
    world.step()
    return look(world, me)["action"]


def test_by_default_hunters_eat_the_other_guilds_and_fear_none():
    assert action_beside({}, "wolf", "scavenger") == "hunt"
    assert action_beside({}, "wolf", "fox") == action_beside({}, "fox", "wolf") == "migrate"
    assert action_beside({}, "grazer", "fox") == "flee"


def test_a_kind_hunts_only_what_it_names_and_only_that_flees():
    rules = {"kinds.wolf.eats.fox": 1}
    assert action_beside(rules, "wolf", "fox") == "hunt"
    assert action_beside(rules, "fox", "wolf") == "flee"
    assert action_beside(rules, "wolf", "grazer") == "migrate"
    assert action_beside(rules, "grazer", "wolf") == "migrate"
    assert action_beside(rules, "grazer", "fox") == "flee"


def test_a_kind_is_an_exception_to_its_guild():
    rules = {"kinds.wolf.eats": {"hunter": 1, "wolf": 0}}
    assert action_beside(rules, "wolf", "fox") == "hunt"
    assert action_beside(rules, "wolf", "wolf") == "migrate"


def test_an_appetite_of_nothing_is_an_exception_to_the_usual_prey():
    rules = {"kinds.wolf.eats.scavenger": 0}
    assert action_beside(rules, "wolf", "scavenger") == "migrate"
    assert action_beside(rules, "wolf", "grazer") == "hunt"


def test_an_omnivore_hunts_what_it_names():
    gut = {"kinds.grazer.diet": {"plants": 0.55, "prey": 0.45}}
    assert action_beside(gut, "grazer", "scavenger") == "migrate"
    assert action_beside(gut | {"kinds.grazer.eats.scavenger": 1}, "grazer", "scavenger") == "hunt"


@pytest.mark.parametrize("prey", [0.45, 0.55])
def test_with_any_prey_an_omnivore_hunts_on_either_side_of_a_half(prey):
    rules = {"kinds.grazer.diet": {"plants": 1 - prey, "prey": prey}, "hunting.prey": "any"}
    assert action_beside(rules, "grazer", "scavenger") == "hunt"
    assert action_beside(rules, "scavenger", "grazer") == "flee"


def test_with_any_prey_hunters_are_prey_unless_a_table_says_otherwise():
    rules = {"hunting.prey": "any"}
    assert action_beside(rules, "fox", "wolf") == "flee"
    assert action_beside(rules | {"kinds.wolf.eats.grazer": 1}, "fox", "wolf") == "hunt"


def test_appetite_does_not_change_the_energy_that_why_promises():
    def promise(appetite):
        world = meadow({"diet.choice": "energy", "kinds.hunter.eats.grazer": appetite})
        me = spawn(world, "hunter", 10, 10, hunger=0.1)
        spawn(world, "grazer", 14, 10)
        world.step()
        return re.search(r"promised [\d.]+", world.explain(me).options[0].reason)[0]

    assert promise(0.2) == promise(1)


def test_appetite_weighs_against_nearness():
    world = meadow({"kinds.hunter.eats": {"grazer": 0.2, "scavenger": 1}})
    me = spawn(world, "hunter", 10, 10, hunger=0.1)
    spawn(world, "grazer", 12, 10)
    further = spawn(world, "scavenger", 10, 14)
    world.step()
    assert world.explain(me).options[0].target == further


@pytest.mark.parametrize(("fear", "action"), [(1, "flee"), (0.5, "migrate"), ("hue", "migrate")])
def test_fear_of_what_would_not_eat_it_scales_its_range(fear, action):
    assert action_beside({"kinds.wolf.fears.grazer": fear}, "wolf", "grazer", hunger=1) == action


def test_a_fear_of_nothing_overrules_the_danger():
    assert action_beside({"kinds.grazer.fears.wolf": 0}, "grazer", "wolf") == "migrate"


@pytest.mark.parametrize(
    ("size", "hunter", "prey"), [(0.5, "hunt", "flee"), (2, "migrate", "migrate")]
)
def test_a_hunter_leaves_alone_what_it_cannot_kill_and_that_ignores_it(size, hunter, prey):
    world = meadow({"body.toughness": 1, "hunting.least_chance": 0.5})
    pair = (
        spawn(world, "hunter", 10, 10, hunger=0.1),
        spawn(world, "grazer", 12, 10, {"size": size}),
    )
    world.step()
    assert [look(world, each)["action"] for each in pair] == [hunter, prey]


@pytest.mark.parametrize(("hue", "action"), [(0.5, "migrate"), (1, "hunt")])
def test_it_spares_its_own_like(hue, action):
    rules = {"eats.hunter": 1, "hunting.kinship": 0.9, "fears.hunter": 0}
    assert action_beside(rules, "hunter", "hunter", {"hue": hue}) == action


@pytest.mark.parametrize("kin", [3, 20, 80])
def test_amid_its_own_like_it_still_finds_the_nearest_prey(kin):
    world = meadow({"eats.hunter": 1, "hunting.kinship": 0.9, "fears.hunter": 0})
    me = spawn(world, "hunter", 10, 10, hunger=0.1)
    for each in range(kin):
        spawn(world, "hunter", 9 + 2 * each / kin, 10.5)
    _, nearest, _ = (spawn(world, "hunter", x, 10, {"hue": 1}) for x in (7, 12.5, 13.5))
    world.step()
    rows = engine_of(world).state.creatures
    assert rows["id"][rows["target"][rows["id"] == me][0]] == nearest


@pytest.mark.parametrize(
    ("rules", "speed", "chance"),
    [
        ({"body.toughness": 1, "body.weapon": 3}, 2, 3 / 4),
        ({"hunting.dodge": 1}, 2, 1 / 2),
        ({"hunting.dodge": 16, "body.toughness": 1}, 1, 1 / 4),
    ],
)
def test_weapon_armour_and_speed_decide_an_attack(rules, speed, chance):
    world = meadow(rules | {"map.width": 64, "map.height": 64, "actions.flee": False})
    for x in range(2, 62, 3):
        for y in range(2, 62, 3):
            spawn(world, "hunter", x, y, hunger=0.1)
            spawn(world, "grazer", x + 0.5, y, {"speed": speed})
    world.step()
    assert len(happened(world, "attacked")) == 400
    assert stats.binomtest(len(world.deaths()), 400, chance).pvalue > 0.001


def test_a_thrifty_hunter_prefers_the_easier_kill():
    world = meadow({"diet.choice": "energy", "kinds.scavenger.body.toughness": 50})
    me = spawn(world, "hunter", 10, 10, hunger=0.1)
    spawn(world, "scavenger", 12, 10)
    further = spawn(world, "grazer", 10, 15)
    world.step()
    assert world.explain(me).options[0].target == further


@pytest.mark.parametrize(("least_return", "action"), [(0.01, "hunt"), (100, "migrate")])
def test_a_thrifty_hunter_ignores_what_would_not_repay_its_upkeep(least_return, action):
    rules = {"diet.choice": "energy", "body.upkeep": 1, "diet.least_return": least_return}
    assert action_beside(rules, "wolf", "grazer") == action


@pytest.mark.parametrize(
    ("rivalry", "kind", "neighbours", "is_crowded"),
    [
        ("hunters", "fox", "wolf", True),
        ("hunters", "grazer", "grazer", False),
        ("guild", "grazer", "grazer", True),
        ("kind", "fox", "wolf", False),
        ("kind", "fox", "fox", True),
        ("mates", "fox", "fox", False),
    ],
)
def test_who_counts_as_a_rival(rivalry, kind, neighbours, is_crowded):
    comfort = {"territory": 8, "rivals": 1, "rivalry": rivalry, "rise": 0.1}
    world = meadow(WOOD | {"comfort": comfort})
    me = spawn(world, kind, 10, 10, {"hue": 0}, mating=1)
    for x in (12, 13):
        spawn(world, neighbours, x, 10, {"hue": 1})
    wait(world, 1)
    assert (look(world, me)["comfort"] == 0) == is_crowded


def test_rivals_count_though_only_they_are_feared():
    deer = {"about": "deer", "relative_age": [0.5, 0.5], "genes": {"plants": {"start": [1, 1]}}}
    comfort = {"territory": 8, "rivals": 1, "rivalry": "guild", "rise": 0.1}
    world = meadow({"kinds.deer": deer, "comfort": comfort, "kinds.scavenger.fears.deer": 0.1})
    me = spawn(world, "grazer", 10, 10, mating=1)
    for x in (12, 13):
        spawn(world, "deer", x, 10)
    wait(world, 1)
    assert look(world, me)["comfort"] == 0


@pytest.mark.parametrize(
    ("kind", "table", "role", "action"),
    [
        ("grazer", {"fears.player": 1}, "ignored", "flee"),
        ("grazer", {"fears.player": 0.2}, "threat", "migrate"),
        ("grazer", {"fears.wagon": 0}, "threat", "flee"),
        ("hunter", {"eats.player": 1}, "threat", "hunt"),
    ],
)
def test_the_tables_can_name_an_actor(kind, table, role, action):
    world = meadow(table | {"actions.flee.range": 8})
    me = spawn(world, kind, 10, 10, hunger=0.1)
    world.apply(PlaceActor(name="player", x=14, y=10, role=role))
    world.step()
    assert look(world, me)["action"] == action


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"kinds.hunter.eats.grazers": 1}, "kinds.hunter.eats .* Did you mean grazer"),
        (WOOD | {"eats.foxes": 1}, "Did you mean fox"),
        (WOOD | {"fears.Wolves": 0}, "Did you mean wolf"),
        ({"eats.carrion": 0}, "not a kind, guild or food"),
        ({"fears.apple": 1}, "not a kind or guild"),
        ({"eats.grazer": "appetite"}, "not a gene"),
        ({"fears.hunter": "speed"}, "must lie within"),
        ({"fears.hunter": 2}, "from 0 to 1"),
    ],
)
def test_a_wrong_row_is_refused(overrides, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        meadow(overrides)


def test_a_hunter_that_could_be_prey_still_follows_the_alarms_of_its_prey():
    def course(prey):
        rules = {"map.width": 48, "map.height": 48, "diet.least_share": 0.4}
        rules |= {"hunting.prey": prey, "hunting.kinship": 0}
        world = wildkin.World("living-world", 1, overrides=rules)
        world.step(200)
        return world.creatures().select("id", "x", "y")

    assert course("any").equals(course("guilds"))
