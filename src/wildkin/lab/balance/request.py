"""What a balance is asked for. It imports no engine, so that bad options are refused at once."""

from wildkin.lab.workers import MAX_WORKERS
from wildkin.scenario.fields import LONG, Document, Maybe, Whole, setting

MINUTES, SEEDS = 30, 10
MAX_SEEDS = 1000


class Request(Document):
    minutes: float = setting(MINUTES, "Simulated minutes a seed.", (0, LONG))
    seeds: Whole = setting(SEEDS, "How many seeds.", (1, MAX_SEEDS))
    seed: Whole = setting(0, "The first.", (0, 2**63 - MAX_SEEDS))
    workers: Maybe[Whole] = setting(None, "Local processes.", (1, MAX_WORKERS))
