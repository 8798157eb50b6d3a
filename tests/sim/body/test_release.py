import json

import pytest

import wildkin
from tests.staging import engine_of, look, meadow, spawn, yard
from wildkin import WildkinError
from wildkin.commands import Release

GENES = {"speed": 3.3, "size": 1.7, "hue": 0.55}
UNLIKE = {"speed": 4, "size": 2, "sight": 16, "hue": 1}


def exported(genes=GENES, **changes):
    home = meadow()
    return home.export(spawn(home, "grazer", 5, 5, genes, age=300, thirst=0.4)) | changes


def release(world, creature):
    return look(world, world.apply(Release(creature=creature, x=9, y=8))[0])


def test_a_creature_arrives_through_json_with_its_genes_age_and_needs():
    world = meadow(seed=3)
    arrived = release(world, json.loads(json.dumps(exported())))
    assert (arrived["kind"], arrived["age"], arrived["x"], arrived["y"]) == ("grazer", 300, 9, 8)
    assert {gene: arrived[f"gene_{gene}"] for gene in GENES} == pytest.approx(GENES)
    assert arrived["need_thirst"] == pytest.approx(0.4)
    assert world.export(arrived["id"])["genes"] == exported()["genes"]
    world.check()


def test_exporting_changes_nothing_and_every_creature_can_come_back(busy):
    before, ids = busy.digest(), busy.creatures()["id"]
    copies = [busy.export(creature) for creature in ids[::5]]
    assert busy.digest() == before
    for copy in copies:
        assert busy.export(release(busy, copy)["id"])["genes"] == copy["genes"]
    busy.check()


def test_a_gene_at_the_end_of_its_range_is_taken_back():
    rules = {"genes.size.range": [0.6, 1.6]}  # single precision rounds 1.6 up
    home = meadow(rules)
    creature = home.export(spawn(home, "grazer", 5, 5, {"size": 1.6}))
    assert release(meadow(rules), creature)["gene_size"] == pytest.approx(1.6)


def test_an_egg_arrives_hatched():
    home = yard()
    egg = spawn(home, "orphib", 5, 5)
    engine_of(home).state.creatures[0].born = 50
    assert look(home, egg)["stage"] == "egg"
    assert release(yard(), home.export(egg))["age"] == 0


def test_a_gene_that_it_lacks_is_drawn_as_for_founders_and_a_strange_need_is_let_go():
    world = meadow({"genes.venom": {"range": [0, 1], "start": [0.7, 0.8]}})
    assert 0.7 <= release(world, exported(needs={"fun": 0.1}))["gene_venom"] <= 0.8


def test_it_joins_a_species_that_it_is_like_and_otherwise_founds_one():
    world = meadow()
    native = look(world, spawn(world, "grazer", 3, 3))["species"]
    assert release(world, exported())["species"] == native
    stranger = release(world, exported(UNLIKE))["species"]
    assert stranger != native
    assert release(world, exported(UNLIKE))["species"] == stranger
    world.check()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"kind": "dragon"}, "of the kind dragon, and this scenario has only grazer, "),
        ({"genes": {"wings": 1, "fire": 1}}, "genes that kinds.grazer lacks: wings, fire"),
        ({"genes": {"speed": 9}}, r"speed is 9.0, not within \[0.0, 4.0\]"),
        ({"genes": {"speed": float("nan")}}, "creature.genes.speed must be a finite number"),
        ({"age": -1}, "creature.age must be from 0"),
        ({"format": 2, "wildkin": "9.0", "new": 1}, "Wildkin 9.0 in format 2, .* up to format 1"),
    ],
)
def test_one_that_does_not_fit_is_refused_by_name_and_nothing_changes(changes, words):
    world = meadow()
    before = world.digest()
    with pytest.raises(WildkinError, match=words):
        release(world, exported() | changes)
    assert (world.digest(), world.commands()) == (before, [])


def test_a_release_is_saved_and_replays(tmp_path):
    world, replay = meadow(), meadow()
    release(world, exported())
    world.save(tmp_path / "a.wildkin")
    [(_, command)] = wildkin.load(tmp_path / "a.wildkin").commands()
    replay.apply(command)
    assert replay.digest() == world.digest()
