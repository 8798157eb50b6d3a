"""A host's commands: placing its own actors, and feeding and steering creatures."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from wildkin.engine.codes import NONE
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.commands import (
    MAX_NAME_LETTERS,
    BaseCommand,
    Length,
    OnCreature,
    Summary,
    X,
    Y,
)
from wildkin.scenario.fields import LONG, require, setting
from wildkin.scenario.problems import show

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine
    from wildkin.engine.state import Creature

Role = Literal["threat", "prey", "food", "company", "ignored"]


def _roles(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(
            f"must be one of {', '.join(get_args(Role))}, or a table of those by guild or kind, "
            f"not {show(value)}."
        ) from None


class PlaceActor(BaseCommand):
    """Add one of the host's own entities, or move it. Settings left out stay as they are."""

    by_hand = True
    adds = {"actors": 1}

    command: Literal["place_actor"] = "place_actor"
    name: str = setting(..., "The host's name for it.")
    x: X
    y: Y
    role: Annotated[Role | dict[str, Role] | None, WrapValidator(_roles)] = setting(
        None, "What all take it for, or each guild or kind that is named. At first, a threat."
    )
    radius: Length = setting(
        None, "How far off it is heeded. At first, as far as each sees, or would flee a hunter."
    )
    diet: Literal["plants", "carrion", "prey"] | None = setting(
        None, "As food: the diet that can eat it. At first, plants."
    )

    def _check(self) -> None:
        fits = 0 < len(self.name) <= MAX_NAME_LETTERS and self.name.isprintable()
        require(fits, "name", f"must be from 1 to {MAX_NAME_LETTERS} printable characters.")

    @property
    def mover(self) -> str:
        return self.name

    def summary(self) -> Summary:
        return Summary("other", f"place {self.name}")

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.actors.placing import place

        place(engine, self.name, self.x, self.y, self.role, self.radius, self.diet)


class RemoveActor(BaseCommand):
    """Take one of the host's entities away. Whoever is heeding it chooses again."""

    command: Literal["remove_actor"] = "remove_actor"
    name: str = setting(..., "The actor's name.")

    def summary(self) -> Summary:
        return Summary("other", f"remove {self.name}")

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.actors.placing import remove

        remove(engine, self.name)


class Feed(OnCreature):
    """Add to a creature's stores, as far as they have room."""

    native = True
    steps = ("features.actors.control:feed",)

    command: Literal["feed"] = "feed"
    energy: float = setting(..., "How much.", (0, LONG))


class TakeControl(OnCreature):
    """Stop a creature choosing for itself. It stands until it is steered."""

    label = "control"

    command: Literal["take_control"] = "take_control"

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.hand.gifts import swallow
        from wildkin.sim.body import alteration, body

        row = engine.row_of(self.id)
        me = engine.state.creatures[row]
        if me.controlled:
            raise WildkinError(
                f"Creature {me.id} is already controlled. Steer it, or give it back."
            )
        if body.is_egg(engine.state, me):
            raise WildkinError(f"Creature {me.id} is an egg. Take control once it has hatched.")
        swallow(engine, row)
        me.controlled, me.willing = True, False
        alteration.interrupt(engine.model, engine.state, row, row + 1)


class Steer(OnCreature):
    """Send a controlled creature walking to a point."""

    label = "control"
    by_hand = True

    command: Literal["steer"] = "steer"
    x: X
    y: Y
    pace: float = setting(1, "Multiplies the body's speed; 0 stops it.", (0, 4))

    @property
    def mover(self) -> int:
        return self.id

    def execute(self, engine: "Engine") -> None:
        from wildkin.sim.actions.plan import drop_plan
        from wildkin.sim.land.places import spot

        me = _controlled(engine, self.id)
        if me.held:
            raise WildkinError(f"Creature {me.id} is held, and can't walk. Drop it first.")
        x, y = spot(engine, self.x, self.y)
        drop_plan(me)
        me.goal_x, me.goal_y, me.pace = x, y, self.pace


class GiveBack(OnCreature):
    """Let a controlled creature choose for itself again."""

    label = "let go of"

    command: Literal["give_back"] = "give_back"

    def execute(self, engine: "Engine") -> None:
        from wildkin.sim.actions.plan import drop_plan

        me = _controlled(engine, self.id)
        me.controlled, me.decided = False, NONE
        drop_plan(me)


def _controlled(engine: "Engine", creature_id: int) -> "Creature":
    me = engine.state.creatures[engine.row_of(creature_id)]
    if not me.controlled:
        raise WildkinError(f"Creature {me.id} is not controlled. Use TakeControl first.")
    return me
