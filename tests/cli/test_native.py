"""`wildkin native`, as far as it goes before it builds."""

import pytest


def test_a_folder_of_the_users_own_csharp_is_refused_and_left_alone(cli, tmp_path):
    pytest.importorskip("ziglang")
    own = tmp_path / "game" / "csharp" / "World.cs"
    own.parent.mkdir(parents=True)
    own.write_text("class World {}", "utf-8")
    status, _, err = cli("native", "--out", tmp_path / "game")
    assert (status, "is not Wildkin's" in err) == (2, True)
    assert own.read_text("utf-8") == "class World {}"
