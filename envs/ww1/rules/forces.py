"""Sums over a force: an array with a 32-bit count for each kind of unit.

They are written as vector instructions, since the compiler would take the 16 kinds one by one.
"""

from typing import Any

import numpy as np
from llvmlite import ir

from petrograd.envs.core.jit.decorators import compiled, intrinsic
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.ww1.constants import N_KINDS

_COUNT, _WHOLE = ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_COUNT, N_KINDS)


@compiled
def total(units: Array) -> int:
    return int(_sum(vector_of(units)))


@compiled
def among(units: Array, column: Array) -> int:
    """The sum of a column of the unit table over a force, such as how many of its units fly."""
    return int(_sum(_product(vector_of(units), vector_of(column))))


@compiled
def copy_force(units: Array, out: Array) -> None:
    _store(out, vector_of(units))


@compiled
def copy_those(units: Array, ability: Array, out: Array) -> None:
    """Only the units that have an ability."""
    _store(out, _product(vector_of(units), vector_of(ability)))


@compiled
def add_force(units: Array, times: int, out: Array) -> None:
    _store(out, add_times(vector_of(out), np.int32(times), vector_of(units)))


def _address(builder: Any, array: Any) -> Any:
    assert array.type.pointee == _COUNT
    return builder.bitcast(array, _VECTOR.as_pointer())


@intrinsic(_VECTOR, lambda array: np.array(array, np.int64))
def vector_of(builder: Any, array: Any) -> Any:
    return builder.load(_address(builder, array), align=4)


@intrinsic(ir.VoidType(), lambda array, vector: np.copyto(array, vector))
def _store(builder: Any, array: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, array), align=4)


@intrinsic(_VECTOR, lambda first, second: first * second)
def _product(builder: Any, first: Any, second: Any) -> Any:
    return builder.mul(first, second)


@intrinsic(_VECTOR, lambda sums, count, vector: sums + count * vector)
def add_times(builder: Any, sums: Any, count: Any, vector: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), count, _COUNT(0))
    counts = builder.shuffle_vector(first, first, _VECTOR(None))
    return builder.add(sums, builder.mul(counts, vector))


@intrinsic(_WHOLE, lambda vector, index: int(vector[index]))
def lane(builder: Any, vector: Any, index: Any) -> Any:
    return builder.sext(builder.extract_element(vector, index), _WHOLE)


@intrinsic(_WHOLE, lambda vector: int(vector.sum()))
def _sum(builder: Any, vector: Any) -> Any:
    for half in (8, 4, 2, 1):
        turned = _VECTOR([index ^ half for index in range(N_KINDS)])
        vector = builder.add(vector, builder.shuffle_vector(vector, vector, turned))
    return builder.sext(builder.extract_element(vector, _COUNT(0)), _WHOLE)


@intrinsic(_WHOLE, lambda first, second: int((first > second).any()))
def exceeds(builder: Any, first: Any, second: Any) -> Any:
    """Not 0 if the first vector has more of some kind."""
    bits = builder.bitcast(builder.icmp_signed(">", first, second), ir.IntType(N_KINDS))
    return builder.zext(bits, _WHOLE)
