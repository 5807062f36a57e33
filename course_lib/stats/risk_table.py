"""Counting who is at risk, and how follow-up ends, at each time. Every estimator starts here."""

from typing import NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, Ints, read_only
from course_lib.cohort import Cohort, once_per_cohort
from course_lib.cohort.ties import TIE, before, by, rows_before, rows_up_to

__all__ = ["TIE", "GroupTable", "RiskTable", "before", "by", "group_table", "risk_table", "rows_before", "rows_up_to"]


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


class GroupTable(NamedTuple):
    """The same counts at the event times alone, for each group: `at_risk[group, row]`."""

    time: Floats
    at_risk: Ints
    events: Ints


class Timeline(NamedTuple):
    """The patients in order of time. Those from `starts[i]` up to `starts[i + 1]` in `order` are tied at `time[i]`."""

    time: Floats
    order: Ints
    starts: Ints

    def from_each_time_on(self, who: Flags, rows: Ints | None = None) -> Ints:
        """How many of these patients are followed to each time or longer, and lastly a 0. `rows` picks some times."""
        remaining = np.append(who.take(self.order), False)[::-1].cumsum()[::-1]
        return remaining[self.starts if rows is None else self.starts[np.append(rows, -1)]]

    def at_each_time(self, who: Flags, rows: Ints | None = None) -> Ints:
        """How many of these patients end their follow-up at each time."""
        remaining = self.from_each_time_on(who, rows)
        return remaining[:-1] - remaining[1:]

    def row_of_each(self) -> Ints:
        """For the patients in `order`, the number of their time."""
        return np.repeat(np.arange(len(self.time)), np.diff(self.starts))


@once_per_cohort
def timeline(cohort: Cohort) -> Timeline:
    """Sort the cohort, once for all its estimates."""
    order = cohort.time.argsort()
    time = cohort.time.take(order)
    starts = np.concatenate([[True], before(time[:-1], time[1:]), [True]]).nonzero()[0]
    return Timeline(read_only(time.take(starts[:-1])), order, starts)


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
    line, entries = timeline(cohort), late_entries(cohort)
    at_risk = len(cohort) - line.starts[:-1] - yet_to_enter(entries, line.time)
    events = line.at_each_time(cohort.event)
    competing = np.zeros(len(events), np.int64) if cohort.competing is None else line.at_each_time(cohort.competing)
    censored = line.starts[1:] - line.starts[:-1] - events - competing
    return RiskTable(*map(read_only, (line.time, at_risk, events, censored, competing, entries)))


@once_per_cohort
def group_table(cohort: Cohort) -> GroupTable:
    """Count each group at the times of the events.

    >>> group_table(Cohort([1, 2, 3, 4], [1, 0, 1, 1], group=["high", "low", "low", "high"])).at_risk.tolist()
    [[2, 1, 0], [2, 1, 1]]
    """
    line = timeline(cohort)
    rows = np.flatnonzero(line.at_each_time(cohort.event) > 0)
    time = line.time.take(rows)
    at_risk, events = np.empty((2, len(cohort.labels), len(rows)), np.int64)
    for place, label in enumerate(cohort.labels):
        members = cohort.group_index == place
        at_risk[place] = line.from_each_time_on(members, rows)[:-1]
        events[place] = line.at_each_time(members & cohort.event, rows)
        if cohort.entry is not None:
            at_risk[place] -= yet_to_enter(late_entries(cohort.groups[label]), time)
    return GroupTable(*map(read_only, (time, at_risk, events)))
