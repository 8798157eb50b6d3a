"""The values that each measure can take. No interval is shown beyond them."""

import math
from collections.abc import Iterable, Iterator

from wildkin.commands import Configure
from wildkin.engine.codes import Guild, labels
from wildkin.engine.limits import SHARE
from wildkin.lab.code.notation import Window
from wildkin.lab.sweep.columns import COUNTS
from wildkin.lab.sweep.design import Design
from wildkin.records.gene_ranges import Range, gene_ranges, spanning
from wildkin.records.history import Sample
from wildkin.runtime.tables import declarations
from wildkin.scenario.loader import reconfigured
from wildkin.scenario.schema import Scenario
from wildkin.scenario.timetable import Timetable

_SHARES = (
    "extinct",
    "simpson",
    "genetic_diversity",
    *(name for name, it in declarations(Sample).items() if it.limits == SHARE),
)


class Bounds:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._by_setting: list[dict[str, Range]] = []
        for setting, settings in enumerate(design.scenarios):
            scenario = Scenario(**settings)
            own: dict[str, Range] = dict.fromkeys(_SHARES, (0, 1))
            own["time"] = 0, design.ticks(setting) * scenario.time.tick
            for measure, ends in _set_by(scenario):
                own[measure] = spanning([ends, own.get(measure, ends)])
            is_same = self._by_setting and own == self._by_setting[-1]  # then it is held once
            self._by_setting.append(self._by_setting[-1] if is_same else own)

    def of(self, measure: str, settings: Iterable[int]) -> Range:
        """The least and the most in any of these settings."""
        source = self._design.measures.read.get(measure, measure)
        if isinstance(source, Window) and source.statistic == "sd":
            return 0, math.inf
        column = self._design.measures.source_of(measure)
        if column is None or column not in self._design.outcomes:
            return -math.inf, math.inf
        known = [own[column] for it in settings if column in (own := self._by_setting[it])]
        return spanning(known) if known else (0, math.inf)

    def of_difference(self, measure: str, setting: int, control: int) -> Range:
        ours, theirs = self.of(measure, [setting]), self.of(measure, [control])
        return ours[0] - theirs[1], ours[1] - theirs[0]


def _set_by(scenario: Scenario) -> Iterator[tuple[str, Range]]:
    """Yield the bounds that the settings give, at the start and after each timed Configure."""
    stages = [scenario]
    for it in Timetable(scenario).in_order():
        if isinstance(it.command, Configure):
            stages.append(reconfigured(stages[-1], it.command.overrides))
    for stage in stages:
        for count in (*COUNTS, *(f"kind_{kind}" for kind in stage.kinds)):
            yield count, (0, stage.limits.population)
        for gene, ends in gene_ranges(stage).items():
            yield from ((f"{guild}_gene_{gene}", ends) for guild in labels(Guild))
