"""Lays out the C# binding and a library: plainly, as a Unity package and as a Godot add-on."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from wildkin.native.csharp.binding import generated
from wildkin.native.targets import Target
from wildkin.runtime.files import replacing, writing_to

PLAIN, UNITY, GODOT = "csharp", "unity/com.wildkin.native", "godot/addons/wildkin"

_HERE = Path(__file__).parent
_IN_UNITY = {  # a target's player, its editor's system and its processor
    "linux": ("Linux64", "Linux", "x86_64"),
    "windows": ("Win64", "Windows", "x86_64"),
    "macos": ("OSXUniversal", "OSX", "ARM64"),
    "macos-intel": ("OSXUniversal", "OSX", "x86_64"),
}
_PLUGIN = """\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {2}
        DefaultValueInitialized: true
        OS: {1}
  - first:
      Standalone: {0}
    second:
      enabled: 1
      settings:
        CPU: {2}
"""


def write_packages(target: Target, library: Path, folder: Path) -> None:
    """The libraries of other targets stay, so that one folder can gather them all.

    So do the examples, which the user may have edited.
    """
    binding = _templates("common") | {name: it.encode() for name, it in generated().items()}
    code = library.read_bytes()
    godot = _under("Runtime", binding) | _templates("godot")
    files = _under(PLAIN, binding)
    files |= _under(GODOT, godot | {f"libraries/{target.name}/{target.file}": code})
    files |= _under(UNITY, _unity(target, code, binding))
    for name, content in files.items():
        path = folder / name
        if path.exists() and {"example", "Samples~"} & {*path.relative_to(folder).parts}:
            continue
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(content)


def _templates(name: str) -> dict[str, bytes]:
    paths = (it for it in sorted((_HERE / name).rglob("*")) if it.is_file())
    return {it.relative_to(_HERE / name).as_posix(): it.read_bytes() for it in paths}


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _unity(target: Target, code: bytes, binding: dict[str, bytes]) -> dict[str, bytes]:
    manifest = {
        "name": PurePosixPath(UNITY).name,
        "version": version("wildkin"),
        "displayName": "Wildkin",
        "description": "Evolving wildlife whose creatures can say why they do what they do.",
        "license": "MIT",
        "unity": "2021.3",  # the first release with long support that has C# 9
        "samples": [{"displayName": "Wildlife", "path": "Samples~/Wildlife"}],
    }
    assembly = {"name": "Wildkin.Native", "noEngineReferences": True}
    described = {"package.json": manifest, "Runtime/Wildkin.Native.asmdef": assembly}
    files = {name: f"{json.dumps(it, indent=2)}\n".encode() for name, it in described.items()}
    files |= _under("Runtime", binding)
    importers = dict.fromkeys(files, "")
    if target.name in _IN_UNITY:
        plugin = f"Plugins/{target.name}/{target.file}"
        files[plugin], importers[plugin] = code, _PLUGIN.format(*_IN_UNITY[target.name])
    folders = (str(it) for name in files for it in PurePosixPath(name).parents[:-1])
    # Unity ignores whatever lacks a .meta file, in a package that it may not write in.
    for name, importer in (importers | dict.fromkeys(folders, "folderAsset: yes\n")).items():
        guid = hashlib.sha256(f"{UNITY}/{name}".encode()).hexdigest()[:32]
        files[f"{name}.meta"] = f"fileFormatVersion: 2\nguid: {guid}\n{importer}".encode()
    return files | _under("Samples~/Wildlife", _templates("unity"))
