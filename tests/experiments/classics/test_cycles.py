import numpy as np
import pytest
from scipy.signal import lfilter

from wildkin.experiments.classics import cycles

TIME = np.arange(135)


def wave(period, lag, seed):
    noise = np.random.default_rng(seed).normal(0, 0.2, len(TIME))
    return 5 + np.sin(2 * np.pi * (TIME / period - lag)) + noise


@pytest.mark.parametrize(("period", "lag"), [(11, 0.25), (17.5, 0.1), (11, -0.25), (11, 0.45)])
def test_a_known_period_and_lag_are_found(period, lag):
    found = cycles.period_and_lag(wave(period, 0, 1), wave(period, lag, 2))
    assert found == (pytest.approx(period, rel=0.02), pytest.approx(lag, abs=0.02))


def test_the_correlation_peaks_at_the_lag():
    assert cycles.correlations(wave(12, 0, 1), wave(12, 0.25, 2))[:12].argmax() == 3


def test_a_cycle_is_told_from_red_noise(monkeypatch):
    monkeypatch.setattr(cycles, "SURROGATES", 99)
    assert cycles.red_noise_chance(wave(11, 0, 1), 1) == 0.01
    noises = lfilter([1], [1, -0.8], np.random.default_rng(1).normal(size=(60, len(TIME))))
    chances = np.array([cycles.red_noise_chance(it, seed + 2) for seed, it in enumerate(noises)])
    assert np.mean(chances < 0.05) <= 0.1
    assert 0.35 < np.median(chances) < 0.65
