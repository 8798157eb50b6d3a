"""The small files of the games folder are never replaced in silence."""

from wildkin.server.identity import HOST, keys_of
from wildkin.server.library.owners import Owners


def test_damaged_keys_are_replaced_with_a_warning(tmp_path, caplog):
    first = keys_of(tmp_path)
    assert (keys_of(tmp_path), caplog.text) == (first, "")
    (tmp_path / "keys.json").write_bytes(b"{")
    assert first != keys_of(tmp_path) == keys_of(tmp_path)
    assert caplog.text.count("keys.json: is damaged") == 1


def test_a_world_whose_owner_is_unreadable_is_the_hosts_with_a_warning(tmp_path, caplog):
    Owners(tmp_path).own("pupil", "game", None)
    (tmp_path / "game" / "owner.json").write_bytes(b"{")
    owners = Owners(tmp_path)
    assert (owners.record("game").owner, owners.may_play("pupil", "game")) == (HOST, False)
    assert caplog.text.count("owner.json: is damaged") == 1
