"""A host's commands that tame creatures, give them orders and breed them."""

from typing import TYPE_CHECKING, Literal

from wildkin.engine.codes import NO_ACTOR, Cause, MatingBlocker
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.commands import ID_RANGE, Id, OnCreature
from wildkin.scenario.fields import LONG, require, setting

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine


class Tame(OnCreature):
    """Win a creature over. Once its tameness reaches 1, it belongs to the actor and follows it."""

    native = True
    allocates = ("bonds",)
    steps = ("features.taming.orders:tame",)

    command: Literal["tame"] = "tame"
    by: str = setting(..., "The name of an actor.")
    amount: float = setting(1, "Added to its tameness, times its taming.docility.", (0, LONG))


class Stay(OnCreature):
    """Tell a tame creature to stay where it is."""

    label = "tell to stay"
    native = True
    steps = ("features.taming.orders:stay",)

    command: Literal["stay"] = "stay"


class Follow(OnCreature):
    """Tell a tame creature that is staying to follow its owner again."""

    label = "call to heel"
    native = True
    steps = ("features.taming.orders:follow",)

    command: Literal["follow"] = "follow"


class SetFree(OnCreature):
    """Make a tame creature wild again."""

    native = True
    steps = ("features.taming.orders:set_free",)

    command: Literal["set_free"] = "set_free"


class Breed(OnCreature):
    """Breed two tame creatures at once, at the usual cost. The female bears, or else the first."""

    command: Literal["breed"] = "breed"
    mate: Id = setting(..., "The other's id.", ID_RANGE)

    def _check(self) -> None:
        require(self.mate != self.id, "mate", "is the creature itself. Name another.")

    def execute(self, engine: "Engine") -> None:
        from wildkin.engine.orders import run_steps
        from wildkin.features.taming import bonds
        from wildkin.features.wounds.tables import State
        from wildkin.sim.body.removal import BURIAL_OF_ONE
        from wildkin.sim.heredity.breeding import give_birth
        from wildkin.sim.heredity.sexes import suitor_first

        rows = _tame_row(engine, self.id), _tame_row(engine, self.mate)
        self._require_fit(engine, *rows)
        rows = suitor_first(engine.state, *rows)
        self._conceive(engine, *rows)
        bonds.pair(engine.model, State.of(engine), engine.scratch, *rows)
        engine.run(give_birth, bonds.inherit)
        parents = (engine.state.creatures[row] for row in sorted(rows))
        for id in [int(it.id) for it in parents if it.cause != Cause.ALIVE]:  # unable to pay
            run_steps(engine, *BURIAL_OF_ONE, creature=engine.row_of(id))

    def _conceive(self, engine: "Engine", first: int, second: int) -> None:
        """List the couple once for each of its young, by the tick's own steps, or refuse."""
        from wildkin.features.numbers.tables import State

        herds = State.of(engine).herds
        counted = herds.copy()
        counts = engine.scratch.counts[0]
        engine.scratch.couples[0], counts.couples = (first, second), 1
        for step, hindrance in engine.features.conception.items():
            if engine.runs(step):
                engine.run(step)
            if not counts.couples:
                herds[:] = counted  # a refusal changes nothing
                raise WildkinError(
                    f"Creature {self.id} did not conceive with {self.mate}, as {hindrance}. "
                    "Neither has paid, or has to wait."
                )

    def _require_fit(self, engine: "Engine", first: int, second: int) -> None:
        from wildkin.sim.mind.explain.mating import hindered
        from wildkin.sim.mind.readiness import mismatch, readiness

        creatures = engine.state.creatures
        reasons = [
            (row, MatingBlocker.HELD if creatures[row].held else readiness(engine, row))
            for row in (first, second)
        ]
        for row, why in [(second, mismatch(engine, first, second)), *reasons]:
            if why not in (MatingBlocker.NOTHING, MatingBlocker.CONTENT):
                raise WildkinError(
                    f"Creature {self.id} can't breed with {self.mate}: "
                    f"{creatures[row].id} {hindered(engine, row, why)}."
                )


def _tame_row(engine: "Engine", creature_id: int) -> int:
    from wildkin.sim.body.owners import owner_of

    row = engine.row_of(creature_id)
    if owner_of(engine.state, row) == NO_ACTOR:
        raise WildkinError(f"Creature {creature_id} is not tame. Use Tame first.")
    return row
