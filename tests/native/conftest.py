import os
from pathlib import Path

import pytest
from filelock import FileLock

from tests.native.hosts import Shared, WebAssembly
from wildkin.native.targets import TARGETS, target_named


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Returns a target's library. WILDKIN_LIBRARIES may name a folder with one for each target."""

    def library(target):
        if ready := os.environ.get("WILDKIN_LIBRARIES"):
            return Path(ready, target.name, target.file)
        from wildkin.native.build import build

        with FileLock(tmp_path_factory.getbasetemp().parent / "native.lock"):  # one compiles it
            return build(target, tmp_path_factory.mktemp(target.name), print)

    return library


@pytest.fixture(scope="session")
def shared_file(built):
    return built(target_named(None))


@pytest.fixture(scope="session")
def wasm_file(built):
    return built(TARGETS["wasm"])


@pytest.fixture(scope="session")
def shared(shared_file):
    return Shared(shared_file)


@pytest.fixture(scope="session")
def wasm(wasm_file):
    return WebAssembly(wasm_file)


@pytest.fixture(params=["shared", "wasm"])
def library(request):
    return request.getfixturevalue(request.param)
