"""The minds without a world that one connection has made."""

from wildkin.runtime.errors import WildkinError
from wildkin.server.protocol.host_requests import Child, Choose, Founder, MakeMind, OfMind
from wildkin.server.protocol.replies import Born, Chosen, Minds, Reply
from wildkin.sim.mind.standalone import Mind

MAX_MINDS = 256


def answer(minds: dict[str, Mind], request: OfMind) -> Reply:
    if isinstance(request, MakeMind):
        if request.mind not in minds and len(minds) >= MAX_MINDS:
            raise WildkinError(f"A connection has up to {MAX_MINDS} minds. Use a name again.")
        minds[request.mind] = Mind(request.rules, request.seed)
        return Minds(minds=list(minds))
    if not (mind := minds.get(request.mind)):
        raise WildkinError(
            f"This connection has no mind named {request.mind!r}. "
            'Make it first, with {"ask": "mind"}.'
        )
    if isinstance(request, Founder):
        return Born(character=mind.founder(request.id, genes=request.genes))
    if isinstance(request, Child):
        return Born(character=mind.child(request.id, request.parent_a, request.parent_b))
    assert isinstance(request, Choose)
    character = dict(request.character)
    choice = mind.choose(character, request.needs, request.offers)
    return Chosen(choice=choice, character=character)
