"""What the twins are written with. A twin is a game's rules, features and network again, compiled by Numba.

The engine plays a few games a second and a twin hundreds. A twin keeps all its state in NumPy records.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

import keltis_core
from keltis_core import notation
from keltis_core.bots import value
from keltis_tools import cache

Record = Any  # one NumPy record, handed on by reference
Records = Any  # an array of them
Function = TypeVar("Function", bound=Callable[..., Any])

MAX_SEATS = value.MAX_SEATS
COLOURS = len(notation.COLOURS)
SELF_PLAY = -1  # in place of the one seat that the first of two networks plays

# Without Numba's runtime nothing can be allocated, and no references are counted.
_OPTIONS = {"fastmath": True, "error_model": "numpy", "_nrt": False}


def _cache_folder() -> Path:
    """Numba notices only changes to a function's own file, so each state of the sources gets a folder."""
    folders = Path(__file__).parent.parent, Path(keltis_core.__file__).parent
    sources = [path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py"))]
    return cache.cached("twins", cache.digest(*sources), lambda _folder: None)


numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(_cache_folder())
numba.config.LOOP_VECTORIZE = 0  # the loops are short, and `vectors` does that by hand


def part(function: Function) -> Function:
    """For a function that only other compiled functions call."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """For a thin `part` over big ones. Numba compiles each part anew together with all that it calls."""
    return cast(Function, register_jitable(inline="always", **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """For a function that Python calls. Other threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


def record(**fields: Any) -> np.dtype[Any]:
    """A record's type. A field is a type, or a tuple of a type and an array's lengths."""
    shaped = {name: field if isinstance(field, tuple) else (field,) for name, field in fields.items()}
    return np.dtype([(name, kind, tuple(shape)) for name, (kind, *shape) in shaped.items()], align=True)


def aligned(kind: np.dtype[Any], count: int = 1) -> Records:
    """Zeroed records that start on a cache line."""
    room = np.zeros(count * kind.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: count * kind.itemsize].view(kind)


def as_bytes(records: Records) -> Records:
    """The same memory without fields: NumPy would copy them one by one."""
    return records.view(f"V{records.itemsize}")


def _on_stack(context: Any, builder: Any, kind: Any) -> Any:
    """Not by `alloca_once`: that clears the record, which LLVM takes minutes to compile."""
    with builder.goto_entry_block():
        place = builder.alloca(context.get_data_type(kind))
    place.align = 64
    return place


@intrinsic
def local(_typing: Any, kind: Any) -> Any:
    """A record of this type that lives until the calling function ends. Its fields are not set."""
    return kind.dtype(kind), lambda context, builder, *_: _on_stack(context, builder, kind.dtype)


@intrinsic
def copy(_typing: Any, original: Any) -> Any:
    """A `local` record with the same content."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        place = _on_stack(context, builder, original)
        cgutils.raw_memcpy(builder, place, args[0], cgutils.intp_t(original.size), 1)
        return place

    return original(original), emit


@intrinsic
def assign(_typing: Any, target: Any, original: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, *args, cgutils.intp_t(original.size), 1)
        return context.get_dummy_value()

    return numba.void(original, original), emit


@part
def below(stop: int) -> int:
    return int(np.random.random() * stop)
