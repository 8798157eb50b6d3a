"""Each world has a name and a picture of its own."""

import io
import json
import threading
from urllib.parse import unquote

import pytest
from PIL import Image, ImageColor

from tests.hosting import RefusedError, client_of, fetch, hosted
from wildkin.game.names import MAX_NAME_LETTERS, unused_name, world_name
from wildkin.server.library.autosaves import AutosaveStore


def names(library):
    return {card["game"]: card["name"] for card in library["games"]}


def picture(address, game):
    status, body, _ = fetch(f"{address}api/games/{game}/picture.png")
    assert status == 200
    return Image.open(io.BytesIO(body))


def colours(image):
    return {colour for _, colour in image.getcolors(2**16)}


def test_ids_in_a_row_give_different_names_that_fit():
    given = {world_name(f"{number:012x}") for number in range(30_720)}
    assert len(given) == 30_720
    assert max(map(len, given)) <= MAX_NAME_LETTERS


def test_a_name_that_is_taken_gains_a_number_within_the_limit():
    assert unused_name("Vale (2)", {"Vale", "Vale (2)"}) == "Vale (3)"
    longest = "a" * MAX_NAME_LETTERS
    assert unused_name(longest, {longest}) == f"{longest[:-4]} (2)"


def test_a_name_is_taken_even_before_its_game_is_written(tmp_path):
    store = AutosaveStore(tmp_path)
    assert [store.reserve_name(digit * 12, "Vale") for digit in "12"] == ["Vale", "Vale (2)"]


def test_a_name_outlasts_undo_and_a_restart_and_can_be_cleared(garden, wild, tmp_path):
    with hosted(garden, tmp_path) as address, client_of(address) as client:
        game = client.ask("join")["game"]
        first = client.ask("status")["name"]
        client.apply("set_sea_level", level=0.1)
        assert names(client.ask("name", game=game, name=" My\n vale ")) == {game: "My vale"}
        assert client.ask("undo")["name"] == "My vale"
        with pytest.raises(RefusedError, match="40"):
            client.ask("name", game=game, name="a" * 41)
    assert [card.name for card in AutosaveStore(tmp_path).survey().cards] == ["My vale"]
    with hosted(wild, tmp_path) as address, client_of(address) as client:
        assert names(client.ask("name", game=game, name=""))[game] == first


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Долина 谷", "Долина-谷"),
        ("हिरण घाटी", "हिरण-घाटी"),
        ('../"a":\\b\u202e\0', "a-b"),
        ("???", "world"),
    ],
)
def test_downloads_are_named_for_the_world(player, address, name, stem):
    player.ask("name", game=player.game, name=name)
    for route, end in {"save": ".wildkin", "census.csv": "-census.csv"}.items():
        header = fetch(f"{address}api/games/{player.game}/{route}")[2]["Content-Disposition"]
        last = unquote(header.rpartition("=")[2]).removeprefix("UTF-8''").strip('"')
        assert last == f"{stem}-seed-1-tick-0{end}"


def test_a_save_carries_its_name_and_each_copy_can_be_told_apart(player, address, monkeypatch):
    write, is_listed = AutosaveStore.write, threading.Event()  # a slow disk must not matter
    monkeypatch.setattr(AutosaveStore, "write", lambda *given: (is_listed.wait(5), write(*given)))
    player.ask("name", game=player.game, name="Vale")
    save = fetch(f"{address}api/games/{player.game}/save")[1]
    copies = [json.loads(fetch(f"{address}api/saves", save)[1])["game"] for _ in range(2)]
    listed = names(player.ask("library"))
    is_listed.set()
    assert [listed[game] for game in (player.game, *copies)] == ["Vale", "Vale (2)", "Vale (3)"]


def test_the_picture_shows_the_land_and_the_creatures_as_last_saved(player, address):
    cream = ImageColor.getrgb("#fff6dc")
    before = picture(address, player.game)
    assert cream in colours(before)
    player.apply("remove", kind="orphib")
    player.apply("set_sea_level", level=0.9)
    player.ask("start", scenario="garden")  # which leaves the first, and so saves it
    after = picture(address, player.game)
    assert cream not in colours(after)
    blueness = [it.getchannel("B").resize((1, 1)).getpixel((0, 0)) for it in (before, after)]
    assert blueness[1] > blueness[0] + 30
