"""A sheepdog trial: drive wild grazers into the pen before the time is up.

    pip install pygame-ce
    python sheepdog.py

Arrows or WASD run, space barks, and pointing at a creature shows its reasons.
"""

import math
import sys

import numpy as np
import pygame
from pygame import Vector2

import wildkin
from wildkin.commands import PlaceActor, Remove

WINDOW = Vector2(960, 640)
TILE = 24  # pixels, which are this game's units
RUN = 5 * TILE  # a second
FEARED_WITHIN, BARK_REACH = 3 * TILE, 7 * TILE
PEN_RADIUS = 2 * TILE
SECONDS, TO_WIN = 120, 15
PASTURE = {
    "map": {"width": 64, "height": 48, "scale": TILE, "sea_level": 0.05},
    "kinds": {"hunter": False, "scavenger": False},
}


class Trial:
    def __init__(self, seed: int) -> None:
        self.world = wildkin.World("wild", seed, overrides=PASTURE)
        self.terrain = self.world.terrain()
        self.frame = self.world.advance(0)
        # Wherever a creature stands is dry land, so the first two give the dog and the pen a place.
        self.dog, self.pen = (Vector2(self.frame.x[n], self.frame.y[n]) for n in (0, 1))
        self.penned = 0
        self.barking = False

    @property
    def camera(self) -> Vector2:
        return self.dog - WINDOW / 2

    @property
    def is_over(self) -> bool:
        return self.penned >= TO_WIN or self.world.time >= SECONDS

    def can_stand(self, spot: Vector2) -> bool:
        row, column = int(spot.y // TILE), int(spot.x // TILE)
        rows, columns = self.terrain.shape
        return 0 <= row < rows and 0 <= column < columns and self.terrain[row, column] != "water"

    def update(self, seconds: float, way: Vector2, barking: bool) -> None:
        stride = way.normalize() * RUN * seconds if way else way
        for step in (Vector2(stride.x, 0), Vector2(0, stride.y)):
            if self.can_stand(self.dog + step):
                self.dog += step
        self.barking = barking
        radius = BARK_REACH if barking else FEARED_WITHIN
        self.world.apply(
            PlaceActor(name="dog", x=self.dog.x, y=self.dog.y, role="threat", radius=radius)
        )
        left, top = self.camera - (TILE, TILE)
        right, bottom = self.camera + WINDOW + (TILE, TILE)
        frame = self.frame = self.world.advance(seconds, area=(left, top, right, bottom))
        in_pen = np.hypot(frame.x - self.pen.x, frame.y - self.pen.y) < PEN_RADIUS
        for creature in frame.id[in_pen & (frame.action == "flee")]:
            self.world.apply(Remove(id=creature))
            self.penned += 1

    def reasons(self, pointer: Vector2) -> str:
        away = np.hypot(self.frame.x - pointer.x, self.frame.y - pointer.y)
        if not len(away) or away.min() > TILE:
            return ""
        try:
            return str(self.world.explain(self.frame.id[away.argmin()]))
        except wildkin.WildkinError:  # it has just been penned
            return ""


def paint_ground(trial: Trial) -> pygame.Surface:
    rows, columns = trial.terrain.shape
    ground = pygame.Surface((columns * TILE, rows * TILE))
    for (row, column), name in np.ndenumerate(trial.terrain):
        colour = trial.world.scenario.terrain[name].colour
        ground.fill(colour, (column * TILE, row * TILE, TILE, TILE))
    pygame.draw.circle(ground, "wheat", trial.pen, PEN_RADIUS)
    pygame.draw.circle(ground, "saddlebrown", trial.pen, PEN_RADIUS, 4)
    return ground


def draw(screen: pygame.Surface, ground: pygame.Surface, font: pygame.Font, trial: Trial) -> None:
    frame, camera, dog = trial.frame, trial.camera, WINDOW / 2
    screen.fill("black")
    screen.blit(ground, -camera)
    for x, y in zip(frame.things.x, frame.things.y, strict=True):
        pygame.draw.circle(screen, "firebrick", (x, y) - camera, 3)
    for n in range(len(frame)):
        body, size = (frame.x[n], frame.y[n]) - camera, 2 + frame.height[n] / 3
        head = body + Vector2(size, 0).rotate_rad(frame.heading[n])
        outline = "white" if frame.action[n] == "flee" else "black"
        pygame.draw.circle(screen, outline, body, size + 2)
        pygame.draw.circle(screen, 255 * frame.colour[n], body, size)
        pygame.draw.circle(screen, "black", head, size / 2)
    pygame.draw.circle(screen, "black", dog, 10)
    pygame.draw.circle(screen, "white", dog, 5)
    if trial.barking:
        pygame.draw.circle(screen, "white", dog, BARK_REACH, 1)
    if to_pen := trial.pen - trial.dog:
        pygame.draw.circle(screen, "saddlebrown", dog + to_pen.normalize() * TILE, 4)

    status = f"{math.ceil(SECONDS - trial.world.time)} s left. The brown dot points to the pen."
    if trial.is_over:
        status = "Well done!" if trial.penned >= TO_WIN else "Time is up."
    reasons = trial.reasons(camera + pygame.mouse.get_pos())
    text = f"Penned {trial.penned} of {TO_WIN}. {status}\n{reasons}".strip()
    screen.blit(font.render(text, True, "white", "black", int(WINDOW.x) - 16), (8, 8))


def main(seed: int = 1) -> None:
    print("Loading. The first time, Wildkin compiles its engine, which can take a minute.")
    trial = Trial(seed)
    pygame.init()
    pygame.display.set_caption("Sheepdog")
    screen, clock = pygame.display.set_mode(WINDOW), pygame.Clock()
    ground, font = paint_ground(trial), pygame.Font(None, 22)
    while not pygame.event.get(pygame.QUIT):
        pygame.event.clear()
        seconds, down = min(clock.tick(60) / 1000, 0.1), pygame.key.get_pressed()
        east = (down[pygame.K_RIGHT] or down[pygame.K_d]) - (
            down[pygame.K_LEFT] or down[pygame.K_a]
        )
        south = (down[pygame.K_DOWN] or down[pygame.K_s]) - (down[pygame.K_UP] or down[pygame.K_w])
        if not trial.is_over:
            trial.update(seconds, Vector2(east, south), down[pygame.K_SPACE])
        draw(screen, ground, font, trial)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
