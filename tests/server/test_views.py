import numpy as np
import polars as pl
import pytest

from tests.hosting import EVERYWHERE, decode
from tests.staging import court, game_of, meadow, place, spawn, yard
from wildkin import WildkinError
from wildkin import commands as c
from wildkin.features.calls.tables import Call
from wildkin.features.emotions.tables import Emotion
from wildkin.server import frames
from wildkin.server.protocol import requests
from wildkin.server.protocol.tables import FRAME, NO_CALL
from wildkin.server.views import charts, creatures, reasons, species, spreadsheets
from wildkin.server.views.applied import applied_in
from wildkin.server.views.portrait import portrait
from wildkin.sim.body.settings import POSES
from wildkin.world import world_of


def look(game, **view):
    request = requests.GetFrame(ask="frame", **EVERYWHERE | view)
    return decode(FRAME, frames.browser_frame(game, request).encode(0))


def chart(game, name, **details):
    return charts.chart(game, requests.GetChart(ask="chart", chart=name, **details))


def test_a_frame_holds_just_what_is_in_view_and_the_one_followed(wild):
    wild.advance(50)
    everyone = world_of(wild.world).creatures()
    inside = pl.col("x").is_between(5, 20) & pl.col("y").is_between(10, 25)
    far = everyone.filter(~inside)["id"][0]
    seen = look(wild, area=[5, 10, 20, 25], follow=far)

    expected = everyone.filter(inside | (pl.col("id") == far))
    assert 1 < expected.height < everyone.height
    for column in ("id", "x", "y", "height", "species"):
        assert seen["creatures"][column].tolist() == expected[column].to_list()
    assert (
        sorted(seen["things"]["id"]) == world_of(wild.world).food().filter(inside)["id"].to_list()
    )


def test_a_crowd_past_the_limit_is_sampled_and_says_so(wild, monkeypatch):
    monkeypatch.setattr(frames, "MAX_CREATURES", 10)
    seen = look(wild)
    assert 5 <= len(seen["creatures"]["id"]) <= 11
    assert seen["moment"]["in_view"][0] == wild.world.population > 20


def test_a_body_and_a_tint_come_from_the_genes(garden):
    garden.apply("me", c.Edit(id=0, genes={"body_red": 0.2, "fun_50": 0.6, "size": 0.85}))
    garden.apply("me", c.Edit(id=1, genes={"size": 0.6}))
    garden.apply("me", c.Edit(id=2, genes={"size": 1.1}))
    first = {name: column[0] for name, column in look(garden, tint="size")["creatures"].items()}
    assert (first["red"], first["spots"], first["tint"]) == (51, 255, 127)


def test_a_world_with_actors_can_be_shown_and_its_calls_crowd_out_no_events():
    world = meadow({"calls": {"enabled": True, "alarm": 1}})
    world.apply(c.Spawn(kind="grazer", x=16, y=16, count=frames.MAX_EVENTS))
    world.apply(c.PlaceActor(name="player", x=14, y=16))
    world.apply(c.Hurt(id=0, amount=1, by="player"))
    world.apply(c.TakeControl(id=1))
    world.apply(c.Hurt(id=2, amount=0.5))
    game = game_of(world)
    game.advance(3)
    assert len(world.events().filter(event="called")) == frames.MAX_EVENTS - 2
    assert look(game, since=0)["events"]["id"].tolist() == [0, 0, 2]  # hit, died and hit
    assert "plans to flee from player" in reasons.why(game, world.explain(2)).summary
    assert "under control" in reasons.why(game, world.explain(1)).note


def test_each_event_comes_in_one_frame(garden):
    events, since = [], 0
    for _ in range(40):
        garden.advance(7)
        seen = look(garden, since=since)
        events += seen["events"]["id"].tolist()
        since = int(seen["moment"]["tick"][0])
    assert events == world_of(garden.world).events()["id"].to_list() != []


def test_poses_follow_a_courtship():
    game = game_of(yard())
    suitor, partner = court(world_of(game.world))
    poses = []
    while not world_of(game.world).births().height:
        game.advance(1)
        poses.append({POSES[code] for code in look(game)["creatures"]["pose"]})
    assert {"dance"} in poses
    assert "egg" in poses[-1]
    game.apply("me", c.PickUp(id=suitor))
    assert [creatures.glance(game, id).pose == "held" for id in (suitor, partner)] == [True, False]


def test_looking_changes_nothing(wild):
    wild.advance(100)
    before = wild.world.digest()
    look(wild, since=0)
    for listed in creatures.roster(wild, requests.GetRoster(ask="roster")).creatures:
        portrait(wild, listed.id)
    for listed in species.tree(wild).species:
        species.page(wild, listed.id)
    assert wild.world.digest() == before


def test_a_portrait_keeps_dead_parents_with_their_curves(garden):
    garden.advance(200)
    birth = world_of(garden.world).births().row(0, named=True)
    mother = world_of(garden.world).creatures().filter(id=birth["parent_a"]).row(0, named=True)
    garden.apply("me", c.Remove(id=mother["id"]))

    child = portrait(garden, birth["id"])
    assert [(it.id, it.alive) for it in child.parents] == [
        (mother["id"], False),
        (birth["parent_b"], True),
    ]
    [fun] = [curve for curve in child.curves if curve.need == "fun"]
    assert fun.points[2] == birth["gene_fun_50"]
    assert fun.parents[0][2] == pytest.approx(mother["gene_fun_50"], abs=1e-4)
    assert sum(child.genes[0].histogram) == garden.world.population
    dead = portrait(garden, mother["id"])
    assert (dead.death.cause, dead.now, dead.children[0].id) == ("removed", None, child.id)
    with pytest.raises(WildkinError, match="Nothing is known"):
        portrait(garden, 10**6)


def test_reasons_name_creatures_as_the_player_does():
    game = game_of(yard())
    suitor, partner = court(world_of(game.world))
    game.rename(partner, r"\1 orphib 0")
    game.advance(5)
    why = portrait(game, suitor).why
    [chosen] = [option for option in why.options if option.chosen]
    assert chosen.action == "mate"
    assert r"\1 orphib 0 was" in chosen.reason


def test_a_distance_is_not_taken_for_an_id(wild):
    wild.rename(3, "Fang")
    said = reasons.with_names(wild, "hunter 3 was near; it heard of a hunter 3 tiles away")
    assert said == "Fang was near; it heard of a hunter 3 tiles away"


def test_why_has_a_row_for_each_need_and_not_for_each_apple():
    game = game_of(yard())
    id = spawn(game.world, "orphib", 5, 5, hunger=0.2, rest=0.9)
    for x in (8, 9, 10):
        place(world_of(game.world), "apple", x, 5)
    game.advance(5)
    assert [option.action for option in game.world.explain(id).options] == ["eat"] * 3
    eat, *others = portrait(game, id).why.options
    assert (eat.action, eat.chosen, "3 to pick from" in eat.reason) == ("eat", True, True)
    [sleep] = [option for option in others if option.action == "sleep"]
    assert "rest is 90% met" in sleep.reason
    assert sleep.score < eat.score


def test_a_gift_says_whether_it_was_taken():
    game = game_of(yard())
    for hunger, taken in ((0.2, True), (1, False)):
        gift = c.PlaceFood(
            food="apple", x=5, y=5, to=spawn(game.world, "orphib", 5, 5, hunger=hunger)
        )
        result = applied_in(game, gift, game.apply("me", gift))
        assert (result.accepted, "it is full" in result.note) == (taken, not taken)


def test_a_roster_is_ordered_by_a_gene(garden):
    roster = creatures.roster(garden, requests.GetRoster(ask="roster", gene="size", limit=3))
    largest = world_of(garden.world).creatures().sort("gene_size", descending=True).head(3)
    assert [(it.id, it.value) for it in roster.creatures] == largest["id", "gene_size"].rows()
    assert roster.total == garden.world.population


def test_charts_agree_with_the_tables_and_overlay_the_twin_from_the_fork(wild):
    wild.advance(100)
    wild.fork()
    wild.apply("me", c.SetSeaLevel(level=0.7))
    wild.advance(700)
    history = world_of(wild.world).history()

    population = chart(wild, "population")
    own, twin = (line for line in population.lines if line.name == "grazers")
    assert (population.time, own.values) == (
        history["time"].to_list(),
        history["grazers"].to_list(),
    )
    since_fork = pl.when(pl.col("time") >= 10).then("grazers")
    assert twin.values == world_of(wild.twin).history().select(since_fork)["grazers"].to_list()
    assert own.values[-1] != twin.values[-1]
    assert [(it.about, it.time) for it in population.changes] == [("sea level 0.70", 10)]

    gene = wild.world.engine.names.genes[0]
    line = chart(wild, "gene", gene=gene).lines[0]
    assert line.spread == pytest.approx(history[f"grazer_sd_gene_{gene}"].to_list(), abs=1e-4)
    assert chart(wild, "species").lines[0].values == (
        world_of(wild.world).census().filter(species=0)["population"].to_list()
    )
    rates = [line.values[1:] for line in chart(wild, "deaths").lines if not line.twin]
    assert np.sum(rates) * chart(wild, "deaths").time[1] / 60 == pytest.approx(
        world_of(wild.world).deaths().height
    )
    assert np.sum(rates) > 0


def test_a_name_stays_text_in_a_spreadsheet(garden):
    garden.rename(0, "=1+1")
    garden.rename(1, "Ann, the 2nd")
    names = next(spreadsheets.Sheet(garden, "creatures", of_twin=False).frames())["name"]
    assert names[:3].to_list() == ["'=1+1", "Ann, the 2nd", None]


def test_a_frame_and_a_portrait_show_emotions_and_calls(garden):
    assert set(look(garden)["creatures"]["call"]) == {NO_CALL}
    speaking = {"calls": {"enabled": True, "food": 1}, "emotions.enabled": True}
    garden.apply("me", c.Configure(overrides=speaking))
    garden.apply("me", c.Edit(id=0, needs={"hunger": 0.3}))
    x, y = world_of(garden.world).creatures().select("x", "y").row(0)
    garden.apply("me", c.PlaceFood(food="apple", x=x, y=y, to=0))
    garden.advance(5)
    first = {name: column[0] for name, column in look(garden)["creatures"].items()}
    felt = portrait(garden, 0).why.emotions[0]
    assert (first["emotion"], first["call"]) == (Emotion.HAPPINESS, Call.FOOD)
    assert (felt.emotion, felt.cause) == ("happiness", "it was given the chance to eat")
    assert first["intensity"] == round(255 * felt.intensity) > 0
