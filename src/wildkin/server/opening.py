"""New games, and the one that each player gets on coming to the plain address."""

import io
import secrets
from hashlib import sha256
from typing import NamedTuple

from wildkin.game import files
from wildkin.game.game import Game, require_playable
from wildkin.scenario.in_tiles import scenario_in_tiles
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario
from wildkin.server.cards import Card
from wildkin.server.owners import HOST, Owners
from wildkin.simulation import Simulation

FIRST_SEED = 925  # a garden that opens on a pond, a tree and good company
_RANDOM_SEEDS = 100_000  # few enough digits to read out to a class


def seed_for(scenario: Scenario, asked: int | None) -> int:
    if asked is not None:
        return asked
    return scenario.challenge.seed if scenario.challenge else secrets.randbelow(_RANDOM_SEEDS)


def new_game(scenario: Scenario, seed: int | None, ticks: int = 0) -> Game:
    require_playable(scenario)
    game = Game(Simulation(scenario_in_tiles(scenario), seed_for(scenario, seed)))
    game.advance(ticks)
    return game


def new_garden(is_first: bool) -> Game:
    """A later one has another seed, or it would look like the first gone blank."""
    return new_game(load_scenario("garden"), FIRST_SEED if is_first else None)


def origin_of(scenario: Scenario) -> str:
    return sha256(scenario_in_tiles(scenario).model_dump_json().encode()).hexdigest()


class Opening(NamedTuple):
    """The scenario or the save that `play` was given."""

    name: str
    origin: str
    scenario: Scenario | None = None
    seed: int | None = None
    save: bytes = b""

    @classmethod
    def of_scenario(cls, scenario: Scenario, seed: int | None) -> "Opening":
        return cls(scenario.name, origin_of(scenario), scenario, seed)

    @classmethod
    def of_save(cls, data: bytes, name: str) -> "Opening":
        return cls(name, sha256(data).hexdigest(), save=data)

    def make(self) -> Game:
        if self.scenario:
            return new_game(self.scenario, self.seed)
        return files.read(io.BytesIO(self.save), self.name)

    def began(self, owners: Owners, card: Card) -> bool:
        """Whether that game is one of this."""
        is_alike = owners.record(card.game).origin == self.origin
        return is_alike and self.seed in (None, int(card.seed))

    def unplayed(self, owners: Owners, cards: list[Card]) -> str | None:
        """The host's game of it from an earlier start, if no one ever joined that."""
        alike = (card.game for card in owners.owned(HOST, cards) if self.began(owners, card))
        return next((game for game in alike if not owners.record(game).was_joined), None)
