"""What a player is told of species, and of a creature's descendants."""

import io

import pytest

from tests.food_chain import GRAZER, HUNTER, SCAVENGER, chain
from tests.lineages import tangled
from tests.staging import game_of, meadow, paint, spawn
from wildkin import WildkinError, World
from wildkin import commands as c
from wildkin.game import files
from wildkin.records.log import Log
from wildkin.server.protocol import requests
from wildkin.server.views import charts, creatures, species, status
from wildkin.server.views.spreadsheets import Sheet
from wildkin.server.views.world_info import world_info
from wildkin.world import simulation_of, world_of


def chart(game, name, **details):
    lines = charts.chart(game, requests.GetChart(ask="chart", chart=name, **details)).lines
    return {line.name: line.values for line in lines}


def members(game, meanwhile=lambda: None, **details):
    work = species.members(game, requests.GetMembers(ask="members", **details))
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
        meanwhile()


def test_a_page_compares_a_species_with_its_parent_as_that_was_at_the_split():
    game = game_of(tangled())
    page = species.page(game, 3)  # its parent has since died out
    genes = {it.name: (it.then, it.now) for it in page.genes}
    assert (page.ancestor.id, page.species.parent) == (2, 2)
    assert page.species.appeared - 1 <= page.ancestor.time <= page.species.appeared
    assert genes["hue"] == (1, 1)
    assert genes["speed"][0] < 3 < genes["speed"][1] == 4
    founder = species.page(game, 0)
    assert (founder.ancestor.id, founder.ancestor.time, founder.peak) == (0, 1, 60)
    assert [(it.name, it.count) for it in species.page(game, 2).deaths] == [("removed", 16)]
    with pytest.raises(WildkinError, match="no species 6"):
        species.page(game, 6)


def test_a_page_says_what_it_eats_and_what_eats_it():
    world = chain()[0]
    game = game_of(world)
    page = species.page(game, GRAZER)
    assert [(it.food, it.prey) for it in page.eats] == [("apple", None)]
    assert {it.eater: it.killed / it.energy for it in page.eaten_by} == {HUNTER: 1, SCAVENGER: 0}
    eaten = world.food_web().filter(prey=GRAZER)["energy"].sum()
    assert sum(it.energy for it in page.eaten_by) == pytest.approx(eaten)
    assert [(it.staple, it.is_killer) for it in species.tree(game).species] == [
        ("apple", False),
        ("carcass", True),
        ("carcass", False),
    ]


def test_a_species_is_found_where_most_of_it_lives():
    world = meadow()
    paint(world, "thicket", 16, 16, 8, 8)
    ids = [spawn(world, "grazer", *at) for at in ((2, 2), (17, 20), (19, 20), (22, 20))]
    spawn(world, "hunter", 19.3, 20)
    game = game_of(world)
    found = members(game, species=0)
    assert (found.total, sorted(found.ids), found.central.id) == (4, ids, ids[2])
    habitat = [(it.name, it.count) for it in species.page(game, 0).habitat]
    assert habitat == [("thicket", 3), ("grass", 1)]
    assert members(game, species=9).central is None


def test_the_chart_of_kinds_adds_up_their_species_and_leaves_out_those_that_never_lived():
    game = game_of(tangled())
    ends = {name: values[-1] for name, values in chart(game, "kinds").items()}
    assert ends == {"grazers": 44, "scavengers": 3, "hunters": 1}
    assert [values[-1] for values in chart(game, "species", species=3).values()] == [8]
    game = game_of(meadow())
    game.apply("me", c.Spawn(kind="hunter", x=5, y=5))
    game.advance(20)
    assert chart(game, "kinds") == {"hunters": [0, 1, 1]}


def test_a_name_is_used_everywhere_and_is_saved():
    game = game_of(meadow())
    [grazer] = game.apply("me", c.Spawn(kind="grazer", x=5, y=5, genes={"life_span": 10}, age=8))
    game.advance(10)
    own, before = species.page(game, 0).species.name, game.snapshot()
    game.rename_species(0, " Moss_back  <b> ")
    assert creatures.glance(game, grazer).species_name == "Moss_back <b>"
    assert list(chart(game, "species")) == ["Moss_back <b> (grazer)"]
    assert before.story.species_names == {}
    game.advance(50)
    game = files.read(io.BytesIO(files.to_bytes(game.snapshot())), "a save")
    assert "The Moss_back <b> grazer has died out." in status.chronicle(game).entries[-1].text
    game.rename_species(0, "")
    assert species.tree(game).species[0].name == own


def test_a_name_does_not_pass_to_another_species_after_a_rewind_and_undo_keeps_it():
    game = game_of(meadow())
    game.advance(5)
    game.apply("me", c.Spawn(kind="grazer", x=5, y=5))
    game.rename_species(0, "Mine")
    game.seek(0)
    game.apply("me", c.Spawn(kind="grazer", x=9, y=9))
    assert game.species_names([0]) != {0: "Mine"}
    game.undo()
    game.seek(5)
    assert game.species_names([0]) == {0: "Mine"}


def test_descendants_are_those_that_the_births_give_as_time_goes_on_and_back(monkeypatch, request):
    monkeypatch.setattr(Log, "HELD_BYTES", 2000)  # so that most births are in chunks
    game = request.getfixturevalue("wild")
    births = []

    def expected(ancestor):
        line = {ancestor}
        for child, *parents in births:
            if line & set(parents):
                line.add(child)
        return (line - {ancestor}) & set(world_of(game.world).creatures()["id"])

    game.advance(600)
    for rows, _ in game.world.journal.logs["births"].pieces():
        births += rows[["id", "parent_a", "parent_b"]].tolist()
    ancestor = max((it[1] for it in births[:20]), key=lambda id: len(expected(id)))
    children = {child for child, *parents in births if ancestor in parents}
    assert expected(ancestor) - children, "It needs grandchildren."
    assert set(members(game, ancestor=ancestor).ids) == expected(ancestor)
    # The world goes on while a long line is traced, and the next answer has those born meanwhile.
    monkeypatch.setattr("wildkin.game.descendants._CHUNKS_A_TURN", 1)
    game.seek(500)
    members(game, lambda: game.advance(5), ancestor=ancestor)
    assert 500 < game.world.tick <= 600
    assert set(members(game, ancestor=ancestor).ids) == expected(ancestor)
    game.seek(100)
    for _ in range(3):
        assert set(members(game, ancestor=ancestor).ids) == expected(ancestor)
        game.advance(200)


def test_the_web_has_the_living_with_their_levels_and_all_that_they_ate():
    world = chain()[0]
    web = species.web(game_of(world))
    assert [(it.id, it.level) for it in web.species] == [(HUNTER, 3), (SCAVENGER, 3)]
    eaten = world.food_web().filter(prey=GRAZER).select("species", "energy")
    assert {it.eater: it.energy for it in web.links} == pytest.approx(dict(eaten.rows()))


def test_past_its_limit_the_tree_keeps_the_most_numerous_and_counts_all(monkeypatch):
    monkeypatch.setattr(species, "MAX_SPECIES", 1)
    world = tangled()
    tree = species.tree(game_of(world))
    assert [it.population for it in tree.species] == [world.species()["population"].max()]
    assert sum(tree.populations) == world.population > tree.species[0].population


def test_downloads_call_a_species_what_the_player_does():
    game = game_of(tangled())
    own = game.species_names([1])[1]
    game.rename_species(0, "=Mine")
    assert next(Sheet(game, "species", False).frames())["name"][:2].to_list() == ["'=Mine", own]
    for table in ("census", "creatures"):
        rows = next(Sheet(game, table, False).frames())
        assert set(rows.filter(species=0)["species_name"]) == {"'=Mine"}


def test_the_setting_says_what_grows_at_each_height():
    def belts(scenario):
        info = world_info("id", simulation_of(World(scenario)))
        return [f"{it.food} on {it.terrain}" for it in info.belts]

    assert belts("origins") == ["moss on upland"]
    assert belts("terraces")[1:4] == ["leaves on forest", "scrub on heath", "grass on lowland"]


def test_the_tree_has_the_founders_as_they_were():
    game = game_of(meadow({"kinds.grazer.per_1000_tiles": 1, "looks.red": "hue"}))
    game.apply("me", c.Edit(id=0, genes={"hue": 1}))
    game.advance(700)
    tree = species.tree(game)
    assert [it.look.red for it in (*tree.founders, *tree.species)] == [0.5, 1]


def test_why_uses_the_names_that_the_player_gave():
    game = game_of(chain()[0])
    game.rename_species(HUNTER, "Big_teeth")
    assert "Big_teeth" in species.why(game, GRAZER).text
    with pytest.raises(WildkinError, match="no species 3"):
        species.why(game, 3)
