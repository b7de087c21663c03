"""Fixed-size records with named fields: the only data that compiled code handles."""

from typing import Any, TypeAlias

import numpy as np

# A type checker cannot see the fields of a NumPy record.
Record: TypeAlias = Any
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]


class _Fields(np.record):  # type: ignore[misc]
    """A record whose fields come first: on `np.record`, methods such as `round` hide them."""

    # np.record's own makes a view of each nested record.
    __getitem__: Any = np.void.__getitem__

    def __getattribute__(self, name: str) -> Any:
        fields = object.__getattribute__(self, "dtype").fields
        return self[name] if name in fields else object.__getattribute__(self, name)

    @property
    def data(self) -> memoryview:
        """What numba reads at each call. NumPy's own describes every field, which takes 60 µs."""
        return np.frombuffer(self, np.uint8).data


def record(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """A record type from `(name, type)` and `(name, type, shape)` fields.

    Its fields read as attributes in Python too, so the same code runs with `NUMBA_DISABLE_JIT=1`.
    """
    # NumPy forgets the alignment of an `np.record` type, so nested ones are padded to 8 bytes.
    offsets, end = [], 0
    formats = [np.dtype(field[1:] if len(field) > 2 else field[1]) for field in fields]
    for dtype in formats:
        offsets.append(end + -end % (8 if dtype.base.names else dtype.alignment))
        end = offsets[-1] + dtype.itemsize
    names = [field[0] for field in fields]
    size = end + -end % 8
    layout: Any = {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype((_Fields, np.dtype(layout, align=True)))


def flat_names(dtype: np.dtype[Any], stem: str = "") -> list[str]:
    """A name for each number in a record, such as `bands_0_hit`."""
    if dtype.shape:
        stems = ("_".join(map(str, (stem, *index))) for index in np.ndindex(dtype.shape))
        return [name for each in stems for name in flat_names(dtype.base, each)]
    fields = (flat_names(dtype[name], f"{stem}_{name}".lstrip("_")) for name in dtype.names or ())
    return [name for names in fields for name in names] or [stem]


def blank(dtype: np.dtype[Any]) -> Record:
    """One record, all zero."""
    return np.zeros(1, dtype)[0]


def as_bytes(array: Array) -> Array:
    """The bytes of an array of records, a row each. NumPy copies these far faster than fields."""
    return array.view(np.uint8).reshape(len(array), -1)


def duplicate(array: Array) -> Array:
    """A copy of a row of records. `view` would check each field in Python."""
    return np.ndarray(len(array), array.dtype, np.frombuffer(array, np.uint8).copy())
