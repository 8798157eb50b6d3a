"""wildkin check"""

from typing import Annotated

import typer

import wildkin
from wildkin.cli.arguments import is_save
from wildkin.cli.printing import print_facts
from wildkin.lab.words import counts, duration
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario


def check(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="A scenario file, a shipped name or a save.")
    ],
) -> None:
    """Validate a scenario or a save, and sum it up."""
    if is_save(source):
        world = wildkin.load(source)
        state = f"seed {world.seed}, {world.population:,} alive after {duration(world.time)}"
        facts = _facts(world.scenario) | {"World": state}
    else:
        facts = _facts(load_scenario(source))
    print(f"{source} is valid.")
    print_facts({label: text for label, text in facts.items() if text})


def _facts(scenario: Scenario) -> dict[str, str]:
    return {
        "About": scenario.about,
        "Map": f"{scenario.map.width} by {scenario.map.height} tiles",
        "Founders": counts({name: scenario.number_of(k) for name, k in scenario.kinds.items()}),
        "Spawners": counts({name: scenario.number_of(s) for name, s in scenario.spawners.items()}),
        "Genes": ", ".join(scenario.names("genes")) or "none",
        "Needs": ", ".join(scenario.names("needs")) or "none",
        "Actions": ", ".join(scenario.names("actions")) or "none",
    }
