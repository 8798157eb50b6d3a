"""A varied key that changes no outcome is named, though no rule knows it to be idle."""

import pytest

import wildkin
from wildkin.lab.sweep.report import write_report

ROUNDED = "kinds.vole.per_1000_tiles"  # both its values come to no founders
LIVE = "body.upkeep"
GRID = {ROUNDED: [0.01, 0.02], LIVE: [0.5, 2]}


def sweep(vary, **options):
    return wildkin.sweep("tiny.toml", vary, out="out", replicates=2, minutes=0.02, **options)


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize("samples", [None, 2])
def test_only_the_key_that_changed_nothing_is_named_and_again_on_a_repeat(ran, paired, samples):
    vary = {ROUNDED: "0.01..0.02", LIVE: "0.5..2"} if samples else GRID
    for _ in range(2):
        with pytest.warns(RuntimeWarning) as caught:
            result = sweep(vary, paired=paired, samples=samples)
        (warning,) = caught
        assert str(warning.message).startswith(f"Varying {ROUNDED} changed no outcome")
    assert len(ran) == len(result.runs) == (4 if samples else 8)


def test_the_report_and_the_terminal_name_it(ran, cli):
    words = f"Varying {ROUNDED} changed no outcome in 2 pairs"
    with pytest.warns(RuntimeWarning, match=words):
        result = sweep({ROUNDED: GRID[ROUNDED]}, paired=True)
    write_report(result._results)
    assert words in result.report.read_text(encoding="utf-8")
    command = f"sweep tiny.toml --vary {ROUNDED}=0.01,0.02 --replicates 2 --minutes 0.02 --paired"
    assert words in " ".join(cli(*command.split(), "--out", "out").out.split())
    assert words in cli(*command.split(), "--out", "out", "--json").err


@pytest.mark.parametrize("paired", [True, False])
def test_a_key_that_acts_only_beside_another_is_not_named_and_nor_is_about(ran, paired):
    sweep({"about": ["a", "b"], "body.metabolism": [0, 1], LIVE: GRID[LIVE]}, paired=paired)
