from functools import partial

from wildkin.experiments import runs
from wildkin.experiments.claims import Verdict
from wildkin.experiments.classics import cycles, enrichment, gause, holling, islands
from wildkin.experiments.experiment import Findings, combined


def test_a_short_run_of_each_has_a_value_for_every_claim(monkeypatch):
    modules = {holling: 2, cycles: 8, enrichment: 2, gause: 2, islands: 5}
    # In this process, where there is no wait for the worlds to settle.
    monkeypatch.setattr(runs, "in_parallel", lambda jobs, _, keep: [keep(job()) for job in jobs])
    for module in modules:
        monkeypatch.setattr(module, "SETTLING", 1)
    whole = combined("", "", {module.__name__: module.PART for module in modules})
    arms = {
        name: partial(arm, minutes=minutes)
        for module, minutes in modules.items()
        for name, arm in module.PART.arms.items()
    }
    findings = Findings("classics", whole, range(1, 2), runs.run_arms(arms, [1], 1, None))
    assert [claim.claim for claim in findings.claims if not claim.ours.count()] == []
    assert {claim.ruling.verdict for claim in findings.claims} == {Verdict.TOO_FEW}
    assert all(table.rows for table in findings.tables)
    assert len(list(whole.charts(findings.runs))) == len(modules)
