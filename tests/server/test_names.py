"""The protocol may grow, but a client written for an earlier release of its version must work."""

import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from tests.staging import meadow
from wildkin.server.host import answers
from wildkin.server.host import app as host_app
from wildkin.server.host.room import HostRoom
from wildkin.server.play.app import make_app
from wildkin.server.protocol import VERSION, schema
from wildkin.server.views import spreadsheets
from wildkin.world import simulation_of

PROMISED = tomllib.loads(Path(__file__).with_name("protocol.toml").read_text("utf-8"))
PROTOCOL = schema.describe()
SCHEMAS = PROTOCOL["$defs"]


def sort_of(field, path, found):
    """Its type in a word. The objects and the choices of words within it go into `found`."""
    match field:
        case {"$ref": ref}:
            list_fields(ref.rpartition("/")[2], path, found)
            return "object"
        case {"anyOf": choices}:
            return "|".join(sort_of(choice, path, found) for choice in choices)
        case {"items": item}:
            return f"[{sort_of(item, path, found)}]"
        case {"enum": words}:
            found[path] = words
        case {"const": word}:
            return f"'{word}'"
    return field.get("type", "object")


def list_fields(model, path, found):
    """By path, as the names of the schema's models are no promise."""
    found[path] = [
        f"{key}: {sort_of(field, f'{path}.{key}', found)}"
        for key, field in SCHEMAS[model]["properties"].items()
        if key not in ("ask", "ref")
    ]


def requests():
    found = {}
    for ask, call in PROTOCOL["calls"].items():
        list_fields(call["request"], ask, found)
    return found


def replies():
    found = {}
    list_fields("Hello", "hello", found)
    for ask, call in PROTOCOL["calls"].items():
        if call["reply"] in SCHEMAS:
            list_fields(call["reply"], ask, found)
        for table, columns in PROTOCOL["layouts"].get(call["reply"], {}).items():
            found[f"{ask}.{table}"] = [f"{name}: {sort}" for name, sort in columns.items()]
    return found


def routes():
    with closing(HostRoom(simulation_of(meadow()))) as room:
        apps = {"serve": host_app.make_app(room, None), "play": make_app(None, None, "key")}
    found = {
        server: [f"{min(getattr(it, 'methods', ['WS']))} {it.path}" for it in app.routes]
        for server, app in apps.items()
    }
    return found | {"table": list(answers.TABLES), "csv": list(spreadsheets.TABLES)}


@pytest.mark.parametrize("part", [requests, replies, routes])
def test_nothing_that_was_promised_is_gone_or_changed(part):
    now, promised = part(), PROMISED[part.__name__]
    assert PROMISED["version"] == VERSION
    for alias, original in PROMISED["alike"].items() if part is replies else ():
        promised = promised | {
            alias + path.removeprefix(original): names
            for path, names in promised.items()
            if f"{path}.".startswith(f"{original}.")
        }
    gone = {path: set(names) - set(now.get(path, ())) for path, names in promised.items()}
    assert {path: names for path, names in gone.items() if names} == {}


def test_every_request_is_promised():
    assert PROTOCOL["calls"].keys() <= PROMISED["requests"].keys()


def test_no_request_has_come_to_need_another_field():
    for ask in PROMISED["requests"].keys() & PROTOCOL["calls"].keys():
        needed = set(SCHEMAS[PROTOCOL["calls"][ask]["request"]]["required"])
        assert needed <= {"ask", *PROMISED["required"].get(ask, ())}, ask


def test_a_client_can_pass_over_what_is_added():
    types = {
        sort
        for layout in PROTOCOL["layouts"].values()
        for columns in layout.values()
        for sort in columns.values()
    }
    assert types <= {"u1", "u4", "i4", "f4"}  # it would not know the width of another
    assert all("additionalProperties" not in SCHEMAS[reply] for reply in ("Status", "Score"))
