"""Adding, changing, moving and removing creatures."""

import numpy as np

from wildkin.engine.codes import Cause
from wildkin.engine.engine import Engine
from wildkin.engine.names import code_of
from wildkin.engine.state import in_use
from wildkin.features.hand.carrying import match_with, match_with_nearest
from wildkin.runtime.errors import CommandError, WildkinError
from wildkin.runtime.tables import Array
from wildkin.runtime.words import counted
from wildkin.scenario import commands
from wildkin.scenario.problems import show
from wildkin.scenario.stocking import check_fit
from wildkin.sim.body.alteration import alter, interrupt
from wildkin.sim.body.death import bury
from wildkin.sim.heredity import species
from wildkin.sim.heredity.newcomers import add_founders
from wildkin.sim.land.places import free_spots


def spawn(engine: Engine, command: commands.Spawn) -> None:
    kind = code_of(command.kind, engine.names.kinds, "a kind")
    x, y = free_spots(engine, command.x, command.y, command.count)
    genes, levels = _genes(engine, kind, command.genes), _levels(engine, kind, command.needs)
    start = int(engine.counters.creatures)
    if start + command.count > (limit := engine.model.population_limit):
        raise CommandError(
            f"{command.count:,} more would pass limits.population, which is {limit:,}. "
            "Spawn fewer, or raise it.",
            f"This world holds up to {counted(limit, 'creature')}, "
            f"so it has no room for {command.count:,} more.",
        )
    add_founders(engine, kind, x, y, genes, command.age)
    alter(engine.model, engine.state, start, start + command.count, genes, levels)


def release(engine: Engine, command: commands.Release) -> None:
    """It comes as a founder. Needs are of the moment, so those that this world lacks are let go."""
    it, x, y = command.creature, command.x, command.y
    check_fit(engine.scenario, "creature", f"is a {it.species}", it.kind, [it.genes])
    known = engine.scenario.biologies[it.kind].needs
    needs = {name: level for name, level in it.needs.items() if name in known}
    spawn(engine, commands.Spawn(kind=it.kind, x=x, y=y, age=it.age, genes=it.genes, needs=needs))
    species.set_apart_if_unlike(engine, int(engine.counters.creatures) - 1)


def edit(engine: Engine, command: commands.Edit) -> None:
    row = engine.row_of(command.id)
    kind = int(engine.state.creatures[row].kind)
    genes, levels = _genes(engine, kind, command.genes), _levels(engine, kind, command.needs)
    alter(engine.model, engine.state, row, row + 1, genes, levels)
    if command.genes:
        interrupt(engine.model, engine.state, row, row + 1)


def drop(engine: Engine, command: commands.Drop) -> None:
    row = engine.row_of(command.id)
    if not engine.state.creatures[row].held:
        raise CommandError(
            f"Creature {command.id} is not held. Pick it up first.", "That creature is not held."
        )
    partner = None if command.to is None else engine.row_of(command.to)
    move(engine, command)
    engine.state.creatures[row].held = False
    if partner is not None:
        match_with(engine, row, partner)
    elif not command.alone:
        match_with_nearest(engine, row)


def move(engine: Engine, command: commands.Move | commands.Drop) -> None:
    row = engine.row_of(command.id)
    (x,), (y,) = free_spots(engine, command.x, command.y, 1)
    me = engine.state.creatures[row]
    me.x = me.last_x = x
    me.y = me.last_y = y
    interrupt(engine.model, engine.state, row, row + 1)


def remove(engine: Engine, command: commands.Remove) -> None:
    creatures = in_use(engine.state).creatures
    chosen: Array | int
    if command.id is not None:
        chosen = engine.row_of(command.id)
    elif command.kind is not None:
        chosen = creatures["kind"] == code_of(command.kind, engine.names.kinds, "a kind")
    elif command.species in range(len(engine.state.lineages)):
        chosen = creatures["species"] == command.species
    else:
        raise CommandError(
            f"No species has had the id {command.species}. world.species() lists them.",
            "There is no such species at this time.",
        )
    creatures["cause"][chosen] = Cause.REMOVED
    bury(engine)


def _genes(engine: Engine, kind: int, wanted: dict[str, float]) -> Array:
    """A genome with the wanted values, and NaN for the rest."""
    rules = engine.scenario.biologies[engine.names.kinds[kind]].genes
    for name, value in wanted.items():
        code_of(name, tuple(rules), "one of its genes")
        if not rules[name].range[0] <= value <= rules[name].range[1]:
            raise WildkinError(
                f"genes.{name} must be within {show(rules[name].range)}, not {value}."
            )
    return np.array([wanted.get(name, np.nan) for name in engine.names.genes], float)


def _levels(engine: Engine, kind: int, wanted: dict[str, float]) -> Array:
    for name in wanted:
        needs = engine.scenario.biologies[engine.names.kinds[kind]].needs
        code_of(name, tuple(needs), "one of its needs")
    return np.array([wanted.get(name, np.nan) for name in engine.names.needs], float)
