"""A network's layers in vector instructions, 64 numbers at a time.

Left to itself, the compiler keeps a layer's sums in memory and branches on every input. Here the
sums stay in registers, and a bit mask visits only the inputs that are not zero.
"""

from typing import Any

import numpy as np
from llvmlite import ir

from petrograd.envs.core.jit.decorators import compiled, intrinsic
from petrograd.envs.core.jit.structs import Array

LANES = 64

_VECTOR, _BITS, _INDEX = ir.VectorType(ir.FloatType(), LANES), ir.IntType(LANES), ir.IntType(32)


def padded(numbers: Array) -> Array:
    """With zeros added, so that the last axis is a whole number of vectors."""
    return np.pad(numbers, [(0, 0)] * (numbers.ndim - 1) + [(0, -numbers.shape[-1] % LANES)])


def blocks(weight: Array) -> Array:
    """A matrix of outputs by inputs as `layer` reads it: for each 64 outputs, a row an input."""
    matrix = padded(padded(weight).T)
    return matrix.reshape(len(matrix), -1, LANES).transpose(1, 0, 2)


@compiled
def layer(matrix: Array, bias: Array, inputs: Array, out: Array, floor: float) -> None:
    """out = max(inputs @ matrix + bias, floor). Every length is a whole number of vectors."""
    for block in range(0, len(out), LANES):
        sums = _load(bias, block)
        for start in range(0, len(inputs), LANES):
            live, rows = _nonzero(_load(inputs, start)), block * len(inputs) + start * LANES
            while live:
                lane = _lowest(live)
                sums = _add(sums, _spread(inputs, start + lane), _load(matrix, rows + lane * LANES))
                live = _without_lowest(live)
        _store(out, block, _at_least(sums, floor))


@compiled
def dot(weights: Array, inputs: Array) -> float:
    sums = _filled(0.0)
    for start in range(0, len(inputs), LANES):
        sums = _add(sums, _load(weights, start), _load(inputs, start))
    return float(_total(sums))


def _address(builder: Any, array: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), _VECTOR.as_pointer())


def _in_every_lane(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)(None))


@intrinsic(_VECTOR, lambda array, at: array[at : at + LANES])
def _load(builder: Any, array: Any, at: Any) -> Any:
    return builder.load(_address(builder, array, at), align=4)


@intrinsic(ir.VoidType(), lambda array, at, vector: np.copyto(array[at : at + LANES], vector))
def _store(builder: Any, array: Any, at: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, array, at), align=4)


@intrinsic(_VECTOR, lambda array, at: array[at])
def _spread(builder: Any, array: Any, at: Any) -> Any:
    return _in_every_lane(builder, builder.load(builder.gep(array, [at])))


@intrinsic(_VECTOR, np.float32)
def _filled(builder: Any, number: Any) -> Any:
    return _in_every_lane(builder, builder.fptrunc(number, _VECTOR.element))


@intrinsic(_VECTOR, lambda sums, first, second: sums + first * second)
def _add(builder: Any, sums: Any, first: Any, second: Any) -> Any:
    return builder.fadd(sums, builder.fmul(first, second, flags=["contract"]), flags=["contract"])


@intrinsic(_VECTOR, np.maximum)
def _at_least(builder: Any, vector: Any, floor: Any) -> Any:
    floors = _in_every_lane(builder, builder.fptrunc(floor, _VECTOR.element))
    return builder.select(builder.fcmp_ordered(">", vector, floors), vector, floors)


@intrinsic(ir.FloatType(), np.sum)
def _total(builder: Any, vector: Any) -> Any:
    for half in (32, 16, 8, 4, 2, 1):
        turned = ir.VectorType(_INDEX, LANES)([lane ^ half for lane in range(LANES)])
        vector = builder.fadd(vector, builder.shuffle_vector(vector, vector, turned))
    return builder.extract_element(vector, _INDEX(0))


@intrinsic(_BITS, lambda vector: sum(1 << lane for lane in np.flatnonzero(vector).tolist()))
def _nonzero(builder: Any, vector: Any) -> Any:
    return builder.bitcast(builder.fcmp_unordered("!=", vector, _VECTOR(None)), _BITS)


@intrinsic(_BITS, lambda bits: (bits & -bits).bit_length() - 1)
def _lowest(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))


@intrinsic(_BITS, lambda bits: bits & (bits - 1))
def _without_lowest(builder: Any, bits: Any) -> Any:
    return builder.and_(bits, builder.sub(bits, _BITS(1)))
