"""The binary reply to `advance`."""

import numpy as np

from wildkin.game.inside import codes_of, engine_of, words_of
from wildkin.records.frames.frame import Frame
from wildkin.server.host.room import HostRoom
from wildkin.server.protocol.tables import ADVANCE, Tables
from wildkin.server.views.frame import as_shares
from wildkin.sim.body.settings import FEATURES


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
    creatures, events = codes_of(frame), codes_of(frame.events)
    creatures["fade"] = as_shares(creatures["fade"])
    creatures |= zip(FEATURES, as_shares(creatures["looks"]).T, strict=True)
    events["tick"] = np.rint(events["time"] / engine_of(room.world).model.dt).astype(np.int64)
    actors = words_of(frame.events, "actor")
    lines = [*actors, *(reason.replace("\n", " ") for reason in refused.values())]
    newcomers = np.array([(place, id) for place, ids in added.items() for id in ids]).reshape(-1, 2)
    columns = {
        "moment": {name: np.array([value]) for name, value in moment.items()},
        "creatures": creatures,
        "things": codes_of(frame.things),
        "events": events,
        "added": {"command": newcomers[:, 0], "id": newcomers[:, 1]},
        "refused": {
            "command": np.array(list(refused)),
            "reason": np.arange(len(actors), len(lines)),
        },
        "text": {"byte": np.frombuffer("\n".join(lines).encode(), np.uint8)},
    }
    return Tables(ADVANCE, columns)
