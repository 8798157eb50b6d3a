"""A world's rules and names."""

from collections.abc import Iterator
from typing import Any

from wildkin.engine.codes import EventType, Guild, labels
from wildkin.features.calls.tables import Call
from wildkin.features.emotions.tables import Emotion
from wildkin.features.memory.feature import MEMORY
from wildkin.records.frames.tables import frame_words
from wildkin.records.genotypes import history_names
from wildkin.runtime.words import spaced
from wildkin.scenario.fields import Section
from wildkin.scenario.schema import Biology, Scenario
from wildkin.server.protocol.replies import (
    ActionInfo,
    Belt,
    ChallengeCard,
    ChartInfo,
    FenceInfo,
    GeneInfo,
    KindInfo,
    ScentInfo,
    SeasonInfo,
    SpawnerInfo,
    TerrainInfo,
    ThingInfo,
    WorldInfo,
)
from wildkin.server.views.charts import UNITS
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.settings import ALL_FEATURES, POSES, Figure
from wildkin.simulation import Simulation


def world_info(game_id: str, world: Simulation) -> WorldInfo:
    scenario, names = world.scenario, world.engine.names
    biologies = scenario.biologies
    everyone = (scenario, *reversed(biologies.values()))
    poses = {name: action.pose for rules in everyone for name, action in rules.actions.items()}
    shelters = {
        name for it in everyone for name, act in it.actions.items() if act.verb == "shelter"
    }
    upright = all(biology.figure.stance == "upright" for biology in biologies.values())
    things = [
        ThingInfo(
            name=name,
            diet=scenario.foods[name].diet,
            pose=None,
            is_fungus=name == scenario.fungi.food,
        )
        if name in scenario.foods
        else ThingInfo(
            name=name,
            diet=None,
            pose=poses[scenario.objects[name].offers],
            is_fungus=False,
            is_home=scenario.objects[name].offers in shelters,
        )
        for name in names.things
    ]
    return WorldInfo(
        game=game_id,
        scenario=scenario.name,
        about=scenario.about,
        seed=str(world.seed),
        role="caretaker" if upright else "ecologist",
        challenge=challenge_card(scenario),
        width=scenario.map.width,
        height=scenario.map.height,
        scale=scenario.map.scale,
        origin=list(scenario.map.origin),
        tick=scenario.time.tick,
        day=scenario.time.day,
        sea_level=scenario.map.sea_level,
        knowledge=MEMORY in world.engine.enabled,
        features=[feature.name for feature in world.engine.enabled],
        charts=[
            ChartInfo(name=it.name, title=it.history.chart.title, unit=it.history.chart.unit)
            for it in world.engine.enabled
            if it.history
        ]
        + [ChartInfo(name="alleles", title="Alleles", unit=UNITS["alleles"])]
        * bool(history_names(scenario)),
        terrain=[
            TerrainInfo(
                name=name,
                colour=it.colour,
                walkable=it.walkable,
                cover=it.cover,
                depth=it.depth,
                salt=it.salt,
            )
            for name, it in scenario.terrain.items()
        ],
        things=things,
        spawners=[
            SpawnerInfo(name=name, food=spawner.food) for name, spawner in scenario.spawners.items()
        ],
        fences=[
            FenceInfo(name=name, colour=it.colour, height=it.height)
            for name, it in scenario.fences.items()
        ],
        belts=_belts(scenario),
        scents=[ScentInfo(name=name, about=it.about) for name, it in scenario.scents.items()],
        seasons=[
            SeasonInfo(name=name, days=it.days, tint=it.tint)
            for name, it in scenario.seasons.items()
        ],
        actions=[ActionInfo(name=name, pose=poses[name]) for name in names.actions],
        kinds=[
            KindInfo(
                name=name,
                about=scenario.kinds[name].about,
                stance=biology.figure.stance,
                genes=_genes(scenario, name),
            )
            for name, biology in biologies.items()
        ],
        words={name: list(it) for name, it in frame_words(names).items()},
        guilds=list(labels(Guild)),
        events=list(labels(EventType)),
        poses=list(POSES),
        emotions=list(labels(Emotion)),
        calls=list(labels(Call)),
    )


def challenge_card(scenario: Scenario) -> ChallengeCard | None:
    if not scenario.challenge:
        return None
    shown = set(ChallengeCard.model_fields)
    return ChallengeCard(**scenario.challenge.model_dump(include=shown))


def _belts(scenario: Scenario) -> list[Belt]:
    plants = [it for it in scenario.plants.values() if it.elevation != (0, 1)]
    return [
        Belt(food=it.food, terrain=_terrain_at(scenario, sum(it.elevation) / 2))
        for it in sorted(plants, key=lambda it: it.elevation, reverse=True)
    ]


def _terrain_at(scenario: Scenario, elevation: float) -> str:
    """Leaving out the sea, and terrains that come in patches."""
    first, *later = scenario.terrain
    for name in reversed(later):
        low, high = (tile := scenario.terrain[name]).elevation
        if tile.walkable and tile.share == 1 and low <= elevation <= high:
            return name
    return first


def _genes(scenario: Scenario, kind: str) -> list[GeneInfo]:
    biology = scenario.biologies[kind]
    return [
        GeneInfo(
            name=name,
            about=gene.about,
            range=list(gene.range),
            shows_as=[it for it in ("height", *ALL_FEATURES) if _source_of(biology, it) == name],
            limits=gene_limits(scenario, kind, name),
            loci=list(gene.loci),
        )
        for name, gene in biology.genes.items()
    ]


def _source_of(biology: Biology, part: str) -> Any:
    """The number or the gene's name that sets a part of the drawing."""
    return getattr(biology.figure if part in Figure.model_fields else biology.looks, part)


def gene_limits(scenario: Scenario, kind: str, name: str) -> list[str]:
    """Say what stops a gene, or the trait that it sets, short of the gene's range."""
    rules = scenario.biologies[kind]
    found = [*_on_the_gene(rules, name), *_on_its_trait(rules, name)]
    if fixed := _overruled(scenario, rules, name):
        found.append(f"Every {spaced(kind)} has the same {_listed(fixed)}, whatever this gene is.")
    return list(dict.fromkeys(found))


def _on_the_gene(rules: Biology, name: str) -> Iterator[str]:
    gene = rules.genes[name]
    others = {other: it for other, it in rules.genes.items() if other != name}
    if gene.at_most:
        yield f"If it passes {spaced(gene.at_most)}, the two swap."
    for other in (other for other, it in others.items() if it.at_most == name):
        yield f"If it falls below {spaced(other)}, the two swap."
    if sharers := [other for other, it in others.items() if it.budget and it.budget == gene.budget]:
        yield f"It shares a total of 1 with {_listed(sharers)}."
    size = rules.genetics.mutation_size if gene.mutation_size is None else gene.mutation_size
    if not (size and rules.genetics.mutation_rate):
        yield "It never mutates."


def _on_its_trait(rules: Biology, name: str) -> Iterator[str]:
    diet = rules.diet
    for action in (action for action in rules.actions.values() if action.range == name):
        if action.properties.target != Target.UNKNOWN and not rules.eyes.omniscient:
            yield "It heeds nothing that is beyond its sight, unless it knows of it."
        if action.properties.restriction:
            yield action.properties.restriction
    if name in diet.shares.values():
        yield f"Below {diet.least_share:g}, counting like foods, it leaves that food alone."
    elif name in (diet.plants, diet.carrion, diet.prey):
        yield f"Below {diet.least_share:g}, it leaves that food alone."
    if name in diet.tastes.values():
        yield f"Below {diet.least_taste:g}, it leaves that food alone."
    if name == rules.eyes.least_sight and not rules.genes[name].at_most:
        yield "It never sees further in the dark than by day."
    if name == rules.moving.steepest:
        yield "It counts as the bottom of its quarter of the range."
    if name == rules.knowledge.slots:
        yield "It counts as the nearest whole number."


def _overruled(scenario: Scenario, rules: Biology, name: str) -> list[str]:
    """The settings that the gene sets in the scenario, and a number does in this kind."""
    return [
        setting
        for table, section in rules
        if isinstance(section, Section)
        for setting, value in section
        if isinstance(value, float) and getattr(getattr(scenario, table), setting) == name
    ]


def _listed(names: list[str]) -> str:
    *first, last = map(spaced, names)
    return f"{', '.join(first)} and {last}" if first else last
