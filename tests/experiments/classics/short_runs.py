"""A classic's whole path, from its worlds to its charts, on one seed."""

from functools import partial

from wildkin.experiments import runs
from wildkin.experiments.claims import Verdict
from wildkin.experiments.experiment import Findings, combined


def assert_every_claim_has_a_value(monkeypatch, lengths):
    """`lengths` has, for each classic's module, the arguments that cut its runs short."""
    # In this process, so that the caller's patches hold.
    monkeypatch.setattr(runs, "in_parallel", lambda jobs, _, keep: [keep(job()) for job in jobs])
    whole = combined("", "", {module.__name__: module.PART for module in lengths})
    arms = {
        name: partial(arm, **length)
        for module, length in lengths.items()
        for name, arm in module.PART.arms.items()
    }
    findings = Findings("classics", whole, range(1, 2), runs.run_arms(arms, [1], 1, None))
    assert [claim.claim for claim in findings.claims if not claim.ours.count()] == []
    assert {claim.ruling.verdict for claim in findings.claims} == {Verdict.TOO_FEW}
    assert all(table.rows for table in findings.tables)
    assert len(list(whole.charts(findings.runs))) == len(lengths)
