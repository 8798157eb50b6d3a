import pytest

from tests.replaying import replay
from tests.staging import game_of
from wildkin import WildkinError
from wildkin.commands import PickUp, Remove


@pytest.mark.parametrize("column", ["kind", "species"])
def test_all_of_a_kind_or_a_species_go_at_once_and_no_other(busy, column):
    before, carcasses = busy.creatures(), len(busy.food())
    hunters = before.filter(kind="hunter")
    busy.apply(PickUp(id=hunters["id"][0]))
    busy.apply(Remove(**{column: hunters[column][0]}))
    assert len(hunters) > 1
    assert set(busy.creatures()["id"]) == set(before["id"]) - set(hunters["id"])
    assert set(busy.deaths().filter(cause="removed")["id"]) == set(hunters["id"])
    assert len(busy.food()) == carcasses
    busy.check()


def test_removing_a_kind_that_is_gone_changes_nothing(busy):
    busy.apply(Remove(kind="hunter"))
    before = busy.digest()
    busy.apply(Remove(kind="hunter"))
    assert busy.digest() == before


def test_one_undo_brings_a_whole_kind_back(busy):
    game, before = game_of(busy), busy.digest()
    game.apply("me", Remove(kind="grazer"))
    game.advance(5)
    assert replay(game).digest() == game.world.digest()
    game.undo()
    assert game.world.digest() == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "id is missing. Give a creature's id, a kind or a species."),
        ({"id": 1, "kind": "hunter"}, "kind can't be given with id"),
        ({"kind": "huntr"}, "Did you mean hunter?"),
        ({"species": 99}, "No species has had the id 99"),
    ],
)
def test_an_unclear_removal_is_refused(busy, arguments, words):
    before = busy.digest()
    with pytest.raises(WildkinError, match=words):
        busy.apply(Remove(**arguments))
    assert busy.digest() == before


def test_an_id_given_without_its_name_is_shown_how():
    with pytest.raises(WildkinError, match=r"as in Remove\(id=...\)"):
        Remove(3)
