"""The libraries for this machine and for WebAssembly do what Python does."""

import gzip
import math
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wildkin
from tests.arbitrary.commands import ARGUMENTS, OPENERS, Choices, among
from tests.formats import samples
from tests.native.baking import baked
from tests.native.hosts import EVERYWHERE, Hosted, Refused, WebAssembly, text
from tests.staging import DIPLOIDS, MENAGERIE, couple, engine_of, meadow, valley
from wildkin import commands as c
from wildkin.engine.codes import NONE
from wildkin.native.interface import FUNCTIONS, GIVING, TABLES, Status
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.loader import shipped_names

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NATIVE = [it.command for it in GIVING]
IN_UNITS = {"map.scale": 2.5, "map.origin": [-10, 5], "time.day": 600}
WITH_LOOKS, WITH_GENES = 1, 4


def in_python(hosted, folder):
    (folder / "save").write_bytes(hosted.save())
    return wildkin.load(folder / "save")


def step(ticks, *worlds):
    for world in worlds:
        world.step(ticks)
    assert len({world.digest() for world in worlds}) == 1


@pytest.mark.parametrize("name", [*shipped_names(), MENAGERIE, DIPLOIDS])
def test_a_scenario_takes_one_course(name, shared, wasm):
    later = wildkin.load_scenario(name).interventions
    kept = [it.model_dump(mode="json") for it in later if not isinstance(it.change, c.Configure)]
    world = wildkin.World(name, 3, overrides={"interventions": kept} if kept != [*later] else {})
    content = baked(world)
    step(150, world, Hosted(shared, content), Hosted(wasm, content))


@pytest.mark.parametrize("seconds", [0.1, 1])
def test_there_is_room_when_all_think_and_breed_in_one_tick(library, seconds):
    litters = {"breeding.cost": 5, "breeding.gift": 0, "breeding.litter": 16}
    world = meadow(litters | {"actions.mate.duration": seconds})
    for place in range(25):
        couple(world, 3 + 6 * (place % 5), 3 + 6 * (place // 5))
    step(20, world, Hosted(library, baked(world)))
    assert world.births()["time"].value_counts()["count"].to_list() == [25 * 16]


def test_a_long_run_with_commands_and_saves_takes_one_course(library, tmp_path):
    world = valley({"time.history_interval": 1}, seed=2)
    hosted = Hosted(library, baked(world, history=50, births_and_deaths=100_000))
    for lap in range(12):
        for command in (
            c.Spawn(kind="grazer", x=8, y=7, count=40 * lap + 1),  # the tables must grow
            c.PlaceActor(name="Zoë", x=lap, y=7),
        ):
            assert hosted.apply(command) == world.apply(command)
        step(500, world, hosted)
        hosted = Hosted(library, hosted.save()) if lap % 3 == 0 else hosted
    studied = in_python(hosted, tmp_path)
    step(10, world, studied)
    assert studied.births().equals(world.births())
    assert studied.deaths().equals(world.deaths())
    history = studied.history()
    assert (history["time"][0], history["time"][-1]) == (0, 601)
    assert len(history) <= 51
    assert history.equals(world.history().filter(world.history()["time"].is_in([*history["time"]])))


def test_every_command_does_what_it_does_in_python(library, monkeypatch):
    """Each is given to a library's copy of the world that the fixture of saves gives it to."""
    given_so_far, apply = set(), wildkin.World.apply

    def apply_in_both(world, command):
        if type(command) not in NATIVE:
            return apply(world, command)
        hosted, added = Hosted(library, baked(world)), apply(world, command)
        assert hosted.apply(command) == added
        assert hosted.taken_energy() == (added.taken.energy if added.taken else 0)
        assert hosted.digest() == world.digest(), command
        step(2, world.fork(), hosted)
        given_so_far.add(type(command))
        return added

    monkeypatch.setattr(wildkin.World, "apply", apply_in_both)
    for needs_python in ("add_system", "add_column", "add_log"):
        monkeypatch.setattr(wildkin.World, needs_python, lambda *_, **__: None)
    samples.everything().apply(c.SetAbundance(level=2))
    assert given_so_far == set(NATIVE)


@pytest.fixture(scope="module")
def menagerie():
    world = wildkin.World(MENAGERIE, 1, overrides=IN_UNITS)
    world.step(20)
    return world, baked(world)


@settings(max_examples=30)
@given(data=st.data())
def test_arbitrary_commands_are_carried_out_or_refused_alike(shared, menagerie, data):
    world, hosted = menagerie[0].fork(), Hosted(shared, menagerie[1])
    for _ in range(12):
        sort = data.draw(among(NATIVE))
        while sort in NATIVE and ARGUMENTS[sort](Choices(world)).is_empty:
            sort = OPENERS.get(sort)
        if sort not in NATIVE:
            continue
        arguments = data.draw(ARGUMENTS[sort](Choices(world)))
        for key in arguments.keys() & {"x", "id"} if data.draw(st.integers(0, 4)) == 4 else ():
            arguments[key] = data.draw(st.integers(0, 60))
        try:
            command = sort(**arguments | dict.fromkeys(sort.left_to_python))
        except WildkinError:
            continue
        try:
            added = world.apply(command)
        except WildkinError:
            with pytest.raises(Refused) as refusal:
                hosted.apply(command)
            assert refusal.value.status != Status.BROKEN
        else:
            assert hosted.apply(command) == added
        step(data.draw(st.integers(0, 3)), world, hosted)


def test_interventions_come_once_whenever_the_world_is_saved(library):
    due = [
        {"minute": 0.01, "command": "spawn", "kind": "grazer", "x": 9, "y": 9, "count": 40},
        {"minute": 0.02, "command": "raise_land", "x": 20, "y": 20, "amount": -0.4},
        {"minute": 0, "every": 0.007, "command": "cull", "count": 1, "by": "body.size"},
        {"minute": 0.01, "every": 0.005, "until": 0.03, "command": "cull", "count": 2},
        {"minute": 0.03, "every": 0.0025, "command": "cull", "share": 0.03, "carcass": True},
    ]
    world = valley({"interventions": due})
    hosted = Hosted(library, baked(world))
    for _ in range(5):
        step(3, world, hosted := Hosted(library, hosted.save()))
    assert len(world.creatures()) > len(valley().creatures()) + 20
    step(30, world, hosted, Hosted(library, baked(world)))
    assert world.deaths().filter(cause="culled")["time"].n_unique() > 15


def test_a_refused_intervention_and_one_that_brings_a_feature_into_use(library):
    due = [
        {"minute": 0.01, "command": "make_noise", "x": 9, "y": 9},
        {"minute": 0.02, "command": "spawn", "kind": "grazer", "x": 9, "y": 9, "count": 450},
    ]
    world = valley({"interventions": due, "limits.population": 500})
    hosted = Hosted(library, baked(world))
    with pytest.warns(RuntimeWarning, match="was left out"):
        step(30, world, hosted)


def test_a_tick_is_not_begun_if_its_interventions_would_lack_memory(wasm_file, shared):
    crowd = {"minute": 0.01, "command": "spawn", "kind": "grazer", "x": 9, "y": 9, "count": 15_000}
    world = valley({"interventions": [crowd], "limits.population": 20_000})
    hosted = Hosted(WebAssembly(wasm_file, most_bytes=2**24), baked(world))
    with pytest.raises(Refused) as refusal:
        hosted.step(10)
    assert refusal.value.status == Status.NO_MEMORY
    world.step(hosted.tick())
    assert hosted.digest() == world.digest()
    step(1, world, Hosted(shared, hosted.save()))
    assert world.population > 15_000


def test_interventions_of_one_tick_have_room_for_all_that_they_add(library):
    spawn = {"minute": 0.01, "command": "spawn", "kind": "grazer", "x": 9, "y": 9, "count": 400}
    cull = {"minute": 0.01, "command": "cull", "share": 0.9, "carcass": True}
    world = valley({"interventions": [spawn, cull] * 8, "limits.population": 700})
    step(8, world, Hosted(library, baked(world)))
    assert len(world.deaths()) > 3000


def test_a_crowd_in_which_all_look_at_all_is_not_taken_for_an_endless_loop(library):
    """All seek a mate at once, before any is willing, so no search ends early."""
    world = meadow()
    world.apply(c.Spawn(kind="grazer", x=9, y=9, count=8000, needs={"mating": 0}))
    step(1, world, Hosted(library, baked(world)))
    creatures = engine_of(world).state.creatures[:8000]
    assert creatures["willing"].all()
    assert not creatures["candidates"].any()


def test_a_misspelt_kind_is_refused_and_not_taken_for_every_kind(library, busy):
    hosted = Hosted(library, baked(busy))
    before = hosted.digest()
    with pytest.raises(Refused, match="kind") as refusal:
        hosted.apply(c.Cull(kind="wolff", share=1))
    assert refusal.value.status == Status.INVALID
    assert hosted.digest() == before


def test_a_full_world_refuses_births_and_counts_them(library, busy):
    hosted = Hosted(library, baked(busy, capacity=busy.population))
    hosted.step(600)
    assert hosted.population() <= hosted.capacity() == busy.population
    assert hosted.refused_births() > 0
    with pytest.raises(Refused, match="no room"):
        hosted.apply(c.Spawn(kind="grazer", x=9, y=9, count=1_000_000))


def test_frames_are_pythons(library):
    world = wildkin.World("woodland", 1)
    hosted, area, events = Hosted(library, baked(world)), world.scenario.map.bounds, 0
    area = (*map(float, area[:2]), (area[0] + area[2]) / 2, float(area[3]))
    for _ in range(25):
        frame = world.advance(0.07, area, budget=math.inf)
        hosted.advance(0.07, 0)
        hosted.frame(*area, WITH_LOOKS | WITH_GENES)
        assert hosted.ticks_run() == frame.ticks
        events += len(frame.events)
    for table, theirs in zip(TABLES[1:4], (frame, frame.things, frame.events), strict=True):
        ours = hosted.table(table.name)
        for it in table.source.shown_to("host"):
            if it.type != "actor":
                np.testing.assert_array_equal(ours[it.name], getattr(theirs, it.name), it.name)
    creatures, moment = hosted.table("creatures"), hosted.table("moment")
    assert 0 < len(creatures["id"]) < world.population
    assert events
    np.testing.assert_array_equal(creatures["looks"].T, [*frame.looks.values()])
    np.testing.assert_array_equal(creatures["genes"].T, [*frame.genes.values()])
    assert (moment["time"][0], moment["season"][0]) == (frame.time, frame.date.season)


def test_each_event_is_shown_once_unless_the_log_is_too_short(library, busy):
    hosted, short = (Hosted(library, baked(busy, events=rows)) for rows in (400, 8))
    before, shown = len(busy.events()), []
    for _ in range(60):
        step(5, busy, hosted, short)
        hosted.frame(*EVERYWHERE, 0)
        shown += [*hosted.table("events")["id"]]
        assert not hosted.missed_events()
    assert shown == [*busy.events()["id"][before:]]
    assert len(shown) > 400
    short.frame(*EVERYWHERE, 0)
    assert short.missed_events()


def test_a_budget_of_ticks_drops_the_time_that_it_cannot_make_up(library, busy):
    hosted = Hosted(library, baked(busy))
    hosted.advance(1.0, 2)
    assert (hosted.ticks_run(), hosted.tick()) == (2, busy.tick + 2)
    assert hosted.dropped() == pytest.approx(0.5)


def test_a_creature_is_explained_as_in_python(library, menagerie):
    world, hosted = menagerie[0], Hosted(library, menagerie[1])
    for row in world.creatures().rows(named=True):
        hosted.inspect(row["id"])
        why, options, terms = (
            world.explain(row["id"]),
            hosted.table("options"),
            hosted.table("terms"),
        )
        genes, needs = hosted.table("genes"), hosted.table("needs")
        assert [*genes["value"]] == [row[f"gene_{name}"] for name in genes["gene"]]
        assert dict(zip(needs["need"], needs["felt"], strict=True)) == why.needs
        listed = zip(options["action"], options["score"], options["chosen"], strict=True)
        assert [*listed] == [(it.action, it.score, it.chosen) for it in why.options]
        for place, option in enumerate(why.options):
            own = terms["option"] == place
            assert dict(zip(terms["term"][own], terms["amount"][own], strict=True)) == option.terms


def test_species_actors_and_tiles_are_listed(library, menagerie):
    world, hosted = menagerie[0], Hosted(library, menagerie[1])
    for command in (
        c.PlaceActor(name="gone", x=0, y=9),
        c.PlaceActor(name="Zoë", x=5, y=10),
        c.RemoveActor(name="gone"),
        c.BuildFence(fence="hurdle", x=-5, y=10, to_x=0, to_y=10),
    ):
        hosted.apply(command)
    hosted.list_species(), hosted.list_actors(), hosted.list_tiles()
    species, actors, tiles = map(hosted.table, ("species", "actors", "tiles"))
    for name in ("kind", "population"):
        assert [*species[name]] == [*world.species()[name]]
    assert hosted.names("species")[: len(species["kind"])] == [*world.species()["name"]]
    assert [(hosted.actor_name(int(actors["actor"][0])), *actors["x"])] == [("Zoë", 5)]
    np.testing.assert_array_equal(tiles["elevation"], engine_of(world).state.elevation.ravel())
    assert [*np.flatnonzero(tiles["north_fence"] == "hurdle")] == [2 * 16 + 2, 2 * 16 + 3]


def test_spawners_are_listed_as_python_has_them_after_some_are_felled(library, menagerie):
    world, hosted = menagerie[0].fork(), Hosted(library, menagerie[1])
    name = next(iter(world.scenario.spawners))
    placed = [c.PlaceSpawner(spawner=name, x=x, y=9) for x in (0, 2, 4, 6)]
    for command in (*placed, c.RemoveSpawners(x=0, y=9, radius=1.5), c.Block(x=4, y=9)):
        world.apply(command), hosted.apply(command)
    hosted.list_spawners()
    listed = [*zip(*map(hosted.table("spawners").get, ("spawner", "x", "y")), strict=True)]
    assert listed == world.spawners().rows()
    assert sorted(x for _, x, y in listed if abs(y - 9) < 1e-3) == pytest.approx([2, 6], abs=1e-3)


def _spawn(kind=0, x=0.0, count=1, genes=()):
    arrays = np.array(genes, float), len(genes), 0, 0, 0, 0
    return "spawn", kind, x, 9.0, count, math.nan, *arrays, NONE


def _place(name):
    return "place_actor", text(name), 0.0, 9.0, 0, 0, math.nan, NONE


@pytest.mark.parametrize(
    ("call", "status"),
    [
        (("step", -1), Status.INVALID),
        (("advance", math.nan, 0), Status.INVALID),
        (("frame", 0.0, 0.0, math.nan, 1.0, 0), Status.INVALID),
        (("save", 0, 10), Status.INVALID),
        (("inspect", 10**9), Status.NOT_FOUND),
        (("feed", 10**9, 1.0), Status.NOT_FOUND),
        (("feed", 0, math.nan), Status.INVALID),
        (("hurt", 10**9, 0.1, 0), Status.NOT_FOUND),  # it would have allocated a table
        (("place_object", 0, 0.0, 9.0), Status.REFUSED),  # the code of a food
        (("set_date", NONE, NONE, NONE, math.nan), Status.REFUSED),
        (("raise_land", 0.0, 9.0, 1e6, 0.1), Status.REFUSED),
        (("paint_terrain", 0.0, 9.0, 1.0, 1.0, 99), Status.INVALID),
        (_spawn(kind=99), Status.INVALID),
        (_spawn(x=math.nan), Status.INVALID),
        (_spawn(x=math.inf), Status.INVALID),
        (_spawn(x=-10.1), Status.REFUSED),
        (_spawn(x=1e300), Status.REFUSED),
        (_spawn(count=0), Status.INVALID),
        (_spawn(genes=[1e9]), Status.REFUSED),
        (_spawn(genes=[0.5] * 5000), Status.INVALID),
        *(
            (_place(it), Status.INVALID)
            for it in ("", "a" * 41, "a" * 999, "a\n", b"\xc3", b"\xff")
        ),
    ],
)
def test_a_bad_call_gives_an_error_and_changes_nothing(library, menagerie, call, status):
    world, hosted = menagerie[0].fork(), Hosted(library, menagerie[1])
    with pytest.raises(Refused, match=r"\w.*\.$") as refusal:
        hosted.call(*call)
    assert refusal.value.status == status
    step(3, world, hosted)


def test_no_function_minds_a_null_world(library):
    for it in FUNCTIONS:
        if it.parameters and it.parameters[0].name == "world":
            zeros = (0.0 if each.type == "double" else 0 for each in it.parameters)
            result = library.call(it.name, *zeros)
            assert it.returns != "status" or result == Status.INVALID


def test_worlds_run_at_once_on_threads(shared, busy):
    worlds = [Hosted(shared, baked(busy)) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        [*pool.map(lambda it: it.step(200), worlds)]
    busy.step(200)
    assert {it.digest() for it in worlds} == {busy.digest()}


def test_the_module_is_small_imports_nothing_and_reuses_its_memory(wasm_file, busy):
    wasm, content, sizes = WebAssembly(wasm_file), baked(busy), []
    assert len(gzip.compress(wasm_file.read_bytes())) <= 1_000_000
    assert not wasm.module.imports
    assert {it.name for it in wasm.module.exports} == {
        "memory",
        *(f"wk_{it.name}" for it in FUNCTIONS),
    }
    for _ in range(4):
        Hosted(wasm, content).apply(c.Spawn(kind="grazer", x=9, y=9, count=2000))
        sizes.append(wasm.size)
    assert len(set(sizes)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the library with binutils.")
def test_the_library_is_small_and_needs_only_memory(shared_file):
    listed = subprocess.check_output(["nm", "-D", shared_file], text=True)
    needed, given = (set(re.findall(rf" [{it}] (\w+)", listed)) for it in ("Uw", "A-TV-Z"))
    assert shared_file.stat().st_size <= 3_000_000
    assert needed <= {"calloc", "free", "memcpy", "memmove", "memset"}
    assert given == {f"wk_{it.name}" for it in FUNCTIONS if not it.only_wasm}


@pytest.mark.skipif(sys.platform != "linux", reason="The example's command is for Linux.")
def test_the_example_builds_and_runs(shared_file, tmp_path):
    folder, strict = shared_file.parent, ["-Wall", "-Wextra", "-Werror", "-pedantic"]
    words = [f"-I{folder}", f"-L{folder}", "-lwildkin", f"-Wl,-rpath,{folder}", "-o", "host"]
    subprocess.run(["cc", *strict, ROOT / "examples/host.c", *words], cwd=tmp_path, check=True)
    (tmp_path / "woodland.baked").write_bytes(baked(wildkin.World("woodland", 1)))
    said = subprocess.check_output(["./host"], cwd=tmp_path, text=True)
    assert "scores" in said
    assert "alive, saved in" in said

    header = (folder / "wildkin.h").read_text("utf-8")
    (tmp_path / "wildkin.h").write_text(re.sub('WK_VERSION ".*"', 'WK_VERSION "1.9"', header))
    subprocess.run(["cc", "-I.", ROOT / "examples/host.c", *words], cwd=tmp_path, check=True)
    stale = subprocess.run(["./host"], cwd=tmp_path, capture_output=True, text=True)
    assert (stale.returncode, stale.stdout) == (1, "")
    assert "not 1.9" in stale.stderr
