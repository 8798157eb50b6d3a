"""Whether a gene itself was selected, and through what."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import ndtri

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.names import causes
from wildkin.lab.measures.descent import PARENTS, mates_share
from wildkin.lab.measures.kinship import Kinship
from wildkin.lab.measures.why.fitness import Component, components, periods
from wildkin.lab.measures.why.record import Cohort
from wildkin.runtime.tables import Array

# The chance that any of a species' tests finds selection where there is none. It is strict, as the
# errors know nothing of the kinship among a cohort's first parents, and so are a little small.
FALSE_ALARMS = 0.01
_USUAL_CRITICAL = -ndtri(0.05 / 2)
_COLLINEAR = 1e-9  # a budget's shares sum to 1, but only as precisely as genes are stored


class Selection(NamedTuple):
    direction: int  # 1 if it favours more of the gene, and -1 if less
    through: str | None = None  # the component of fitness, if any one stands out
    killer: int | None = None
    is_mostly_killer: bool = False
    ratio: float | None = None  # that component's rate in the losing quarter, over the rest's


class Gradients:
    """Score tests of Lande and Arnold's selection gradients, in one cohort."""

    def __init__(self, engine: Engine, cohort: Cohort) -> None:
        kind = engine.names.kinds[cohort.births["kind"][0]]
        rules = engine.scenario.biologies[kind]
        self._killers = cohort.killers
        share = mates_share(rules, of_loci=all(gene.loci for gene in rules.genes.values()))
        self._components = components(cohort, causes(engine.names), share)
        parts = np.column_stack([it.fitness for it in self._components.values()])
        self._fitness = np.column_stack([parts, parts.sum(axis=1)])

        genomes = dict(zip(engine.names.genes, cohort.genomes.T.astype(float), strict=True))
        self._genes = {
            name: _centred(genomes[name]) for name in rules.genes if _varies(genomes[name])
        }
        self._budgets = [rules.genes[name].budget for name in self._genes]
        standings = [_among_peers(gene) / gene.std() for gene in self._genes.values()]
        self._standings = np.reshape(standings, (len(standings), len(parts)))
        self._covariance = _product(self._standings, self._standings.T)
        self._differentials = _product(self._standings, self._fitness)

        pedigree = pl.DataFrame({name: cohort.births[name] for name in ("id", *PARENTS)})
        self._kinship = Kinship(pedigree, np.full(len(pedigree), share))
        # This is slow but linear, so it is done once and not for each gene's own weights.
        carried = self._kinship.carried(np.column_stack([self._fitness, self._standings.T]))
        self._carried_fitness, self._carried_standings = np.hsplit(carried, [parts.shape[1] + 1])
        # Bonferroni's bound counts the genes that have not moved, too. Those that have were picked
        # by the very luck that is being tested.
        tests = max(1, len(self._genes)) * self._fitness.shape[1]
        self._critical = -ndtri(FALSE_ALARMS / 2 / tests)

    def selection(self, gene: str, direction: int) -> Selection | None:
        """Any selection in this direction, unless on balance it went the other way."""
        if gene not in self._genes:
            return None
        place, values = list(self._genes).index(gene), self._genes[gene]
        slopes = self._slopes_of_others(place)
        gains = _product(values[None], self._fitness - _product(self._standings.T, slopes))[0]
        carried = self._carried_fitness - _product(self._carried_standings, slopes)
        errors = self._kinship.errors(carried, values)
        is_net = abs(gains[-1]) > self._critical * errors[-1]
        direction = int(np.sign(gains[-1])) if is_net else direction
        # Once selection is beyond doubt, an ordinary test is enough to say how it acts.
        is_clear = direction * gains > (_USUAL_CRITICAL if is_net else self._critical) * errors
        if not is_clear[:-1].any():
            return Selection(direction) if is_net else None
        through = list(self._components)[(direction * gains * is_clear)[:-1].argmax()]
        losers = np.argsort(direction * self._standings[place], kind="stable")[: len(values) // 4]
        is_loser = np.isin(np.arange(len(values)), losers)
        return self._describe(Selection(direction, through), self._components[through], is_loser)

    def _slopes_of_others(self, place: int) -> Array:
        """Fitness regressed on the other genes. A hitchhiker gets no credit for what they explain.

        A share can grow only at the expense of its budget's others, so those are not held fixed.
        """
        budget = self._budgets[place]
        others = np.array([not budget or it != budget for it in self._budgets])
        others[place] = False
        covariance = self._covariance[np.ix_(others, others)]
        slopes: Array = np.zeros_like(self._differentials)
        slopes[others] = np.linalg.lstsq(covariance, self._differentials[others], _COLLINEAR)[0]
        return slopes

    def _describe(self, found: Selection, component: Component, is_loser: Array) -> Selection:
        """Add how the losing quarter fared, and who killed the most of them beyond their share."""
        observed, expected = (np.bincount(is_loser, it) for it in component[:2])
        if observed.all():
            rest, losers = observed / expected
            found = found._replace(ratio=float(losers / rest))
        killed = (component.observed > 0) & (self._killers != NONE)
        if found.through == "hunted" and killed.any():  # old saves name no killers
            killers = self._killers[killed]
            killer = np.bincount(killers, is_loser[killed] - expected[1] / expected.sum())
            most = int(max(np.unique(killers), key=killer.__getitem__))
            is_mostly = 2 * (is_loser[killed] & (killers == most)).sum() > observed[1]
            found = found._replace(killer=most, is_mostly_killer=bool(is_mostly))
        return found


def _product(a: Array, b: Array) -> Array:
    """`a @ b` on one thread. On a busy machine, waiting for BLAS's threads takes longer."""
    return np.asarray(np.einsum("ij,jk", a, b))


def _varies(gene: Array) -> bool:
    return bool(np.fmax.reduce(gene) > np.fmin.reduce(gene))


def _centred(gene: Array) -> Array:
    """Those that were born before the gene was added count as average."""
    return np.asarray(np.nan_to_num(gene - np.nanmean(gene)))


def _among_peers(gene: Array) -> Array:
    """The gene less its mean among contemporaries."""
    period = periods(len(gene))
    return np.asarray(gene - (np.bincount(period, gene) / np.bincount(period))[period])
