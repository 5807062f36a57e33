"""`read_cohort`: a file or a DataFrame in, a Cohort that knows its source out."""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from course_lib.checks import InputError, Keyword, listing
from course_lib.cohort import Cohort
from course_lib.cohort.columns import as_list
from course_lib.own_data.agreement import Evidence, compare, with_clue
from course_lib.own_data.columns.cells import as_name, is_filled, name_key
from course_lib.own_data.reading.naming import named_columns
from course_lib.own_data.reading.opening import open_file
from course_lib.own_data.reading.reader import Reader
from course_lib.own_data.reading.rows import column_of
from course_lib.own_data.reading.source import Concern, Source
from course_lib.own_data.reading.tables import FrameTable, Table


def read_cohort(
    source: Any,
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
    cutoff: Any = None,
    competing_value: Any = None,
    order: Any = None,
    covariates: Any = None,
    entry: Any = None,
    id: Any = None,
    where: Mapping[Any, Any] | None = None,
    missing: str | None = None,
    hidden_rows: str | None = None,
    last_row: int | None = None,
    count: Any = None,
    sheet: str | None = None,
    date_order: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    also: Sequence[Any] = (),
    categorical: Any = None,
    numeric: Any = None,
    unknown: Mapping[Any, Any] | None = None,
    known: Mapping[Any, Any] | None = None,
    synonyms: Mapping[Any, Any] | None = None,
    rename: Mapping[Any, Any] | None = None,
    sampling_weight: Any = None,
    landmark: float | None = None,
    trust: str | None = None,
    repeats: str | None = None,
    checked: Any = None,
) -> Cohort:
    """Read a table with one row for each patient. The cohort's `.source` says what was read.

    The header is the row that holds the columns named here, whatever their capitals and spaces. Empty rows are passed
    over. Anything else that cannot be used is an error that gives its row, and the keyword that settles it.
    docs/reading-files.md has every keyword and rule.

    Args:
        source: A CSV, TSV or Excel file, by name or opened, or a pandas or polars DataFrame.
        time, event, group, score, entry, covariates: Names of columns. See `Cohort` for what they hold.
        start, end: Columns of dates, in place of `time`. Of several times or ends, the status decides which counts.
        categorical: Covariates that hold categories: {"Site": "Leeds"} names the reference; a list takes the commonest.
        numeric: Covariates whose few values are measurements, and not codes.
        unknown, known: The values that mean "not known", as in {"Age": 999}, and those that only look as if they do.
        synonyms: Labels to merge with those that they look like: {"Sex": ["M", "F"]} beside Male and Female.
        sampling_weight: The column that says how many patients in the population each one represents.
        checked: Columns that disagree with the analysis, although the analysis is correct.
        also: More columns of numbers, such as predicted risks, for `.source.numbers(name)`.

    >>> sheet = b"Months,Status\\n2,Dead\\n3,Alive\\n,\\n5,\\n6,Dead"
    >>> cohort = read_cohort(sheet, time="Months", event="Status", event_value="Dead", missing="exclude")
    >>> cohort.series(), cohort.source.excluded
    ('2 3+ 6', {"with a missing value in 'Status'": 1})
    """
    given = dict(locals())
    names = named_columns(given)
    encoding = str(encoding) if encoding else None
    file = None if hasattr(source, "__len__") and hasattr(source, "columns") else open_file(source)
    # The cohort keeps the means to read more columns later. A DataFrame may have changed by then.
    reopen: Callable[[], Table] = (
        partial(file.table, sheet, encoding, [name for listed in names.values() for name in listed])
        if file
        else partial(FrameTable, copy.copy(source))
    )
    table = reopen()
    try:
        reader, concerns = _read(table, names, given)
    except InputError as error:
        if (
            encoding
            or (table.encoding or "utf").lower().startswith("utf")
            or all(str(v).isascii() for v in error.values)
        ):
            raise
        remedy = f" The file was read as {table.encoding}. If its letters look wrong, save it as CSV UTF-8, or give "
        raise error.within("", remedy, Keyword("encoding"), ", such as cp1252 for Western Europe.") from None
    if checked_columns := as_list(checked):
        reader.notes.append(f"Any disagreement with {listing(checked_columns)} was accepted as checked.")
    about_rows = given | {"source": None, "where": {name: as_list(kept) for name, kept in (where or {}).items()}}
    unused = [cell for place, cell in enumerate(table.header) if place not in reader.used]
    vars(reader.cohort)["source"] = Source(
        file=file.name if file else None,
        path=file.path if file else None,
        sheet=table.sheet,
        encoding=table.encoding,
        separator=table.separator,
        header_row=table.header_row,
        columns={key: tuple(as_name(table.header[p]) for p in places) for key, places in reader.places.items()},
        unused=tuple(map(as_name, filter(is_filled, unused))),
        checked=frozenset(map(name_key, checked_columns)),
        rows=reader.rows.found,
        excluded=reader.body.excluded,
        skipped=frozenset(reader.body.skipped),
        notes=tuple(reader.notes),
        concerns=concerns,
        landmark=reader.landmark,
        everyone=reader.everyone,
        described=reader.described,
        _is_complete=reader.is_complete,
        _read_again=partial(column_of, reopen, reader.places, about_rows, reader.answers),
        _positions=reader.body.positions,
        _rows=reader.body.rows,
        _spelling=reader.spelling,
        _also=reader.also,
    )
    return reader.cohort


def _read(table: Table, names: dict[str, list[Any]], given: dict[str, Any]) -> tuple[Reader, tuple[Concern, ...]]:
    """Read the chosen columns, and compare the result with the others."""
    reader = Reader(table, names, given)
    try:
        reader.read()
    except InputError as error:
        others = [each for each in reader.questions() if each.column != error.column]
        raise with_clue(error, reader.body, reader.used).followed_by(others) from None
    return reader, () if "count" in names else compare(Evidence(table, reader, given))
