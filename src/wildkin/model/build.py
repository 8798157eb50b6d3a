"""Turns a scenario into the model's tables."""

from typing import Any

import numpy as np

from wildkin.core.rows import table
from wildkin.model.codes import NONE, Diet, Law, Verb
from wildkin.model.laws import (
    ActionLaw,
    FoodLaw,
    GeneLaw,
    KindLaw,
    Model,
    NeedLaw,
    SpawnerLaw,
    TerrainLaw,
)
from wildkin.model.names import Names
from wildkin.scenario.biology import Biology
from wildkin.scenario.schema import Scenario
from wildkin.scenario.settings import Section


def build_model(scenario: Scenario, names: Names, seed: int) -> Model:
    kinds = len(names.kinds)
    model = Model(
        seed=seed,
        dt=scenario.time.tick,
        population_limit=scenario.limits.population,
        carcass=names.foods.index("carcass"),
        kinds=table(KindLaw, kinds),
        genes=table(GeneLaw, kinds, len(names.genes)),
        needs=table(NeedLaw, kinds, len(names.needs)),
        actions=table(ActionLaw, kinds, len(names.actions)),
        fulfils=np.zeros((kinds, len(names.actions), len(names.needs)), np.float32),
        terrains=table(TerrainLaw, len(names.terrain)),
        foods=table(FoodLaw, len(names.foods)),
        spawners=table(SpawnerLaw, len(names.spawners)),
    )
    model.needs["decay"]["gene"] = NONE  # or a need that a kind lacks would read gene 0
    _fill_land(model, scenario, names)
    for kind, biology in enumerate(scenario.biologies.values()):
        _fill_kind(model, kind, scenario, names)
        _fill_genes(model, kind, biology, names)
        _fill_needs_and_actions(model, kind, biology, names)
    for column in model:
        if isinstance(column, np.ndarray):
            column.flags.writeable = False
    return model


def _fill(row: Any, section: Section, names: Names, **coded: Any) -> None:
    """Set each field of a row from `coded`, or else from the setting of the same name."""
    for field in row.dtype.names:
        value = coded[field] if field in coded else getattr(section, field)
        if isinstance(value, Section):
            _fill(row[field], value, names)
        elif row.dtype[field].names:
            row[field] = (names.genes.index(value), 0) if isinstance(value, str) else (NONE, value)
        else:
            row[field] = value


def _fill_land(model: Model, scenario: Scenario, names: Names) -> None:
    for code, terrain in enumerate(scenario.terrain.values()):
        _fill(model.terrains[code], terrain, names)
    for code, food in enumerate(scenario.foods.values()):
        _fill(model.foods[code], food, names, diet=Diet[food.diet.upper()])
    for code, spawner in enumerate(scenario.spawners.values()):
        _fill(
            model.spawners[code],
            spawner,
            names,
            nearest=spawner.radius[0],
            furthest=spawner.radius[1],
            ticks=scenario.ticks(spawner.interval),
            fewest=spawner.drops[0],
            most=spawner.drops[1],
            food=names.foods.index(spawner.food),
        )


def _fill_kind(model: Model, kind: int, scenario: Scenario, names: Names) -> None:
    founders, biology = scenario.kinds[names.kinds[kind]], scenario.biologies[names.kinds[kind]]
    matings = (name for name, action in biology.actions.items() if action.verb == "mate")
    _fill(
        model.kinds[kind],
        biology,
        names,
        youngest=founders.age[0],
        oldest=founders.age[1],
        emptiest=founders.levels[0],
        fullest=founders.levels[1],
        think_ticks=scenario.ticks(biology.mind.interval),
        mating=next((names.actions.index(name) for name in matings), NONE),
    )


def _fill_genes(model: Model, kind: int, biology: Biology, names: Names) -> None:
    total_weight = sum(gene.weight for gene in biology.genes.values())
    budgets: dict[str, int] = {}
    for code, name in enumerate(names.genes):
        if gene := biology.genes.get(name):
            low, high = gene.range
            varies = np.float32(high) - np.float32(low) > 1e-30 and total_weight > 0
            _fill(
                model.genes[kind, code],
                gene,
                names,
                low=low,
                high=high,
                start_low=(gene.start or gene.range)[0],
                start_high=(gene.start or gene.range)[1],
                likeness=gene.weight / total_weight / (high - low) if varies else 0,
                budget=budgets.setdefault(gene.budget, code) if gene.budget else NONE,
                present=True,
            )
        else:
            model.genes[kind, code].budget = NONE


def _fill_needs_and_actions(model: Model, kind: int, biology: Biology, names: Names) -> None:
    for name, need in biology.needs.items():
        row = model.needs[kind, names.needs.index(name)]
        _fill(row, need, names, law=Law[need.law.upper()], fatal=bool(need.fatal), present=True)
    for name, action in biology.actions.items():
        code = names.actions.index(name)
        _fill(
            model.actions[kind, code],
            action,
            names,
            verb=Verb[action.verb.upper()],
            need=names.needs.index(action.need) if action.need else NONE,
            diet=Diet[action.diet.upper()],
            place=1 + names.places.index(action.terrain) if action.terrain else NONE,
            has_effect=action.verb in ("eat", "hunt", "mate") or bool(action.fulfils),
            present=True,
        )
        for fulfilled, amount in action.fulfils.items():
            model.fulfils[kind, code, names.needs.index(fulfilled)] = amount
