import pytest

import wildkin
from tests.experiments.classics.short_runs import assert_every_claim_has_a_value
from wildkin.experiments.classics import breeder, hardy_weinberg, harvest, lethal
from wildkin.experiments.classics.generations import births_of, coats_of, population_of


def test_each_generation_is_counted_whole_and_apart():
    world = wildkin.World("classic-hardy-weinberg", overrides=population_of(50))
    world.run(0.75)
    coats = coats_of(world)
    assert coats["generation", "born"].rows() == [(0, 50), (1, 50), (2, 50), (3, 50)]
    assert coats["grey"][-1] == (world.genotypes()["locus_coat"] == "white/black").sum()


def test_generations_that_overlap_are_refused():
    world = wildkin.World("classic-harvest")
    world.run(0.5)
    with pytest.raises(ValueError, match="different generations"):
        births_of(world)


def test_a_short_run_of_each_has_a_value_for_every_claim(monkeypatch):
    short = {"generations": 2}
    modules = {hardy_weinberg: short, lethal: short, breeder: short, harvest: {"minutes": 2}}
    monkeypatch.setattr(lethal, "ADULTS", 100)
    monkeypatch.setattr(breeder, "ADULTS", 100)
    monkeypatch.setattr(harvest, "SETTLING", 1)
    monkeypatch.setattr(harvest, "MINUTES", 2)
    assert_every_claim_has_a_value(monkeypatch, modules)
