"""All that makes up a format, read off the code, so that a test can tell if old files break."""

import json
import operator
import re
import sys
from enum import IntEnum
from typing import Literal, get_args, get_origin

import numpy as np
from pydantic import BaseModel
from pydantic_core import to_json

import wildkin
from wildkin.commands import Command
from wildkin.engine import codes
from wildkin.game.story import Story
from wildkin.runtime.tables import fields_of
from wildkin.scenario import fauna
from wildkin.scenario.fields import limits_of
from wildkin.scenario.schema import Scenario
from wildkin.server.library.cards import Card
from wildkin.storage.saves import Manifest, arrays_of
from wildkin.tick import FEATURES
from wildkin.world import simulation_of

_APART = (Scenario, fauna.Pack, fauna.ExportedCreature)  # each is listed once, under its own keys
_NOT_SAVED = (codes.Scorer, codes.NeedDynamics, codes.ThingLayer, codes.Stream)


def of_saves():
    world = wildkin.World("living-world", overrides={"map.width": 8, "map.height": 8})
    fields = {}
    for table, rows in arrays_of(simulation_of(world).snapshot()).items():
        for field, values in fields_of(rows, table):
            # A matrix of plain numbers takes its shape from the scenario.
            shape = values.shape[1:] if table in _FIXED_WIDTH else values.shape[rows.ndim :]
            fields[field] = f"{values.dtype.str[1:]} {values.ndim}-D {list(shape)}"
    models = {"": Scenario, "world.": Manifest, "game.": Story, "card.": Card}
    for command in get_args(get_args(Command)[0]):
        models[f"commands.{command.model_fields['command'].default}."] = command
    modules = (codes, *(sys.modules[feature.state.__module__] for feature in FEATURES))
    classes = (it for module in modules for it in vars(module).values() if isinstance(it, type))
    enums = (it for it in classes if issubclass(it, IntEnum))
    numbers = {
        f"{enum.__name__}.{code.name}": code.value
        for enum in enums
        if enum not in _NOT_SAVED
        for code in enum
    }
    for name in ("NONE", "NO_ACTOR", "FIRST_NEED_CAUSE", "FIRST_TERRAIN", "DANGER", "GROUND"):
        numbers[name] = getattr(codes, name)
    return _of(models) | {"fields": fields, "codes": numbers | {"fauna format": fauna.FORMAT}}


_FIXED_WIDTH = ("state/considered", "state/guts", "state/feelings", "state/voices")


def of_fauna():
    return _of({"pack.": fauna.Pack, "creature.": fauna.ExportedCreature})


def _of(models):
    keys = {key: field for prefix, model in models.items() for key, field in _keys(model, prefix)}
    optional = {key: field for key, field in keys.items() if not field.is_required()}
    layout = {
        "keys": {key: _accepted(field) for key, field in keys.items()},
        "defaults": {key: field.default for key, field in optional.items()},
    }
    return json.loads(to_json(layout))


def _keys(model, prefix):
    for name, field in model.model_fields.items():
        yield prefix + name, field
        for inner, star in _models(field.annotation):
            if inner not in _APART:
                yield from _keys(inner, f"{prefix}{name}.{star}")


def _models(hint, star=""):
    if isinstance(hint, type) and not get_origin(hint) and issubclass(hint, BaseModel):
        yield hint, star
    for inner in get_args(hint):
        yield from _models(inner, "*." if get_origin(hint) in (dict, list) else star)


def _accepted(field):
    """Its limits and its choices."""
    return " ".join(map(str, [*(limits_of(field) or ()), *sorted(_choices(field.annotation))]))


def _choices(hint):
    if get_origin(hint) is Literal:
        return set(get_args(hint))
    return {choice for inner in get_args(hint) for choice in _choices(inner)}


def breaks(old, new):
    """The entries of `new` under which a file written with `old` would not open as it was."""
    keeps = {"fields": _holds, "keys": _accepts}
    lost = (
        f"{part}: {key}"
        for part, entries in old.items()
        for key, was in entries.items()
        if key not in new[part] or not keeps.get(part, operator.eq)(new[part][key], was)
    )
    tables = {key.rpartition(".")[0] for key in old["keys"]}
    required = new["keys"].keys() - old["keys"].keys() - new["defaults"].keys()
    return sorted([*lost, *(f"keys: {it}" for it in required if it.rpartition(".")[0] in tables)])


def _holds(field, was):
    """A number may widen, and a matrix may gain columns."""
    (number, axes, shape), (old, old_axes, old_shape) = (it.split(" ", 2) for it in (field, was))
    widens = np.dtype(old).kind == np.dtype(number).kind and np.can_cast(old, number)
    grows = map(operator.ge, json.loads(shape), json.loads(old_shape))
    return field == was or (widens and axes == old_axes and all(grows))


def _accepts(key, was):
    """A range may widen, and there may be more choices."""
    now, then = (re.fullmatch(r"(?:(-?\d\S*) (-?\d\S*) ?)?(.*)", it).groups() for it in (key, was))
    low, high = float(then[0] or "-inf"), float(then[1] or "inf")
    contains = float(now[0] or "-inf") <= low and high <= float(now[1] or "inf")
    choices, old_choices = set(now[2].split()), set(then[2].split())
    return contains and old_choices <= choices and bool(old_choices) == bool(choices)


def unstated_defaults(old, new, changes):
    """The keys whose defaults have changed, and whose old ones no later change keeps."""
    stated = {key for change in changes for key in change.settings}
    changed = (key for key, was in old["defaults"].items() if new["defaults"].get(key, was) != was)
    return sorted(set(changed) - stated)
