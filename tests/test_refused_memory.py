"""A tick or a command that is refused memory leaves the world as it was."""

import itertools
import sys
import tracemalloc

import pytest

import wildkin
from tests.staging import couple, engine_of, in_new_process, meadow, trace_large_tables
from wildkin import commands as c
from wildkin.engine import engine
from wildkin.simulation import headroom
from wildkin.world import simulation_of

CAPPED = """
import resource, wildkin
from wildkin import commands as c

def attempt(world, deed, mebibytes):
    before = world.digest(), world.commands()
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + mebibytes * 2**20, limits[1]))
    try:
        deed(world)
        return "done"
    except MemoryError:
        resource.setrlimit(resource.RLIMIT_AS, limits)
        assert (world.digest(), world.commands()) == before
        return "refused"
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)

herd = c.Spawn(kind="grazer", x=20, y=20, count=20_000)
later = {"minute": 0.1 / 60, **herd.model_dump(exclude_none=True)}
for overrides, deed in (
    ({}, lambda world: world.apply(herd)),
    ({}, lambda world: world.apply(c.SetSeaLevel(level=0.5))),
    ({}, lambda world: world.apply(c.Configure(overrides={"knowledge.limited": True}))),
    ({}, lambda world: world.step()),
    ({"kinds.grazer.count": 60_000}, lambda world: world.creatures()),
    ({"interventions": [later]}, lambda world: world.step()),
):
    world = wildkin.World("wild", 1, overrides={"map.width": 48, "map.height": 48} | overrides)
    twin = world.fork()
    deed(twin)
    outcomes = [attempt(world, deed, 1)]
    while outcomes[-1] == "refused":
        outcomes.append(attempt(world, deed, 12 * len(outcomes)))
    world.check()
    print(outcomes[0], world.digest() == twin.digest())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc and sets RLIMIT_AS.")
def test_under_any_real_limit_a_deed_is_done_whole_or_not_at_all():
    assert in_new_process(CAPPED).splitlines() == ["refused True"] * 6


def test_tables_stay_in_step_when_only_the_last_allocation_fails(monkeypatch):
    def refuse(*_, **__):
        raise MemoryError

    world = meadow()
    with monkeypatch.context() as patch:
        patch.setattr(engine, "new_scratch", refuse)
        with pytest.raises(wildkin.WildkinError, match="too little free memory"):
            world.apply(c.Spawn(kind="grazer", x=5, y=5, count=5000))
    assert len(engine_of(world).state.creatures) == len(engine_of(world).scratch.notes)
    assert world.digest() == meadow().digest()


@pytest.mark.parametrize(("step", "error"), [("resized", MemoryError), ("copy_rows", SystemExit)])
@pytest.mark.parametrize("tables_done", [0, 2])
def test_growth_that_is_cut_short_loses_no_row(monkeypatch, step, error, tables_done):
    """The second error is as from a program's own signal handler."""
    calls, real = itertools.count(), getattr(engine, step)

    def cut_short(*given):
        if next(calls) == tables_done:
            raise error
        return real(*given)

    world = meadow()
    couple(world)
    twin = world.fork()
    monkeypatch.setattr(engine, step, cut_short)
    with pytest.raises(error):
        world.apply(c.Spawn(kind="grazer", x=5, y=5, count=5000))
    world.step(15)
    twin.step(15)
    assert world.digest() == twin.digest()


def test_a_system_whose_scores_are_refused_memory_changes_nothing(monkeypatch):
    def meddle(view):
        view["need_rest"] = 0
        view.options.score += 1

    def refuse(*_):
        raise MemoryError

    world = wildkin.World("wild", 1, overrides={"map.width": 48, "map.height": 48})
    twin = world.fork()
    world.add_system(meddle, after="score")
    monkeypatch.setattr(engine.Engine, "allocate", refuse)
    with pytest.raises(wildkin.WildkinError, match="finished without it"):
        world.step()
    twin.step()
    assert world.digest() == twin.digest()


def test_an_intervention_has_its_room_before_its_tick_so_it_is_never_left_out(monkeypatch):
    herd = {"minute": 0.2 / 60, "command": "spawn", "kind": "grazer", "x": 5, "y": 5, "count": 50}
    world = meadow({"interventions": [herd], "actions.mate.duration": 0})
    for x in range(30):
        couple(world, x, 20)
    world.step()

    def refuse(*_):
        raise MemoryError

    def run_short(view):
        monkeypatch.setattr(engine, "new_scratch", refuse)
        monkeypatch.setattr(engine, "require_free", lambda size: size and refuse())

    world.add_system(run_short, after="commands")
    world.step()
    assert world.population == 60 + world.births().height + 50 > 110


@pytest.fixture(scope="module")
def large():
    world = wildkin.World("living-world", 1, overrides={"map.width": 400, "map.height": 400})
    world.step(2)
    return world


@pytest.mark.parametrize(
    "command",
    [
        None,
        c.Spawn(kind="grazer", x=200, y=200, count=10_000),
        c.Remove(id=1),
        c.SetSeaLevel(level=0.9),
        c.Block(x=0, y=0, width=399, height=300),
        c.RaiseLand(x=200, y=200, radius=60, amount=0.5),
        c.Configure(overrides={"body.upkeep": 0.3}),
    ],
    ids=lambda command: type(command).__name__,
)
def test_the_headroom_that_grows_with_a_world_covers_what_is_used(large, command, monkeypatch):
    """With next to none of the part that is the same for any world."""
    monkeypatch.setattr(headroom, "_A_THREAD", 2**19)
    trace_large_tables(monkeypatch)
    world, commands = large.fork(), [command] if command else []
    headroom.reserve(engine_of(world), simulation_of(world).journal, commands)
    creatures = world.population + getattr(command, "count", 0)
    reserved = headroom.working_bytes(
        engine_of(world), simulation_of(world).journal, creatures, commands
    )
    large.fork().apply(command) if command else large.fork().step(50)  # to load its kernels
    tracemalloc.start()
    try:
        world.apply(command) if command else world.step(50)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak <= reserved
