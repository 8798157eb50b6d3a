"""What can be said of the C# binding without a compiler or a library."""

import json
import re
from pathlib import Path

from wildkin.native.csharp.binding import generated
from wildkin.native.csharp.packages import GODOT, UNITY, write_packages
from wildkin.native.interface import GIVING
from wildkin.native.targets import TARGETS

CLIENT = Path(__file__).parents[2] / "clients" / "csharp" / "Wildkin"


def properties(text, type):
    body = re.search(rf" {type}\n    {{\n(.*?)\n    }}", text, re.DOTALL)[1]
    return set(re.findall(r"public (\S+ \w+) (?:=>|{)", body))


def commands(text):
    """The names of each one's parameters, and which are optional."""
    found = re.findall(r"public static Command (\w+)\((.*)\) =>", text)
    return {name: re.findall(r" (\w+(?: = null)?)(?:, |$)", listed) for name, listed in found}


def test_rows_have_every_property_that_they_have_in_the_servers_client():
    files = {"Creature": "Creature.g.cs", "Thing": "Thing.g.cs", "WorldEvent": "WorldEvent.cs"}
    for type, name in files.items():
        theirs = properties((CLIENT / name).read_text("utf-8"), type)
        assert len(theirs) > 5
        assert theirs <= properties(generated()["Rows.g.cs"], type)


def test_commands_take_what_they_take_in_the_servers_client():
    theirs = commands((CLIENT / "Command.g.cs").read_text("utf-8"))
    for command in (it.command for it in GIVING):
        for name in command.left_to_python:
            theirs[command.__name__].remove(f"{name} = null")
    ours = commands(generated()["Command.g.cs"])
    assert ours["Hurt"] == ["id", "amount", "by = null"]
    assert ours == {name: theirs[name] for name in ours}


def test_one_folder_gathers_the_libraries_of_several_targets(tmp_path):
    targets = [it for it in TARGETS.values() if it.system != "wasm"]
    for target in targets:
        (tmp_path / target.file).write_bytes(target.name.encode())
        write_packages(target, tmp_path / target.file, tmp_path)
    package, add_on = tmp_path / UNITY, tmp_path / GODOT
    exported = re.findall(
        r">([\w-]+)</WildkinTarget>", (add_on / "Wildkin.props").read_text("utf-8")
    )
    assert sorted(exported) == sorted(it.name for it in targets)
    for it in targets:
        assert (add_on / "libraries" / it.name / it.file).read_bytes() == it.name.encode()
    assert "CPU: ARM64" in (package / "Plugins/macos/libwildkin.dylib.meta").read_text("utf-8")

    (sample,) = json.loads((package / "package.json").read_text("utf-8"))["samples"]
    assert (package / sample["path"] / "Wildlife.cs").exists()
    assets = [
        it for it in package.rglob("*") if it.suffix != ".meta" and "Samples~" not in it.parts
    ]
    guids = {Path(f"{it}.meta").read_text("utf-8").splitlines()[1] for it in assets}
    assert len(guids) == len(assets)
