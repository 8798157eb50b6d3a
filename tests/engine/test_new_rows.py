"""Genes, needs and actions are rows of a scenario, and each kind can have its own."""

import pytest

import wildkin
from tests.staging import MEADOW, engine_of, look, meadow, paint, spawn, wait
from wildkin.runtime import backend

WALLOWING = """
genes.itchiness = { range = [0, 0.5], start = [0.2, 0.2] }
needs.cleanliness = { law = "linear", decay = "itchiness" }
actions.wallow = { verb = "visit", terrain = "mud", need = "cleanliness", threshold = 0.5, \
pace = 1, fulfils = { cleanliness = 1 } }
"""


def tiles_after_ten_seconds(world, *genomes):
    paint(world, "mud", 15, 0, 2, 32)
    ids = [spawn(world, "grazer", 10.5, 10.5, genes) for genes in genomes]
    wait(world, 10)
    return [world.terrain()[10, int(look(world, creature)["x"])] for creature in ids]


def signatures():
    return {kernel: list(kernel.signatures) for kernel in backend._declared}


def test_a_gene_need_and_action_in_toml_change_behaviour_with_nothing_recompiled(tmp_path):
    path = tmp_path / "wallowing.toml"
    path.write_text(f"extends = '{MEADOW}'\n{WALLOWING}", "utf-8")
    assert tiles_after_ten_seconds(meadow(), {}) == ["grass"]
    before, compiled = signatures(), []
    with backend.watch_compiling(lambda *progress: compiled.append(progress)):
        tiles = tiles_after_ten_seconds(wildkin.World(path), {}, {"itchiness": 0})
    assert tiles == ["mud", "grass"]
    assert not compiled
    assert any(before.values())
    assert signatures() == before


def test_a_kinds_own_settings_leave_other_kinds_alone():
    world = meadow({"body.upkeep": 1, "kinds.hunter.body.upkeep": 3})
    spawn(world, "grazer", 2, 2)
    spawn(world, "hunter", 20, 20)
    wait(world, 10)
    assert world.creatures()["energy"].to_list() == pytest.approx([90, 70])


def test_what_only_one_kind_has_is_null_for_the_others():
    world = meadow(
        {
            "kinds.hunter.genes.fangs": {"range": [3, 3]},
            "kinds.hunter.needs.glory": {"law": "linear", "decay": 0},
        }
    )
    spawn(world, "grazer", 2, 2)
    spawn(world, "hunter", 20, 20)
    wait(world, 1)
    assert world.creatures().select("gene_fangs", "need_glory").rows() == [(None, None), (3, 1)]
    means = world.history().select("grazer_gene_fangs", "hunter_gene_fangs")
    assert means.row(-1) == (None, 3)


def test_a_need_that_a_kind_lacks_is_not_driven_by_its_genes():
    world = meadow(
        {
            "body.speed": 2,
            "genes.speed": {"range": [-1, -1], "start": False},
            "kinds.hunter.needs.glory": {"law": "linear", "decay": 0},
        }
    )
    spawn(world, "grazer", 2, 2)
    # Tables show a null for it, so only the state can tell whether its level moves.
    needs, glory = engine_of(world).state.needs, world.scenario.names("needs").index("glory")
    needs[0, glory] = 0.5
    wait(world, 1)
    assert engine_of(world).state.needs[0, glory] == 0.5
    assert world.creatures()["need_glory"].to_list() == [None]
    world.check()
