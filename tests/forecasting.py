"""Holds ticks and commands to the rows that the native library makes for them, with none spare."""

from collections import Counter

from tests.staging import engine_of
from wildkin.engine.events import BATCH, MAX_FLOWS, SAMPLE_BATCH
from wildkin.engine.layout import OWNERS
from wildkin.engine.logs import LOGS
from wildkin.engine.step import ADDED_TO, most_added_with
from wildkin.runtime.backend import kernel
from wildkin.sim import forecast as forecasting
from wildkin.world import simulation_of


@kernel
def forecast(model, state):
    return forecasting.forecast(model, state)


def rows_of(engine):
    return {owner: int(getattr(engine.counters, owner)) for owner in OWNERS}


def _with_a_tick(engine, rows, couples):
    added = most_added_with(
        engine.model, rows["creatures"], rows["spawners"], rows["lineages"], couples
    )
    return rows | {it: rows[it] + int(more) for it, more in zip(ADDED_TO, added, strict=True)}


def assert_within_declared(world, command, before):
    """Of a command that has just been carried out. `before` is from `rows_of`."""
    engine = engine_of(world)
    wanted = {owner: rows + command.rows_added(owner) for owner, rows in before.items()}
    room = _with_a_tick(engine, wanted, couples=0)
    if command.timed:  # it shares a tick's room, in which only the deaths are still allowed for
        died = before["creatures"] + command.newcomers - engine.counters.creatures
        room = wanted | {"things": wanted["things"] + died}
        room["flows"] += command.newcomers + died
    assert not {it: (rows, room[it]) for it, rows in rows_of(engine).items() if rows > room[it]}


def _room_for_tick(engine):
    thinkers, couples = forecast(engine.model, engine.state)
    room = _with_a_tick(engine, rows_of(engine), couples)
    tight = engine.state._replace(
        **{it: getattr(engine.state, it)[: room[it]] for it in ("lineages", "flows")}
    )
    for log in LOGS:  # less the batch, which would hide any fault in a small world
        batch = SAMPLE_BATCH if log.per == "tick" else BATCH
        room[f"waiting {log.name}"] = log.rows(room["creatures"], tight) - batch
    return room | {
        "waiting tallies": MAX_FLOWS * room["creatures"],
        "thinkers": thinkers,
        "young": couples * engine.model.largest_litter,
    }


def _in_use(engine):
    counts, waiting = engine.scratch.counts[0], engine.scratch.buffer.counts
    rows = {
        f"waiting {name}": it for name, it in zip(waiting.dtype.names, waiting.item(), strict=True)
    }
    return rows_of(engine) | rows | {"thinkers": counts.thinkers, "young": counts.couples}


def assert_within_forecast(world, ticks):
    """Run a copy system by system, as rows may be given back within a tick. Return the peaks."""
    copy, peaks = world.fork(), Counter()
    engine = engine_of(copy)
    for _ in range(ticks):
        engine.make_room()
        engine.scratch.counts[:] = engine.scratch.buffer.counts[:] = 0
        room = _room_for_tick(engine)
        for system in simulation_of(copy).schedule.systems:
            if system.kernel:  # the library runs no other
                system.run()
                used = _in_use(engine)
                over = {it: (rows, room[it]) for it, rows in used.items() if rows > room[it]}
                assert not over, f"{system.name} outran the forecast. Used and allowed: {over}"
                peaks |= Counter(used)
    return peaks
