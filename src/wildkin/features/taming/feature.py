"""What taming adds to a world."""

from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.columns import TABLES, Column, computed, stored
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.limits import Findings, on_map
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.features.taming import bonds, obedience
from wildkin.runtime.backend import inlined


@inlined
def _has_bonds(state: State) -> bool:
    return bool(state.bonds.shape[1])


def _explain(engine: Engine, row: int) -> list[str]:
    state = engine.state
    if not state.bonds.shape[1] or state.bonds[row, 0].tamer == NO_ACTOR:
        return []
    bond = state.bonds[row, 0]
    tamer = engine.actor_name(bond.tamer, engine.counters.tick)
    if bond.tameness < 1:
        return [f"It is {bond.tameness:.0%} of the way to being tamed by {tamer}."]
    if obedience.is_fending(engine.model, state, row):
        conduct = "but is fending for itself until it has eaten or drunk"
    elif bond.staying:
        conduct = "and has been told to stay"
    else:
        conduct = "and follows" if state.actors[bond.tamer - 1].present else "who is away"
    return [f"It is tame. It belongs to {tamer}, {conduct}."]


def _invariants(model: Model, state: State) -> Findings:
    bonds = state.bonds
    yield "whatever is being tamed has a tamer", bonds["tamer"][bonds["tameness"] > 0] != NO_ACTOR
    yield "only the tame stay", bonds["tameness"][bonds["staying"]] == 1
    yield "all stay on the map", on_map(state, bonds["x"], bonds["y"])


@inlined
def _owner_of(state: State, row: int) -> int:
    is_owned = state.bonds.shape[1] > 0 and state.bonds[row, 0].tameness >= 1
    return state.bonds[row, 0].tamer if is_owned else NO_ACTOR


TAMING = Feature(
    "taming",
    is_in_use=_has_bonds,
    systems=(obedience.obey, obedience.stay, bonds.inherit),
    columns=(
        Column(
            "owner",
            "actor",
            "The actor that it belongs to.",
            computed(_owner_of, "i2"),
            (*TABLES, "host"),
        ),
        Column("tameness", "share", "At 1, it has an owner.", stored("tameness", "bonds")),
        Column("staying", "flag", "Whether it was told to stay.", stored("staying", "bonds")),
    ),
    explain=_explain,
    invariants=_invariants,
)
