import pytest

from wildkin.runtime.words import counted


@pytest.mark.parametrize(
    ("number", "noun", "text"),
    [
        (1.4, "tile", "1 tile"),
        (0, "tile", "0 tiles"),
        (1, "apple_tree", "1 apple tree"),
        (1200, "apple_tree", "1,200 apple trees"),
        (2, "fox", "2 foxes"),
        (2, "butterfly", "2 butterflies"),
        (2, "monkey", "2 monkeys"),
        (2, "grey_wolf", "2 grey wolves"),
        (2, "sheep", "2 sheep"),
    ],
)
def test_a_number_of_things_reads_as_english(number, noun, text):
    assert counted(number, noun) == text
