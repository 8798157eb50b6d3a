"""Reading a request from a message, or refusing it."""

from typing import Any, get_args

from pydantic_core import from_json

from wildkin.runtime.errors import WildkinError, suggest
from wildkin.server.protocol import host_requests, requests
from wildkin.server.protocol.limits import MAX_ERROR_LETTERS, MAX_VALUES

# Every request, by the word in its `ask`.
REQUESTS: dict[str, type[requests.Request]] = {
    get_args(it.model_fields["ask"].annotation)[0]: it
    for it in (*vars(requests).values(), *vars(host_requests).values())
    if isinstance(it, type) and issubclass(it, requests.Request) and "ask" in it.model_fields
}


class NoSuchGameError(WildkinError):
    """Its reply has a code, as clients must not depend on an error's wording."""


def parse(message: str | None, max_bytes: int) -> dict[str, Any]:
    """`message` is None for one that is not text."""
    if message is None:
        raise WildkinError("A request is JSON in a text message, and this one is binary.")
    if len(message.encode()) > max_bytes:
        raise WildkinError(f"A request may be at most {max_bytes:,} bytes. Send it in pieces.")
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
    """Shorten an error that quotes a vast name. The middle goes, as the mend comes last."""
    words, half = str(error), MAX_ERROR_LETTERS // 2
    return words if len(words) <= MAX_ERROR_LETTERS else f"{words[: half - 3]}...{words[-half:]}"
