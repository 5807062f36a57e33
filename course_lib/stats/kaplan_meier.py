"""The Kaplan-Meier estimate of the survival curve (lessons 2 and 3)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.checks import Floats, InputError, probability, read_only
from course_lib.cohort import Cohort, once_per_cohort
from course_lib.display import Shown, Table, decimal, plural, rows_to_show, time_text
from course_lib.stats.risk_table import TIE, RiskTable, risk_table, rows_before, rows_up_to
from course_lib.stats.uncertainty import Estimate, Z

if TYPE_CHECKING:
    import pandas as pd

    from course_lib.stats.working import Working

# A product of fractions that is exactly one half may miss it by this much in floating point.
_LEVEL_ERROR = 1.5e-8


@once_per_cohort
def kaplan_meier(cohort: Cohort) -> "KaplanMeier":
    """Estimate S(t) = P(T > t) for everyone in the cohort, pooled.

    At each event time, S(t) = S(previous event time) × (at risk − events) / at risk.

    >>> km = kaplan_meier(Cohort.parse("2 3+ 6 6 7+ 10 15+ 15 16 27 30 32"))
    >>> round(km.survival_at(6), 3), km.at_risk(6), km.median
    (0.733, 10, 16.0)
    """
    counts = risk_table(cohort)
    factors = np.subtract(counts.at_risk, counts.events, dtype=float)
    factors /= counts.at_risk
    survival = factors.cumprod(out=factors)
    return KaplanMeier(counts, read_only(survival), cohort.unit)


def log_log_limits(survival: Floats, log_std_err: Floats) -> tuple[Floats, Floats]:
    """95% limits, symmetric in log(−log S). There are none where S is 0 or 1.

    They are S to the power k and to the power 1/k, where k = exp(Z × log_std_err / −log S).
    `log_std_err` is used up: its memory holds the result.
    """
    with np.errstate(all="ignore"):
        # Arrays are reused as they fall free: on a large cohort, new memory costs more than the arithmetic.
        log_survival, k = np.log(survival), log_std_err
        k *= -Z
        k /= log_survival
        np.exp(k, out=k)
        log_lower = np.multiply(log_survival, k, out=k)
        log_upper = np.divide(np.square(log_survival, out=log_survival), log_lower, out=log_survival)
        return np.exp(log_lower, out=log_lower), np.exp(log_upper, out=log_upper)


@dataclass(frozen=True, eq=False, repr=False)
class KaplanMeier(Shown):
    """A survival curve. Its arrays have an entry for each distinct observed time."""

    counts: RiskTable
    survival: Floats
    unit: str | None

    @property
    def time(self) -> Floats:
        """The distinct observed times, censorings included."""
        return self.counts.time

    def _log_std_err(self) -> Floats:
        """Greenwood's standard error of log S: the root of the running sum of events / (at risk × survivors)."""
        _, at_risk, events, _ = self.counts
        terms = np.subtract(at_risk, events, dtype=float)
        terms *= at_risk
        with np.errstate(divide="ignore"):
            total = np.divide(events, terms, out=terms).cumsum(out=terms)
        if self.survival[-1] == 0:
            total[-1] = math.nan
        return np.sqrt(total, out=total)

    @cached_property
    def std_err(self) -> Floats:
        """Greenwood's standard error of S. NaN where S is 0."""
        return read_only(self.survival * self._log_std_err())

    @cached_property
    def _limits(self) -> tuple[Floats, Floats]:
        lower, upper = log_log_limits(self.survival, self._log_std_err())
        return read_only(lower), read_only(upper)

    @property
    def lower(self) -> Floats:
        """The lower 95% limits."""
        return self._limits[0]

    @property
    def upper(self) -> Floats:
        """The upper 95% limits."""
        return self._limits[1]

    def _look_up(self, values: Floats, t: Any, at_start: float) -> Any:
        times = _times(t)
        rows = rows_up_to(self.time, times)
        unknown = (self.survival[-1] > 0) & (times * (1 - TIE) > self.time[-1])
        found = np.where(unknown, math.nan, np.where(rows > 0, values[rows - 1], at_start))
        return found if found.ndim else float(found)

    def survival_at(self, t: Any) -> Any:
        """S(t), as a number or an array. After the last observation it is NaN, unless the curve has reached 0."""
        return self._look_up(self.survival, t, 1.0)

    def std_err_at(self, t: Any) -> Any:
        """The standard error of S(t)."""
        return self._look_up(self.std_err, t, 0.0)

    def estimate_at(self, t: Any) -> Estimate:
        """S(t) with its 95% limits."""
        limits = (self._look_up(limit, t, math.nan) for limit in self._limits)
        return Estimate(self.survival_at(t), *limits)

    def at_risk(self, t: Any) -> Any:
        """How many patients were followed for t or longer."""
        rows = rows_before(self.time, _times(t))
        found = np.where(rows < len(self.time), self.counts.at_risk.take(rows, mode="clip"), 0)
        return found if found.ndim else int(found)

    def events_before(self, t: Any) -> Any:
        """How many events came before t. With those censored before t and those at risk at t, that is everyone."""
        found = np.append(0, self.counts.events.cumsum())[rows_before(self.time, _times(t))]
        return found if found.ndim else int(found)

    def time_at(self, survival: float) -> float:
        """The first time that the curve is at or below `survival`, or NaN if it never is.

        Where the curve runs level at exactly that height, the answer is the middle of that stretch.
        """
        return _first_reaching(self.time, self.survival, probability(survival, "survival"))

    @property
    def median(self) -> float:
        """The time at which the curve reaches one half, or NaN if it is not reached."""
        return self.time_at(0.5)

    @property
    def median_interval(self) -> tuple[float, float]:
        """The times at which the two edges of the confidence band reach one half."""
        return _first_reaching(self.time, self.lower, 0.5), _first_reaching(self.time, self.upper, 0.5)

    @property
    def working(self) -> "Working":
        """The calculation step by step, in exact fractions."""
        from course_lib.stats.working import working

        return working(self.counts)

    def _columns(self) -> dict[str, Any]:
        estimates = {
            "survival": self.survival,
            "std_err": self.std_err,
            "lower": self.lower,
            "upper": self.upper,
        }
        return self.counts._asdict() | estimates

    @property
    def table(self) -> "pd.DataFrame":
        """A DataFrame with a row for each distinct observed time."""
        import pandas as pd

        return pd.DataFrame(self._columns())

    def median_text(self) -> str:
        """The median and its interval in words."""
        median, lower, upper = (
            "not reached" if math.isnan(time) else time_text(time, self.unit)
            for time in (self.median, *self.median_interval)
        )
        if lower == median == "not reached":
            return median
        if self.survival[-1] == 0 and upper == "not reached":
            # The band stops where the curve hits 0, so its edge may never be seen to cross.
            return (
                f"{median} (no interval)" if lower == upper else f"{median} (95% interval from {lower}, no upper limit)"
            )
        return f"{median} (95% interval {lower} to {upper})"

    def summary(self) -> Table:
        time, *counts, survival, std_err, lower, upper = self._columns().values()
        rows = [
            ["…"] * 8
            if i is None
            else [
                time_text(time[i]),
                *(f"{column[i]:,}" for column in counts),
                *(decimal(column[i]) for column in (survival, std_err, lower, upper)),
            ]
            for i in rows_to_show(len(time))
        ]
        return Table(
            f"Kaplan-Meier estimate: {plural(counts[0][0], 'patient')}, {plural(counts[1].sum(), 'event')}",
            list(self._columns()),
            rows,
            f"Median: {self.median_text()}. Limits: 95%, Greenwood, log-log scale.",
        )


def _times(t: Any) -> Any:
    if isinstance(t, float) and 0 <= t < math.inf:
        return t
    times = np.asarray(t)
    if times.dtype.kind not in "iuf":
        raise InputError(f"t must be a number or a list of numbers, not {t!r:.60}.")
    if not (np.isfinite(times) & (times >= 0)).all():
        raise InputError("t is negative, infinite or missing. Give a time of 0 or more.")
    return times.astype(float, copy=False)


def _first_reaching(time: Floats, curve: Floats, level: float) -> float:
    reached = curve <= level + _LEVEL_ERROR
    if not reached.any():
        return math.nan
    below = curve < level - _LEVEL_ERROR
    return float(time[reached.argmax()] + time[below.argmax() if below.any() else -1]) / 2
