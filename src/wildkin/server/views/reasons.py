"""Explanations in a player's words: with creatures' names for their ids, and spaces in keys."""

import re
from collections.abc import Iterable
from dataclasses import replace

from wildkin.engine.codes import IDLE
from wildkin.game.game import Game
from wildkin.runtime.words import spaced
from wildkin.server.protocol.replies import Feeling, Option, Why
from wildkin.sim.mind.explain import mating
from wildkin.sim.mind.explain.needs import runners_up
from wildkin.simulation.explanation import Explanation


def with_names(game: Game, text: str) -> str:
    """An engine's sentence for a player. One pass does all, so a given name is never altered."""
    names = game.world.engine.names
    kinds, scents = "|".join(names.kinds), game.world.scenario.scents
    keys = (names.kinds, names.needs, names.actions, names.terrain, names.things, scents)

    def reword(found: re.Match[str]) -> str:
        if found[1]:
            return game.name_of(int(found[1]))
        return spaced(found[0]) if any(found[0] in table for table in keys) else found[0]

    # The number in "a hunter 3 tiles away" is no id.
    return re.sub(rf"(?<!\ba )\b(?:{kinds}) (\d+)\b|\b\w*_\w*", reword, text)


def why(game: Game, explanation: Explanation) -> Why:
    name, plan = game.name_of(explanation.id), with_names(game, ", then ".join(explanation.plan))

    def reworded(sentences: Iterable[str]) -> list[str]:
        return [with_names(game, sentence) for sentence in sentences]

    notes = {feature: reworded(sentences) for feature, sentences in explanation.notes.items()}
    return Why(
        summary=f"{name} plans to {plan}." if plan else f"{name} has no plan just now.",
        note=with_names(game, explanation.note),
        stomach=notes.get("fungi", []),
        options=_options(game, explanation),
        passed_over=reworded(
            f"It would {action}, but {reason}."
            for action, reason in explanation.passed_over.items()
        ),
        smell=notes.get("scent", []),
        emotions=_feelings(game, explanation),
        notes=notes,
    )


def _options(game: Game, explanation: Explanation) -> list[Option]:
    """One for each action, however many targets it had, and then the needs that lost out."""
    engine, options = game.world.engine, []
    for action in dict.fromkeys(option.action for option in explanation.options):
        alike = [option for option in explanation.options if option.action == action]
        shown = max(alike, key=lambda option: option.chosen)
        others = f"; it had {len(alike)} to pick from" if len(alike) > 1 else ""
        reason = with_names(game, shown.reason) + others
        options.append(Option(action=action, score=shown.score, reason=reason, chosen=shown.chosen))
    if not options:  # the hand or a partner decided for it
        return []
    told = [*(option.action for option in options), *explanation.passed_over]
    told += [explanation.action] if explanation.action != IDLE else []
    lesser = [
        Option(action=action, score=wish, reason=with_names(game, reason), chosen=False)
        for action, wish, reason in runners_up(engine, engine.row_of(explanation.id), told)
    ]
    return sorted([*options, *lesser], key=lambda option: -option.score)


def _feelings(game: Game, explanation: Explanation) -> list[Feeling] | None:
    if not game.world.scenario.biologies[explanation.kind].emotions.enabled:
        return None
    return [
        Feeling.model_validate(replace(it, cause=with_names(game, it.cause)), from_attributes=True)
        for it in explanation.emotions
    ]


def unready(game: Game, row: int) -> str | None:
    reason = mating.unready(game.world.engine, row)
    return reason and f"Not ready for a mate: {with_names(game, reason)}."
