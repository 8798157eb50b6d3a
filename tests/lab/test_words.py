import pytest

from wildkin.lab.words import duration


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "0 s"), (0.1 * 3, "0.3 s"), (119.7, "2 min"), (200, "3 min 20 s"), (3900, "1 h 5 min")],
)
def test_a_duration_has_only_the_units_that_it_needs(seconds, text):
    assert duration(seconds) == text
