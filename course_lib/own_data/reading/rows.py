"""The steps that leave one row for each patient, in order."""

from collections.abc import Callable, Mapping
from typing import Any

from course_lib.checks import Ints, count
from course_lib.cohort.columns import Column
from course_lib.own_data.columns.cells import MAX_ROWS
from course_lib.own_data.columns.description import Answers, with_synonyms
from course_lib.own_data.reading import continuations, identity, layout, non_patient_rows, selecting
from course_lib.own_data.reading.copies import refuse_copies
from course_lib.own_data.reading.header import find_column
from course_lib.own_data.reading.tables import Table


class Rows:
    """The patients' rows of a table, given `read_cohort`'s keywords and the `places` of the columns that they name.

    Attributes:
        found: How many rows of data the table has.
        sure_ids: The places of the columns that are known to identify patients.
    """

    def __init__(
        self, table: Table, places: dict[str, list[int]], given: Mapping[str, Any], answers: Mapping[int, Answers]
    ) -> None:
        self._places, self._given, self._answers = places, given, answers
        self._outcome = self._of("time", "start", "end", "event")
        self._used = self._of("time", "start", "end", *(key for key in places if key not in ("id", "where")))
        self._named = self._of("time", "start", *places)
        self._ids = self._of("id")
        self._counts: list[int] = []
        if not places.keys() & {"id", "count"}:
            self._ids = identity.likely_ids(table.header, table.sample(), self._named, self._outcome[0])
            self._counts = identity.likely_counts(table.header, self._named)
        self.sure_ids = self._of("id") or [place for place in self._ids if identity.is_id_name(table.header[place])]
        has_points = table.spelling(given).has_points
        pointed = self._of("time", "entry", "score", "also", "covariates", "sampling_weight") if has_points else []
        self.body = table.patients(list(dict.fromkeys(self._named + self._ids + self._counts)), pointed)
        self.found = len(self.body) + sum(self.body.excluded.values())
        self.notes = self._select(table)
        self._settle_repeats()

    def _of(self, *keys: str) -> list[int]:
        return list(dict.fromkeys(place for key in keys for place in self._places.get(key, [])))

    def _select(self, table: Table) -> list[str]:
        body, given = self.body, self._given
        last = MAX_ROWS if given["last_row"] is None else count(given["last_row"], "last_row", MAX_ROWS)
        if given["last_row"] is not None:
            body.skip((body.rows if body.rows.dtype.kind == "i" else body.positions) > last, f"below row {last}")
        if body.is_sheet:
            layout.refuse_moved_columns(body, self._used)
            layout.refuse_table_beside(body, self._outcome, self._ids + self._of("group"))
            non_patient_rows.refuse_changed_heading(body, self._outcome[0], self._used)
            may_join = given["repeats"] == "keep" or bool(self._places.keys() & {"id", "where"})
            non_patient_rows.drop_repeated_headers(body, self._outcome, may_join)
        if given["last_row"] is None:
            non_patient_rows.refuse_strays(body, self._outcome[0], self._used, self._ids, given["missing"] == "exclude")
        non_patient_rows.settle_headings(body, self._outcome[0], given["missing"] == "exclude")
        unseen = table.unseen
        if "id" in self._places:
            unseen = unseen._replace(merged={})
        rows = range((table.header_row or 0) + 1, last + 1)
        selecting.refuse_unseen(body, unseen, self._named, self._outcome[0], rows)
        for place, chosen in zip(self._of("where"), (given["where"] or {}).values(), strict=True):
            wanted = with_synonyms(body.column(place, "where"), chosen, self._answers[place])
            selecting.keep_where(body, place, wanted, self._of("time", "end", "event"), self._used)
        return selecting.settle_hidden(body, unseen, given["hidden_rows"])

    def _refuse_odd_ids(self) -> None:
        body = self.body
        ids = self.sure_ids or [place for place in self._ids if identity.is_id_name(body.header[place], loosely=True)]
        for place in self._ids:
            if place not in ids and identity.are_codes(body.column(place, "id").values):
                continuations.refuse_annotated_ids(body, place)
        if not ids:
            return
        continuations.refuse_empty_ids(body, ids, self._of("time", "start", "end"))
        # A user lists the centre before the patient. Our own guesses have the likeliest first.
        own = ids[-1] if "id" in self._places else ids[0]
        continuations.refuse_annotated_ids(body, own)
        non_patient_rows.refuse_words_among_ids(body, own)

    def _settle_repeats(self) -> None:
        body = self.body
        self.notes += identity.drop_extra_rows(body, self._of("id") or self.sure_ids[:1], self._outcome, self._used)
        if self._given["repeats"] != "keep" and "count" not in self._places:
            self._refuse_odd_ids()
        entry: list[Column] = [body.column(place, "entry") for place in self._of("entry")]
        if "id" in self._places:
            identity.merge_repeats(body, self._ids, self._used, entry)
        elif self._given["repeats"] != "keep":
            for place in self._counts:
                identity.refuse_counted(body.column(place, "count"))
            unique = identity.refuse_repeats(body, self._ids, self._outcome, self._used, entry)
            if not set(unique) & set(self.sure_ids):
                identity.refuse_stacked(body, self._used)
            if all(identity.numbers_the_rows(body.column(place, "id")) for place in unique):
                refuse_copies(body, self._used + self._ids, unique, self._outcome[0])


def column_of(
    reopen: Callable[[], Table],
    places: dict[str, list[int]],
    given: Mapping[str, Any],
    answers: Mapping[int, Answers],
    name: Any,
) -> tuple[Column, Ints]:
    """One more column of a table that has been read, by the same steps, and the positions of its rows."""
    table = reopen()
    place = find_column(table.header, name, "predicted_risk")
    body = Rows(table, places | {"also": [place]}, {**given, "repeats": "keep"}, answers).body
    return body.column(place, "predicted_risk"), body.positions
