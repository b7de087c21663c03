"""Makes a function that writes LLVM instructions into one that compiled code calls."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin, models, register_model

_KNOWN = {ir.VoidType(): types.void, ir.IntType(64): types.int64, ir.FloatType(): types.float32}


class _Opaque(types.Type):  # type: ignore[misc]
    """An LLVM type that only intrinsics look into, such as a vector."""

    def __init__(self, kind: Any) -> None:
        super().__init__(str(kind))
        self.kind = kind


register_model(_Opaque)(lambda manager, own: models.PrimitiveModel(manager, own, own.kind))


def register(write: Callable[..., Any]) -> Any:
    """numba's type for the intrinsic. An array reaches `write` as a pointer to its data."""
    result = vars(write)["result"]

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = write

        def generic(self, kinds: Any, keywords: Any) -> Any:
            if any(isinstance(kind, types.Array) and kind.layout != "C" for kind in kinds):
                return None  # a pointer alone would lose its strides
            return (_KNOWN.get(result) or _Opaque(result))(*map(types.unliteral, kinds))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        ]
        return write(builder, *values) or context.get_dummy_value()

    lower_builtin(write, types.VarArg(types.Any))(generate)
    return types.Function(Typing)
