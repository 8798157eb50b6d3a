import io

import pytest

import wildkin
from tests.staging import game_of, valley
from wildkin import WildkinError
from wildkin import commands as c
from wildkin.game import files
from wildkin.game.names import given_name
from wildkin.server.views.status import chronicle, score
from wildkin.world import world_of


def held(game):
    return world_of(game.world).creatures().filter("held")["id"].to_list()


def told(game, what):
    return [entry for entry in chronicle(game).entries if entry.what == what]


def divide(game):
    """Make half of the garden as unlike the other half as its genes allow, and barren with it."""
    game.apply("me", c.Configure(overrides={"breeding.compatibility": 0.75}))
    genes = game.world.scenario.genes
    for id in world_of(game.world).creatures()["id"]:
        extreme = {name: gene.range[id % 2] for name, gene in genes.items() if name != "life_span"}
        game.apply("me", c.Edit(id=id, genes=extreme, needs={"hunger": 0}))


def test_a_hand_holds_one_thing_and_each_player_has_one(garden):
    garden.apply("me", c.PickUp(id=0))
    with pytest.raises(WildkinError, match="hand is full"):
        garden.apply("me", c.PickUpThing(id=0))
    garden.apply("you", c.PickUp(id=1))
    garden.leave("me")
    assert held(garden) == [1]


def test_a_hand_is_free_again_once_what_it_held_is_gone(garden):
    garden.apply("me", c.PickUp(id=0))
    garden.apply("you", c.Remove(id=0))
    garden.apply("me", c.PickUp(id=1))
    assert held(garden) == [1]


def test_going_on_from_the_middle_of_a_carry_puts_the_creature_down(garden):
    garden.apply("me", c.PickUp(id=0))
    garden.advance(10)
    garden.apply("me", c.Drop(id=0, x=5, y=5))
    garden.seek(5)
    assert held(garden) == [0]
    garden.advance(1)
    assert held(garden) == []


def test_one_undo_takes_back_a_whole_carry(garden):
    before = garden.world.digest()
    garden.apply("me", c.PickUp(id=0))
    garden.advance(3)
    garden.apply("me", c.Drop(id=0, x=5, y=5))
    garden.undo()
    assert garden.world.digest() == before


def test_names_outlast_a_rewind_but_do_not_pass_to_another_creature(garden):
    garden.advance(5)
    [newcomer] = garden.apply("me", c.Spawn(kind="orphib", x=5, y=5))
    garden.rename(0, "  Old \n One ")
    garden.rename(newcomer, "Newt")
    garden.seek(0)
    assert garden.apply("me", c.Spawn(kind="orphib", x=9, y=9)) == [newcomer]
    assert (garden.name_of(0), garden.name_of(newcomer)) == ("Old One", given_name(1, newcomer))


def test_the_creatures_of_a_garden_have_different_names():
    assert len({given_name(7, id) for id in range(851)}) == 851


def test_a_new_species_is_scored_and_chronicled_and_both_rewind(garden):
    divide(garden)
    garden.advance(5 * 60 * 2)
    [entry] = told(garden, "species")
    assert world_of(garden.world).species()["name"][1] in entry.text
    minutes = (garden.world.time - world_of(garden.world).species()["appeared"][1]) / 60
    assert (score(garden.world).created, score(garden.world).living) == (1, 2)
    assert score(garden.world).points == int(100 + 10 * minutes + 2)

    garden.seek(entry.tick - 1)
    assert (told(garden, "species"), score(garden.world).created) == ([], 0)
    garden.advance(1)
    assert told(garden, "species") == [entry]


def test_the_first_birth_is_told_once_with_its_place(garden):
    for _ in range(60):
        garden.advance(10)
    [entry], first = told(garden, "birth"), world_of(garden.world).births().row(0, named=True)
    assert world_of(garden.world).births().height > 1
    assert (entry.creature, entry.time) == (first["id"], pytest.approx(first["time"] + 0.2))
    assert garden.name_of(first["parent_a"]) in entry.text
    laid = world_of(garden.world).events().filter(event="born").row(0, named=True)
    assert (entry.x, entry.y) == (laid["x"], laid["y"])


def test_an_extinction_is_told_with_its_main_cause(wild):
    wild.rename(0, "Favourite")
    wild.apply("me", c.SetSeaLevel(level=1))
    while wild.world.population:
        wild.advance(100)
    causes = (
        world_of(wild.world).deaths().filter(species=0).tail(50)["cause"].value_counts(sort=True)
    )
    name, (cause, count) = world_of(wild.world).species()["name"][0], causes.row(0)
    [entry] = [entry for entry in told(wild, "extinction") if name in entry.text]
    assert f"{cause.replace('_', ' ')} ({count} of" in entry.text
    assert [entry.creature for entry in told(wild, "death")] == [0]


def test_a_crash_is_told_once_after_the_change_that_caused_it(wild):
    wild.advance(100)
    assert told(wild, "crash") == []
    wild.apply("me", c.SetAbundance(level=0))
    while world_of(wild.world).history()["grazers"][-1]:
        wild.advance(100)
    [change], [crash] = (
        told(wild, "change"),
        [e for e in told(wild, "crash") if "grazers" in e.text],
    )
    assert (change.time, "food at 0%" in change.text) == (10, True)
    assert f"from {world_of(wild.world).history()['grazers'].max()} to" in crash.text


def test_a_save_holds_the_story_and_the_twin_and_opens_as_a_plain_world(garden, tmp_path):
    garden.advance(100)
    garden.fork()
    garden.rename(3, "Zoë <b>")
    garden.apply("me", c.SetAbundance(level=0))
    garden.advance(400)
    (path := tmp_path / "a.wildkin").write_bytes(files.to_bytes(garden.snapshot()))

    opened = files.read(path, path)
    assert wildkin.load(path).digest() == garden.world.digest()
    for game in (garden, opened):
        game.advance(50)
    assert opened.story.model_dump() == garden.story.model_dump()
    assert (opened.world.digest(), opened.twin.digest()) == (
        garden.world.digest(),
        garden.twin.digest(),
    )


def test_a_rewound_game_is_saved_as_it_is_seen_and_keeps_its_future(garden):
    digests = {}
    for level in (0.2, 0.3, 0.4):
        garden.advance(70)
        garden.apply("me", c.SetSeaLevel(level=level))
        garden.advance(10)
        digests[garden.world.tick] = garden.world.digest()
    garden.seek(80)
    opened = files.read(io.BytesIO(files.to_bytes(garden.snapshot())), "it")
    assert opened.world.digest() == digests[80]
    for tick, digest in digests.items():
        opened.seek(tick)
        assert opened.world.digest() == digest


def test_what_a_rewind_leaves_in_the_air_can_be_picked_up(garden):
    garden.apply("me", c.PickUp(id=0))
    garden.advance(10)
    garden.seek(5)
    garden.apply("you", c.PickUp(id=0))
    garden.advance(1)
    assert held(garden) == [0]


def test_a_save_with_python_systems_is_refused(tmp_path):
    world = valley()
    world.add_system(lambda view: None, name="panic")
    world.save(path := tmp_path / "a.wildkin")
    with pytest.raises(WildkinError, match="needs the Python systems panic"):
        files.read(path, path)


def test_a_vast_release_is_refused():
    with pytest.raises(WildkinError, match="up to 1,000"):
        game_of(valley()).apply("me", c.Spawn(kind="grazer", x=5, y=5, count=1001))
