"""What each request about a world does. This runs on the room's thread."""

from collections.abc import Hashable

from wildkin.runtime.errors import CommandError, WildkinError
from wildkin.server import frames
from wildkin.server.net.session import Work
from wildkin.server.play.game_room import GameRoom
from wildkin.server.protocol import requests
from wildkin.server.protocol.replies import Digest
from wildkin.server.views import charts, creatures, knowledge, portrait, species, status, world_info
from wildkin.server.views.applied import applied_in


def answer(room: GameRoom, player: Hashable, request: requests.Request) -> Work:
    game = room.game
    match request:
        case requests.GetWorldInfo():
            return world_info.world_info(room.id, game.world)
        case requests.GetLand():
            return frames.land(game.world)
        case requests.GetFrame():
            return frames.browser_frame(game, request)
        case requests.GetSward():
            return frames.sward(game.world)
        case requests.GetScent():
            return frames.scent(game.world, request.scent)
        case requests.Glance():
            return creatures.glance(game, request.id)
        case requests.Inspect():
            return portrait.portrait(game, request.id)
        case requests.GetKnowledge():
            return knowledge.knowledge(game.world.engine, request.id)
        case requests.GetGossip():
            return knowledge.gossip(game.world.engine, request)
        case requests.GetRoster():
            return creatures.roster(game, request)
        case requests.GetChart():
            return charts.chart(game, request)
        case requests.GetTree():
            return species.tree(game)
        case requests.GetSpecies():
            return species.page(game, request.id)
        case requests.GetSpeciesWhy():
            return species.why(game, request.id)
        case requests.GetFoodWeb():
            return species.web(game)
        case requests.GetMembers():
            return (yield from species.members(game, request))
        case requests.GetChronicle():
            return status.chronicle(game)
        case requests.GetDigest():
            return Digest(tick=game.world.tick, digest=game.world.digest())
        case requests.Apply():
            try:
                added = game.apply(player, request.command, request.continues)
            except CommandError as error:
                raise WildkinError(error.plain) from None
            return applied_in(game, request.command, added)
        case requests.Rename():
            portrait.portrait(game, request.id)  # which refuses a stranger
            game.rename(request.id, request.name)
            return portrait.portrait(game, request.id)
        case requests.RenameSpecies():
            species.page(game, request.id)  # which refuses a stranger
            game.rename_species(request.id, request.name)
            return species.page(game, request.id)
        case requests.SetSpeed():
            room.set_speed(request.speed)
        case requests.SkipAhead():
            room.skip_ahead()
        case requests.Step():
            yield from room.step(request.ticks)
        case requests.Seek():
            game.seek(request.tick)
            room.set_speed(0)
        case requests.Undo():
            game.undo()
            room.set_speed(0)
        case requests.Redo():
            game.redo()
            room.set_speed(0)
        case requests.Fork():
            game.fork()
        case requests.Unfork():
            game.unfork()
    return status.status(room.id, game, room.clock, room.skip, room.warning)
