"""Tiles, and ways over them."""

import math
from collections import deque

import numpy as np

Tile = tuple[int, int]
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Land:
    """Nested lists, as reading one number from a NumPy array is several times slower."""

    def __init__(self, terrain: np.ndarray, rules: dict) -> None:
        self.height, self.width = terrain.shape
        self.tiles = [[rules[name] for name in line] for line in terrain]
        dry = {(x, y) for (y, x), name in np.ndenumerate(terrain) if rules[name].walkable}
        self.dry = dry
        water = {(x, y) for y, x in np.argwhere(terrain == "water").tolist()}
        shore = [(x, y) for x, y in dry if any((x + i, y + j) in water for i, j in STEPS)]
        self.steps_to_shore = self.flood(shore, lambda tile: True)

    def is_open(self, x: float, y: float) -> bool:
        return x >= 0 and y >= 0 and (int(x), int(y)) in self.dry

    def is_clear(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether a straight walk stays on dry land."""
        if not self.is_open(to_x, to_y):
            return False
        column, line, last_column, last_line = int(x), int(y), int(to_x), int(to_y)
        east, south = (1 if to_x > x else -1), (1 if to_y > y else -1)
        across, down = abs(to_x - x), abs(to_y - y)
        to_side, to_end = abs(column + (east > 0) - x), abs(line + (south > 0) - y)
        while (column, line) != (last_column, last_line):
            if line == last_line or (column != last_column and to_side * down < to_end * across):
                column, to_side = column + east, to_side + 1
            else:
                line, to_end = line + south, to_end + 1
            if (column, line) not in self.dry:
                return False
        return True

    def flood(self, sources: list[Tile], allowed, until: Tile | None = None) -> dict[Tile, int]:
        steps, queue = dict.fromkeys(sources, 0), deque(sources)
        while queue and until not in steps:
            x, y = here = queue.popleft()
            for i, j in STEPS:
                tile = (x + i, y + j)
                if tile not in steps and tile in self.dry and allowed(tile):
                    steps[tile] = steps[here] + 1
                    queue.append(tile)
        return steps

    def way_round(self, start: Tile, goal: Tile, margin: int) -> dict[Tile, int] | None:
        left, right = min(start[0], goal[0]) - margin, max(start[0], goal[0]) + margin
        top, bottom = min(start[1], goal[1]) - margin, max(start[1], goal[1]) + margin
        steps = self.flood([goal], lambda t: left <= t[0] <= right and top <= t[1] <= bottom, start)
        return steps if start in steps else None

    def waypoint(self, steps: dict[Tile, int], x: float, y: float, random) -> tuple[float, float]:
        """The furthest of the next eight tiles downhill that is in a clear line."""
        here, way = (int(x), int(y)), (x, y)
        for ahead in range(8):
            around = [(here[0] + i, here[1] + j) for i, j in STEPS]
            nearer = [tile for tile in around if steps.get(tile, math.inf) < steps[here]]
            if not nearer:
                break
            here = random.choice(nearer)
            if ahead and not self.is_clear(x, y, here[0] + 0.5, here[1] + 0.5):
                break
            way = (here[0] + 0.5, here[1] + 0.5)
        return way
