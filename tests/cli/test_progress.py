import signal
from contextlib import contextmanager, suppress

import pytest

from wildkin.lab.progress import COMPILING, Display
from wildkin.runtime import backend
from wildkin.runtime.interrupts import deferred_interrupt, endings_as_interrupts


@pytest.fixture
def cold_cache(monkeypatch):
    @contextmanager
    def compile_two_kernels(report):
        for done in range(3):
            report(done)
        yield

    monkeypatch.setattr(backend, "watch_compiling", compile_two_kernels)


@pytest.mark.usefixtures("cold_cache")
def test_off_a_terminal_compiling_is_mentioned_once_and_plainly(cli, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    err = cli("run", "tiny.toml", "--ticks", 5).err
    assert err.splitlines() == [COMPILING, "Running: 0.2 s of 0.5 s, population 60"]


@pytest.mark.usefixtures("cold_cache")
def test_on_a_terminal_there_are_bars_and_json_stays_clean(cli, monkeypatch):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "100"}.items():
        monkeypatch.setenv(name, value)
    outcome = cli("run", "tiny.toml", "--ticks", 50, "--json")
    assert f"5 s of 5 s, population {outcome.json['population']}" in outcome.err
    assert COMPILING in outcome.err
    assert "kernels: 2" in outcome.err
    assert "Running:" not in outcome.err


@pytest.mark.usefixtures("cold_cache")
def test_ctrl_c_abandons_compiling_even_inside_a_tick():
    with suppress(KeyboardInterrupt), endings_as_interrupts(), deferred_interrupt():
        signal.raise_signal(signal.SIGTERM)
        with pytest.raises(KeyboardInterrupt), Display().compiling():
            pass
