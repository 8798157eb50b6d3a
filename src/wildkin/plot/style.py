"""The look that all figures share."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.figure import Figure

from wildkin.engine.codes import Guild, labels

WIDTH = 10  # inches across a figure that fills the page
INK = "#22302a"
FAINT = "#5f6b65"
RULE = "#dfe3de"

_SETTINGS: dict[str, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": FAINT,
    "axes.formatter.useoffset": False,
    "axes.labelcolor": FAINT,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 9.5,
    "grid.color": RULE,
    "legend.frameon": False,
    "svg.fonttype": "none",  # the browser draws the text, so names in any script show
    "svg.hashsalt": "wildkin",  # the same figure gives the same bytes
    "text.color": INK,
    "text.parse_math": False,  # a $ in a user's text is only a $
    "xtick.color": FAINT,
    "ytick.color": FAINT,
}

_ACROSS = 3  # the most panels in a row


class Look(NamedTuple):
    """A series differs from the others in shape as well as in colour."""

    colour: str
    marker: str
    dashes: str


LOOKS = (
    Look("#1f5fa8", "o", "-"),
    Look("#c77c00", "s", "--"),
    Look("#b3204d", "^", "-."),
    Look("#2a7f62", "D", ":"),
    Look("#6b4fa0", "v", "--"),
    Look("#555555", "h", "-."),
    Look("#17a2b8", "X", "-"),
    Look("#e06aa8", "p", "--"),
    Look("#7a4a21", "<", ":"),
    Look("#8a9a12", ">", "-."),
)
GUILD_LOOKS = dict(zip(labels(Guild), LOOKS, strict=False))


@contextmanager
def styled() -> Iterator[None]:
    """Draw in Wildkin's style, whatever the user's matplotlibrc says. Also a decorator."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # a name may be in any script
        yield


@styled()
def as_svg(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="svg", dpi=160, metadata={"Date": None})
    return image.getvalue()


def grid(panels: int) -> tuple[int, int]:
    """Rows and columns for so many panels, with the rows about equally full."""
    rows = math.ceil(panels / _ACROSS)
    return rows, math.ceil(panels / rows)


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
