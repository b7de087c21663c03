"""Lets Gymnasium's array wrappers, such as `NumpyToTorch`, pass an ending's info on.

Left to themselves they garble text, and fail on a batch's arrays of names and of `final_obs`.
"""

from typing import Any

import numpy as np
from gymnasium.error import DependencyNotInstalled

from petrograd.envs.core.jit.structs import Array


def register_conversions() -> None:
    try:
        from gymnasium.wrappers.array_conversion import array_conversion
    except (ImportError, DependencyNotInstalled):  # then nobody can use those wrappers
        return
    of_numbers = array_conversion.dispatch(np.ndarray)

    def of_array(array: Array, xp: Any, device: Any = None) -> Any:
        if array.dtype != object:
            return of_numbers(array, xp, device)
        return np.frompyfunc(lambda entry: array_conversion(entry, xp, device), 1, 1)(array)

    array_conversion.register(np.ndarray, of_array)
    array_conversion.register(str, lambda text, xp, device=None: text)
