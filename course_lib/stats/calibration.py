"""Whether predicted risks come true, and mending them if they do not (lesson 16)."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from course_lib.checks import Floats, InputError, count, positive, probability, read_only, refusal
from course_lib.cohort import Cohort
from course_lib.cohort.columns import Column, check_aligned
from course_lib.display import Shown, Table, Tabular, decimal, interval, time_text
from course_lib.stats.cox import cox
from course_lib.stats.horizon import checked_horizon, outcomes_at, survival_within_follow_up
from course_lib.stats.kaplan_meier import kaplan_meier
from course_lib.stats.uncertainty import symmetric


class RiskGroup(NamedTuple):
    """Patients with like predictions: their mean, and the risk observed, which is NaN if follow-up ends too soon."""

    patients: int
    predicted: float
    observed: float
    lower: float
    upper: float


@dataclass(frozen=True, eq=False, repr=False)
class Calibration(Tabular):
    """Predicted against observed risk at T0. `slope` is NaN where it has no finite estimate."""

    t0: float
    unit: str | None
    observed: float
    observed_interval: tuple[float, float]
    expected: float
    slope: float
    slope_std_err: float
    brier: float
    groups: tuple[RiskGroup, ...]

    @property
    def ratio(self) -> float:
        """Observed over expected. Above 1, the predictions are too low."""
        return self.observed / self.expected

    @property
    def ratio_interval(self) -> tuple[float, float]:
        """95% limits, from those of the observed risk."""
        return self.observed_interval[0] / self.expected, self.observed_interval[1] / self.expected

    @property
    def slope_interval(self) -> tuple[float, float]:
        """95% limits. A slope below 1 means that the predictions are too far apart."""
        return symmetric(self.slope, self.slope_std_err)[1:]

    @property
    def null_brier(self) -> float:
        """The Brier score of giving everyone the observed risk."""
        return self.observed * (1 - self.observed)

    def columns(self) -> dict[str, Any]:
        """A row for each group of predictions, the lowest first."""
        return dict(zip(RiskGroup._fields, map(np.array, zip(*self.groups, strict=True)), strict=True))

    def summary(self) -> Table:
        return Table(
            f"Calibration at T₀ = {time_text(self.t0, self.unit)}",
            ["Measure", "Estimate", "95% interval"],
            [
                ["Observed risk", decimal(self.observed), interval(*self.observed_interval)],
                ["Expected risk", decimal(self.expected), ""],
                ["Observed / expected", decimal(self.ratio, 2), interval(*self.ratio_interval, 2)],
                ["Calibration slope", decimal(self.slope, 2), interval(*self.slope_interval, 2)],
                ["Brier score", decimal(self.brier), ""],
            ],
            f"Giving everyone the observed risk has a Brier score of {decimal(self.null_brier)}. Lower is better.",
        )


def calibration(cohort: Cohort, t0: float, predicted_risk: Any, groups: int | None = None) -> Calibration:
    """Hold each patient's predicted risk of the event by T0 against what happened.

    Observed is 1 − Kaplan-Meier, and expected is the mean prediction. The slope is Cox's log ratio for
    log(−log(1 − risk)), with follow-up cut at T0. The Brier score is the mean of (outcome − risk)²,
    weighted for censoring. The table has `groups` of equal size: by default one per ten events, up to ten.

    >>> result = calibration(Cohort.parse("1 2 8 9"), 5, [0.8, 0.3, 0.4, 0.1])
    >>> result.observed, result.expected, round(result.brier, 3)
    (0.5, 0.4, 0.175)
    """
    t0 = positive(checked_horizon(cohort, t0, "Calibration"), "The horizon t0")
    column = Column.of(predicted_risk, "predicted_risk")
    check_aligned([Column(cohort.time, "the cohort"), column])
    risk = _risks(column)
    survival_within_follow_up(cohort, t0)
    had_event, _, weight = outcomes_at(cohort, t0)
    brier = float(np.mean(weight * (had_event - risk) ** 2))

    to_horizon = cohort.with_(group=None, covariates=None, score=np.log(-np.log1p(-risk))).cut_at(t0)
    try:
        fit = cox(to_horizon)
        slope, std_err = fit.log_ratio.item(), fit.std_err.item()
    except InputError:
        slope = std_err = math.nan

    groups = min(max(to_horizon.n_events // 10, 1), 10) if groups is None else count(groups, "groups", 100)
    # Equal predictions stay together, so some groups may be larger and others empty.
    place = np.quantile(risk, np.arange(1, groups) / groups).searchsorted(risk)
    parts = [
        _risk_group(to_horizon.subset(inside), t0, risk[inside]) for p in range(groups) if (inside := place == p).any()
    ]
    _, expected, observed, lower, upper = _risk_group(cohort, t0, risk)
    return Calibration(t0, cohort.unit, observed, (lower, upper), expected, slope, std_err, brier, tuple(parts))


def _risk_group(cohort: Cohort, t0: float, risk: Floats) -> RiskGroup:
    survival, lower, upper = kaplan_meier(cohort).estimate_at(t0)
    return RiskGroup(len(cohort), float(risk.mean()), 1 - survival, 1 - upper, 1 - lower)


def _risks(column: Column) -> Floats:
    risk = column.numbers()
    if (outside := (risk <= 0) | (risk >= 1)).any():
        percentages = risk.min() >= 0 and 1 < risk.max() <= 100
        raise column.fault(
            outside,
            "has risks that are not strictly between 0 and 1",
            "If they are percentages, divide them by 100." if percentages else "Give each as a probability, unrounded.",
        )
    return risk


@dataclass(frozen=True, eq=False, repr=False)
class Recalibrated(Shown):
    """Predicted risks after every predicted survival was raised to `power`."""

    power: float
    predicted_risk: Floats

    def summary(self) -> Table:
        row = [decimal(self.power), decimal(self.predicted_risk.mean())]
        return Table("Recalibrated risks", ["Every hazard times", "Mean risk"], [row])


def recalibrate(predicted_risk: Any, population_survival: float) -> Recalibrated:
    """Raise every predicted survival to one power, so that their mean is the population's survival.

    That multiplies every patient's hazard by the same number.

    >>> round(recalibrate([0.2, 0.6], population_survival=0.4).power, 4)
    2.0
    """
    hazard = -np.log1p(-_risks(Column.of(predicted_risk, "predicted_risk")))
    if (target := probability(population_survival, "population_survival")) in (0, 1):
        raise refusal("population_survival", f"is {target:g}. Give a share above 0 and below 1.")
    # The mean falls ever more slowly as the power grows, so Newton's method from 0 never overshoots.
    power, step = 0.0, math.inf
    while step > 1e-12 * power:
        survival = np.exp(-power * hazard)
        step = float((survival.mean() - target) / np.mean(hazard * survival))
        power += step
    return Recalibrated(power, read_only(-np.expm1(-power * hazard)))
