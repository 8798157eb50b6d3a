import sys
from functools import partial

import pytest

from wildkin.experiments import runs
from wildkin.experiments.claims import Verdict
from wildkin.experiments.classics import drift


@pytest.mark.parametrize("has_msprime", [True, False])
def test_each_claim_has_a_value_but_msprimes_is_not_run_without_it(has_msprime, monkeypatch):
    monkeypatch.setattr(runs, "in_parallel", lambda jobs, _, keep: [keep(job()) for job in jobs])
    monkeypatch.setattr(drift, "SAMPLES", 1)
    monkeypatch.setattr(drift, "MSPRIME_LOCI", 30)
    if not has_msprime:
        monkeypatch.setitem(sys.modules, "msprime", None)
    found = runs.run_arms({drift.ARM: partial(drift.herd, minutes=2)}, [1], 1, None)
    for claim in drift.PART.claims(found):
        if "msprime" in claim.claim and not has_msprime:
            assert claim.ruling.verdict == Verdict.NOT_RUN
            assert "pedigree" in claim.ruling.evidence
        else:
            assert (claim.ruling.verdict, claim.ours.count()) == (Verdict.TOO_FEW, 1)
    assert all(table.rows for table in drift.PART.tables(found))
    assert len(list(drift.PART.charts(found))) == 1
