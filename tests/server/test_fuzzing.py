import secrets

import pytest

from tests.server.fuzzing import SERVERS, fuzz
from wildkin.server.clock import Clock


@pytest.mark.parametrize("server", SERVERS)
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_any_message_gets_a_reply_or_an_error_and_leaves_the_world_sound(
    server, seed, tmp_path, monkeypatch
):
    # So that neither real time nor chance has a say.
    set_speed = Clock.set
    monkeypatch.setattr(Clock, "set", lambda clock, _: set_speed(clock, 0))
    monkeypatch.setattr(secrets, "randbelow", lambda _: 0)
    outcomes = fuzz(server, seed, 2000 if seed else 400, tmp_path)
    assert min(outcomes["refused"], outcomes["apply"]) > 10
