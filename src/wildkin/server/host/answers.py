"""What each of a host's requests about the world does. This runs on the room's thread."""

from collections.abc import Hashable
from dataclasses import asdict

from wildkin.commands import Command
from wildkin.engine.names import code_of
from wildkin.records.frames.picture import checked_area
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fields import Document, plain
from wildkin.server.frames import host_frame, land, scent, sward
from wildkin.server.host.room import HostRoom
from wildkin.server.net.session import Work
from wildkin.server.protocol import host_requests, requests
from wildkin.server.protocol.calls import in_brief
from wildkin.server.protocol.replies import Digest, Explained, Exported, Fauna, Table
from wildkin.server.views import status, world_info
from wildkin.server.views.applied import applied
from wildkin.simulation import Simulation
from wildkin.simulation.read_only import ReadOnlyWorld

TABLES = (
    "creatures", "species", "actors", "food", "mushrooms", "objects", "spawners", "memories",
    "emotions", "calls", "scent", "history", "census", "births", "deaths", "death_toll", "events",
    "food_web", "plants", "extinctions", "fences",
)  # fmt: skip
MAX_CELLS = 2_000_000


def answer(room: HostRoom, client: Hashable, request: requests.Request) -> Work:
    world = room.world
    if not isinstance(request, requests.GetWorldInfo | requests.GetStatus):
        room.require_whole()
    match request:
        case host_requests.Advance():
            return (yield from _advance(room, client, request))
        case requests.Apply():
            return applied(world, request.command, room.apply(request.command))
        case requests.GetWorldInfo():
            return world_info.world_info(room.id, world)
        case requests.GetLand():
            return land(world)
        case requests.GetSward():
            return sward(world)
        case requests.GetScent():
            return scent(world, request.scent)
        case requests.GetDigest():
            return Digest(tick=world.tick, digest=world.digest())
        case host_requests.Explain():
            explanation = world.explain(request.id)
            return Explained(text=str(explanation), explanation=plain(asdict(explanation)))
        case host_requests.Export():
            return Exported(creature=ReadOnlyWorld(world).export(request.id))
        case host_requests.GetFauna():
            return Fauna(pack=ReadOnlyWorld(world).fauna())
        case host_requests.GetTable():
            return _table(world, request)
        case requests.SetSpeed():
            room.set_speed(request.speed)
        case requests.Step():
            room.set_speed(0)
            for _ in range(request.ticks):
                room.step()
                yield
        case _ if not isinstance(request, requests.GetStatus):
            raise WildkinError(
                "That request is for the player's game, which `wildkin play` serves. "
                "This is `wildkin serve`: for what to draw, ask for advance."
            )
    return status.of_world(room.id, room.world, room.clock, room.versions, room.warning)


def _advance(room: HostRoom, client: Hashable, request: host_requests.Advance) -> Work:
    area = checked_area(request.area)  # refused before anything is changed
    for gene in request.genes:
        code_of(gene, room.world.engine.names.genes, "a gene")
    added, refused = {}, {}
    for place, command in enumerate(request.commands):
        try:
            added[place] = room.apply(_well_formed(command))
        except WildkinError as error:  # as for a creature that has died since the host saw it
            refused[place] = in_brief(error)
        yield
    picture = yield from room.advance(client, request.seconds, area, request.budget)
    return host_frame(room, picture, added, refused, request.genes)


def _well_formed(command: Command) -> Command:
    if not isinstance(command, Document):
        requests.Apply(ask="apply", command=command)  # which says what is wrong with it
    return command


def _table(world: Simulation, request: host_requests.GetTable) -> Table:
    code_of(request.table, TABLES, "a table")
    rows = getattr(ReadOnlyWorld(world), request.table)()
    if request.id is not None:
        if "id" not in rows.columns:
            raise WildkinError(f"The table {request.table} has no ids. Leave out id.")
        rows = rows.filter(id=request.id)
    if rows.height * rows.width > MAX_CELLS:
        raise WildkinError(
            f"The table {request.table} has over {MAX_CELLS:,} cells. Ask for one id, "
            "or download a save and open it in Python."
        )
    return Table(rows=rows.to_dicts())
