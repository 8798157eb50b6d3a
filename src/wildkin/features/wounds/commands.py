"""A host's commands that hurt and frighten creatures."""

from typing import TYPE_CHECKING, Literal

from wildkin.engine.codes import NO_ACTOR
from wildkin.scenario.commands import InCircle, OnCreature
from wildkin.scenario.fields import LONG, setting

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine


class Hurt(OnCreature):
    """Take away some of a creature's health. It wakes, and with none left it dies."""

    command: Literal["hurt"] = "hurt"
    amount: float = setting(..., "Full health is 1.", (0, LONG))
    by: str | None = setting(None, "The name of an actor, which it then flees from or fights.")

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.actors.placing import number_of
        from wildkin.features.wounds.health import hurt
        from wildkin.features.wounds.tables import State
        from wildkin.sim.body.death import BURIAL

        row = engine.row_of(self.id)
        attacker = NO_ACTOR if self.by is None else number_of(engine, self.by)
        engine.allocate("wounds")
        if not hurt(engine.model, State.of(engine), engine.scratch, row, attacker, self.amount):
            engine.run(*BURIAL)


class MakeNoise(InCircle):
    """Startle the creatures in a circle. They wake, and flee from its centre."""

    label = "make a noise"
    timed = True
    usual_radius, radius_limits = 16, (0, 8192)

    command: Literal["make_noise"] = "make_noise"
    by: str | None = setting(None, "The actor that makes it, whose tame creatures ignore it.")

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.actors.placing import number_of
        from wildkin.features.wounds.fright import make_noise
        from wildkin.features.wounds.tables import State
        from wildkin.sim.land.places import spot

        x, y = map(float, spot(engine, self.x, self.y))
        radius = float(self.circle(engine.scenario.map)[2])
        maker = NO_ACTOR if self.by is None else number_of(engine, self.by)
        engine.allocate("wounds")
        make_noise(engine.model, State.of(engine), engine.scratch, x, y, radius, maker)
