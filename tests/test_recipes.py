"""CONTRIBUTING's recipes work: each is applied to a copy of the source, and its own test is run."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.test_docs import ROOT, blocks


def apply(recipe, root):
    """Make a recipe's changes, and return the tests that it adds."""
    tests = []
    for mark, name, hunk in re.findall(
        r"^(---|\+\+\+) (.*)\n((?:(?!--- |\+\+\+ ).*\n)*)", recipe, re.M
    ):
        path, lines = root / name, hunk.splitlines(keepends=True)
        before, after = ("".join(it[1:] for it in lines if it[0] != other) for other in "+-")
        if mark == "---":
            text = path.read_text(encoding="utf-8")
            text = f"\n{text}"  # so that a hunk matches only whole lines
            assert text.count(f"\n{before}") == 1, f"The recipe doesn't fit {name}:\n{before}"
            after = text.replace(f"\n{before}", f"\n{after}")[1:]
        else:
            assert not path.exists(), name
            path.parent.mkdir(exist_ok=True)
        path.write_text(after, encoding="utf-8")
        if path.name.startswith("test_"):
            tests.append(name)
    return tests


def run_tests(tests, root, **variables):
    assert tests, "A recipe needs a test of its own."
    command = [sys.executable, "-m", "pytest", "-q", "-W", "ignore:overflow", *tests]
    variables |= {"PYTHONPATH": str(root / "src"), "WILDKIN_CACHE": str(root / "cache")}
    done = subprocess.run(
        command, cwd=root, env=os.environ | variables, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_each_recipe_passes_its_own_test(tmp_path):
    for folder in ("src", "tests"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    all_tests = []
    for recipe in blocks("CONTRIBUTING.md", "diff"):
        tests = apply(recipe, tmp_path)
        run_tests(tests, tmp_path, NUMBA_DISABLE_JIT="1")
        all_tests += tests
    run_tests(all_tests, tmp_path, NUMBA_DISABLE_JIT="0")  # one compile serves them all
