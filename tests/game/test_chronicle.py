import json
import shutil

import pytest

from tests.formats.fixtures import ROOT
from tests.formats.test_migration import edit_json
from tests.game.test_crashes import reopened
from tests.sim.heredity.test_stocking import PACK
from tests.staging import game_of, valley
from wildkin import commands as c
from wildkin.game import files
from wildkin.game.story import Entry
from wildkin.server.protocol.requests import GetChart
from wildkin.server.views.charts import chart
from wildkin.server.views.portrait import portrait
from wildkin.server.views.status import chronicle
from wildkin.world import world_of


def told(game, *whats):
    return [it.text for it in chronicle(game).entries if it.what in whats]


@pytest.fixture
def old_save(tmp_path):
    """In its chronicle, Yaru (3) is the first child, of Hobin and Zinins."""
    return shutil.copy(ROOT / "saves-1" / "game.wildkin", tmp_path / "old.wildkin")


def test_entries_follow_every_renaming(garden):
    while not garden.story.chronicle:
        garden.advance(50)
    family = world_of(garden.world).births().select("id", "parent_a", "parent_b").row(0)
    [before], version = told(garden, "birth"), garden.versions["chronicle"]
    for id, name in zip(family, ("Kid", "{name}", "Pa"), strict=True):
        garden.rename(id, name)
    assert garden.versions["chronicle"] != version
    assert told(reopened(garden), "birth")[0].startswith("Kid, child of {name} and Pa, is the")

    garden.apply("me", c.Remove(id=family[2]))
    garden.advance(1)
    garden.rename(family[2], "Father")
    assert told(garden, "death") == ["Father is gone: your hand."]
    for id in family:
        garden.rename(id, "")
    assert told(garden, "birth") == [before]


def test_a_species_from_a_pack_has_the_packs_name_wherever_it_is_shown():
    game = game_of(valley({"fauna": str(PACK)}))
    names = dict(world_of(game.world).species()["id", "name"].rows())
    packed = json.loads(PACK.read_text("utf-8"))["species"][0]["name"]
    assert names[0] == packed
    member = world_of(game.world).creatures().filter(species=0)["id"][0]
    page = portrait(game, member)
    assert page.species_name == page.now.species_name == packed
    lines = chart(game, GetChart(ask="chart", chart="species")).lines
    assert [line.name.split(" (")[0] for line in lines] == [*names.values()]
    game.apply("me", c.Remove(species=0))
    game.advance(1)
    assert told(game, "extinction")[0].startswith(f"The {packed} grazer has died out.")


def test_the_chronicle_keeps_its_beginning(garden):
    garden.story.chronicle += [
        Entry(tick=0, what="generation", x=0, y=0, creature=0, generation=n) for n in range(2000)
    ]
    garden.advance(1)
    assert told(reopened(garden), "generation")[0].endswith(" of generation 0.")


def test_the_sentences_of_format_1_are_kept_and_follow_renaming_where_they_can(old_save):
    added = [
        ("generation", 3, "Yaru is the first of generation 10."),
        ("death", 3, "Yaru is gone: old age."),
        ("birth", 99, "Lost, child of A and B, is the first Kukifus orphib to be born here."),
        ("crash", None, "The orphibs have fallen from 40 to 20."),
    ]

    def add(story):
        for what, id, text in added:
            story["chronicle"].append(
                dict(story["chronicle"][0], what=what, creature=id, text=text)
            )

    edit_json(old_save, "game.json", add)
    game, whats = files.read(old_save, old_save), [what for what, *_ in added]
    first = "Yaru, child of Hobin and Zinins, is the first Kukifus orphib to be born here."
    sentences = [first, *(text for *_, text in added)]
    assert told(game, *whats) == sentences
    game.rename(3, "Kid")
    game.rename(world_of(game.world).births()["parent_a"][0], "Ma")
    renamed = [it.replace("Yaru", "Kid").replace("Hobin", "Ma") for it in sentences]
    assert told(reopened(game), *whats) == renamed


def test_format_1s_sentences_about_species_become_facts_so_that_a_pack_can_name_them(old_save):
    added = {
        "species": "A new species, the Kukifus orphib, has split from the Kukifus.",
        "merger": "The Kukifus orphib has blended into the Kukifus.",
        "extinction": "The Kukifus orphib has died out. "
        "The main cause: old age (3 of the last 5 deaths).",
    }

    def add(story):
        first = story["chronicle"][0]
        story["chronicle"] += [dict(first, what=what, text=text) for what, text in added.items()]

    edit_json(old_save, "game.json", add)
    game = reopened(files.read(old_save, old_save))
    assert [entry.text for entry in game.story.chronicle[-3:]] == [None] * 3
    assert told(game, *added) == [*added.values()]


def test_the_changes_of_format_1_are_found_in_its_commands_past_and_future(old_save):
    def food(level):
        return {"command": "set_abundance", "level": level}

    past = [[10, food(0.9)], [11, food(0.5)], [60, food(1)]]
    edit_json(old_save, "commands.json", lambda log: log.extend(past))
    edit_json(old_save, "future.json", lambda log: log.append([130, food(0.1)]))
    game = reopened(files.read(old_save, old_save))
    assert told(game, "change") == ["Your change: food at 50%.", "Your change: food at 100%."]
    game.seek(130)
    assert told(game, "change")[2:] == ["Your change: food at 10%."]


def test_a_world_that_ran_outside_the_game_is_not_given_its_firsts_again():
    world = valley()
    world.run(4)
    assert world.creatures()["generation"].max() >= 3
    game = game_of(world)
    game.advance(200)
    assert world.births()["time"].max() > 240
    assert not [it for it in game.story.chronicle if it.generation == 3 or it.species == 0]
