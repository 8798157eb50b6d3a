import itertools
import math

import wildkin
from tests.staging import engine_of
from wildkin.sim.heredity.similarity import is_more_alike, similarity_of


def test_the_quick_comparison_agrees_with_the_similarity_however_close_the_level():
    engine = engine_of(wildkin.World("wild", seed=1))
    model, state = engine.model, engine.state
    rows = (state.creatures["kind"][:50] == state.creatures["kind"][0]).nonzero()[0][:6]
    assert len(rows) == 6
    for row, other in itertools.combinations_with_replacement(rows, 2):
        alike = similarity_of(model, state, row, other)
        near = [alike + sign * 2.0**-bits for bits in range(4, 24) for sign in (-1, 1)]
        for level in (0, 1, alike, math.nextafter(alike, 0), *near):
            assert is_more_alike(model, state, row, other, level) == (alike > level)
