"""Sixteen floats as one value in compiled code: one AVX-512 register, two of AVX2, four of NEON.

A word vector is so short that a loop vectorised by the compiler spends most of its time on
set-up and leftovers. Rows padded to a multiple of sixteen need neither. This file is plumbing: the
algorithm is in descent.py.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from ..arrays import Floats
from ..intrinsics import address, instruction

SIMD_WIDTH = 16
CACHE_LINE = 64  # bytes: sixteen floats

_VECTOR = ir.VectorType(ir.FloatType(), SIMD_WIDTH)
_INT = ir.IntType(32)


class SimdType(types.Type):  # type: ignore[misc]
    """Numba's name for sixteen float32 values."""


_simd = SimdType("Float32x16")
register_model(SimdType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def padded_rows(count: int, dim: int) -> Floats:
    """Zero rows of at least `dim` floats, padded so that each starts a cache line."""
    width = -(-dim // SIMD_WIDTH) * SIMD_WIDTH
    memory = np.zeros(count * width + SIMD_WIDTH, np.float32)
    start = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[start : start + count * width].reshape(count, width)


def staggered_rows(count: int, dim: int) -> Floats:
    """As `padded_rows`, an odd number of cache lines apart.

    Rows that are 512 bytes apart, say, all compete for the same few sets of the cache.
    """
    return padded_rows(count, (-(-dim // SIMD_WIDTH) | 1) * SIMD_WIDTH)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(order))(order))


@instruction
def load(_: Any, table: Any, row: Any, column: Any) -> Any:
    """table[row, column : column + SIMD_WIDTH]"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(address(context, builder, signature, values, _VECTOR), align=4)

    return _simd(table, row, column), emit


@instruction
def store(_: Any, table: Any, row: Any, column: Any, vector: Any) -> Any:
    """table[row, column : column + SIMD_WIDTH] = vector"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], address(context, builder, signature, values, _VECTOR), align=4)

    return types.void(table, row, column, vector), emit


@instruction
def broadcast(_: Any, number: Any) -> Any:
    """Sixteen copies of one number."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), values[0], _INT(0))
        return _shuffle(builder, first, [0] * SIMD_WIDTH)

    return _simd(types.float32), emit


@instruction
def horizontal_sum(_: Any, floats: Any) -> Any:
    """The sum of the sixteen: add one half to the other until one number is left."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = values[0]
        while (half := vector.type.count // 2) > 0:
            low, high = (_shuffle(builder, vector, [*range(i, i + half)]) for i in (0, half))
            vector = builder.fadd(low, high)
        return builder.extract_element(vector, _INT(0))

    return types.float32(floats), emit


def _define(operation: Callable[..., Any], name: str) -> None:
    """Let an operator work element by element. `contract` fuses a * b + c into one instruction."""
    type_callable(operation)(lambda _: lambda a, b: _simd if a == b == _simd else None)
    lower_builtin(operation, SimdType, SimdType)(
        lambda _, builder, __, values: getattr(builder, name)(*values, flags=["contract"])
    )


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
