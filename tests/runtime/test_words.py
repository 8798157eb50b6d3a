import json
from pathlib import Path

import pytest

from wildkin.runtime.words import counted, plural


@pytest.mark.parametrize(
    ("number", "noun", "text"),
    [
        (1.4, "tile", "1 tile"),
        (0, "tile", "0 tiles"),
        (1, "apple_tree", "1 apple tree"),
        (1200, "apple_tree", "1,200 apple trees"),
    ],
)
def test_a_number_of_things_reads_as_english(number, noun, text):
    assert counted(number, noun) == text


def test_plurals_are_those_that_the_browsers_tests_expect_too():
    plurals = json.loads(Path(__file__).with_name("plurals.json").read_text("utf-8"))
    assert {noun: plural(noun) for noun in plurals} == plurals
