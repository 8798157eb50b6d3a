"""A score taken apart into named terms, by running the scorers' own functions as Python."""

from wildkin.core.rows import Array
from wildkin.mind import threshold
from wildkin.mind.utility import relief
from wildkin.model.codes import NONE, Scorer
from wildkin.model.laws import Model, trait
from wildkin.model.names import Names
from wildkin.model.state import Creature

Terms = dict[str, tuple[float, str]]  # by name: the amount, and what it means
NOTHING_PRESSES = "it is what there is to do when nothing presses"


def wishes(
    model: Model, names: Names, me: Creature, action: int, genome: Array, levels: Array
) -> Terms:
    """The terms that come from a creature's own nature, whatever the target."""
    kind, law = model.kinds[me.kind], model.actions[me.kind, action]
    if kind.scorer == Scorer.UTILITY:
        terms = {
            f"need_{name}": (
                relief(model, me.kind, action, need, genome, levels),
                f"{name} is {levels[need]:.0%} met, and its nature values this",
            )
            for need, name in enumerate(names.needs)
            if model.fulfils[me.kind, action, need]
        }
    else:
        name = "" if law.need == NONE else names.needs[law.need]
        terms = {
            "urgency": (threshold.urgency(law, genome, levels), f"{name} is past its threshold"),
            "commitment": (
                threshold.commitment(kind, law.need, genome, levels, me.decided_profile),
                f"it is already seeing to {name}",
            ),
            "desperation": (
                threshold.desperation(model, me.kind, law.need, genome, levels),
                f"neglecting {name} could kill it",
            ),
        }
    bias = trait(law.bias, genome)
    terms["bias"] = (bias, "this comes before other things" if bias > 0 else "it would rather not")
    return terms


def reasons_of(terms: Terms) -> list[str]:
    return [f"{words} ({amount:+.2f})" for amount, words in terms.values() if round(amount, 2)]
