"""What run.py installs and builds, and when. The programs that it starts are stand-ins."""

import runpy
import shutil

import pytest


@pytest.fixture
def run_py(tmp_path, pytestconfig, monkeypatch):
    """Runs a copy in `tmp_path`, and returns the words of the pip commands that it gave."""
    for name in ("run.py", "pyproject.toml", "requirements.txt"):
        shutil.copy(pytestconfig.rootpath / name, tmp_path)
    (tmp_path / "src").mkdir()
    (tmp_path / "src/protocol.py").write_text("VERSION = 1", "utf-8")
    main, given = runpy.run_path(str(tmp_path / "run.py"))["main"], []
    python = main.__globals__["PYTHON"]

    def call(*words, output=None, env=None):
        if "venv" in words:
            python.parent.mkdir(parents=True)
            python.touch()
        elif output:
            output.write((tmp_path / "src/protocol.py").read_bytes())
        elif "pip" in words:
            given.extend([*words, *(env or {})])

    def run(*arguments):
        given.clear()
        main(list(arguments))
        return " ".join(given)

    main.__globals__.update(call=call, hand_over=lambda *_: None)
    monkeypatch.setenv("WILDKIN_COMMAND", "")  # so that it is put back
    monkeypatch.chdir(tmp_path)
    return run


def test_each_command_installs_only_what_it_needs_and_only_once(run_py):
    def installed(*arguments):
        given = run_py(*arguments)
        wanted = ("polars", "pyinstaller", "tskit", "playwright", "npm_config_include")
        return [name for name in wanted if name in given]

    assert installed("play") == ["polars"]
    assert installed("ship", "--help") == []
    assert installed("ship", "out") == ["pyinstaller"]
    assert installed("install", "pedigree") == ["tskit"]
    assert installed("test") == ["playwright", "npm_config_include"]
    assert run_py("play") == run_py("test") == run_py("install") == ""


def test_an_unknown_extra_is_refused_before_any_work(run_py, tmp_path):
    with pytest.raises(SystemExit, match="cluster, exr"):
        run_py("install", "clutser")
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(
    ("edited", "builds"),
    [("src/protocol.py", True), ("web/src/main.ts", True), ("src/hunger.py", False)],
)
def test_the_client_is_built_again_only_for_its_own_sources_and_the_protocol(
    run_py, tmp_path, edited, builds
):
    run_py("play")
    (tmp_path / edited).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / edited).write_text("edited", "utf-8")
    assert ("--editable" in run_py("play")) == builds
