"""Columns of dates: the order of day and month, and the dates that cannot be right."""

import datetime as dt
import math
import re
import time
from typing import Any

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Keyword, alternatives, refusal
from course_lib.cohort.columns import Column
from course_lib.own_data.columns.cells import cells_of
from course_lib.own_data.columns.gaps import if_placeholder
from course_lib.own_data.reading.dates import seconds
from course_lib.own_data.reading.options import DATE_ORDERS

DAY = 86_400
_YEAR = 365.25 * DAY
# Day 0 or 1 in Excel, Access, SAS, Stata, Unix and R falls on one of the first three, as do dates that people make up.
_STAND_IN_DAYS = ("12-30", "12-31", "01-01", "09-09")
_ENOUGH_DATES = 12
_YEAR_FIRST = re.compile(r"\s*\d{4}")


class _Cells:
    """A column's different cells, each of which is read only once."""

    def __init__(self, column: Column) -> None:
        self.column = column
        cells = cells_of(column).tolist()
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        self.distinct = list(places)
        self.codes = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
        self.in_doubt = np.array([isinstance(cell, str) and not _YEAR_FIRST.match(cell) for cell in places], bool)
        first = np.array([seconds(cell, "dmy") for cell in places])
        self.readings = {name: first.copy() for name in DATE_ORDERS}
        for name in list(DATE_ORDERS)[1:]:
            doubtful = np.flatnonzero(self.in_doubt)
            self.readings[name][doubtful] = [seconds(self.distinct[i], DATE_ORDERS[name]) for i in doubtful]

    def fault(self, bad: Flags, problem: str, *remedy: Any) -> Exception:
        return self.column.fault(bad[self.codes], problem, *remedy)


def read_dates(columns: list[Column], starts: list[Any], date_order: str | None) -> tuple[list[Floats], str | None]:
    """Each column in seconds since 1970, and the order in which they were read, if that mattered.

    The order must be given, or be the only one that fits every date. The first column is the start of follow-up,
    and `starts` picks from it the rows that each of the others has.
    """
    every = [_Cells(column) for column in columns]
    unread = {
        order: sum(np.isnan(cells.readings[order]).sum() for cells in every)
        for order in ([date_order] if date_order else DATE_ORDERS)
    }
    best = [order for order, count in unread.items() if count == min(unread.values())]
    if len(best) > 1 and "year-first" in best:
        start, *later = (cells.readings["year-first"][cells.codes] for cells in every)
        if any((each < start[rows]).any() for each, rows in zip(later, starts, strict=True)):
            best.remove("year-first")  # Any 31/01/24 could be in '31, but not if patients then leave before they enter.
    for cells in every:
        _refuse_unclear(cells, best)
    in_table = [cells for cells in every if cells.column.role != "cutoff"]
    for group in [*([cells] for cells in in_table), in_table]:
        _refuse_half_converted(group)
    dates = [cells.readings[best[0]][cells.codes] for cells in every]
    # Some anonymised data have every date moved into the future.
    shifted = dates[0].min() > time.time() + 50 * _YEAR
    for column, found in zip(columns, dates, strict=True):
        _refuse_unreal(column, found, np.inf if shifted else time.time() + DAY, np.median(dates[0]))
    return dates, best[0] if len(best) == 1 and any(cells.in_doubt.any() for cells in every) else None


def _refuse_unclear(cells: _Cells, orders: list[str]) -> None:
    found = cells.readings[orders[0]]
    if cells.column.role == "cutoff" and any((cells.readings[order] != found).any() for order in orders):
        raise InputError(Keyword("cutoff", cells.distinct[0]), " is not a clear date. Write it as 2022-06-30.")
    if np.isnan(found).any():
        kind = f"{orders[0]} dates" if len(orders) == 1 else "dates"
        remedy = "Write them as 2024-01-31. Where Excel shows a date as a number, format the cell as a date."
        if not any(re.search(r"\d", str(cells.distinct[at])) for at in np.flatnonzero(np.isnan(found))):
            remedy = "If a word means that there is no such date, empty its cells. Otherwise write the date."
            raise cells.fault(np.isnan(found), "has words among its dates", remedy)
        if other := _other_order(cells, orders[0]):
            remedy = (
                f"Some are {other}, so the column mixes two orders. A date such as 03/04/2024 fits both, and may be "
                "wrong too. Check every date against the records, and write all as 2024-01-31."
            )
        raise cells.fault(
            np.isnan(found),
            f"has values that are not {kind}",
            remedy,
            *if_placeholder(cells.column, np.isnan(found)[cells.codes]),
        )
    if (unsure := np.any([cells.readings[order] != found for order in orders], axis=0)).any():
        choices = alternatives("date_order", orders)
        raise cells.fault(
            unsure, f"has dates that could be {' or '.join(orders)}", "Which are they? Give ", *choices, "."
        )


def _other_order(cells: _Cells, order: str) -> str | None:
    """The opposite of day-first or month-first, if some cells can be read only in the one and some in the other."""
    day_first, month_first = (np.isfinite(cells.readings[name]) for name in ("day-first", "month-first"))
    if (day_first & ~month_first).any() and (month_first & ~day_first).any():
        return "day-first" if order == "month-first" else "month-first"
    return None


def _refuse_half_converted(group: list[_Cells]) -> None:
    """Excel, set to the other order, turns 03/04 into the wrong date and leaves 13/04 as text."""
    left = [np.isnan(cells.readings["day-first"]) != np.isnan(cells.readings["month-first"]) for cells in group]
    if not any(each.any() for each in left):
        return
    converted = np.concatenate([cells.readings["day-first"][~cells.in_doubt] for cells in group])
    days = [_day_of(at).day for at in converted if not math.isnan(at)]
    fit_both = any((np.abs(cells.readings["day-first"] - cells.readings["month-first"]) > 0).any() for cells in group)
    # By chance, two dates in five fall on the first twelve days of a month: among the converted, and in text.
    if days and (np.mean(np.array(days) <= 12) > 0.85 or (sum(map(np.sum, left)) >= _ENOUGH_DATES and not fit_both)):
        for cells in group:
            if (rows := ~cells.in_doubt & np.array([_may_be_swapped(at) for at in cells.readings["day-first"]])).any():
                raise cells.fault(
                    rows,
                    "has converted dates beside dates in text, so Excel may have swapped day and month",
                    "Compare these with the records. A new format does not undo a swap, but "
                    "=DATE(YEAR(A2),DAY(A2),MONTH(A2)) does, for a converted date in A2. Check the other columns of "
                    "dates too. Then write all the dates in one way, such as 2024-01-31.",
                )


def _day_of(seconds_since_1970: float) -> dt.datetime:
    return dt.datetime(1970, 1, 1) + dt.timedelta(seconds=seconds_since_1970)


def _may_be_swapped(at: float) -> bool:
    return not math.isnan(at) and _day_of(at).month != _day_of(at).day <= 12


def _refuse_unreal(column: Column, dates: Floats, latest: float, usual_start: float) -> None:
    distinct = np.unique(dates)
    steps = np.diff(distinct) / _YEAR
    # A real date has neighbours. One that stands in for "unknown", or has the wrong century, has none.
    days = np.datetime_as_string(distinct[:3].astype("datetime64[s]"), "D").tolist()
    is_round = [day.endswith(_STAND_IN_DAYS) for day in days]
    made_up = is_round.index(False) if len(distinct) > 4 and not all(is_round) else 0
    # So has a mistyped year, which leaves a gap that is longer than the first half of the other dates take.
    is_mistyped = (steps > 5) & (steps * _YEAR > np.median(distinct) - distinct[1:])
    is_early = np.arange(len(steps)) < (len(distinct) // 20)
    apart = distinct[:-1][(steps > np.where(np.arange(len(steps)) < made_up, 8, 45)) | (is_mistyped & is_early)]
    unreal = (dates > latest) | (np.abs(dates - usual_start) > 125 * _YEAR)
    problem = "has dates in the future, or centuries from the others"
    remedy: list[str | Keyword] = ["Correct them, with four-digit years."]
    if not unreal.any() and len(apart):
        unreal = dates <= apart.max()
        problem = "has dates that lie many years before all the others"
        remedy += [" If they are correct, calculate the follow-up in your sheet, and give ", Keyword("time"), "."]
    if unreal.any() and column.role == "cutoff":
        raise refusal(
            "cutoff", "is in the future, or far from the other dates. Give the day on which follow-up closed."
        )
    if unreal.any():
        raise column.fault(unreal, problem, *remedy, *if_placeholder(column, unreal))
