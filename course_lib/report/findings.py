"""Every number in a report, computed once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from course_lib.checks import InputError
from course_lib.cohort import Cohort
from course_lib.display import time_text
from course_lib.report.request import Request
from course_lib.stats.adjusted import AdjustedSurvival, adjust
from course_lib.stats.confusion import ConfusionMatrix, confusion_matrix
from course_lib.stats.hazard_ratio import HazardRatio, hazard_ratio
from course_lib.stats.kaplan_meier import KaplanMeier, kaplan_meier
from course_lib.stats.log_rank import LogRank, log_rank
from course_lib.stats.risk_table import by, rows_before
from course_lib.stats.roc import roc_curve

T = TypeVar("T")
EVERYONE = "All patients"
COLUMNS = ["measure", "group", "horizon", "estimate", "lower", "upper"]


@dataclass(frozen=True)
class AtHorizon:
    """The results at one horizon. Here and in `Findings`, text in place of a result says why there is none."""

    request: Request
    when: str
    events: int
    matrix: ConfusionMatrix | None
    adjusted: AdjustedSurvival | None
    auc: float | str | None


@dataclass(frozen=True)
class Findings:
    """A cohort's results. `curves` has each group by its label, the low-risk one first, or else everyone."""

    cohort: Cohort
    curves: dict[str, KaplanMeier]
    median_follow_up: float
    hazard_ratio: HazardRatio | str | None
    log_rank: LogRank | str | None
    horizons: list[AtHorizon]


def find(cohort: Cohort, requests: list[Request]) -> Findings:
    """Run the estimators."""
    grouped = bool(cohort.labels)
    if grouped:
        cohort.two_labels("The report")
    elif any(request.survival is not None for request in requests):
        raise InputError("population_survival adjusts a low-risk and a high-risk group. Name their column with group=.")
    horizons = [_at_horizon(cohort, request) for request in requests]
    return Findings(
        cohort,
        {str(label): kaplan_meier(part) for label, part in (cohort.groups or {EVERYONE: cohort}).items()},
        kaplan_meier(Cohort(cohort.time, ~cohort.event)).median,
        _or_why_not(lambda: hazard_ratio(cohort)) if grouped else None,
        _or_why_not(lambda: log_rank(cohort)) if grouped else None,
        horizons,
    )


def _or_why_not(compute: Callable[[], T]) -> T | str:
    try:
        return compute()
    except InputError as error:
        return str(error)


def _at_horizon(cohort: Cohort, request: Request) -> AtHorizon:
    t0, when, times = request.t0, time_text(request.t0, cohort.unit), kaplan_meier(cohort).time
    # A curve that has reached 0 has a value here, but such a horizon is still most likely in another unit.
    if rows_before(times, t0) == len(times):
        raise InputError(
            f"The horizon {when} is beyond the longest follow-up, {time_text(times[-1], cohort.unit)}. "
            "Choose an earlier horizon, in the same unit as the times."
        )
    matrix = confusion_matrix(cohort, t0) if cohort.labels else None
    return AtHorizon(
        request,
        when,
        int((by(cohort.time, t0) & cohort.event).sum()),
        matrix,
        None if matrix is None or request.survival is None else adjust(matrix, request.survival, request.std_err),
        None if cohort.score is None else _or_why_not(lambda: roc_curve(cohort, t0).auc),
    )


def records(findings: Findings) -> Iterator[tuple[Any, ...]]:
    """The results as rows of `COLUMNS`, each as long as it needs to be."""
    for label, km in findings.curves.items():
        yield "patients", label, None, km.counts.at_risk[0]
        yield "events", label, None, km.counts.events.sum()
        yield "median_survival", label, None, km.median, *km.median_interval
    if isinstance(ratio := findings.hazard_ratio, HazardRatio):
        yield "hazard_ratio", f"{ratio.other} over {ratio.reference}", None, ratio.estimate, ratio.lower, ratio.upper
    if isinstance(test := findings.log_rank, LogRank):
        yield "log_rank_statistic", EVERYONE, None, test.statistic
        yield "log_rank_p", EVERYONE, None, test.p_value
    for horizon in findings.horizons:
        t0 = horizon.request.t0
        for label, km in findings.curves.items():
            yield "at_risk", label, t0, km.at_risk(t0)
            yield "kaplan_meier", label, t0, *km.estimate_at(t0)
        if matrix := horizon.matrix:
            for cell in ("tp", "fp", "fn", "tn"):
                yield cell, EVERYONE, t0, getattr(matrix, cell)
            yield "sensitivity", EVERYONE, t0, matrix.sensitivity, *matrix.sensitivity_interval
            yield "specificity", EVERYONE, t0, matrix.specificity, *matrix.specificity_interval
            yield "sample_survival", EVERYONE, t0, matrix.sample_survival
        if isinstance(horizon.auc, float):
            yield "auc", EVERYONE, t0, horizon.auc
        if adjusted := horizon.adjusted:
            low, high = findings.curves
            yield "population_survival", EVERYONE, t0, adjusted.population_survival
            yield "population_std_err", EVERYONE, t0, adjusted.population_std_err
            yield "adjusted_survival", low, t0, *adjusted.low_risk
            yield "adjusted_survival", high, t0, *adjusted.high_risk
            yield "adjusted_difference", f"{low} minus {high}", t0, *adjusted.difference
            yield "implied_high_risk_share", high, t0, adjusted.implied_high_risk_share
            if horizon.request.high_risk_share is not None:
                yield "population_high_risk_share", high, t0, horizon.request.high_risk_share
