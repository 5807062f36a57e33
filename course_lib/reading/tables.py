"""A table with named columns, in a sheet or a DataFrame, and the rows that are taken from it."""

from collections import Counter, deque
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import InputError
from course_lib.cohort.columns import Column, is_missing
from course_lib.cohort.grouping import natural_order
from course_lib.reading.body import Body, taken
from course_lib.reading.cells import Row, as_name, is_filled, is_gap, name_key, rows_with
from course_lib.reading.header import find_column
from course_lib.reading.numerals import as_labels
from course_lib.reading.sheet import Sheet, Unseen

_WHOLE_CELLS = 100_000  # Rows are kept whole up to here, and at the end: that is where people add totals and notes.
_POOLED = 20_000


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

    def body(self, places: Sequence[int]) -> Body:
        """The rows that are not empty, with the columns at these places."""
        raise NotImplementedError

    def unseen(self) -> Unseen:
        """What the values do not show."""
        return Unseen()

    def values(self, name: Any) -> dict[str, int]:
        """A column's labels in their natural order, and how many rows have each. Gaps are left out."""
        place = find_column(self.header, name)
        column = self.body([place]).column(place, "chosen")
        known = ~rows_with(column.values, lambda cell: is_gap(cell) or name_key(cell) == name_key(name))
        if not known.any():
            return {}
        labels, index = as_labels(taken(column, known)).labels()
        sizes = Counter(index.tolist())
        return {str(labels[place]): sizes[place] for place in natural_order(column, labels)[0]}


class SheetTable(Table):
    """What lies below one row of a sheet."""

    header_row: int

    def __init__(self, sheet: Sheet, header_row: int) -> None:
        self._sheet, self.header_row, self.header = sheet, header_row, sheet.heading(header_row)
        self.sheet, self.separator, self.encoding = sheet.name, sheet.separator, sheet.encoding

    def unseen(self) -> Unseen:
        return self._sheet.unseen()

    def body(self, places: Sequence[int]) -> Body:
        cells: dict[int, list[Any]] = {place: [] for place in places}
        pools: dict[int, dict[Any, Any]] = {place: {} for place in places}
        first_rows: list[Row] = []
        last_rows: deque[Row] = deque(maxlen=max(30, min(5000, _WHOLE_CELLS // len(self.header))))
        empty, done = [], 0
        for batch in self._sheet.batches(self.header_row, places):
            start, done = done, done + len(batch)
            if not all(map(str.strip, map(str, map(itemgetter(places[0]), batch)))):
                filled = [any(map(is_filled, row)) for row in batch]
                empty += [start + i for i, is_data in enumerate(filled) if not is_data]
                batch = [row for row, is_data in zip(batch, filled, strict=True) if is_data]
            for place, pool in pools.items():
                picked = list(map(itemgetter(place), batch))
                # One object for each different label keeps a long column small.
                cells[place] += map(pool.setdefault, picked, picked) if len(pool) < _POOLED else picked
            (first_rows if len(first_rows) * len(self.header) < _WHOLE_CELLS else last_rows).extend(batch)
        numbers = np.delete(np.arange(done), empty) + self.header_row + 1
        if not len(numbers):
            raise InputError(f"There are no patients: every row below the header, row {self.header_row}, is empty.")
        columns = {
            place: Column(np.fromiter(cells.pop(place), object), "", as_name(self.header[place]), numbers)
            for place in pools
        }
        whole = dict(enumerate(first_rows)) | dict(enumerate(last_rows, len(numbers) - len(last_rows)))
        return Body(self.header, columns, numbers, whole)


class FrameTable(Table):
    """A pandas or polars DataFrame. Its rows go by its index, or are counted from 0."""

    def __init__(self, frame: Any) -> None:
        self._frame, self.header = frame, list(frame.columns)

    def _series(self, frame: Any, place: int) -> Any:
        return frame.iloc[:, place] if hasattr(frame, "iloc") else frame.to_series(place).to_numpy()

    def body(self, places: Sequence[int]) -> Body:
        frame, size = self._frame, len(self._frame)
        rows: NDArray[Any] = np.asarray(getattr(frame, "index", range(size)))
        columns = {place: Column(self._series(frame, place), "", self.header[place], rows) for place in places}
        whole = {
            position: ["" if is_missing(cell) else cell for cell in row]
            for start, part in [(0, frame.head(200)), (max(size - 30, 0), frame.tail(30))]
            for position, row in enumerate(part.to_numpy(object) if hasattr(part, "iloc") else part.rows(), start)
        }
        empty = rows_with(columns[places[0]].values, is_missing)
        for place in range(len(self.header)):
            if empty.any():
                empty[empty] = rows_with(np.asarray(self._series(frame, place))[empty], is_missing)
        body = Body(self.header, columns, rows, whole)
        body.drop(empty, None)
        return body
