"""Cells, rows and columns, and the limits on how many are read."""

import copy
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, InputError
from course_lib.cohort.columns import Column, is_missing, is_unknown

MAX_BYTES = 300_000_000
MAX_ROWS = 5_000_000
MAX_CELLS = 25_000_000
HEADER_WITHIN = 100

Row = Sequence[Any]

# Such as #DIV/0!, #NAME? and #WERT!, in any language; LibreOffice writes Err:502.
_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]|#(N/[ABD]|NV|VALUE|REF|NUM)|Err:\d+|###+")
_BLANK = re.compile(r"\(?blank(s|\(s\))?\)?|\(?empty\)?")
# The marks that make a long number easier to read. Beside a single digit, they tell 1-11 from 11-1.
_GROUPING = re.compile(r"(?<=\d\d)[-_/.](?=\d\d)")
# What an id may gain or lose: padding after its letters, leading zeros, and the decimal of a number cell.
_PADDING = re.compile(r"(?<=[^\W\d_])[-_/.#0]+(?=\d)|^0+(?=\d)|\.0$")
_ALTERNATIVES = re.compile(r"(?<=\w\w)\s*(?:[/;,]| or )\s*(?=\w\w)")


def as_name(cell: Any) -> str:
    """A heading as the user sees it."""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return " ".join(text.replace("\ufeff", "").split())


def without_midnight(cell: Any) -> Any:
    """A date cell as the user sees it. Any other cell is unchanged."""
    return str(cell).removesuffix(" 00:00:00") if str(cell).endswith(" 00:00:00") else cell


def cells_of(column: Column) -> NDArray[Any]:
    """A column's values, with any dates in microseconds. Finer ones would become whole numbers in Python."""
    return column.values.astype("datetime64[us]") if column.values.dtype.kind == "M" else column.values


def name_key(name: Any) -> str:
    """What two spellings of one column's or sheet's name share."""
    return unicodedata.normalize("NFKC", as_name(name)).casefold()


def id_key(cell: Any) -> str:
    """What two spellings of one patient's id share.

    >>> id_key("LC-016"), id_key("lc 16"), id_key("1-11"), id_key("00430"), id_key(430.0)
    ('lc16', 'lc16', '1-11', '430', '430')
    >>> id_key("796-4938"), id_key("00.12.34")
    ('7964938', '1234')
    """
    ungrouped = _GROUPING.sub("", "".join(str(cell).split()))
    return _PADDING.sub("", ungrouped).casefold()


def are_more_ids(cells: NDArray[Any], ids: NDArray[Any]) -> bool:
    """Whether cells have the pattern of these ids, apart from punctuation, or continue their numbering."""

    def forms(some: NDArray[Any]) -> set[str]:
        bare = (re.sub(r"[-_/.# ]", "", as_name(cell)).casefold() for cell in some.tolist())
        return {re.sub(r"0*[1-9]\d*", "1", text) for text in bare}

    numbers = [int(re.sub(r"\D", "", as_name(cell))[-15:] or 0) for cell in [ids[-1], *cells]]
    return bool((np.diff(numbers) == 1).all()) or forms(cells) <= forms(ids)


def is_heading_among(row: Row, others: Sequence[Row]) -> bool:
    """Whether a row's only cell is plainly unlike the rest of its column, and so is no patient's id or name.

    >>> [is_heading_among([cell, ""], [["AB", 3], ["CD", 5]]) for cell in ("-- Leeds --", "Year 2016", "Jo O'Neil")]
    [True, True, False]
    """
    place = next(place for place, cell in enumerate(row) if is_filled(cell))
    if is_gap_or_unknown(row[place]):
        return False
    text = as_name(row[place])
    has_digits = {bool(re.search(r"\d", str(other[place]))) for other in others if is_filled(other[place])}
    return bool(re.match(r"[-=*_~]{2}", text)) or has_digits == {not re.search(r"\d", text)}


def words(name: Any) -> str:
    """A name as plain words.

    >>> words("cases.submitter_id"), words("PatientID")
    ('cases submitter id', 'patient id')
    >>> words("DoD"), words("D.O.B.")
    ('dod', 'dob')
    """
    text = re.sub(r"\b(?:[A-Z]o[A-Z]\b|(?:[A-Za-z]\.){2,}[A-Za-z]?\b)", _as_one_word, str(name)[:200])
    return " ".join(re.findall(r"[^\W_]+", name_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))))


def _as_one_word(initials: re.Match[str]) -> str:
    return initials[0].replace(".", "").lower()


def is_filled(cell: Any) -> bool:
    """Whether a cell shows anything at all."""
    return bool(str(cell).strip())


def is_error(cell: Any) -> bool:
    """Whether a cell shows a formula's failure."""
    return bool(_ERROR.fullmatch(str(cell).strip()))


def is_gap(cell: Any) -> bool:
    """Whether a cell has no value: it is empty, holds a sign such as NA, or shows an error."""
    return is_missing(cell) or is_error(cell)


def says_unknown(cell: Any) -> bool:
    """Whether a cell says in words that its value is not known, and says nothing else.

    >>> [says_unknown(cell) for cell in ("Unknown/not stated", "Blank(s)", "No/Unknown", "Unknown primary")]
    [True, True, False, False]
    """
    text = str(cell)[:200].strip().casefold()
    if _BLANK.fullmatch(text):
        return True
    if not is_unknown(text) or "unknown primary" in text:
        return False
    # A registry's "No/Unknown" holds everyone who was not treated.
    return all(map(is_unknown, _ALTERNATIVES.split(text)))


def is_gap_or_unknown(cell: Any) -> bool:
    """Whether a cell has no value, or says in words that it has none."""
    return is_gap(cell) or says_unknown(cell)


def altered(column: Column, **changes: Any) -> Column:
    """The column with other values, rows or another role. Its name and its categories stay."""
    result = copy.copy(column)
    vars(result).update({"index": None} | changes)
    return result


def taken(column: Column, which: NDArray[Any]) -> Column:
    """Some of a column's rows."""
    return altered(
        column, values=column.values[which], rows=np.asarray(column.rows)[which] if column.rows is not None else None
    )


def rows_with(values: NDArray[Any], test: Callable[[str], bool]) -> Flags:
    """Where a column holds a kind of gap. Each different cell is tested once, and no measurement is."""
    found = np.zeros(len(values), bool)
    if values.dtype.kind not in "OU":
        return np.isnan(values) & test("nan") if values.dtype.kind in "fmM" else found
    asked: Any = slice(None)
    if len(set(map(str, values[:8000].tolist()))) > 5000:
        starts = values.astype("U2").view(np.uint32).reshape(-1, 2)
        is_digit = (starts >= ord("0")) & (starts <= ord("9"))
        asked = ~(is_digit[:, 0] | is_digit[:, 1])
    cells = values[asked].tolist()
    try:
        distinct = set(cells)
    except TypeError:
        raise InputError("A column holds lists inside its cells. Give one value for each patient.") from None
    if passed := {cell for cell in distinct if test("" if cell is None else str(cell))}:
        found[asked] = np.fromiter(map(passed.__contains__, cells), bool, len(cells))
    return found


def check_size(size: int, subject: str) -> None:
    """Refuse too many bytes."""
    if size > MAX_BYTES:
        raise InputError(
            f"{subject} {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save only the columns that you need, as a CSV file."
        )


def check_rows(rows: int, columns: int = 1) -> None:
    """Refuse more rows, or more cells in the columns that are read, than memory is sure to hold."""
    if rows > MAX_ROWS:
        raise InputError(f"There are {rows:,} rows, and the limit is {MAX_ROWS:,}. Save only the rows that you need.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The {columns} columns to be read have {rows * columns:,} cells, and the limit is {MAX_CELLS:,}. "
            "Name fewer columns, or save fewer rows."
        )
