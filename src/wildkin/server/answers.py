"""What each request about a world does. This runs on the room's thread."""

from collections.abc import Hashable

from wildkin.core.errors import WildkinError
from wildkin.server.game_room import GameRoom
from wildkin.server.inside import engine_of
from wildkin.server.protocol import host_requests, requests
from wildkin.server.protocol.replies import Digest, Reply
from wildkin.server.protocol.tables import Tables
from wildkin.server.views import (
    charts,
    creatures,
    frame,
    knowledge,
    portrait,
    scent,
    setting,
    status,
)
from wildkin.server.views.applied import applied_in


def answer(room: GameRoom, player: Hashable, request: requests.Request) -> Reply | Tables:
    game = room.game
    match request:
        case requests.GetSetting():
            return setting.setting(room.id, game.world)
        case requests.GetLand():
            return frame.land(game.world)
        case requests.GetFrame():
            return frame.frame(game, request)
        case requests.GetScent():
            return scent.scent(game.world, request.scent)
        case requests.Glance():
            return creatures.glance(game, request.id)
        case requests.Inspect():
            return portrait.portrait(game, request.id)
        case requests.GetKnowledge():
            return knowledge.knowledge(engine_of(game.world), request.id)
        case requests.GetGossip():
            return knowledge.gossip(engine_of(game.world), request)
        case requests.GetRoster():
            return creatures.roster(game, request)
        case requests.GetChart():
            return charts.chart(game, request)
        case requests.GetTree():
            return charts.tree(game)
        case requests.GetChronicle():
            return status.chronicle(game)
        case requests.GetDigest():
            return Digest(tick=game.world.tick, digest=game.world.digest())
        case requests.Apply():
            added = game.apply(player, request.command, request.continues)
            return applied_in(game, request.command, added)
        case requests.Rename():
            portrait.portrait(game, request.id)  # which refuses a stranger
            game.rename(request.id, request.name)
            return portrait.portrait(game, request.id)
        case host_requests.HostRequest():
            raise WildkinError("That request is for a host game, which `wildkin serve` serves.")
    _control(room, request)
    return status.status(room.id, game, room.clock, room.warning)


def _control(room: GameRoom, request: requests.Request) -> None:
    match request:
        case requests.SetSpeed():
            room.clock.set(request.speed)
        case requests.Step():
            room.game.advance(request.ticks)
        case requests.Seek():
            room.game.seek(request.tick)
        case requests.Undo():
            room.game.undo()
        case requests.Fork():
            room.game.fork()
        case requests.Unfork():
            room.game.unfork()
    if isinstance(request, requests.Step | requests.Seek | requests.Undo):
        room.clock.set(0)
