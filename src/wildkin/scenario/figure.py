"""Settings of how the game draws a creature."""

from typing import Any, Literal, get_args

from wildkin.scenario.settings import NumberOrGene, Section, setting

FEATURES = (
    "red", "green", "blue", "eye_red", "eye_green", "eye_blue",
    "legs", "girth", "ears", "stripes", "spots", "voice",
)  # fmt: skip
Pose = Literal[
    "idle", "walk", "eat", "drink", "sleep", "play", "talk", "dance", "flee", "chase", "wait",
    "swim", "held", "egg",
]  # fmt: skip
POSES: tuple[Pose, ...] = get_args(Pose)
POSE_OF_VERB: dict[str, Pose] = {
    "eat": "eat",
    "hunt": "chase",
    "mate": "dance",
    "visit": "drink",
    "stay": "idle",
    "flee": "flee",
    "roam": "walk",
    "explore": "walk",
    "talk": "talk",
    "use": "play",
}


def _feature(default: float, about: str) -> Any:
    return setting(default, about, (-1_000_000, 1_000_000))  # wide enough for any gene


class Figure(Section):
    """How the game draws it, beyond its looks. None of this has any effect. A number counts from 0
    to 1, and a gene by its place in its range, so any gene can be made to show."""

    stance: Literal["upright", "four_legged"] = setting("four_legged", "Its build.")
    eye_red: NumberOrGene = _feature(0.4, "The red in its eyes.")
    eye_green: NumberOrGene = _feature(0.28, "The green in its eyes.")
    eye_blue: NumberOrGene = _feature(0.15, "The blue in its eyes.")
    legs: NumberOrGene = _feature(0.5, "From squat to leggy.")
    girth: NumberOrGene = _feature(0.5, "From lean to round.")
    ears: NumberOrGene = _feature(0.5, "From short ears to long.")
    stripes: NumberOrGene = _feature(0, "From plain to boldly striped.")
    spots: NumberOrGene = _feature(0, "From plain to thickly spotted.")
    voice: NumberOrGene = _feature(0.5, "From gruff to piping.")
