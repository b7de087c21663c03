"""Clearing and copying tables in compiled code.

A loop over rows and columns calls the library once for each row. One over `flat` calls it once.
"""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array


@compiled
def clear_from(table: Array, row: int) -> None:
    """Set to 0 all from this row on."""
    cells = table[row:].flat
    for index in range((len(table) - row) * table.shape[1]):
        cells[index] = 0


@compiled
def copy_table(source: Array, target: Array) -> None:
    for index in range(source.size):
        target.flat[index] = source.flat[index]
