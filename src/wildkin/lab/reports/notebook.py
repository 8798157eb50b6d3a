"""How a World shows itself in a notebook."""

from wildkin import plot
from wildkin.lab.reports.page import render
from wildkin.lab.runs.summary import summarise
from wildkin.world import World


def card(world: World) -> str:
    facts = summarise(world).facts()
    return render("card.html", map=plot.map(world), facts=facts, about=world.scenario.about)
