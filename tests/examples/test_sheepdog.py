import numpy as np
import pygame
import pytest
from pygame import Vector2

from examples import sheepdog
from examples.sheepdog import TILE, Trial

FRAME = 1 / 30


def herd(trial):
    """Get behind the creature that is nearest to the pen, and press it."""
    frame = trial.frame
    if not len(frame):
        return trial.pen - trial.dog
    spots = [Vector2(x, y) for x, y in zip(frame.x, frame.y, strict=True)]
    spot = min(spots, key=lambda spot: spot.distance_to(trial.pen) + spot.distance_to(trial.dog))
    behind = spot + (spot - trial.pen).normalize() * 1.5 * TILE
    return behind - trial.dog if behind.distance_to(trial.dog) > 4 else Vector2()


def play(steer):
    trial = Trial(seed=1)
    while not trial.is_over:
        trial.update(FRAME, steer(trial), barking=False)
    return trial


@pytest.mark.slow
def test_the_trial_is_won_by_herding_and_lost_by_standing_still():
    assert play(herd).penned >= sheepdog.TO_WIN
    assert play(lambda trial: Vector2()).penned < sheepdog.TO_WIN / 2


def test_the_herd_clears_a_ring_round_a_barking_dog():
    trial = Trial(seed=1)

    def near():
        away = np.hypot(trial.frame.x - trial.dog.x, trial.frame.y - trial.dog.y)
        return np.count_nonzero(away < 0.7 * sheepdog.BARK_REACH)

    assert near() >= 3
    for _ in range(150):
        trial.update(FRAME, Vector2(), barking=True)
    assert near() == 0


def test_pointing_at_one_that_flees_gives_the_dog_as_its_reason():
    trial = Trial(seed=1)
    for _ in range(25):
        trial.update(FRAME, Vector2(), barking=True)
    fleeing = np.flatnonzero(trial.frame.action == "flee")[0]
    assert "dog" in trial.reasons(Vector2(trial.frame.x[fleeing], trial.frame.y[fleeing]))


@pytest.fixture
def screenless(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


def test_the_window_shows_a_moving_world_until_it_is_closed(screenless, monkeypatch):
    shown = []

    def flip():
        shown.append(pygame.image.tobytes(pygame.display.get_surface(), "RGB"))
        if len(shown) == 40:
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip)
    sheepdog.main()
    assert len(shown) == 40
    assert shown[0] != shown[-1]
