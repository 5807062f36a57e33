"""Follow-up, from columns of times or of dates, as numbers."""

import datetime as dt
from typing import Any, NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Keyword, listing, quote
from course_lib.cohort.columns import Column
from course_lib.own_data.columns.cells import altered, taken
from course_lib.own_data.columns.description import LIMIT
from course_lib.own_data.columns.numerals import Spelling
from course_lib.own_data.columns.units import without_time_unit
from course_lib.own_data.reading.date_columns import DAY, read_dates
from course_lib.own_data.reading.dates import is_date
from course_lib.own_data.reading.options import DAYS_IN


def counting_unit(unit: Any) -> str:
    """The unit in which to count the time between two dates."""
    name = "days" if unit is None else str(unit).strip().lower().removesuffix("s") + "s"
    if name not in DAYS_IN:
        raise InputError("Dates cannot be turned into ", Keyword("unit", unit), f". Choose one of {listing(DAYS_IN)}.")
    return name


def from_times(columns: list[Column], usable: Flags, spelling: Spelling) -> Floats:
    """For each column, the follow-up of the patients for whom it is `usable`. The others have NaN."""
    times = np.full(usable.shape, np.nan)
    for time, column, rows in zip(times, columns, usable, strict=True):
        if rows.any():
            time[rows] = _times(duration(column if rows.all() else taken(column, rows), spelling))
    return times


def _times(column: Column) -> Floats:
    try:
        return column.times()
    except InputError as error:
        if not any(LIMIT.match(str(cell)) for cell in column.values[np.isin(column.rows, error.rows or [])]):
            raise
        remedy = " A value such as 24+ or >24 usually means censored at 24. Write 24, and check that patient's status."
        raise error.within("", remedy) from None


def refuse_serial_dates(column: Column) -> None:
    """Refuse the days since 1900 that a formula gives when it subtracts an empty date."""
    time = column.values
    suspect = (time > 36_000) & (time < 50_000)
    if (~suspect).sum() >= 8 and (unreal := suspect & (time > 5 * time[~suspect].max())).any():
        remedy = "A formula gives such a value when a date is empty. Correct them, or empty those cells."
        raise column.fault(unreal, "has values far above all the others, which cannot be real follow-up", remedy)


def duration(column: Column, spelling: Spelling) -> Column:
    """A column of lengths of time, as numbers."""
    first = column.values[0]
    if is_date(first):
        raise column.error(
            "holds calendar dates, but follow-up is a duration. Name two columns of dates instead, with ",
            *(Keyword("start"), " and ", Keyword("end")),
            ". If they are numbers that Excel shows as dates, format them as numbers.",
        )
    if not isinstance(first, dt.timedelta | np.timedelta64 | dt.time):
        return spelling.numbers(without_time_unit(column, spelling.unit))
    if spelling.unit is None:
        remedy = "holds durations, such as 36:00 in the format [h]:mm. Say in which unit to count them, with "
        raise column.error(remedy, Keyword("unit"), ".")
    cells = column.values.astype("timedelta64[us]").tolist() if column.values.dtype.kind == "m" else column.values
    if (odd := np.array([not isinstance(cell, dt.timedelta) for cell in cells])).any():
        raise column.fault(
            odd, "has cells that are not durations", "Give them all the format [h]:mm, or write numbers."
        )
    days = np.array([cell.total_seconds() / DAY for cell in cells])
    return altered(column, values=days / DAYS_IN[counting_unit(spelling.unit)])


class Dated(NamedTuple):
    """Follow-up between dates: to each end, as `from_times` gives it, and to any late entry."""

    times: Floats
    entry: Floats | None
    notes: list[str]


def from_dates(
    start: Column, ends: list[Column], usable: Flags, cutoff: Any, entry: Column | None, spelling: Spelling
) -> Dated:
    """The time from each patient's start to each end that is `usable`, and to any `entry` date."""
    columns = [taken(end, rows) for end, rows in zip(ends, usable, strict=False)]
    if cutoff is not None:
        if not is_date(cutoff):
            raise InputError(Keyword("cutoff", cutoff), " is not a date. Write it as 2022-06-30.")
        cutoffs = np.full(usable[-1].sum(), cutoff, object)
        columns.append(altered(taken(ends[0], usable[-1]), values=cutoffs, role="cutoff"))
    wanted = usable
    if entry is not None:
        columns.append(entry)
        wanted = np.vstack([usable, np.ones(usable.shape[1], bool)])
    places = np.flatnonzero(wanted.any(axis=1))
    (began, *later), order = read_dates(
        [start, *(columns[p] for p in places)], list(wanted[places]), spelling.date_order
    )

    dates = np.full(wanted.shape, np.nan)
    for place, given in zip(places, later, strict=True):
        own_start = began[wanted[place]]
        # A date with no time of day is not before a time on that same day.
        found = np.where(given == own_start // DAY * DAY, own_start, given)
        if (early := found < own_start).any():
            problem = f"has dates before those in {quote(start.name)}, so that follow-up is negative"
            raise columns[place].fault(
                early,
                problem,
                "Correct the dates in either column, with four-digit years. If day and month were swapped, check the "
                "other rows too.",
            )
        dates[place, wanted[place]] = found
    notes = [f"Dates were read {order}."] if order else []
    if cutoff is not None and usable[-1].any():
        late = (dates[: len(ends)] >= np.nanmax(dates[len(ends)]) + DAY).any(axis=0).sum()
        notes += [f"{late:,} of the end dates are later than the cut-off, and were kept as they are."] if late else []
    times = (dates - began) / DAY / DAYS_IN[counting_unit(spelling.unit)]
    return Dated(times[: len(usable)], None if entry is None else times[-1], notes)
