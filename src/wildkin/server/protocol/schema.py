"""The protocol as data, for generating a client: `python -m wildkin.server.protocol.schema`."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from wildkin.engine.codes import labels
from wildkin.features.calls.tables import Call
from wildkin.features.emotions.tables import Emotion
from wildkin.game.names import MAX_NAME_LETTERS
from wildkin.runtime.words import IRREGULAR_PLURALS
from wildkin.server.protocol import VERSION, tables
from wildkin.server.protocol.calls import REQUESTS
from wildkin.server.protocol.replies import Hello
from wildkin.sim.body.settings import ANATOMY, FEATURES, POSES

_LAYOUT_NAMES = {"advance": "HostFrame"}  # as Advance is the request


class _Untitled(GenerateJsonSchema):
    """Generators make a named type of every field that has a title."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def describe() -> dict[str, Any]:
    """JSON Schemas in $defs, and for each request the name of its reply's schema or layout."""
    json_replies = [it.reply for it in REQUESTS.values() if isinstance(it.reply, type)]
    models: dict[Any, None] = dict.fromkeys([*REQUESTS.values(), *json_replies, Hello])
    _, schema = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_Untitled
    )
    layouts = {
        _LAYOUT_NAMES.get(ask, ask.capitalize()): layout for ask, layout in tables.LAYOUTS.items()
    }
    names = {id(layout): name for name, layout in layouts.items()}
    calls = {}
    for ask, request in REQUESTS.items():
        reply = request.reply
        name = reply.__name__ if isinstance(reply, type) else names[id(reply)]
        calls[ask] = {"request": request.__name__, "reply": name}
    constants = {
        "VERSION": VERSION,
        "IRREGULAR_PLURALS": IRREGULAR_PLURALS,
        "POSES": POSES,
        "FEATURES": FEATURES,
        "ANATOMY": ANATOMY,
        "EMOTIONS": labels(Emotion),
        "CALLS": labels(Call),
        "WORDS": {  # of the coded columns whose words are the same in every world
            it.name: it.words
            for it in tables.COLUMNS["browser"]["creatures"]
            if it.type == "word" and not callable(it.words)
        },
        "NO_CALL": tables.NO_CALL,
        "NO_ACTION": tables.NO_ACTION,
        "NO_TINT": tables.NO_TINT,
        "MAX_NAME_LETTERS": MAX_NAME_LETTERS,
    }
    columns = {
        table: {it.name: {"type": it.type, "description": it.about} for it in declared}
        for table, declared in tables.COLUMNS["host"].items()
    }
    return {"constants": constants, "calls": calls, "layouts": layouts, "columns": columns} | schema


if __name__ == "__main__":
    print(json.dumps(describe(), indent=1))
