"""A table with named columns, in a sheet or a DataFrame, and the rows that are taken from it."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, compress
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import InputError
from course_lib.cohort.columns import Column, is_missing
from course_lib.own_data.columns.cells import HEADER_WITHIN, Row, as_name, is_filled, rows_with
from course_lib.own_data.columns.numerals import Spelling
from course_lib.own_data.reading.body import Body
from course_lib.own_data.reading.gathering import Gathered
from course_lib.own_data.reading.header import more_header_lines
from course_lib.own_data.reading.non_patient_rows import page_breaks
from course_lib.own_data.reading.sheet import Sheet, Unseen

# Rows are kept whole at the start and at the end: that is where people add totals and notes.
_WHOLE_CELLS, _LAST_ROWS = 30_000, 100


class Table:
    """Columns with names."""

    header: Row
    header_row: int | None = None
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None

    @property
    def columns(self) -> list[str]:
        """The names of the columns that have one."""
        return [as_name(cell) for cell in self.header if is_filled(cell)]

    def body(self, places: Sequence[int], pointed: Sequence[int] = ()) -> Body:
        """The rows that are not empty, with the columns at these places. In those `pointed`, 1.234 is a decimal."""
        raise NotImplementedError

    @cached_property
    def other_sheets(self) -> list[Sheet]:
        """The workbook's other visible sheets."""
        return []

    @cached_property
    def unseen(self) -> Unseen:
        """What the values do not show."""
        return Unseen()

    def legends(self) -> list[str]:
        """Each line above the header or on a short sheet, and each comment or further line that a heading has."""
        return []

    def sample(self) -> list[Row]:
        """The first rows that are not empty, each as wide as the header."""
        raise NotImplementedError

    def spelling(self, given: Mapping[str, Any]) -> Spelling:
        """How the table writes its numbers and dates, given some of `read_cohort`'s keywords."""
        point_is_usual = self.separator == "," or self.header_row is None
        return Spelling(given.get("unit"), given.get("decimal"), point_is_usual, given.get("date_order"))

    def index_of(self, body: Body) -> Any:
        """The pandas index of these rows, if there is one."""
        return None

    def patients(self, places: Sequence[int], pointed: Sequence[int] = ()) -> Body:
        """The `body`, without any further lines of the header."""
        body = self.body(places, pointed)
        body.skip(np.arange(len(body)) < more_header_lines(self.sample()), "continuing the header")
        return body


class SheetTable(Table):
    """What lies below one row of a sheet. It `is_one_of_several` if other sheets seem to hold patients too."""

    header_row: int

    def __init__(self, sheet: Sheet, header_row: int, is_one_of_several: bool) -> None:
        self.is_one_of_several = is_one_of_several
        self._sheet, self.header_row, self.header = sheet, header_row, sheet.heading(header_row)
        self.sheet, self.separator, self.encoding = sheet.name, sheet.separator, sheet.encoding

    @cached_property
    def other_sheets(self) -> list[Sheet]:
        return self._sheet.others()

    @cached_property
    def unseen(self) -> Unseen:
        return self._sheet.unseen()

    def legends(self) -> list[str]:
        short_sheets = [other.top for other in self.other_sheets if len(other.top) < HEADER_WITHIN]
        rows: list[Row] = []
        for row in chain(self._sheet.top[: self.header_row - 1], *short_sheets):
            # A codebook names each column once, and gives its other codes in the rows below.
            rows.append(row if not rows or any(map(is_filled, row[:1])) else [*rows.pop(), *row])
        sample = self.sample()
        more = sample[: more_header_lines(sample)]
        for place, heading in enumerate(self.header):
            comment = self.unseen.comments.get(place, {}).get(self.header_row, "")
            rows.append([heading, comment, *(row[place] for row in more)])
        return [as_name(" ".join(map(as_name, row)))[:1000] for row in rows]

    def sample(self) -> list[Row]:
        width = len(self.header)
        return [[*row, *[""] * width][:width] for row in self._sheet.top[self.header_row :] if any(map(is_filled, row))]

    def patients(self, places: Sequence[int], pointed: Sequence[int] = ()) -> Body:
        body = super().patients(places, pointed)
        body.skip(page_breaks(body, self._sheet.top[: self.header_row]), "at a page break")
        return body

    def body(self, places: Sequence[int], pointed: Sequence[int] = ()) -> Body:
        gathered = {place: Gathered(self.separator is not None, place in pointed) for place in places}
        first_rows: list[Row] = []
        last_rows: deque[Row] = deque(maxlen=_LAST_ROWS)
        empty, done = [], 0
        for batch in self._sheet.batches(self.header_row, places):
            start, done = done, done + len(batch)
            lead = list(map(itemgetter(places[0]), batch))
            if not all(map(str.strip, lead if self.separator else map(str, lead))):
                filled = [any(map(is_filled, row)) for row in batch]
                empty += [start + i for i, is_data in enumerate(filled) if not is_data]
                batch, lead = list(compress(batch, filled)), list(compress(lead, filled))
            for place, column in gathered.items():
                column.add(lead if place == places[0] else list(map(itemgetter(place), batch)))
            (first_rows if len(first_rows) * len(self.header) < _WHOLE_CELLS else last_rows).extend(batch)
        numbers = np.delete(np.arange(done), empty) + self.header_row + 1
        if not len(numbers):
            raise InputError(f"There are no patients: every row below the header, row {self.header_row}, is empty.")
        columns = {
            place: Column(gathered.pop(place).values(), "", as_name(self.header[place]), numbers) for place in places
        }
        whole = dict(enumerate(first_rows)) | dict(enumerate(last_rows, len(numbers) - len(last_rows)))
        return Body(self.header, columns, numbers, whole, is_sheet=True)


class FrameTable(Table):
    """A pandas or polars DataFrame. Its rows go by its index, or are counted from 0."""

    def __init__(self, frame: Any) -> None:
        self._frame, self.header = frame, list(frame.columns)

    def sample(self) -> list[Row]:
        return [row for row in _rows_of(self._frame.head(_LAST_ROWS)) if any(map(is_filled, row))]

    def index_of(self, body: Body) -> Any:
        return self._frame.index[body.positions] if hasattr(self._frame, "iloc") else None

    def _series(self, frame: Any, place: int) -> Any:
        return frame.iloc[:, place] if hasattr(frame, "iloc") else frame.to_series(place).to_numpy()

    def body(self, places: Sequence[int], pointed: Sequence[int] = ()) -> Body:
        frame, size = self._frame, len(self._frame)
        if not size:
            raise InputError("There are no patients: the DataFrame has no rows.")
        rows: NDArray[Any] = np.asarray(getattr(frame, "index", range(size)))
        columns = {place: Column(self._series(frame, place), "", self.header[place], rows) for place in places}
        whole = dict(enumerate(_rows_of(frame.head(_WHOLE_CELLS // len(self.header)))))
        whole |= dict(enumerate(_rows_of(frame.tail(_LAST_ROWS)), max(size - _LAST_ROWS, 0)))
        empty = rows_with(columns[places[0]].values, is_missing)
        for place in range(len(self.header)):
            if empty.any():
                empty[empty] = rows_with(np.asarray(self._series(frame, place))[empty], is_missing)
        body = Body(self.header, columns, rows, whole, is_sheet=False)
        body.drop(empty, None)
        return body


def _rows_of(frame: Any) -> list[Row]:
    rows = frame.to_numpy(object) if hasattr(frame, "iloc") else frame.rows()
    return [["" if is_missing(cell) else cell for cell in row] for row in rows]
