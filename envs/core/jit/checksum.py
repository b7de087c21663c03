"""A quick checksum of a small record, to learn whether it has changed."""

import random
from typing import Any

from llvmlite import ir

from petrograd.envs.core.jit.decorators import intrinsic

_WORD, _SUM = ir.IntType(32), ir.IntType(64)
_FACTORS = tuple(random.Random(n).getrandbits(63) | 1 for n in range(64))


@intrinsic(_SUM, lambda record: hash(record.tobytes()))
def checksum(builder: Any, record: Any) -> Any:
    """Of 256 bytes at most. Plain Python gets another number, which serves as well."""
    words, total = builder.bitcast(record, _WORD.as_pointer()), _SUM(0)
    for index in range(record.type.pointee.count // 4):
        word = builder.zext(builder.load(builder.gep(words, [_WORD(index)]), align=4), _SUM)
        total = builder.add(total, builder.mul(word, _SUM(_FACTORS[index])))
    return total
