"""A small scene for each emotion. Its counterpart differs in one circumstance."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wildkin.commands import Edit, Move, PickUpThing, PlaceFood, Remove, Spawn
from wildkin.experiments.runs import Run
from wildkin.world import World

CLEARING = Path(__file__).with_name("clearing.toml")
MINDS = {"grazer": "threshold", "orphib": "utility"}
_MIDDLE = 20.0
_OUT_OF_SIGHT = 14  # tiles


class Stage:
    """One sated creature, which stands still until it has cause to move.

    The seed sets how hungry it will get, and the bearing along which everything is laid out.
    """

    def __init__(self, kind: str, seed: int) -> None:
        self.world, self.kind = World(CLEARING, seed, overrides={"actions.roam.pace": 0}), kind
        self.bearing, self.hunger = np.random.default_rng(seed).uniform((0, 0.3), (math.tau, 0.6))
        self.id = self.spawn(kind, 0)
        self.peaks: dict[str, float] = {}

    def spot(self, tiles: float) -> tuple[float, float]:
        return _MIDDLE + tiles * math.cos(self.bearing), _MIDDLE + tiles * math.sin(self.bearing)

    def spawn(self, kind: str, tiles: float, hunger: float = 1) -> int:
        x, y = self.spot(tiles)
        return self.world.apply(Spawn(kind=kind, x=x, y=y, needs={"hunger": hunger}))[0]

    def apple(self, tiles: float, to: int | None = None) -> None:
        x, y = self.spot(tiles)
        self.world.apply(PlaceFood(food="apple", x=x, y=y, to=to))

    def hide_apple(self) -> None:
        self.world.apply(PickUpThing(id=self.world.food()["id"][0]))

    def move(self, tiles: float) -> None:
        x, y = self.spot(tiles)
        self.world.apply(Move(id=self.id, x=x, y=y))

    def starve(self) -> None:
        self.world.apply(Edit(id=self.id, needs={"hunger": self.hunger}))

    def play(self, seconds: float) -> None:
        """Note the most that it comes to feel of each emotion."""
        for _ in range(self.world.scenario.ticks(seconds)):
            self.world.step()
            for felt in self.world.explain(self.id).emotions:
                self.peaks[felt.emotion] = max(felt.intensity, self.peaks.get(felt.emotion, 0))


def _gift(stage: Stage, hungry: bool) -> None:
    if hungry:
        stage.starve()
    stage.apple(0.5, to=stage.id)
    stage.play(1)


def _queue(stage: Stage, taken: bool) -> None:
    stage.apple(0.5)
    stage.spawn(stage.kind, 1, hunger=0.3 if taken else 1)
    stage.play(0.4)
    stage.starve()
    stage.play(1.4)


def _errand(stage: Stage, seen: bool, gone: bool = False) -> None:
    stage.apple(-2 if seen else -8)
    stage.play(1)
    stage.move(_OUT_OF_SIGHT)
    if gone:
        stage.hide_apple()
    stage.starve()
    stage.play(10)


def _return(stage: Stage, gone: bool) -> None:
    stage.apple(-1)
    stage.play(1)
    stage.move(_OUT_OF_SIGHT)
    if gone:
        stage.hide_apple()
    stage.world.run(0.5)
    stage.move(0)
    stage.play(1)


def _stranger(stage: Stage, hunter: bool) -> None:
    stage.spawn("hunter" if hunter else stage.kind, 2)
    stage.play(1)


def _escape(stage: Stage, leaves: bool) -> None:
    hunter = stage.spawn("hunter", 1)
    stage.play(0.4)
    if leaves:
        stage.world.apply(Remove(id=hunter))
    stage.play(1)


class Scene(NamedTuple):
    play: Callable[[Stage, bool], None]  # with False, the counterpart
    staged: str
    counterpart: str


SCENES = {
    "happiness": Scene(_gift, "it is hungry and is given an apple", "it is full"),
    "unhappiness": Scene(_queue, "another is eating the apple that it wants", "the other is full"),
    "hope": Scene(_errand, "it is hungry and remembers an apple", "it never saw the apple"),
    "fear": Scene(_stranger, "a hunter appears", "one of its own kind does"),
    "surprise": Scene(_return, "it is full, and an apple that it saw has gone", "that is there"),
    "relief": Scene(_escape, "the hunter that it runs from vanishes", "the hunter stays"),
    "disappointment": Scene(
        lambda stage, gone: _errand(stage, True, gone),
        "it goes back for an apple, which has gone",
        "the apple is there",
    ),
}


def felt_in(emotion: str, kind: str, seed: int, staged: bool) -> dict[str, float]:
    """The peak of every emotion in one's scene, or in its counterpart."""
    stage = Stage(kind, seed)
    SCENES[emotion].play(stage, staged)
    return stage.peaks


def play_all(seed: int, staged: bool) -> Run:
    """Of the two minds, it reports the one that is worse for the claim."""
    worse = min if staged else max
    return Run(
        {
            emotion: worse(felt_in(emotion, kind, seed, staged).get(emotion, 0.0) for kind in MINDS)
            for emotion in SCENES
        }
    )
