"""Evolving wildlife whose creatures can say why they do what they do."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wildkin import commands, measures, plot
    from wildkin.lab.balance.running import balance
    from wildkin.lab.fauna.evolution import evolve_fauna
    from wildkin.lab.sweep.running import sweep
    from wildkin.runtime.errors import WildkinError
    from wildkin.scenario.loader import load_scenario
    from wildkin.scenario.schema import Scenario
    from wildkin.sim.mind.standalone import Mind
    from wildkin.world import World, load

    __version__: str

__all__ = [
    "Mind",
    "Scenario",
    "WildkinError",
    "World",
    "balance",
    "commands",
    "evolve_fauna",
    "load",
    "load_scenario",
    "measures",
    "plot",
    "sweep",
]

# Names load on first use, so that `wildkin --help` and `wildkin check` never wait for Numba.
_HOMES = {
    "Mind": "wildkin.sim.mind.standalone",
    "Scenario": "wildkin.scenario.schema",
    "WildkinError": "wildkin.runtime.errors",
    "World": "wildkin.world",
    "balance": "wildkin.lab.balance.running",
    "evolve_fauna": "wildkin.lab.fauna.evolution",
    "load": "wildkin.world",
    "load_scenario": "wildkin.scenario.loader",
    "sweep": "wildkin.lab.sweep.running",
}


def __getattr__(name: str) -> Any:
    if name in ("commands", "measures", "plot"):
        return import_module(f"wildkin.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("wildkin")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'wildkin' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
