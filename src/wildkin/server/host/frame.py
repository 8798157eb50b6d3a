"""The binary reply to `advance`."""

from typing import Any

import numpy as np

from wildkin.frames.frame import Columns, Frame
from wildkin.scenario.figure import FEATURES
from wildkin.server.host.room import HostRoom
from wildkin.server.inside import engine_of
from wildkin.server.protocol.tables import ADVANCE, Tables
from wildkin.server.views.frame import as_shares


def tables(
    room: HostRoom, frame: Frame, added: dict[int, list[int]], refused: dict[int, str]
) -> Tables:
    """`added` and `refused` are by each command's place in the request."""
    moment = {
        "tick": room.world.tick,
        "share": room.pace.share,
        "light": frame.light,
        "dropped": frame.dropped,
        "missed_events": frame.missed_events,
        "era": room.versions["era"],
        "setting_version": room.versions["setting"],
        "land_version": room.versions["land"],
    }
    creatures, events = _columns(frame), _columns(frame.events)
    creatures["fade"] = as_shares(creatures["fade"])
    creatures |= zip(FEATURES, as_shares(creatures["looks"]).T, strict=True)
    events["tick"] = np.rint(events["time"] / engine_of(room.world).model.dt)
    actors = frame.events.words["actor"]
    lines = [*actors, *(reason.replace("\n", " ") for reason in refused.values())]
    newcomers = np.array([(place, id) for place, ids in added.items() for id in ids]).reshape(-1, 2)
    columns = {
        "moment": {name: np.array([value]) for name, value in moment.items()},
        "creatures": creatures,
        "things": _columns(frame.things),
        "events": events,
        "added": {"command": newcomers[:, 0], "id": newcomers[:, 1]},
        "refused": {
            "command": np.array(list(refused)),
            "reason": np.arange(len(actors), len(lines)),
        },
        "text": {"byte": np.frombuffer("\n".join(lines).encode(), np.uint8)},
    }
    return Tables(ADVANCE, columns)


def _columns(table: Columns) -> dict[str, Any]:
    """With codes, not words. A byte holds NONE as 255."""
    return {name: table.records[name] for name in table.records.dtype.names or ()}
