import numpy as np
import polars as pl
import pytest

from wildkin.experiments.classics.breeder import analyse, bulmer, rounds_of


def test_a_parent_counts_once_for_each_of_its_young():
    rows = [(10, 0, 1, 1, 1.0), (11, 0, 1, 1, 2.0), (12, 0, 1, 1, 3.0), (13, 0, 1, 1, 6.0)]
    rows += [(14, 13, 12, 2, 3.0), (15, 11, 13, 2, 4.0)]
    columns = ["id", "parent_a", "parent_b", "generation", "gene_size"]
    rounds = rounds_of(pl.DataFrame(rows, columns, orient="row"))
    differential = (6 + 3 + 2 + 6) / 4 - 3
    assert rounds.to_dicts() == [{"generation": 1, "response": 0.5, "differential": differential}]
    assert analyse(rounds, 0.5)["first_realised"] == 0.5 / differential


@pytest.mark.parametrize(("heritability", "kept"), [(0.8, 0.5), (0.5, 0.2)])
def test_bulmers_recursion_agrees_with_a_large_selected_population(heritability, kept):
    rng, number = np.random.default_rng(1), 200_000
    value = rng.normal(0, heritability**0.5, number)
    for expected in bulmer(heritability, kept, 4):
        size = rng.normal(value, (1 - heritability) ** 0.5)
        assert value.var() / size.var() == pytest.approx(expected, abs=0.007)
        parents = rng.choice(value[size > np.quantile(size, 1 - kept)], (2, number))
        value = rng.normal(parents.mean(0), (heritability / 2) ** 0.5)
