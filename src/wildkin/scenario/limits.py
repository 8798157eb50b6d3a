"""The largest allowed scenarios and worlds, and their checks. See docs/reference/limits.md.

They are counts, not bytes, so that what one version accepts, every later one can.
"""

import math
from typing import TYPE_CHECKING

from wildkin.features.memory.settings import memory_slots
from wildkin.scenario.biology import Biology
from wildkin.scenario.fields import require

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario

MAX_FILE_BYTES = 1_000_000
MAX_EXTENDS = 16
MAX_OVERRIDES = 10_000
MAX_ROWS = {
    "terrain": 32,
    "foods": 32,
    "spawners": 32,
    "objects": 32,
    "scents": 8,
    "kinds": 100,
    "genes": 256,
    "needs": 32,
    "actions": 32,
}
MAX_INTERVENTIONS = 1000
MAX_KINDS_CONFIGURED = 5000  # over all interventions, as each has every kind validated again
MAX_CREATURES = 10_000_000
MAX_THINGS = 50_000_000  # pieces of food and objects, on the map at once
MAX_PLOTS = 10_000_000  # for mushrooms
MAX_SCENT = 20_000_000  # cells, over all channels
MAX_PATH_TILES = 300_000_000  # each visited terrain has a map of the ways to it
MAX_ENTRIES = 1_000_000_000  # in the creatures' tables, or in one log
_HISTORY_A_GENE = 6  # a mean and a deviation for each guild


def check_rows(scenario: "Scenario") -> None:
    """Counted before each kind's rules are made, which takes time for every row."""
    for table, most in MAX_ROWS.items():
        names = set(getattr(scenario, table))
        for kind in scenario.kinds.values() if table in Biology.model_fields else ():
            names.update(name for name, row in getattr(kind, table).items() if row is not False)
        require(
            len(names) <= most, table, f"has {len(names):,} rows. The limit is {most}: remove some."
        )


def check_size(scenario: "Scenario") -> None:
    """Products of settings, each of which may be within its own bounds."""
    _check_grids(scenario)
    _check_things(scenario)
    _check_creatures(scenario)
    configures = sum(row.command == "configure" for row in scenario.interventions)
    _limit(
        configures * len(scenario.kinds),
        MAX_KINDS_CONFIGURED,
        "interventions",
        "changes of rules (configure commands times kinds)",
        "Join some of them.",
    )


def _limit(amount: float, most: int, key: str, what: str, mend: str) -> None:
    require(amount <= most, key, f"makes {amount:,.0f} {what}. The limit is {most:,}. {mend}")


def _check_grids(scenario: "Scenario") -> None:
    cells = len(scenario.scents) * math.prod(scenario.air.shape(scenario.map))
    _limit(cells, MAX_SCENT, "air.cell", "cells of scent", "Raise it.")
    if scenario.fungi.food:
        _limit(
            math.prod(scenario.fungi.shape(scenario.map)),
            MAX_PLOTS,
            "fungi.plot",
            "plots",
            "Raise it.",
        )
    actions = (act for rules in scenario.biologies.values() for act in rules.actions.values())
    visited = {action.terrain for action in actions if action.terrain}
    _limit(
        len(visited) * scenario.map.width * scenario.map.height,
        MAX_PATH_TILES,
        "map",
        f"tiles of paths, to the {len(visited)} terrains that actions visit",
        "Shrink it, or visit fewer.",
    )


def _check_things(scenario: "Scenario") -> None:
    what = "pieces of food and objects on the map"
    things: float = sum(scenario.by_area(food.per_1000_tiles) for food in scenario.foods.values())
    _limit(things, MAX_THINGS, "foods", what, "Lower per_1000_tiles.")
    things += sum(map(scenario.number_of, scenario.objects.values()))
    _limit(things, MAX_THINGS, "objects", what, "Have fewer.")
    spawners, largest_drop = 0, 1
    for name, rule in scenario.spawners.items():
        count = scenario.number_of(rule) + scenario.by_area(rule.per_1000_suited_tiles)
        things += count * rule.drops[1] * (1 + scenario.foods[rule.food].lasts / rule.interval)
        _limit(things, MAX_THINGS, f"spawners.{name}", what, "Drop less, or let it rot sooner.")
        spawners, largest_drop = spawners + count, max(largest_drop, rule.drops[1])
    _limit(
        spawners * largest_drop,  # for which the engine keeps room
        MAX_THINGS,
        "spawners",
        "pieces in one tick (spawners times the largest drop)",
        "Have fewer, or drop less.",
    )


def check_founders(scenario: "Scenario") -> None:
    founders = sum(map(scenario.number_of, scenario.kinds.values()))
    mend = "Raise it, or start with fewer" if founders <= MAX_CREATURES else "Start with fewer"
    require(
        founders <= scenario.limits.population,
        "limits.population",
        f"is below the {founders:,} founders. {mend}.",
    )


def _check_creatures(scenario: "Scenario") -> None:
    limits, kinds = scenario.limits, scenario.biologies.values()
    genes, needs, actions = (len(scenario.names(table)) for table in ("genes", "needs", "actions"))
    options = actions * max(rules.mind.best_of for rules in kinds)
    memories = memory_slots(scenario)
    for log, each, what in (
        ("population", genes + needs + options + memories, "genes, needs, options and memories"),
        ("births_and_deaths", genes, "genes"),
        ("history", genes * _HISTORY_A_GENE, "statistics of genes"),
    ):
        _limit(
            getattr(limits, log) * each,
            MAX_ENTRIES,
            f"limits.{log}",
            f"{what}, at {each:,} each",
            "Lower it.",
        )
