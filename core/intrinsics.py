"""Three things that tight compiled loops need and plain Numba does not offer."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from core.arrays import Bytes
from core.compiled import _OPTIONS, Function

_BORROWING = _OPTIONS | {"_nrt": False, "forceinline": True, "no_cfunc_wrapper": True}


def borrowing(function: Function) -> Function:
    """As `compiled`, for a function that only borrows arrays and never makes one.

    Numba otherwise counts references, atomically, to every array in every call, which costs
    more than the work of a short function.
    """
    return cast(Function, numba.njit(**_BORROWING)(function))


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array_type = signature.args[0]
    array = context.make_array(array_type)(context, builder, args[0])
    row = context.cast(builder, args[1], signature.args[1], types.intp)
    return cgutils.get_item_pointer(context, builder, array_type, array, [row])


def _eight_bytes(typing_context: Any, data: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        return builder.load(builder.bitcast(address, ir.IntType(64).as_pointer()), align=1)

    return types.int64(data, index), generate


def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_close, is_data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
        builder.call(hint, [address, for_reading, keep_close, is_data])
        return context.get_dummy_value()

    return types.void(array, index), generate


# data[index : index + 8] as one little-endian integer, in a single load.
eight_bytes: Callable[[Bytes, int], int] = intrinsic(_eight_bytes)

# Start fetching array[index] from memory, so that it is in the cache when it is needed.
prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
