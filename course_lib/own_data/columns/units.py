"""Measurements that are typed with their unit, such as 20 mm or 35%."""

import re
from collections import Counter
from typing import Any

import numpy as np

from course_lib.checks import Keyword, listing, quote
from course_lib.cohort.columns import Column
from course_lib.own_data.columns.cells import altered, words

# A letter from a to d is a step of a stage, as in 2b, and words such as "or more" make a band.
_WITH_UNIT = re.compile(
    r"\s*([+-]?[\d.,]*\d)\s*(?![a-d]\d?\s*$|e[+-]?\d|(?:or|and|to|st|nd|rd|th)\b)(%|(?:[^\W\d_]|°|/(?!\d))\S{0,14})\s*",
    re.IGNORECASE,
)
# Such as 11x8, 11 mm × 8 mm and 2y 3m, but not a power of ten.
_SEVERAL_NUMBERS = re.compile(
    r"\s*\d[\d.,]*\s*(?:[^\W\d_]{0,2}\s*[x×*]\s*(?!10(?:[\^e*³⁶⁹¹]|\d+/))\d|[^\W\d_e]{1,6}\s*\d+\s*[^\W\d_]+\s*$)",
    re.IGNORECASE,
)
_NOT_OF_A_NUMBER = re.compile(r"[^\d.,eE+\-\s]")

_TIME_UNITS = {
    "hours": "h|hour|hr|stunden",
    "days": "d|day|tage|jour|d[ií]a",
    "weeks": "w|week|wk|wochen|semaine|semana",
    "months": "month|mo|mon|mth|monate|mois|meses",
    "years": "y|year|yr|jahre|ann[eé]e|año",
}


def time_unit(text: Any) -> str:
    """The usual name of a unit of time, or "" if this is none.

    >>> time_unit("Mths."), time_unit("y"), time_unit("mm"), time_unit(None)
    ('months', 'years', '', '')
    """
    return next((unit for unit, spelt in _TIME_UNITS.items() if re.fullmatch(f"({spelt})s?", words(text))), "")


def split_unit(cell: Any) -> tuple[str, str] | None:
    """The number and the unit in a cell that has both.

    >>> split_unit("20 mm"), split_unit("3,5%"), split_unit("2b"), split_unit("2-4")
    (('20', 'mm'), ('3,5', '%'), None, None)
    """
    match = _WITH_UNIT.fullmatch(cell) if isinstance(cell, str) and len(cell) < 50 else None
    return (match[1], match[2]) if match else None


def has_several_numbers(cell: Any) -> bool:
    """Whether a cell gives one measurement as several numbers."""
    return isinstance(cell, str) and len(cell) < 50 and bool(_SEVERAL_NUMBERS.match(cell))


def _singular(unit: str) -> str:
    return re.sub(r"(?<=\w\w)s$", "", time_unit(unit) or unit.casefold())


def without_time_unit(column: Column, unit: str | None) -> Column:
    """Lengths of time with their unit taken off. It must be the `unit` that the user gave, or short for it."""
    numbers, written = without_unit(column, unit)
    if written == "%":
        return column
    if written and not _singular(unit or "").startswith(_singular(written)):
        problem = f"has the unit {quote(written)} in its cells. Write plain numbers, or choose the same unit with "
        raise column.error(problem, Keyword("unit"), ".")
    return numbers


def without_unit(column: Column, stated: str | None = None) -> tuple[Column, str]:
    """The column with the unit taken off its numbers, and that unit. A column with several units is refused.

    A unit beside only a few numbers must be the one that the user has `stated`, or one in the heading.
    """
    if column.values.dtype.kind not in "OU":
        return column, ""
    cells = column.values.tolist()
    texts = [cell for cell in dict.fromkeys(cells) if isinstance(cell, str)]
    if not _NOT_OF_A_NUMBER.search("".join(texts)):
        return column, ""
    or_categories = (" If they are the names of categories, give ", Keyword("categorical", [column.name]), ".")
    otherwise = or_categories if column.role == "covariates" else ()
    if several := set(filter(has_several_numbers, texts)):
        raise column.fault(
            np.array([cell in several for cell in cells]),
            "has more than one number in a cell",
            "Write one number for each patient, such as the largest diameter, or the total in one unit.",
            *otherwise,
        )
    parts = {text: found for text in texts if (found := split_unit(text))}
    units = Counter(_singular(unit) for _, unit in parts.values())
    if not units:
        return column, ""
    usual = units.most_common(1)[0][0]
    if len(units) > 1:
        raise column.fault(
            np.array([cell in parts and _singular(parts[cell][1]) != usual for cell in cells]),
            f"has numbers in different units ({listing(units)})",
            "Convert them to one unit, and spell it in one way.",
            *otherwise,
        )
    has_unit = np.array([cell in parts for cell in cells])
    # One cell that says "6 months" among ages in years is the exception, not the column's unit.
    expected = {"%", *map(_singular, words(stated or column.name).split())}
    if usual not in expected and has_unit.mean() < 0.5:
        raise column.fault(
            has_unit, "has a unit beside only some of its numbers", "Write each as a plain number, all in one unit."
        )
    numbers = np.fromiter((parts[cell][0] if cell in parts else cell for cell in cells), object, len(cells))
    return altered(column, values=numbers), next(iter(parts.values()))[1]
