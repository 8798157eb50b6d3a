"""Lets one kernel call others by their addresses, so that each is compiled and cached alone."""

from collections.abc import Callable, Iterable
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils

from wildkin.runtime.backend import BACKEND
from wildkin.runtime.tables import Array

# It relies on how the fast back end's Numba passes arguments and errors.
CAN_LINK = BACKEND == "fast" and not numba.config.DISABLE_JIT


def addresses(kernels: Iterable[Callable[..., int]], arguments: tuple[Any, ...]) -> Array:
    """Compile or load each kernel for arguments like these, and return where its code lies."""
    signature = tuple(map(numba.typeof, arguments))

    def address(dispatcher: Any) -> int:
        if signature not in dispatcher.overloads:
            dispatcher.compile(signature)
        compiled = dispatcher.overloads[signature]
        return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))

    return np.array([*map(address, kernels)], np.int64)


@extending.intrinsic  # type: ignore[untyped-decorator]
def call(_: Any, address: Any, arguments: Any) -> Any:
    """Call the kernel at an address. It must take these arguments, and return an integer."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, given = context.call_conv, signature.args[1].types
        shape = convention.get_function_type(types.int64, given)
        function = builder.inttoptr(values[0], shape.as_pointer())
        unpacked = cgutils.unpack_tuple(builder, values[1])
        status, result = convention.call_function(builder, function, types.int64, given, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(address, types.Tuple([*map(types.unliteral, arguments)])), lower
