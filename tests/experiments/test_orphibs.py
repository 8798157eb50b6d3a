import numpy as np
import polars as pl
import pytest

from wildkin import World
from wildkin.experiments import orphibs
from wildkin.experiments.claims import Verdict
from wildkin.experiments.orphibs import REPRODUCTION, clock
from wildkin.experiments.runs import Runs

TIME = np.arange(0, 841, 5.0)
MINUTE = TIME / 60
LIKE_THE_PAPER = {
    "time": TIME,
    "births": 0,
    "population": 15 + MINUTE**2,
    "age": 95.0,
    "age_spread": 60.0,
    "life_span": 240.0,
    "life_span_spread": 90 - 3 * MINUTE,
    "eagerness": 0.3,
    "utility": 0.95,
}


def series(**changes):
    return pl.DataFrame(LIKE_THE_PAPER | changes)


def six_seeds_of(ours):
    by_arm = {orphibs.PAPER: ours, orphibs.SHUFFLED: series(eagerness=0.1)}
    keys = [{"arm": arm, "seed": seed} for arm in by_arm for seed in range(6)]
    return Runs(
        pl.DataFrame([key | orphibs.measures_of(by_arm[key["arm"]]) for key in keys]),
        pl.concat(pl.DataFrame(key).join(by_arm[key["arm"]], how="cross") for key in keys),
    )


def test_measures_are_taken_at_their_minutes():
    measures = orphibs.measures_of(series(population=MINUTE * 10, births=TIME, age=MINUTE))
    assert (measures["population"], measures["late_population"]) == (140, 120)
    assert measures["earlier_gain"] == measures["later_gain"] == 45
    assert measures["age"] == pytest.approx(9.5)
    assert measures["birth_rate"] == pytest.approx(840 / (70 * 14))


@pytest.mark.parametrize(
    ("changes", "failing"),
    [
        ({}, []),
        ({"population": 15 + MINUTE}, ["Growth accelerates"]),
        ({"population": 15 + np.minimum(MINUTE, 12) ** 3}, ["There is no plateau"]),
        ({"age": 114.0}, []),
        ({"age": 115.0}, ["Mean age is near the paper's"]),
        ({"age_spread": 46.0}, ["The spread of ages is near the paper's"]),
        ({"life_span": 286.0}, ["Mean life span is near the paper's"]),
        ({"life_span_spread": 50.0}, ["The spread of life spans falls"]),
        ({"life_span_spread": 90 - 2 * MINUTE}, ["It ends under a minute"]),
        ({"eagerness": 0.1}, ["Eagerness to mate evolves"]),
        ({"utility": 0.5}, ["Reproduction utility ends near 1"]),
    ],
)
def test_a_claim_fails_when_its_own_figure_is_off(changes, failing):
    claims = REPRODUCTION.claims(six_seeds_of(series(**changes)))
    assert [each.claim for each in claims if each.ruling.verdict != Verdict.HOLDS] == failing


def test_the_papers_ranges_are_marked_on_their_own_panels():
    charts = {chart.title: chart.figure for chart in REPRODUCTION.charts(six_seeds_of(series()))}
    panels = charts["Age"].axes + charts["Life span"].axes
    marks = [[clock(line[0, 1]) for line in axes.collections[-1].get_segments()] for axes in panels]
    assert marks == [["1:26", "1:44"], ["0:52", "1:09"], ["3:36", "4:19"], ["1:00"]]


def test_the_clock_rounds_before_it_carries_and_keeps_a_sign():
    assert [clock(seconds) for seconds in (59.6, -61, -0.2)] == ["1:00", "-1:01", "0:00"]


def test_the_series_describes_the_hatched_alone():
    world = World("orphibs-paper", 1, overrides={"breeding.incubation": 600})
    world.run(2)
    hatched = world.creatures().filter(pl.col("age") >= 0)
    assert len(hatched) < world.population
    last = orphibs.series_of(world.history()).row(-1, named=True)
    curves = hatched.select(f"gene_mating_{level}" for level in range(0, 101, 25)).to_numpy()
    assert last["population"] == len(hatched)
    assert last["eagerness"] == pytest.approx(np.mean(curves[:, 0] - curves[:, -1]), abs=1e-5)
    assert last["utility"] == pytest.approx(curves.mean(), abs=1e-5)


def test_the_control_has_the_same_founders_and_other_young():
    ours, control = (arm(1, minutes=2).series for arm in orphibs.ARMS.values())
    assert ours.row(0) == control.row(0)
    assert ours["eagerness"][-1] != control["eagerness"][-1]


def test_a_runaway_is_stopped_and_has_no_final_values():
    run = orphibs.live(1, {}, most=16)
    assert run.series["time"][-1] < 300
    assert (run.measures["stopped"], run.measures["population"]) == (True, None)


def test_an_extinction_counts_as_no_orphibs_and_no_curve():
    measures = orphibs.live(1, {"kinds.orphib.count": 1, "time.tick": 1}).measures
    assert (measures["died_out"], measures["population"], measures["utility"]) == (True, 0, None)
