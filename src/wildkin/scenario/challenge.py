"""Settings of a challenge: what the player must bring about, by when, and with which commands."""

from typing import Literal

from wildkin.commands import COMMANDS
from wildkin.scenario.fields import LONG, Maybe, Name, Rows, Section, Whole, Words, setting

MAX_AIMS = 8


class Aim(Section):
    """A measure of some of the creatures, and the bounds within which it must lie."""

    about: Words = setting(..., "What the player must bring about, in words.")
    measure: Literal["count", "share", "species", "mean", "generation"] = setting(
        ...,
        "count is how many there are; share, what part of them, from 0 to 1, is past above or "
        "below; species, how many they belong to; mean, that of the gene or the need; generation, "
        "their mean generation.",
    )
    at_least: Maybe[float] = setting(None, "The least that meets the aim.", (-LONG, LONG))
    at_most: Maybe[float] = setting(None, "The most that meets the aim.", (-LONG, LONG))
    vital: bool = setting(False, "Whether the challenge is lost as soon as this aim is not met.")
    guild: Maybe[Literal["grazer", "scavenger", "hunter"]] = setting(None, "Only this guild.")
    kind: Maybe[Name] = setting(None, "Only this kind.")
    stage: Maybe[Literal["egg", "young", "adult"]] = setting(
        None, "Only this stage of life. By default, all but eggs."
    )
    gene: Maybe[Name] = setting(None, "The gene that mean, above and below are about.")
    need: Maybe[Name] = setting(None, "Or the need, whose level is 1 when content.")
    above: Maybe[float] = setting(None, "Only those in which it is above this.", (-LONG, LONG))
    below: Maybe[float] = setting(None, "Only those in which it is below this.", (-LONG, LONG))
    least_members: Whole = setting(
        1, "Species: how many of them a species needs to count.", (1, LONG)
    )


class Challenge(Section):
    """Makes the scenario a challenge in the game. It is won once all its aims have held together
    for long enough, and changes nothing about the world."""

    title: Words = setting(..., "Its name in the game.")
    role: Literal["caretaker", "ecologist"] = setting(..., "The part that the player takes.")
    brief: Words = setting(..., "A sentence or two that set the task.")
    hint: str = setting("", "For a player who is stuck.")
    seed: Whole = setting(0, "The seed on which the game opens it.", (0, 2**32 - 1))
    order: Whole = setting(100, "Its place in the list, lowest first.", (0, LONG))
    minutes: float = setting(..., "The time limit, in simulated minutes.", (0.1, 1440))
    hold: float = setting(0, "Seconds for which all aims must hold together.", (0, 86_400))
    commands: list[str] = setting(
        ...,
        f"What the player may do, out of: {', '.join(COMMANDS)}. "
        "Unless edit is among them, spawn can't fix genes or needs.",
    )
    aims: Rows[Aim] = setting({}, "What must hold, by name.")
