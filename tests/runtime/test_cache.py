"""No state of the kernels' cache stops a run or serves a stale kernel, with either back end."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from subprocess import PIPE

import pytest

import wildkin
from wildkin.runtime.backend import BACKEND
from wildkin.runtime.backend.cache import WITHOUT_KERNELS

pytestmark = pytest.mark.slow

SCRIPT = """
import sys
from wildkin.runtime.backend import kernel, watch_compiling

@kernel
def double(number: int) -> int:
    return 2 * number

print("ready", flush=True)
exec(sys.stdin.read())
compiled = []
with watch_compiling(lambda *_: compiled.append(1)):
    print(double(21), "compiled" if compiled else "cached")
"""
SCALED = """
from wildkin.engine.constants import FACTOR
from wildkin.runtime.backend import kernel

@kernel
def scaled(number: int) -> int:
    return FACTOR * number
"""
FILL_THE_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
AS_ON = "import numba; numba.core.codegen.CPUCodegen.magic_tuple = lambda _: ({!r}, {!r}, '')"


@pytest.fixture(params=sorted({BACKEND, "plain"}))
def backend(request, monkeypatch):
    monkeypatch.setenv("WILDKIN_BACKEND", request.param)
    return request.param


@pytest.fixture
def run(tmp_path, backend):
    """Several runs wait for one another just before they need the kernel."""
    (script := tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")

    def run(cache=tmp_path / "cache", at_once=1, first=""):
        options = {"stdin": PIPE, "stdout": PIPE, "encoding": "utf-8"}
        env = os.environ | {"WILDKIN_CACHE": str(cache), "NUMBA_DISABLE_JIT": "0"}
        runs = [
            subprocess.Popen([sys.executable, script], env=env, **options) for _ in range(at_once)
        ]
        assert {each.stdout.readline() for each in runs} == {"ready\n"}
        for each in runs:
            each.stdin.write(first)
            each.stdin.close()
        said = set()
        for each in runs:
            with each:
                said.add(each.stdout.read().strip())
        return said

    return run


def test_two_first_runs_at_once_both_work_and_fill_the_cache(run):
    assert run(at_once=2) in ({"42 compiled"}, {"42 compiled", "42 cached"})
    assert run() == {"42 cached"}


def test_a_new_kernel_can_call_one_that_is_cached(run):
    run()
    caller = "inner = double; double = kernel(lambda number: inner(number) + 1)"
    assert run(first=caller) == {"43 compiled"}


def test_a_kernel_compiled_on_one_release_of_macos_serves_on_another(run, backend):
    if backend == "plain":
        pytest.skip("Only the fast back end is shipped.")

    def on(triple, processor="generic"):
        return run(first=AS_ON.format(triple, processor))

    assert on("arm64-apple-darwin23.6.0") == {"42 compiled"}
    assert on("arm64-apple-darwin24.1.0") == {"42 cached"}
    assert on("x86_64-apple-darwin24.1.0") == {"42 compiled"}
    assert on("arm64-apple-darwin24.1.0", "apple-m2") == {"42 compiled"}


def test_a_cache_folder_that_cannot_be_made_costs_only_time(run, tmp_path):
    (tmp_path / "file").touch()
    for _ in range(2):  # and nothing is kept elsewhere, where it could go stale
        assert run(tmp_path / "file" / "cache") == {"42 compiled"}


def test_a_full_disk_costs_only_time(run):
    pytest.importorskip("resource")
    assert run(first=FILL_THE_DISK) == {"42 compiled"}
    assert run() == {"42 compiled"}


@pytest.mark.parametrize("which", ["smallest", "largest"])
def test_a_file_that_was_cut_short_is_made_again(run, tmp_path, which):
    run()
    files = [path for path in (tmp_path / "cache").rglob("*.*") if path.is_file()]
    files = sorted(filter(os.path.getsize, files), key=os.path.getsize)
    victim = files[0 if which == "smallest" else -1]
    os.truncate(victim, victim.stat().st_size // 2)
    assert run() == {"42 compiled"}
    assert run() == {"42 cached"}


def test_an_edit_to_a_constant_compiles_again_and_one_to_the_server_does_not(run, tmp_path):
    """The script lies beside a small copy of the package, and so imports that."""
    real, copy = Path(wildkin.__file__).parent, tmp_path / "wildkin"
    shutil.copytree(real / "runtime", copy / "runtime")

    def after_writing(name, text):
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text, "utf-8")
        return run(first="from wildkin.engine.scaled import scaled as double")

    (copy / "engine").mkdir()
    (copy / "__init__.py").touch()
    (copy / "engine/scaled.py").write_text(SCALED, "utf-8")
    assert after_writing("engine/constants.py", "FACTOR = 2") == {"42 compiled"}
    assert after_writing("server/ports.py", "PORT = 80") == {"42 cached"}
    assert after_writing("engine/constants.py", "FACTOR = 10") == {"210 compiled"}


def test_import_linter_keeps_kernels_out_of_each_package_that_the_key_leaves_out(pytestconfig):
    tools = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text("utf-8"))["tool"]
    [guarded] = [
        contract["source_modules"]
        for contract in tools["importlinter"]["contracts"]
        if contract.get("forbidden_modules") == ["wildkin.runtime.backend"]
    ]
    assert set(guarded) == {f"wildkin.{package}" for package in WITHOUT_KERNELS}
