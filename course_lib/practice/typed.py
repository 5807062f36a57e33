"""Reading what a learner typed. Text is matched against patterns and never run."""

import math
import re
from collections.abc import Mapping
from numbers import Number
from typing import Any, Literal, NamedTuple

import numpy as np

from course_lib.checks import InputError

# A share lies between 0 and 1. People and times are mostly whole. Any other number needs two decimals, as a share does.
Form = Literal["share", "people", "time", "number"]

EXACT = 6
_DECIMAL = r"(?:\d{1,20}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:e[+-]?\d{1,2})?"
_NUMBER = re.compile(
    rf"([+-]?{_DECIMAL})(?:\s*/\s*({_DECIMAL}))?\s*(%|per ?cent|(?:percentage |% ?)?points?|pp|pts)?", re.ASCII
)
_BEFORE = re.compile(r"^(?:.*=|day|week|month|year)\s*")  # "N = 12", "4/7 = 0.57", "month 12"
_AFTER = re.compile(r"(?<=\d)\+?\s?(days?|weeks?|months?|years?|patients?|people|deaths?|events?)?$")
_TIME_IN_LABEL = re.compile(r"^(?:[sŝ] ?\((.*?)\)|t ?=)", re.IGNORECASE)
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "·": ".", "⁄": "/", "÷": "/", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_NO_VALUE = {"not reached", "unknown", "no estimate", "none", "not known", "undefined", "nr", "na", "n/a", "nan"}


class Typed(NamedTuple):
    """A number, and the decimal places it was given to. NaN stands for "not reached" or "unknown"."""

    value: float
    places: int
    text: str

    def rounds(self, exact: float, places: int | None = None) -> bool:
        """Whether this is `exact`, rounded. A half may go either way."""
        if math.isnan(exact) or math.isnan(self.value):
            return math.isnan(exact) and math.isnan(self.value)
        return abs(self.value - exact) <= 0.5 * 10.0 ** -(self.places if places is None else places) + 1e-9

    def is_near(self, exact: float) -> bool:
        """Whether careless rounding could be to blame."""
        return abs(self.value - exact) < 0.015 or (
            self.value in roundings(exact, 1) and abs(self.value - exact) < 0.049
        )


def roundings(value: float, places: int = 2) -> set[float]:
    """`value` rounded: one result, or both neighbours of a half.

    >>> sorted(roundings(0.625)), sorted(roundings(0.626))
    ([0.62, 0.63], [0.63])
    """
    return {round(value - 1e-9, places) + 0.0, round(value + 1e-9, places)}


def is_blank(value: Any) -> bool:
    """Whether nothing has been filled in."""
    if isinstance(value, float):
        return math.isnan(value)
    if isinstance(value, str):
        return not value.strip(" \t\r\n.…?_")
    return value is None or value is ... or (isinstance(value, list | tuple | dict) and not value)


def read_number(value: Any, form: Form = "share") -> Typed:
    """Read a decimal, a fraction or a percentage.

    >>> [read_number(typed).value for typed in (0.75, "3/4", "75%", "0,75", 75)]
    [0.75, 0.75, 0.75, 0.75, 0.75]
    """
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, str | Number):
        raise InputError(f'That is {kind_of(value)}, and one number is needed. Type it between quotes, as in "0.25".')
    if isinstance(value, int) and abs(value) > 10**20:
        raise InputError("That number is far too large. Check it for a slip.")
    shown = str(value).strip()
    text = " ".join(shown.translate(_LOOKALIKES).lower().split()).rstrip(".,").replace(" out of ", "/")
    text = _AFTER.sub("", _BEFORE.sub("", text))
    if "/" in text and re.fullmatch(r"({0}) ?/ ?({0})".format(r"[1-9]\d{0,2}(?:,\d{3})+|\d+"), text):
        text = text.replace(",", "")  # 571/4,028 is a fraction of counts.
    if text in _NO_VALUE:
        return Typed(math.nan, EXACT, shown)
    if not (match := _NUMBER.fullmatch(text)):
        wanted = (
            "a decimal, a fraction or a percentage, such as 0.25, 1/4 or 25%" if form == "share" else "it in digits"
        )
        raise InputError(f"“{shown:.40}” cannot be read as one number. Work it out, then type {wanted}.")
    top, bottom = match[1].replace(",", "."), (match[2] or "1").replace(",", ".")
    if float(bottom) == 0:
        raise InputError(f"“{shown}” divides by zero. Check the number below the line.")
    result = float(top) / float(bottom)
    places = len(top.partition(".")[2])
    if match[2] and "." in top + bottom and bottom not in ("1", "100", "1000"):
        places = 2  # Its parts may be rounded already.
    elif "e" in top or bottom not in ("1", "100", "1000"):
        places = EXACT
    else:
        places += len(bottom) - 1
    if match[3] or (form == "share" and not match[2] and 2 <= result <= 200):
        result, places = result / 100, places + 2
    return Typed(result, min(max(places, 1 if form in ("people", "time") else 2), EXACT), shown)


def without_thousands(value: Any) -> Any:
    """Take "1,826" as a whole number. Only the size of the expected value can say that the comma is no decimal."""
    return re.sub(r"(?<=\d)[,\s](?=\d{3}(?!\d))", "", value) if isinstance(value, str) else value


def read_pairs(answer: Any, example: str) -> list[tuple[Any, Any]]:
    """The filled-in rows of a dictionary, a pandas Series, a list of pairs, or text with a row on each line."""
    if is_blank(answer):
        return []
    pairs: list[Any]
    if isinstance(answer, str):
        lines = (_TIME_IN_LABEL.sub(r"\1", line.strip()).strip() for line in re.split(r"[\n;]|, (?=[^,:\n]+:)", answer))
        pairs = [re.split(r"\s*[:=\t]\s*" if re.search("[:=\t]", x) else r",?\s+", x, maxsplit=1) for x in lines if x]
    elif isinstance(answer, Mapping) or (hasattr(answer, "items") and getattr(answer, "ndim", 0) == 1):
        pairs = list(answer.items())
    elif isinstance(answer, list | tuple | zip):
        pairs = list(answer)
    else:
        pairs = [None]
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise InputError(f"Each row of the answer needs a label and a value, as in {example}.")
    return [(label, value) for label, value in pairs if not is_blank(value)]


def kind_of(value: Any) -> str:
    """What a Python value is, for a reader who may know no Python."""
    if isinstance(value, bool | np.bool_):
        return "a true-or-false value"
    if isinstance(value, str | Number):
        return "text" if isinstance(value, str) else "a number"
    if callable(value):
        return "a function"
    return "a list or table of values" if hasattr(value, "__len__") else f"a Python {type(value).__name__}"
