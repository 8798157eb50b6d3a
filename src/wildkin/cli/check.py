"""The command `wildkin check`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import psutil
import typer

from wildkin.cli.arguments import Assignments, is_save, overrides_from
from wildkin.lab.sweep.experiment import is_experiment, read_experiment
from wildkin.lab.words import duration, founders, print_facts, spawners
from wildkin.scenario.advice import notes
from wildkin.scenario.challenge import Challenge
from wildkin.scenario.footprint import peak_bytes
from wildkin.scenario.ground import check_ground, require_ground
from wildkin.scenario.loader import resolve, warn_of
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.settings import Map

_GROWTH = 3  # times its memory at the start, that a thriving world may come to need


def check(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="A scenario, an experiment or a save.")
    ],
    assignments: Assignments = None,
) -> None:
    """Validate a scenario, an experiment or a save, sum it up, and note what looks unintended."""
    overrides, state, plan = overrides_from(assignments or []), "", ""
    to_start: Iterable[Scenario] = []
    if is_save(source):
        from wildkin.lab.runs.opening import open_to_look  # the engine is slow to import
        from wildkin.world import simulation_of

        world = open_to_look(Path(source))
        simulation_of(world).override(overrides)
        scenario = world.scenario
        state = f"seed {world.seed}, {world.population:,} alive after {duration(world.time)}"
        if names := ", ".join(simulation_of(world).systems.functions):
            state += f"; to run it, give its systems ({names}) with --systems FILE.py"
    elif is_experiment(source):
        from wildkin.lab.sweep.design import Design  # Polars is slow to import

        design = Design(*read_experiment(source, {"overrides": overrides}))
        scenario, plan = design.base, str(design)
        to_start = (Scenario(**settings) for settings in design.scenarios)
    else:
        resolved = resolve(source, overrides, require_ground)
        warn_of(resolved.idle())
        scenario = resolved.scenario
        to_start = [scenario]
    peak = 0
    for each in to_start:
        if plan:  # a lone scenario has passed already
            check_ground(each, source)
        peak = max(peak, peak_bytes(each))
    print(f"{source} is valid.")
    facts = {"Experiment": plan} | _facts(scenario) | {"World": state}
    if peak:
        facts["Memory"] = f"about {_size(peak)} at the start, and more as the population grows"
    print_facts({label: text for label, text in facts.items() if text})
    for note in notes(scenario):
        print(f"Note: {note}")
    if peak * _GROWTH > (total := psutil.virtual_memory().total):
        print(
            f"Note: This machine has {_size(total)} of memory, so the world "
            f"{'will not fit' if peak > total else 'may outgrow it'}. "
            "Shrink the map, or start with fewer creatures."
        )


def _size(count: int) -> str:
    return f"{count / 2**30:,.1f} GiB" if count >= 2**30 else f"{round(count / 2**20, -1):.0f} MiB"


def _facts(scenario: Scenario) -> dict[str, str]:
    return {
        "About": scenario.about,
        "Challenge": _challenge(scenario.challenge) if scenario.challenge else "",
        "Interventions": "; ".join(
            f"{row.name or row.command} at {duration(60 * row.minute)}{row.repeats_in_words()}"
            for row in scenario.interventions
        ),
        "Map": _map(scenario.map),
        "Founders": founders(scenario),
        "Spawners": spawners(scenario),
        "Genes": ", ".join(scenario.names("genes")) or "none",
        "Loci": _loci(scenario),
        "Needs": ", ".join(scenario.names("needs")) or "none",
        "Actions": ", ".join(scenario.names("actions")) or "none",
    }


def _loci(scenario: Scenario) -> str:
    counts = Counter(site.row for site in scenario.sites)
    return ", ".join(row if n == 1 else f"{row}_1 to {row}_{n}" for row, n in counts.items())


def _map(land: Map) -> str:
    parts = [f"{land.width} by {land.height} tiles"]
    if not land.is_in_tiles:
        parts.append("from ({:.10g}, {:.10g}) to ({:.10g}, {:.10g})".format(*land.bounds))
    if land.heightmap:
        heights = land.by_tile("heightmap")
        parts.append(f"elevations from {heights.min():.2f} to {heights.max():.2f}")
        parts.append(f"{(heights < land.sea_level).mean():.0%} below sea level")
    if land.blocked:
        parts.append(f"{land.by_tile('blocked').mean():.0%} blocked")
    return ", ".join(parts)


def _challenge(challenge: Challenge) -> str:
    aims = "; ".join(aim.about for aim in challenge.aims.values())
    return f"{challenge.title} ({challenge.role}, {duration(60 * challenge.minutes)}): {aims}"
