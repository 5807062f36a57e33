"""The library's one kind of error, and the checks on single arguments."""

import math
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class InputError(ValueError):
    """Input that cannot be analysed. The message names the cause and the mend."""


def number(value: Any, name: str) -> float:
    """Return `value` as a finite float."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, float | int | Real | Decimal):
        raise InputError(f"{name} must be one number, not {value!r:.60}.")
    result = float(value)
    if not math.isfinite(result):
        raise InputError(f"{name} is {'missing (NaN)' if math.isnan(result) else 'infinite'}. Give a finite number.")
    return result


def probability(value: Any, name: str) -> float:
    """Return `value` as a float between 0 and 1."""
    result = number(value, name)
    if not 0 <= result <= 1:
        mend = f" For {result:g}%, write {result / 100:g}." if 1 < result <= 100 else ""
        raise InputError(f"{name} is {result:g}, but a probability must be between 0 and 1.{mend}")
    return result


def not_negative(value: Any, name: str) -> float:
    """Return `value` as a float of 0 or more."""
    result = number(value, name)
    if result < 0:
        raise InputError(f"{name} is negative ({result:g}). Give a number of 0 or more.")
    return result


def positive(value: Any, name: str) -> float:
    """Return `value` as a float above 0."""
    result = number(value, name)
    if result <= 0:
        raise InputError(f"{name} is {result:g}. Give a number above 0.")
    return result


def count(value: Any, name: str, most: int) -> int:
    """Return `value` as a whole number from 1 to `most`."""
    result = number(value, name)
    if not (result.is_integer() and 1 <= result <= most):
        raise InputError(f"{name} is {result:g}. Give a whole number from 1 to {most:,}.")
    return int(result)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Lock `array`, so that results that share it cannot be changed behind their backs."""
    array.setflags(write=False)
    return array
