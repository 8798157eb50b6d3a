import numba
import numpy as np
import pytest

from wildkin.sim.heredity.clusters import divide as inlined_divide

THRESHOLD = 0.1


@numba.njit
def _divide(points, threshold, least, sides, vectors):
    return inlined_divide(points, threshold, least, sides, vectors)


def divide(points, threshold, least):
    """Which points make up the cluster, or None."""
    sides, vectors = np.zeros(len(points), bool), np.zeros((3, points.shape[1]))
    return sides if _divide(points, threshold, least, sides, vectors) else None


def specialists(clusters, seed, each=40):
    """Clusters that are all equally far apart, as those of specialists on separate foods are."""
    noise = np.random.default_rng(seed).normal(0, 0.002, (clusters * each, 20))
    labels = np.arange(clusters * each) % clusters
    return 0.08 * np.eye(20)[labels] + noise, labels


@pytest.mark.parametrize("clusters", [2, 3, 6, 9])
def test_one_whole_cluster_leaves_from_among_any_number(clusters):
    for seed in range(10):
        points, labels = specialists(clusters, seed)
        leaving = divide(points, THRESHOLD, 5)
        assert np.array_equal(leaving, labels == labels[leaving][0])


@pytest.mark.parametrize(("genes", "width"), [(1, 1), (2, 0.4), (5, 0.15), (20, 0.02), (20, 0.1)])
def test_an_even_cloud_has_no_cluster(genes, width):
    clouds = (np.random.default_rng(seed).uniform(0, width, (256, genes)) for seed in range(20))
    assert all(divide(points, THRESHOLD, 5) is None for points in clouds)
