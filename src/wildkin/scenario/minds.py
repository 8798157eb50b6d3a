"""What the mind alone is given: its rules, a character, and offers."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, create_model

from wildkin.scenario.fields import Document, Name, Rows, Section, Whole, setting
from wildkin.scenario.problems import show
from wildkin.scenario.schema import Scenario
from wildkin.sim.heredity.settings import Gene, Genetics
from wildkin.sim.mind.settings import Action, Mind, Need

MAX_OFFERS = 1000
_MAX_WHOLE = 2**63 - 1


def _part_of(section: type[Section], settings: str, **more: Any) -> Any:
    """A scenario's table, with only the settings that act where there is no world."""
    fields = {name: section.model_fields[name] for name in settings.split()}
    kept: dict[str, Any] = {name: (field.annotation, field) for name, field in fields.items()}
    return create_model(f"Lone{section.__name__}", __base__=Section, **kept, **more)


_Gene = _part_of(Gene, "range about start budget at_most group crossover mutation_size")
_Genetics = _part_of(Genetics, "mutation_rate mutation_size recombination clamp")
_Mind = _part_of(
    Mind,
    "scorer best_of commitment satisfied desperation critical least_score appeal_weight",
)
_Need = _part_of(Need, "curve fatal")
_Action = _part_of(
    Action,
    "need threshold bias fulfils",
    verb=(Literal["flee"] | None, setting(None, "Fleeing is never left to chance.")),
)


class MindRules(Document):
    """The tables of a scenario that bear on choice and heredity."""

    genes: Rows[_Gene] = setting({}, "The personality, by name.")  # type: ignore[valid-type]
    genetics: _Genetics = setting({}, "Variation.")  # type: ignore[valid-type]
    mind: _Mind = setting({}, "Choice.")  # type: ignore[valid-type]
    needs: Rows[_Need] = setting({}, "Needs, by name.")  # type: ignore[valid-type]
    actions: Rows[_Action] = setting(..., "Actions, by name.")  # type: ignore[valid-type]

    def as_scenario(self) -> Scenario:
        """With the least that a scenario must have, so that the engine checks and codes them."""
        tables = self.model_dump()
        for need in tables["needs"].values():
            need["law"] = "stores"  # the game moves the levels, so nothing need raise them
        for action in tables["actions"].values():
            action["verb"] = action["verb"] or "stay"
        tables |= {
            "body": {"starves": False},
            "terrain": {"land": {"colour": "#000000"}, "water": {"colour": "#000000"}},
            "foods": {"carcass": {"diet": "carrion", "energy": 1}},
            "kinds": {"character": {"about": ""}},
        }
        return Scenario(**tables)


def _target(value: Any) -> Any:
    if value is not None and type(value) not in (int, str):
        raise ValueError(f"must be text or a whole number, not {show(value)}.")
    return value


def _offers(offers: Any) -> Any:
    """An action's name alone is an offer with no target."""
    if not isinstance(offers, list):
        return offers
    if len(offers) > MAX_OFFERS:
        raise ValueError(f"has {len(offers):,} entries. Offer the nearest {MAX_OFFERS:,} at most.")
    return [{"action": offer} if isinstance(offer, str) else offer for offer in offers]


Target = Annotated[int | str | None, BeforeValidator(_target)]


class Character(Document):
    """All that there is to save of one who thinks."""

    id: Whole = setting(..., "A number that no other character has.", (0, _MAX_WHOLE))
    genes: dict[str, float] = setting({}, "Its personality.")
    generation: float = setting(0, "One more than its parents' mean.", (0, _MAX_WHOLE))
    decisions: Whole = setting(0, "How many it has made.", (0, _MAX_WHOLE))
    action: Name | None = setting(None, "What it last chose.")
    target: Target = setting(None, "And with what.")
    profile: Name | None = setting(None, "The need that it is seeing to.")


class Offer(Section):
    """Something that a character could do now."""

    action: str = setting(..., "One of the rules' actions.")
    target: Target = setting(None, "Your own name or number for what it is done to.")
    appeal: float = setting(0, "How near or how good the target is.", (0, 1))


class Situation(Document):
    """What a character feels, and what is open to it."""

    needs: dict[str, float] = setting(..., "Levels, where 1 is content.", (0, 1))
    offers: Annotated[list[Offer], BeforeValidator(_offers)] = setting(..., "What it could do.")
