import numpy as np
import pytest

from wildkin.experiments.classics import lethal


def selected(dominance, q=0.4):
    """Frequencies from the viabilities 1, 1 - dominance and 0, a generation at a time."""
    frequencies = [q]
    for _ in range(lethal.GENERATIONS):
        carriers = 2 * q * (1 - q) * (1 - dominance)
        frequencies.append(q := carriers / 2 / ((1 - q) ** 2 + carriers))
    return np.array(frequencies)


def test_the_formula_is_the_loss_of_homozygotes_in_each_generation():
    found = lethal.analyse(selected(dominance=0))
    assert (found["early_fit"], found["late_fit"]) == pytest.approx((1, 1))


def test_a_slight_harm_to_carriers_is_outside_the_tolerance():
    assert lethal.analyse(selected(dominance=0.05))["late_fit"] < lethal.WITHIN_A_FIFTH.low


def test_a_steady_allele_is_kept_and_does_not_fit():
    found = lethal.analyse(np.full(21, 0.4))
    assert found["kept"] == pytest.approx(1)
    assert found["early_fit"] > lethal.WITHIN_A_TENTH.high
