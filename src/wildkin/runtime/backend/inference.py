"""The fast back end's type inference: Numba's own, but with a memory.

Numba tries every template of `+` at each `+`, in each round of inference, and again to lower it.
"""

from functools import cache
from typing import Any

from numba import types
from numba.core import registry, typing

_context = registry.cpu_target.typing_context


class Remembering:
    """Stands in for Numba's typing context."""

    def __getattr__(self, name: str) -> Any:
        return getattr(_context, name)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords:
            return _context.resolve_function_type(function, arguments, keywords)
        return signature_of(function, *arguments)

    resolve_getattr = staticmethod(cache(_context.resolve_getattr))
    resolve_setattr = staticmethod(cache(_context.resolve_setattr))
    resolve_setitem = staticmethod(cache(_context.resolve_setitem))


@cache
def signature_of(function: Any, *arguments: Any) -> Any:
    builtin = simple_builtin(function, arguments)
    if builtin is None:
        return _context.resolve_function_type(function, arguments, {})
    common = _context.unify_types(*map(types.unliteral, arguments))
    result = types.intp if builtin is int and isinstance(common, types.Float) else common
    return typing.signature(result, *[common] * len(arguments))


def simple_builtin(function: Any, arguments: tuple[Any, ...]) -> Any:
    """`int`, `min` or `max` of numbers, if this is such a call. Numba would compile a function."""
    key = getattr(function, "typing_key", None)
    if (key, len(arguments)) not in ((int, 1), (min, 2), (max, 2)):
        return None
    return key if all(isinstance(it, types.Integer | types.Float) for it in arguments) else None
