"""Counting who is at risk, who has the event and who is censored at each time. Every estimator starts here."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, Floats, Ints, read_only
from course_lib.cohort import Cohort, once_per_cohort

# Times this close, relative to their size, differ by rounding error alone and count as tied.
TIE = 1e-9


class RiskTable(NamedTuple):
    """A row for each distinct observed time. A patient followed for t or longer is at risk at t."""

    time: Floats
    at_risk: Ints
    events: Ints
    censored: Ints


class TwoGroupTable(NamedTuple):
    """A row for each time with an event: counts for everyone, and for the second group alone."""

    time: Floats
    at_risk: Ints
    events: Ints
    other_at_risk: Ints
    other_events: Ints


@once_per_cohort
def risk_table(cohort: Cohort) -> RiskTable:
    """Count the whole cohort.

    >>> table = risk_table(Cohort.parse("2 3+ 6 6 6+"))
    >>> table.at_risk.tolist(), table.events.tolist(), table.censored.tolist()
    ([5, 4, 3], [1, 0, 2], [0, 1, 1])
    """
    time, tags = _sort_by_time(cohort.time, cohort.event)
    edges = _tie_edges(time)
    # One allocation for the three columns: on a large cohort, new memory costs more than the counting.
    at_risk, events, censored = np.empty((3, len(edges) - 1), np.int64)
    np.subtract(len(time), edges[:-1], out=at_risk)
    _sum_runs(tags, edges, out=events)
    np.subtract(edges[1:], edges[:-1], out=censored)
    censored -= events
    return RiskTable(*map(read_only, (time.take(edges[:-1]), at_risk, events, censored)))


@once_per_cohort
def two_group_table(cohort: Cohort) -> TwoGroupTable:
    """Count a cohort of two groups at its event times."""
    assert cohort.group_index is not None
    time, tags = _sort_by_time(cohort.time, 2 * cohort.group_index + cohort.event)
    edges = _tie_edges(time)
    events = _sum_runs(tags & 1, edges)
    rows = np.flatnonzero(events > 0)
    first = edges.take(rows)
    other_from_here_on = np.cumsum(tags[::-1] >> 1, dtype=np.int64)[::-1]
    other_events = np.add.reduceat(tags == 3, first, dtype=np.int64)
    columns = time.take(first), len(time) - first, events.take(rows), other_from_here_on[first], other_events
    return TwoGroupTable(*map(read_only, columns))


def rows_up_to(times: Floats, t: Floats | float) -> Ints:
    """How many of a table's `times` are at or before `t`."""
    return times.searchsorted(t * (1 + TIE), side="right")


def rows_before(times: Floats, t: Floats | float) -> Ints:
    """How many of a table's `times` are before `t`."""
    return times.searchsorted(t * (1 - TIE), side="left")


def by(time: Floats, t: float) -> Flags:
    """Whose follow-up ends at or before `t`."""
    return time <= t * (1 + TIE)


def before(time: Floats, t: float) -> Flags:
    """Whose follow-up ends before `t`."""
    return time < t * (1 - TIE)


def _tie_edges(time: Floats) -> Ints:
    """Where each run of tied times starts, and lastly the number of patients."""
    starts = np.ones(len(time) + 1, bool)
    np.greater(time[1:], time[:-1] * (1 + TIE), out=starts[1:-1])
    return starts.nonzero()[0]


def _sum_runs(flags: NDArray[np.integer], edges: Ints, out: Ints | None = None) -> Ints:
    """How many flags are set in each run."""
    so_far = np.zeros(len(flags) + 1, np.uint32)
    flags.cumsum(dtype=np.uint32, out=so_far[1:])
    at_edges = so_far.take(edges)
    return np.subtract(at_edges[1:], at_edges[:-1], dtype=np.int64, out=out)


def _sort_by_time(time: Floats, tags: Flags | NDArray[np.uint8]) -> tuple[Floats, NDArray[np.uint8]]:
    """Sort the times, each keeping its tag (0 to 3).

    Sorting plain numbers is several times faster than sorting rows, so the tag travels inside the
    number. Floats from 0 to 1 sort as their bits do and leave the top two bits unused. Scaling by a
    power of two brings the times into that range and loses nothing.
    """
    exponent = math.frexp(time.max())[1]
    scaled = np.ldexp(time, -exponent)
    bits = scaled.view(np.uint64)
    bits <<= 2
    bits |= tags
    bits.sort()
    sorted_tags: NDArray[np.uint8] = bits.astype(np.uint8) & np.uint8(3)
    bits >>= 2
    return np.ldexp(scaled, exponent, out=scaled), sorted_tags
