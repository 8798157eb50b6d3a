"""The platforms that the library is built for."""

import platform
import sys
from typing import Literal, NamedTuple

from wildkin.runtime.errors import WildkinError, suggest


class Target(NamedTuple):
    name: str
    system: Literal["linux", "windows", "macos", "wasm"]
    triple: str  # as Zig has it, with the oldest release of the system
    processor: str  # the least that has an instruction to round a number

    @property
    def file(self) -> str:
        return _FILES[self.system]


_FILES = {
    "linux": "libwildkin.so",
    "windows": "wildkin.dll",
    "macos": "libwildkin.dylib",
    "wasm": "wildkin.wasm",
}
_WASM = "mvp+bulk_memory+bulk_memory_opt+nontrapping_fptoint+sign_ext+simd128"
TARGETS = {
    it.name: it
    for it in (
        Target("linux", "linux", "x86_64-linux-gnu.2.17", "x86_64_v2"),
        Target("linux-arm", "linux", "aarch64-linux-gnu.2.17", "baseline"),
        Target("windows", "windows", "x86_64-windows-gnu", "x86_64_v2"),
        Target("macos", "macos", "aarch64-macos.11.0", "baseline"),
        Target("macos-intel", "macos", "x86_64-macos.11.0", "x86_64_v2"),
        Target("wasm", "wasm", "wasm32-freestanding", _WASM),
    )
}
_ALIASES = {"wasm32": "wasm", "web": "wasm"}


def target_named(name: str | None) -> Target:
    """With no name, this machine's."""
    if name is None:
        is_arm = platform.machine().lower() in ("arm64", "aarch64")
        here = {"darwin": ("macos-intel", "macos"), "win32": ("windows", "windows")}
        return TARGETS[here.get(sys.platform, ("linux", "linux-arm"))[is_arm]]
    if _ALIASES.get(name, name) not in TARGETS:
        raise WildkinError(f"--target {name!r} is not a target. {suggest(name, TARGETS)}")
    return TARGETS[_ALIASES.get(name, name)]
