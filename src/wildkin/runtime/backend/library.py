"""How the fast back end links and optimises LLVM's modules.

Numba optimises each function, links its callees into it, optimises the whole twice and makes
machine code, and does it all again for each caller. Here only a kernel goes through that, once.
"""

from typing import Any

from llvmlite import binding as llvm
from numba.core import codegen, config


class InlinedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function that is only ever linked into others. Nothing in it is tuned to a processor."""

    def add_llvm_module(self, module: Any) -> None:
        """Tidy it, so that there is less to copy to each place that calls it."""
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._pass_builder())
        self._own = module

    def add_linking_library(self, library: Any) -> None:
        self._linking_libraries.append(library)

    def finalize(self) -> None:
        """Link in all that it calls."""
        module, callees = self._final_module, self._callees({})
        module.link_in(self._own, preserve=True)
        exported = {it.name for it in module.functions if not it.is_declaration}
        # Numba's own come last, as only what is called by then is taken from them.
        for callee in sorted(callees, key=lambda it: not isinstance(it, InlinedLibrary)):
            is_ours = isinstance(callee, InlinedLibrary)
            module.link_in(callee._own if is_ours else callee._get_module_for_linking(), True)
        for function in module.functions:
            if not function.is_declaration and function.name not in exported:
                function.linkage = llvm.Linkage.internal
        self._finalized = True

    def _callees(self, found: dict[Any, None]) -> dict[Any, None]:
        for callee in self._linking_libraries:
            if callee not in found:
                found[callee] = None
                if isinstance(callee, InlinedLibrary):
                    callee._callees(found)
        return found

    def _pass_builder(self) -> Any:
        tuning = llvm.create_pipeline_tuning_options(speed_level=int(config.OPT))
        return llvm.create_pass_builder(self._codegen._tm, tuning)


class KernelLibrary(InlinedLibrary):
    """A kernel, and the wrapper through which Python calls it."""

    def add_llvm_module(self, module: Any) -> None:
        if hasattr(self, "_own"):
            self._own.link_in(module)
        else:
            self._own = module

    def finalize(self) -> None:
        self._codegen._check_llvm_bugs()
        super().finalize()
        builder = self._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)
        self._finalize_final_module()
