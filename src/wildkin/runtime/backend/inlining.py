"""Functions that exist only inside the kernels that call them.

Numba's own `register_jitable` optimises each one and makes machine code of it, and then does both
again in each caller, which slows the first compile. Here only kernels get that far.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba import extending, types
from numba.core import codegen, compiler, registry
from numba.core.typing import templates

from wildkin.runtime.backend.pipeline import OPTIONS, Pipeline


class _Unfinished(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def register(function: Callable[..., Any]) -> None:
    class Call(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return None if keywords else _compiled(function, *map(_widened, arguments)).signature

    @extending.lower_builtin(function, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        compiled = _compiled(function, *signature.args)
        context.add_linking_libs([compiled.library])
        return context.call_internal(builder, compiled.fndesc, signature, arguments)

    templates.infer_global(function, types.Function(Call))


def _widened(argument: Any) -> Any:
    """So that a function is compiled once, for whichever integers it is given."""
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.signed else argument


@cache
def _compiled(function: Callable[..., Any], *arguments: Any) -> Any:
    target, flags = registry.cpu_target, compiler.Flags()
    target.options.parse_as_flags(flags, OPTIONS | {"nopython": True, "forceinline": True})
    flags.no_compile = flags.no_cpython_wrapper = True
    typing, lowering = target.typing_context, target.target_context
    library = _Unfinished(lowering.codegen(), function.__qualname__)
    return Pipeline(typing, lowering, library, arguments, None, flags, {}).compile_extra(function)
