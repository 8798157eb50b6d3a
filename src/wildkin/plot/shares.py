"""How each guild's total divides: its deaths among causes, or its meals among foods."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from wildkin.plot.style import GUILD_LOOKS, INK, WIDTH, capitalised, styled
from wildkin.runtime.words import spaced


@styled()
def shares_figure(amounts: Mapping[str, Mapping[str, float]], names: Mapping[str, str]) -> Figure:
    """A panel of bars for each guild in `amounts`, which is by guild and then by part."""
    parts = list(dict.fromkeys(part for by_part in amounts.values() for part in by_part))
    figure = Figure((WIDTH, 0.5 + 0.3 * len(parts)), layout="constrained")
    panels = figure.subplots(1, len(amounts), sharey=True, squeeze=False)[0]
    for axes, (guild, by_part) in zip(panels, amounts.items(), strict=True):
        values = [by_part.get(part, 0) for part in parts]
        shares = [value / (sum(values) or 1) for value in values]
        bars = axes.barh(range(len(parts)), shares, height=0.68, color=GUILD_LOOKS[guild].colour)
        texts = [_label(value, share) for value, share in zip(values, shares, strict=True)]
        for text in axes.bar_label(bars, texts, padding=4, fontsize=9):
            text.set_in_layout(False)
        axes.set(title=capitalised(names[guild]), xlim=(0, 1.8), xticks=[])
        axes.tick_params(left=False, labelcolor=INK)
        axes.spines["bottom"].set_visible(False)
    panels[0].set_yticks(range(len(parts)), map(spaced, parts))
    panels[0].invert_yaxis()
    return figure


def _label(value: float, share: float) -> str:
    percent = "<1%" if share < 0.005 else f"{share:.0%}"
    return f"{percent} ({value:,.0f})" if value else "none"
