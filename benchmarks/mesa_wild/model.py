from collections import Counter

import mesa

import wildkin
from benchmarks.mesa_wild import genome
from benchmarks.mesa_wild.body import GUILD_OF_DIET
from benchmarks.mesa_wild.creature import Creature
from benchmarks.mesa_wild.food import Food, Tree
from benchmarks.mesa_wild.land import Land
from benchmarks.mesa_wild.space import Layer


class Wild(mesa.Model):
    """Goes on from the map, the food and the creatures of a world of `wild`."""

    def __init__(self, start: wildkin.World) -> None:
        super().__init__(rng=start.seed)
        self.rules = rules = start.scenario
        self.dt, self.now = rules.time.tick, 0.0
        self.thinking_steps = rules.ticks(rules.mind.interval)
        self.weights = genome.weights(rules)
        self.land = Land(start.terrain(), rules.terrain)
        size = (self.land.width, self.land.height, self.random)
        self.herds = {guild: Layer(*size) for guild in GUILD_OF_DIET.values()}
        self.larders = {diet: Layer(*size) for diet in ("plants", "carrion")}
        self.births, self.deaths = 0, Counter()
        self.datacollector = mesa.DataCollector({"guilds": Wild.guilds})

        for name, x, y in start.spawners().select("spawner", "x", "y").rows():
            Tree(self, name, x, y)
        for row in start.food().select("food", "x", "y", "energy", "fresh").rows():
            Food(self, *row)
        for row in start.creatures().to_dicts():
            genes = {name: row[f"gene_{name}"] for name in rules.genes}
            creature = Creature(self, row["kind"], genes, row["x"], row["y"])
            creature.age, creature.energy, creature.comfort = (
                row["age"],
                row["energy"],
                row["comfort"],
            )
            creature.body = min(creature.full_body, row["body"] + 1e-4)  # single precision
            creature.thirst, creature.rest = row["need_thirst"], row["need_rest"]

    @property
    def creatures(self):
        return self.agents_by_type[Creature]

    def guilds(self) -> Counter:
        return Counter(self.creatures.get("guild"))

    def step(self) -> None:
        self.agents_by_type[Food].do("rot")
        self.agents_by_type[Tree].do("grow")
        self.followers, self.finishers = [], []
        self.creatures.shuffle_do("step")
        for follower in self.followers:
            follower.act()
        for finisher in sorted(self.finishers, key=lambda it: -it.progress):
            finisher.finish()
        self.creatures.do("metabolise")
        self.now = self.steps * self.dt
        if self.steps % self.rules.ticks(self.rules.time.history_interval) == 0:
            self.datacollector.collect(self)
