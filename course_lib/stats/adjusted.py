"""The groups' survival at T0, carried over to a population with another survival rate (lesson 9)."""

import math
from dataclasses import dataclass

from course_lib.checks import InputError, not_negative, probability
from course_lib.cohort import Cohort
from course_lib.display import Shown, Table, decimal, interval, time_text
from course_lib.stats.confusion import ConfusionMatrix, confusion_matrix
from course_lib.stats.prevalence import predicted_groups
from course_lib.stats.uncertainty import Estimate, Z, on_logit_scale, ratio

ASSUMPTION = "Adjusting assumes that sensitivity and specificity are the same in the population as in this sample."


@dataclass(frozen=True, repr=False)
class AdjustedSurvival(Shown):
    """Survival at T0 in the population. `difference` is low-risk minus high-risk."""

    low_risk: Estimate
    high_risk: Estimate
    difference: Estimate
    implied_high_risk_share: float
    population_survival: float
    population_std_err: float
    matrix: ConfusionMatrix

    def summary(self) -> Table:
        low, high = self.matrix.low, self.matrix.high
        rows = [
            [
                str(label),
                decimal(unadjusted),
                decimal(adjusted.estimate),
                interval(adjusted.lower, adjusted.upper),
            ]
            for label, unadjusted, adjusted in [
                (low.label, low.survival, self.low_risk),
                (high.label, high.survival, self.high_risk),
                ("Difference", low.survival - high.survival, self.difference),
            ]
        ]
        note = f"{ASSUMPTION} That implies a high-risk share of {decimal(self.implied_high_risk_share)} there."
        if math.isnan(self.difference.lower):
            note += " There is no interval where a curve is at 0 or 1."
        return Table(
            f"Survival at {time_text(self.matrix.t0, self.matrix.unit)}, adjusted from the sample's "
            f"{decimal(self.matrix.sample_survival)} to a population's {decimal(self.population_survival)}",
            ["Group", "Kaplan-Meier", "Adjusted", "95% interval"],
            rows,
            note,
        )


def adjusted_survival(
    cohort: Cohort, t0: float, population_survival: float, population_std_err: float = 0
) -> AdjustedSurvival:
    """Each group's survival at T0, if the sample's sensitivity and specificity hold in the population.

    With M the sample's survival and P the population's, every group's odds of surviving are
    multiplied by odds(P) / odds(M). `population_std_err` is the standard error of P, if P is an estimate.
    The result is NaN when nobody, or everybody, has had the event by T0.

    >>> from course_lib.data.datasets import paper_example
    >>> round(adjusted_survival(paper_example(), t0=5, population_survival=0.5).low_risk.estimate, 4)
    0.5871
    """
    return adjust(confusion_matrix(cohort, t0), population_survival, population_std_err)


def adjust(matrix: ConfusionMatrix, population_survival: float, population_std_err: float = 0) -> AdjustedSurvival:
    """`adjusted_survival`, from a confusion matrix made by the default method."""
    p = probability(population_survival, "population_survival")
    std_err = not_negative(population_std_err, "population_std_err")
    if std_err > 0.5:
        raise InputError(f"population_std_err is {std_err:g}, but a share's cannot pass 0.5. For 2%, write 0.02.")
    low, high, share = map(float, predicted_groups(matrix.sensitivity, matrix.specificity, p))

    # The delta method. Four things are uncertain: the two curves, the high-risk share w, and P. Each
    # adds its variance, times the square of how fast the result moves with it.
    s_low, s_high, m = matrix.low.survival, matrix.high.survival, matrix.sample_survival
    n = matrix.low.size + matrix.high.size
    w = matrix.high.size / n
    # A curve at 0 gets no interval of its own, and adds nothing to the other group's.
    v_low, v_high = (group.variance if group.survival else 0.0 for group in (matrix.low, matrix.high))
    variances = [v_low, v_high, w * (1 - w) / n, std_err**2]
    shift = [
        -(1 - w) * _logit_slope(m),
        -w * _logit_slope(m),
        (s_low - s_high) * _logit_slope(m),
        _logit_slope(p),
    ]
    low_slopes = [shift[0] + _logit_slope(s_low), *shift[1:]]
    high_slopes = [shift[0], shift[1] + _logit_slope(s_high), *shift[2:]]
    gap_slopes = [low * (1 - low) * a - high * (1 - high) * b for a, b in zip(low_slopes, high_slopes, strict=True)]

    def variance(slopes: list[float]) -> float:
        return sum(slope**2 * v for slope, v in zip(slopes, variances, strict=True))

    gap, margin = low - high, Z * math.sqrt(variance(gap_slopes))
    return AdjustedSurvival(
        on_logit_scale(low, variance(low_slopes)),
        on_logit_scale(high, variance(high_slopes)),
        Estimate(gap, gap - margin, gap + margin),
        share,
        p,
        std_err,
        matrix,
    )


def _logit_slope(share: float) -> float:
    return ratio(1, share * (1 - share))
