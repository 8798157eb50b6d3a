"""A host game's connection. It has joined the one world from the start."""

import asyncio

from wildkin.engine.names import code_of
from wildkin.game.game import seed_for
from wildkin.scenario.schema import Scenario
from wildkin.server.host import answers, minds
from wildkin.server.host.room import HostRoom
from wildkin.server.net.session import Session, in_turns
from wildkin.server.protocol import requests
from wildkin.server.protocol.host_requests import OfMind
from wildkin.server.protocol.limits import MAX_HOST_BYTES
from wildkin.server.protocol.replies import Reply
from wildkin.sim.mind.standalone import Mind
from wildkin.simulation import Simulation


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
                return await asyncio.to_thread(minds.answer, self._minds, request)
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
        world = Simulation(self._scenario, seed_for(self._scenario, request.seed))
        world.step(request.ticks)
        return world

    def _leave(self) -> None:
        self._room.submit(lambda: self._room.leave(self))
