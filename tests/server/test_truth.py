"""What a creature's page says is what the engine does."""

import pytest

import wildkin
from tests.staging import game_of, meadow, spawn, wait, yard
from wildkin.commands import PlaceFood
from wildkin.server.views import reasons
from wildkin.server.views.portrait import portrait
from wildkin.server.views.world_info import gene_limits

ACCOUNTS = ("a score over", "by chance", "no say", "leave for", "a queue", "earlier", "water")


@pytest.mark.parametrize("scenario", ["garden", "orphibs-paper"])
def test_a_choice_below_a_higher_score_is_always_accounted_for(scenario):
    world, upsets = wildkin.World(scenario, seed=2), 0
    game = game_of(world)
    for _ in range(12):
        wait(world, 7)
        for id in world.creatures()["id"]:
            why = reasons.why(game, world.explain(id))
            if any(option.chosen for option in why.options[1:]):
                upsets += 1
                above = why.options[0].reason
                assert ", but" in above or any(it in why.note for it in ACCOUNTS), why
    assert upsets > 5


def test_the_floor_is_named_when_it_wanders_past_a_weak_wish_even_after_declining_a_gift():
    world = yard()
    me = spawn(world, "orphib", 12, 12, fun=0.95)
    world.step()
    world.apply(PlaceFood(food="apple", x=12, y=12, to=me))
    why = reasons.why(game_of(world), world.explain(me))
    assert [(it.action, it.chosen) for it in why.options[:2]] == [("play", False), ("wander", True)]
    assert "too little to stir it" in why.options[0].reason
    for text in (why.note, str(world.explain(me))):
        assert "it is full" in text
        assert "a score over 0.10" in text


def test_a_crowded_hunter_says_so_and_a_lone_one_does_not():
    world = meadow({"comfort": {"territory": 3, "rivals": 1, "rise": 0.001, "fall": 10}})
    pack = [spawn(world, "hunter", 10, 10, mating=0) for _ in range(3)]
    lone = spawn(world, "hunter", 2, 2)
    wait(world, 0.5)
    game = game_of(world)
    assert "too crowded" in portrait(game, pack[0]).now.unready
    assert "too crowded" in str(world.explain(pack[0]))
    assert world.explain(lone).unready == "it is not comfortable enough yet"


def test_one_that_a_need_keeps_from_comfort_names_the_need():
    world = meadow()
    me = spawn(world, "grazer", 10, 10, thirst=0.1)
    assert world.explain(me).unready == "it must first see to thirst"


def test_one_that_seeks_a_mate_is_not_said_to_have_no_need():
    world = yard()
    spawn(world, "orphib", 20, 12)
    world.step()
    me = spawn(world, "orphib", 2, 12, mating=0.7)
    world.step()
    assert (world.explain(me).action, world.explain(me).unready) == ("mate", None)


def test_one_that_sees_only_unlike_mates_says_so():
    world = yard({"breeding.compatibility": 0.75})
    spawn(world, "orphib", 13, 12, genes={"coat": 1})
    world.step()
    me = spawn(world, "orphib", 12, 12, mating=0)
    world.step()
    assert "too unlike it" in world.explain(me).passed_over["mate"]


@pytest.mark.parametrize(
    ("scenario", "kind", "gene", "words"),
    [
        ("garden", "orphib", "least_vision", "passes greatest vision"),
        ("garden", "orphib", "greatest_vision", "falls below least vision"),
        ("garden", "orphib", "memory", "whole number"),
        ("wild", "grazer", "diet_plants", "total of 1 with diet carrion and diet prey"),
        ("wild", "grazer", "flee_range", "beyond its sight"),
        ("lesson", "hunter", "size", "Every hunter has the same size"),
        ("lesson", "hunter", "size", "never mutates"),
    ],
)
def test_what_stops_a_gene_is_told(scenario, kind, gene, words):
    assert words in " ".join(gene_limits(wildkin.load_scenario(scenario), kind, gene))


def test_a_gene_that_only_its_range_stops_has_no_other_limit():
    assert gene_limits(wildkin.load_scenario("lesson"), "grazer", "size") == []
