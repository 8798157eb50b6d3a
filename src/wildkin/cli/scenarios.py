"""The command `wildkin scenarios`."""

from wildkin.lab.words import print_facts
from wildkin.scenario.loader import load_scenario, shipped_names


def scenarios() -> None:
    """List the shipped scenarios."""
    print_facts({name: load_scenario(name).about for name in shipped_names()})
