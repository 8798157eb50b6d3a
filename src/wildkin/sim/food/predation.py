"""Who would hunt whom, and who fears whom, pair by pair."""

from typing import NamedTuple

from wildkin.engine.codes import GUILDS, Diet
from wildkin.engine.params import Model, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.sim.body.body import grown_share, top_speed
from wildkin.sim.body.owners import share_an_owner
from wildkin.sim.food.foraging import can_digest
from wildkin.sim.heredity.similarity import is_more_alike


class Attack(NamedTuple):
    """What a hunter brings to an attack on any prey."""

    might: float  # with its allies' help
    dodge: float  # how much the speed of prey counts against it
    agility: float  # the fourth power of its top speed


@inlined
def sort_of(me: Creature) -> int:
    """Return its row in the model's tables of sorts and relations."""
    return int(me.kind) * GUILDS + int(me.guild)


@inlined
def can_hunt(model: Model, me: Creature) -> bool:
    return model.sorts[sort_of(me)].hunts and can_digest(me, Diet.PREY.value)


@inlined
def appetite(model: Model, state: State, row: int, prey: Creature) -> float:
    relation = model.relations[sort_of(state.creatures[row]), sort_of(prey)]
    return trait(relation.appetite, state.genes[row])


@inlined
def might_of(me: Creature) -> float:
    return float(me.weapon * me.bulk * grown_share(me))


@inlined
def resistance_of(me: Creature) -> float:
    return float(me.toughness * me.bulk * grown_share(me))


@inlined
def is_hidden_from(state: State, row: int, hunter: Creature) -> bool:
    """Return whether a creature is inside something that is too narrow for a hunter."""
    if not state.company.shape[1]:
        return False
    return state.company[row, 0].hidden and hunter.bulk > state.company[row, 0].entrance


@inlined
def lent_might(state: State, row: int) -> float:
    return float(state.company[row, 0].might) if state.company.shape[1] else 0.0


@inlined
def _guarded_resistance(state: State, row: int) -> float:
    guard = float(state.company[row, 0].guard) if state.company.shape[1] else 0.0
    return resistance_of(state.creatures[row]) + guard


@inlined
def sides(state: State, row: int, prey_row: int) -> tuple[float, float]:
    """Return a hunter's might and its prey's resistance, with the help of each side's allies."""
    might = might_of(state.creatures[row]) + lent_might(state, row)
    return might, _guarded_resistance(state, prey_row)


@inlined
def _agility(model: Model, state: State, me: Creature) -> float:
    speed = top_speed(model, state, me)
    return (speed * speed) * (speed * speed)


@inlined
def attack_of(model: Model, state: State, row: int) -> Attack:
    me = state.creatures[row]
    dodge = model.kinds[me.kind].hunting.dodge
    agility = _agility(model, state, me) if dodge > 0 else 0.0
    return Attack(might_of(me) + lent_might(state, row), dodge, agility)


@inlined
def defence_of(model: Model, state: State, attack: Attack, row: int) -> tuple[float, float]:
    """Return its resistance, and its agility if that counts against the attack."""
    resistance = _guarded_resistance(state, row)
    return resistance, _agility(model, state, state.creatures[row]) if attack.dodge > 0 else 0.0


@inlined
def chance_of(attack: Attack, resistance: float, agility: float) -> float:
    """Return the chance that one attack kills prey of this defence."""
    overpowers = attack.might / (attack.might + resistance) if resistance > 0 else 1.0
    catches = attack.agility / (attack.agility + attack.dodge * agility) if agility > 0 else 1.0
    return overpowers * catches


@inlined
def kill_chance(model: Model, state: State, row: int, prey_row: int) -> float:
    attack = attack_of(model, state, row)
    resistance, agility = defence_of(model, state, attack, prey_row)
    return chance_of(attack, resistance, agility)


@inlined
def leaves_alone(model: Model, state: State, row: int, prey_row: int) -> bool:
    """Return whether a hunter passes over prey as too hard to kill, or as one of its own."""
    if is_its_own(model, state, row, prey_row):  # first, as most of those near it are
        return True
    least = model.kinds[state.creatures[row].kind].hunting.least_chance
    return least > 0 and kill_chance(model, state, row, prey_row) < least


@inlined
def is_its_own(model: Model, state: State, row: int, prey_row: int) -> bool:
    """Return whether prey has the hunter's owner, or is too like it to be eaten."""
    if share_an_owner(state, row, prey_row):
        return True
    me, prey = state.creatures[row], state.creatures[prey_row]
    kinship = model.kinds[me.kind].hunting.kinship
    if kinship >= 1 or me.kind != prey.kind:
        return False
    return is_more_alike(model, state, row, prey_row, kinship)


@inlined
def fear(model: Model, state: State, row: int, other_row: int) -> float:
    """Return the share of its range at which a creature flees another."""
    if share_an_owner(state, row, other_row):
        return 0.0
    me, other = state.creatures[row], state.creatures[other_row]
    relation = model.relations[sort_of(me), sort_of(other)]
    if relation.is_fear_given:
        return trait(relation.fear, state.genes[row])
    is_hunted = can_hunt(model, other) and appetite(model, state, other_row, me) > 0
    return 1.0 if is_hunted and not leaves_alone(model, state, other_row, row) else 0.0
