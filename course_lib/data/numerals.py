"""Numbers as people write them: 1234.5, 1,234.5, 1234,5 or 1.234,5."""

import re
from typing import Any

import numpy as np
import pandas as pd

from course_lib.checks import InputError
from course_lib.cohort.columns import Column

_OTHER_MARK = {".": ",", ",": "."}
_GAPS = " '\u2019\u00a0\u202f"
_PLAIN = {mark: re.compile(rf"\s*[+-]?(\d+[{mark}]?\d*|[{mark}]\d+)([eE][+-]?\d+)?\s*") for mark in _OTHER_MARK}
_GROUPED = {
    mark: re.compile(rf"\s*[+-]?[1-9]\d{{0,2}}([{other}{_GAPS}]\d{{3}})+([{mark}]\d*)?\s*")
    for mark, other in _OTHER_MARK.items()
}


def plain_numbers(column: pd.Series, role: str, decimal: str | None, point_is_usual: bool) -> pd.Series:
    """The column, with its text written as `float` reads it. What is no number stays, for Cohort to refuse.

    `point_is_usual` says that 1.234 needs no question, as in a file with commas between its cells.

    >>> plain_numbers(pd.Series(["1.234,5", "0,8", 7]), "time", None, False).tolist()
    ['1234.5', '0.8', 7]
    """
    if decimal not in (None, *_OTHER_MARK):
        raise InputError(f"decimal={decimal!r} is unknown. Choose '.' or ','.")
    cells = column.tolist()
    texts = [cell for cell in cells if isinstance(cell, str)]
    mark = decimal or _decimal_mark(texts)
    if mark is None:
        unsure = np.array([isinstance(cell, str) and len(_marks(cell)) == 2 and _has_mark(cell) for cell in cells])
        if not point_is_usual or any("," in cell for cell in column[unsure]):
            raise Column(column, role).fault(
                unsure,
                "has numbers in which the mark could be for decimals or for thousands",
                "Say which mark is the decimal one: decimal='.' or decimal=','.",
            )
        mark = "."
    everything = "".join(texts)
    if any(sign in everything for sign in _OTHER_MARK[mark] + _GAPS):
        cells = _ungrouped(column, role, mark)
    elif mark == ".":
        return column
    cells = [cell.replace(mark, ".") if isinstance(cell, str) else cell for cell in cells]
    return pd.Series(cells, column.index, dtype=object, name=column.name)


def _ungrouped(column: pd.Series, role: str, mark: str) -> list[Any]:
    """The cells, with nothing between their thousands."""
    cells = column.tolist()
    plain, grouped, ungroup = _PLAIN[mark], _GROUPED[mark], str.maketrans("", "", _OTHER_MARK[mark] + _GAPS)
    clashes = np.zeros(len(cells), bool)
    for place, cell in enumerate(cells):
        if not isinstance(cell, str) or plain.fullmatch(cell):
            continue
        if grouped.fullmatch(cell):
            cells[place] = cell.translate(ungroup)
        else:
            clashes[place] = bool(_marks(cell))
    if clashes.any():
        raise Column(column, role).fault(
            clashes, f"is read with {mark!r} as its decimal mark, but has the other too", "Use one mark throughout."
        )
    return cells


def _has_mark(text: str) -> bool:
    return "." in text or "," in text


def _marks(text: str) -> list[str]:
    """The decimal marks with which `text` is a number."""
    return [mark for mark in _OTHER_MARK if _PLAIN[mark].fullmatch(text) or _GROUPED[mark].fullmatch(text)]


def _decimal_mark(texts: list[str]) -> str | None:
    """The mark of the first number that can be read in one way only. None if all that have a mark are like 1,234."""
    found: str | None = "."
    for marks in map(_marks, filter(_has_mark, texts)):
        if len(marks) == 1:
            return marks[0]
        if marks:
            found = None
    return found
