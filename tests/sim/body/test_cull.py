"""A cull takes as many as it should, and the right ones."""

from collections import Counter

import pytest

import wildkin
from tests.staging import couple, meadow, spawn, wait_until
from wildkin import measures
from wildkin.commands import Cull, PickUp, Spawn
from wildkin.runtime.errors import WildkinError

SIZES = [1.3, 0.7, 1.9, 1.1, 0.9, 1.7, 1.5, 1.2]  # by id


def herd():
    """Grazers from west to east, each older than the last, and then two hunters."""
    world = meadow()
    for place, size in enumerate(SIZES):
        spawn(world, "grazer", 2 + 2 * place, 5, {"size": size}, age=200 + place)
    world.apply(Spawn(kind="hunter", x=3, y=15, count=2, age=300, genes={"size": 1}))
    return world


def taken(world, **settings):
    before = set(world.creatures()["id"])
    world.apply(Cull(**settings))
    return before - set(world.creatures()["id"])


@pytest.mark.parametrize(
    ("settings", "ids"),
    [
        ({"count": 3, "by": "size"}, {2, 5, 6}),
        ({"count": 2, "by": "body.size", "first": "lowest"}, {1, 4}),
        ({"kind": "grazer", "share": 0.25, "by": "age"}, {6, 7}),
        ({"kind": "grazer", "keep": 2, "by": "size", "first": "lowest"}, {0, 1, 3, 4, 6, 7}),
        ({"share": 1, "by": "size", "above": 1.1, "below": 1.7}, {0, 6, 7}),
        ({"keep": 1, "by": "size", "above": 1.4}, {2, 5}),
        ({"guild": "hunter", "count": 50}, {8, 9}),
        ({"share": 1, "x": 4, "y": 0, "width": 4, "height": 10}, {1, 2}),
        ({"keep": 10}, set()),
        ({"share": 0}, set()),
    ],
)
def test_it_takes_those_that_are_asked_for(settings, ids):
    world = herd()
    assert taken(world, **settings) == ids
    assert sorted(world.deaths()["id", "cause"].rows()) == [(it, "culled") for it in sorted(ids)]
    world.check()
    world.step(3)
    world.check()


@pytest.mark.parametrize("count", [1, 57, 150, 299])
def test_it_agrees_with_a_sort(count):
    world = meadow()
    world.apply(Spawn(kind="grazer", x=5, y=5, count=1))
    for place in range(299):
        spawn(world, "grazer", 5, 5, {"size": 0.6 + place * 37 % 41 / 41})
    sizes = world.creatures()["gene_size"].sort()
    world.apply(Cull(count=count, by="size"))
    assert world.creatures()["gene_size"].sort().equals(sizes[: 300 - count])


def test_eggs_go_only_if_named_and_one_in_the_hand_is_spared():
    world = meadow({"breeding.incubation": 60})
    held, other = couple(world)
    wait_until(world, lambda: world.population > 2, 30)
    (egg,) = world.creatures().filter(stage="egg")["id"]
    young = spawn(world, "grazer", 3, 3, age=0)
    world.apply(PickUp(id=held))
    assert taken(world.fork(), share=1) == {other, young}
    assert taken(world.fork(), share=1, stage="young") == {young}
    assert taken(world, share=1, stage="egg") == {egg}


def test_the_young_count_at_their_present_size():
    world = meadow()
    spawn(world, "grazer", 3, 3, {"size": 1.1}, age=0)
    grown = spawn(world, "grazer", 3, 3, {"size": 1})
    assert taken(world, count=1, by="body.size") == {grown}


def test_a_kind_without_the_gene_is_left_alone():
    world = meadow({"kinds.hunter.genes.spots": {"range": [0, 1]}})
    spawn(world, "grazer", 3, 3)
    hunter = spawn(world, "hunter", 9, 9)
    assert taken(world, share=1, by="spots") == {hunter}
    with pytest.raises(WildkinError, match="not a gene of that kind"):
        world.apply(Cull(kind="grazer", share=1, by="spots"))


@pytest.mark.parametrize("carcass", [False, True])
def test_the_bodies_leave_the_world_or_become_carcasses(carcass):
    world = herd()
    before = world.ledger()["in_creatures"]
    ids = taken(world, count=4, carcass=carcass)
    ledger = world.ledger()
    lost = before - ledger["in_creatures"]
    assert len(world.food()) == len(ids) * carcass
    gone = ledger["exported"], ledger["in_food"]
    assert gone == pytest.approx((0, lost) if carcass else (lost, 0))


def test_a_share_of_a_few_is_unbiased_and_culls_of_one_tick_are_independent():
    world, outcomes = meadow(), Counter()
    for _ in range(400):  # all in tick 0
        if not world.population:
            spawn(world, "grazer", 3, 3)
        world.apply(Cull(share=0.3))
        outcomes[world.population] += 1
    assert outcomes[0] == pytest.approx(120, abs=28)  # three standard deviations


@pytest.mark.parametrize("how", [{}, {"by": "size"}, {"by": "age", "first": "random"}])
def test_random_choices_and_ties_favour_no_place(how):
    world, places = meadow(), Counter()
    for _ in range(150):
        ids = world.apply(Spawn(kind="grazer", x=3, y=3, count=5, genes={"size": 1}))
        world.apply(Cull(count=2, **how))
        places.update(it - ids[0] for it in set(ids) - set(world.creatures()["id"]))
        world.apply(Cull(share=1))
    assert [places[it] for it in range(5)] == pytest.approx([60] * 5, abs=18)


def test_a_save_between_two_culls_changes_nothing(tmp_path):
    world = herd()
    world.apply(Cull(count=2))
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    assert taken(loaded, count=4) == taken(world, count=4)
    assert loaded.digest() == world.digest()


def test_the_culled_count_as_deaths_in_survivorship():
    world = meadow()
    couple(world)
    wait_until(world, lambda: len(world.births()), 30)
    world.step(5)
    world.apply(Cull(share=1))
    last = measures.survivorship(world).row(-1, named=True)
    assert (last["deaths"], last["censored"], last["surviving"]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "share is missing"),
        ({"share": 0.5, "keep": 3}, "keep can't be given with share"),
        ({"share": 20}, "share must be from 0 to 1"),
        ({"count": 1, "above": 1}, "by is missing, and above needs it"),
        ({"count": 1, "first": "lowest"}, "by is missing, and first needs it"),
        ({"count": 1, "by": "sise"}, "Did you mean size"),
        ({"count": 1, "by": "age", "above": 2, "below": 1}, "above must be less than below"),
        ({"count": 1, "x": 1, "y": 1}, "width is missing"),
        ({"count": 1, "x": -1, "y": 1, "width": 2, "height": 2}, "off the map"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(settings, message):
    world = herd()
    before = world.digest()
    with pytest.raises(WildkinError, match=message):
        world.apply(Cull(**settings))
    assert world.digest() == before


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"share": 0.2, "kind": "fox"}, "cull 20% of foxes at random"),
        ({"count": 1, "stage": "egg", "kind": "crow"}, "cull 1 crow egg at random"),
        (
            {"keep": 40, "stage": "adult", "by": "body.size", "above": 1.5},
            "cull all but 40 adult creatures with body size above 1.5, the largest first",
        ),
        (
            {"count": 3, "guild": "grazer", "by": "leg_length", "first": "lowest"},
            "cull 3 grazers, the lowest in leg length first",
        ),
    ],
)
def test_it_is_put_in_plain_words(settings, words):
    assert Cull(**settings).summary().subject == words
