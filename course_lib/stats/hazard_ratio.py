"""The hazard ratio of two groups, from a Cox model (lesson 5)."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from course_lib.checks import Floats, InputError
from course_lib.cohort import Cohort, require_cohort
from course_lib.display import Shown, Table, decimal, interval
from course_lib.stats.risk_table import TwoGroupTable, two_group_table
from course_lib.stats.uncertainty import Z


@dataclass(frozen=True, repr=False)
class HazardRatio(Shown):
    """The other group's hazard over the reference group's. `std_err` is that of its logarithm."""

    reference: Hashable
    other: Hashable
    estimate: float
    lower: float
    upper: float
    std_err: float

    def summary(self) -> Table:
        row = [
            f"{self.other} over {self.reference}",
            decimal(self.estimate, 2),
            interval(self.lower, self.upper, 2),
        ]
        note = "Cox model, Efron's method for ties, Wald interval."
        return Table("Hazard ratio", ["Groups", "Estimate", "95% interval"], [row], note)


def hazard_ratio(cohort: Cohort) -> HazardRatio:
    """Estimate how many times higher the other group's event rate is than the reference group's.

    With a ratio r, an event falls to the other group with chance
    r × other at risk / (r × other at risk + reference at risk).
    The estimate is the r at which these chances add up to the events that the other group really had.

    >>> round(hazard_ratio(Cohort([1, 2, 3], [1, 1, 1], group=["high", "low", "high"])).estimate, 4)
    0.7071
    """
    reference, other = require_cohort(cohort).two_labels("The hazard ratio")
    counts = two_group_table(cohort)
    # Once either group has run out, events say nothing about the ratio.
    rows = np.count_nonzero((counts.other_at_risk > 0) & (counts.other_at_risk < counts.at_risk))
    counts = TwoGroupTable._make(column[:rows] for column in counts)
    events, observed = int(counts.events.sum()), int(counts.other_events.sum())
    if observed in (0, events):
        empty, full = (other, reference) if observed == 0 else (reference, other)
        raise InputError(
            f"The hazard ratio has no finite estimate: group {empty!r} has no events while group {full!r} "
            "has patients at risk. Report each group's survival instead."
        )
    log_ratio, information = _solve(_odds_against_other(counts), observed)
    std_err = 1 / math.sqrt(information)
    estimate, lower, upper = np.exp([log_ratio, log_ratio - Z * std_err, log_ratio + Z * std_err]).tolist()
    return HazardRatio(reference, other, estimate, lower, upper, std_err)


def _odds_against_other(counts: TwoGroupTable) -> Floats:
    """Reference at risk / other at risk, once for each event.

    Efron's method takes tied events one by one: for each, an equal part of every patient in the tie
    has left the risk set.
    """
    row = np.repeat(np.arange(len(counts.events)), counts.events)
    earlier_in_tie = np.arange(len(row)) - (counts.events.cumsum() - counts.events).take(row)
    other = counts.other_at_risk.take(row) - earlier_in_tie * (counts.other_events / counts.events).take(row)
    return (counts.at_risk.take(row) - earlier_in_tie) / other - 1


def _solve(odds_against: Floats, observed: int) -> tuple[float, float]:
    """Newton's method on the log of the ratio, with steps kept short so that it cannot run away."""
    log_ratio, longest, previous = 0.0, 2.0, 0.0
    chance = np.empty_like(odds_against)
    while True:
        ratio = math.exp(log_ratio)
        np.divide(ratio, np.add(odds_against, ratio, out=chance), out=chance)
        expected = float(chance.sum())
        information = expected - float(np.square(chance, out=chance).sum())
        step = (observed - expected) / information
        if step * previous < 0:
            longest /= 2
        previous = step = max(-longest, min(longest, step))
        log_ratio += step
        if abs(step) < 1e-9:
            return log_ratio, information
