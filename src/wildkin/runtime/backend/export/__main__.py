"""Prints the IR of the exports that a function lists. The arguments are its module and its name."""

import re
import sys
from functools import partial
from importlib import import_module
from itertools import takewhile
from typing import Any

import numba
from llvmlite import binding
from numba import extending, types
from numba.core import analysis, callconv, cgutils, codegen, cpu, ir, ir_utils, lowering

from wildkin.runtime import backend
from wildkin.runtime.backend import arrays, bundle, fast
from wildkin.runtime.backend.export import BYTE, FAULT, MAX_LENGTH, Exports
from wildkin.runtime.backend.lowering import Lower

# Each of these is one instruction on every target, and must never become a call of libm.
_INSTRUCTIONS = "sqrt|floor|ceil|trunc"
_FEW = 64  # laps, which a `for` may make without counting them
_WORD = 8  # bytes, in a bundle's header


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
    arrays.pack = partial(_pack_bounded, arrays.pack)
    return modules


class _Lower(Lower):
    """Gives up on loops that go on too long, as those over a forged table may.

    The laps that are left lie where Numba would put an exception, as each call hands that place on.
    """

    def init(self) -> None:
        super().init()
        if isinstance(self.fndesc.restype, types.Optional):  # Numba calls it, with another place
            raise TypeError(f"{self.fndesc.qualname} must return a value always, or never.")
        self._jumps_back = {  # in each `while`, with the label that they go to
            id(jump): loop.header
            for loop in analysis.compute_cfg_from_blocks(self.blocks).loops().values()
            for jump in (self.blocks[label].terminator for label in loop.body)
            if loop.header in jump.get_targets() and not self._is_for(loop.header)
        }

    def _is_for(self, label: int) -> bool:
        block = self.blocks[label]
        if len(block.body) == 1 and isinstance(block.terminator, ir.Jump):  # as a long one begins
            block = self.blocks[block.terminator.target]
        return any(block.find_exprs("iternext"))

    def pre_lower(self) -> None:
        """Tell LLVM that a header is whole and never changes, so it may be read before a check."""
        super().pre_lower()
        arguments = {it.name: it for it in self.function.args}
        for name, of in zip(self.fndesc.args, self.fndesc.argtypes, strict=True):
            if isinstance(of, bundle.BundleType):
                attributes = arguments[f"arg.{name}"].attributes
                attributes.add("noalias")
                attributes.dereferenceable, attributes.align = _WORD * _words_in(of), _WORD

    def lower_inst(self, statement: Any) -> None:
        """A `while` spends a lap only as it goes round again, which many never do."""
        if (label := self._jumps_back.get(id(statement))) is None:
            super().lower_inst(statement)
            return
        start = self.blkmap[label]
        self.blkmap[label] = again = self.builder.append_basic_block("again")
        super().lower_inst(statement)
        self.blkmap[label] = start
        self.builder.position_at_end(again)
        self._spend(cgutils.intp_t(1))
        self.builder.branch(start)

    def lower_expr(self, result: Any, code: Any) -> Any:
        owner = self.typeof(code.value.name) if code.op == "getattr" else None
        if isinstance(owner, bundle.BundleType) and isinstance(result, bundle.BundleType):
            offset = cgutils.intp_t(_WORD * _words_in(owner, until=code.attr))
            return self.builder.gep(self.loadvar(code.value.name), [offset])
        value = super().lower_expr(result, code)
        is_range = code.op == "getiter" and isinstance(result, types.RangeIteratorType)
        if is_range and not self._is_bounded(code.value):
            self._spend_range(value)
        return value

    def _spend_range(self, iterator: Any) -> None:
        """A long `for` spends all its laps as it begins, so that they cost no time."""
        builder, word = self.builder, cgutils.intp_t
        number, stop, step, left = cgutils.unpack_tuple(builder, iterator)
        first, by_ones = builder.load(number), builder.icmp_signed("==", step, step.type(1))
        count = builder.select(by_ones, builder.sub(stop, first), builder.load(left))  # as it runs
        laps = builder.sext(count, word)
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", laps, word(_FEW))):
            # A count below 0 is of an empty range, or of one so long that the count overflowed.
            is_endless = builder.icmp_signed("<", first, stop)
            unknown = builder.select(is_endless, word(2**63 - 1), word(0))
            self._spend(builder.select(builder.icmp_signed(">", laps, word(0)), laps, unknown))

    def _is_bounded(self, numbers: Any) -> bool:
        def source(of: Any) -> Any:
            return ir_utils.guard(ir_utils.get_definition, self.func_ir, of)

        def is_fixed(bound: Any) -> bool:
            if (operation := getattr(bound, "op", None)) == "call":
                return getattr(source(bound.func), "value", None) is len
            if operation == "static_getitem":
                return getattr(source(bound.value), "_kws", {}).get("attr") == "shape"
            return isinstance(bound, ir.Const | ir.Global | ir.FreeVar)

        made = source(numbers)
        return getattr(made, "op", None) == "call" and all(is_fixed(source(it)) for it in made.args)

    def _spend(self, laps: Any) -> None:
        builder = self.builder
        place = builder.bitcast(builder.function.args[1], laps.type.as_pointer())
        builder.store(left := builder.sub(builder.load(place), laps), place)
        with cgutils.if_unlikely(builder, builder.icmp_signed("<", left, left.type(0))):
            _fault(builder)


def _words_in(header: bundle.BundleType, until: str | None = None) -> int:
    """Its own, and those of the headers within it that come before a member."""
    before = takewhile(lambda it: it != until, header.members)
    inner = (it for it in map(header.members.get, before) if isinstance(it, bundle.BundleType))
    return sum(map(bundle._width, header.members.values())) + sum(map(_words_in, inner))


def _pack_bounded(pack: Any, context: Any, builder: Any, *parts: Any) -> Any:
    """Tell LLVM that a length in a header is never negative, so that it can drop more checks."""
    for length in parts[2]:
        if "invariant.load" in (known := getattr(length, "metadata", ())) and "range" not in known:
            _bound(builder.module, length, MAX_LENGTH)
    return pack(context, builder, *parts)


def _bound(module: Any, length: Any, most: int) -> None:
    length.set_metadata("range", module.add_metadata([length.type(0), length.type(most + 1)]))


def _take_promises(exports: Exports) -> None:
    """Have kernels take tables' lengths from the promises, and know which tables are padded."""

    def read(name: str, context: Any, builder: Any, of: Any, header: Any) -> Any:
        table, key = bundle._member(context, builder, of, header, name), (_class_of(of), name)
        if (length := exports.lengths.get(key)) is not None:
            data, (_, *rest), strides = table.parts
            is_number = isinstance(length, int)
            like = None if is_number else bundle._member(context, builder, of, header, length)
            rows = like.parts[1][0] if like else cgutils.intp_t(length)
            table = arrays.pack(context, builder, of.members[name], data, [rows, *rest], strides)
        for length in table.parts[1] if key in exports.padded else ():
            length.is_padded = True
            _bound(builder.module, length, BYTE.stop)
        return table

    def register(name: str) -> None:
        extending.lower_getattr(bundle.BundleType, name)(lambda *given: read(name, *given))

    for name in {name for _, name in (*exports.lengths, *exports.padded)}:
        register(name)


def _class_of(header: bundle.BundleType) -> str:
    return str(header.name.rpartition("_")[0])


def _nothing(*_: Any) -> None:
    pass


def _fault(builder: Any) -> None:
    builder.ret(cgutils.int32_t(FAULT))


def _check_bounds(_: Any, builder: Any, index: Any, length: Any, axis: Any = None) -> None:
    """With one comparison, where Numba has two."""
    if hasattr(length, "is_padded"):  # LLVM drops this check of an index that it knows is a byte
        index, length = builder.sub(index, index.type(BYTE.start)), index.type(len(BYTE))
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


def _hardened(text: str) -> str:
    """Leave LLVM no assumption that a forged number could break, and with it a check."""
    text = re.sub(r"(?<== )(add|sub|mul|shl) nsw ", r"\1 ", text)
    return re.sub(
        r"(?m)%([\w.]+) = (fpto[su]i .* to (i\d+))$",
        r"%whole\1 = \2\n  %\1 = freeze \3 %whole\1",
        text,
    )


def _hastened(text: str) -> str:
    # An address is used only once its index is checked. WebAssembly folds offsets only if told so.
    text = re.sub(r"getelementptr (?!inbounds)", "getelementptr inbounds ", text)
    # At Numba's odds of 99 to 1, a loop with many checks would seem to end almost at once.
    return re.sub(r'(?m)(?<="branch_weights").*$', lambda it: it[0].replace("99", "999999"), text)


def _main(module: str, listing: str) -> None:
    modules = _collect_modules()
    vars(backend)["kernel"] = backend.inlined  # so that all lie in the one module
    exports: Exports = getattr(import_module(module), listing)()
    _take_promises(exports)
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
    sys.stdout.buffer.write(_hastened(_hardened(_portable(str(whole)))).encode())


if __name__ == "__main__":
    _main(*sys.argv[1:])
