"""Who is of which sex, who courts whom, and the genes that only one sex expresses.

In a kind that has no sexes, each creature's sex is NONE. It can court and be courted.
"""

from wildkin.engine.codes import NONE, Sex
from wildkin.engine.params import Model, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, uniform
from wildkin.sim.heredity import keys


@inlined
def draw_sex(model: Model, state: State, row: int, mother_row: int, key: Key) -> None:
    child = state.creatures[row]
    params = model.kinds[child.kind].sexes
    if params.enabled:
        is_son = uniform(key, keys.SEX) < trait(params.sons, state.genes[mother_row])
        child.sex = Sex.MALE.value if is_son else Sex.FEMALE.value


@inlined
def deal_sex(model: Model, state: State, me: Creature) -> None:
    """Newcomers take the sexes in turn, as chance could make a small group all of one."""
    params, arrivals = model.kinds[me.kind].sexes, state.arrivals[me.kind]
    if params.enabled:
        owed = arrivals.males_owed + params.founding_males
        me.sex = Sex.MALE.value if owed > 0.5 else Sex.FEMALE.value
        arrivals.males_owed = owed - 1 if owed > 0.5 else owed


@inlined
def courts(model: Model, me: Creature) -> bool:
    # The kind is asked first, to spare those without sexes a read of the creature's last line.
    return not model.kinds[me.kind].sexes.enabled or me.sex == Sex.FEMALE


@inlined
def is_courted(model: Model, me: Creature) -> bool:
    return not model.kinds[me.kind].sexes.enabled or me.sex == Sex.MALE


@inlined
def expresses(model: Model, me: Creature, gene: int) -> bool:
    only = model.genes[me.kind, gene].sex
    return only == NONE or only == me.sex


@inlined
def silence(model: Model, state: State, row: int) -> None:
    """Hide the other sex's genes from the rules. Its genotype still has them."""
    me = state.creatures[row]
    for gene in range(state.genotypic.shape[1]):
        if not expresses(model, me, gene):
            state.genes[row, gene] = model.genes[me.kind, gene].unexpressed


def suitor_first(state: State, row: int, other_row: int) -> tuple[int, int]:
    """Of two that a command puts together, the female courts. Without sexes, the first does."""
    return (other_row, row) if state.creatures[row].sex == Sex.MALE else (row, other_row)
