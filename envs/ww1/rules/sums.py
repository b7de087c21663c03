"""Sums over a force, in vector instructions. Left to itself, the compiler takes a kind at a time.

Each array is a row of N_KINDS whole numbers.
"""

from typing import Any

from llvmlite import ir

from petrograd.envs.core.jit.decorators import intrinsic
from petrograd.envs.ww1.constants import N_KINDS

_SUM = ir.IntType(64)
_ROW = ir.VectorType(_SUM, N_KINDS)


def _load(builder: Any, array: Any) -> Any:
    address = builder.bitcast(array, ir.VectorType(array.type.pointee, N_KINDS).as_pointer())
    return builder.sext(builder.load(address, align=1), _ROW)


def _add_up(builder: Any, row: Any) -> Any:
    name, kind = f"llvm.vector.reduce.add.v{N_KINDS}i64", ir.FunctionType(_SUM, [_ROW])
    return builder.call(builder.module.declare_intrinsic(name, (), kind), [row])


@intrinsic(_SUM, lambda row: sum(map(int, row)))
def row_sum(builder: Any, row: Any) -> Any:
    return _add_up(builder, _load(builder, row))


@intrinsic(_SUM, lambda a, b: sum(int(x) * int(y) for x, y in zip(a, b, strict=True)))
def row_product(builder: Any, a: Any, b: Any) -> Any:
    return _add_up(builder, builder.mul(_load(builder, a), _load(builder, b)))
