"""Experiments that are run on many seeds and judged by rules fixed beforehand."""

from importlib import import_module
from typing import TYPE_CHECKING

from wildkin.runtime.errors import WildkinError

if TYPE_CHECKING:
    from wildkin.experiments.experiment import Reproduction

FIRST_UNTUNED_SEED = 1001  # the seeds below it are for tuning
# Each is a module or package, beside this file, that defines REPRODUCTION.
NAMES = ["beyond", "coevolution", "fauna", "garden", "orphibs", "speciation"]


def find(name: str) -> "Reproduction":
    if name not in NAMES:
        raise WildkinError(f"{name!r} is not a reproduction. Choose from: {', '.join(NAMES)}.")
    reproduction: Reproduction = import_module(f"{__name__}.{name}").REPRODUCTION
    return reproduction
