"""Forming packs, leaving them, and the might that mates lend each other."""

from wildkin.engine.codes import NONE
from wildkin.engine.params import Model, trait
from wildkin.engine.system import serial
from wildkin.features.company.following import can_help, distance_to, keep_to
from wildkin.features.company.links import row_for
from wildkin.features.packs.tables import Scratch, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import ENOUGH, gather, scan
from wildkin.sim.body.body import is_adult, is_egg, sight_of
from wildkin.sim.body.owners import are_on_one_side
from wildkin.sim.food.predation import might_of


@serial
def muster(model: Model, state: State, scratch: Scratch) -> None:
    """Serial, as there is only so much room in a pack."""
    members = scratch.turns[: _list_members(model, state, scratch)]
    for row in members:
        _find_leader(model, state, scratch, row)
    for is_counted in (True, False):
        for row in members:
            if state.members[row, 0].counted == is_counted:
                _line_up(model, state, scratch, row)
    for row in members:
        _lend_might(model, state, scratch, row)
    for row in scratch.thinkers[: scratch.counts[0].thinkers]:
        pack = state.members[row, 0].pack
        if pack != NONE and pack == state.creatures[row].id:
            _look_for_pack(model, state, scratch, row)


@inlined
def _list_members(model: Model, state: State, scratch: Scratch) -> int:
    """List in `scratch.turns` those that live in packs, and return how many they are."""
    rows, count = scratch.turns, 0
    for row in range(state.counters[0].creatures):
        me = state.creatures[row]
        if model.kinds[me.kind].pack.enabled and not is_egg(state, me):
            rows[count], scratch.next_mates[row] = row, NONE
            count += 1
        else:
            state.members[row, 0].pack = NONE
    return count


@inlined
def leader_of(state: State, scratch: Scratch, row: int) -> int:
    """Return the row of its pack's leader, which may be its own. It must be of a pack's kind."""
    return row_for(state, scratch, state.members[row, 0].pack)


@inlined
def most_adults(model: Model, state: State, row: int) -> int:
    return round(trait(model.kinds[state.creatures[row].kind].pack.members, state.genes[row]))


@inlined
def _find_leader(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """A newborn is in its parent's pack. One whose leader is dead, far off or on another
    side is alone."""
    me, member = state.creatures[row], state.members[row, 0]
    pack = member.pack if member.pack != NONE else state.ancestry[row].parent_a
    head = row_for(state, scratch, pack)
    if head != NONE and state.members[head, 0].pack != NONE:  # which may have joined another
        head = leader_of(state, scratch, head)
    limit = trait(model.kinds[me.kind].pack.range, state.genes[row])
    if head == NONE or distance_to(me, state.creatures[head].x, state.creatures[head].y) > limit:
        head = row
    if not are_on_one_side(state, row, head):
        head = row
    member.pack = state.creatures[head].id
    member.adults = head == row and is_adult(model, state, me)


@inlined
def _line_up(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Count it in, and link it after its leader. An adult for which there is no room leaves."""
    me, member = state.creatures[row], state.members[row, 0]
    head, is_grown = leader_of(state, scratch, row), is_adult(model, state, me)
    if head == row:
        return
    leader, pack = state.creatures[head], state.members[head, 0]
    is_full = pack.adults >= min(most_adults(model, state, head), most_adults(model, state, row))
    if pack.pack != leader.id or (is_grown and is_full):
        member.pack, member.adults = me.id, is_grown
        return
    pack.adults += is_grown
    scratch.next_mates[row], scratch.next_mates[head] = scratch.next_mates[head], row
    state.company[row, 0].leader = leader.id
    spacing = trait(model.kinds[me.kind].pack.spacing, state.genes[row])
    keep_to(state.company[row, 0], leader.x, leader.y, spacing)


@inlined
def _lend_might(model: Model, state: State, scratch: Scratch, row: int) -> None:
    me, genome = state.creatures[row], state.genes[row]
    state.members[row, 0].counted = is_grown = is_adult(model, state, me)
    if not is_grown:
        return
    params = model.kinds[me.kind].pack
    might, reach = trait(params.help, genome) * might_of(me), trait(params.reach, genome)
    mate = leader_of(state, scratch, row)
    while mate != NONE:
        if mate != row and can_help(model, state, row, state.creatures[mate], reach):
            state.company[mate, 0].might += might
        mate = scratch.next_mates[mate]


@inlined
def _look_for_pack(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """A leader takes its whole pack into one that it sees, if that is an elder's and has room."""
    me, mine = state.creatures[row], state.members[row, 0]
    most = most_adults(model, state, row)
    if mine.adults >= most:
        return
    sight = sight_of(model, state, me, state.genes[row])
    limit = trait(model.kinds[me.kind].pack.range, state.genes[row])
    found = scratch.space.found
    kin, around = 0, scan(scratch.creature_grid, me.layer, me.x, me.y, sight, 0.0)
    for page in range(around.pages):
        for near in found[: gather(scratch.creature_grid, around, page, found)]:
            if state.creatures[near.row].kind != me.kind:
                continue
            kin += 1
            head = leader_of(state, scratch, near.row)
            leader, theirs = state.creatures[head], state.members[head, 0]
            outranks = theirs.adults > 0 and (mine.adults == 0 or _is_elder(state, head, row))
            has_room = theirs.adults + mine.adults <= min(most, most_adults(model, state, head))
            is_near = distance_to(me, leader.x, leader.y) <= limit
            if outranks and has_room and is_near and are_on_one_side(state, row, head):
                theirs.adults += mine.adults
                mine.pack, mine.adults = leader.id, 0
                return
        if kin >= ENOUGH:
            return


@inlined
def _is_elder(state: State, row: int, other_row: int) -> bool:
    me, other = state.creatures[row], state.creatures[other_row]
    return me.born < other.born or (me.born == other.born and me.id < other.id)
