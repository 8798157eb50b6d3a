"""The compiled step on several threads."""

import pytest

import wildkin
from tests.staging import MENAGERIE, spawn, valley
from wildkin.engine import team
from wildkin.runtime import threads
from wildkin.runtime.backend.linking import CAN_LINK

pytestmark = pytest.mark.skipif(not CAN_LINK, reason="only the fast back end has a compiled step")


@pytest.fixture(autouse=True)
def small_worlds_have_teams(monkeypatch):
    monkeypatch.setattr(threads, "MIN_ROWS_IN_A_TEAM", 1)
    monkeypatch.setattr(threads, "_cores", lambda: 3)


@pytest.mark.parametrize("scenario", ["living-world", "woodland", MENAGERIE])
def test_a_team_gives_the_world_of_one_thread(scenario, monkeypatch):
    boards, lead = [], team._lead
    monkeypatch.setattr(team, "_lead", lambda *given: (boards.append(given[-1]), lead(*given)))
    alone, together = wildkin.World(scenario, 5), wildkin.World(scenario, 5, threads=3)
    alone.step(210)
    assert not boards
    together.step(210)
    assert sum(board[team._DONE] for board in boards) > 210 * 50
    assert together.digest() == alone.digest()
    assert together.events().equals(alone.events())


@pytest.mark.parametrize("failing", ["_lead", "_assist"])
def test_an_error_on_any_thread_ends_the_step_and_reaches_the_caller(failing, monkeypatch):
    monkeypatch.setattr(team, failing, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        wildkin.World("wild", 5, threads=2).step(50)


@pytest.mark.parametrize("creatures", [0, 1, 2, 17])
def test_a_team_may_have_more_threads_than_a_system_has_rows(creatures, monkeypatch):
    monkeypatch.setattr(threads.Pool, "fit", lambda pool, _: setattr(pool, "team", pool.threads))
    alone, together = valley(threads=1), valley(threads=16)
    for world in (alone, together):
        for number in range(creatures):
            spawn(world, "grazer", 9, 9 + number / 4)
        world.step(3)
    assert together.digest() == alone.digest()
