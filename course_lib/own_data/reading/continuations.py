"""A patient who has several rows, although no id repeats: it is written only once, or with something added."""

import math
import re

import numpy as np

from course_lib.checks import InputError, Keyword
from course_lib.cohort import Cohort
from course_lib.own_data.columns.cells import as_name, id_key, is_gap, rows_with
from course_lib.own_data.reading.body import Body, row_list
from course_lib.own_data.reading.identity import DIFFERENT_PATIENTS

_ADDITION = re.compile(r"^\D+(?=\d{5})|(?<=\d)(\s*[(\[].*|\s+[^\W\d].*|\D+|[-/._ ][1-9])$")
_FEWEST = 3
_MANY_EMPTY = 0.1
_BY_CHANCE = 1e-3
# Patients who are listed by stage or by year are a little alike, which a large table would show beyond doubt.
_TIMES_CHANCE = 5
# In a random order, the median step from one row's time to the next passes 29% of the different times.
_UNSORTED_STEP = 0.15


def refuse_empty_ids(body: Body, ids: list[int], times: list[int]) -> None:
    """Refuse later rows that have no id, if they are many, or if most repeat one of the `times` of the row above."""
    empty = np.all([rows_with(body.column(place, "id").values, is_gap) for place in ids], axis=0)
    if empty[0] or empty.sum() < 2:
        return
    rows = np.flatnonzero(empty)
    columns = [body.column(place, "").values for place in times]
    continues = np.any([(each[rows] == each[rows - 1]) & ~rows_with(each[rows], is_gap) for each in columns], axis=0)
    if len(rows) >= max(_FEWEST, _MANY_EMPTY * len(body)) or continues.mean() > 0.5:
        raise body.column(ids[0], "id").fault(
            empty,
            f"is empty in {empty.sum():,} of the {len(body):,} rows",
            "If such a row continues the patient above it, as a visit does, copy the id down, or delete the row. ",
            *DIFFERENT_PATIENTS,
        )


def refuse_annotated_ids(body: Body, place: int) -> None:
    """Refuse an id that is another row's id with something added, as 14 (updated), 14-2 and 14b are beside 14.

    Before a long number, letters may be an addition too.
    """
    column = body.column(place, "id")
    names = {at: as_name(column.values[at])[:100] for at in body.whole_rows()}
    row_of = {id_key(name): at for at, name in names.items()}
    bare = {at: _ADDITION.sub("", name) for at, name in names.items()}
    pairs = [
        (row_of[id_key(bare[at])], at) for at, name in names.items() if bare[at] != name and id_key(bare[at]) in row_of
    ]
    if pairs:
        raise column.fault(
            np.isin(np.arange(len(body)), pairs),
            "seems to have one patient under two ids",
            *("Keep one row for each patient. ", *DIFFERENT_PATIENTS),
        )


def refuse_shared_events(body: Body, cohort: Cohort) -> None:
    """Refuse a table in which too many rows have the event at the same time as the row above.

    Censored rows are no evidence: patients who joined a study together are censored together.
    """
    both = cohort.event[1:] & cohort.event[:-1]
    again = np.flatnonzero(both & (cohort.time[1:] == cohort.time[:-1])) + 1
    if len(again) < _FEWEST:
        return
    times, ranks, counts = np.unique(cohort.time[cohort.event], return_inverse=True, return_counts=True)
    expected = both.sum() * np.sum(counts * (counts - 1.0)) / (len(ranks) * (len(ranks) - 1))
    log_chance = len(again) * math.log(expected) - math.lgamma(len(again) + 1)
    if len(again) < _TIMES_CHANCE * expected or log_chance > math.log(_BY_CHANCE):
        return
    steps = np.abs(np.diff(ranks))
    if np.median(steps[steps > 0]) <= max(2, _UNSORTED_STEP * len(times)):
        return  # Sorting has brought equal times together.
    rows = body.rows[again].tolist()
    raise InputError(
        f"Some patients seem to have several rows, such as one for each lesion: {row_list(rows)} have the event at "
        "the same time as the row above, which is too many for chance. Keep one row for each patient, or name a "
        "column that is the same in all of a patient's rows, with ",
        *(Keyword("id"), ". ", *DIFFERENT_PATIENTS),
        rows=rows,
    )
