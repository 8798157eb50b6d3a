"""The C# client, against the real server. It needs the .NET SDK's `dotnet` on PATH."""

import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter

import wildkin
from tests.server.test_host import RULES
from tests.staging import VALLEY
from tests.test_docs import blocks
from wildkin import commands as c
from wildkin.commands import Command

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="Its server is launched by a shell script."),
]

CLIENT = Path(__file__).parents[1] / "clients" / "csharp"
OWN_RULES = """
map = { scale = 2, origin = [-50, 20] }
actions.lounge = { verb = "use", need = "rest", fulfils = { rest = 0.2 } }
objects.bed = { offers = "lounge" }
"""
AWKWARD_JSON = {
    "text": 'a "b" \\ / \n\t\u0001 é \U0001f98c',
    "numbers": [0, -1, 2**63 - 1, 0.1, -2.5e-9, 1.7976931348623157e308],
    "others": [True, False, None, {}, [[]]],
}


def dotnet(*words, **options):
    env = os.environ | {"DOTNET_CLI_TELEMETRY_OPTOUT": "1"}
    done = subprocess.run(
        ["dotnet", *map(str, words)], env=env, capture_output=True, timeout=600, **options
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def home_of_dotnet():
    program = shutil.which("dotnet")
    assert program, "Put the .NET SDK's dotnet on PATH, as .ci/run does."
    return Path(program).resolve().parent


def compile_csharp(output, sources, *references, framework=()):
    """As C# 9, by default against the SDK's copy of .NET Standard 2.0. This needs no NuGet."""
    sdk = max(home_of_dotnet().glob("sdk/*"))
    framework = framework or [sdk / "ref/netstandard.dll"]
    dotnet(
        sdk / "Roslyn/bincore/csc.dll",
        *("-nologo", "-nostdlib", "-langversion:9", "-warnaserror", f"-out:{output}"),
        f"-target:{'library' if output.suffix == '.dll' else 'exe'}",
        *(f"-reference:{path}" for path in (*framework, *references)),
        *sources,
    )


def run_csharp(library, sources, *arguments, **options):
    """With a `server/wildkin` in the working folder that is this checkout's."""
    compile_csharp(library.parent / "game.exe", sources, library)
    run_game(library.parent, *arguments, **options)


def run_game(folder, *arguments, **options):
    """Run a folder's game.exe on .NET."""
    runtime = {"name": "Microsoft.NETCore.App", "version": "6.0.0"}
    config = {"runtimeOptions": {"framework": runtime, "rollForward": "LatestMajor"}}
    (folder / "game.runtimeconfig.json").write_text(json.dumps(config), "utf-8")
    dotnet(folder / "game.exe", *arguments, cwd=folder, **options)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my gäme")
    compile_csharp(folder / "Wildkin.dll", CLIENT.glob("Wildkin/*.cs"))
    program = folder / "server" / "wildkin"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m wildkin "$@"\n', "utf-8")
    program.chmod(0o755)
    return folder / "Wildkin.dll"


def rows(*columns):
    """To be compared as nearly as 32 bits allow."""
    lists = [
        [pytest.approx(it) if isinstance(it, float) else it for it in column.tolist()]
        for column in columns
    ]
    return [list(row) for row in zip(*lists, strict=True)]


def test_a_csharp_game_sees_and_does_what_a_python_game_does(library):
    folder = library.parent
    scenario = folder / "my valley.toml"
    scenario.write_text(f'extends = "{VALLEY.as_posix()}"\n{OWN_RULES}', "utf-8")
    arguments = (folder / "server/wildkin", scenario, json.dumps(RULES))
    awkward = json.dumps(AWKWARD_JSON, indent=1).replace("\n", "\r\n").encode()
    run_csharp(library, CLIENT.glob("Checks/*.cs"), *arguments, input=awkward)
    seen = json.loads((folder / "seen.json").read_text(encoding="utf-8"))

    world = wildkin.World(scenario, seed=7)
    world.advance(0)  # events are told from the first frame on
    assert seen["bounds"] == [-50, 20, 46, 100]
    opening = TypeAdapter(list[Command]).validate_python(seen["opening"])
    assert opening[0] == c.Spawn(kind="grazer", x=-10.5, y=60, count=2)
    roles = {"grazer": "threat", "hunter": "prey"}
    assert c.PlaceActor(name="scout", x=30, y=40, role=roles) in opening
    assert seen["added"] == [[0, id] for id in world.apply(opening[0])]
    with pytest.raises(wildkin.WildkinError) as refusal:
        world.apply(opening[1])
    assert seen["refused"] == [[1, str(refusal.value)]]
    assert len({type(command) for command in opening}) >= 27  # and Release is below
    for command in opening[2:]:
        world.apply(command)
    events = []
    for number in range(200):
        world.apply(c.PlaceActor(name="player", x=-40 + number / 4, y=60))
        frame = world.advance(1 / 60, (-40, 30, 20, 90), budget=math.inf)
        columns = ("time", "event", "id", "other", "actor", "call", "x", "y")
        events += rows(*(getattr(frame.events, name) for name in columns))
    assert seen["digest"] == world.digest()
    assert seen["events"] == events
    assert any(event[4] == 'Zoë "Z"' for event in seen["events"])
    assert seen["moment"] == pytest.approx([frame.time, frame.light])
    columns = "id x y heading speed height health species kind guild action pose".split()  # noqa: SIM905
    assert len(frame) > 10
    assert seen["creatures"] == rows(*(getattr(frame, name) for name in columns))
    looks = zip(*(frame.looks[name] for name in ("red", "green", "blue", "legs")), strict=True)
    assert seen["looks"] == [pytest.approx(list(look), abs=0.002) for look in looks]
    things = frame.things
    assert seen["things"] == rows(
        things.id, things.x, things.y, things.energy, things.thing, things.held
    )
    assert seen["why"] == str(world.explain(frame.id[0]))
    assert seen["actors"] == world.actors().to_dicts()
    assert seen["fauna"] == world.fauna()
    assert seen["land"] == ["water", world.elevation()[4, 9]]

    assert wildkin.load(folder / "kept.wildkin").digest() == seen["loaded_digest"] == world.digest()
    pet, second = world.export(world.creatures()["id"].min()), wildkin.World(scenario, seed=8)
    second.apply(c.Release(creature=pet, x=-10, y=60))
    assert (seen["released"], seen["second_digest"]) == (pet["kind"], second.digest())
    assert seen["new_era"]
    assert (seen["polled_ticks"], seen["speed"]) == (50, 20)

    third = wildkin.World(scenario, seed=9)
    third.apply(c.PlaceActor(name="Al", x=0, y=60))
    third.apply(c.Tame(id=0, by="Al"))
    third.apply(c.Hurt(id=2, amount=1, by="Al"))
    frame = third.advance(0)
    assert seen["pets"] == rows(frame.owner, frame.stage, frame.genes["speed"])
    whose = ("creature", "kind", "killer", "killer_actor", "fresh")
    assert seen["carcasses"] == rows(*(getattr(frame.things, name) for name in whose))
    carcass = frame.things.id.max()
    takers = c.Harvest(id=carcass, energy=5), c.RemoveThing(id=carcass)
    assert seen["taken"] == [list(third.apply(command).taken) for command in takers]

    mind = wildkin.Mind(RULES, seed=3)
    child = mind.child(3, mind.founder(1), mind.founder(2))
    offers = [{"action": "eat", "target": "pie", "appeal": 0.8}, "wander"]
    reason = mind.choose(child, {"hunger": 0.05}, offers)["reason"]
    assert seen["choice"] == ["eat", "pie", reason, child]

    assert seen["json"] == AWKWARD_JSON
    causes = {
        "no_program": "can't be run",
        "no_scenario": 'a "b\\" c\\',
        "half_a_save": "is damaged",
        "off_the_map": "off the map",
        "no_area": "left <= right",
        "too_much": "Send it in pieces",
        "no_gene": "Add it to World.Genes",
        "lost": "can't be reached",
    }
    for name, cause in causes.items():
        assert cause in seen[name]
    not_json = [said for name, said in seen.items() if name.startswith("not_json")]
    assert len(not_json) == 6
    assert all("This is not JSON" in said for said in not_json)


def test_the_manuals_plain_example_runs(library):
    folder = library.parent
    (folder / "Example.cs").write_text(blocks("docs/games/engines.md", "csharp")[0], "utf-8")
    run_csharp(library, [folder / "Example.cs"])
    assert wildkin.load(folder / "slot1.wildkin").actors()["name"].to_list() == ["player"]
