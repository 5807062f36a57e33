"""Sums over the risk set of each event, which is all that a Cox model needs of the data.

Tied events are taken one by one, as Efron's method has it: at the second of three, each of the
three has left the risk set by a third.
"""

from typing import Protocol

import numpy as np

from course_lib.checks import Floats, Ints
from course_lib.cohort import Cohort
from course_lib.cohort.ties import rows_before
from course_lib.stats.risk_table import group_table, risk_table, timeline


class RiskSets(Protocol):
    """The risk sets, in order of time. Their members are patients, or whole groups of patients who are alike."""

    def members(self, values: Floats) -> Floats:
        """From a value for each of the cohort's patients, one for each member."""

    def who(self) -> Ints:
        """The member who had each event."""

    def total(self, values: Floats) -> Floats:
        """For each event, the sum of the members' `values` over its risk set."""

    def accrued(self, amounts: Floats) -> Floats:
        """For each member, the sum of the events' `amounts` over the risk sets that it is in."""


def _one_by_one(events: Ints) -> tuple[Ints, Floats]:
    """For each single event: its row in the table, and the share of that row's events that went before it."""
    row = np.repeat(np.arange(len(events)), events)
    return row, (np.arange(len(row)) - (events.cumsum() - events).take(row)) / events.take(row)


class GroupSets:
    """Risk sets for a model of the group alone, straight from the table of counts."""

    def __init__(self, cohort: Cohort) -> None:
        _, at_risk, self._events = group_table(cohort)
        row, gone = _one_by_one(self._events.sum(axis=0))
        self._at_risk = at_risk.take(row, axis=1) - gone * self._events.take(row, axis=1)
        self._one_of_each = [np.argmax(cohort.group_index == place) for place in range(len(cohort.labels))]

    def members(self, values: Floats) -> Floats:
        return values[self._one_of_each]

    def who(self) -> Ints:
        groups, rows = self._events.shape
        return np.repeat(np.tile(np.arange(groups), rows), self._events.T.ravel())

    def total(self, values: Floats) -> Floats:
        return values @ self._at_risk

    def accrued(self, amounts: Floats) -> Floats:
        return self._at_risk @ amounts


class PatientSets:
    """Risk sets for any model. With the longest follow-up first, each is the start of the list: a running sum."""

    def __init__(self, cohort: Cohort) -> None:
        line, counts = timeline(cohort), risk_table(cohort)
        censored_last = np.argsort(2 * line.row_of_each() + ~cohort.event.take(line.order), kind="stable")
        self._order = line.order.take(censored_last[::-1])
        self._event = cohort.event.take(self._order)
        row, self._gone = _one_by_one(counts.events)
        self._with_tie = len(cohort) - line.starts.take(row)
        self._without_tie = self._with_tie - counts.events.take(row)
        # Those yet to enter are the start of another list, with the latest entry first.
        self._by_entry = None
        if cohort.entry is not None and len(counts.late_entries):
            self._by_entry = self.members(cohort.entry).argsort()[::-1]
            self._yet_to_enter = len(counts.late_entries) - rows_before(counts.late_entries, line.time).take(row)

    def members(self, values: Floats) -> Floats:
        return values.take(self._order)

    def who(self) -> Ints:
        return np.flatnonzero(self._event)[::-1]

    def total(self, values: Floats) -> Floats:
        running = _running_sum(values)
        total = running.take(self._with_tie)
        total -= self._gone * (total - running.take(self._without_tie))
        if self._by_entry is not None:
            total -= _running_sum(values.take(self._by_entry)).take(self._yet_to_enter)
        return total

    def accrued(self, amounts: Floats) -> Floats:
        size, left = len(self._order) + 1, amounts * self._gone
        by_length = np.bincount(self._with_tie, amounts - left, size) + np.bincount(self._without_tie, left, size)
        accrued = _sum_beyond(by_length)
        if self._by_entry is not None:
            accrued[self._by_entry] -= _sum_beyond(np.bincount(self._yet_to_enter, amounts, size))
        return accrued


def _running_sum(values: Floats) -> Floats:
    """The sums of the first 0, 1, 2... values."""
    return np.concatenate([[0], values]).cumsum()


def _sum_beyond(by_length: Floats) -> Floats:
    """For each place in a list, the sum over the lengths that reach it."""
    return by_length[:0:-1].cumsum()[::-1]
