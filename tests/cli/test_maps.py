"""A user's own map on the command line."""

import numpy as np
from PIL import Image

from wildkin import load_scenario


def test_a_copy_of_a_scenario_gets_copies_of_its_pictures(cli, tmp_path):
    ramp = np.linspace(0, 65535, 400).astype(np.uint16).reshape(20, 20)
    Image.fromarray(ramp).save(tmp_path / "land.png")
    Image.fromarray(ramp > 49151).save(tmp_path / "walls.png")
    pictures = 'map = { heightmap = "land.png", blocked = "walls.png", scale = 2 }'
    (tmp_path / "a.toml").write_text(f'extends = "wild"\n{pictures}', "utf-8")
    original = load_scenario(tmp_path / "a.toml")
    assert cli("new", "b.toml", "--from", "a.toml").status == 0
    (tmp_path / "land.png").unlink()
    assert load_scenario(tmp_path / "b.toml").map == original.map

    (tmp_path / "c-blocked.png").write_text("mine", "utf-8")
    assert cli("new", "c.toml", "--from", "b.toml").status == 2
    assert [path.read_text("utf-8") for path in tmp_path.glob("c[.-]*")] == ["mine"]
