"""The log-rank test of two or more survival curves (lesson 5)."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.checks import Floats, InputError, Keyword, listing, read_only
from course_lib.cohort import Cohort, require_cohort
from course_lib.display import Table, Tabular, decimal, p_text, plural
from course_lib.stats.risk_table import GroupTable, group_table
from course_lib.stats.scope import CAUSE_SPECIFIC
from course_lib.stats.uncertainty import chi_squared_tail


@dataclass(frozen=True, eq=False, repr=False)
class LogRank(Tabular):
    """The test's result. `observed` and `expected` are each group's events, in the order of `labels`.

    `variance` is that of observed − expected: a number for two groups, and a matrix for more.
    """

    labels: tuple[Hashable, ...]
    observed: tuple[int, ...]
    expected: tuple[float, ...]
    variance: Any
    statistic: float
    df: int
    p_value: float
    counts: GroupTable
    cause_specific: bool

    def columns(self) -> dict[str, Any]:
        """The counts at each event time: for everyone, then for each group but the first."""
        time, at_risk, events = self.counts
        columns = {"time": time, "at_risk": at_risk.sum(axis=0), "events": events.sum(axis=0)}
        for place, label in enumerate(self.labels[1:] if len(self.labels) > 2 else ["other"], start=1):
            columns |= {f"{label}_at_risk": at_risk[place], f"{label}_events": events[place]}
        return columns

    def summary(self) -> Table:
        rows = [
            [str(label), f"{observed:,}", decimal(expected, 2)]
            for label, observed, expected in zip(self.labels, self.observed, self.expected, strict=True)
        ]
        note = (
            f"Chi-squared = {decimal(self.statistic, 2)} on {plural(self.df, 'degree')} of freedom, "
            f"{p_text(self.p_value)}.{f' {CAUSE_SPECIFIC}' * self.cause_specific}"
        )
        return Table("Log-rank test", ["Group", "Observed events", "Expected events"], rows, note)


def log_rank(cohort: Cohort) -> LogRank:
    """Test whether the groups have the same survival curve.

    If they do, the events at each time fall to the groups in proportion to their numbers at risk.
    With two groups, the statistic is (observed − expected)² / variance, for either of them.

    >>> test = log_rank(Cohort([1, 2, 3, 4], [1, 1, 1, 1], group=["high", "high", "low", "low"]))
    >>> round(test.statistic, 3), test.df
    (2.882, 1)
    """
    if len(labels := require_cohort(cohort).labels) < 2:
        found = f"only {listing(labels)}" if labels else "none"
        message = f"The log-rank test needs two groups or more, and this cohort has {found}. Give them with "
        raise InputError(message, Keyword("group"), ".")
    counts = group_table(cohort)
    at_risk, events = counts.at_risk.sum(axis=0), counts.events.sum(axis=0)
    share = counts.at_risk / at_risk
    observed, expected = counts.events.sum(axis=1), share @ events.astype(float)

    # An event that falls to one group is lost to the others, so each group's variance is its covariances' sum.
    for_ties = (at_risk - events) / np.maximum(at_risk - 1, 1)
    between = (share * (events * for_ties)) @ share.T * (1 - np.eye(len(labels)))
    variance = np.diag(between.sum(axis=1)) - between
    if not variance.any():
        raise InputError(
            "The log-rank test has nothing to compare: there are no events, or none at a time when two "
            "groups had patients at risk and someone survived. Check the event coding and the groups."
        )
    statistic, df = _chi_squared(observed - expected, variance)
    return LogRank(
        labels,
        tuple(observed.tolist()),
        tuple(expected.tolist()),
        float(variance[0, 0]) if len(labels) == 2 else read_only(variance),
        statistic,
        df,
        chi_squared_tail(statistic, df),
        counts,
        cohort.competing is not None,
    )


def _chi_squared(excess: Floats, variance: Floats) -> tuple[float, int]:
    """Add up excess² / variance over the independent contrasts between the groups, and count them.

    They are one fewer than the groups, or fewer still if a group was never at risk beside another.
    """
    scale = np.sqrt(np.where(variance.diagonal() > 0, variance.diagonal(), 1))
    variances, contrasts = np.linalg.eigh(variance / np.outer(scale, scale))
    real = variances > 1e-10
    return float(np.sum((excess / scale @ contrasts[:, real]) ** 2 / variances[real])), int(real.sum())
