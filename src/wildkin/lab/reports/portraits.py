"""Portraits for a page. The page draws them itself, with the game's own code."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from wildkin.records.fauna import features_of
from wildkin.scenario.fauna import Genome
from wildkin.world import World, simulation_of

_BUILT = Path(__file__).parents[2] / "server" / "client" / "portraits.js"


class Script(NamedTuple):
    text: str
    hash: str  # by which the page allows this script and no other


def script() -> Script | None:
    """Return None in a copy of the source whose client has not been built."""
    if not _BUILT.is_file():
        return None
    text = _BUILT.read_text("utf-8")
    return Script(text, f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}")


def look_of(world: World, kind: str, genome: Genome) -> dict[str, Any]:
    """Return what the script draws a young adult from."""
    features = features_of(simulation_of(world).engine, kind, genome)
    shares = {name: round(share, 3) for name, share in features.items()}
    return {"stance": world.scenario.biologies[kind].figure.stance, "fade": 0, **shares}
