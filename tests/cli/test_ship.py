"""What `wildkin ship` takes along. tests/test_shipping.py builds the folder itself."""

from wildkin.cli.ship import _libraries


def test_polars_for_old_processors_is_shipped_in_place_of_the_usual_one(tmp_path, monkeypatch):
    (info := tmp_path / "polars_runtime_compat-2.0.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: polars-runtime-compat\nVersion: 2.0.0\n", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    of_polars = {name for name in _libraries() if name.startswith("polars")}
    assert of_polars == {"polars", "polars-runtime-compat"}
