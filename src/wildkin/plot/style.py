"""What all figures share: their look, and the axes that they are drawn on."""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wildkin.engine.codes import Guild, labels
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.words import spaced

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

NO_LIFE = "Nothing has lived here."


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


def label_of(column: str) -> str:
    """A name with capitals, such as F_ST or frequency_hb_S, is a symbol, and stays as it is."""
    return spaced(column) if column.islower() else column


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


class NotebookFigure(Figure):
    """A notebook shows it as a cell's result, whether or not pyplot has been set up."""

    @styled()
    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


@contextmanager
def canvas(ax: Axes | None, inches: tuple[float, float]) -> Iterator[tuple[Figure | None, Axes]]:
    """Yield a figure and its axes. A user's figure is None, or a notebook would show it twice."""
    if ax is None:
        with styled():
            figure = NotebookFigure(inches, layout="compressed")
            yield figure, figure.subplots()
    elif isinstance(ax, Axes):
        yield None, ax
    else:
        raise WildkinError(f"ax must be one Matplotlib Axes, not a {type(ax).__name__}.")


def add_key(axes: Axes, handles: Sequence[Artist], **options: Any) -> None:
    """Put a legend beside the axes, where it hides nothing."""
    if handles:
        axes.legend(handles=handles, loc="upper left", bbox_to_anchor=(1.01, 1), **options)


def add_note(axes: Axes, words: str) -> None:
    """Say in an empty figure why it is empty."""
    axes.text(0.02, 0.92, words, transform=axes.transAxes, color=FAINT)
