"""Prints the IR of the exports that a function lists. The arguments are its module and its name."""

import re
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import numba
from llvmlite import binding
from numba import extending
from numba.core import analysis, callconv, cgutils, codegen, cpu, lowering

from wildkin.runtime import backend
from wildkin.runtime.backend import arrays, bundle, fast
from wildkin.runtime.backend.export import FAULT, MAX_LAPS, Exports
from wildkin.runtime.backend.lowering import Lower

# Each of these is one instruction on every target, and must never become a call of libm.
_INSTRUCTIONS = "sqrt|floor|ceil|trunc"


def _collect_modules() -> list[Any]:
    """Have Numba put each function's IR in the list that is returned, and make no machine code."""
    modules: list[Any] = []
    for library in (codegen.JITCodeLibrary, *codegen.JITCodeLibrary.__subclasses__()):
        library.add_ir_module = lambda _, module: modules.append(module)
        library.add_linking_library = library.finalize = library._ensure_finalized = _nothing
    lowering.BaseLower.create_cfunc_wrapper = _nothing
    cpu.CPUContext.get_executable = lambda *_: object().__dir__  # any new built-in method will do
    callconv.CPUCallConv.return_user_exc = lambda _, builder, *__, **___: _fault(builder)
    callconv.CPUCallConv.return_status_propagate = lambda _, builder, __: _fault(builder)
    cgutils.do_boundscheck, fast._Lowering.lowering_class = _check_bounds, _Lower
    return modules


class _Lower(Lower):
    """Gives up on a `while` that would never end, as one over a forged table may not."""

    def init(self) -> None:
        super().init()
        headers = (self.blocks[it] for it in analysis.compute_cfg_from_blocks(self.blocks).loops())
        self._whiles = {id(it.body[0]) for it in headers if not any(it.find_exprs("iternext"))}
        self._laps: Any = None

    def lower_inst(self, statement: Any) -> None:
        if id(statement) in self._whiles:
            builder, count = self.builder, cgutils.int32_t
            self._laps = self._laps or cgutils.alloca_once(builder, count)  # it begins at 0
            builder.store(laps := builder.add(builder.load(self._laps), count(1)), self._laps)
            _check_bounds(self.context, builder, laps, count(MAX_LAPS))
        super().lower_inst(statement)


def _take_lengths(lengths: Mapping[tuple[str, str], int | str]) -> None:
    """Have kernels take these tables' lengths from the promises, and not from their headers."""

    def read(name: str, context: Any, builder: Any, of: Any, header: Any) -> Any:
        table = bundle._member(context, builder, of, header, name)
        if (length := lengths.get((of.name.rpartition("_")[0], name))) is None:
            return table
        if isinstance(length, int):
            rows = cgutils.intp_t(length)
        else:
            rows = bundle._member(context, builder, of, header, length).parts[1][0]
        data, (_, *rest), strides = table.parts
        return arrays.pack(context, builder, of.members[name], data, [rows, *rest], strides)

    def register(name: str) -> None:
        extending.lower_getattr(bundle.BundleType, name)(lambda *given: read(name, *given))

    for name in {name for _, name in lengths}:
        register(name)


def _nothing(*_: Any) -> None:
    pass


def _fault(builder: Any) -> None:
    builder.ret(cgutils.int32_t(FAULT))


def _check_bounds(_: Any, builder: Any, index: Any, length: Any, axis: Any = None) -> None:
    """With one comparison, where Numba has two."""
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        _fault(builder)


def _linked(modules: list[Any]) -> Any:
    """By halves, as each link takes time in proportion to both modules."""
    if len(modules) == 1:
        return binding.parse_assembly(cgutils.normalize_ir_text(str(modules[0])))
    whole = _linked(modules[: len(modules) // 2])
    whole.link_in(_linked(modules[len(modules) // 2 :]))
    return whole


def _portable(text: str) -> str:
    text = re.sub(r"(?m)^target (datalayout|triple).*$", "", text)
    text = re.sub(rf"(?m)^declare .* @({_INSTRUCTIONS})f?\(.*$", "", text)
    return re.sub(
        rf"@({_INSTRUCTIONS})(f?)\(", lambda it: f"@llvm.{it[1]}.f{32 if it[2] else 64}(", text
    )


def _main(module: str, listing: str) -> None:
    modules = _collect_modules()
    vars(backend)["kernel"] = backend.inlined  # so that all lie in the one module
    exports: Exports = getattr(import_module(module), listing)()
    _take_lengths(exports.lengths)
    symbols = {
        fast._compiled(function, *map(numba.typeof, arguments)).fndesc.mangled_name: symbol
        for symbol, (function, arguments) in exports.functions.items()
    }
    whole = _linked([it for it in modules if it.name != "nrt_module"])
    for value in (*whole.functions, *whole.global_variables):
        if value.name in symbols:
            value.name, value.linkage, value.visibility = symbols[value.name], "external", "hidden"
        elif not value.is_declaration:
            value.linkage = "internal"
    sys.stdout.buffer.write(_portable(str(whole)).encode())


if __name__ == "__main__":
    _main(*sys.argv[1:])
