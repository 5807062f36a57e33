"""The log-rank test of two survival curves (lesson 5)."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from course_lib.checks import InputError
from course_lib.cohort import Cohort, require_cohort
from course_lib.display import Shown, Table, decimal, p_text
from course_lib.stats.risk_table import TwoGroupTable, two_group_table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class LogRank(Shown):
    """The test's result. `observed` and `expected` are events in the reference group and in the other."""

    labels: tuple[Hashable, Hashable]
    observed: tuple[int, int]
    expected: tuple[float, float]
    variance: float
    statistic: float
    p_value: float
    counts: TwoGroupTable

    @property
    def table(self) -> "pd.DataFrame":
        """The counts at each event time, as a DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.counts._asdict())

    def summary(self) -> Table:
        rows = [
            [str(label), f"{observed:,}", decimal(expected, 2)]
            for label, observed, expected in zip(self.labels, self.observed, self.expected, strict=True)
        ]
        note = f"Chi-squared = {decimal(self.statistic, 2)} on 1 degree of freedom, {p_text(self.p_value)}."
        return Table("Log-rank test", ["Group", "Observed events", "Expected events"], rows, note)


def log_rank(cohort: Cohort) -> LogRank:
    """Test whether two groups have the same survival curve.

    If they do, the events at each time fall to the groups in proportion to their numbers at risk.
    The statistic is (observed − expected)² / variance, for either group.

    >>> test = log_rank(Cohort([1, 2, 3, 4], [1, 1, 1, 1], group=["high", "high", "low", "low"]))
    >>> round(test.statistic, 3)
    2.882
    """
    labels = require_cohort(cohort).labels
    counts = two_group_table(cohort)
    share = counts.other_at_risk / counts.at_risk
    expected_each = counts.events * share
    for_ties = (counts.at_risk - counts.events) / np.maximum(counts.at_risk - 1, 1)
    variance = float((expected_each * (1 - share) * for_ties).sum())
    if variance == 0:
        raise InputError(
            "The log-rank test has nothing to compare: there are no events, or none at a time when both "
            "groups had patients at risk and someone survived. Check the event coding and the groups."
        )
    events, observed, expected = (
        int(counts.events.sum()),
        int(counts.other_events.sum()),
        float(expected_each.sum()),
    )
    statistic = (observed - expected) ** 2 / variance
    p_value = math.erfc(math.sqrt(statistic / 2))
    return LogRank(
        labels,
        (events - observed, observed),
        (events - expected, expected),
        variance,
        statistic,
        p_value,
        counts,
    )
