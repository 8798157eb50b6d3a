"""The year, and setting the date."""

import pytest

import wildkin
from tests.staging import couple, look, meadow, spawn, wait
from wildkin.commands import Configure, PlaceSpawner, SetDate

# A world begins at noon, so its first summer lasts 15 s, and each later one 20.
YEAR = {"time.day": 10, "seasons": {"summer": {"days": 2}, "winter": {"days": 1}}}


def in_winter(overrides):
    world = meadow(YEAR | overrides)
    world.apply(SetDate(season="winter", hour=0))
    return world


def test_the_seasons_follow_in_order_and_turn_at_midnight():
    world, dates = meadow(YEAR), []
    for seconds in (0, 5, 9.9, 0.1, 12.5):
        wait(world, seconds)
        dates.append(world.date)
    assert dates == [
        (1, "summer", 1, 12),
        (1, "summer", 2, 0),
        (1, "summer", 2, 23.76),
        (1, "winter", 1, 0),
        (2, "summer", 1, 6),
    ]


def test_a_world_without_seasons_counts_days_and_one_without_days_stays_at_noon():
    world = meadow({"time.day": 1})
    wait(world, 3)
    assert world.date == (1, None, 4, 12)
    assert meadow().date == (1, None, 1, 12)


def test_setting_the_date_moves_the_sun_and_ages_nothing(tmp_path):
    world = meadow(YEAR)
    grazer = spawn(world, "grazer", 5, 5)
    wait(world, 0.7)
    age = look(world, grazer)["age"]
    world.apply(SetDate(year=3, day=2, hour=0))
    assert (world.date, world.light) == ((3, "summer", 2, 0), pytest.approx(0))
    world.apply(SetDate(season="winter"))
    world.save(tmp_path / "a.wildkin")
    assert wildkin.load(tmp_path / "a.wildkin").date == (3, "winter", 1, 0)
    assert look(world, grazer)["age"] == age


@pytest.mark.parametrize(
    ("rules", "date", "words"),
    [
        (YEAR, {"season": "wintre"}, "Did you mean winter"),
        (YEAR, {"day": 3}, "past the end of summer"),
        (YEAR, {}, "Give an hour"),
        ({}, {"hour": 3}, "time.day is 0"),
        ({"time.day": 5}, {"year": 2}, "there are no seasons"),
    ],
)
def test_a_date_that_does_not_exist_is_refused(rules, date, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        meadow(rules).apply(SetDate(**date))


def test_seasons_need_days():
    with pytest.raises(wildkin.WildkinError, match=r"time\.day is 0, so the seasons"):
        meadow(YEAR | {"time.day": 0})


def test_longer_seasons_or_days_leave_the_date_as_it_was():
    world = meadow(YEAR)
    world.apply(SetDate(year=2, season="winter", hour=5))
    world.apply(Configure(overrides={"seasons.summer.days": 30, "time.day": 77}))
    assert world.date == (2, "winter", 1, 5)


@pytest.mark.parametrize(
    ("winter", "drops"), [({}, 4), ({"growth": 0}, 0), ({"growth": 0, "foods": {"apple": 3}}, 12)]
)
def test_spawners_drop_at_the_seasons_rate(winter, drops):
    world = in_winter({"seasons.winter": winter})
    world.apply(PlaceSpawner(spawner="tree", x=10, y=10))
    wait(world, 7.9)
    assert len(world.food()) == pytest.approx(drops, abs=bool(drops))


def test_ground_cover_grows_in_summer_and_stands_in_winter():
    lawn = {"plants.lawn": {"food": "apple", "start": 0.1}, "map": {"width": 8, "height": 8}}
    world = in_winter(lawn | {"seasons.winter.growth": 0})
    wait(world, 10)
    assert world.ledger()["grown"] == 0
    wait(world, 4)
    assert world.ledger()["grown"] > 0


def test_cold_costs_upkeep_and_a_warm_coat_saves_some():
    rules = {"body.upkeep": 1, "seasons.winter.cold": 2, "kinds.scavenger.body.warmth": 4}
    world = in_winter(rules)
    bare, warm = spawn(world, "grazer", 5, 5), spawn(world, "scavenger", 20, 20)
    wait(world, 2)
    assert [look(world, it)["energy"] for it in (bare, warm)] == pytest.approx([94, 97])
    assert "It is winter, so the cold adds 200% to its upkeep." in str(world.explain(bare))
    world.check()


def test_a_kind_waits_for_its_season_and_says_so():
    world = in_winter({"seasons.winter.breeding": 0, "kinds.scavenger.seasonal.breeding.winter": 1})
    grazer, _ = couple(world)
    for x in (20, 20.5):
        spawn(world, "scavenger", x, 20, mating=0)
    wait(world, 9.9)
    assert world.births()["kind"].to_list() == ["scavenger"]
    assert world.explain(grazer).passed_over["mate"] == "it does not breed in this season"
    wait(world, 2)
    assert world.births()["kind"].to_list() == ["scavenger", "grazer"]


@pytest.mark.parametrize("hue", [0, 1])
def test_a_gene_can_decide_whether_it_has_young_in_a_season(hue):
    world = in_winter({"seasonal.breeding.winter": "hue"})
    couple(world, first={"hue": hue}, second={"hue": hue})
    wait(world, 2)
    assert (len(world.events().filter(event="mated")), len(world.births())) == (1, hue)
