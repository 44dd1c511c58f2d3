"""Machine instructions that tight compiled loops need and plain Numba does not offer."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic


def instruction(declare: Callable[..., Any]) -> Callable[..., Any]:
    """Numba calls `declare` with the argument types; it returns a signature and an emitter."""
    function: Callable[..., Any] = intrinsic(declare)
    return function


def address(context: Any, builder: Any, signature: Any, values: Any, kind: Any) -> Any:
    """A pointer to `kind`, at array[indices]: the first argument, and one more for each axis."""
    array_type, *index_types = signature.args
    array = context.make_array(array_type)(context, builder, values[0])
    indices = [
        context.cast(builder, values[1 + axis], index_types[axis], types.intp)
        for axis in range(array_type.ndim)
    ]
    pointer = cgutils.get_item_pointer(context, builder, array_type, array, indices)
    return builder.bitcast(pointer, kind.as_pointer())


def _eight_bytes(_: Any, data: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(address(context, builder, signature, values, ir.IntType(64)), align=1)

    return types.int64(data, index), emit


# data[index : index + 8] as one little-endian integer, in a single load.
eight_bytes: Callable[[Any, int], int] = instruction(_eight_bytes)


@instruction
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching array[index] from memory, so that it is in the cache when it is needed."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer = address(context, builder, signature, values, cgutils.int8_t)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, *[cgutils.int32_t] * 3])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_close, is_data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
        builder.call(hint, [pointer, for_reading, keep_close, is_data])

    return types.void(array, index), emit
