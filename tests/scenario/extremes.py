"""The ends of every setting, read from the schema, and what must hold of a world made with them."""

import math
import re
from pathlib import Path
from typing import get_args, get_origin

import numpy as np

import wildkin
from wildkin.scenario.fields import Section, limits_of

EVERYTHING = wildkin.load_scenario(Path(__file__).with_name("everything.toml"))
# Above 0, but 0 in single precision, or all but 0, or with no reciprocal.
TINY = (1e-30, 1e-42, 5e-324)
SOME_GENES = ("speed", "size", "life_span", "diet_plants", "memory", "musk_response", "stature")


def extremes(section=EVERYTHING, prefix=""):
    """Changes, each a dict of overrides that takes one setting to an end."""
    for name, field in type(section).model_fields.items():
        key, value = prefix + name, getattr(section, name)
        if isinstance(value, Section):
            yield from extremes(value, f"{key}.")
        elif isinstance(value, bool):
            yield {key: not value}
        elif limits_of(field):
            yield from _ends(key, value, field)
        elif isinstance(value, dict):
            for row in SOME_GENES if key == "genes" else value:
                if isinstance(value[row], Section):
                    yield {f"{key}.{row}": False}
                    yield from extremes(value[row], f"{key}.{row}.")


def _ends(key, value, field):
    (low, high), types = limits_of(field), set(_types_in(field.annotation))
    for end in (low, high, *(TINY if low <= 0 and float in types else ())):
        for shaped in _shaped(value, end, low, tuple in types):
            yield {key: shaped}
    if {float, str} <= types:
        gene = "of_" + key.replace(".", "_")[-37:]
        for start in (False, [low, low], [high, high]):
            row = {"range": [low, high], "start": start, "upkeep": 0.01}
            yield {f"genes.{gene}": row, key: _shaped(value, gene, low, False)[0]}


def _types_in(annotation):
    yield get_origin(annotation) or annotation
    for inner in get_args(annotation):
        yield from _types_in(inner)


def _shaped(usual, end, low, is_pair):
    """An end, in the forms that a setting takes."""
    if isinstance(usual, dict):
        return [dict.fromkeys(usual, end)]
    if isinstance(usual, list):
        return [[end, low], [end] * 64]
    return [[end, end], [low, end]] if is_pair else [end]


def mixed(changes):
    """The scenario with each of the changes in turn, less those that it refuses."""
    scenario = EVERYTHING
    for change in changes:
        try:
            changed = wildkin.load_scenario(scenario, change)
        except wildkin.WildkinError:
            continue
        scenario = changed if _is_small(changed) else scenario
    return scenario


def _is_small(scenario):
    rows = (*scenario.kinds.values(), *scenario.spawners.values(), *scenario.objects.values())
    food = sum(scenario.by_area(food.per_1000_tiles) for food in scenario.foods.values())
    tiles = scenario.map.width * scenario.map.height
    return tiles <= 100_000 and food + sum(map(scenario.number_of, rows)) <= 20_000


def live(scenario, seed, ticks):
    """Run a world, checking it as it goes. Returns it, or None if this map has no room for it."""
    try:
        world = wildkin.World(scenario, seed)
    except wildkin.WildkinError as error:
        if re.search("has no (land|ground) to stand on|has no water to|has nowhere to", str(error)):
            return None
        raise
    world.add_system(_scores_are_finite, name="finite", after="score")
    for _ in range(3):
        world.check()
        world.step(ticks // 3)
    world.check()
    assert math.isfinite(world.light)
    for creature in world.creatures()["id"][:3]:
        assert not re.search(r"\b(nan|inf)\b", str(world.explain(creature)))
    return world


def _scores_are_finite(view):
    assert np.isfinite(view.options.score).all()
