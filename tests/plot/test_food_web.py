"""The figure of the food web, and the traits beside the species tree."""

import pytest
from matplotlib.figure import Figure

from tests.food_chain import chain
from tests.staging import meadow, place, spawn, wait
from wildkin import WildkinError, plot
from wildkin.plot.web import MAX_SPECIES


def labels(axes):
    """Where each label points, by its first line."""
    return {text.get_text().splitlines()[0]: text.xy for text in axes.texts}


def test_each_species_stands_at_its_level_with_an_arrow_as_thick_as_its_meal():
    world, *_ = chain()
    [axes] = plot.food_web(world).axes
    levels = {name: level for name, (_, level) in labels(axes).items()}
    species = dict(zip(world.species()["name"], (2, 3, 3), strict=True))
    assert levels == {"apple": 1, "carrion": 1, **species}
    widths = [arrow.get_arrowstyle().tail_width for arrow in axes.patches]
    energies = world.food_web()["energy"].sort(descending=True)
    assert [it / widths[0] for it in widths] == pytest.approx((energies / energies[0]).to_list())


def test_a_shorter_time_has_only_its_own_meals_and_can_go_on_the_users_axes():
    world, *_ = chain()
    assert plot.food_web(world, minutes=0.2, ax=(axes := Figure().subplots())) is None
    assert set(labels(axes)) == {"carrion", world.species()["name"][2]}


def test_of_many_species_the_foremost_are_shown_each_in_its_own_column():
    kinds = [f"kind_{n}" for n in range(13)]
    world = meadow({f"kinds.{kind}": {"about": ""} for kind in kinds})
    for kind in kinds:
        spawn(world, kind, 5, 5, {"plants": 1}, hunger=0.1)
    place(world, "apple", 5, 5, energy=10_000)
    wait(world, 3)
    [axes] = plot.food_web(world).axes
    assert axes.get_title("left") == f"{MAX_SPECIES} of 13 species"
    assert len({x for x, level in labels(axes).values() if level == 2}) == MAX_SPECIES


def test_an_empty_web_says_so_and_mistakes_are_named():
    assert plot.food_web(meadow()).axes[0].texts[0].get_text() == "Nothing has eaten lately."
    with pytest.raises(WildkinError, match="minutes must be"):
        plot.food_web(meadow(), minutes=0)
    with pytest.raises(WildkinError, match="is of a World"):
        plot.food_web(meadow().food_web())


def test_the_tree_has_each_species_way_of_life_and_the_genes_that_differ_most():
    world, *_ = chain()
    [axes] = plot.species_tree(world).axes
    assert [label.get_text().splitlines()[1] for label in axes.get_yticklabels()] == [
        "grazer, level 2.0, 100% apple",
        "hunter, level 3.0, 100% kills",
        "scavenger, level 3.0, 100% carrion",
    ]
    words = [text.get_text() for text in axes.texts]
    columns = {words[at]: words[at + 1 : at + 4] for at in range(0, len(words), 4)}
    assert set(list(columns)[:4]) == {"speed", "plants", "carrion", "prey"}
    assert columns["speed"] == ["0.00", "0.00", "4.00"]
