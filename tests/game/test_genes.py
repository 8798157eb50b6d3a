"""The genes on the pages of the dead, and of parents on their children's."""

import json
import shutil
from zipfile import ZipFile

import polars as pl
import pytest

from tests.formats.fixtures import ROOT
from tests.formats.test_migration import edit_json
from tests.game.test_crashes import reopened
from tests.staging import couple, game_of, meadow, valley
from wildkin import commands as c
from wildkin.game import files
from wildkin.server.views.portrait import portrait
from wildkin.server.views.spreadsheets import Sheet
from wildkin.world import world_of


def genes(game, id):
    return {gene.name: gene.value for gene in portrait(game, id).genes}


def size_of_parent(game, child, parent):
    page = portrait(game, child)
    [size] = [gene for gene in page.genes if gene.name == "size"]
    return size.parents[[it.id for it in page.parents].index(parent)]


def breed(world, step, parents, apply):
    births = len(world.births())
    while len(world.births()) == births:
        assert world.tick < 2000
        if world.tick % 20 == 0:
            for id in parents:
                apply(c.Edit(id=id, needs={"mating": 0, "hunger": 1}))
        step(1)
    return world.births()["id"][-1]


@pytest.mark.parametrize("in_python", [False, True])
def test_the_dead_show_their_last_genes_and_children_those_that_they_were_conceived_from(in_python):
    world = meadow({"breeding.interval": 1})
    parent, _ = parents = couple(world, first={"size": 1})
    game = None if in_python else game_of(world)
    step, apply = (
        (game.advance, lambda it: game.apply("me", it)) if game else (world.step, world.apply)
    )
    children, sizes = [], (1, 1.125, 1.25)
    for size in (*sizes[1:], 0.75):
        children.append(breed(world, step, parents, apply))
        apply(c.Edit(id=parent, genes={"size": size}))
    game = game or game_of(world)
    assert tuple(size_of_parent(game, child, parent) for child in children) == sizes

    game.apply("me", c.Edit(id=children[0], genes={"size": 0.875}))
    alive = {id: genes(game, id) for id in (parent, children[0])}
    assert (
        pl.concat(Sheet(game, "creatures", False).frames()).filter(id=parent)["gene_size"].item()
        == 0.75
    )
    for id in alive:
        game.apply("me", c.Remove(id=id))
    for each in (game, reopened(game)):
        assert {id: genes(each, id) for id in alive} == alive
        assert tuple(size_of_parent(each, child, parent) for child in children) == sizes


def test_an_edit_that_is_undone_leaves_no_trace(wild):
    before = genes(wild, 0)
    wild.apply("me", c.Edit(id=0, genes={"plants": 0.25}))
    assert genes(wild, 0) != before
    wild.undo()
    wild.apply("me", c.Remove(id=0))
    assert genes(wild, 0) == before


def test_those_that_a_scenario_releases_and_the_last_of_thousands_keep_their_genes():
    planned = {"minute": 0.01, "command": "spawn", "kind": "grazer", "x": 20, "y": 20}
    game = game_of(valley({"interventions": [planned | {"count": 2500}]}, seed=1))
    game.advance(6)
    last = world_of(game.world).creatures()["id"].max()
    alive = genes(game, last)
    game.apply("me", c.Remove(id=last))
    assert genes(game, last) == alive != {}


def test_a_change_of_rules_alters_the_genes_of_the_living_and_not_of_the_dead(wild):
    early = genes(wild, 0)
    wild.apply("me", c.Remove(id=0))
    rules = {"genes.venom": {"range": [0, 1]}, "genes.hue": {"range": [0.9, 1], "start": [0.9, 1]}}
    wild.apply("me", c.Configure(overrides=rules))
    late = genes(wild, 1)
    assert (late["venom"], late["hue"]) == pytest.approx((0.5, 0.9))
    wild.apply("me", c.Remove(id=1))
    assert (genes(wild, 0), genes(wild, 1)) == (early, late)
    assert portrait(wild, 0).look is not None

    wild.apply("me", c.Configure(overrides={"kinds.grazer.genes.venom": False}))
    del late["venom"]
    assert (genes(reopened(wild), 0), genes(wild, 1)) == (early, late)


def test_a_creature_whose_edits_have_been_forgotten_does_not_show_those_that_it_was_born_with():
    world = meadow({"limits.births_and_deaths": 4})
    parents = couple(world)
    child = breed(world, world.step, parents, world.apply)
    world.apply(c.Edit(id=child, genes={"size": 0.75}))
    world.apply(c.Remove(id=child))
    for _ in range(4):
        world.apply(c.Edit(id=parents[0], genes={"size": 1}))
    assert genes(game_of(world), child) == {}


def test_format_1_has_its_founders_and_edits_recovered(tmp_path):
    path = shutil.copy(ROOT / "saves-1" / "game.wildkin", tmp_path / "old.wildkin")
    with ZipFile(path) as archive:
        founders = json.loads(archive.read("game.json"))["genomes"]
    game = files.read(path, path)
    child, parent = world_of(game.world).births().select("id", "parent_a").row(0)
    for tick in (game.world.tick, game.timeline.last.tick):
        game.seek(tick)
        for id, genome in founders.items():
            assert list(genes(game, int(id)).values()) == pytest.approx(genome, abs=1e-3)

    edit = {"command": "edit", "id": parent, "genes": {"size": 0.625}, "needs": {}}
    edit_json(path, "commands.json", lambda log: log.extend([[5, edit], [90, edit]]))
    assert size_of_parent(files.read(path, path), child, parent) == 0.625
