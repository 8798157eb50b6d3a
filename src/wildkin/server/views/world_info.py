"""A world's rules and names."""

from wildkin.engine.codes import EventType, Guild, labels
from wildkin.features.calls.tables import Call
from wildkin.features.emotions.tables import Emotion
from wildkin.features.memory.feature import MEMORY
from wildkin.records.frames.picture import frame_words
from wildkin.scenario.schema import Scenario
from wildkin.server.protocol.replies import (
    ActionInfo,
    ChallengeCard,
    ChartInfo,
    GeneInfo,
    KindInfo,
    ScentInfo,
    SpawnerInfo,
    TerrainInfo,
    ThingInfo,
    WorldInfo,
)
from wildkin.server.views.figures import source_of
from wildkin.server.views.gene_limits import gene_limits
from wildkin.sim.body.settings import FEATURES, POSES
from wildkin.simulation import Simulation


def world_info(game_id: str, world: Simulation) -> WorldInfo:
    scenario, names = world.scenario, world.engine.names
    biologies = scenario.biologies
    everyone = (scenario, *reversed(biologies.values()))
    poses = {name: action.pose for rules in everyone for name, action in rules.actions.items()}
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
            name=name, diet=None, pose=poses[scenario.objects[name].offers], is_fungus=False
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
        ],
        terrain=[
            TerrainInfo(name=name, colour=it.colour, walkable=it.walkable, cover=it.cover)
            for name, it in scenario.terrain.items()
        ],
        things=things,
        spawners=[
            SpawnerInfo(name=name, food=spawner.food) for name, spawner in scenario.spawners.items()
        ],
        scents=[ScentInfo(name=name, about=it.about) for name, it in scenario.scents.items()],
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
        words={name: list(it) for name, it in frame_words(world.engine.features, names).items()},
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


def _genes(scenario: Scenario, kind: str) -> list[GeneInfo]:
    biology = scenario.biologies[kind]
    return [
        GeneInfo(
            name=name,
            about=gene.about,
            range=list(gene.range),
            shows_as=[part for part in ("height", *FEATURES) if source_of(biology, part) == name],
            limits=gene_limits(scenario, kind, name),
        )
        for name, gene in biology.genes.items()
    ]
