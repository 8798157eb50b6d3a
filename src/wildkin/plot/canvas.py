"""Where a figure of a world is drawn: on the user's axes, or on a figure of its own."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wildkin.plot.style import FAINT, styled
from wildkin.runtime.errors import WildkinError
from wildkin.simulation.read_only import ReadOnlyWorld

NO_LIFE = "Nothing has lived here."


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


def require_world(world: object) -> None:
    if not isinstance(world, ReadOnlyWorld):
        raise WildkinError(
            f"A figure is of a World, not a {type(world).__name__}. "
            "Make one with wildkin.World(scenario) or wildkin.load(save)."
        )


def add_key(axes: Axes, handles: Sequence[Artist], **options: Any) -> None:
    """Put a legend beside the axes, where it hides nothing."""
    if handles:
        axes.legend(handles=handles, loc="upper left", bbox_to_anchor=(1.01, 1), **options)


def add_note(axes: Axes, words: str) -> None:
    """Say in an empty figure why it is empty."""
    axes.text(0.02, 0.92, words, transform=axes.transAxes, color=FAINT)
