"""Estimates a new world's memory from its counts, without the engine, which is slow to import.

`python -m benchmarks.footprint` compares this with measured peaks, and a test with the tables.
"""

from wildkin.scenario.gaits import all_gaits
from wildkin.scenario.schema import Scenario, footprint_of

# All in bytes.
_PROGRAM = 155 * 2**20  # Python, the libraries and the kernels
_TILE_AT_GENESIS = 41  # while noise is made and ranked
_TILE_AT_SOWING = 46  # likewise for the plants' moisture, on top of the finished land
_THING, _SPAWNER = 107, 17
_CREATURE, _GENE, _NEED, _FOOD = 486, 6, 16, 8
_TILE, _PATHS = 9, 2  # the second for each distance field but the first
_WORKING = 190  # for each creature: the indexes, the lists and the packed options
_OPTION = 26  # for each that a creature might have, if thinkers gain some and so are not packed
_LOGGED, _LOGGED_GENE = 24, 4  # a founder, in the log of genomes


def creature_bytes(scenario: Scenario) -> int:
    """Return the size of one creature's rows in the state."""
    return (
        _CREATURE
        + _GENE * len(scenario.names("genes"))
        + _NEED * len(scenario.names("needs"))
        + _FOOD * (len(scenario.foods) + len(scenario.objects))
        + footprint_of(scenario).creature_bytes
    )


def peak_bytes(scenario: Scenario) -> int:
    """Return the peak memory of a process that makes the world and runs its first ticks."""
    kinds, tiles = scenario.biologies.values(), scenario.map.width * scenario.map.height
    options = len(scenario.names("actions")) * max(rules.mind.best_of for rules in kinds)
    visited = {act.terrain for rules in kinds for act in rules.actions.values() if act.terrain}
    founders = sum(map(scenario.number_of, scenario.kinds.values()))
    things = sum(scenario.by_area(food.per_1000_tiles) for food in scenario.foods.values())
    things += sum(map(scenario.number_of, scenario.objects.values()))
    spawners = sum(
        scenario.number_of(rule) + scenario.by_area(rule.per_1000_suited_tiles)
        for rule in scenario.spawners.values()
    )
    sections, logged = footprint_of(scenario), min(founders, scenario.limits.births_and_deaths)
    fields = len(all_gaits(scenario)) * (1 + len(visited))
    land = tiles * (_TILE + _PATHS * (fields - 1)) + sections.world_bytes
    genesis = land + tiles * _TILE_AT_SOWING if scenario.plants else tiles * _TILE_AT_GENESIS
    running = (
        land
        + founders
        * (creature_bytes(scenario) + _WORKING + _OPTION * options * bool(sections.offers))
        + logged * (_LOGGED + _LOGGED_GENE * len(scenario.names("genes")))
        + things * _THING
        + spawners * _SPAWNER
    )
    return _PROGRAM + max(genesis, running)
