"""A host's commands: placing its own actors, and feeding and steering creatures."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from wildkin.engine import codes
from wildkin.scenario import units
from wildkin.scenario.commands import (
    MAX_NAME_LETTERS,
    BaseCommand,
    ByName,
    CodeOf,
    Length,
    OnCreature,
    Summary,
    X,
    Y,
    is_actor_name,
)
from wildkin.scenario.fields import FAR, LONG, require, setting
from wildkin.scenario.problems import show

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario

Role = Literal["threat", "prey", "food", "company", "ignored"]


def _roles(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(
            f"must be one of {', '.join(get_args(Role))}, or a table of those by guild or kind, "
            f"not {show(value)}."
        ) from None


Roles = Annotated[
    Role | dict[str, Role] | None,
    WrapValidator(_roles),
    ByName("sorts", "a guild or a kind"),  # a name that is both stands for the guild
    CodeOf(codes.Role),
]


class PlaceActor(BaseCommand):
    """Add one of the host's own entities, or move it. Settings left out stay as they are."""

    by_hand = True
    adds = {"actors": 1}
    allocates = ("outside_terms",)  # as it may be company
    native = True
    steps = ("features.actors.placing:place",)

    command: Literal["place_actor"] = "place_actor"
    name: str = setting(..., "The host's name for it.")
    x: X
    y: Y
    role: Roles = setting(
        None, "What all take it for, or each guild or kind that is named. At first, a threat."
    )
    radius: Length = setting(
        None, "How far off it is heeded. At first, as far as each sees, or would flee a hunter."
    )
    diet: Annotated[Literal["plants", "carrion", "prey"] | None, CodeOf(codes.Diet)] = setting(
        None, "As food: the diet that can eat it. At first, plants."
    )

    def _check(self) -> None:
        problem = f"must be from 1 to {MAX_NAME_LETTERS} printable characters."
        require(is_actor_name(self.name), "name", problem)

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        if self.radius is not None:
            units.length(scenario.map, "radius", self.radius, (0, FAR))

    def settings(self) -> Mapping[str, Any]:
        if self.role is None:
            return vars(self)
        usual, named = (self.role, {}) if isinstance(self.role, str) else ("ignored", self.role)
        return vars(self) | {"role": dict.fromkeys(codes.labels(codes.Guild), usual) | named}

    @property
    def mover(self) -> str:
        return self.name

    def summary(self) -> Summary:
        return Summary("other", f"place {self.name}")


class RemoveActor(BaseCommand):
    """Take one of the host's entities away. Whoever is heeding it chooses again."""

    native = True
    steps = ("features.actors.placing:remove",)

    command: Literal["remove_actor"] = "remove_actor"
    name: str = setting(..., "The actor's name.")

    def summary(self) -> Summary:
        return Summary("other", f"remove {self.name}")


class Feed(OnCreature):
    """Add to a creature's stores, as far as they have room."""

    native = True
    steps = ("features.actors.control:feed",)

    command: Literal["feed"] = "feed"
    energy: float = setting(..., "How much.", (0, LONG))


class TakeControl(OnCreature):
    """Stop a creature choosing for itself. It stands until it is steered."""

    label = "control"
    native = True
    steps = ("features.actors.control:take_control", "features.hand.swallowing:SEIZING")

    command: Literal["take_control"] = "take_control"


class Steer(OnCreature):
    """Send a controlled creature walking to a point."""

    label = "control"
    by_hand = True
    native = True
    steps = ("features.actors.control:steer",)

    command: Literal["steer"] = "steer"
    x: X
    y: Y
    pace: float = setting(1, "Multiplies the body's speed; 0 stops it.", (0, 4))

    @property
    def mover(self) -> int:
        return self.id


class GiveBack(OnCreature):
    """Let a controlled creature choose for itself again."""

    label = "let go of"
    native = True
    steps = ("features.actors.control:give_back",)

    command: Literal["give_back"] = "give_back"
