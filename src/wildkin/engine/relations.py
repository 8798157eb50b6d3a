"""Fills the model's tables of what each gut digests, and of who eats, fears and rivals whom."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

import numpy as np

from wildkin.engine.codes import DIETS, GUILDS, NONE, Diet, Guild, labels
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.scenario.schema import Scenario

ToTrait = Callable[[float | str], tuple[int, float]]
_GUILDS = labels(Guild)
# By hunting.prey, and then by the eater's guild.
_USUAL_PREY: dict[str, Mapping[str, Sequence[str]]] = {
    "guilds": {"hunter": ("grazer", "scavenger")},
    "any": dict.fromkeys(_GUILDS, _GUILDS),
}


def fill_guts(model: Model, scenario: Scenario, names: Names, trait: ToTrait) -> None:
    places = {name: DIETS + names.things.index(name) for name in scenario.foods}
    likeness = np.eye(model.guts.shape[1])
    for name, food in scenario.foods.items():
        for other, share in food.like.items():
            pair = places[name], places.get(other, Diet.PREY)
            likeness[pair] = likeness[pair[::-1]] = share
    model.guts["gene"] = model.tastes["gene"] = NONE
    model.tastes["constant"] = 1
    for kind, biology in enumerate(scenario.biologies.values()):
        diet = biology.diet
        model.guts[kind, :DIETS] = [*map(trait, (diet.plants, diet.carrion, diet.prey))]
        model.overlaps[kind] = likeness
        for name, place in places.items():
            model.tastes[kind, place - DIETS] = trait((diet.tastes | biology.eats).get(name, 1))
            if name in diet.shares:
                model.guts[kind, place] = trait(diet.shares[name])
            else:  # it goes by the share for its whole diet
                whole = model.overlaps[kind, :, Diet[scenario.foods[name].diet.upper()]]
                np.maximum(whole, likeness[:, place], out=whole)


def fill_relations(model: Model, scenario: Scenario, trait: ToTrait) -> None:
    sorts = list(product(scenario.kinds, _GUILDS))
    kinds, guilds = np.divmod(np.arange(len(sorts)), GUILDS)
    for sort, (kind, guild) in enumerate(sorts):
        biology, relations = scenario.biologies[kind], model.relations[sort]
        eats, fears = _by_sort(biology.eats, sorts), _by_sort(biology.fears, sorts)
        if not any(eats.values()):
            usual = _USUAL_PREY[biology.hunting.prey].get(guild, ())
            eats = _by_sort(dict.fromkeys(usual, 1.0), sorts) | eats
        for field, given in (("appetite", eats), ("fear", fears)):
            relations[field] = [trait(given.get(other, 0.0)) for other in range(len(sorts))]
        relations["may_eat"][[other for other, it in eats.items() if it]] = True
        relations["is_fear_given"][list(fears)] = True
        rivalry = biology.comfort.rivalry
        if rivalry != "hunters" or guild == "hunter":
            of_any_kind = rivalry in ("hunters", "guild")
            relations["is_rival"] = (guilds == guilds[sort]) & (
                of_any_kind | (kinds == kinds[sort])
            )
    everyone = model.relations
    dreads = (everyone["fear"]["gene"] != NONE) | (everyone["fear"]["constant"] > 0)
    model.sorts["hunts"] = everyone["may_eat"].any(axis=1)
    model.sorts["is_feared"] = dreads.any(axis=0)
    model.sorts["is_wary"] = np.where(everyone["is_fear_given"], dreads, everyone["may_eat"].T).any(
        axis=1
    )


def fill_attitudes(model: Model, scenario: Scenario, trait: ToTrait) -> None:
    for kind, rules in enumerate(scenario.biologies.values()):
        for actor, name in enumerate(scenario.named_actors):
            appetite, fear = trait(rules.eats.get(name, 0)), trait(rules.fears.get(name, 0))
            model.attitudes[kind, actor] = (
                appetite,
                fear,
                name in rules.eats,
                name in rules.fears,
                0,
            )


def _by_sort(
    table: Mapping[str, float | str], sorts: list[tuple[str, str]]
) -> dict[int, float | str]:
    """A kind is an exception to its guild. A name that is both stands for the guild."""
    found = {}
    for sort, (kind, guild) in enumerate(sorts):
        name = kind if kind in table and kind not in _GUILDS else guild
        if name in table:
            found[sort] = table[name]
    return found
