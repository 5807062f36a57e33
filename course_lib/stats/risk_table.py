"""Counting who is at risk, and how follow-up ends, at each time. Every estimator starts here."""

from typing import NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, Ints, read_only
from course_lib.cohort import Cohort, once_per_cohort
from course_lib.cohort.ties import before, rows_before


class RiskTable(NamedTuple):
    """A row for each distinct observed time. A patient is at risk at t if entry < t ≤ the end of their follow-up.

    `late_entries` is no column: it lists, in order, the entry times that are after 0.
    """

    time: Floats
    at_risk: Ints
    events: Ints
    censored: Ints
    competing: Ints
    late_entries: Floats

    def at_risk_at(self, t: Floats, rows: Ints) -> Ints:
        """How many are at risk at any times `t`, which have `rows` of the table before them."""
        followed = np.append(self.at_risk + yet_to_enter(self.late_entries, self.time), 0)
        return followed.take(rows) - yet_to_enter(self.late_entries, t)


class GroupTable(NamedTuple):
    """The same counts at the event times alone, for each group: `at_risk[group, row]`."""

    time: Floats
    at_risk: Ints
    events: Ints


class Timeline(NamedTuple):
    """The patients in order of time, and for each of them the row of the risk table."""

    order: Ints
    row: Ints


def _starts(times: Floats) -> Ints:
    """In sorted times, where each run of tied ones starts."""
    return np.flatnonzero(np.concatenate([[True], before(times[:-1], times[1:])])[: len(times)])


def _ending_at(time: Floats, cohort: Cohort, who: Flags) -> Ints:
    """How many of these patients end their follow-up at each of the table's times."""
    theirs = np.sort(cohort.time.compress(who))
    return _gaps(theirs.searchsorted(time), len(theirs))


def _gaps(so_far: Ints, total: int) -> Ints:
    """From how many come before each row, how many are in it."""
    return np.concatenate([so_far[1:], [total]]) - so_far


def late_entries(cohort: Cohort) -> Floats:
    """The entry times that are after 0, in order."""
    return np.empty(0) if cohort.entry is None else np.sort(cohort.entry[cohort.entry > 0])


def yet_to_enter(entries: Floats, t: Floats) -> Ints | int:
    """How many enter at or after each time, and so are not at risk then."""
    return len(entries) - rows_before(entries, t) if len(entries) else 0


@once_per_cohort
def risk_table(cohort: Cohort) -> RiskTable:
    """Count the whole cohort.

    >>> table = risk_table(Cohort.parse("2 3+ 6 6 6+"))
    >>> table.at_risk.tolist(), table.events.tolist(), table.censored.tolist()
    ([5, 4, 3], [1, 0, 2], [0, 1, 1])
    """
    ends, entries = np.sort(cohort.time), late_entries(cohort)
    ended = _starts(ends)
    time = ends.take(ended)
    at_risk = len(cohort) - ended - yet_to_enter(entries, time)
    events = _ending_at(time, cohort, cohort.event)
    none = np.broadcast_to(np.int64(0), time.shape)
    competing = none if cohort.competing is None else _ending_at(time, cohort, cohort.competing)
    censored = _gaps(ended, len(cohort)) - events - competing
    # In a browser NumPy counts in 32 bits, where the product of two counts overflows at 46,341 patients.
    counts = (column.astype(np.int64, copy=False) for column in (at_risk, events, censored, competing))
    return RiskTable(*map(read_only, (time, *counts, entries)))


@once_per_cohort
def group_table(cohort: Cohort) -> GroupTable:
    """Line up the groups' risk tables at the times of the events.

    >>> group_table(Cohort([1, 2, 3, 4], [1, 0, 1, 1], group=["high", "low", "low", "high"])).at_risk.tolist()
    [[2, 1, 0], [2, 1, 1]]
    """
    ends = np.sort(cohort.time.compress(cohort.event))
    time = ends.take(_starts(ends))
    at_risk, events = np.empty((2, len(cohort.labels), len(time)), np.int64)
    for place, group in enumerate(cohort.groups.values()):
        own = risk_table(group)
        rows = rows_before(own.time, time)
        at_risk[place] = own.at_risk_at(time, rows)
        events[place] = _gaps(np.append(0, own.events.cumsum()).take(rows), group.n_events)
    return GroupTable(*map(read_only, (time, at_risk, events)))


@once_per_cohort
def timeline(cohort: Cohort) -> Timeline:
    """Put the patients themselves in order, for the methods that need more of them than counts."""
    order = cohort.time.argsort()
    ended = _starts(cohort.time.take(order))
    return Timeline(order, np.repeat(np.arange(len(ended)), _gaps(ended, len(cohort))))
