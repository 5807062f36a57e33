"""A CSV file or a workbook as rows of cells, and the table that the named columns pick out of it."""

import codecs
import csv
import fnmatch
import io
import math
import os
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

import charset_normalizer
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from course_lib.checks import InputError
from course_lib.cohort.columns import label_key, listing

MAX_BYTES = 300_000_000
MAX_CELLS = 20_000_000
HEADER_WITHIN = 100
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")

# With every code page to choose from, the few accents in a table of numbers are too little to go on.
_ENCODINGS = ["utf_16", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DIMENSION = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_SUMMARY_ROW = re.compile(r"(grand )?(totals?|sum|mean|average|median):?")

Row = Sequence[Any]


def _as_name(cell: Any) -> str:
    return " ".join(str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).split())


def name_key(name: Any) -> str:
    """What two spellings of one column's or sheet's name share."""
    return unicodedata.normalize("NFKC", _as_name(name)).casefold()


def find_column(header: Row, name: Any) -> int:
    """The place of the one column called `name`. Capitals and spaces count only to tell two apart."""
    places = [place for place, cell in enumerate(header) if name_key(cell) == name_key(name)]
    if len(places) > 1:
        places = [place for place in places if header[place] == name] or places
    if len(places) > 1:
        raise InputError(f"There are {len(places)} columns called {name!r}. Give each its own name.")
    if not places:
        raise InputError(f"There is no column called {name!r}. The columns are {listing(_filled(header), 40)}.")
    return places[0]


def _filled(row: Row) -> list[Any]:
    return [cell for cell in row if str(cell).strip()]


@dataclass
class Sheet:
    """A sheet of a workbook, which has a name, or a text file as one separator splits it."""

    rows: Callable[..., Iterator[Row]]
    name: str | None = None
    separator: str | None = None
    encoding: str | None = None

    @cached_property
    def top(self) -> list[Row]:
        """The rows among which the header must be."""
        rows: list[Row] = []
        with suppress(csv.Error):  # If this separator is the right one, reading the table reports it.
            rows.extend(islice(self.rows(), HEADER_WITHIN))
        return rows


@dataclass
class Header:
    """The row of a sheet that names the columns. Its `number` is the spreadsheet's, which starts at 1."""

    sheet: Sheet
    number: int
    cells: Row

    @property
    def names(self) -> list[str]:
        """The names of the columns that have one."""
        return [_as_name(cell) for cell in _filled(self.cells)]

    def columns(self, names: Sequence[Any]) -> list[pd.Series]:
        """The named columns, indexed by row number. Only rows that are wholly empty are left out."""
        places = [find_column(self.cells, name) for name in names]
        pick, width = itemgetter(*places, places[0]), len(self.cells)  # With one place it would not give a tuple.
        cells: list[Any] = []
        empty, last, number = [], self.cells, 0
        try:
            for number, row in enumerate(self.sheet.rows(strict=True), 1):
                if number <= self.number:
                    continue
                if len(row) != width:
                    row = self._fitted(row, number)
                picked = pick(row)
                if str(picked[0]).strip() or _filled(row):
                    cells += picked
                    last = row
                else:
                    empty.append(number)
        except csv.Error as error:
            raise InputError(
                f"A quotation mark in row {number + 1} is misplaced or never closed ({error}). Correct it."
            ) from None
        if not cells:
            raise InputError(f"There are no patients: every row below the header, row {self.number}, is empty.")
        table = np.fromiter(cells, object, len(cells)).reshape(-1, len(places) + 1)
        index = pd.RangeIndex(self.number + 1, number + 1).difference(empty)
        self._refuse_footer(last, index[-1], len(names))
        return [
            pd.Series(table[:, i], index, dtype=object, name=_as_name(self.cells[place]))
            for i, place in enumerate(places)
        ]

    def _fitted(self, row: Row, number: int) -> Row:
        if _filled(row[len(self.cells) :]):
            raise InputError(
                f"There are more cells in row {number} ({len(row)}) than in the header ({len(self.cells)}), so its "
                f"values may be in the wrong columns. Put quotes around any value that holds {self.sheet.separator!r}."
            )
        return [*row, *[""] * (len(self.cells) - len(row))]

    def _refuse_footer(self, last: Row, number: int, needed: int) -> None:
        first, *others = _filled(last)
        # A lone number is a patient with gaps, and Cohort names every such row.
        if not others and needed > 1 and isinstance(label_key(first), str):
            raise InputError(
                f"The last row, row {number}, holds only {first!r:.60}. If it is a note, delete it. If it is a "
                f"patient, fill in the missing values under {listing(self.names)}."
            )
        # "Total" is also a kind of gastrectomy. Then other rows have it too.
        if _SUMMARY_ROW.fullmatch(name_key(first)) and sum(first in row for row in self.sheet.top[self.number :]) < 2:
            raise InputError(f"The last row, row {number}, begins {first!r}: a summary, not a patient. Delete it.")


def open_sheets(
    source: str | os.PathLike[str] | BinaryIO, sheet: Any = None, encoding: Any = None, expected: Iterable[Any] = ()
) -> list[Sheet]:
    """The sheets that may hold the table: the one asked for, a workbook's visible ones, or a text's splittings.

    `expected` are names and labels that the user says are in the file.
    """
    content = _content(source)
    if content.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook_sheets(content, sheet)
    if sheet is not None:
        raise InputError(f"This is a text file, which has no sheets. Leave out sheet={sheet!r}.")
    try:
        content.decode(encoding := encoding or _encoding_of(content, expected))
    except (LookupError, UnicodeError):
        raise InputError(f"The file cannot be read with encoding={encoding!r}. Check that name.") from None
    return [Sheet(partial(_text_rows, content, encoding, sign), None, sign, encoding) for sign in ",;\t|"]


def find_header(sheets: list[Sheet], names: Sequence[Any] = ()) -> Header:
    """The first row that holds every name. Failing that, the row most like a header, to offer its names instead."""
    wanted = {name_key(name) for name in names}

    def likeness(header: Header) -> tuple[int, int]:
        keys = {name_key(cell) for cell in header.cells}
        words = sum(key[:1].isalpha() for key in keys)
        return (len(wanted), 0) if wanted and wanted <= keys else (len(wanted & keys), words)

    rows = [Header(sheet, i, row) for sheet in sheets for i, row in enumerate(sheet.top, 1) if _filled(row)]
    if not rows:
        raise InputError(f"The file is empty, at least in the first {HEADER_WITHIN} rows, where the header must be.")
    holding = list(dict.fromkeys(row.sheet.name for row in rows if wanted and likeness(row)[0] == len(wanted)))
    if len(holding) > 1:
        raise InputError(f"The sheets {listing(holding)} all have these columns. Choose one with sheet=.")
    return max(rows, key=likeness)


def _content(source: Any) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.exists():
            raise InputError(f"There is no file {str(path)!r}. Check its name, and the folder: {path.resolve().parent}")
        if path.is_dir():
            raise InputError(f"{str(path)!r} is a folder. Name a CSV or Excel file in it.")
        _check_size(path.stat().st_size, "The file is")
        with path.open("rb") as file:
            return _content(file)
    if not hasattr(source, "read"):
        raise InputError(f"Give the name of a CSV or Excel file, or a DataFrame, not a {type(source).__name__}.")
    content = source.read(MAX_BYTES + 1)
    _check_size(len(content), "The file is at least")
    return content.encode() if isinstance(content, str) else content


def _check_size(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{subject} {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save only the columns that you need, as CSV."
        )


def _encoding_of(content: bytes, expected: Iterable[Any]) -> str:
    words = [name_key(word) for word in expected]

    def doubt(match: charset_normalizer.CharsetMatch) -> tuple[int, float, bool]:
        # Matches come ranked as prose, where "Décédé" looks unlikely. But the right reading holds the user's
        # own words, and a tie is likeliest Western.
        top = name_key(content[:100_000].decode(match.encoding, "ignore"))
        return sum(word not in top for word in words), match.chaos, match.encoding != "cp1252"

    # No file is valid UTF-8 by accident, so then the others need not be tried.
    among = partial(charset_normalizer.from_bytes, content, threshold=math.inf)
    matches = among(cp_isolation=["utf_8"]) or among(cp_isolation=_ENCODINGS)
    if not matches:
        raise InputError(
            "The file is neither an Excel workbook nor text in a usual encoding. "
            "Save it as .xlsx or as CSV UTF-8, or name its code page with encoding=."
        )
    return min(matches, key=doubt).encoding


def _text_rows(content: bytes, encoding: str, separator: str, strict: bool = False) -> Iterator[Row]:
    # Without `strict`, a quote that is never closed swallows the patients below it.
    lines = io.TextIOWrapper(io.BytesIO(content.removeprefix(codecs.BOM_UTF8)), encoding, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _workbook_sheets(content: bytes, wanted: Any) -> list[Sheet]:
    try:
        if content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                _check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
                _check_reach(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if wanted is None:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        elif not (names := [name for name in book.sheet_names if name_key(name) == name_key(wanted)]):
            raise InputError(f"There is no sheet called {wanted!r}. The sheets are {listing(book.sheet_names, 40)}.")
        # The warning is of a new default for merged cells, which are not used here.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            grids = {name: book.get_sheet_by_name(name) for name in names}
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"The workbook cannot be read ({error}). Open it in Excel, and save the patients' table alone, "
            "with no password, as .xlsx or CSV."
        ) from None
    return [Sheet(partial(_workbook_rows, grid), name) for name, grid in grids.items() if grid.end]


def _check_reach(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell in a far corner would use up all memory."""

    def cells(addresses: Iterator[re.Match[bytes]]) -> int:
        rows, letters = 0, b""
        for address in addresses:
            rows, letters = max(rows, int(address[2])), max(letters, address[1].rjust(3, b"@"))
        return rows * reduce(lambda column, letter: 26 * column + letter - ord("@"), letters, 0)

    for name in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
        with archive.open(name) as part:
            stated = cells(_DIMENSION.finditer(part.read(4096)))
        # The stated size counts cells that are only formatted, so it can clear a sheet but not condemn it.
        if not 0 < stated <= MAX_CELLS and (used := cells(_FILLED_CELL.finditer(archive.read(name)))) > MAX_CELLS:
            raise InputError(
                f"A sheet spans {used:,} cells, and the limit is {MAX_CELLS:,}. "
                "Delete any stray cell far from the table, or save the columns that you need as CSV."
            )


def _workbook_rows(grid: Any, strict: bool = False) -> Iterator[Row]:
    return grid.iter_rows()
