"""What both papers left for the future, each feature against a control."""

from wildkin.experiments.beyond import feelings, fungi, knowledge, scent
from wildkin.experiments.experiment import combined

REPRODUCTION = combined(
    "Beyond the papers",
    "Our own claims, on the future work of Barreto, Macedo and Roque, and of Ferguson and Vidal",
    {
        "knowledge": knowledge.PART,
        "feelings": feelings.PART,
        "scent": scent.PART,
        "fungi": fungi.PART,
    },
)
