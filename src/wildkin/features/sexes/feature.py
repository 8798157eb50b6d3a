"""What sexes add to a world, beside the rules of mating."""

from wildkin.engine.codes import NONE, Sex, labels
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Chart, Feature, History
from wildkin.engine.limits import AMOUNT
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch, last_sample
from wildkin.engine.state import State, genes_of
from wildkin.engine.system import serial
from wildkin.runtime.tables import Int64, column
from wildkin.runtime.words import spaced
from wildkin.sim.heredity.sexes import expresses


class Sample:
    females: Int64 = column(AMOUNT)
    males: Int64 = column(AMOUNT)


@serial
def count_sexes(model: Model, state: State, scratch: Scratch) -> None:
    """In all, and by kind. Eggs are counted."""
    if not scratch.counts[0].is_sampling:
        return
    sample, buffer = last_sample(scratch), scratch.buffer
    by_kind = buffer.sex_counts[buffer.counts[0].history - 1]
    sample.females = sample.males = 0
    for kind in range(by_kind.shape[1]):
        by_kind[0, kind] = by_kind[1, kind] = 0
    for me in state.creatures[: state.counters[0].creatures]:
        if me.sex != NONE:
            by_kind[me.sex, me.kind] += 1
            sample.females += me.sex == Sex.FEMALE
            sample.males += me.sex == Sex.MALE


def _explain(engine: Engine, row: int) -> list[str]:
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    if me.sex == NONE:
        return []
    sentences = [f"It is {labels(Sex)[me.sex]}."]
    sons = engine.scenario.biologies[engine.names.kinds[me.kind]].sexes.sons
    if me.sex == Sex.FEMALE and sons != 0.5:
        share = trait(model.kinds[me.kind].sexes.sons, state.genes[row])
        sentences.append(f"Each of its young has a {share:.0%} chance of being a son.")
    for code, name in enumerate(engine.names.genes):
        if not expresses(model, me, code):
            sentences.append(
                f"It carries {spaced(name)} at {genes_of(state).genotypic[row, code]:.2g}, "
                f"which shows only in {labels(Sex)[1 - me.sex]}s."
            )
    return sentences


_CHART = Chart("Sexes", "creatures", {"females": "females", "males": "males"})
SEXES = Feature(
    "sexes",
    is_on=lambda scenario: scenario.has_sexes,
    systems=(count_sexes,),
    history=History(Sample, count_sexes, _CHART),
    explain=_explain,
)
