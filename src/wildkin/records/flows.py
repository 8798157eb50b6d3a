"""What each species' totals of meals, births and deaths have gained since a sample."""

from wildkin.engine.engine import Engine
from wildkin.records.sample_log import SpeciesLog
from wildkin.runtime.tables import Array

_KEY = ["species", "flow", "subject", "other"]


def totals_since(engine: Engine, log: SpeciesLog, tick: int) -> Array:
    """Return what the totals have gained since the log's last sample at or before a tick.

    Species that were gone by that tick are left out.
    """
    flows = engine.flows
    lineages = engine.lineages[flows["species"]]
    flows = flows[(lineages["population"] > 0) | (lineages["extinct"] >= tick)]
    return gained(flows, log.sample_at(tick))


def gained(flows: Array, sample: Array) -> Array:
    """Return a copy of these totals, less what they were in a sample."""
    earlier = dict(zip(sample[_KEY].tolist(), sample["amount"].tolist(), strict=True))
    flows = flows.copy()
    flows["amount"] -= [earlier.get(key, 0.0) for key in flows[_KEY].tolist()]
    return flows
