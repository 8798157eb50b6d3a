"""Putting a creature in a pack from outside."""

from wildkin.engine.codes import NONE
from wildkin.engine.directory import creature_row
from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, NO_CREATURE, Order, refusal, rule
from wildkin.engine.params import Model, greatest, trait
from wildkin.engine.scratch import Scratch
from wildkin.features.company.following import distance_to
from wildkin.features.packs.commands import JoinPack
from wildkin.features.packs.membership import most_adults
from wildkin.features.packs.tables import State
from wildkin.sim.body.body import is_adult, is_egg
from wildkin.sim.body.owners import are_on_one_side
from wildkin.sim.directory import creatures_in, square


def _mixed(command: JoinPack, engine: Engine) -> str:
    rows = map(engine.row_of, (command.id, command.mate))
    first, second = (engine.names.kinds[engine.state.creatures[row].kind] for row in rows)
    return f"A pack is of one kind, and these are {first} and {second}."


LONER = refusal(
    "That creature's kind has no packs.",
    "Creature {id} has no packs. Set kinds.{its_kind}.pack.enabled.",
)
MIXED = refusal("A pack is of one kind.", _mixed)
DIVIDED = refusal(
    "A pack is all wild or has one owner.",
    "A pack is all wild or has one owner, and creatures {id} and {mate} differ. "
    "Use Tame or SetFree first.",
)
TOO_YOUNG = refusal("Only an adult can lead a pack, and no egg can join one.")
TOO_FAR = refusal(
    "That creature is too far from the pack's leader.",
    "Creature {id} is more than pack.range from the leader, {details[0]}. Move it.",
)
TOO_MANY = refusal(
    "That would make a pack of too many adults.",
    "That would make a pack of {details[0]} adults, and pack.members is {details[1]}.",
)


@rule(JoinPack)
def join(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Refuse what the next tick would undo."""
    row, details = scratch.outcome[0].creature, scratch.outcome[0].details
    me, mate = state.creatures[row], creature_row(state, scratch.directory, order.mate)
    if mate == NONE:
        return NO_CREATURE
    if not model.kinds[me.kind].pack.enabled:
        return LONER
    if state.creatures[mate].kind != me.kind:
        return MIXED
    if not are_on_one_side(state, row, mate):
        return DIVIDED
    head = creature_row(state, scratch.directory, state.members[mate, 0].pack)
    head = head if head != NONE and are_on_one_side(state, row, head) else mate
    leader = state.creatures[head]
    if is_egg(state, me) or not is_adult(model, state, leader):
        return TOO_YOUNG
    params, gap = model.kinds[me.kind].pack, distance_to(me, leader.x, leader.y)
    if gap > trait(params.range, state.genes[row]):
        details[0] = leader.id
        return TOO_FAR
    members = adults = 0
    # A member of either pack that is further from the leader will leave in the next tick.
    far = gap + greatest(model, me.kind, params.range)
    for other in creatures_in(state, scratch, square(leader.x, leader.y, far))[0]:
        pack = state.members[other, 0].pack
        belongs = other in (row, head) or pack in (me.id, leader.id)
        if belongs and are_on_one_side(state, row, other):  # some may just have been tamed
            scratch.turns[members] = other
            members += 1
            adults += is_adult(model, state, state.creatures[other])
    most = min(most_adults(model, state, row), most_adults(model, state, head))
    if adults > most:
        details[0], details[1] = adults, most
        return TOO_MANY
    for other in scratch.turns[:members]:
        state.members[other, 0].pack = leader.id
    return GO_ON
