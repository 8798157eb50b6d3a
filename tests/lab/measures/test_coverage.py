"""Errors are of the right size where creatures are related. benchmarks/coverage.py has more."""

from collections import defaultdict

import numpy as np

from benchmarks.coverage import marked, within_a_world


def test_intervals_cover_the_truth_for_neutral_genes_in_real_pedigrees():
    found = defaultdict(list)
    for seed in (1001, 1002):
        for name, covers in within_a_world(marked("lesson", seed), "grazer", 0, splits=12):
            found[name] += covers
    # With errors that take creatures to be independent, the first and last are about 0.8.
    assert 0.9 <= np.mean(found["selection"]) <= 0.99
    assert 0.9 <= np.mean(found["heritability"]) <= 0.99
    assert np.mean(found["survivorship"]) >= 0.9
