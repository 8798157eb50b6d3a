"""What both papers left for the future, each feature against a control."""

from wildkin.experiments.beyond import feelings, fungi, knowledge, scent
from wildkin.experiments.experiment import Reproduction

# Each is a whole reproduction of one feature, in a module beside this file.
_PARTS: list[Reproduction] = [knowledge.PART, feelings.PART, scent.PART, fungi.PART]
_ARMS = {name: arm for part in _PARTS for name, arm in part.arms.items()}
assert len(_ARMS) == sum(len(part.arms) for part in _PARTS), "Two parts name an arm alike."

REPRODUCTION = Reproduction(
    title="Beyond the papers",
    source="Our own claims, on the future work of Barreto, Macedo and Roque, and of Ferguson and "
    "Vidal",
    arms=_ARMS,
    claims=lambda runs: (claim for part in _PARTS for claim in part.claims(runs)),
    charts=lambda runs: (chart for part in _PARTS for chart in part.charts(runs)),
    tables=lambda runs: (table for part in _PARTS for table in part.tables(runs)),
    fitted=[sentence for part in _PARTS for sentence in part.fitted],
)
