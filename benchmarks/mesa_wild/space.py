"""Finding neighbours. Mesa's continuous spaces measure the distance to every agent for each query,
so agents keep exact positions, and a coarse grid serves as their index."""

import math

from mesa.discrete_space import CellAgent, OrthogonalMooreGrid

CELL = 4  # tiles


class Layer(OrthogonalMooreGrid):
    def __init__(self, width: int, height: int, random) -> None:
        super().__init__((math.ceil(width / CELL), math.ceil(height / CELL)), random=random)

    def near(self, x: float, y: float, radius: float) -> list[tuple[float, "Placed"]]:
        """Each agent within the radius, with its distance."""
        across, down = self.dimensions
        columns = range(max(0, int((x - radius) / CELL)), min(across, int((x + radius) / CELL) + 1))
        lines = range(max(0, int((y - radius) / CELL)), min(down, int((y + radius) / CELL) + 1))
        return [
            (distance, agent)
            for column in columns
            for line in lines
            for agent in self[column, line].agents
            if (distance := math.hypot(agent.x - x, agent.y - y)) <= radius
        ]


class Placed(CellAgent):
    def __init__(self, model, layer: Layer, x: float, y: float) -> None:
        super().__init__(model)
        self.layer, self.alive = layer, True
        self.x, self.y = x, y
        self.cell = layer[int(x / CELL), int(y / CELL)]

    def place(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        coordinate = (int(x / CELL), int(y / CELL))
        if coordinate != self.cell.coordinate:
            self.cell = self.layer[coordinate]

    def remove(self) -> None:
        self.alive = False
        super().remove()
