"""The model's tables of how each kind is drawn."""

from collections.abc import Callable

from wildkin.engine.params import Model
from wildkin.scenario.schema import Biology, Scenario
from wildkin.sim.body.settings import ALL_FEATURES, ANIMALS, Looks

_UNSET = -1.0
_BY_DIET = {"plants": "grazer", "carrion": "scavenger", "prey": "hunter"}
_COAT = ("red", "green", "blue")


def likenesses(scenario: Scenario, rules: Biology) -> list[tuple[str, float | str]]:
    """Return the animals that a kind looks like, and the weight of each."""
    figure, diet = rules.figure, rules.diet
    named = [*([(figure.animal, 1.0)] if figure.animal else []), *figure.blend.items()]
    return named or [
        *((animal, getattr(diet, part)) for part, animal in _BY_DIET.items()),
        *((_BY_DIET[scenario.foods[food].diet], share) for food, share in diet.shares.items()),
    ]


def fill_figures(
    model: Model, scenario: Scenario, trait: Callable[[float | str], tuple[int, float]]
) -> None:
    model.likenesses["weight"] = trait(0)
    for kind, rules in enumerate(scenario.biologies.values()):
        animals = likenesses(scenario, rules)
        for place, (animal, weight) in enumerate(animals):
            features = [ANIMALS[animal].get(feature, 0) for feature in ALL_FEATURES]
            model.likenesses[kind, place] = trait(weight), features
        for place, feature in enumerate(ALL_FEATURES):
            source = _source(rules, feature)
            values = {ANIMALS[animal].get(feature, 0) for animal, _ in animals}
            is_alike = source == _UNSET and len(values) == 1  # so a frame needn't blend them
            model.figures[kind, place] = trait(values.pop() if is_alike else source)


def _source(rules: Biology, feature: str) -> float | str:
    """A coat that is left at the default grey counts as unset."""
    source: float | str | None = getattr(rules.looks if feature in _COAT else rules.figure, feature)
    is_grey = all(getattr(rules.looks, it) == Looks.model_fields[it].default for it in _COAT)
    if source is None or (feature in _COAT and is_grey):
        return _UNSET
    return source if isinstance(source, str) else max(0.0, source)
