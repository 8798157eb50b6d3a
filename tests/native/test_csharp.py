"""The C# binding, under .NET and Mono. It needs `dotnet` and `mono` on PATH."""

import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import wildkin
from tests.formats import samples
from tests.native.baking import baked
from tests.native.hosts import EVERYWHERE, Hosted
from tests.staging import MENAGERIE
from tests.test_csharp import compile_csharp, home_of_dotnet, run_game
from tests.test_docs import blocks
from wildkin import commands as c
from wildkin.native.csharp.binding import PARAMETERS
from wildkin.native.csharp.packages import GODOT, PLAIN, UNITY, write_packages
from wildkin.native.interface import GIVING, TABLES
from wildkin.native.targets import target_named

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="It finds Mono as Linux lays it out."),
]

SOURCES = Path(__file__).with_name("csharp")
KIND, TICKS_IN_A_LAP, SECONDS_BEFORE_READING = "vole", 500, 8.25
WITH_ANATOMY_AND_GENES = 6


def lap_of(world, number):
    role = {KIND: "company"} if number % 2 else "threat"
    return [
        *(c.Remove(id=it) for it in world.creatures()["id"][:3]),  # as the world fills up
        c.Spawn(kind=KIND, x=8, y=20, count=3, genes={"size": 1}),
        c.PlaceActor(name="Zoë", x=number, y=20, role=role),
        c.MakeNoise(x=8, y=20, by="Zoë"),
        c.SetAbundance(level=1 + number % 3),
    ]


def in_csharp(value):
    if isinstance(value, list):
        return f"new[] {{ {', '.join(map(in_csharp, value))} }}"
    if isinstance(value, dict):
        pairs = ((k, it if isinstance(it, str) else float(it)) for k, it in value.items())
        return f"new[] {{ {', '.join(f'({in_csharp(k)}, {in_csharp(it)})' for k, it in pairs)} }}"
    if isinstance(value, str | int | float):
        return json.dumps(value)
    given = value.model_dump(exclude_unset=True, exclude={"command"}).items()
    arguments = ", ".join(f"{PARAMETERS.get(key, key)}: {in_csharp(it)}" for key, it in given)
    return f"Command.{type(value).__name__}({arguments})"


def every_command(folder):
    """Bake the world before each, and return the commands, with what each did in Python."""
    given, apply = [], wildkin.World.apply

    def record(world, command):
        if not command.native:
            return apply(world, command)
        (folder / f"before-{len(given)}.baked").write_bytes(baked(world))
        added = apply(world, command)
        taken = f"{added.taken.thing} {added.taken.energy:.3f}" if added.taken else ""
        ids = " ".join(map(str, added))
        given.append((command, [command.command, world.digest(), ids, taken, "0"]))
        return added

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wildkin.World, "apply", record)
        for needs_python in ("add_system", "add_column", "add_log"):
            patch.setattr(wildkin.World, needs_python, lambda *_, **__: None)
        samples.everything().apply(c.SetAbundance(level=2))
    assert {type(it) for it, _ in given} == {it.command for it in GIVING}
    return zip(*given, strict=True)


@pytest.fixture(scope="module")
def game(shared_file, tmp_path_factory):
    """A folder with the packages, the library and the worlds, and what Python made of those."""
    folder = tmp_path_factory.mktemp("my gäme")
    write_packages(target_named(None), shared_file, folder)
    shutil.copy(shared_file, folder)
    overrides = {"map.scale": 2.5, "map.origin": [-10, 5]}
    world = wildkin.World(MENAGERIE, 2, overrides=overrides)
    (folder / "world.baked").write_bytes(baked(world))
    laps = []
    for number in range(12):
        laps.append(lap_of(world, number))
        for command in laps[-1]:
            world.apply(command)
        world.step(TICKS_IN_A_LAP)
    commands, outcomes = every_command(folder)
    script = f"""
        using Wildkin.Native;
        static class Script {{
            public const string Kind = "{KIND}";
            public const int TicksInALap = {TICKS_IN_A_LAP};
            public const double SecondsBeforeReading = {SECONDS_BEFORE_READING};
            public static readonly Command[][] Laps = {in_csharp(laps)};
            public static readonly Command[] EveryCommand = {in_csharp([*commands])};
        }}"""
    (folder / "Script.cs").write_text(script, "utf-8")
    return SimpleNamespace(folder=folder, world=world, laps=laps, outcomes=[*outcomes])


def on_dotnet(folder, sources, *references):
    framework = [
        *max(home_of_dotnet().glob("packs/Microsoft.NETCore.App.Ref/*")).glob("ref/*/*.dll")
    ]
    compile_csharp(folder / "game.exe", sources, *references, framework=framework)
    run_game(folder)


def on_mono(folder, sources, **env):
    program = shutil.which("mono")
    assert program, "Put Mono's mono on PATH, as .ci/run does."
    home = Path(program).resolve().parents[1] / "lib/mono/4.5"
    framework = [home / f"{name}.dll" for name in ("mscorlib", "System", "System.Core")]
    compile_csharp(folder / "game.exe", sources, framework=framework)
    command, env = [program, "game.exe"], os.environ | {"LC_ALL": "C.UTF-8"} | env
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=600)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def test_a_csharp_game_sees_and_does_what_a_python_game_does(game, shared, subtests):
    """One test, so that one process prepares the game however the tests are shared out."""
    folder = game.folder
    binding = [*folder.glob(f"{UNITY}/Runtime/*.cs")]
    checks = [SOURCES / "Checks.cs", folder / "Script.cs"]
    compile_csharp(folder / "Wildkin.Native.dll", binding)  # against what Unity offers
    runs = {
        ".NET": lambda: on_dotnet(folder, checks, folder / "Wildkin.Native.dll"),
        "Mono": lambda: on_mono(folder, checks + binding),
    }
    for runtime, run in runs.items():
        run()
        seen = defaultdict(list)
        for line in (folder / "seen.tsv").read_text("utf-8").splitlines():
            name, *values = line.split("\t")
            seen[name].append(values)
        for check in (check_courses, check_columns, check_frames, check_refusals):
            with subtests.test(f"{check.__name__} under {runtime}"):
                check(seen, game, shared)


def check_courses(seen, game, shared):
    assert seen["long"] == [["6000", game.world.digest()]] * 3
    assert wildkin.load(game.folder / "kept.baked").digest() == game.world.digest()
    assert seen["command"] == game.outcomes


def check_columns(seen, game, shared):
    """Against the same calls through ctypes, which test_library.py compares with Python."""
    hosted = Hosted(shared, (game.folder / "world.baked").read_bytes())
    for command in game.laps[0]:
        hosted.apply(command)
    hosted.advance(SECONDS_BEFORE_READING, 0)
    hosted.frame(*EVERYWHERE, WITH_ANATOMY_AND_GENES)
    creatures = hosted.table("creatures")
    hosted.inspect(int(creatures["id"][0]))
    for listed in ("species", "actors", "spawners", "tiles"):
        hosted.call(f"list_{listed}")
    words = {
        "word": str,
        "flag": lambda it: str(bool(it)),
        "count": str,
        "id": lambda it: "" if it < 0 else str(it),
        "actor": lambda it: hosted.actor_name(int(it)) or "",
    }
    for table in TABLES:
        columns = hosted.table(table.name)
        assert hosted.rows(table.code), table.name
        for it in (it for it in table.fields if not it.places):
            name = "Name" if f"{it.name}s" == table.name else it.name.title().replace("_", "")
            (found,), values = seen[f"{table.name}.{name}"], columns[it.name]
            if it.meaning in words:
                assert found == [*map(words[it.meaning], values)], name
            else:
                np.testing.assert_allclose([*map(float, found)], values, 1e-6, err_msg=name)

    def numbers(name):
        return pytest.approx([*map(float, seen[name][0])])

    assert [*creatures["looks"][:, 2]] == numbers("creatures.Blue")
    gene = creatures["genes"][-1, hosted.names("genes").index("size")]
    assert [gene, creatures["looks"][-1, hosted.names("feature").index("mask")]] == numbers(
        "by_name"
    )
    assert seen["species.Name"] == [hosted.names("species")[: len(seen["species.Id"][0])]]
    size = game.world.scenario.map
    assert numbers("bounds") == [-10, 5, -10 + 2.5 * size.width, 5 + 2.5 * size.height]
    hosted.frame(-2, 10, 18, 30, 0)
    assert [*hosted.table("creatures")["id"]] == numbers("in_area")
    assert 0 < len(seen["in_area"][0]) < len(creatures["id"])


def check_frames(seen, game, shared):
    garbage, control, *read = map(int, seen["garbage"][0])
    assert garbage == 0 < control
    assert min(read) > 50  # creatures, events, refusals, new creatures and owners
    assert seen["budget"] == [["1", "True", "True"]]


def check_refusals(seen, game, shared):
    refusals = {
        "no_genes": ("Invalid", "World.Genes"),
        "no_anatomy": ("Invalid", "World.Anatomy"),
        "damaged": ("Damaged", "damaged"),
        "short": ("Damaged", "short"),
        "empty": ("Damaged", "file"),
        "null": ("Invalid", "null"),
        "unknown_id": ("NotFound", "No living creature"),
        "unknown_subject": ("NotFound", "No living creature"),
        "unknown_kind": ("Invalid", KIND),
        "unknown_role": ("Invalid", "threat"),
        "nan": ("Invalid", "x must"),
        "optional_nan": ("Invalid", "radius must"),
        "nan_gene": ("Invalid", "genes"),
        "minus_one": ("Invalid", "species must"),
        "wide_count": ("Invalid", "count must"),
        "off_the_map": ("Refused", "map"),
        "zero_in_name": ("Invalid", "name must"),
        "long_name": ("Invalid", "name must"),
        "empty_name": ("Invalid", "by must"),
        "no_command": ("Invalid", "method of Command"),
        "takes_nothing": ("Invalid", "Use Apply"),
        "no_tile": ("Invalid", "off the map"),
        "negative_ticks": ("Invalid", "ticks must"),
        "nan_seconds": ("Invalid", "seconds must"),
        "nan_area": ("Invalid", "area must"),
        "nan_budget": ("Invalid", "budget must"),
        "old_row": ("Invalid", "filled again"),
        "advance_in_loop": ("Invalid", "filled again"),
        "row_before_load": ("Invalid", "filled again"),
    }
    found = {name: seen[name][0] for name in refusals}
    wrong = {
        name: found[name]
        for name, (status, words) in refusals.items()
        if found[name][0] != status or words not in found[name][1]
    }
    assert not wrong
    ((unknown, twice),) = seen["queued"]
    assert unknown == f"spawn: {found['unknown_kind'][1]}"
    assert twice == f"remove: {found['unknown_id'][1]}"
    assert seen["disposed"] == [["Disposed"]] * 13
    assert seen["unchanged"] == seen["new_era"] == seen["forgotten"] == [["True"]]


@pytest.fixture
def project(shared_file, tmp_path):
    """The library is only where the packages keep it."""
    write_packages(target_named(None), shared_file, tmp_path)
    (tmp_path / "woodland.baked").write_bytes(baked(wildkin.World("woodland")))
    return tmp_path


def test_unitys_example_draws_with_a_library_that_is_linked_in(project, shared_file):
    """As on iOS. Mono looks for `__Internal` among what the process has already loaded."""
    sources = ["-define:UNITY_IOS", SOURCES / "Unity.cs", *(project / UNITY).rglob("*.cs")]
    on_mono(project, sources, LD_PRELOAD=str(shared_file))
    assert int((project / "drawn").read_text("utf-8")) > 60


def test_godots_example_finds_the_library_in_the_add_on_and_draws(project):
    folder = project / "godot"
    (project / "woodland.baked").rename(folder / "woodland.baked")
    on_dotnet(folder, [SOURCES / "Godot.cs", *(project / GODOT).rglob("*.cs")])
    assert int((folder / "drawn").read_text("utf-8")) > 60


def test_the_manuals_example_runs_once_it_has_the_library(project, shared_file):
    (project / "Example.cs").write_text(blocks("docs/games/csharp.md", "csharp")[0], "utf-8")
    with pytest.raises(AssertionError, match="library for this platform was not found"):
        on_dotnet(project, [project / "Example.cs", *project.glob(f"{PLAIN}/*.cs")])
    shutil.copy(shared_file, project)
    run_game(project)
    assert wildkin.load(project / "slot1.save").actors()["name"].to_list() == ["player"]
