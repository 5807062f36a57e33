"""What a text file and a workbook's sheet have in common: rows of cells, numbered from 1."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from course_lib.own_data.columns.cells import Row


class Unseen(NamedTuple):
    """What a sheet's values do not show, by row number. The dictionaries are by column."""

    hidden: Sequence[int] = ()
    uncalculated: dict[int, list[int]] = {}
    footnoted: dict[int, list[int]] = {}
    merged: dict[int, list[int]] = {}
    comments: dict[int, dict[int, str]] = {}
    crossed_out: Sequence[int] = ()
    coloured: Sequence[int] = ()


class Sheet:
    """A sheet of a workbook, which has a name, or a text file as one separator splits it."""

    name: str | None = None
    separator: str | None = None
    encoding: str | None = None
    top: list[Row]
    """The rows among which the header must be."""

    def heading(self, number: int) -> Row:
        """Row `number`, with a cell above each column of the rows below it."""
        return self.top[number - 1]

    def batches(self, header: int, places: Sequence[int]) -> Iterator[list[Row]]:
        """Every row below row `header`, a few at a time, each as wide as that. `places` are the columns wanted."""
        raise NotImplementedError

    def others(self) -> list["Sheet"]:
        """The other visible sheets of its workbook."""
        return []

    def unseen(self) -> Unseen:
        """Rows that are hidden or marked, formulas with no result, footnote numbers, merged cells and comments."""
        return Unseen()


def batch_size(width: int) -> int:
    """Enough rows for whole columns to be handled in C, and too few to wake the garbage collector."""
    return max(1, min(300, 100_000 // width))
