import numpy as np
import pytest

from wildkin.experiments.classics import holling

DENSITY, SECONDS = np.array([0.005, 0.01, 0.02, 0.04, 0.08, 0.16]), 7200
RATES = {
    "type_1": np.minimum(2 * DENSITY, 0.1),
    "type_2": 3 * DENSITY / (1 + 30 * DENSITY),
    "type_3": 100 * DENSITY**2 / (1 + 1000 * DENSITY**2),
}


@pytest.mark.parametrize("shape", RATES)
def test_each_shape_is_told_from_the_others(shape):
    found = holling.analyse(DENSITY, SECONDS * RATES[shape], SECONDS)
    assert found[shape] < 0.01
    assert min(found[other] for other in RATES if other != shape) > 10


@pytest.mark.parametrize(
    ("shape", "known"),
    [("type_2", {"attack": 3, "handling": 10, "exponent": 1}), ("type_3", {"exponent": 2})],
)
def test_the_fit_recovers_known_parameters(shape, known):
    found = holling.analyse(DENSITY, SECONDS * RATES[shape], SECONDS)
    assert {name: found[name] for name in known} == pytest.approx(known, rel=0.01)
