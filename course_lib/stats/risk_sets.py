"""Sums over the risk set of each event, which is all that a Cox model needs of the data.

Tied events are taken one by one, as Efron's method has it: at the second of three, each of the
three has left the risk set by a third.
"""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Floats, Ints
from course_lib.cohort import Cohort
from course_lib.stats.risk_table import group_table, risk_table, timeline, yet_to_enter


class RiskSets(Protocol):
    """The risk sets, in order of time. Their members are patients, or whole groups of patients who are alike.

    For each member, `patient` is the row of a patient to stand for it, and `size` and `events` are its counts.
    """

    patient: Ints
    size: Floats
    events: Floats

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
        self.patient = np.array([np.argmax(cohort.group_index == place) for place in range(len(cohort.labels))])
        self.size, self.events = np.array([(len(group), group.n_events) for group in cohort.groups.values()], float).T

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
        censored_last = np.argsort(2 * line.row + ~cohort.event.take(line.order), kind="stable")
        self.patient = line.order.take(censored_last[::-1])
        self.size, self.events = np.ones(len(cohort)), cohort.event.take(self.patient).astype(float)
        row, self._gone = _one_by_one(counts.events)
        # Those yet to enter are the start of another list, with the latest entry first.
        self._by_entry = None if cohort.entry is None else cohort.entry.take(self.patient).argsort()[::-1]
        self._yet_to_enter = yet_to_enter(counts.late_entries, counts.time.take(row)) + np.zeros_like(row)
        self._with_tie = counts.at_risk.take(row) + self._yet_to_enter
        self._without_tie = self._with_tie - counts.events.take(row)

    def who(self) -> Ints:
        return np.flatnonzero(self.events)[::-1]

    def total(self, values: Floats) -> Floats:
        running = _running_sum(values)
        total = running.take(self._with_tie)
        total -= self._gone * (total - running.take(self._without_tie))
        if self._by_entry is not None:
            total -= _running_sum(values.take(self._by_entry)).take(self._yet_to_enter)
        return total

    def accrued(self, amounts: Floats) -> Floats:
        size, left = len(self.patient) + 1, amounts * self._gone
        by_length = np.bincount(self._with_tie, amounts - left, size) + np.bincount(self._without_tie, left, size)
        accrued = _sum_beyond(by_length)
        if self._by_entry is not None:
            accrued[self._by_entry] -= _sum_beyond(np.bincount(self._yet_to_enter, amounts, size))
        return accrued


def _running_sum(values: Floats) -> Floats:
    """The sums of the first 0, 1, 2... values."""
    running = np.zeros(len(values) + 1)
    values.cumsum(out=running[1:])
    return running


def _sum_beyond(by_length: NDArray[Any]) -> Floats:
    """For each place in a list, the sum over the lengths that reach it."""
    return by_length[:0:-1].cumsum()[::-1]
