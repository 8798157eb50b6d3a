"""A run as a moving picture: the map above, and the populations below."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from wildkin.plot.groups import keys_of
from wildkin.plot.land import Crowd, Ground, add_title, draw_map
from wildkin.plot.style import INK, styled
from wildkin.plot.timelines import populations
from wildkin.plot.trends import time_unit
from wildkin.runtime.files import replacing
from wildkin.runtime.seals import BLANK_SEAL, seal
from wildkin.runtime.tables import Array
from wildkin.world import World

MAX_FRAMES = 120
FRAME_MS, LAST_FRAME_MS = 100, 1500
_ACROSS, _PICTURE = 9, 5.5  # inches, at 100 pixels each: a frame's width, and the map's


class Shot(NamedTuple):
    tick: int
    time: float
    ground: Ground
    crowd: Crowd

    @classmethod
    def of(cls, world: World) -> Self:
        return cls(world.tick, world.time, Ground.of(world), Crowd.of(world, "species"))

    def write(self, path: Path) -> None:
        picture, colours, extent, unit = self.ground
        facts = self.tick, self.time, picture.shape, colours, extent, unit, self.crowd.total
        with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            archive.writestr("facts", json.dumps(facts))
            archive.writestr("picture", picture.tobytes())
            archive.writestr("creatures", self.crowd.creatures.write_ipc(None).getvalue())
            archive.writestr("spawners", self.crowd.spawners.write_ipc(None).getvalue())

    @classmethod
    def read(cls, path: Path) -> Self:
        with ZipFile(path) as archive:
            tick, time, shape, colours, extent, unit, total = json.loads(archive.read("facts"))
            picture = np.frombuffer(archive.read("picture"), np.uint8).reshape(shape)
            creatures, spawners = (
                pl.read_ipc(archive.read(it)) for it in ("creatures", "spawners")
            )
        ground = Ground(picture, colours, tuple(extent), unit)
        return cls(tick, time, ground, Crowd(creatures, spawners, total))


class Animation:
    """Keeps a sample of each moment, and draws them at the end, when all the species are known."""

    def __init__(self, world: World, end: int, path: Path, earlier: Sequence[Shot] = ()) -> None:
        """Until the tick `end`, as a GIF or a WebP by the path's suffix.

        It begins now, or with the `earlier` shots of an animation that was cut short.
        """
        self._world, self._path, self.shots = world, path, list(earlier) or [Shot.of(world)]
        start, gaps = self.shots[0].tick, MAX_FRAMES - 1
        ticks = {start + (end - start) * gap // gaps for gap in range(1, MAX_FRAMES)}
        self._ticks = sorted(tick for tick in ticks if tick >= world.tick)

    def following(self, step_to: Callable[[World, int], Iterator[None]]) -> Iterator[None]:
        """Step to the end, with a stop for each frame. It yields whenever `step_to` does."""
        for tick in self._ticks:
            yield from step_to(self._world, tick)
            self._shoot()

    def _shoot(self) -> None:
        if self.shots[-1].tick < self._world.tick:
            self.shots.append(Shot.of(self._world))

    @styled()
    def write(self) -> None:
        self._shoot()  # if the run was stopped early
        draw = Screen(self._world, self.shots).draw
        # One palette keeps the land from shimmering, and a frame to a byte a pixel.
        ends = np.vstack([draw(self.shots[0]), draw(self.shots[-1])])
        palette = Image.fromarray(ends).quantize(method=Image.Quantize.MAXCOVERAGE)
        first, *rest = (
            Image.fromarray(draw(shot)).quantize(palette=palette, dither=Image.Dither.NONE)
            for shot in self.shots
        )
        durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
        with replacing(self._path) as draft:
            first.save(
                draft,
                self._path.suffix[1:].upper(),
                save_all=True,
                append_images=rest,
                duration=durations if rest else LAST_FRAME_MS,
                loop=0,
                lossless=True,
                comment=BLANK_SEAL,  # for a GIF
                xmp=f"<!-- {BLANK_SEAL} -->".encode(),  # for a WebP
            )
            seal(draft)


class Screen:
    """One figure, on which each shot is drawn in turn."""

    def __init__(self, world: World, shots: list[Shot]) -> None:
        self._keys, self._title = keys_of(world, "species"), world.scenario.name
        self._most = max(shot.crowd.total for shot in shots)  # so that marks keep one size
        ground = shots[-1].ground
        key = 0.22 * (2 + len(self._keys) + len(ground.colours))
        high = min(_PICTURE, max(_PICTURE * ground.aspect, key))
        figure = Figure((_ACROSS, high + 2.5), dpi=100)
        self._canvas = FigureCanvasAgg(figure)

        def panel(bottom: float, height: float) -> Axes:
            """Place axes, in inches. An automatic layout would shift with the key's numbers."""
            box = np.array([[0.9, bottom], [_PICTURE, height]]) / figure.get_size_inches()
            return figure.add_axes(tuple(box.flat))

        self._map, chart = panel(2.15, high), panel(0.5, 1.1)
        self._map.set_anchor("NW")
        populations(world, ax=chart)
        if legend := chart.get_legend():
            legend.remove()
        self._unit = time_unit(world.time)[1]
        self._now = chart.axvline(world.time / self._unit, color=INK, linewidth=1)

    def draw(self, shot: Shot) -> Array:
        """A shot's pixels, as [y, x, red, green or blue]."""
        for artist in (*self._map.images, *self._map.lines):
            artist.remove()
        crowd = shot.crowd._replace(total=self._most)
        draw_map(self._map, shot.ground, crowd, self._keys, every_key=True)
        add_title(self._map, self._title, shot.time)
        self._now.set_xdata([shot.time / self._unit] * 2)
        self._canvas.draw()  # type: ignore[no-untyped-call]
        return np.array(self._canvas.buffer_rgba())[..., :3]  # type: ignore[no-untyped-call]
