"""Operations on many cards at once, which numba has no words for.

Each is a few lines of LLVM's own portable language, with no instruction of any one processor.
LLVM picks the best that the machine has (AVX2, SSSE3, NEON), or else writes plain code.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

BLOCK = 64  # Cards in a block: enough for any hand.

_BYTE = ir.IntType(8)


def _address(context: Any, builder: Any, array_type: Any, array: Any, at: Any, kind: Any) -> Any:
    start = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(start, [at]), kind.as_pointer())


@intrinsic
def move_block(_: Any, source: Any, start: Any, target: Any, at: Any) -> Any:
    """Copy a block from source[start:] to target[at:]. The two may overlap."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        block = ir.VectorType(_BYTE, BLOCK)
        cards = builder.load(_address(context, builder, source, *args[:2], block), align=1)
        builder.store(cards, _address(context, builder, target, *args[2:], block), align=1)

    return types.void(source, types.int64, target, types.int64), build
