"""Finding the row that names the columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from course_lib.checks import InputError, Keyword, listing, quote
from course_lib.own_data.columns.cells import (
    HEADER_WITHIN,
    Row,
    as_name,
    is_filled,
    is_gap,
    is_gap_or_unknown,
    name_key,
    words,
)
from course_lib.own_data.reading.dates import is_date
from course_lib.own_data.reading.sheet import Sheet
from course_lib.typed import MARKS, plain

_COLUMNS_JUDGED = 60
_HEADER_LINES = 5
_FEWEST_PATIENTS = 3
_RULE = re.compile(r"[-–—=_+:\s]+")
JOINING_SHEETS = (
    "To analyse them together, copy them into one sheet with the same headings, units and codes, and add a column "
    "'Source' that names each row's sheet."
)


def is_measure(cell: Any) -> bool:
    """Whether a cell holds a number or a date, as a heading seldom does."""
    return not isinstance(cell, str) or any(plain(cell, mark) for mark in MARKS) or is_date(cell)


def is_wording(cell: Any) -> bool:
    """Whether a cell holds words, and is neither a value nor a gap."""
    return not is_measure(cell) and not is_gap_or_unknown(cell) and not cell.strip().lstrip("<>=~ ")[:1].isdigit()


def more_header_lines(sample: list[Row]) -> int:
    """How many of the first rows continue the header, with labels, codes or units.

    Such a row has words above a column of numbers or dates, no number of its own, and no value that patients have.
    """
    for number, row in enumerate(sample[:_HEADER_LINES]):
        below = list(zip(*sample[number + 1 :], strict=True))
        if str(row[0]).startswith("#") and not is_gap(row[0]) and not str(sample[-1][0]).startswith("#"):
            continue  # A comment.
        if _RULE.fullmatch("".join(map(str, row))):
            continue
        if len(sample) - number <= _HEADER_LINES or any(map(is_measure, row)):
            return number
        cells = [(cell, column) for cell, column in zip(row, below, strict=True) if not is_gap_or_unknown(cell)]
        labels_numbers = any(is_wording(cell) and any(map(is_measure, column[-5:])) for cell, column in cells)
        if not labels_numbers or any(cell in column[_HEADER_LINES - 1 :] for cell, column in cells):
            return number
    return _HEADER_LINES


def find_column(header: Row, name: Any, keyword: str | None = None) -> int:
    """The place of the one column called `name`. Capitals and spaces count only to tell two apart."""
    key = name_key(name)
    places = [place for place, cell in enumerate(header) if name_key(cell) == key]
    if len(places) > 1:
        places = [place for place in places if header[place] == name] or places
    if len(places) > 1:
        message = f"There are {len(places)} columns called {quote(name)}. Give each its own name."
        raise InputError(message, keyword=keyword, column=name)
    if not places:
        names = [as_name(cell) for cell in header if is_filled(cell)]
        message = f"There is no column called {quote(name)}. The columns are {listing(names, 40)}."
        raise InputError(message, keyword=keyword, column=name, values=names)
    return places[0]


def find_header(sheets: list[Sheet], names: Sequence[Any]) -> tuple[Sheet, int]:
    """The sheet and number of the first row that holds every name. Failing that, of the row most like a header."""
    wanted = {name_key(name) for name in names}

    def held(row: Row) -> int:
        return len(wanted.intersection(map(name_key, row))) if wanted else 0

    holding: dict[str | None, tuple[Sheet, int]] = {}
    for sheet in sheets if wanted else []:
        for number, row in enumerate(sheet.top if sheet.name not in holding else [], 1):
            if held(row) == len(wanted):
                holding[sheet.name] = sheet, number
                break
    if len(holding) > 1:
        problem = f"The sheets {listing(holding)} all have these columns. "
        remedy = f"{JOINING_SHEETS} Otherwise, choose one with "
        raise InputError(problem, remedy, Keyword("sheet"), ".", values=holding)
    if holding:
        return holding.popitem()[1]
    for sheet in sheets:
        for number, (upper, lower) in enumerate(pairwise(sheet.top), 1):
            if wanted and held([*upper, *lower]) == len(wanted) and not any(map(is_measure, lower)):
                raise InputError(
                    f"Some of your columns are named in row {number}, and others in row {number + 1}. "
                    "Give every column its own heading in one row."
                )
    ranks = {
        (sheet, number): (held(sheet.top[number - 1]) if likeness[0] > 0 else 0, *likeness)
        for sheet in sheets
        for number, likeness in _likeness(sheet).items()
    }
    if not ranks:
        raise InputError(f"The file is empty, at least in the first {HEADER_WITHIN} rows, where the header must be.")
    return max(ranks, key=ranks.__getitem__)


def sheets_like(sheet: Sheet, header: int, sheets: list[Sheet], names: Sequence[Any]) -> list[str | None]:
    """The other sheets that seem to hold more patients, by most of the `names`, most of the headings, or their rows."""
    others = [other for other in sheets if other.name != sheet.name]
    if not others:
        return []
    headings = [{words(name) for name in each} - {""} for each in (names, sheet.top[header - 1])]
    pattern = _usual_pattern(sheet.top[header:], 2)

    def is_header(row: Row) -> bool:
        found = set(map(words, row))
        return any(len(found & each) > max(1, len(each) / 2) for each in headings)

    def is_alike(rows: list[Row]) -> bool:
        number = next((number for number, row in enumerate(rows, 1) if is_header(row)), len(rows))
        return bool(_usual_pattern(rows[number:], 1)) or (len(pattern) > 2 and _usual_pattern(rows, 2) == pattern)

    return [other.name for other in others if is_alike(other.top)]


def _usual_pattern(rows: list[Row], fewest: int) -> tuple[bool, ...]:
    """Which cells hold words, in most rows that have at least `fewest` numbers or dates. Empty if such rows are few."""
    data = [row[:_COLUMNS_JUDGED] for row in rows if sum(map(is_measure, row[:_COLUMNS_JUDGED])) >= fewest]
    patterns = Counter(tuple(map(is_wording, row)) for row in data)
    return patterns.most_common(1)[0][0] if len(data) >= _FEWEST_PATIENTS else ()


def _likeness(sheet: Sheet) -> dict[int, tuple[int, bool, bool, int]]:
    """For each filled row, how like a header it is. Titles, notes and patients all lack something.

    A heading is text, stands over a column of values, and is not itself one of them.
    """
    rows = {number: row[:_COLUMNS_JUDGED] for number, row in enumerate(sheet.top, 1) if any(map(is_filled, row))}
    # A heading that holds another separator shows that this one is wrong.
    unsplit = re.compile({None: "(?!)", " ": "[,;|]"}.get(sheet.separator, r"[;\t|]"))
    below: Counter[tuple[int, str]] = Counter()
    filled: Counter[int] = Counter()
    counted: set[tuple[str, ...]] = set()
    widths: Counter[int] = Counter()
    likeness, data_next = {}, False
    for number, row in reversed(rows.items()):
        keys = tuple(map(name_key, row))
        measures = {place for place, cell in enumerate(row) if is_measure(cell)}
        headings = [
            place
            for place, key in enumerate(keys)
            if place not in measures and not is_gap(key) and not unsplit.search(str(row[place]))
            if below[place, key] <= (keys in counted) and filled[place] * 4 > len(counted)
        ]
        # Any title falls into words, so spaces separate only where the rows below are as wide.
        fits = sheet.separator != " " or (widths[len(row)] + widths[len(row) + 1]) * 2 > widths.total()
        is_comment = keys[0].startswith("#")
        score = (len(headings) - len(measures) // 2) if fits else -len(row)
        likeness[number] = score, not is_comment, data_next, len(counted)
        if keys not in counted:
            counted.add(keys)
            below.update(enumerate(keys))
            filled.update(place for place, key in enumerate(keys) if key)
        widths[len(row)] += 1
        data_next = bool(measures)
    return dict(reversed(likeness.items()))
