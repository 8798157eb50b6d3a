"""Fits the exported IR to WebAssembly."""

import re

# `min` and `max` of two floats, as they are lowered: a comparison, and a choice between the two.
_MIN_OR_MAX = re.compile(
    r"(?m)(%\S+) = fcmp (olt|ogt) (double|float) (\S+), (\S+)\n"
    r"  %(\S+) = select i1 \1, \3 \4, \3 \5$"
)


def without_branches(text: str) -> str:
    """Do `min` and `max` by the vector instructions `pmin` and `pmax`, which give the same bits.

    WebAssembly has no such instruction for one number, and its runtimes may make a choice between
    floats a branch, which is hard to predict.
    """
    return _MIN_OR_MAX.sub(_in_one_lane, text)


def _in_one_lane(found: re.Match[str]) -> str:
    _, test, real, second, first, name = found.groups()
    lanes, bits = (2, 64) if real == "double" else (4, 32)
    vector, verb = f"<{lanes} x {real}>", "pmin" if test == "olt" else "pmax"
    function = f"@llvm.wasm.{verb}.v{lanes}f{bits}"
    lines = (
        found[0].splitlines()[0],
        f"%first{name} = insertelement {vector} poison, {real} {first}, i32 0",
        f"%second{name} = insertelement {vector} poison, {real} {second}, i32 0",
        f"%{verb}{name} = call {vector} {function}({vector} %first{name}, {vector} %second{name})",
        f"%{name} = extractelement {vector} %{verb}{name}, i32 0",
    )
    return "\n  ".join(lines)
