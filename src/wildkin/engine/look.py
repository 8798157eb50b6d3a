"""Working tables for a look at one species."""

import numpy as np

from wildkin.engine.state import State
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array

SAMPLE = 256  # the most members looked at


class Look(Bundle):
    rows: Array  # of the sample
    points: Array  # [member, gene]: their genomes, scaled
    sides: Array  # [member]: whether it is of the second cluster
    vectors: Array  # [3, gene], for finding the clusters
    centres: Array  # [2, gene]: mean genomes
    couples: Array  # [couple, 2]: the ids of their parents
    parents: Array  # [2 * couple + parent, gene]
    votes: Array  # [species]


def new_look(state: State) -> Look:
    genes = state.genes.shape[1]
    return Look(
        rows=np.zeros(SAMPLE, np.int64),
        points=np.zeros((SAMPLE, genes)),
        sides=np.zeros(SAMPLE, bool),
        vectors=np.zeros((3, genes)),
        centres=np.zeros((2, genes), np.float32),
        couples=np.zeros((SAMPLE, 2), np.int64),
        parents=np.zeros((2 * SAMPLE, genes), np.float32),
        votes=np.zeros(len(state.lineages), np.int32),
    )
