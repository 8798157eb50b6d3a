"""Which reply each request gets, and reading a request from a message or refusing it."""

from typing import Any, get_args

from pydantic_core import from_json

from wildkin.runtime.errors import WildkinError, suggest
from wildkin.server.protocol import host_requests, replies, requests, tables
from wildkin.server.protocol.limits import MAX_ERROR_LETTERS, MAX_VALUES
from wildkin.server.protocol.replies import (
    comparison,
    creatures,
    host,
    knowledge,
    library,
    past,
    setting,
    status,
)

REPLIES: dict[type[requests.Request], type[replies.Reply] | tables.Layout] = {
    requests.GetLibrary: library.Library,
    requests.Join: setting.Setting,
    requests.Start: setting.Setting,
    requests.Forget: library.Library,
    requests.NameGame: library.Library,
    requests.Watch: replies.Watching,
    requests.Share: library.Shared,
    requests.Compare: comparison.Comparison,
    requests.GetSetting: setting.Setting,
    requests.GetStatus: status.Status,
    requests.GetLand: tables.LAND,
    requests.GetFrame: tables.FRAME,
    requests.GetScent: tables.SCENT,
    requests.Glance: creatures.Brief,
    requests.Inspect: creatures.Portrait,
    requests.GetKnowledge: knowledge.Knowledge,
    requests.GetGossip: knowledge.Gossip,
    requests.GetRoster: creatures.Roster,
    requests.GetChart: past.Chart,
    requests.GetTree: past.Tree,
    requests.GetChronicle: past.Chronicle,
    requests.GetDigest: replies.Digest,
    requests.SetSpeed: status.Status,
    requests.Step: status.Status,
    requests.Seek: status.Status,
    requests.Apply: status.Applied,
    requests.Undo: status.Status,
    requests.Redo: status.Status,
    requests.Fork: status.Status,
    requests.Unfork: status.Status,
    requests.Rename: creatures.Portrait,
    host_requests.Advance: tables.ADVANCE,
    host_requests.Explain: host.Explained,
    host_requests.Export: host.Exported,
    host_requests.GetFauna: host.Fauna,
    host_requests.GetTable: host.Table,
    host_requests.MakeMind: host.Minds,
    host_requests.Founder: host.Born,
    host_requests.Child: host.Born,
    host_requests.Choose: host.Chosen,
}
REQUESTS = {get_args(request.model_fields["ask"].annotation)[0]: request for request in REPLIES}


class NoSuchGameError(WildkinError):
    """Its reply has a code, as clients must not depend on an error's wording."""


def parse(message: str | None, most_bytes: int) -> dict[str, Any]:
    """`message` is None for one that is not text."""
    if message is None:
        raise WildkinError("A request is JSON in a text message, and this one is binary.")
    if len(message.encode()) > most_bytes:
        raise WildkinError(f"A request may be at most {most_bytes:,} bytes. Send it in pieces.")
    if message.count(",") >= MAX_VALUES:
        raise WildkinError(f"A request may hold at most {MAX_VALUES:,} values. Send it in pieces.")
    try:
        fields = from_json(message, allow_inf_nan=False)
    except ValueError as error:
        raise WildkinError(f"A request must be JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise WildkinError('A request is one JSON object, such as {"ask": "status"}.')
    return fields


def ref_of(fields: dict[str, Any]) -> int:
    return requests.Request(ref=fields.get("ref", 0)).ref


def validate(fields: dict[str, Any]) -> requests.Request:
    ask = str(fields.get("ask"))[:100]
    if ask not in REQUESTS:
        raise WildkinError(f"ask must name a request, not {ask!r}. {suggest(ask, list(REQUESTS))}")
    return REQUESTS[ask](**fields)


def in_brief(error: Exception) -> str:
    """It may quote a vast name, so it loses its middle: the mend comes last."""
    words, half = str(error), MAX_ERROR_LETTERS // 2
    return words if len(words) <= MAX_ERROR_LETTERS else f"{words[: half - 3]}...{words[-half:]}"
