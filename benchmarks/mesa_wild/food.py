import math

import mesa

from benchmarks.mesa_wild.space import Placed


class Food(Placed):
    """An apple or a carcass. The fresh part of a kill is for hunters alone."""

    def __init__(self, model, name: str, x: float, y: float, energy: float, fresh: float = 0):
        rule = model.rules.foods[name]
        super().__init__(model, model.larders[rule.diet], x, y)
        self.energy, self.fresh = energy, fresh
        self.loss = energy * model.dt / rule.lasts
        self.stale_at = model.now + model.rules.body.fresh_for

    def edible(self, diet: str) -> float:
        return self.fresh if diet == "prey" else self.energy - self.fresh

    def bite(self, diet: str, most: float) -> float:
        amount = min(most, self.edible(diet))
        self.energy -= amount
        if diet == "prey":
            self.fresh -= amount
        if self.energy < 1e-9:
            self.remove()
        return amount

    def rot(self) -> None:
        if self.energy <= self.loss:
            self.remove()
            return
        if self.fresh:
            self.fresh *= 1 - self.loss / self.energy if self.model.now < self.stale_at else 0
        self.energy -= self.loss


class Tree(mesa.Agent):
    def __init__(self, model, name: str, x: float, y: float) -> None:
        super().__init__(model)
        self.rule, self.x, self.y = model.rules.spawners[name], x, y
        self.next_drop = self.random.uniform(0, self.rule.interval)

    def grow(self) -> None:
        if self.model.now < self.next_drop:
            return
        self.next_drop += self.rule.interval
        for _ in range(8):
            angle, away = self.random.uniform(0, math.tau), self.random.uniform(*self.rule.radius)
            x, y = self.x + away * math.cos(angle), self.y + away * math.sin(angle)
            if self.model.land.is_open(x, y):
                food = self.rule.food
                Food(self.model, food, x, y, self.model.rules.foods[food].energy)
                return
