"""Why each species died out: its rates per head in its decline, against its better days."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wildkin.engine.codes import NONE, Cause, Flow
from wildkin.engine.dataframes import frame, ids, seconds, text
from wildkin.engine.engine import Engine
from wildkin.records.flows import gained
from wildkin.records.journal import Journal
from wildkin.records.species_history import totals_of
from wildkin.records.tables import cause_words, species_names
from wildkin.runtime.tables import Array
from wildkin.runtime.words import counted, spaced

if TYPE_CHECKING:
    import polars as pl

_RATES = ("births", "deaths", "intake")
_VIABLE = 0.5  # births for each death, below which a species' first days were no better days


class Rates(NamedTuple):
    """For each head, in a minute. They are NaN for a stretch that has no samples."""

    births: float = np.nan
    deaths: float = np.nan
    old_deaths: float = np.nan
    intake: float = np.nan


class Toll(NamedTuple):
    """The deaths from one cause, among all those of a decline."""

    cause: str
    killer: int  # the species that killed most of them, or NONE
    deaths: int
    among: int


class Extinction(NamedTuple):
    decline: float  # seconds, or NaN
    before: Rates
    after: Rates
    fell: str | None  # "births" or "survival"
    toll: Toll | None


def extinctions(engine: Engine, journal: Journal, among: list[int] | None = None) -> pl.DataFrame:
    """A species that merged into another did not die out."""
    lineages = engine.lineages
    gone = np.flatnonzero((lineages["population"] == 0) & (lineages["merged_into"] == NONE))
    gone = gone if among is None else np.intersect1d(gone, among)
    gone = gone[np.argsort(lineages["extinct"][gone], kind="stable")]
    ends = totals_of(engine, gone)
    ends["tick"] = lineages["extinct"][gone] + 1
    samples = np.concatenate([journal.species.columns[0], ends])
    lives = _by_species(samples, gone)
    found = [
        _explain(engine, journal, life, flows)
        for life, flows in zip(lives, _by_species(engine.flows, gone), strict=True)
    ]
    killers = np.array([it.toll.killer if it.toll else NONE for it in found], int)
    names = species_names(engine, np.union1d(gone, killers[killers != NONE]))
    return frame(
        {
            "species": gone.astype(np.int64),
            "name": text([names[species] for species in gone.tolist()]),
            "time": seconds(engine, lineages["extinct"][gone]),
            "decline": np.array([it.decline for it in found]),
            **{
                f"{rate}_{when}": np.array([getattr(getattr(it, when), rate) for it in found])
                for rate in _RATES
                for when in ("before", "after")
            },
            "fell": text([it.fell for it in found]),
            "cause": text([it.toll.cause if it.toll else None for it in found]),
            "killer_species": ids(killers),
            "why": text([_in_words(it, names) for it in found]),
        }
    )


def _by_species(rows: Array, species: Array) -> list[Array]:
    rows = rows[np.argsort(rows["species"], kind="stable")]
    starts, stops = (np.searchsorted(rows["species"], species, side) for side in ("left", "right"))
    return [rows[start:stop] for start, stop in zip(starts, stops, strict=True)]


def _explain(engine: Engine, journal: Journal, life: Array, flows: Array) -> Extinction:
    """`life` has a species' samples, and then its totals at its end."""
    end = life[-1]
    if not end["deaths"]:  # it died out before its world kept these records
        return Extinction(np.nan, Rates(), Rates(), None, None)
    ticks, heads = life["tick"], life["population"]
    # In minutes of one creature's life, up to each sample.
    spans = np.diff(ticks) * (heads[1:] + heads[:-1]) / 2 * engine.model.dt / 60
    lived = np.concatenate([[0], spans.cumsum()])
    # Its decline begins with the last sample in which it had its mean population or more.
    mean = 60 * lived[-1] / (max(1, ticks[-1] - ticks[0]) * engine.model.dt)
    turn = np.flatnonzero(heads >= mean)[-1]
    before = _rates(life[0], life[turn], lived[turn])
    after = _rates(life[turn], end, lived[-1] - lived[turn])

    deaths = flows[flows["flow"] == Flow.DEATH]
    sample = journal.flows.sample_at(ticks[turn]) if len(life) > 1 else journal.flows.columns[0][:0]
    sample = sample[sample["species"] == end["species"]]
    last = gained(deaths, sample)
    # Deaths of old age are no failure to survive: they rise whenever births stop.
    early = last["subject"] != Cause.OLD_AGE
    fewer_born = before.births - after.births
    more_died = (after.deaths - after.old_deaths) - (before.deaths - before.old_deaths)
    weights = last["amount"]
    if before.births > _VIABLE * before.deaths and max(fewer_born, more_died) > 0:
        fell = "survival" if more_died > fewer_born else "births"
        earlier = np.interp(sample["tick"][0], ticks, lived) if len(sample) else 0
        if fell == "survival" and earlier:  # then the cause is the one that rose the most
            weights = weights - (deaths["amount"] - weights) * (lived[-1] - earlier) / earlier
    else:
        fell = "survival" if 2 * last["amount"][early].sum() > last["amount"].sum() else "births"
    suspects = (last["amount"] > 0) & (early | (fell == "births"))
    toll = _toll(engine, last[suspects], weights[suspects], int(last["amount"].sum()))
    decline = seconds(engine, end["tick"] - ticks[turn]) if len(life) > 1 else np.nan
    return Extinction(decline, before, after, fell, toll)


def _rates(first: Any, last: Any, lived: float) -> Rates:
    return Rates(*((last[it] - first[it]) / lived for it in Rates._fields)) if lived else Rates()


def _toll(engine: Engine, deaths: Array, weights: Array, among: int) -> Toll | None:
    """Return the cause with the most weight. A cause has a row for each killer."""
    if not len(deaths):
        return None
    words = np.array(cause_words(engine))[deaths["subject"]]
    sums: dict[str, float] = defaultdict(float)
    for word, weight in zip(words, weights, strict=True):
        sums[word] += weight
    is_chosen = words == (cause := max(sums, key=sums.__getitem__))
    killer = deaths["other"][is_chosen][weights[is_chosen].argmax()]
    return Toll(cause, int(killer), int(deaths["amount"][is_chosen].sum()), among)


def in_brief(fell: str | None, cause: str | None, killer: str | None) -> str:
    """Say why a species died out. `killer` is such as "the Tovevil"."""
    if fell is None:
        return "They died out before these records began."
    text = f"They died out because too few {'were born' if fell == 'births' else 'survived'}."
    if cause is None:
        return text
    lead = (
        "The commonest death in their decline was from" if fell == "births" else "Most to blame was"
    )
    cause = {"hunted": "hunting", "removed": "removal", "culled": "culling"}.get(
        cause, spaced(cause)
    )
    return f"{text} {lead} {cause}{f', above all by {killer}' if killer else ''}."


def _in_words(it: Extinction, names: dict[int, str]) -> str:
    """The brief account, and then the figures behind it."""
    toll = it.toll
    killer = f"the {names[toll.killer]}" if toll and toll.killer != NONE else None
    sentences = [in_brief(it.fell, toll.cause if toll else None, killer)]
    if toll:
        sentences.append(f"It caused {toll.deaths:,} of their last {counted(toll.among, 'death')}.")
    if not np.isnan(it.decline):
        span = f"{it.decline / 60:,.1f} min" if it.decline >= 60 else f"{it.decline:.3g} s"
        rates = f"{it.after.births:.2f} births and {it.after.deaths:.2f} deaths a head a minute"
        if not np.isnan(it.before.births):
            rates += f", against {it.before.births:.2f} and {it.before.deaths:.2f} before"
        sentences.append(f"In their last {span} they had {rates}.")
    if it.after.intake < 0.9 * it.before.intake:
        sentences.append(f"Each ate {1 - it.after.intake / it.before.intake:.0%} less.")
    return " ".join(sentences)
