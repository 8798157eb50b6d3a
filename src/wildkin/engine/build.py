"""Turns a scenario into the model's tables."""

import dataclasses
import math
import weakref
from typing import Any

import numpy as np

from wildkin.engine.codes import (
    DIETS,
    GUILDS,
    NONE,
    Diet,
    NeedDynamics,
    Role,
    Scorer,
    Sex,
    ThingLayer,
)
from wildkin.engine.feature import Features
from wildkin.engine.figures import fill_figures, likenesses
from wildkin.engine.gaits import fill_gaits
from wildkin.engine.loci import tables_of_loci
from wildkin.engine.names import Names, cause_of
from wildkin.engine.params import (
    ActionParams,
    GaitParams,
    GeneParams,
    KindParams,
    Knack,
    Likeness,
    Model,
    NeedParams,
    PartParams,
    PlantParams,
    Relation,
    SortParams,
    SpawnerParams,
    TerrainParams,
    ThingParams,
    Trait,
    record_type,
)
from wildkin.engine.relations import fill_attitudes, fill_guts, fill_relations
from wildkin.runtime.tables import dtype_of, table
from wildkin.scenario import units
from wildkin.scenario.fields import Section
from wildkin.scenario.gaits import all_gaits, gaits_of
from wildkin.scenario.schema import Biology, Scenario, Species
from wildkin.sim.actions.settings import Target, Verb, VerbFlags
from wildkin.sim.body.settings import ALL_FEATURES, EFFECTS, POSES
from wildkin.sim.food.settings import Climate
from wildkin.sim.land.settings import BLOCKED, patchy, visited_by
from wildkin.sim.mind.settings import FALLING_LAWS, SCORERS, UNEVEN_LAWS, Need

_ABSENT_NEED = Need(law="linear", decay=0)
_built: dict[tuple[Features, int, Names], Model] = {}  # for as long as the scenario lives


def build_model(features: Features, scenario: Scenario, names: Names, seed: int) -> Model:
    """Worlds of one scenario share its tables, which are most of the cost of a fork or a rewind."""
    if (key := (features, id(scenario), names)) not in _built:
        _built[key] = _build(features, scenario, names, seed)
        weakref.finalize(scenario, _built.pop, key, None)
    model = _built[key]
    return model if model.seed == seed else model._replace(seed=seed)


def _build(features: Features, scenario: Scenario, names: Names, seed: int) -> Model:
    kinds, biologies = len(names.kinds), scenario.biologies.values()
    sorts, places = kinds * GUILDS, DIETS + len(names.things)
    gaits, has_beds = len(all_gaits(scenario)), any(it.terrain for it in scenario.foods.values())
    model = Model(
        seed=seed,
        dt=scenario.time.tick,
        day=scenario.time.day,
        pace_of_life=scenario.time.pace_of_life,
        left=float(scenario.map.origin[0]),
        top=float(scenario.map.origin[1]),
        scale=float(scenario.map.scale),
        edge_tolerance=units.edge_tolerance(scenario.map),
        last_x=units.just_under(scenario.map.width),
        last_y=units.just_under(scenario.map.height),
        population_limit=scenario.limits.population,
        species_limit=scenario.limits.species,
        species_ticks=scenario.ticks(scenario.species.interval),
        sample_ticks=scenario.ticks(scenario.time.history_interval),
        species=np.zeros(1, record_type(Species)),
        climate=np.zeros(1, record_type(Climate)),
        carcass=names.things.index("carcass"),
        wall=names.terrain.index(BLOCKED),
        water=names.terrain.index("water"),
        is_shuffled=scenario.is_shuffled,
        has_genotypes=scenario.has_genotypes,
        is_cold=any(tile.cold for tile in scenario.terrain.values()),
        has_uneven_needs=any(
            need.law in UNEVEN_LAWS for it in biologies for need in it.needs.values()
        ),
        fences=len(scenario.fences),
        minds_footing=gaits > 1 or bool(scenario.fences) or has_beds,
        largest_litter=scenario.largest_litter,
        most_drops=max((it.drops[1] for it in scenario.spawners.values()), default=0),
        feature_creatures=sum(it.most_creatures(scenario) for it in features.on_in(scenario)),
        feature_things=sum(it.most_things(scenario) for it in features.on_in(scenario)),
        no_values=np.full(len(names.genes), np.nan),
        kinds=table(KindParams, kinds),
        sorts=table(SortParams, sorts),
        relations=table(Relation, sorts, sorts),
        attitudes=table(Relation, kinds, len(scenario.named_actors)),
        parts=table(PartParams, kinds, max(len(biology.parts) for biology in biologies)),
        figures=table(Trait, kinds, len(ALL_FEATURES)),
        likenesses=table(Likeness, kinds, max(len(likenesses(scenario, it)) for it in biologies)),
        genes=table(GeneParams, kinds, len(names.genes)),
        gene_weights=np.zeros((kinds, len(names.genes)), np.float32),
        preferences=table(Trait, kinds, len(names.genes)),
        **tables_of_loci(scenario, names),
        needs=table(NeedParams, kinds, len(names.needs)),
        actions=table(ActionParams, kinds, len(names.actions)),
        fulfils=np.zeros((kinds, len(names.actions), len(names.needs)), np.float32),
        terrains=table(TerrainParams, len(names.terrain)),
        gaits=table(GaitParams, gaits),
        footing=np.zeros((gaits, len(names.terrain)), np.int8),
        places=np.ones((1 + len(names.places), len(names.terrain)), bool),
        knacks=table(Knack, kinds, max(len([*gaits_of(scenario, it)]) for it in names.kinds)),
        speeds=table(Trait, kinds, len(names.terrain)),
        things=table(ThingParams, len(names.things)),
        tastes=table(Trait, kinds, len(names.things)),
        guts=table(Trait, kinds, places),
        overlaps=np.zeros((kinds, places, places)),
        plants=table(PlantParams, len(scenario.plants)),
        points=table(Trait, 0),
        spawners=table(SpawnerParams, len(names.spawners)),
        beds=np.zeros((len(names.things), len(names.terrain)), bool),
        soils=np.zeros((len(names.things), len(names.terrain)), bool),
    )
    builder = Builder(model, scenario, names)
    builder.fill(model.species[0], scenario.species)
    builder.fill(model.climate[0], scenario.climate)
    builder.land()
    for kind, biology in enumerate(biologies):
        builder.kind(kind, biology)
        builder.genes(kind, biology)
        builder.needs(kind, biology)
        builder.actions(kind, biology)
    fill_figures(model, scenario, builder.trait)
    fill_gaits(model, scenario, builder.trait)
    fill_guts(model, scenario, names, builder.trait)
    fill_relations(model, scenario, builder.trait)
    fill_attitudes(model, scenario, builder.trait)
    for feature in features.on_in(scenario):
        feature.adjust(builder)
    members = dataclasses.fields(features.model)
    derived = {it.name: it.metadata["make"](builder) for it in members if it.metadata}
    points: Any = np.array(builder.points, dtype_of(Trait))
    model = features.model(**model._asdict() | derived | {"points": points})
    for column in model:
        if isinstance(column, np.ndarray):
            column.flags.writeable = False
    return model


class Builder:
    """Fills the tables of a model from a scenario."""

    def __init__(self, model: Model, scenario: Scenario, names: Names) -> None:
        self.model, self.scenario, self.names = model, scenario, names
        self.points: list[tuple[int, float]] = []

    def trait(self, value: float | str) -> tuple[int, float]:
        return (self.names.genes.index(value), 0) if isinstance(value, str) else (NONE, value)

    def term(self, name: str) -> int:
        return self.names.terms.index(name) if name in self.names.terms else NONE

    def mean_ticks(self, seconds: float) -> float:
        """Of an interval that recurs. Rounded to whole ticks, it would change the rate."""
        return max(1.0, round(seconds / self.model.dt, 6))

    def fill(self, row: Any, section: Section, **coded: Any) -> None:
        """Set each field of a row from `coded`, or else from the setting of the same name."""
        for field in row.dtype.names:
            value = coded[field] if field in coded else getattr(section, field)
            if isinstance(value, Section):
                self.fill(row[field], value)
            elif isinstance(value, list):
                row[field] = (len(self.points), len(value))
                self.points += map(self.trait, value)
            else:
                row[field] = self.trait(value) if row.dtype[field].names else value

    def land(self) -> None:
        model, scenario, names = self.model, self.scenario, self.names
        patches = {name: place for place, name in enumerate(patchy(scenario.terrain))}
        for code, (name, terrain) in enumerate(scenario.terrain.items()):
            colour = tuple(byte / 255 for byte in bytes.fromhex(terrain.colour[1:]))
            lowest, highest = terrain.elevation
            band = {"lowest": lowest, "highest": highest, "patches": patches.get(name, NONE)}
            self.fill(model.terrains[code], terrain, colour=colour, **band)
        for place, name in enumerate(names.places, 1):
            model.places[place] = np.isin(names.terrain, visited_by(scenario.terrain, name))
        model.beds[:] = model.terrains["walkable"]
        for code, name in enumerate(names.things):
            if food := scenario.foods.get(name):
                model.beds[code] = np.isin(names.terrain, food.lies_on(scenario.terrain))
                self.fill(
                    model.things[code],
                    food,
                    layer=ThingLayer[food.diet.upper()],
                    smallest=food.suits[0],
                    largest=food.suits[1],
                    offers=NONE,
                    least_energy=0,
                    is_alive=False,
                )
            else:
                offers = names.actions.index(scenario.objects[name].offers)
                thing = model.things[code : code + 1]
                thing["layer"], thing["offers"], thing["lasts"] = ThingLayer.OBJECTS, offers, 1
        model.soils[:] = model.beds
        for code, plant in enumerate(scenario.plants.values()):
            self.fill(
                model.plants[code],
                plant,
                lowest=plant.elevation[0],
                highest=plant.elevation[1],
                driest=plant.moisture[0],
                wettest=plant.moisture[1],
                regrowth=plant.regrowth * model.pace_of_life,
                food=names.things.index(plant.food),
            )
        for code, spawner in enumerate(scenario.spawners.values()):
            self.fill(
                model.spawners[code],
                spawner,
                nearest=spawner.radius[0],
                furthest=spawner.radius[1],
                ticks=self.mean_ticks(spawner.interval / model.pace_of_life),
                fewest=spawner.drops[0],
                most=spawner.drops[1],
                food=names.things.index(spawner.food),
            )

    def kind(self, kind: int, biology: Biology) -> None:
        scenario, names = self.scenario, self.names
        founders, pace = scenario.kinds[names.kinds[kind]], scenario.time.pace_of_life
        checks = biology.mortality.interval / pace
        matings = (name for name, action in biology.actions.items() if action.properties.breeds)
        feasts = (name for name, action in biology.actions.items() if action.diet == "prey")
        self.fill(
            self.model.kinds[kind],
            biology,
            youngest=founders.relative_age[0],
            oldest=founders.relative_age[1],
            emptiest=founders.levels[0],
            fullest=founders.levels[1],
            think_ticks=self.mean_ticks(biology.mind.interval),
            wait_ticks=self.mean_ticks(biology.mind.wait_interval),
            mortality_ticks=scenario.ticks(checks) if checks else 0,
            scorer=Scorer[biology.mind.scorer.upper()],
            **SCORERS[biology.mind.scorer]._asdict(),
            mating=next((names.actions.index(name) for name in matings), NONE),
            feasting=next((names.actions.index(name) for name in feasts), NONE),
            chooses_by_energy=biology.diet.choice == "energy",
            rivals_are_mates=biology.comfort.rivalry == "mates",
            swims=biology.moving.way == "swim",
            has_preferences=any(biology.breeding.preferences.values()),
        )
        self.model.kinds["mortality"]["interval"][kind] = checks
        self.model.kinds["breeding"]["incubation"][kind] /= pace
        self.model.parts[kind]["gene"] = NONE
        for code, (name, part) in enumerate(biology.parts.items()):
            effects = tuple(part.effects.get(effect, 1) for effect in EFFECTS)
            self.model.parts[kind, code] = names.genes.index(name), part.upkeep, effects

    def genes(self, kind: int, biology: Biology) -> None:
        rows, names, genetics = self.model.genes[kind], self.names.genes, biology.genetics
        rows["budget"] = rows["at_most"] = rows["sex"] = NONE
        total_weight = math.fsum(gene.weight for gene in biology.genes.values())
        budgets: dict[str, int] = {}
        groups: dict[str, int] = {}
        for code, name in enumerate(names):
            liking = biology.breeding.preferences.get(name, 0)
            self.model.preferences[kind, code] = self.trait(liking)
            if not (gene := biology.genes.get(name)):
                continue
            low, high = gene.range
            if np.float32(high) - np.float32(low) > 1e-30 and total_weight > 0:
                self.model.gene_weights[kind, code] = gene.weight / total_weight / (high - low)
            own_size = gene.mutation_size is not None
            self.fill(
                rows[code],
                gene,
                low=low,
                high=high,
                start_low=(gene.start or gene.range)[0],
                start_high=(gene.start or gene.range)[1],
                mutation_size=gene.mutation_size if own_size else genetics.mutation_size,
                budget=budgets.setdefault(gene.budget, code) if gene.budget else NONE,
                group=groups.setdefault(gene.group, code) if gene.group else code,
                at_most=names.index(gene.at_most) if gene.at_most else NONE,
                sex=Sex[gene.sex.upper()] if gene.sex else NONE,
                unexpressed=gene.in_other_sex,
                blends=gene.crossover == "blend",
                shuffled=gene.group is not None and gene.group == genetics.shuffled,
                present=True,
            )

    def needs(self, kind: int, biology: Biology) -> None:
        for code, name in enumerate(self.names.needs):
            need = biology.needs.get(name, _ABSENT_NEED)
            self.fill(
                self.model.needs[kind, code],
                need,
                dynamics=NeedDynamics[need.law.upper()],
                cause=cause_of(self.scenario, self.names, name, need),
                term=self.term(f"need_{name}"),
                falls=need.law in FALLING_LAWS,
                fatal=bool(need.fatal),
                vital=bool(need.fatal) or (need.law == "stores" and biology.body.starves),
                present=name in biology.needs,
            )

    def actions(self, kind: int, biology: Biology) -> None:
        names = self.names
        strikes = [it.reach for it in biology.actions.values() if it.properties.attacks]
        for name, action in biology.actions.items():
            code, verb = names.actions.index(name), action.properties
            food = ThingLayer.PLANTS if action.diet == "plants" else ThingLayer.CARRION
            pleases = any(amount > 0 for amount in action.fulfils.values())
            self.fill(
                self.model.actions[kind, code],
                action,
                **{flag.name: getattr(verb, flag.name) for flag in dataclasses.fields(VerbFlags)},
                verb=Verb[action.verb.upper()],
                target=verb.target,
                stretch=max([action.reach, *strikes * (action.diet != "plants")]),
                role=Role[verb.role.upper()],
                pose=POSES.index(action.pose),
                need=names.needs.index(action.need) if action.need else NONE,
                diet=Diet[action.diet.upper()],
                place=1 + names.places.index(action.terrain) if action.terrain else NONE,
                terrain=names.terrain.index(action.terrain) if action.terrain else NONE,
                layer=ThingLayer.OBJECTS if verb.target == Target.OBJECT else food,
                targets=min(action.targets, biology.mind.best_of),
                exclusive=action.exclusive or verb.exclusive,
                fallback=not (
                    action.need or pleases or verb.target in (Target.THREAT, Target.UNKNOWN)
                ),
                has_effect=verb.settles
                or bool(action.fulfils)
                or SCORERS[biology.mind.scorer].sees_through,
                present=True,
            )
            expected = {action.need: 1.0} if action.need else {}
            for need, amount in (expected | action.fulfils).items():
                self.model.fulfils[kind, code, names.needs.index(need)] = amount
