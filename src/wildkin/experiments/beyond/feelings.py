"""The claims of calls and emotions: alarms save lives, each emotion has its cause, fear repels."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from wildkin.experiments.beyond import dangers, scenes
from wildkin.experiments.claims import Claim, percent, spread
from wildkin.experiments.exhibits import BANDS, DOTS, SPREADS, Chart, Table, spreads
from wildkin.experiments.experiment import Reproduction
from wildkin.experiments.rules import AtLeast, below_control
from wildkin.experiments.runs import Runs
from wildkin.plot.arms import bands_figure, dots_figure

HALF, ALL, MUTE = "half heed alarms", "all heed alarms", "all are mute"
STAGED, COUNTERPART = "staged scenes", "their counterparts"
FEARFUL = {kind: f"fearful, {mind} mind" for kind, mind in scenes.MINDS.items()}
FEARLESS = {kind: f"fearless, {mind} mind" for kind, mind in scenes.MINDS.items()}
_KILLED = {
    "listeners_killed": "Listeners killed",
    "deaf_killed": "The deaf killed",
    "all_killed": "All prey killed",
}
_SPEECH = "Speech is left for future work."
_EMOTIONS = "Emotions from beliefs and desires are left for future work."


def _claims(runs: Runs) -> Iterator[Claim]:
    controls = {
        "their deaf neighbours": runs.of(HALF, "deaf_killed").alias("the deaf half"),
        "if all are mute": runs.of(MUTE, "listeners_killed"),
    }
    for others, control in controls.items():
        yield Claim(
            claim=f"Where half are deaf, prey that heed alarms are killed less often than {others}",
            paper=_SPEECH,
            measure=f"The share that hunters kill in the wild's first {dangers.ALARM_SECONDS} s, "
            "of a half of the founding prey",
            ours=runs.of(HALF, "listeners_killed"),
            control=control,
            rule=below_control,
            show=percent,
        )
    yield Claim(
        claim="Where all heed alarms, fewer are killed than where all are mute",
        paper=_SPEECH,
        measure=f"The share of all founding prey that hunters kill in {dangers.ALARM_SECONDS} s",
        ours=runs.of(ALL, "all_killed"),
        control=runs.of(MUTE, "all_killed"),
        rule=below_control,
        show=percent,
    )
    for emotion, scene in scenes.SCENES.items():
        only_staged = (runs.of(STAGED, emotion) > 0) & (runs.of(COUNTERPART, emotion) == 0)
        yield Claim(
            claim=f"{emotion.capitalize()} arises in its scene, and not in the counterpart",
            paper=_EMOTIONS,
            measure=f"Both minds feel it when {scene.staged}, and neither if {scene.counterpart}",
            ours=pl.Series(STAGED, only_staged),
            rule=AtLeast(1),
        )
    for kind, mind in scenes.MINDS.items():
        yield Claim(
            claim=f"Fear keeps a {mind} mind away from where it was attacked",
            paper=_EMOTIONS,
            measure=f"The share of the next {dangers.FEAR_MINUTES} minutes spent within "
            f"{dangers.NEAR} tiles of the attack, which was in a grove of apples",
            ours=runs.of(FEARFUL[kind], "near"),
            control=runs.of(FEARLESS[kind], "near"),
            rule=below_control,
            show=percent,
        )


def _charts(runs: Runs) -> Iterator[Chart]:
    yield Chart("Alarm calls", DOTS, dots_figure(runs.measures, [HALF, ALL, MUTE], _KILLED))
    titles = {"near": "Share near the attack", "distance": "Tiles from it", "stores": "Stores"}
    yield Chart(
        "After an attack",
        BANDS,
        bands_figure(runs.series, [*FEARFUL.values(), *FEARLESS.values()], titles),
    )


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "Who gains by alarms",
        f"Shares of the founding prey. The dead are those of any cause. {SPREADS}",
        spreads(runs, (HALF, ALL, MUTE), _KILLED | {"listeners_dead": "Listeners dead"}, percent),
    )
    yield Table(
        "Each emotion at its height",
        f"{SPREADS} A scene gives the lesser of the two minds' intensities, and its counterpart "
        "the greater.",
        [
            {"Emotion": emotion, "Scene": scene.staged, "In the counterpart": scene.counterpart}
            | {arm.capitalize(): spread(runs.of(arm, emotion)) for arm in (STAGED, COUNTERPART)}
            for emotion, scene in scenes.SCENES.items()
        ],
    )


PART = Reproduction(
    title="Speech and emotions",
    source="Our own claims, on the papers' future work",
    replicates=20,
    arms={
        HALF: partial(dangers.alarms, calling=True),
        ALL: partial(dangers.alarms, calling=True, heeding_every=1),
        MUTE: partial(dangers.alarms, calling=False),
        STAGED: partial(scenes.play_all, staged=True),
        COUNTERPART: partial(scenes.play_all, staged=False),
        **{arm: partial(dangers.fear, kind=kind, gain=1) for kind, arm in FEARFUL.items()},
        **{arm: partial(dangers.fear, kind=kind, gain=0) for kind, arm in FEARLESS.items()},
    },
    claims=_claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "Alarms: the comparison of listeners with the deaf in one world was chosen on seeds below "
        "1001. There, alarms that most prey heeded did not lower the kills for each prey over four "
        "minutes.",
    ],
)
