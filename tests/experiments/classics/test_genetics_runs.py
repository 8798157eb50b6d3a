from functools import partial

import pytest

import wildkin
from wildkin.experiments import runs
from wildkin.experiments.claims import Verdict
from wildkin.experiments.classics import breeder, hardy_weinberg, harvest, lethal
from wildkin.experiments.classics.generations import births_of, coats_of, population_of
from wildkin.experiments.experiment import Findings, combined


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
    monkeypatch.setattr(runs, "in_parallel", lambda jobs, _, keep: [keep(job()) for job in jobs])
    monkeypatch.setattr(lethal, "ADULTS", 100)
    monkeypatch.setattr(breeder, "ADULTS", 100)
    monkeypatch.setattr(harvest, "SETTLING", 1)
    monkeypatch.setattr(harvest, "MINUTES", 2)
    whole = combined("", "", {module.__name__: module.PART for module in modules})
    arms = {
        name: partial(arm, **length)
        for module, length in modules.items()
        for name, arm in module.PART.arms.items()
    }
    findings = Findings("classics", whole, range(1, 2), runs.run_arms(arms, [1], 1, None))
    assert [claim.claim for claim in findings.claims if not claim.ours.count()] == []
    assert {claim.ruling.verdict for claim in findings.claims} == {Verdict.TOO_FEW}
    assert all(table.rows for table in findings.tables)
    assert len(list(whole.charts(findings.runs))) == len(modules)
