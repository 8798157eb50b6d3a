"""The script that plays each shipped challenge."""

from benchmarks.challenges import caretaker, ecologist, terraces
from benchmarks.challenges.play import Script

SCRIPTS: dict[str, Script] = caretaker.SCRIPTS | ecologist.SCRIPTS | terraces.SCRIPTS
