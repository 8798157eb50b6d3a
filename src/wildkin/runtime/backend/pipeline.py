"""How kernels are compiled: as Numba would, except that an index never counts from the end.

Allowing for a negative index would cost three instructions at every lookup. Here it is out of
bounds, which `NUMBA_BOUNDSCHECK=1` reports.
"""

from typing import Any

from numba import types
from numba.core import compiler, compiler_machinery, lowering, typed_passes

# Kernels never allocate, so reference counting (_nrt) is off.
OPTIONS = {"fastmath": False, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Lower(lowering.Lower):  # type: ignore[misc]
    def lower_getitem(self, result: Any, code: Any, table: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result, code, table, index, _from_the_start(signature))

    def lower_setitem(self, table: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(table, index, value, _from_the_start(signature))


def _from_the_start(signature: Any) -> Any:
    table, index, *value = signature.args
    if not isinstance(table, types.Array):
        return signature
    return signature.replace(args=(table, _unsigned(index), *value))


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(part) for part in index])
    return types.uintp if isinstance(index, types.Integer) else index


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "wildkin_lowering"
    lowering_class = _Lower


class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        steps = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        steps.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, about)
            for step, about in steps.passes
        ]
        steps.finalize()
        return [steps]
