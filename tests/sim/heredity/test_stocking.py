"""Starting a world from a fauna pack."""

import json
import unicodedata
from pathlib import Path

import polars as pl
import pytest

import wildkin
from tests.staging import VALLEY, valley
from tests.test_docs import blocks
from wildkin import WildkinError
from wildkin.commands import Configure
from wildkin.scenario.advice import notes

PACK = Path(__file__).parents[2] / "fauna-1.json"


@pytest.fixture
def pack():
    return json.loads(PACK.read_text(encoding="utf-8"))


def members(world, name):
    return world.creatures().filter(species=world.species().filter(name=name)["id"].item())


def speeds(species):
    return pytest.approx(sorted(genome["speed"] for genome in species["genomes"]))


def test_the_packs_species_share_each_kinds_founders_and_keep_their_names_and_genomes(pack):
    world = valley({"fauna": str(PACK), "kinds.grazer": {"per_1000_tiles": 0, "count": 40}})
    first, second, hunter = pack["species"]
    assert (first["population"], second["population"]) == (3, 2)
    assert [len(members(world, it["name"])) for it in (first, second, hunter)] == [24, 16, 8]
    for it in pack["species"]:
        assert members(world, it["name"])["gene_speed"].unique().sort().to_list() == speeds(it)
    world.check()


def test_a_kind_that_the_pack_lacks_starts_from_its_recipe_under_a_new_name(pack):
    world = valley({"fauna": pack}, seed=pack["source"]["seed"])
    assert world.creatures()["kind"].equals(valley().creatures()["kind"])
    assert world.species()["name"].n_unique() == 4
    assert "kinds.scavenger starts unevolved" in notes(world.scenario)[-1]
    assert world.creatures().filter(kind="scavenger")["gene_speed"].n_unique() == 15


def test_a_kind_with_no_founders_leaves_its_species_out(pack):
    world = valley({"fauna": pack, "kinds.grazer.per_1000_tiles": 0})
    assert world.species()["kind", "name"].row(1) == ("hunter", pack["species"][2]["name"])
    assert len(world.species()) == 2


def test_founders_start_on_their_terrain_if_the_map_has_it(pack):
    def grounds(world, name):
        x, y = members(world, name)["x", "y"].cast(pl.Int64).to_numpy().T
        return set(world.terrain()[y, x])

    it = pack["species"][0]
    it["habitat"]["terrain"] = {"thicket": 0.9, "grass": 0.1}
    assert grounds(valley({"fauna": pack}), it["name"]) == {"thicket"}
    it["habitat"]["terrain"] = {"lava": 1}
    assert grounds(valley({"fauna": pack}), it["name"]) == {"thicket", "grass", "mud"}


def test_a_gene_that_the_pack_lacks_is_drawn_as_for_founders(pack):
    world = valley({"fauna": pack, "genes.venom": {"range": [0, 1], "start": [0.7, 0.8]}})
    venom = world.creatures()["gene_venom"]
    assert venom.is_between(0.7, 0.8).all()
    assert venom.n_unique() > 50


def test_it_goes_on_evolving_and_needs_the_file_no_more(tmp_path):
    (tmp_path / "pack.json").write_bytes(PACK.read_bytes())
    rules = f'extends = {json.dumps(str(VALLEY))}\nfauna = "pack.json"'
    (tmp_path / "mine.toml").write_text(rules, encoding="utf-8")
    world = wildkin.World(tmp_path / "mine.toml")
    founding, names = set(world.creatures()["gene_speed"]), world.species()["name"]
    (tmp_path / "pack.json").unlink()
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin", overrides={"genetics.mutation_rate": 0.5})
    loaded.step(300)
    assert set(loaded.births()["gene_speed"]) - founding
    assert loaded.species()["name"][: len(names)].equals(names)
    assert wildkin.World(world.scenario).digest() == world.digest()


def test_a_running_world_refuses_another_pack(pack):
    with pytest.raises(WildkinError, match="fauna is fixed once a world has begun"):
        valley().apply(Configure(overrides={"fauna": pack}))


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"kinds.hunter": False}, "of the kind hunter, and this scenario has only grazer, scav"),
        ({"genes.hue": False}, "with genes that kinds.grazer lacks: hue"),
        ({"genes.speed.range": [1, 2.5]}, r"speed is 3.\d*, not within \[1.0, 2.5\]"),
    ],
)
def test_a_pack_that_does_not_fit_is_refused_by_name(pack, overrides, words):
    with pytest.raises(WildkinError, match=words):
        wildkin.load_scenario(VALLEY, {"fauna": pack} | overrides)


def edited(**changes):
    return lambda pack: json.dumps(
        pack | {"species": [pack["species"][0], pack["species"][1] | changes]}
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lambda pack: "", "is not valid JSON"),
        (lambda pack: json.dumps(pack)[:900], "is not valid JSON"),
        (lambda pack: "[1]", "is not a fauna pack"),
        (lambda pack: json.dumps(valley().export(0)), "is not a fauna pack"),
        (lambda pack: '{"format": 2, "wildkin": "9.1"}', "Wildkin 9.1 in format 2, .* format 1"),
        (lambda pack: json.dumps(pack | {"species": []}), "species must have from 1 to 1,000"),
        (edited(genomes=[]), "species number 2: species.genomes must have from 1"),
        (edited(genomes=[{"speed": float("nan")}]), "genomes.speed must be a finite number"),
        (edited(name="=1+1"), "species number 2: species.name must be .* a letter first"),
        (edited(Name="Hare"), "number 2: species has the key Name. Write it in lower case"),
        (lambda pack: json.dumps(pack).replace('"type"', '"Type"'), "Type. Write it in lower"),
        (lambda pack: json.dumps(pack).replace('"kind"', '"knid"'), "species.kind is missing"),
        (edited(genomes=[{"Speed": 3}]), "gene Speed in the wrong case. Write speed"),
        (lambda pack: json.dumps(pack).replace("2.2", "2,2"), "Write decimals with a point"),
        (lambda pack: "[" * 5_000_001, "5,000,000 values"),
        (edited(description="\ud800"), "is not plain JSON data"),
        (edited(name="Snow Hare"), "two species named Snow Hare"),
    ],
)
def test_a_bad_file_is_refused_in_words(pack, tmp_path, text, words):
    pack["species"][0]["name"] = "Snow Hare"
    (tmp_path / "pack.json").write_text(text(pack), "utf-8")
    with pytest.raises(WildkinError, match=words):
        wildkin.load_scenario(VALLEY, {"fauna": str(tmp_path / "pack.json")})


def test_a_file_as_an_editor_saves_it_reads_alike(pack, tmp_path):
    pack["species"][0] |= {"name": unicodedata.normalize("NFD", "Lièvre d'été"), "population": 3.0}
    text = json.dumps(pack, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "forêt 1.json").write_bytes(text.encode("utf-8-sig"))
    world = valley({"fauna": tmp_path / "forêt 1.json"})
    assert world.species()["name"][0] == "Lièvre d'été"
    assert world.digest() == valley({"fauna": PACK}).digest()


def test_a_developers_own_keys_change_nothing_and_are_kept_in_a_save(pack, tmp_path):
    pack["x_mod"], pack["species"][0]["looks"]["prefab"] = {"levels": [1, 2]}, "hare.fbx"
    world = valley({"fauna": pack})
    assert world.digest() == valley({"fauna": PACK}).digest()
    world.save(tmp_path / "a.wildkin")
    assert json.loads(wildkin.load(tmp_path / "a.wildkin").scenario.fauna.as_file()) == pack


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in blocks("docs/games/fauna.md", "python"):
        exec(code, names)
    assert names["elsewhere"].export(names["arrived"])["genes"] == names["creature"]["genes"]
    Path("mine.toml").write_text(blocks("docs/games/fauna.md", "toml")[0], "utf-8")
    packed = {species["name"] for species in names["pack"]["species"]}
    assert set(wildkin.World("mine.toml", 9).species()["name"]) == packed
