"""Players' ids, and the secrets in a server's addresses, which outlast a restart."""

import logging
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import write_private

HOST = "host"  # a player's id, like those that `player_id` gives
Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{16,100}$")]

log = logging.getLogger(__name__)


def player_id(secret: str) -> str:
    """A hash, so that nothing in the games folder can be sent as a player's cookie."""
    return sha256(secret.encode(errors="replace")).hexdigest()[:24]


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class Keys(BaseModel):
    token: Secret  # lets other machines in
    key: Secret  # makes a browser the host


def keys_of(folder: Path) -> Keys:
    path = folder / "keys.json"
    try:
        with suppress(OSError):
            return Keys.model_validate_json(path.read_bytes())
    except ValidationError:
        log.warning("%s: is damaged, so the host's link and the class's address are new.", path)
    keys = Keys(token=new_secret(), key=new_secret())
    try:
        write_private(path, keys.model_dump_json())
    except WildkinError as error:
        log.warning("%s Until then, the addresses change at each start.", error)
    return keys
