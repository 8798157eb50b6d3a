"""The back end for one release of Numba. It replaces three parts of Numba's compiler.

- Indexing: an index never counts from the end, which saves three instructions at every lookup. A
  negative one is out of bounds, which `NUMBA_BOUNDSCHECK=1` reports.
- Inlining: `register_jitable` makes optimised machine code of each function, and again in each
  caller, which slows the first compile. Here only kernels get that far.
- The cache: Numba's own is lost when an install is moved, can cross two kernels' files when two
  processes fill it at once, and loads the whole compiler to read.
"""

import hashlib
import pickle
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba import extending, types
from numba.core import (
    caching,
    codegen,
    compiler,
    compiler_machinery,
    lowering,
    registry,
    serialize,
    typed_passes,
)
from numba.core.typing import templates

from wildkin.runtime.backend import plain
from wildkin.runtime.backend.cache import FOLDER, warn_unwritable
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing

OPTIONS = plain.OPTIONS | {"no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any]) -> Any:
    dispatcher = numba.njit(nogil=True, pipeline_class=Pipeline, **OPTIONS)(function)
    dispatcher._cache = _KernelCache(function)
    return dispatcher


def register_inlined(function: Callable[..., Any]) -> None:
    class Call(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            wide = map(plain.widened, arguments)
            return None if keywords else _compiled(function, *wide).signature

    @extending.lower_builtin(function, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        compiled = _compiled(function, *signature.args)
        context.add_linking_libs([compiled.library])
        return context.call_internal(builder, compiled.fndesc, signature, arguments)

    templates.infer_global(function, types.Function(Call))


@cache
def _compiled(function: Callable[..., Any], *arguments: Any) -> Any:
    target, flags = registry.cpu_target, compiler.Flags()
    target.options.parse_as_flags(flags, OPTIONS | {"nopython": True, "forceinline": True})
    flags.no_compile = flags.no_cpython_wrapper = True
    typing, lowering = target.typing_context, target.target_context
    library = _LinkOnlyLibrary(lowering.codegen(), function.__qualname__)
    return Pipeline(typing, lowering, library, arguments, None, flags, {}).compile_extra(function)


class _LinkOnlyLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Lower(lowering.Lower):  # type: ignore[misc]
    def lower_getitem(self, result: Any, code: Any, table: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result, code, table, index, _with_unsigned_index(signature))

    def lower_setitem(self, table: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(table, index, value, _with_unsigned_index(signature))


def _with_unsigned_index(signature: Any) -> Any:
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


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each kernel and signature. A file that is not whole is ignored."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            packed = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(packed))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            FOLDER.mkdir(parents=True, exist_ok=True)
        try:
            with replacing(self._path(signature, compiled.codegen)) as draft:
                draft.write_bytes(zlib.compress(serialize.dumps(compiled._reduce())))
        except WildkinError:
            warn_unwritable()

    def _path(self, signature: Any, generator: Any) -> Path:
        triple, *processor = generator.magic_tuple()
        # On macOS the triple ends in the system's release, which differs from player to player.
        target = re.sub(r"(?<=-darwin)[\d.]+", "", triple), *processor
        variant = hashlib.sha256(repr((signature, target)).encode())
        return FOLDER / f"{self._name}-{variant.hexdigest()[:16]}"
