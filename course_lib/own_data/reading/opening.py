"""A user's file, from a path or an upload."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_lib.checks import InputError, Keyword, listing, quote
from course_lib.own_data.columns import cells
from course_lib.own_data.reading.delimited import text_sheets
from course_lib.own_data.reading.header import JOINING_SHEETS, find_header, sheets_like
from course_lib.own_data.reading.tables import SheetTable
from course_lib.own_data.reading.workbook import Workbook, is_workbook

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")

_EXPORT = "Export the table from there as CSV"
# How other files that people try begin, what they are, and what to do.
_OTHER_KINDS = [
    (rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00", "a Stata data file", f"{_EXPORT}, with export delimited."),
    (rb"\$FL[23]", "an SPSS data file", f"{_EXPORT}, with File, Save As."),
    (rb"HEADER RECORD\*{7}LIB|\x00{12}\xc2\xea\x81\x60", "a SAS data file", f"{_EXPORT}, with PROC EXPORT."),
    (rb"PAR1|ARROW1", "a Parquet or Arrow file", "Load it as a DataFrame, or save it as CSV."),
    (rb"\x1f\x8b|BZh\d|\xfd7zXZ|RD[AX][23]\n", "compressed, or an R data file", "Unpack it, or use R's write.csv."),
    (rb"%PDF-", "a PDF", "Use the spreadsheet that it was made from."),
    (
        rb"(?i)(\xef\xbb\xbf|\xff\xfe)?\s*(<\0?[!?]|<\0?(h\0?t\0?m\0?l|t\0?a\0?b\0?l\0?e|meta|head|body|div|style|title|script|(p|br|h\d)\b)|mime-version:)",
        "a web page or XML, whatever its name says",
        "Open it in Excel, and save it as .xlsx.",
    ),
]


@dataclass(frozen=True)
class File:
    """A file's bytes as they were when it was opened. `path` is None for an upload."""

    content: bytes = field(repr=False)
    name: str | None = None
    path: Path | None = None

    @property
    def sheets(self) -> list[str]:
        """The names of a workbook's visible sheets. A text file has none."""
        return Workbook(self.content).visible if is_workbook(self.content) else []

    def table(self, sheet: Any = None, encoding: str | None = None, columns: Sequence[Any] = ()) -> SheetTable:
        """The table that has these `columns`, or else the likeliest one."""
        if is_workbook(self.content):
            sheets = Workbook(self.content).sheets(sheet)
        elif sheet is not None:
            raise InputError("This is a text file, which has no sheets. Leave out ", Keyword("sheet", sheet), ".")
        else:
            sheets = text_sheets(self.content, encoding)
        found, header = find_header(sheets, columns)
        alike = sheets_like(found, header, sheets, columns)
        if alike and columns:
            names = [found.name, *alike]
            raise InputError(
                f"The sheets {listing(names)} all seem to hold patients, and only one is read. ",
                f"{JOINING_SHEETS} Otherwise, choose one with ",
                *(Keyword("sheet"), "."),
                values=names,
            )
        return SheetTable(found, header, is_one_of_several=bool(alike))


def open_file(source: Any, name: str | None = None) -> File:
    """Take in a file, given as a path, as an open file, or as bytes with a `name`.

    >>> open_file(b"Study 7\\nMonths;Status\\n2,5;Dead\\n3;Alive", "pilot.csv").table().columns
    ['Months', 'Status']
    """
    if isinstance(source, File):
        return source
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.exists():
            raise InputError(f"There is no file '{path}'. Check its name, and the folder: {path.resolve().parent}")
        if path.is_dir():
            raise InputError(f"'{path}' is a folder. Name a CSV or Excel file in it.")
        cells.check_size(path.stat().st_size, "The file is")
        with path.open("rb") as opened:
            return open_file(opened, name)
    if hasattr(source, "read"):
        content, where = source.read(cells.MAX_BYTES + 1), getattr(source, "name", None)
    elif isinstance(source, bytes | bytearray | memoryview):
        content, where = bytes(source), None
    else:
        raise InputError(f"Give the name of a CSV or Excel file, or a DataFrame, not a {type(source).__name__}.")
    cells.check_size(len(content), "The file is at least")
    content = content.encode() if isinstance(content, str) else content
    found = Path(where) if isinstance(where, str | os.PathLike) else None
    file = File(content, name or (found.name if found else None), found and found.resolve())
    for start, kind, remedy in _OTHER_KINDS:
        if re.match(start, content[:1000]):
            raise InputError(f"{quote(file.name) if file.name else 'The file'} is {kind}. {remedy}")
    return file
