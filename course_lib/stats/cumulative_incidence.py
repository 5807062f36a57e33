"""The chance of an event when other events can rule it out (lesson 14)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from course_lib.checks import Floats, read_only
from course_lib.cohort import Cohort, once_per_cohort
from course_lib.display import Table
from course_lib.stats.kaplan_meier import greenwood_terms, product_limit
from course_lib.stats.risk_table import risk_table
from course_lib.stats.step_curve import StepCurve


@once_per_cohort
def cumulative_incidence(cohort: Cohort) -> "CumulativeIncidence":
    """Estimate the chance of having had the event by each time, for everyone pooled (Aalen-Johansen).

    Each time adds (the chance of being free of every kind of event just before) × events / at risk.

    >>> cohort = Cohort([1, 2, 3, 4], [1, 2, 1, 0], competing_value=2)
    >>> cumulative_incidence(cohort).incidence_at(3)
    0.5
    """
    counts = risk_table(cohort)
    event_free = product_limit(counts.at_risk, counts.events + counts.competing)
    incidence = np.cumsum(_just_before(event_free) * counts.events / counts.at_risk)
    if event_free[-1] == 0 and not counts.competing.any():
        incidence[event_free == 0] = 1  # The sum may miss it by rounding error.
    return CumulativeIncidence(counts, cohort.unit, read_only(incidence), read_only(event_free))


def _just_before(event_free: Floats) -> Floats:
    return np.append(1, event_free[:-1])


@dataclass(frozen=True, eq=False, repr=False)
class CumulativeIncidence(StepCurve):
    """A rising curve. At each observed time, `incidence`, `competing_incidence` and `event_free` add up to 1."""

    START = 0.0

    incidence: Floats
    event_free: Floats

    @property
    def competing_incidence(self) -> Floats:
        """The chance of having had a competing event."""
        return np.cumsum(_just_before(self.event_free) * self.counts.competing / self.counts.at_risk)

    @property
    def height(self) -> Floats:
        return self.incidence

    @cached_property
    def std_err(self) -> Floats:
        """The standard error of the incidence F, by the delta method.

        With D the rise in F since an earlier time, each such time adds D² × a − 2 × D × b + c to the variance.
        Multiplying D out turns that into running sums.
        """
        n, events, f = self.counts.at_risk, self.counts.events, self.incidence
        each_event = _just_before(self.event_free) / n
        a = greenwood_terms(n, events + self.counts.competing)
        b = each_event * events / n
        c = each_event * b * (n - events)
        variance = f**2 * np.cumsum(a) - 2 * f * np.cumsum(f * a + b) + np.cumsum(f * (f * a + 2 * b) + c)
        return read_only(np.sqrt(np.maximum(variance, 0)) * (f < 1))

    @property
    def known_until(self) -> float:
        """The end of follow-up, or infinity if nobody is left free of events."""
        return float(self.time[-1]) if self.event_free[-1] > 0 else math.inf

    def incidence_at(self, t: Any) -> Any:
        """The incidence by t, as a number or an array. After the last observation it is NaN, unless nobody is left."""
        return self._height_at(t)

    def columns(self) -> dict[str, Any]:
        """A row for each distinct observed time."""
        counts = {name: getattr(self.counts, name) for name in ("time", "at_risk", "events", "competing", "censored")}
        return counts | {name: getattr(self, name) for name in ("event_free", "incidence", "std_err", "lower", "upper")}

    def summary(self) -> Table:
        return self._summary("Cumulative incidence", "Aalen-Johansen estimate. Limits: 95%, log-log scale.")
