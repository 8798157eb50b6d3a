import pytest
from scipy.stats import norm

import wildkin
from wildkin.experiments.classics import harvest
from wildkin.experiments.classics.harvest import Harvest, infinitesimal


@pytest.mark.parametrize("heritability", [0.001, 0.5, 1])
def test_the_models_first_harvest_obeys_the_breeders_equation(heritability):
    differential = harvest.DEVIATION * norm.pdf(norm.isf(harvest.SHARE)) / (1 - harvest.SHARE)
    newborn = infinitesimal(Harvest("highest", heritability), harvest.EVERY + 1)
    assert newborn[-2] - newborn[-1] == pytest.approx(heritability * differential, abs=0.002)


def test_a_random_harvest_changes_nothing_in_the_model():
    assert infinitesimal(Harvest("random", 0.5), 100) == pytest.approx(1, abs=0.005)


def test_the_model_has_the_scenarios_settings():
    scenario = wildkin.load_scenario("classic-harvest")
    (cull,), rabbit = scenario.interventions, scenario.biologies["rabbit"]
    life_span, size = rabbit.body.life_span, rabbit.genes["size"]
    timing = (cull.change.share, 60 * cull.minute, 60 * cull.every, 60 * cull.until)
    assert timing == (harvest.SHARE, harvest.EVERY, harvest.EVERY, harvest.UNTIL)
    assert (life_span * rabbit.body.maturity, life_span) == (harvest.MATURITY, harvest.LIFE_SPAN)
    assert (size.mean, size.deviation) == (1, harvest.DEVIATION)
