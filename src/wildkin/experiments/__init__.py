"""Experiments that are run on many seeds and judged by rules fixed beforehand."""

FIRST_UNTUNED_SEED = 1001  # the seeds below it are for tuning
# Each is a module or package, beside this file, that defines REPRODUCTION.
NAMES = [
    "beyond",
    "classics",
    "coevolution",
    "fauna",
    "garden",
    "orphibs",
    "radiation",
    "speciation",
]
