import json

import polars as pl
import pytest

from tests.staging import meadow, paint, spawn
from wildkin import WildkinError
from wildkin.commands import Spawn

COAT = {"looks.red": "hue", "looks.green": 0.25, "looks.blue": 0.1, "figure.legs": "sight"}


def only_species(overrides=None, kind="grazer", **genes):
    world = meadow(overrides)
    spawn(world, kind, 5, 5, genes)
    [species] = world.fauna()["species"]
    return species


def test_a_pack_has_every_living_species_as_the_tables_do_and_changes_nothing(busy):
    before = busy.digest()
    pack = json.loads(json.dumps(busy.fauna()))
    assert busy.digest() == before
    living = busy.species().remove(population=0).sort("population", descending=True)
    assert [(it["name"], it["population"]) for it in pack["species"]] == (
        living["name", "population"].rows()
    )
    for it, species in zip(pack["species"], living["id"], strict=True):
        members = busy.creatures().filter(species=species)
        assert it["genes"]["speed"] == pytest.approx(members["gene_speed"].mean())
        assert sum(haunt["count"] for haunt in it["habitat"]["haunts"]) == len(members)
        sampled = pl.Series([genome["speed"] for genome in it["genomes"]], dtype=pl.Float32)
        assert len(sampled) == min(100, len(members))
        assert set(sampled) <= set(members["gene_speed"])


def test_a_habitat_is_where_the_members_are():
    world = meadow()
    paint(world, "mud", 20, 20, 4, 4)
    world.apply(Spawn(kind="grazer", x=21.5, y=22.5, count=3))
    spawn(world, "grazer", 2, 3)
    habitat = world.fauna()["species"][0]["habitat"]
    assert habitat["terrain"] == {"mud": 0.75, "grass": 0.25}
    assert habitat["haunts"] == [{"x": 21.5, "y": 22.5, "count": 3}, {"x": 2, "y": 3, "count": 1}]
    assert (
        habitat["elevation"][0] - 1e-3
        <= world.elevation()[22, 21]
        <= habitat["elevation"][1] + 1e-3
    )


def test_figures_come_from_genes_through_the_settings_that_name_them():
    it = only_species(COAT, speed=3.5, sight=4, size=1.5, hue=0.8)
    assert it["body"] == {
        "size": 1.5,
        "speed": 3.5,
        "sight": 4,
        "flee_range": 3,
        "cohesion": 0,
        "life_span": 1000,
    }
    assert (it["looks"]["coat"], it["looks"]["legs"]) == ("#cc401a", 0.2)
    assert it["diet"] == {"plants": 1, "carrion": 0, "prey": 0, "foods": {"apple": 1}}


def test_a_hunter_flees_from_nothing_and_eats_no_plants():
    it = only_species(kind="hunter")
    assert (it["guild"], it["body"]["flee_range"], it["diet"]["foods"]) == ("hunter", 0, {})


@pytest.mark.parametrize(
    ("kind", "genes", "line"),
    [
        (
            "grazer",
            {"speed": 4, "size": 0.5, "hue": 0.8},
            "A small, swift, red grazer. It feeds on apple.",
        ),
        (
            "hunter",
            {"size": 2, "sight": 16, "hue": 0.25},
            "A large, sharp-eyed, dark brown hunter with long legs. It kills its own food.",
        ),
        ("scavenger", {"size": 1.25, "hue": 0.6}, "A russet scavenger. It lives on carrion."),
    ],
)
def test_the_description_names_what_is_striking_in_the_genes(kind, genes, line):
    assert only_species(COAT, kind, **genes)["description"] == line


@pytest.mark.parametrize(
    ("coat", "name"), [("897c65", "dun"), ("87896f", "khaki"), ("85868a", "grey")]
)
def test_a_muted_coat_is_grey_only_if_it_looks_grey(coat, name):
    shades = zip(("red", "green", "blue"), bytes.fromhex(coat), strict=True)
    looks = {f"looks.{channel}": shade / 255 for channel, shade in shades}
    assert f" {name} grazer" in only_species(looks)["description"]


def test_an_empty_world_has_no_pack():
    with pytest.raises(WildkinError, match="nothing is alive"):
        meadow().fauna()
