"""Nothing that makes or runs a world may round in a way that depends on the platform.

These find the causes. benchmarks/digests.py compares the worlds themselves.
"""

import ast
import math
import re
from pathlib import Path

import numba
import pytest

import wildkin
from tests.staging import in_new_process

SOURCE = Path(wildkin.__file__).parent
PACKAGES = ("runtime", "scenario", "engine", "sim", "features", "records", "storage", "simulation")

# The names that the C library, LLVM, `math` and NumPy give to functions with no one exact result.
INEXACT = (
    r"(a|arc)?(sin|cos|tan)h?|sincos|sinc|(a|arc)tan2|exp(2|10|m1)?|log(2|10|1p|addexp2?)?|"
    r"pow(i|er)?|float_power|cbrt|hypot|erfc?|[lt]?gamma|fma|fmuladd"
)
BY_BLAS_OR_LIBM = (
    r"dot|vdot|vecdot|inner|matmul|tensordot|einsum|cov|corrcoef|convolve|correlate|polyfit|"
    r"linalg|fft|random|interp|logspace|geomspace|angle|dist|argpartition"
)
EXCUSED = {
    ("scenario/ground.py", "**"): "It only checks a scenario, and may not import Numba.",
    ("sim/land/settings.py", "**"): "The same.",
    ("scenario/units.py", "**"): "It is the tolerance of a check.",
    ("scenario/pictures.py", "math.log10"): "It is for a message.",
    ("records/description.py", "math.dist"): "It picks the word for a colour.",
    ("records/extinctions.py", "np.interp"): "It is for a report, which no rule reads.",
    ("sim/heredity/naming.py", "**"): "It is of whole numbers.",
    ("records/fauna.py", "argsort"): "No two ids are equal.",
    ("records/user_state.py", "argsort"): "The same.",
}
EXACT_IMPORTS = {"scipy.ndimage.distance_transform_edt"}  # it works in whole numbers


def unportable_code(compiled):
    """The inexact functions that a kernel calls, and any leave that it gives LLVM to reorder."""
    found = set()
    for overload in compiled.overloads.values():
        code = str(overload.library._get_module_for_linking())  # `inspect_llvm` refuses if cached
        assert "define " in code
        called = re.findall(r'^declare [^@]*@"?(?:llvm\.|numba_|_+)?([a-z0-9_]+)', code, re.M)
        found |= {name for name in called if re.fullmatch(f"({INEXACT})f?", name)}
        found |= set(re.findall(r"= .*? (fast|contract|reassoc|afn|arcp|nnan|ninf|nsz) ", code))
    return sorted(found)


def _is_portable_power(node):
    """A square is one product in a kernel and of an array, and 2's whole powers are exact."""
    base, exponent = (ast.unparse(side) for side in (node.left, node.right))
    return exponent == "2" or base in ("2", "2.0")


def unportable_source(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(ast.Name("math" | "np" | "numpy" as module), name):
                if re.fullmatch(f"{INEXACT}|{BY_BLAS_OR_LIBM}", name):
                    yield f"{module}.{name}", node.lineno
            case ast.ImportFrom(str(module), names):
                for name in (f"{module}.{it.name}" for it in names):
                    pattern = rf"(math|numpy)\.({INEXACT}|{BY_BLAS_OR_LIBM})(\..*)?|scipy\..*"
                    if re.fullmatch(pattern, name) and name not in EXACT_IMPORTS:
                        yield name, node.lineno
            case ast.Import(names) if any(it.name.startswith("scipy") for it in names):
                yield "scipy", node.lineno
            case ast.BinOp(op=ast.Pow()) if not _is_portable_power(node):
                yield "**", node.lineno
            case ast.AugAssign(op=ast.Pow()) | ast.Call(ast.Name("pow")):
                yield "**", node.lineno
            case ast.BinOp(op=ast.MatMult()) | ast.Call(ast.Attribute(attr="dot")):
                yield "@", node.lineno
            case ast.Call(ast.Attribute(attr="argsort")) if "'stable'" not in ast.unparse(node):
                yield "argsort", node.lineno  # the order of ties depends on the processor


def test_the_source_uses_nothing_whose_result_depends_on_the_platform():
    found = [
        (path.relative_to(SOURCE).as_posix(), what, line)
        for package in PACKAGES
        for path in (SOURCE / package).rglob("*.py")
        for what, line in unportable_source(path.read_text(encoding="utf-8"))
    ]
    unexcused = [it for it in found if it[:2] not in EXCUSED]
    assert not unexcused, "Use runtime/maths.py, products and sums, or a stable sort."
    assert {it[:2] for it in found} >= EXCUSED.keys(), "An excuse is no longer needed."


@pytest.mark.parametrize(
    "source",
    [
        *("math.sin(x)", "np.exp(x)", "from math import atan2", "x**0.75", "x **= y", "pow(x, y)"),
        *("a @ b", "np.linalg.norm(a)", "a.argsort()", "from scipy import special"),
    ],
)
def test_the_search_of_the_source_finds(source):
    assert list(unportable_source(source))


def test_no_kernel_calls_the_platforms_mathematics_or_may_be_reordered():
    code = """
import wildkin.server.host.serve
from wildkin.runtime.backend import _declared
from wildkin.warmup import warm_up
from tests.runtime.test_portability import unportable_code
warm_up(for_host=True)
assert sum(len(it.overloads) for it in _declared) > 40
print({it.py_func.__name__: found for it in _declared if (found := unportable_code(it))})
"""
    assert in_new_process(code) == "{}"


def test_the_search_of_a_kernel_finds_calls_and_leave_to_fuse():
    def careless(x, y):
        return math.sin(x) + math.atan2(x, y) + x**y

    def hasty(x, y):
        return x * y + y

    compiled, fused = numba.njit(careless), numba.njit(fastmath={"contract"})(hasty)
    compiled(1.0, 2.0), fused(1.0, 2.0)
    assert unportable_code(compiled) == ["atan2", "pow", "sin"]
    assert unportable_code(fused) == ["contract"]
