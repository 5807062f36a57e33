"""Comparing times, when two that differ by rounding error alone count as tied."""

from course_lib.checks import Flags, Floats, Ints

TIE = 1e-9  # How close that is, relative to their size.


def by(time: Floats, t: Floats | float) -> Flags:
    """Which times are at or before `t`."""
    return time <= t * (1 + TIE)


def before(time: Floats, t: Floats | float) -> Flags:
    """Which times are before `t`."""
    return time < t * (1 - TIE)


def rows_up_to(times: Floats, t: Floats | float) -> Ints:
    """How many of a table's `times` are at or before `t`."""
    return times.searchsorted(t * (1 + TIE), side="right")


def rows_before(times: Floats, t: Floats | float) -> Ints:
    """How many of a table's `times` are before `t`."""
    return times.searchsorted(t * (1 - TIE), side="left")
