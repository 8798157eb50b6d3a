"""A host game's connection. It has joined the one world from the start."""

import asyncio

from wildkin.engine.names import code_of
from wildkin.game.game import seed_for
from wildkin.runtime.errors import SystemFailedError, WildkinError
from wildkin.scenario.schema import Scenario
from wildkin.server.host import answers
from wildkin.server.host.room import HostRoom
from wildkin.server.net.session import Session, in_turns
from wildkin.server.protocol import requests
from wildkin.server.protocol.host_requests import Child, Choose, Founder, MakeMind, OfMind
from wildkin.server.protocol.limits import MAX_HOST_BYTES
from wildkin.server.protocol.replies import Born, Chosen, Minds, Reply
from wildkin.server.systems import take_failure
from wildkin.sim.mind.standalone import Mind
from wildkin.simulation import Simulation

MAX_MINDS = 256


class HostSession(Session):
    def __init__(self, room: HostRoom, scenario: Scenario, starting: asyncio.Lock) -> None:
        """`start` begins `scenario` again. Clients share the lock, so one world is made at once."""
        super().__init__(MAX_HOST_BYTES)
        self._room, self._scenario, self._starting = room, scenario, starting
        self._minds: dict[str, Mind] = {}

    async def _answer(self, request: requests.Request) -> Reply | bytes:
        room = self._room
        match request:
            case OfMind():
                return await asyncio.to_thread(_answer_of_mind, self._minds, request)
            case requests.Start():
                async with self._starting:
                    world = await asyncio.to_thread(self._new_world, request)
                    await asyncio.wrap_future(room.submit(lambda: room.replace(world)))
                return await self._answer(requests.GetWorldInfo(ask="setting"))
        return await in_turns(
            room, request.ref, answers.answer(room, self, request), self._is_urgent
        )

    def _new_world(self, request: requests.Start) -> Simulation:
        if request.scenario is not None:
            code_of(request.scenario, (self._scenario.name,), "the scenario that is served")
        world = self._room.systems.new_world(self._scenario, seed_for(self._scenario, request.seed))
        world.step(request.ticks)
        if failure := take_failure(world):
            raise SystemFailedError(failure)
        return world

    def _leave(self) -> None:
        self._room.submit(lambda: self._room.leave(self))


def _answer_of_mind(minds: dict[str, Mind], request: OfMind) -> Reply:
    """Answer a request about the minds without a world that one connection has made."""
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
