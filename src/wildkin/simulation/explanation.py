"""Why a creature is doing what it is doing: its last decision, and what each feature adds."""

from dataclasses import dataclass

from wildkin.engine.codes import (
    IDLE,
    NONE,
    Guild,
    labels,
)
from wildkin.engine.engine import Engine
from wildkin.features.calls.explain import last_call
from wildkin.features.emotions.explain import Felt, feelings
from wildkin.features.fungi.explain import Digestion, digestion
from wildkin.features.hand.rebuffs import rebuff
from wildkin.features.scent.explain import Smelling, smelling
from wildkin.records.genotypes import alleles_of
from wildkin.sim.mind.explain.mating import unready
from wildkin.sim.mind.explain.needs import passed_over
from wildkin.sim.mind.explain.options import Choice, choices
from wildkin.sim.mind.explain.plans import note, plan


@dataclass(frozen=True)
class Explanation:
    id: int
    kind: str
    guild: str
    decided: float | None  # the time of the decision, if it has made one
    needs: dict[str, float]  # as they were then
    action: str
    options: list[Choice]  # the best first
    passed_over: dict[str, str]  # actions that a need prompted but that had no option, and why
    plan: list[str]  # the steps that are queued
    note: str  # anything else that accounts for the plan
    smell: Smelling  # now, not at the decision
    stomach: Digestion | None  # now, if there are fungi
    emotions: list[Felt]  # now too, the strongest first
    call: str | None  # that it made in the last second
    unready: str | None  # why it is not ready for a mate now
    notes: dict[str, list[str]]  # sentences about it now, by the feature that has any
    alleles: dict[str, str]  # by locus, leaving out series

    def __str__(self) -> str:
        who = f"{self.kind.capitalize()} {self.id}"
        if self.plan:
            lines = [f"{who} plans to {', then '.join(self.plan)}. {self.note}".strip()]
        elif self.decided is None:
            return f"{who} has not decided anything yet. {self.note}".strip()
        else:
            lines = [f"{who} has no plan. {self.note or 'It is about to choose again.'}"]
        if self.needs:
            levels = ", ".join(f"{name} {level:.2f}" for name, level in self.needs.items())
            lines.append(f"Its needs when it last chose, where 1 is content: {levels}.")
        for rank, option in enumerate(self.options, 1):
            lines.append(f"{rank}. {option.action} scores {option.score:.2f}: {option.reason}.")
        lines += [f"It would {action}, but {why}." for action, why in self.passed_over.items()]
        if self.unready and not any(self.unready in line for line in lines):
            lines.append(f"It is not ready for a mate: {self.unready}.")
        lines += (sentence for sentences in self.notes.values() for sentence in sentences)
        if self.alleles:
            lines.append(f"Its alleles: {', '.join(map(' '.join, self.alleles.items()))}.")
        return "\n".join(lines)


def explain(engine: Engine, row: int) -> Explanation:
    me, names = engine.state.creatures[row], engine.names
    decided = me.decided != NONE and not me.controlled
    levels = (engine.state.felt if decided else engine.state.needs)[row]
    needs = engine.scenario.biologies[names.kinds[me.kind]].needs
    notes = {feature.name: feature.explain(engine, row) for feature in engine.enabled}
    return Explanation(
        id=int(me.id),
        kind=names.kinds[me.kind],
        guild=labels(Guild)[me.guild],
        decided=round(float(me.decided * engine.model.dt), 9) if decided else None,
        needs={name: float(levels[names.needs.index(name)]) for name in needs},
        action=IDLE if me.action == NONE else names.actions[me.action],
        options=choices(engine, row) if decided else [],
        passed_over=passed_over(engine, row) if decided else {},
        plan=plan(engine, row),
        note=note(engine, row, rebuff(engine, row)),
        smell=smelling(engine, row),
        stomach=digestion(engine, row),
        emotions=feelings(engine, row),
        call=last_call(engine, row),
        unready=unready(engine, row),
        notes={name: sentences for name, sentences in notes.items() if sentences},
        alleles=alleles_of(engine, me.kind, engine.state.alleles[row]),
    )
