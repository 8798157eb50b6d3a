import math
from decimal import Decimal

import pytest

from tests.staging import look, meadow, paint, place, spawn, spot, wait
from wildkin import WildkinError
from wildkin.commands import (
    Configure,
    Edit,
    Feed,
    Move,
    PaintTerrain,
    PlaceActor,
    PlaceFood,
    Remove,
    Spawn,
)


def test_spawn_adds_creatures_as_asked_and_books_their_energy():
    world = meadow()
    wish = {"age": 200, "genes": {"size": 2}, "needs": {"hunger": 0.5, "rest": 0.25}}
    assert world.apply(Spawn(kind="hunter", x=3, y=4, count=2, **wish)) == [0, 1]
    columns = ("kind", "x", "y", "age", "gene_size", "body", "energy", "need_rest", "generation")
    assert (
        world.creatures().select(columns).rows()
        == [("hunter", 3, 4, 200, 2, 200, 100, 0.25, 0)] * 2
    )
    assert world.ledger()["imported"] - world.ledger()["exported"] == 600


def test_editing_genes_changes_the_body_and_the_guild():
    world = meadow()
    me = spawn(world, "grazer", 3, 4)
    world.apply(Edit(id=me, genes={"size": 0.5, "prey": 1}))
    now = look(world, me)
    assert (now["guild"], now["gene_plants"], now["body"], now["energy"]) == ("hunter", 0, 50, 50)
    assert world.ledger()["exported"] == 100


def test_editing_a_need_leaves_the_genes_as_they_were(busy):
    genes = busy.creatures().select("^gene_.*$")
    for id in busy.creatures()["id"]:
        busy.apply(Edit(id=id, needs={"rest": 0.5}))
    assert busy.creatures().select("^gene_.*$").equals(genes)
    assert set(busy.creatures()["need_rest"]) == {0.5}


def test_remove_leaves_no_carcass_and_books_what_it_took():
    world = meadow()
    world.apply(Remove(id=spawn(world, "grazer", 3, 4)))
    assert (world.population, len(world.food()), world.ledger()["exported"]) == (0, 0, 200)
    assert world.deaths()["cause"].to_list() == ["removed"]


def test_a_point_just_inside_the_far_edge_stays_on_the_map():
    world, edge = meadow(), math.nextafter(32, 0)
    me = spawn(world, "grazer", 1, 1)
    world.apply(Move(id=me, x=edge, y=edge))
    place(world, "apple", edge, edge)
    assert all(31.99 < n < 32 for n in spot(look(world, me)))
    world.check()


def test_placed_food_has_its_usual_energy_unless_told():
    world = meadow()
    place(world, "apple", 1, 2)
    place(world, "carcass", 3, 4, energy=7)
    assert world.food()["food", "x", "y", "energy"].rows() == [
        ("apple", 1, 2, 20),
        ("carcass", 3, 4, 7),
    ]


def test_a_painted_pond_is_found_at_once():
    world = meadow()
    me = spawn(world, "grazer", 10, 10, thirst=0.2)
    wait(world, 1)
    paint(world, "water", 14, 9, 3, 2)
    assert (
        (world.terrain() == "water").sum() == (world.terrain()[9:11, 14:17] == "water").sum() == 6
    )
    world.step()
    assert look(world, me)["action"] == "drink"


def with_rest(command, level):
    command.needs["rest"] = level
    return command


def test_changing_a_command_afterwards_does_not_change_the_log():
    world = meadow({"kinds.grazer.count": 1})
    world.apply(command := Edit(id=0, needs={"rest": 0.5}))
    with_rest(command, 0)
    assert world.commands() == [(0, Edit(id=0, needs={"rest": 0.5}))]


def test_a_length_that_is_a_rounding_error_past_its_limit_is_taken_as_the_limit():
    world = meadow()
    world.apply(PlaceActor(name="dog", x=1, y=1, radius=-1e-12))
    assert world.actors()["radius"].to_list() == [0]


class OwnRemove(Remove):
    why: str = "A save could not hold this."


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Spawn(kind="grazzer", x=1, y=1), "Did you mean grazer"),
        (lambda: Spawn(kind="grazer", x=32, y=1), "off the map"),
        (lambda: Spawn(kind="grazer", x=math.nan, y=1), "x "),
        (lambda: Spawn(kind="grazer", x=1, y=1, count=0), "count must be from 1"),
        (lambda: Spawn(kind="grazer", x=1, y=1, count=10), "limits.population"),
        (lambda: Spawn(kind="grazer", x=1, y=1, genes={"sped": 1}), "Did you mean speed"),
        (lambda: Spawn(kind="grazer", x=1, y=1, needs={"thirs": 1}), "Did you mean thirst"),
        (lambda: Edit(id=0, genes={"hue": 0, "speed": 5}), "genes.speed must be within"),
        (lambda: Edit(id=0, genes={"hue": 0}, needs={"fun": 1}), "not a need of that kind"),
        (lambda: Edit(id=0, needs={"rest": 2}), "from 0 to 1"),
        (lambda: Move(id=0, x=1, y=-0.1), "off the map"),
        (lambda: Move(id=7, x=1, y=1), "No creature has had the id 7"),
        (lambda: Remove(id=1), "Creature 1 is dead"),
        (lambda: PlaceFood(food="aple", x=1, y=1), "Did you mean apple"),
        (lambda: PlaceFood(food="apple", x=1, y=99), "off the map"),
        (lambda: PaintTerrain(terrain="lava", x=1, y=1), "not a terrain"),
        (lambda: PaintTerrain(terrain="mud", x=30, y=1, width=3), "off the map"),
        (lambda: {"command": "remove", "id": 0}, "not a command"),
        (lambda: OwnRemove(id=0), "not a command"),
        (lambda: Feed(id=0, energy=1).model_copy(update={"energy": -9}), "energy must be from 0"),
        (lambda: Feed.model_construct(id=0), "energy is missing"),
        (lambda: with_rest(Edit(id=0), math.nan), "needs.rest must be a finite number"),
        (lambda: Configure(overrides={"body.speed": Decimal(1)}), "body.speed can't be saved"),
        (lambda: Configure(overrides={"about": "\ud800"}), "about can't be saved"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(make, message):
    world = meadow({"limits.population": 10})
    spawn(world, "grazer", 5, 5)
    world.apply(Remove(id=spawn(world, "grazer", 5, 5)))
    before = world.digest(), world.commands()
    with pytest.raises(WildkinError, match=message):
        world.apply(make())
    assert (world.digest(), world.commands()) == before
