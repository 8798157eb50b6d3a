import json
from pathlib import Path

import pytest

from tests.scenario.oversized import CASES, GENE, times
from tests.staging import in_new_process
from wildkin import WildkinError, load_scenario
from wildkin.features.fungi.settings import MAX_PLOTS
from wildkin.features.scent.settings import MAX_SCENT
from wildkin.scenario import limits
from wildkin.scenario.schema import MAX_ROWS


def test_past_each_limit_the_refusal_is_clear_under_caps_on_memory_and_time(tmp_path, monkeypatch):
    pytest.importorskip("resource", reason="This system has no caps on a process.")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory
    code = "import sys, tests.scenario.oversized as it; it.print_refusals(sys.argv[1])"
    refusals = json.loads(in_new_process(code, tmp_path))
    unclear = {
        name: refusals[name][:400]
        for name, (_, words) in CASES.items()
        if words not in refusals[name] or len(refusals[name]) > 400
    }
    assert unclear == {}


@pytest.mark.parametrize("name", ["wild", "living-world"])
def test_the_largest_map_and_population_are_allowed(name):
    largest = {"map.width": 8192, "map.height": 8192, "limits.population": 10_000_000}
    scenario = load_scenario(name, largest)
    assert sum(map(scenario.number_of, scenario.kinds.values())) > 3_000_000


def test_the_usual_limits_of_a_world_allow_the_most_rows(tmp_path):
    rows = times(234, GENE) + times(28, 'needs.n#.law = "linear"')
    rows += times(23, 'actions.a#.verb = "stay"')
    settings = "mind.best_of = 3\nknowledge = { limited = true, slots = 32 }"
    (tmp_path / "a.toml").write_bytes(f'extends = "wild"\n{rows}{settings}'.encode())
    scenario = load_scenario(tmp_path / "a.toml")
    assert [len(scenario.names(it)) for it in ("genes", "needs", "actions")] == [256, 32, 32]
    assert scenario.limits.population >= 1_000_000


def test_a_file_extends_only_one_other(tmp_path):
    (tmp_path / "a.toml").write_bytes(b'extends = ["wild", "garden"]')
    with pytest.raises(WildkinError, match="extends must be one name or path"):
        load_scenario(tmp_path / "a.toml")


def test_the_page_of_limits_has_each_figure():
    page = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text(encoding="utf-8")
    figures = [value for name, value in vars(limits).items() if name.startswith("MAX_")]
    figures += [MAX_PLOTS, MAX_SCENT, *MAX_ROWS.values()]
    assert [it for it in figures if f"| {it:,}" not in page] == []
