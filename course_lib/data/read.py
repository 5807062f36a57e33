"""From a spreadsheet to a Cohort."""

import os
from typing import Any, BinaryIO

import pandas as pd

from course_lib.checks import InputError
from course_lib.cohort.columns import as_list
from course_lib.cohort import Cohort
from course_lib.cohort.columns import Column
from course_lib.data.dates import date_unit, is_date, time_between
from course_lib.data.numerals import plain_numbers
from course_lib.data.sheets import find_column, find_header, open_sheets


def read_cohort(
    source: str | os.PathLike[str] | BinaryIO | pd.DataFrame,
    time: Any = None,
    event: Any = None,
    group: Any = None,
    score: Any = None,
    event_value: Any = None,
    reference: Any = None,
    unit: str | None = None,
    censored_value: Any = None,
    *,
    start: Any = None,
    end: Any = None,
    sheet: str | None = None,
    date_order: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Cohort:
    """Read a table with one row for each patient.

    The header is the row that holds the columns named here, whatever their capitals and spaces.
    Empty rows are passed over. Any other row that cannot be used is an error that gives its number.

    Args:
        source: A CSV, TSV or Excel file, by name or opened, or a DataFrame.
        time, event, group, score: Names of columns. See `Cohort` for what they hold.
        event_value, reference, unit, censored_value: As for `Cohort`.
        start, end: Columns of dates, in place of `time`. Follow-up is counted in `unit`, or else in days.
        sheet: The sheet's name, if several have these columns.
        date_order: "day-first", "month-first" or "year-first", if the dates could be more than one.
        decimal: "." or ",", if every number that has a mark is like 1,234.
        encoding: A text file's code page, such as "cp1250", if its accents come out wrong.

    >>> table = pd.DataFrame({"Months": [2, 3, 6], "Status": ["Dead", "Alive", "Dead"]})
    >>> read_cohort(table, time="Months", event="Status", event_value="Dead").series()
    '2 3+ 6'
    """
    roles = {"time": time, "start": start, "end": end, "event": event, "group": group, "score": score}
    names = {role: name for role, name in roles.items() if name is not None}
    _check_names(names)
    coding = {"event_value": event_value, "censored_value": censored_value, "reference": reference}

    def cohort(found: list[pd.Series], point_is_usual: bool) -> Cohort:
        columns = dict(zip(names, found, strict=True))
        for role in ("time", "score"):
            if role in columns and not pd.api.types.is_numeric_dtype(columns[role]):
                columns[role] = plain_numbers(columns[role], role, decimal, point_is_usual)
        if time is None:
            follow_up = time_between(columns.pop("start"), columns.pop("end"), date_unit(unit), date_order)
            return Cohort(follow_up, **columns, **coding, unit=date_unit(unit))
        if any(map(is_date, columns["time"].head(1))):
            raise InputError(
                f"{Column(columns['time'], 'time')} holds calendar dates, but follow-up is a duration. "
                "Name two columns of dates instead, with start= and end=."
            )
        return Cohort(**columns, **coding, unit=unit)

    if isinstance(source, pd.DataFrame):
        return cohort(_frame_columns(source, list(names.values())), point_is_usual=True)
    expected = [*names.values(), *(label for given in coding.values() for label in as_list(given))]
    header = find_header(open_sheets(source, sheet, encoding, expected), list(names.values()))
    try:
        return cohort(header.columns(list(names.values())), point_is_usual=header.sheet.separator == ",")
    except InputError as error:
        read_as = header.sheet.encoding
        if encoding or not read_as or read_as.startswith("utf") or read_as == "ascii" or str(error).isascii():
            raise
        raise InputError(
            f"{error} The file was read as {read_as}. If its letters look wrong, save it as CSV UTF-8, "
            "or name its code page with encoding=."
        ) from None


def _frame_columns(frame: pd.DataFrame, names: list[Any]) -> list[pd.Series]:
    columns = [frame.iloc[:, find_column(list(frame.columns), name)] for name in names]
    if not columns[0].hasnans:
        return columns
    filled = frame.notna().any(axis=1).to_numpy()
    return [column[filled] for column in columns]


def _check_names(names: dict[str, Any]) -> None:
    if names.keys() & {"time", "start", "end"} not in ({"time"}, {"start", "end"}):
        raise InputError("Name either the column of follow-up, with time=, or two of dates, with start= and end=.")
    if "event" not in names:
        raise InputError("Name the column that says who had the event, with event=.")
    used: dict[Any, str] = {}
    for role, name in names.items():
        if not isinstance(name, str | int) or name == "":
            raise InputError(f"{role}= takes the name of a column, not {name!r:.60}.")
        if name in used and {role, used[name]} != {"group", "score"}:
            raise InputError(f"{used[name]}= and {role}= both name the column {name!r}. Each needs its own.")
        used[name] = role
