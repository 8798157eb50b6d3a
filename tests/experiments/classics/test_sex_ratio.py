from functools import partial

import numpy as np
import pytest

import wildkin
from wildkin.experiments import runs
from wildkin.experiments.classics import sex_ratio
from wildkin.experiments.experiment import Findings


@pytest.mark.parametrize("start", [0.15, 0.25, 0.5, 0.75])
def test_the_theory_ends_at_a_half(start):
    assert sex_ratio.recursion(start).sons[[0, -1]] == pytest.approx([start, 0.5])


def test_halfway_is_found_between_samples_and_from_either_side():
    generations, rising = np.array([0, 2, 4]), np.array([0.25, 0.35, 0.45])
    up, down = (sex_ratio.Course(None, np.array([start, 0.5])) for start in (0.25, 0.75))
    assert sex_ratio.halfway(up, generations, rising) == pytest.approx(2.5)
    assert sex_ratio.halfway(down, generations, 1 - rising) == pytest.approx(2.5)
    assert np.isnan(sex_ratio.halfway(up, generations[:2], rising[:2]))


def test_the_theory_has_the_scenarios_genotypes():
    females = wildkin.World("classic-sex-ratio").creatures().filter(sex="female")
    assert females["gene_sons"].unique().sort().to_list() == pytest.approx(sex_ratio.SONS)


def test_a_short_run_has_a_value_for_every_claim(monkeypatch):
    monkeypatch.setattr(runs, "in_parallel", lambda jobs, _, keep: [keep(job()) for job in jobs])
    monkeypatch.setattr(sex_ratio, "SETTLING", 3)
    part = sex_ratio.PART
    arms = {name: partial(arm, minutes=4) for name, arm in part.arms.items()}
    findings = Findings("classics", part, range(1, 2), runs.run_arms(arms, [1], 1, None))
    assert [claim.claim for claim in findings.claims if not claim.ours.count()] == []
    assert all(table.rows for table in findings.tables)
    assert len(list(part.charts(findings.runs))) == 1


def test_a_preference_holds_up_a_costly_ornament():
    tail = {"range": [0, 1], "start": [0.3, 0.7], "sex": "male", "upkeep": 2, "upkeep_power": 1}
    rules = {"genes.tail": tail | {"weight": 0}, "genetics.mutation_rate": 0}
    rules |= {"breeding.preferences.tail": "taste"}
    means = []
    for taste in (0, 1):
        overrides = rules | {"genes.taste": {"range": [0, 1], "start": [taste, taste], "weight": 0}}
        world = wildkin.World("classic-sex-ratio", 1, overrides=overrides)
        world.run(2)
        means.append(world.history()["grazer_gene_tail"][-1])
    assert means[0] < 0.45 < 0.55 < means[1]
