import pytest

from tests.hosting import client_of, hosted


@pytest.fixture
def address(garden, tmp_path):
    with hosted(garden, tmp_path / "games") as address:
        yield address


@pytest.fixture
def player(address):
    """A client in the garden, which is paused at its first tick."""
    with client_of(address) as client:
        client.game = client.ask("join")["game"]
        yield client
