"""What was read about each patient, beside everything else that the table says about them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Keyword
from course_lib.cohort.columns import Column, as_list, label_key
from course_lib.own_data.agreement.dates_in_notes import DATE_IN_TEXT, latest_in
from course_lib.own_data.columns.cells import Row, as_name, is_gap_or_unknown, without_midnight, words
from course_lib.own_data.columns.units import split_unit, time_unit
from course_lib.own_data.reading.date_columns import DAY
from course_lib.own_data.reading.dates import is_date, seconds
from course_lib.own_data.reading.header import find_column
from course_lib.own_data.reading.identity import is_id_name
from course_lib.own_data.reading.options import DATE_ORDERS, DAYS_IN
from course_lib.own_data.reading.reader import Reader
from course_lib.own_data.reading.source import Concern
from course_lib.own_data.reading.tables import Table

COLUMNS_JUDGED = 200
_CELLS_SAMPLED = 20
_LONGEST_CELL = 300
_FEWEST_PHRASES = 4
_LARGEST = 1e15
_NO_HEADING = "(no heading)"
_SPARSE = 0.2
_NOTES = re.compile(r"\b(notes?|comments?|remarks?|free text|bemerkung(en)?|kommentar|observaciones|commentaires?)\b")
_WORD = re.compile(r"\w+(?:[-/]\w+)*")
# A short id, such as 14 or T2, may be part of any note.
_UNMISTAKABLE_ID = re.compile(r"(?=.*\d{3})(?!\d{3,4}$).+")
_PHRASE = re.compile(r"[^\W\d]{2}\S* \S")


class Witness:
    """One column of the table, in the rows that are judged.

    Attributes:
        roles: The keywords that name it. Most columns have none.
        texts: Each cell as text. A gap is empty.
        comments: The text of any comment that is attached to each cell.
        is_checked: Whether the user has said that its disagreements do not matter.
    """

    def __init__(self, column: Column, roles: set[str], comments: list[str], is_checked: bool, order: str | None):
        self.column = column
        self.name = as_name(column.name)
        self.heading = "" if column.name == _NO_HEADING else words(column.name)
        self.roles = roles
        self.comments = comments
        self.is_checked = is_checked
        self._order = order
        cells = [as_name(cell)[:_LONGEST_CELL] for cell in column.values.tolist()]
        self.texts = _for_each(cells, lambda cell: "" if is_gap_or_unknown(cell) else without_midnight(cell))
        self.filled = self.texts != ""

    @cached_property
    def keys(self) -> Any:
        """Each cell, with its spelling taken out."""
        return _for_each(self.texts, label_key)

    @cached_property
    def numbers(self) -> Floats:
        """Each cell as a number, or NaN."""
        return _for_each(self.texts, _number).astype(float)

    @cached_property
    def lengths(self) -> Floats:
        """Each cell such as "15 mo" in days, or NaN."""
        return _for_each(self.texts, _length).astype(float)

    @cached_property
    def mentioned_days(self) -> Floats:
        """The date in each note, as days since 1970, or NaN. One that is given only in part is as late as it can be."""
        return _for_each(self.texts, lambda text: latest_in(text) / DAY).astype(float)

    @property
    def holds_ids(self) -> bool:
        """Whether it identifies patients, by its role or its name."""
        return "id" in self.roles or is_id_name(self.name, loosely=True)

    @property
    def names_age(self) -> bool:
        """Whether its heading speaks of an age."""
        return "age" in self.heading.split()

    @cached_property
    def holds_dates(self) -> bool:
        """Whether most of its first values are dates."""
        sample = self.texts[self.filled][:_CELLS_SAMPLED]
        return 2 * sum(map(is_date, sample)) > len(sample)

    @cached_property
    def holds_notes(self) -> bool:
        """Whether it is free text: by its name, or by its varied phrases, if they have dates or it has gaps."""
        texts = self.texts[self.filled]
        if _NOTES.search(self.heading) or not len(texts):
            return bool(len(texts))
        phrases = {text for text in texts if _PHRASE.search(text)}
        if self.filled.mean() >= 0.8:
            phrases = set(filter(DATE_IN_TEXT.search, phrases))
        return len(phrases) > min(len(texts) / 4, _FEWEST_PHRASES) and not self.holds_dates

    @cached_property
    def remarks(self) -> Flags:
        """In a column with gaps, the few cells that have words other than a usual entry, such as "ok".

        A tick such as Y is no remark, unless the column has no heading.
        """
        counts = Counter(self.keys)
        is_rare = self.filled & [counts[key] <= _SPARSE * len(self.keys) for key in self.keys]
        has_words = [not self.heading or (isinstance(key, str) and len(key) > 3) for key in self.keys]
        return is_rare & has_words & (is_rare.mean() <= _SPARSE <= 1 - self.filled.mean()) & (not self.holds_dates)

    @cached_property
    def days(self) -> Floats:
        """Each cell as days since 1970, or NaN. Day and month are read in the order that fits most cells."""
        orders = dict.fromkeys([self._order or "day-first", "day-first", "month-first"])
        best = np.full(len(self.texts), np.nan)
        for order in map(DATE_ORDERS.__getitem__, orders):
            found = _for_each(self.texts, lambda text, order=order: seconds(text, order)).astype(float) / DAY
            if np.isfinite(found).sum() > np.isfinite(best).sum():
                best = found
            if np.isfinite(best).sum() == self.filled.sum():
                break
        return best

    @cached_property
    def dates_its_notes(self) -> bool:
        """Whether it holds notes, and some of them have a date."""
        return self.holds_notes and not self.holds_dates and bool(np.isfinite(self.mentioned_days).any())

    @cached_property
    def _place_of_id(self) -> dict[str, int]:
        return {text.casefold(): at for at, text in enumerate(self.texts) if _UNMISTAKABLE_ID.fullmatch(text)}

    def has(self, pattern: re.Pattern[str]) -> Flags:
        """The cells in which this pattern is found."""
        return _for_each(self.texts, lambda text: bool(pattern.search(text))).astype(bool)

    def mentioned_in(self, text: str) -> set[int]:
        """In a column of ids, the places of those that a text mentions."""
        return {self._place_of_id[word] for word in _WORD.findall(text.casefold()) if word in self._place_of_id}

    def question(self, rows: Flags, problem: str, remedy: str, *otherwise: str | Keyword) -> InputError:
        """The error that quotes this column's cells in these rows."""
        return self.column.fault(rows, problem, remedy, *otherwise, *if_checked(self), keyword="checked")

    def concern(self, *message: str | Keyword, spoils_results: bool = False, rows: Iterable[Any] = ()) -> Concern:
        """The caution that the report gives until this column is checked."""
        return Concern(InputError(*message, *if_checked(self), column=self.name, rows=rows), spoils_results)


def if_checked(witness: Witness) -> tuple[str | Keyword, ...]:
    """The way past a question about this column."""
    if witness.name == _NO_HEADING:
        return (" If the analysis is correct as it stands, delete that column.",)
    return " If the analysis is correct as it stands, give ", Keyword("checked", witness.name), "."


def at_cap(times: Floats) -> Flags:
    """The longest times, if they look like a limit: several patients share it, or it is round, as 28, 36 and 60 are."""
    longest = np.nanmax(times)
    rows = times == longest
    return rows & (rows.sum() > 1 or any(longest % step == 0 for step in (5, 12, 14)))


def _number(text: str) -> float:
    key = label_key(text.replace(",", "."))
    return key if isinstance(key, float) and abs(key) < _LARGEST else np.nan


def _length(text: str) -> float:
    parts = split_unit(text)
    return _number(parts[0]) * DAYS_IN.get(time_unit(parts[1]), np.nan) if parts else np.nan


def _for_each(texts: Iterable[str], convert: Any) -> Any:
    """Convert each different text once."""
    texts = list(texts)
    converted = {text: convert(text) for text in set(texts)}
    return np.fromiter(map(converted.__getitem__, texts), object, len(texts))


def _witnesses(
    table: Table, places: Mapping[str, Sequence[int]], given: Mapping[str, Any], numbers: Any, rows: list[Row]
) -> Iterator[Witness]:
    """Each column of these rows, which have these `numbers`."""
    checked = [find_column(table.header, name, "checked") for name in as_list(given["checked"])]
    comments = table.unseen.comments
    for place, heading in enumerate(table.header if rows else []):
        roles = {key for key, listed in places.items() if place in listed}
        if roles or place < COLUMNS_JUDGED:
            cells = np.fromiter((row[place] for row in rows), object, len(rows))
            column = Column(cells, "", as_name(heading) or _NO_HEADING, numbers)
            attached = [comments[place].get(row, "") for row in numbers.tolist()] if place in comments else []
            yield Witness(column, roles, attached, place in checked, given["date_order"])


class Evidence:
    """The patients whose rows were kept whole, which in a small table is everyone.

    Attributes:
        given: `read_cohort`'s keywords.
        legends: The lines of text around the table.
        coloured: The patients whose row has a cell in an unusual colour.
        other_sheets: The names of the visible sheets that were not analysed.
        time, event, censored: How each patient's follow-up was read.
        group_sizes: How many patients each group has, in the whole table.
        unit: The usual name of the unit of `time`, or "" if it is not known.
        measurements: Each covariate or score that is a measurement, with its numbers.
        has_one_row_each: Whether a row is one patient's whole follow-up.
        columns: The table's columns, in these patients' rows.
        without_outcome: The same columns, in the rows that were excluded and have no status.
    """

    def __init__(self, table: Table, reader: Reader, given: Mapping[str, Any]) -> None:
        body, cohort = reader.body, reader.everyone
        whole = body.whole_rows()
        judged = np.fromiter(whole, int, len(whole))
        self.given = given
        self.legends = table.legends()
        self.other_sheets = [sheet.name for sheet in table.other_sheets]
        self.rows = body.rows[judged]
        self.coloured = np.isin(self.rows, table.unseen.coloured) if body.is_sheet else np.zeros(len(judged), bool)
        self.time = cohort.time[judged]
        self.event = cohort.event[judged]
        self.censored = ~self.event if cohort.competing is None else ~(self.event | cohort.competing[judged])
        self.group_sizes = {label: len(cohort.groups[label]) for label in cohort.labels}
        self.unit = time_unit(cohort.unit)
        self.has_one_row_each = "entry" not in reader.places
        self.columns = list(_witnesses(table, reader.places, given, self.rows, list(whole.values())))
        numbers = {as_name(each.column.name): each.values for each in reader.described.values() if not each.levels}
        self.measurements = {
            each: numbers[each.name][judged] for each in self.chosen("covariates", "score") if each.name in numbers
        }
        lost = reader.without_status
        self.without_outcome = list(_witnesses(table, reader.places, given, np.array(list(lost)), list(lost.values())))

    def chosen(self, *roles: str) -> list[Witness]:
        """The columns that have any of these roles."""
        return [each for each in self.columns if each.roles.intersection(roles)]

    @property
    def unchecked(self) -> list[Witness]:
        """The columns that may be asked about."""
        return [each for each in self.columns if not each.is_checked]

    @property
    def others(self) -> list[Witness]:
        """Those of them that have no role."""
        return [each for each in self.unchecked if not each.roles]

    @property
    def other_dates(self) -> list[Witness]:
        """Those of the `others` that hold dates."""
        return [each for each in self.others if each.holds_dates]

    @cached_property
    def censored_early(self) -> Flags:
        """The censored patients, apart from those who were probably censored by design, as at five years."""
        return self.censored & ~at_cap(self.time)
