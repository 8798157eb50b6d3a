"""How the fast back end turns typed Python into LLVM's code.

What kernels do most, it does in a few instructions. Numba takes dozens, by way of the stack, and
LLVM must then clear those away. The rest is left to Numba. Two rules differ from Numba's:

- An index never counts from the end. A negative one is out of bounds, which
  `NUMBA_BOUNDSCHECK=1` reports. A slice's bounds must not be negative either.
- As in C, a kernel sees any memory as one type only, so a write to one field of a row doesn't make
  it read others again. Arrays that are unsigned or have gaps are exempt, and may view anything.
"""

import operator
from collections import Counter
from functools import cache, reduce
from typing import Any

from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir, lowering, registry

from wildkin.runtime.backend import arrays, loops
from wildkin.runtime.backend.inference import signature_of, simple_builtin

_SCALAR = types.Integer | types.Float | types.Boolean
_PAIR = ("pair_first", "pair_second")


class Lower(lowering.Lower):  # type: ignore[misc]
    def init(self) -> None:
        # The code is in SSA form, so only what was a phi is assigned twice, and needs the stack.
        assignments = (it for block in self.blocks.values() for it in block.find_insts(ir.Assign))
        self._assignments = Counter(it.target.name for it in assignments)

    def emit_environment_object(self) -> None:
        if not self.flags.no_cpython_wrapper:
            super().emit_environment_object()

    def lower_function_body(self) -> Any:
        """Follow the jumps, so as to meet each variable's assignment before its uses."""
        self.blkmap = {
            label: self.function.append_basic_block(f"B{label}") for label in self.blocks
        }
        self.pre_lower()
        entry, waiting, done = self.builder.block, [self.firstblk], set()
        while waiting:
            if (label := waiting.pop()) not in done:
                done.add(label)
                self.builder.position_at_end(self.blkmap[label])
                for statement in self.blocks[label].body:
                    self.lower_inst(statement)
                waiting += self.blocks[label].terminator.get_targets()
        return entry

    def loadvar(self, name: str) -> Any:
        if self._assignments[name] == 1:
            return self.varmap[name]
        return self.builder.load(self.getvar(name))

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if self._assignments[name] == 1:
            self.varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def getvar(self, name: str) -> Any:
        if name not in self.varmap:
            value_type = self.context.get_value_type(self.typeof(name))
            self.varmap[name] = cgutils.alloca_once(self.builder, value_type)
        return self.varmap[name]

    def lower_inst(self, statement: Any) -> None:
        self.loc = statement.loc
        if isinstance(statement, ir.Assign):
            name = statement.target.name
            self.storevar(self.lower_assign(self.typeof(name), statement), name)
        elif isinstance(statement, ir.SetAttr) and self._is_field(statement.target, statement.attr):
            self._store(statement.value, *self._field(statement.target, statement.attr))
        elif isinstance(statement, ir.StaticSetItem) and self._is_numbered(statement):
            signature = self.fndesc.calltypes[statement]
            self.lower_setitem(statement.target, statement.index_var, statement.value, signature)
        else:
            super().lower_inst(statement)

    def lower_expr(self, result: Any, code: Any) -> Any:
        if code.op == "getattr" and self._is_field(code.value, code.attr):
            return self._load(result, *self._field(code.value, code.attr))
        if code.op == "static_getitem" and self._is_numbered(code):
            signature = self.fndesc.calltypes[code]
            return self.lower_getitem(result, code, code.value, code.index_var, signature)
        if code.op == "getiter" and self.typeof(code.value.name) == types.range_state64_type:
            counter = loops.begin(self.context, self.builder, self.loadvar(code.value.name))
            return counter or super().lower_expr(result, code)
        if code.op == "iternext" and self.typeof(code.value.name) == types.range_iter64_type:
            return loops.advance(self.context, self.builder, self.loadvar(code.value.name))
        if code.op in _PAIR:
            return self.builder.extract_value(self.loadvar(code.value.name), _PAIR.index(code.op))
        return super().lower_expr(result, code)

    def lower_getitem(self, result: Any, code: Any, table: Any, index: Any, signature: Any) -> Any:
        if _is_run(signature):
            return self._run(table, index, signature)
        if not (axes := _axes_indexed(signature)):
            return super().lower_getitem(result, code, table, index, _unsigned_index(signature))
        array, found = signature.args[0], signature.return_type
        pointer, shape, strides = self._index(table, index, signature)
        if axes == array.ndim:
            return self._load(result, pointer, found, array.aligned, _alias_name(array))
        view = arrays.pack(self.context, self.builder, found, pointer, shape, strides)
        return self.context.cast(self.builder, view, found, result)

    def lower_setitem(self, table: Any, index: Any, value: Any, signature: Any) -> None:
        array, axes = signature.args[0], _axes_indexed(signature)
        if axes and axes == array.ndim:
            pointer, _, _ = self._index(table, index, signature)
            given = signature.args[2]
            self._store(value, pointer, array.dtype, array.aligned, _alias_name(array), given)
        else:
            super().lower_setitem(table, index, value, _unsigned_index(signature))

    def lower_binop(self, result: Any, code: Any, operation: Any) -> Any:
        signature = self.fndesc.calltypes[code]
        operands = [*map(self._cast_var, (code.lhs, code.rhs), signature.args)]
        if operation not in (operator.pow, operator.ipow):
            value = self._operate(operation, signature.args, *operands)
        elif isinstance(code.static_rhs, int) and code.static_rhs == 2 and _is_real(signature):
            value = self.builder.fmul(operands[0], operands[0])
        else:
            return super().lower_binop(result, code, operation)
        return self.context.cast(self.builder, value, signature.return_type, result)

    def _operate(self, operation: Any, given: tuple[Any, ...], left: Any, right: Any) -> Any:
        if operation is operator.truediv and isinstance(given[0], types.Float):
            return self.builder.fdiv(left, right)
        if given == (types.int64, types.int64) and isinstance(right, llvm.Constant):
            is_power_of_two = right.constant > 0 and right.constant.bit_count() == 1
            if is_power_of_two and operation is operator.mod:
                return self.builder.and_(left, right.type(right.constant - 1))
            if is_power_of_two and operation is operator.floordiv:
                return self.builder.ashr(left, right.type(right.constant.bit_length() - 1))
        function = _type_of(operation)
        lower = self.context.get_function(function, signature_of(function, *given))
        return lower(self.builder, (left, right))

    def _lower_call_normal(self, function: Any, code: Any, signature: Any) -> Any:
        if function == _type_of(range) and signature.args in loops.SPANS and not code.vararg:
            bounds = map(self._cast_var, code.args, signature.args)
            return loops.span(self.context, self.builder, *bounds)
        builtin = simple_builtin(function, signature.args)
        if builtin is None:
            return super()._lower_call_normal(function, code, signature)
        values = self.fold_call_args(function, signature, code.args, code.vararg, code.kws)
        if builtin is int:
            return self.context.cast(self.builder, *values, *signature.args, signature.return_type)
        beats = operator.lt if builtin is min else operator.gt
        first, second = values
        return self.builder.select(
            self._operate(beats, signature.args, second, first), second, first
        )

    def _is_numbered(self, code: Any) -> bool:
        """Whether a constant index is of whole numbers, into an array."""
        signature = self.fndesc.calltypes.get(code)
        return bool(signature and code.index_var and _axes_indexed(signature))

    def _is_field(self, owner: Any, name: str) -> bool:
        row = self.typeof(owner.name)
        return isinstance(row, types.Record) and isinstance(row.typeof(name), _SCALAR)

    def _field(self, owner: Any, name: str) -> tuple[Any, Any, bool, str]:
        row = self.typeof(owner.name)
        field, offset = row.typeof(name), row.offset(name)
        stored = self.context.get_data_type(field)
        pointer = cgutils.get_record_member(self.builder, self.loadvar(owner.name), offset, stored)
        return pointer, field, row.aligned, f"{name} at {offset}"

    def _index(self, table: Any, index: Any, signature: Any) -> tuple[Any, list[Any], list[Any]]:
        """Where an element or a row begins, and the shape and strides of the axes that are left."""
        context, builder, (array, key, *_) = self.context, self.builder, signature.args
        value, places = self._cast_var(table, array), [self._cast_var(index, key)]
        if isinstance(key, types.BaseTuple):
            places = cgutils.unpack_tuple(builder, places[0])
        keys = key if isinstance(key, types.BaseTuple) else [key]
        places = [context.cast(builder, *it, types.intp) for it in zip(places, keys, strict=True)]
        data, shape, strides = arrays.unpack(context, builder, array, value)
        if context.enable_boundscheck:
            for axis, place in enumerate(places):
                cgutils.do_boundscheck(context, builder, place, shape[axis], axis)
        if array.layout == "C":
            offset = places[0]
            for axis in range(1, array.ndim):
                offset = builder.mul(offset, shape[axis])
                offset = builder.add(offset, places[axis]) if axis < len(places) else offset
            data = builder.gep(data, [offset])
        else:
            for place, stride in zip(places, strides, strict=False):
                data = cgutils.pointer_add(builder, data, builder.mul(place, stride))
        return data, shape[len(places) :], strides[len(places) :]

    def _run(self, table: Any, index: Any, signature: Any) -> Any:
        """Some rows of an array. As in Python, the run ends where the array does."""
        context, builder, array = self.context, self.builder, signature.args[0]
        data, shape, strides = arrays.unpack(context, builder, array, self._cast_var(table, array))
        start, stop, _ = cgutils.unpack_tuple(builder, self.loadvar(index.name))
        stop = builder.select(builder.icmp_unsigned("<", stop, shape[0]), stop, shape[0])
        start = builder.select(builder.icmp_unsigned("<", start, stop), start, stop)
        data = builder.gep(data, [reduce(builder.mul, shape[1:], start)])
        shape = [builder.sub(stop, start, flags=["nuw", "nsw"]), *shape[1:]]
        return arrays.pack(context, builder, signature.return_type, data, shape, strides)

    def _load(self, result: Any, pointer: Any, item: Any, aligned: bool, alias: str | None) -> Any:
        builder, align = self.builder, None if aligned else 1
        if isinstance(item, _SCALAR):
            value = self._tagged(builder.load(pointer, align=align), alias)
            value = cgutils.is_not_null(builder, value) if item == types.boolean else value
        else:
            value = self.context.unpack_value(builder, item, pointer, align)
        return self.context.cast(builder, value, item, result)

    def _store(
        self,
        source: Any,
        pointer: Any,
        item: Any,
        aligned: bool,
        alias: str | None,
        via: Any = None,
    ) -> None:
        context, builder, via = self.context, self.builder, item if via is None else via
        value = context.cast(builder, self._cast_var(source, via), via, item)
        if isinstance(item, types.Record):  # Numba would copy it byte by byte
            cgutils.raw_memmove(builder, pointer, value, cgutils.intp_t(item.size), 1)
        else:
            value = context.data_model_manager[item].as_data(builder, value)
            self._tagged(builder.store(value, pointer, align=None if aligned else 1), alias)

    def _tagged(self, access: Any, alias: str | None) -> Any:
        """Tell LLVM that only accesses under the same name, or under none, can overlap this."""
        if alias:
            node, zero = self.module.add_metadata, cgutils.intp_t(0)
            kind = node([alias, node(["wildkin"]), zero])
            access.set_metadata("tbaa", node([kind, kind, zero]))
        return access


@cache
def _type_of(operation: Any) -> Any:
    return registry.cpu_target.typing_context.resolve_value_type(operation)


def _is_real(signature: Any) -> bool:
    return isinstance(signature.args[0], types.Float) and signature.args[0] == signature.return_type


def _alias_name(array: Any) -> str | None:
    is_exempt = array.layout != "C" or not getattr(array.dtype, "signed", True)
    return None if is_exempt or not isinstance(array.dtype, _SCALAR) else array.dtype.name


def _axes_indexed(signature: Any) -> int:
    """How many, if an array is indexed by whole numbers alone, and else 0."""
    table, index, *_ = signature.args
    keys = index if isinstance(index, types.BaseTuple) else [index]
    is_simple = isinstance(table, types.Array) and all(isinstance(it, types.Integer) for it in keys)
    return len(keys) if is_simple else 0


def _is_run(signature: Any) -> bool:
    """Whether it slices a contiguous array's first axis, with no step."""
    table, index, *_ = signature.args
    return index == types.slice2_type and isinstance(table, types.Array) and table.layout == "C"


def _unsigned_index(signature: Any) -> Any:
    table, index, *value = signature.args
    if not isinstance(table, types.Array):
        return signature
    return signature.replace(args=(table, _unsigned(index), *value))


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(part) for part in index])
    return types.uintp if isinstance(index, types.Integer) else index
