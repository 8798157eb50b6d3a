"""How a World shows itself in a notebook."""

from wildkin import plot
from wildkin.lab.reports.page import render
from wildkin.lab.runs.summary import summarise
from wildkin.simulation import Simulation
from wildkin.simulation.read_only import ReadOnlyWorld


def card(simulation: Simulation) -> str:
    world, facts = ReadOnlyWorld(simulation), summarise(simulation).facts()
    return render("card.html", map=plot.map(world), facts=facts, about=world.scenario.about)
