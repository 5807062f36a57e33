"""The rows of a table that are still taken for patients, and a count of those that are not."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, InputError, Ints, quote
from course_lib.cohort.columns import Column
from course_lib.own_data.columns.cells import Row, altered, is_filled

_ROWS_NAMED = 5
_ROWS_LISTED = 50


class Body:
    """Some columns of a table, by their place in the `header`.

    Attributes:
        is_sheet: Whether it is from a file, whose rows are numbered in order.
        rows: Each row's number, as the user sees it.
        positions: Where each row was among those first found.
        excluded: How many rows were left out for each reason.
        skipped: The reasons that apply to rows that were never records of patients.
    """

    def __init__(
        self, header: Row, columns: dict[int, Column], rows: NDArray[Any], whole: dict[int, Row], is_sheet: bool
    ) -> None:
        self.is_sheet = is_sheet
        self.header, self._columns, self.rows, self._whole = header, columns, rows, whole
        self.positions = np.arange(len(rows))
        self.excluded: dict[str, int] = {}
        self.skipped: set[str] = set()

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, place: int, role: str) -> Column:
        """One column, which messages call by its `role`."""
        return altered(self._columns[place], role=role)

    def replace(self, place: int, values: NDArray[Any]) -> None:
        """Give one column other values."""
        self._columns[place] = altered(self._columns[place], values=values)

    def whole_rows(self) -> dict[int, Row]:
        """Every cell of the first and the last rows, or of all in a small table, by their place in `rows`."""
        kept = np.flatnonzero(np.isin(self.positions, list(self._whole)))
        return dict(zip(kept.tolist(), map(self._whole.__getitem__, self.positions[kept].tolist()), strict=True))

    def fill_whole_rows(self, firsts: Ints, is_extra: Flags) -> None:
        """Fill the empty cells of each patient's whole rows from their extra rows. `firsts` says whose each row is."""
        whole = self.whole_rows()
        extra: dict[int, dict[int, Any]] = defaultdict(dict)
        for at in filter(is_extra.__getitem__, whole):
            filled = {place: cell for place, cell in enumerate(whole[at]) if is_filled(cell)}
            extra[firsts[at]] = filled | extra[firsts[at]]
        for at, row in whole.items():
            cells = extra.get(firsts[at], {})
            self._whole[self.positions[at]] = [
                cell if is_filled(cell) else cells.get(place, cell) for place, cell in enumerate(row)
            ]

    def drop(self, unwanted: Flags, reason: str | None) -> None:
        """Leave rows out, and count them under `reason`."""
        if unwanted.all():
            raise InputError(f"No patients remain after excluding the rows {reason or 'that are empty'}.")
        if unwanted.any():
            if reason:
                self.excluded[reason] = self.excluded.get(reason, 0) + int(unwanted.sum())
            self.keep(np.flatnonzero(~unwanted))

    def skip(self, unwanted: Flags, reason: str) -> None:
        """Drop rows that are not records of patients."""
        self.skipped.add(reason)
        self.drop(unwanted, reason)

    def keep(self, which: NDArray[Any]) -> None:
        """Keep the rows at these places, each as often as it is listed."""
        self.rows, self.positions = self.rows[which], self.positions[which]
        self._columns = {
            place: altered(column, values=column.values[which], rows=self.rows)
            for place, column in self._columns.items()
        }


def every_row(error: InputError) -> str:
    """The rows at fault in full, if the message names only some, and they are few enough to correct by hand.

    >>> every_row(InputError("Odd.", rows=range(2, 8))), every_row(InputError("Odd.", rows=[2, 3]))
    (' The rows that were found are 2, 3, 4, 5, 6, 7.', '')
    """
    if not _ROWS_NAMED < len(error.rows) <= _ROWS_LISTED:
        return ""
    where = f" in {quote(error.column)}" if error.column else ""
    return f" The rows that were found{where} are {', '.join(map(str, error.rows))}."


def row_list(rows: Any) -> str:
    """Row numbers for a message.

    >>> row_list([16]), row_list(range(2, 9))
    ('row 16', 'rows 2, 3, 4, 5, 6 and 2 more')
    """
    more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:_ROWS_NAMED]))}{more}"
