"""Scripts for the ecologist's challenges."""

from benchmarks.challenges.play import Script

SCRIPTS: dict[str, Script] = {}
