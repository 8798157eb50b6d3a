"""Scripts for the caretaker's challenges."""

from benchmarks.challenges.play import Script

SCRIPTS: dict[str, Script] = {}
