"""What infection adds to a world."""

from wildkin.engine.codes import NONE, labels
from wildkin.engine.columns import Column, stored
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Chart, Feature, History, Tables
from wildkin.engine.limits import AMOUNT
from wildkin.engine.params import Model, trait
from wildkin.engine.retiming import values_of
from wildkin.engine.scratch import Scratch, last_sample
from wildkin.engine.state import in_use
from wildkin.engine.system import serial
from wildkin.features.infection import epidemic
from wildkin.features.infection.tables import State, Status
from wildkin.runtime.tables import Int64, column


class Sample:
    susceptible: Int64 = column(AMOUNT)
    sick: Int64 = column(AMOUNT)
    immune: Int64 = column(AMOUNT)


@serial
def count_cases(model: Model, state: State, scratch: Scratch) -> None:
    """Count each status, among the kinds that can catch the sickness."""
    if scratch.counts[0].is_sampling:
        sample = last_sample(scratch)
        sample.susceptible = sample.sick = sample.immune = 0
        for row in range(state.counters[0].creatures):
            if model.kinds[state.creatures[row].kind].infection.enabled:
                status = state.cases[row, 0].status
                sample.susceptible += status == Status.SUSCEPTIBLE
                sample.sick += status == Status.SICK
                sample.immune += status == Status.IMMUNE


def _explain(engine: Engine, row: int) -> list[str]:
    state = State.of(engine)
    me, case = state.creatures[row], state.cases[row, 0]
    params = engine.model.kinds[me.kind].infection
    seconds = f"{(engine.counters.tick - case.since) * engine.model.dt:.0f} s"
    sentences = []
    if case.status == Status.SICK:
        source = "" if case.source == NONE else f" from {_name(engine, case.source)}"
        sentences.append(
            f"It is sick: it caught an infection{source} {seconds} ago, "
            f"which burns {params.cost * me.bulk:.2f} energy a second."
        )
    elif case.status == Status.IMMUNE:
        sentences.append(f"It recovered from an infection {seconds} ago, and is still immune.")
    if params.enabled and (resistance := trait(params.resistance, state.genes[row])) >= 0.005:
        sentences.append(
            f"It resists {resistance:.0%} of infections, "
            f"which costs it {params.resistance_cost * resistance * me.bulk:.2g} energy a second."
        )
    return sentences


def _name(engine: Engine, creature_id: int) -> str:
    creatures = in_use(engine.state).creatures
    for kind in creatures["kind"][creatures["id"] == creature_id]:
        return f"{engine.names.kinds[kind]} {creature_id}"
    return "one that has since died"


def _reconfigure(before: Tables, after: Tables) -> None:
    """A kind for which the sickness is turned off is rid of it."""
    after.state.cases["status"][~values_of(after, "infection", "enabled")] = Status.SUSCEPTIBLE


_STATUS = Column(
    "infection",
    "word",
    "Whether it is susceptible, sick or immune.",
    stored("status", "cases"),
    words=labels(Status),
)
_CHART = Chart("Infection", "creatures", {status: status for status in labels(Status)})
INFECTION = Feature(
    "infection",
    is_on=lambda it: any(rules.infection.enabled for rules in it.biologies.values()),
    state=State,
    systems=(epidemic.infect_founders, epidemic.transmit, epidemic.progress, count_cases),
    columns=(_STATUS,),
    history=History(Sample, count_cases, _CHART),
    explain=_explain,
    reconfigure=_reconfigure,
)
