"""Explanations in a player's words: with creatures' names in place of their ids."""

import re

from wildkin.commands.hand import kin_beside, readiness
from wildkin.life.body import is_egg
from wildkin.mind.explanation import HINDRANCES, Explanation
from wildkin.mind.lesser import lesser_wishes
from wildkin.model.codes import IDLE
from wildkin.model.engine import Engine
from wildkin.model.state import in_use
from wildkin.scenario import commands as c
from wildkin.server.game.game import Game
from wildkin.server.protocol.replies.creatures import Feeling, Option, Why
from wildkin.server.protocol.replies.status import Applied, Thing
from wildkin.world import World


def with_names(game: Game, text: str) -> str:
    kinds = "|".join(game.world._engine.names.kinds)
    # The number in "a hunter 3 tiles away" is no id.
    return re.sub(
        rf"(?<!\ba )\b(?:{kinds}) (\d+)\b", lambda found: game.name_of(int(found[1])), text
    )


def why(game: Game, explanation: Explanation) -> Why:
    name, plan = game.name_of(explanation.id), with_names(game, ", then ".join(explanation.plan))
    return Why(
        summary=f"{name} plans to {plan}." if plan else f"{name} has no plan just now.",
        note=with_names(game, explanation.note),
        stomach=explanation.stomach.sentences() if explanation.stomach else [],
        options=_options(game, explanation),
        passed_over=[
            f"It would {action}, but {reason}."
            for action, reason in explanation.passed_over.items()
        ],
        smells=explanation.smell.sentences(),
        feelings=_feelings(game, explanation),
    )


def _options(game: Game, explanation: Explanation) -> list[Option]:
    """One for each action, however many targets it had, and then the needs that lost out."""
    engine, options = game.world._engine, []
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
        Option(action=action, score=wish, reason=reason, chosen=False)
        for action, wish, reason in lesser_wishes(engine, engine.row_of(explanation.id), told)
    ]
    return sorted([*options, *lesser], key=lambda option: -option.score)


def _feelings(game: Game, explanation: Explanation) -> list[Feeling] | None:
    if not game.world.scenario.biologies[explanation.kind].emotions.enabled:
        return None
    return [Feeling.model_validate(it, from_attributes=True) for it in explanation.feelings]


def unready(game: Game, row: int) -> str | None:
    hindrance = readiness(game.world._engine, row)
    return f"Not ready for a mate: it {HINDRANCES[hindrance]}." if hindrance else None


def applied_in(game: Game, command: c.Command, added: list[int]) -> Applied:
    outcome = applied(game.world, command, added)
    return outcome.model_copy(update={"note": with_names(game, outcome.note)})


def applied(world: World, command: c.Command, added: list[int]) -> Applied:
    """What came of a gift or of a match."""
    engine = world._engine
    accepted, note = None, ""
    if isinstance(command, c.PlaceFood | c.DropThing) and command.to is not None:
        me = engine.state.creatures[engine.row_of(command.to)]
        accepted, note = bool(me.matched and not me.declined), world.explain(command.to).note
    elif isinstance(command, c.Drop):
        row = engine.row_of(command.id)
        me = engine.state.creatures[row]
        if me.matched or (
            me.unmatched and not is_egg(engine.state, me) and kin_beside(engine, row)
        ):
            accepted, note = bool(me.matched), world.explain(command.id).note
    thing = _put_down(engine, command)
    return Applied(added=added, thing=thing, accepted=accepted, note=note)


def _put_down(engine: Engine, command: c.Command) -> Thing | None:
    if isinstance(command, c.PlaceFood):
        return Thing(id=engine.tally.next_thing_id - 1, name=command.food)
    if isinstance(command, c.DropThing):
        things = in_use(engine.state).things
        for law in things["law"][things["id"] == command.id]:
            return Thing(id=command.id, name=engine.names.things[law])
    return None
