"""The back end for one release of Numba. It replaces parts of Numba's compiler.

- The passes, of which it runs only those that kernels need. inference.py, lowering.py and
  library.py have the three that take longest.
- Inlining: each inlined function is compiled once for its arguments' types, and never to machine
  code.
- The cache: Numba's own is lost when an install is moved, can cross two kernels' files when two
  processes fill it at once, and loads the whole compiler to read.
"""

import gc
import hashlib
import pickle
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm
from numba import extending, types
from numba.core import (
    analysis,
    caching,
    cgutils,
    compiler,
    ir_utils,
    registry,
    serialize,
    ssa,
    targetconfig,
    typed_passes,
    untyped_passes,
)
from numba.core.typing import templates

from wildkin.runtime.backend import plain
from wildkin.runtime.backend.cache import FOLDER, warn_unwritable
from wildkin.runtime.backend.inference import Remembering
from wildkin.runtime.backend.library import InlinedLibrary, KernelLibrary
from wildkin.runtime.backend.lowering import Lower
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
        return _call(context, builder, compiled.fndesc, signature, arguments)

    templates.infer_global(function, types.Function(Call))


def _call(context: Any, builder: Any, callee: Any, signature: Any, arguments: Any) -> Any:
    """As Numba's `call_internal`, but with one test of the status, as no kernel catches errors."""
    if isinstance(signature.return_type, types.Optional):  # the status says if it is None
        return context.call_internal(builder, callee, signature, arguments)
    function = builder.module.globals.get(callee.mangled_name)
    function = function or context.declare_function(builder.module, callee)
    result = cgutils.alloca_once(builder, function.args[0].type.pointee)
    flat = context.get_arg_packer(signature.args).as_arguments(builder, arguments)
    status = builder.call(function, [result, builder.function.args[1], *flat])
    with builder.if_then(cgutils.is_not_null(builder, status)):
        builder.ret(status)
    return context.get_returned_value(builder, signature.return_type, builder.load(result))


@cache
def _compiled(function: Callable[..., Any], *arguments: Any) -> Any:
    target, flags = registry.cpu_target, compiler.Flags()
    target.options.parse_as_flags(flags, OPTIONS | {"nopython": True, "forceinline": True})
    flags.no_compile = flags.no_cpython_wrapper = True
    typing, lowering = target.typing_context, target.target_context
    library = InlinedLibrary(lowering.codegen(), function.__qualname__)
    return Pipeline(typing, lowering, library, arguments, None, flags, {}).compile_extra(function)


class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    lowering_class = Lower


class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """It has no passes for inner functions, generators, `with`, `try` or array expressions."""

    def _compile_core(self) -> Any:
        state, was_collecting = self.state, gc.isenabled()
        if state.library is None:
            state.library = KernelLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
            state.library.enable_object_caching()
        gc.disable()  # it would search the compiler's heap again and again, and find little
        try:
            with targetconfig.ConfigStack().enter(state.flags.copy()):
                _run_passes(state)
        finally:
            if was_collecting:
                gc.enable()
        return state.cr


def _run_passes(state: Any) -> None:
    untyped_passes.TranslateByteCode().run_pass(state)
    untyped_passes.FixupArgs().run_pass(state)
    analysis.rewrite_semantic_constants(state.func_ir, state.args)
    analysis.dead_branch_prune(state.func_ir, state.args)
    untyped_passes.GenericRewrites().run_pass(state)
    state.func_ir = ssa.reconstruct_ssa(state.func_ir)
    state.func_ir._definitions = ir_utils.build_definitions(state.func_ir.blocks)
    analysis.dead_branch_prune(state.func_ir, state.args)
    state.typingctx = Remembering()
    typed_passes.NopythonTypeInference().run_pass(state)
    typed_passes.PreLowerStripPhis()._strip_phi_nodes(state.func_ir)
    _Lowering().run_pass(state)
    typed_passes.NoPythonBackend().run_pass(state)


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each kernel and signature. A file that is not whole is ignored."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            packed = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            return None
        (name, form, (code, bitcode)), function, *rest = pickle.loads(packed)
        # Numba would parse the IR for these names, and keep it. Only a new caller needs it.
        symbols = function.llvm_func_name, function.llvm_cpython_wrapper_name
        context.codegen()._engine._defined_symbols.update(symbols)
        without_ir = name, form, (code, llvm.parse_assembly("").as_bitcode())
        loaded = compiler.CompileResult._rebuild(context, without_ir, function, *rest)
        loaded.library._get_module_for_linking = partial(llvm.parse_bitcode, bitcode)
        return loaded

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
