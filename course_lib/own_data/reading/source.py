"""What was read: where a cohort came from, how it was understood, and who was left out."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Ints
from course_lib.cohort import Cohort
from course_lib.cohort.columns import Column
from course_lib.display import plural
from course_lib.own_data.columns.cells import altered, taken
from course_lib.own_data.columns.description import Description
from course_lib.own_data.columns.numerals import Spelling
from course_lib.own_data.reading.delimited import SEPARATORS
from course_lib.own_data.reading.options import OPTIONS

_UNUSED_NAMED = 60


class Concern(NamedTuple):
    """A caution that the report must give, because of a column that was not chosen."""

    message: InputError
    spoils_results: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """The account of one reading.

    Attributes:
        file, path: The file's name and place. An upload has no path, and a DataFrame has neither.
        columns: For each keyword, the columns that it named, as the file spells them.
        unused: The file's other columns.
        checked: The `name_key` of each column whose disagreements the user has accepted.
        rows: How many rows of data there were.
        excluded: How many of them were left out, for each reason.
        skipped: The reasons that apply to headings, notes and other rows that are not records of patients.
        everyone: The cohort without its covariates, and so with the patients who lack one.
        described: The score and the covariates of `everyone`, by name.
    """

    file: str | None
    path: Path | None
    sheet: str | None
    encoding: str | None
    separator: str | None
    header_row: int | None
    columns: dict[str, tuple[str, ...]]
    unused: tuple[str, ...]
    checked: frozenset[str]
    rows: int
    excluded: dict[str, int]
    skipped: frozenset[str]
    notes: tuple[str, ...]
    concerns: tuple[Concern, ...]
    landmark: float | None
    everyone: Cohort
    described: dict[str, Description]
    _is_complete: Flags
    _read_again: Callable[[Any], tuple[Column, Ints]]
    _positions: Ints
    _rows: Any
    _spelling: Spelling
    _also: dict[str, Floats]

    def __repr__(self) -> str:
        return "\n".join(f"{heading}: {text}" for heading, text in self.facts())

    @property
    def incomplete(self) -> dict[str, int]:
        """For each covariate with gaps, how many patients lack it. They are in `everyone`, but not in the cohort."""
        return {name: gaps for name, each in self.described.items() if (gaps := int(each.lacking.sum()))}

    def facts(self) -> list[tuple[str, str]]:
        """The account as lines with headings."""
        unused = ", ".join(self.unused[:_UNUSED_NAMED])
        if len(self.unused) > _UNUSED_NAMED:
            unused += f" and {len(self.unused) - _UNUSED_NAMED:,} more"
        encoding = self.encoding and codecs.lookup(self.encoding).name.removesuffix("-sig").replace("utf", "UTF")
        rows = f"{self.rows:,}" + " before exclusions" * bool(self.excluded)
        lines = [
            ("File", self.file or ("a DataFrame" if self.header_row is None else "unnamed")),
            ("Sheet", self.sheet),
            ("Encoding", encoding and f"{encoding}, with {SEPARATORS[self.separator or ',']} between cells"),
            ("Rows", rows + (f", below the header in row {self.header_row}" if self.header_row else "")),
            *(
                (OPTIONS[key].label if key in OPTIONS else "Also read", ", ".join(names))
                for key, names in self.columns.items()
            ),
            ("Columns not used", unused),
            ("Excluded", "; ".join(f"{plural(count, 'row')} {reason}" for reason, count in self.excluded.items())),
            (
                "Missing covariates",
                "; ".join(f"{name} in {plural(n, 'patient')}" for name, n in self.incomplete.items()),
            ),
            ("Notes", " ".join(self.notes)),
        ]
        return [(heading, text) for heading, text in lines if text]

    def numbers(self, name: Any) -> Floats:
        """Another column of the same table, with one number for each of the cohort's patients."""
        return self.column(name).values[self._is_complete]

    def column(self, name: Any) -> Column:
        """Another column of the same table, with one number for each patient in `everyone`."""
        if name in self._also:
            return Column(self._also[name].copy(), "predicted_risk", name, self._rows)
        column, positions = self._read_again(name)
        column = taken(column, np.searchsorted(positions, self._positions))
        return altered(column, values=self._spelling.numbers(column).numbers())
