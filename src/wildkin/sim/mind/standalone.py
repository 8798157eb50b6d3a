"""The mind alone, for a game that has a world of its own.

It holds no rule of choice or heredity. It runs the engine's functions as Python, on plain objects
that have the fields of the engine's rows, so nothing is compiled.
"""

import math
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from wildkin.engine.build import build_model
from wildkin.engine.codes import IDLE, NONE, Stream, Term
from wildkin.engine.feature import Features
from wildkin.engine.names import Names, code_of
from wildkin.engine.state import KEPT_OPTIONS, Creature, Option
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.numbers import whole
from wildkin.runtime.rng import absorb, key_of
from wildkin.runtime.tables import dtype_of
from wildkin.scenario.minds import Character, MindRules, Offer, Situation
from wildkin.scenario.problems import show
from wildkin.sim.heredity.variation import draw_genome, inherit
from wildkin.sim.mind.choice import decide, rank
from wildkin.sim.mind.scoring import is_prompted, score_option, wish_for
from wildkin.sim.mind.terms import NOTHING_PRESSES, core_words, in_words

Data = dict[str, Any]
_KIND = 0  # the rules have only one
_BLANK_CREATURE = dict.fromkeys(dtype_of(Creature).names or (), 0)
_BLANK_OPTION = dict.fromkeys(dtype_of(Option).names or (), 0)
_wrapping = np.errstate(over="ignore")  # the generator's sums overflow on purpose


class Mind:
    """Rules of choice and heredity, shared by any number of characters, which are plain dicts."""

    def __init__(self, rules: Mapping[str, Any], seed: int = 0) -> None:
        """`rules` has a scenario's tables `needs`, `actions`, `genes`, `genetics` and `mind`."""
        scenario = MindRules(**_table(rules, "rules")).as_scenario()
        self._genes, self._names = scenario.genes, Names.of(scenario, {}, ())
        model = build_model(Features(), scenario, self._names, whole("seed", seed))
        self._model: Any = SimpleNamespace(**{k: _plain(v) for k, v in model._asdict().items()})

    @_wrapping
    def founder(self, id: int, *, genes: Mapping[str, float] | None = None) -> Data:
        """A character with no parents. Genes that are not given are drawn by the seed and id."""
        asked = Character(id=id, genes={} if genes is None else _table(genes, "genes"))
        self._check_genes(asked)
        wanted: Any = [asked.genes.get(name, math.nan) for name in self._genes]
        genome = wanted.copy()
        draw_genome(self._model, _KIND, self._key(asked, Stream.FOUNDER), wanted, genome)
        return self._character(asked, genome, 0.0)

    @_wrapping
    def child(self, id: int, parent_a: Mapping[str, Any], parent_b: Mapping[str, Any]) -> Data:
        """A character with its parents' genes, crossed and mutated."""
        asked = Character(id=id)
        a, b = Character(**_table(parent_a, "parent_a")), Character(**_table(parent_b, "parent_b"))
        parents = self._genome(a), self._genome(b)
        genome = parents[0].copy()
        inherit(self._model, _KIND, self._key(asked, Stream.GENOME), parents, parents, genome)
        return self._character(asked, genome, 1 + (a.generation + b.generation) / 2)

    @_wrapping
    def choose(
        self, character: Data, needs: Mapping[str, float], offers: Sequence[str | Mapping[str, Any]]
    ) -> Data:
        """Pick an offer and say why. The choice is noted in `character`, which is changed."""
        who = Character(**_table(character, "character"))
        given: Data = {"needs": needs, "offers": offers}
        now = Situation(**given)
        genome, levels, me = self._genome(who), self._levels(now), self._creature(who)
        options = self._options(who, now.offers, me, genome, levels)
        best: Any = [0] * KEPT_OPTIONS
        del best[rank(options, best) :]
        decide(self._model, me, genome, levels, options, best, self._key(who, Stream.PICK))

        chosen = next((o for o in options if (o.action, o.target) == (me.action, me.target)), None)
        idle = {"action": IDLE, "target": None, "reason": "nothing on offer was worth doing"}
        choice = self._described(chosen, levels) if chosen else idle | {"score": 0.0, "terms": {}}
        character.update(
            decisions=who.decisions + 1,
            action=choice["action"] if chosen else None,
            target=choice["target"],
            profile=None if me.active_need == NONE else self._names.needs[me.active_need],
        )
        return choice | {"options": [self._described(options[slot], levels) for slot in best]}

    def _key(self, who: Character, stream: Stream) -> np.uint64:
        return key_of(self._model.seed, who.decisions, who.id, stream.value)

    def _character(self, who: Character, genome: Any, generation: float) -> Data:
        ranges = {name: gene.range for name, gene in self._genes.items()}
        genes = {  # the model's ranges are rounded, and so may be a hair wider
            name: float(min(max(value, low), high))
            for (name, (low, high)), value in zip(ranges.items(), genome, strict=True)
        }
        return who.model_dump() | {"genes": genes, "generation": generation}

    def _check_genes(self, who: Character) -> None:
        for name, value in who.genes.items():
            if name not in self._genes:
                code_of(name, self._names.genes, "a gene")
            low, high = self._genes[name].range
            if not low <= value <= high:
                raise WildkinError(f"genes.{name} must be from {low:g} to {high:g}, not {value:g}.")

    def _genome(self, who: Character) -> Any:
        """A gene that a saved character lacks takes the middle of its founders' range."""
        self._check_genes(who)
        return [
            who.genes[name] if name in who.genes else sum(gene.start or gene.range) / 2
            for name, gene in self._genes.items()
        ]

    def _levels(self, now: Situation) -> Any:
        levels = [1.0] * len(self._names.needs)
        for name, level in now.needs.items():
            levels[code_of(name, self._names.needs, "a need")] = level
        return levels

    def _creature(self, who: Character) -> Any:
        me, names = SimpleNamespace(**_BLANK_CREATURE), self._names
        me.id, me.target = who.id, who.target
        me.active_need = names.needs.index(who.profile) if who.profile in names.needs else NONE
        me.decided_need = me.active_need
        # If a mind that sees each action through is asked again, its last action is over.
        goes_on = not self._model.kinds[_KIND].sees_through and who.action in names.actions
        me.action = names.actions.index(who.action) if goes_on else NONE
        return me

    def _options(
        self, who: Character, offers: list[Offer], me: Any, genome: Any, levels: Any
    ) -> Any:
        """The offers that are prompted, scored, and in the order in which they win ties."""
        model, names = self._model, self._names
        codes = [code_of(offer.action, names.actions, "an action") for offer in offers]
        scorer, wishes = model.kinds[_KIND].scorer, {}
        for code in set(codes):
            if is_prompted(model, _KIND, code, genome, levels, me.active_need):
                terms: Any = [0.0] * len(names.terms)
                wishes[code] = wish_for(scorer, model, me, code, genome, levels, terms), terms
        options = [
            self._option(code, offer, *wishes[code])
            for code, offer in zip(codes, offers, strict=True)
            if code in wishes
        ]
        if len({(option.action, option.appeal) for option in options}) < len(options):
            key = self._key(who, Stream.SENSE)
            for place, option in enumerate(options):  # or the first offered would always win
                option.lot = 0 if option.target == me.target else absorb(key, place)
        return sorted(options, key=lambda option: (option.action, option.lot))

    def _option(self, action: int, offer: Offer, wish: float, terms: list[float]) -> Any:
        option: Any = SimpleNamespace(**_BLANK_OPTION, terms=terms.copy(), lot=0)
        option.action, option.target, option.appeal = action, offer.target, offer.appeal
        score_option(self._model.kinds[_KIND], option, wish, option.terms)
        return option

    def _described(self, option: Any, levels: Any) -> Data:
        need, appeal = (
            self._model.actions[_KIND, option.action].need,
            f"{option.target or 'it'} appeals",
        )
        words = core_words(self._names, need, levels, option.terms[Term.BIAS], appeal)
        terms, reasons = in_words(self._names, option.terms, words)
        return {
            "action": self._names.actions[option.action],
            "target": option.target,
            "reason": "; ".join(reasons) or NOTHING_PRESSES,
            "score": option.score,
            "terms": terms,
        }


def _table(value: Any, name: str) -> Data:
    if not isinstance(value, Mapping):
        raise WildkinError(f"{name} must be a dict, not {show(value)}.")
    return {str(key): inner for key, inner in value.items()}


def _plain(value: Any) -> Any:
    """A table of the model as Python's own objects, which Python reads many times faster."""
    if isinstance(value, np.ndarray):
        if value.ndim == 1:
            return [_plain(row) for row in value]
        return {index: _plain(value[index]) for index in np.ndindex(value.shape)}
    if isinstance(value, np.void):
        return SimpleNamespace(**{name: _plain(value[name]) for name in value.dtype.names or ()})
    if isinstance(value, np.float32):
        return float(str(value))  # 0.1 as it was written, not 0.10000000149
    return value.item() if isinstance(value, np.generic) else value
