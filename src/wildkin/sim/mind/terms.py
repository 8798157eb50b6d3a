"""A score taken apart into named terms, by running the scorers' own functions as Python."""

from wildkin.engine.codes import NONE, Scorer
from wildkin.engine.names import Names
from wildkin.engine.params import Model, trait
from wildkin.engine.state import Creature
from wildkin.runtime.tables import Array
from wildkin.sim.mind import threshold
from wildkin.sim.mind.utility import relief

Terms = dict[str, tuple[float, str]]  # by name: the amount, and what it means
NOTHING_PRESSES = "it is what there is to do when nothing presses"


def wishes(
    model: Model, names: Names, me: Creature, action: int, genome: Array, levels: Array
) -> Terms:
    """The terms that come from a creature's own nature, whatever the target."""
    kind, params = model.kinds[me.kind], model.actions[me.kind, action]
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
        name = "" if params.need == NONE else names.needs[params.need]
        terms = {
            "urgency": (threshold.urgency(params, genome, levels), f"{name} is past its threshold"),
            "commitment": (
                threshold.commitment(kind, params.need, genome, levels, me.decided_need),
                f"it is already seeing to {name}",
            ),
            "desperation": (
                threshold.desperation(model, me.kind, params.need, genome, levels),
                f"neglecting {name} could kill it",
            ),
        }
    bias = trait(params.bias, genome)
    terms["bias"] = (bias, "this comes before other things" if bias > 0 else "it would rather not")
    return terms


def reasons_of(terms: Terms) -> list[str]:
    return [f"{words} ({amount:+.2f})" for amount, words in terms.values() if round(amount, 2)]
