"""Settings of fences."""

from collections.abc import Iterable
from typing import Any

from wildkin.scenario import units
from wildkin.scenario.fields import Colour, Name, Point, Section, check_name, require, setting
from wildkin.scenario.hooks import Footprint, Scope
from wildkin.scenario.problems import SettingError


class Fence(Section):
    """A type of fence. It runs along the edges of tiles, and takes no room. It stops every bite,
    and every creature that can't fly, jump it or pass through it."""

    max_rows = 16

    height: float = setting(1, "A creature with a lower moving.jump is stopped.", (0.01, 100))
    passable: list[Name] = setting([], "The kinds that go under or through it.")
    colour: Colour = setting("#8a6644", "Its colour in the game.")
    lines: list[list[Point]] = setting(
        [], "Where it stands at the start: lists of points to join, in the host's units."
    )

    def check_in(self, scope: Scope) -> None:
        for kind in self.passable:
            check_name(kind, scope.scenario.kinds, f"{scope.key}.passable", "kind")
        key = f"{scope.key}.lines"
        for line in self.lines:
            try:
                posts = {units.corner(scope.scenario.map, *point) for point in line}
            except SettingError as error:
                raise SettingError(tuple(key.split(".")), error.problem) from None
            require(len(posts) > 1, key, "has a line of no length. Give points a tile apart.")

    def fixed_changes(self, scope: Scope, old: Any) -> Iterable[str]:
        was = old.fences.get(scope.key.removeprefix("fences."))
        return () if self.lines == (was.lines if was else []) else [f"{scope.key}.lines"]

    def footprint(self, scope: Scope) -> Footprint:
        land = scope.scenario.map
        is_first = scope.key == f"fences.{next(iter(scope.scenario.fences))}"
        return Footprint(world_bytes=2 * (land.width + 1) * (land.height + 1) * is_first)
