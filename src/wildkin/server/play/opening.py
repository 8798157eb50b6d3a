"""New games, and the one that each player gets on coming to the plain address."""

import io
from hashlib import sha256
from pathlib import Path
from typing import IO, NamedTuple

from wildkin.game import files
from wildkin.game.game import Game, require_playable, seed_for
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.in_tiles import scenario_in_tiles
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario
from wildkin.server.identity import HOST
from wildkin.server.library.cards import Card
from wildkin.server.library.owners import Owners
from wildkin.server.systems import NO_SYSTEMS, ServedSystems

FIRST_SEED = 925  # a garden that opens on a pond, a tree and good company


def new_game(
    scenario: Scenario, seed: int | None, ticks: int = 0, systems: ServedSystems = NO_SYSTEMS
) -> Game:
    require_playable(scenario)
    world = systems.new_world(scenario_in_tiles(scenario), seed_for(scenario, seed))
    game = Game(world, revive=systems.revive)
    game.advance(ticks)
    return game


def new_garden(is_first: bool) -> Game:
    """A later one has another seed, or it would look like the first gone blank."""
    return new_game(load_scenario("garden"), FIRST_SEED if is_first else None)


def saved_game(file: Path | IO[bytes], name: str, systems: ServedSystems) -> Game:
    """A save that has no systems gains them, from its present tick on."""
    game = files.read(file, name, systems.revive)
    if not systems.path or game.world.systems.functions:
        return game
    if game.twin or game.timeline.is_rewound:
        raise WildkinError(
            f"{name}: has a twin or later play, which had no systems. "
            "Leave out --systems, or end the fork and play on before you save it."
        )
    story = game.snapshot().story
    systems.add_to(game.world)
    return Game(game.world, story, revive=systems.revive)


def origin_of(scenario: Scenario) -> str:
    return sha256(scenario_in_tiles(scenario).model_dump_json().encode()).hexdigest()


def _under(systems: ServedSystems, origin: str) -> str:
    """A world with systems can't stand in for one without."""
    return (
        sha256(f"{origin} {systems.path.name}".encode(errors="replace")).hexdigest()
        if systems.path
        else origin
    )


class Opening(NamedTuple):
    """The scenario or the save that `play` was given, with any systems."""

    name: str
    origin: str
    scenario: Scenario | None = None
    seed: int | None = None
    save: bytes = b""
    systems: ServedSystems = NO_SYSTEMS
    earlier: frozenset[str] = frozenset()  # its origins before its file was edited

    @classmethod
    def of_scenario(
        cls, scenario: Scenario, seed: int | None, systems: ServedSystems = NO_SYSTEMS
    ) -> "Opening":
        origin = _under(systems, origin_of(scenario))
        return cls(scenario.name, origin, scenario, seed, systems=systems)

    @classmethod
    def of_save(cls, data: bytes, name: str, systems: ServedSystems = NO_SYSTEMS) -> "Opening":
        return cls(name, _under(systems, sha256(data).hexdigest()), save=data, systems=systems)

    def revised(self, scenario: Scenario) -> "Opening":
        new = Opening.of_scenario(scenario, self.seed, self.systems)
        return new._replace(earlier=self.earlier | {self.origin})

    def make(self) -> Game:
        if self.scenario:
            return new_game(self.scenario, self.seed, systems=self.systems)
        return saved_game(io.BytesIO(self.save), self.name, self.systems)

    def began(self, owners: Owners, card: Card) -> bool:
        """Whether that game began from this opening."""
        is_alike = owners.record(card.game).origin in (self.origin, *self.earlier)
        return is_alike and self.seed in (None, int(card.seed))

    def to_resume(self, owners: Owners, cards: list[Card]) -> str | None:
        """The host's game of this opening from an earlier start, if it serves in place of a new
        one: either no one ever joined it, or other players have games of this opening too."""
        alike = [card for card in cards if self.began(owners, card)]
        own = [card.game for card in owners.owned(HOST, alike)]
        is_a_class = len(own) < len(alike)
        return next((it for it in own if is_a_class or not owners.record(it).was_joined), None)
