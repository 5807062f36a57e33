"""Follow-up from a start date and an end date, however the dates are written."""

import datetime as dt
import math
import re
from typing import Any

import numpy as np
import pandas as pd

from course_lib.checks import Floats, InputError
from course_lib.cohort.columns import Column, is_missing, listing

DAYS_IN = {"hours": 1 / 24, "days": 1.0, "weeks": 7.0, "months": 365.25 / 12, "years": 365.25}
ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}

# Spelt out, since calendar.month_name follows the computer's language.
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBER = {name[:end]: i for i, name in enumerate(_MONTHS.split(), 1) for end in range(3, len(name) + 1)}
_DATE = re.compile(
    r"(\d+|[a-z]+)(?:[-/. ]+|(?<=\d)(?=[a-z]))(\d+|[a-z]+)(?:[-/., ]+|(?<=[a-z]))(\d+)\.?"
    r"(?:[, ]+(\d\d?):(\d\d)(?::(\d\d))? ?([ap]m)?)?"
)
_EPOCH = dt.datetime(1970, 1, 1)


def date_unit(unit: Any) -> str:
    """The unit in which to count the time between two dates."""
    name = "days" if unit is None else str(unit).strip().lower().removesuffix("s") + "s"
    if name not in DAYS_IN:
        raise InputError(f"Dates cannot be turned into unit={unit!r}. Choose one of {listing(DAYS_IN)}.")
    return name


def is_date(cell: Any) -> bool:
    """Whether a cell is plainly a date. 20240131 may be a number."""
    is_number = str(cell).strip().replace(".", "", 1).isdigit()
    return not is_number and any(not math.isnan(_seconds(cell, order)) for order in ORDERS.values())


def time_between(start: pd.Series, end: pd.Series, unit: str, date_order: str | None) -> pd.Series:
    """Each patient's follow-up. The order of day and month must be given, or be the only one that fits every date.

    >>> time_between(pd.Series(["01/02/2024"]), pd.Series(["29/02/2024"]), "weeks", None).tolist()
    [4.0]
    """
    if date_order is not None and date_order not in ORDERS:
        raise InputError(f"date_order={date_order!r} is unknown. Choose one of {listing(ORDERS)}.")
    columns = Column(start, "start"), Column(end, "end")
    places, distinct = pd.factorize(np.concatenate([start.to_numpy(object), end.to_numpy(object)]))
    cells = [*distinct, None]  # factorize gives missing values the code -1.
    codes = places.reshape(2, -1)
    readings = _readings(cells, [date_order] if date_order else list(ORDERS))
    fewest = min(np.isnan(seconds).sum() for seconds in readings.values())
    best = {order: seconds for order, seconds in readings.items() if np.isnan(seconds).sum() == fewest}
    if len(best) > 1 and "year-first" in best and (np.diff(best["year-first"][codes], axis=0) < 0).any():
        del best["year-first"]  # Any 31/01/24 could be in 2031, but not if patients then leave before they enter.
    order, seconds = next(iter(best.items()))

    for column, rows in zip(columns, codes, strict=True):
        if (unread := np.isnan(seconds)[rows]).any():
            text = unread & ~np.array([is_missing(cell) for cell in cells])[rows]
            if not text.any() and column.role == "end":
                mend = (
                    "Where there was no event, put the date of last contact in this column. Do not remove those rows."
                )
                raise column.fault(unread, "has missing values", mend)
            if not text.any():
                raise column.missing(unread)
            kind = f"{order} dates" if len(best) == 1 else "dates"
            mend = "Write them as 2024-01-31. Where Excel shows a date as a number, format the cell as a date."
            raise column.fault(text, f"has values that are not {kind}", mend)
        if (unsure := np.any([other != seconds for other in best.values()], axis=0)[rows]).any():
            choices = " or ".join(f"date_order={order!r}" for order in best)
            raise column.fault(
                unsure, f"has dates that could be {' or '.join(best)}", f"Which are they? Give {choices}."
            )
    _refuse_half_converted(cells, columns, codes)
    elapsed = seconds[codes[1]] - seconds[codes[0]]
    if (elapsed < 0).any():
        problem = f"has dates before those in {start.name!r}, so that follow-up is negative"
        raise columns[1].fault(elapsed < 0, problem, "Correct the dates.")
    return pd.Series(elapsed / 86_400 / DAYS_IN[unit], start.index, name=end.name)


def _readings(cells: list[Any], orders: list[str]) -> dict[str, Floats]:
    """The cells in seconds, by order. Only text that does not begin with its year is read more than once."""
    first = np.array([_seconds(cell, ORDERS[orders[0]]) for cell in cells])
    open_to_doubt = [i for i, cell in enumerate(cells) if isinstance(cell, str) and not cell[:4].isdigit()]
    readings = {order: first.copy() for order in orders}
    for order in orders[1:]:
        readings[order][open_to_doubt] = [_seconds(cells[i], ORDERS[order]) for i in open_to_doubt]
    return readings


def _refuse_half_converted(cells: list[Any], columns: tuple[Column, Column], codes: Any) -> None:
    """Excel, set to the other order, turns 03/04 into the wrong date and leaves 13/04 as text."""
    days_of_month = [cell.day for cell in cells if isinstance(cell, dt.date)]
    if not days_of_month or max(days_of_month) > 12:
        return
    left = np.array([math.isnan(_seconds(cell, "dmy")) != math.isnan(_seconds(cell, "mdy")) for cell in cells])
    for column, rows in zip(columns, codes, strict=True):
        if left[rows].any():
            mend = "Excel may have swapped day and month in the others. Check them, and write all as 2024-01-31."
            raise column.fault(left[rows], "has some dates stored as text, while others are not", mend)


def _seconds(cell: Any, order: str) -> float:
    """Seconds since 1970, or NaN if the cell is no date in this order."""
    try:
        moment = dt.datetime.fromisoformat(text := str(cell).strip().removesuffix(".0"))
    except ValueError:
        try:
            moment = _written(text.lower(), order)
        except (ValueError, KeyError, OverflowError):
            return math.nan
    if not 1800 < moment.year < 2200:
        return math.nan
    return moment.timestamp() if moment.tzinfo else (moment - _EPOCH).total_seconds()


def _written(text: str, order: str) -> dt.datetime:
    if not (match := _DATE.fullmatch(text)):
        raise ValueError
    *parts, hour, minute, second, half = match.groups("")
    if parts[0].isalpha():
        order = "mdy"
    elif len(parts[0]) == 4:
        order = "ymd"
    elif parts[1].isalpha():
        order = "dmy"
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    if len(year) not in (2, 4):
        raise ValueError
    return dt.datetime(
        # Two-digit years run from 1969 to 2068, as in strptime.
        int(year) + (0 if len(year) == 4 else 2000 if int(year) < 69 else 1900),
        _MONTH_NUMBER[month] if month.isalpha() else int(month),
        int(day),
        int(hour) % 12 + 12 * (half == "pm") if half else int(hour or 0),
        int(minute or 0),
        int(second or 0),
    )
