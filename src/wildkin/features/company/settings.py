"""What the settings of parenting, packs and homes have in common."""

from wildkin.scenario.hooks import Reason, Scope, Unused, keys_except

COMPANY_BYTES = 37 + 8 + 24  # of a creature: its Company, two working rows, and its id's slots


def actions_with(scope: Scope, *verbs: str) -> list[str]:
    return [name for name, action in scope.biology.actions.items() if action.verb in verbs]


def unless_enabled(scope: Scope, *verbs: str) -> Unused:
    """Yield the settings of the actions that only this section offers, while it is off."""
    if not getattr(scope.biology, scope.key).enabled:
        for name in actions_with(scope, *verbs):
            keys = keys_except(f"actions.{name}", scope.biology.actions[name], "verb")
            yield keys, Reason(f"{scope.key}.enabled", "is false")


def of_following(scope: Scope) -> Unused:
    """A follower keeps up by roaming, with the score `mind.attachment`."""
    if not getattr(scope.biology, scope.key).enabled:
        return
    if actions_with(scope, "roam"):
        yield ["mind.attachment", "mind.critical"], None
    else:
        yield [f"{scope.key}.spacing"], Reason("actions", "has none with the verb roam")
