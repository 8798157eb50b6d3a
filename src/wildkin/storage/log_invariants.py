"""What must hold of a save's logs, for tables, charts and the chronicle look things up by them."""

from itertools import pairwise
from typing import Any, cast

import numpy as np

from wildkin.engine.codes import GUILDS, NONE, EventType, Flow, Sex
from wildkin.engine.limits import AMOUNT, LARGEST, LAST_TICK, Findings, all_within, on_map, within
from wildkin.engine.names import causes
from wildkin.engine.state import ALLELE
from wildkin.features.calls.tables import CALLS
from wildkin.records.history import Sample
from wildkin.runtime.tables import declarations
from wildkin.storage.snapshot import Snapshot

_OF_SPECIES = (EventType.NEW_SPECIES, EventType.EXTINCTION, EventType.MERGED)


def check(saved: Snapshot) -> None:
    for findings in (_order, _rows, _events, _flows, _genotypes):
        for rule, holds in findings(saved):
            if not np.all(holds):
                raise ValueError(f"it is not true that {rule}")


def _order(saved: Snapshot) -> Findings:
    now = saved.tick
    yield "each log has a beginning", saved.complete_from.keys() == {*saved.logs, "commands"}
    yield "each log has begun", [0 <= tick <= now + 1 for tick in saved.complete_from.values()]
    for name, (rows, *_) in saved.logs.items():
        ticks = np.concatenate([[0], rows["tick"], [now]])
        yield f"all of {name} is in order", ticks[:-1] <= ticks[1:]
    yield "the commands are in order", in_order(0, *(tick for tick, _ in saved.commands), now)


def in_order(*ticks: int) -> bool:
    return all(earlier <= later for earlier, later in pairwise(ticks))


def _rows(saved: Snapshot) -> Findings:
    state, counters = saved.state, saved.state.counters[0]
    ids, species = (0, counters.next_id - 1), (0, len(state.lineages) - 1)
    id_or_none, species_or_none = (NONE, ids[1]), (NONE, species[1])
    totals = ("population", "births", "deaths", "old_deaths", "intake")
    who = {
        "id": ids,
        "kind": (0, len(saved.names.kinds) - 1),
        "species": species,
        "guild": (0, GUILDS - 1),
        "generation": (0, LARGEST),
        "sex": (NONE, len(Sex) - 1),
    }
    ranges = {
        "census": {"species": species, "population": (0, LARGEST)},
        "births": who | {"parent_a": ids, "parent_b": ids, "candidates": (NONE, 127)},
        "deaths": who
        | {
            "born": (-LAST_TICK, LAST_TICK),
            "killer": id_or_none,
            "killer_species": species_or_none,
        },
        "species": {"species": species} | dict.fromkeys(totals, AMOUNT),
        "flows": {
            "species": species,
            "flow": (0, len(Flow) - 1),
            "other": species_or_none,
            "amount": AMOUNT,
        },
        "genomes": {"id": ids, "kind": who["kind"]},
        "genotypes": {
            "id": ids,
            "kind": who["kind"],
            "parent_a": id_or_none,
            "parent_b": id_or_none,
            "sex": who["sex"],
        },
        "events": {"id": ids, "what": (0, len(EventType) - 1), "actor": (0, len(state.actors))},
    }
    samples = saved.logs["history"][0]
    for name, declared in declarations(Sample).items():
        values = np.nan_to_num(samples[name]) if np.isnan(declared.default) else samples[name]
        yield f"all of history.{name} is in range", within(values, *cast(Any, declared.limits))
    for name, (rows, *others) in saved.logs.items():
        yield from all_within(name, rows, ranges.get(name, {}))
        yield f"no number in {name} is infinite", [not np.isinf(each).any() for each in others]
    (births, _), (deaths,), (events,) = (saved.logs[n] for n in ("births", "deaths", "events"))
    elder = np.maximum(births["parent_a"], births["parent_b"])
    yield "parents come before their young", elder < births["id"]
    known = list(causes(saved.names))
    yield "every cause of death is known", np.isin(deaths["cause"], known)
    for rows in (deaths, events):
        yield "all happened on the map", on_map(state, rows["x"], rows["y"])


def _flows(saved: Snapshot) -> Findings:
    flow, subject = saved.state.flows["flow"], saved.state.flows["subject"]
    yield "all that was eaten is known", subject[flow <= Flow.KILL] < len(saved.names.things)
    known = np.isin(subject[flow == Flow.DEATH], list(causes(saved.names)))
    yield "every cause of a species' deaths is known", known


def _genotypes(saved: Snapshot) -> Findings:
    counts = [len(site.alleles) for site in saved.scenario.sites]
    yield "every logged allele is known", (saved.logs["genotypes"][1] & ALLELE) < counts
    yield "no count of alleles is below 0", saved.logs["history"][-1] >= 0


def _events(saved: Snapshot) -> Findings:
    (events,) = saved.logs["events"]
    what, other = events["what"], events["other"]
    yield "every event's other is an id or a code", other >= NONE
    yield "every call is known", within(other[what == EventType.CALLED], 0, CALLS - 1)
    species = other[np.isin(what, _OF_SPECIES)]
    yield "every event's species is known", within(species, 0, len(saved.state.lineages) - 1)
