"""What `wildkin web` refuses. tests/browser/test_javascript.py runs the page that it writes."""

from pathlib import Path

from wildkin.native import javascript


def test_it_replaces_nothing(refused):
    Path("site").mkdir()
    assert "site: already exists" in refused("web", "tiny.toml", "--out", "site")


def test_it_says_how_to_build_a_client_that_is_missing(refused, monkeypatch, tmp_path):
    monkeypatch.setattr("wildkin.server.static_page._PAGE", tmp_path / "missing")
    assert "run.py install" in refused("web", "tiny.toml", "--out", "site")


def test_a_build_with_no_client_says_that_it_has_no_module(monkeypatch, tmp_path):
    monkeypatch.setattr(javascript, "BUILT", tmp_path / "missing")
    javascript.write_module(tmp_path, (said := []).append)
    assert "wildkin.js is left out" in said[0]
    assert not (tmp_path / "wildkin.js").exists()
