"""New games, and the one that each player gets on coming to the plain address."""

import io
from hashlib import sha256
from typing import NamedTuple

from wildkin.game import files
from wildkin.game.game import Game, require_playable, seed_for
from wildkin.scenario.in_tiles import scenario_in_tiles
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario
from wildkin.server.identity import HOST
from wildkin.server.library.cards import Card
from wildkin.server.library.owners import Owners
from wildkin.simulation import Simulation

FIRST_SEED = 925  # a garden that opens on a pond, a tree and good company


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
        """Whether that game began from this opening."""
        is_alike = owners.record(card.game).origin == self.origin
        return is_alike and self.seed in (None, int(card.seed))

    def to_resume(self, owners: Owners, cards: list[Card]) -> str | None:
        """The host's game of this opening from an earlier start, if it serves in place of a new
        one: either no one ever joined it, or other players have games of this opening too."""
        alike = [card for card in cards if self.began(owners, card)]
        own = [card.game for card in owners.owned(HOST, alike)]
        is_a_class = len(own) < len(alike)
        return next((it for it in own if is_a_class or not owners.record(it).was_joined), None)
