"""The library refuses a bad file, even if its checksum has been mended."""

import math
import struct
import sys

import numpy as np
import pytest

import wildkin
from benchmarks import fuzz
from tests.native.baking import baked, forged, parts_of, sealed
from tests.native.hosts import EVERYWHERE, Hosted, Refused
from tests.staging import MENAGERIE, valley
from wildkin.engine.codes import NONE
from wildkin.native.interface import Status

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def content():
    world = wildkin.World(MENAGERIE, 1)
    world.step(20)
    return baked(world)


def refusal(library, content):
    with pytest.raises(Refused) as refused:
        Hosted(library, content)
    assert not library.call("open", np.frombuffer(content, np.uint8), len(content))
    return refused.value.status, str(refused.value)


@pytest.mark.parametrize(
    ("spoil", "status", "message"),
    [
        (lambda it: b"", Status.DAMAGED, "too short"),
        (lambda it: b"PK" + it[2:], Status.DAMAGED, "does not begin as one"),
        (lambda it: it[:-8], Status.DAMAGED, "cut short"),
        (lambda it: it + bytes(8), Status.DAMAGED, "too long"),
        (lambda it: it[:-9] + bytes([it[-9] ^ 1]) + it[-8:], Status.DAMAGED, "checksum"),
        (lambda it: it[:8] + struct.pack("<I", 2) + it[12:], Status.OTHER_VERSION, "later library"),
        (lambda it: sealed(it[:24] + bytes(8) + it[32:]), Status.OTHER_VERSION, "wildkin bake"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused(library, content, spoil, status, message):
    found, words = refusal(library, spoil(content))
    assert found == status
    assert message in words


@pytest.mark.parametrize(
    ("path", "field", "value", "message"),
    [
        ("state.creatures", "kind", 3, "state.creatures.kind"),
        ("state.creatures", "species", 10**6, "state.creatures.species"),
        ("state.creatures", "x", math.nan, "state.creatures.x"),
        ("state.genes", "", math.inf, "state.genes"),
        ("state.terrain", "", -1, "state.terrain"),
        ("state.counters", "creatures", 10**6, "counts"),
        ("model.dt", "", 0, "model.dt"),
        ("model.things", "energy", math.nan, "model.things.energy"),
        ("host.room", "", -1, "host.room"),
        ("host.names", "", 10**9, "names"),
        ("host.timetable", "command", 999, "host.timetable.command"),
        ("host.timetable", "order", 999, "intervention"),
        ("host.timetable", "period", 0, "host.timetable.period"),
        ("host.timetable", "period", math.nan, "host.timetable.period"),
    ],
)
def test_a_forged_value_is_refused_by_name(library, content, path, field, value, message):
    status, words = refusal(library, forged(content, path, field, value))
    assert status == Status.DAMAGED
    assert message in words


def test_an_index_that_opening_lets_by_breaks_only_its_own_world(library, content):
    bad = bytearray(content)
    parts_of(bad)["state.creatures"][1]["x"] = 1e6
    hosted, sound = Hosted(library, sealed(bad)), Hosted(library, content)
    for call in (lambda: hosted.step(1), hosted.digest, hosted.save, hosted.list_species):
        with pytest.raises(Refused) as refused:
            call()
        assert refused.value.status == Status.BROKEN
    sound.step(1)


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("scratch.creature_grid.across", {"": 0}),  # a `while` that stands still
        ("model.kinds", {"litter": 1e18, "cost": 0, "gift": 0}),  # a `for` that touches no new row
    ],
)
def test_a_loop_that_would_never_end_breaks_the_world(library, path, values):
    bad = bytearray(baked(valley({"breeding.litter": 2})))
    table = parts_of(bad)[path][1]
    for field, value in values.items():
        if field:
            table["breeding"][field] = NONE, value
        else:
            table[:] = value
    hosted = Hosted(library, sealed(bad))
    with pytest.raises(Refused) as refused:
        hosted.step(2000)
    assert refused.value.status == Status.BROKEN


@pytest.fixture(scope="module")
def host(shared_file, tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("The fuzzer's host is for Linux.")
    host = fuzz.Host(fuzz.compiled_host(shared_file, tmp_path_factory.mktemp("fuzz")))
    yield host
    assert host.close() == 0


def test_no_forgery_does_harm(host):
    forger = fuzz.Forger(fuzz.tiny_world())
    outcomes = {host.run(forger.forged(number)[0], number) for number in range(500)}
    assert not outcomes & {fuzz.FAULT, fuzz.SLOW}
    assert outcomes >= {"played: OK", "played: BROKEN", "not opened: DAMAGED"}


def test_memory_may_be_refused_anywhere_and_the_world_stays_as_it_was(host):
    content = fuzz.tiny_world()
    assert host.run(content, 1) == "played: OK"
    places = range(1, host.allocations + 1, 11)
    outcomes = {host.run(content, 1, range(it, it + (1, 10**6)[it % 2])) for it in places}
    assert outcomes == {"not opened: NO_MEMORY", "played: OK"}


def test_no_forged_shape_does_harm(library, content):
    """Each table is made shorter, and each is given an axis of no length or a vast one."""
    statuses = set()
    for path, (entry, _) in parts_of(content).items():
        start = entry.ctypes.data - np.frombuffer(content, np.uint8).ctypes.data
        for axis, length in ((0, entry[0] // 2), (1, 0), (0, 2**62), (1, -1)):
            bad = bytearray(content)
            struct.pack_into("<q", bad, start + 8 * axis, length)
            try:
                hosted = Hosted(library, sealed(bad))
                hosted.step(12), hosted.frame(*EVERYWHERE, 7), hosted.save()
            except Refused as refused:
                statuses.add(refused.status)
            else:
                assert 0 <= length < 2**62, path
    assert statuses == {Status.DAMAGED, Status.BROKEN}
