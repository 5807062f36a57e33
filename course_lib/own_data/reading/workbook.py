"""A workbook's sheets as rows of cells."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from course_lib.checks import InputError, listing, quote
from course_lib.own_data.columns.cells import HEADER_WITHIN, Row, name_key
from course_lib.own_data.reading.sheet import Sheet, Unseen, batch_size
from course_lib.own_data.reading.workbook_binary import hidden_in_xls, hidden_in_xlsb
from course_lib.own_data.reading.workbook_xml import check_reach, unseen_in

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    """Whether a file begins as a workbook does, whatever its name."""
    return content.startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, KeyError) as error:
        raise InputError(
            f"The workbook cannot be read ({error}). If it is a zip file, unpack it. Otherwise open it in Excel, "
            "and save the patients' table alone, with no password, as .xlsx or CSV."
        ) from None


class Workbook:
    """An .xlsx, .xlsm, .xlsb, .xls or .ods file."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._loaded: dict[str, tuple[Any, Any]] = {}
        with _explained():
            self._archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
            if self._archive:
                check_reach(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        tables = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self._names = [sheet.name for sheet in tables]
        self.visible = [sheet.name for sheet in tables if sheet.visible == SheetVisibleEnum.Visible]

    def sheets(self, wanted: Any) -> list[Sheet]:
        """The sheet that is asked for, or else all the visible ones."""
        names = self.visible if wanted is None else [name for name in self._names if name_key(name) == name_key(wanted)]
        if wanted is not None and not names:
            message = f"There is no sheet called {quote(wanted)}. The sheets are {listing(self._names, 40)}."
            raise InputError(message, keyword="sheet", values=self._names)
        with _explained():
            self._loaded |= {name: self._load(name) for name in names if name not in self._loaded}
            loaded = [self._loaded[name] for name in names]
            return [WorkbookSheet(grid, merged, self) for grid, merged in loaded if grid.end]

    def _load(self, name: str) -> tuple[Any, Any]:
        try:
            grid = self._book.get_sheet_by_name(name, load_merged_cells=True)
            return grid, grid.merged_cell_ranges
        except MergedCellsNotSupported:
            return self._book.get_sheet_by_name(name, load_merged_cells=False), []

    def unseen_in(self, name: str) -> Unseen:
        """What a sheet's values do not show, apart from merged cells. Columns are counted from A."""
        with _explained():
            if self._archive is None:
                return Unseen(hidden_in_xls(self._content, self._names.index(name)))
            if "xl/workbook.bin" in self._archive.namelist():
                return Unseen(hidden_in_xlsb(self._archive, self._names.index(name)))
            return unseen_in(self._archive, name)


class WorkbookSheet(Sheet):
    """One sheet, from row 1 and its first filled column. A cell that is merged down several rows is in each."""

    name: str

    def __init__(self, grid: Any, ranges: Any, book: Workbook) -> None:
        self._grid, self._book, self.name = grid, book, grid.name
        self._left = grid.start[1]
        self._merged: dict[int, list[int]] = defaultdict(list)
        for (top, left), (bottom, _) in ranges:
            if 0 <= left - self._left < grid.width:
                self._merged[left - self._left].extend(range(top + 2, min(bottom, grid.end[0]) + 2))
        self.top = list(islice(self._rows(), HEADER_WITHIN))

    def _rows(self) -> Iterator[Row]:
        copies = defaultdict(list)
        above: Row = []
        for place, numbers in self._merged.items():
            for number in numbers:
                copies[number].append(place)
        for number, cells in enumerate(self._grid.iter_rows(preserve_errors=True), 1):
            row = [cell.value if type(cell) is CellError else cell for cell in cells]
            for place in copies.get(number, ()):
                row[place] = above[place]
            yield (above := row)

    def batches(self, header: int, places: Sequence[int]) -> Iterator[list[Row]]:
        rows = islice(self._rows(), header, None)
        while batch := list(islice(rows, batch_size(self._grid.width))):
            yield batch

    def others(self) -> list[Sheet]:
        return [sheet for name in self._book.visible if name != self.name for sheet in self._book.sheets(name)]

    def unseen(self) -> Unseen:
        def by_place(found: dict[int, Any]) -> dict[int, Any]:
            return {column - self._left: rows for column, rows in found.items()}

        unseen = self._book.unseen_in(self.name)
        return unseen._replace(
            uncalculated=by_place(unseen.uncalculated),
            footnoted=by_place(unseen.footnoted),
            merged=self._merged,
            comments=by_place(unseen.comments),
        )
