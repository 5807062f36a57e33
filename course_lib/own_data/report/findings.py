"""Every number in a report, calculated once. Where a result is not available, text in its place says why."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from course_lib.checks import InputError, Keyword, quote
from course_lib.cohort import Cohort
from course_lib.cohort.ties import before, by
from course_lib.display import time_text
from course_lib.own_data.columns.doubts import on_one_scale
from course_lib.own_data.reading import Source
from course_lib.own_data.report.models import Model, fit_model
from course_lib.own_data.report.request import Horizon, Request
from course_lib.stats.adjusted import AdjustedSurvival, adjusted_survival
from course_lib.stats.calibration import Calibration, calibration
from course_lib.stats.concordance import Concordance, concordance
from course_lib.stats.confusion import ConfusionMatrix, confusion_matrix
from course_lib.stats.cumulative_incidence import CumulativeIncidence, cumulative_incidence
from course_lib.stats.kaplan_meier import KaplanMeier, kaplan_meier, median_follow_up
from course_lib.stats.log_rank import LogRank, log_rank
from course_lib.stats.net_benefit import NetBenefit, net_benefit
from course_lib.stats.restricted_mean import RestrictedMean, difference, restricted_mean
from course_lib.stats.roc import RocCurve, roc_curve
from course_lib.stats.uncertainty import Estimate

T = TypeVar("T")
EVERYONE = "All patients"
NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan)
_TOO_FEW_AT_RISK = 5


class ThinStart(NamedTuple):
    """With late entry, an event at `time` among very few, before most had entered. It lowers the whole later curve.

    If `is_total`, nobody else was at risk, and the curve stays at 0. `landmark` is a time after all such events.
    """

    time: float
    at_risk: int
    is_total: bool
    landmark: float


class Group(NamedTuple):
    """Some patients, with their curves and their restricted mean at each horizon. `pooled` is all the groups as one."""

    key: Hashable
    patients: Cohort
    curve: KaplanMeier | CumulativeIncidence
    competing: CumulativeIncidence | None
    means: dict[float, RestrictedMean]
    pooled: bool
    thin_start: ThinStart | None

    @property
    def label(self) -> str:
        """The group's name as text."""
        return str(self.key)

    @property
    def known_before(self) -> float:
        """The time from which the curve is known to be wrong."""
        return self.thin_start.time if self.thin_start and self.thin_start.is_total else math.inf

    def estimate_at(self, t0: float) -> Estimate:
        """The curve's value, with its 95% CI."""
        return self.curve.estimate_at(t0) if t0 < self.known_before else NO_ESTIMATE

    @property
    def median(self) -> Estimate | None:
        """Median survival, with its 95% CI. NaN is "not reached", and None means that there is no estimate."""
        if isinstance(self.curve, CumulativeIncidence) or self.curve.median >= self.known_before:
            return None
        return Estimate(self.curve.median, *self.curve.median_interval)


class Cut(NamedTuple):
    """The matrix that classifies the groups `above` as high-risk, and those `below` as low-risk."""

    below: str
    above: str
    matrix: ConfusionMatrix


@dataclass(frozen=True)
class AtHorizon:
    """The results at one horizon."""

    asked: Horizon
    events: int
    cuts: list[Cut]
    adjusted: AdjustedSurvival | None
    roc: RocCurve | str | None
    calibration: Calibration | None
    net_benefit: NetBenefit | None


@dataclass(frozen=True)
class Findings:
    """A cohort's results.

    Attributes:
        cohort: Everyone in the curves. `modelled` has the covariates, and lacks the patients who lack one.
        groups: From the lowest risk to the highest, where that is known. `everyone` is these and then their pool.
        crude: The Cox model of the groups alone. `model` also has the covariates.
    """

    cohort: Cohort
    modelled: Cohort
    adjustable: Cohort
    source: Source | None
    request: Request
    groups: list[Group]
    everyone: list[Group]
    median_follow_up: float | None
    log_rank: LogRank | str | None
    crude: Model | str | None
    model: Model | str | None
    concordance: Concordance | str | None
    horizons: list[AtHorizon]

    @property
    def is_weighted(self) -> bool:
        """Whether the curves and the hazard ratios use sampling weights."""
        return self.cohort.sampling_weight is not None

    @property
    def bias(self) -> str | None:
        """How patients were selected, if that distorts results and no weights correct it."""
        return None if self.is_weighted or self.request.sampling == "consecutive" else self.request.sampling

    @property
    def on_outcome(self) -> bool:
        """Whether the curves describe only a sample that was selected on outcome."""
        return self.bias == "outcome"

    @property
    def is_backwards(self) -> bool:
        """Whether the last group in the order of risk did better than the first."""
        order, test = self.cohort.order, self.log_rank
        if not order or len(order) < 2:
            return False
        if isinstance(test, LogRank):
            # Observed and expected events tell the direction even where the hazard ratio is 0 or infinite.
            low, high = (test.labels.index(label) for label in (order[0], order[-1]))
            return bool(test.observed[high] * test.expected[low] < test.observed[low] * test.expected[high])
        logs = {ratio.level: ratio.log_ratio for ratio in self.crude.ratios} if isinstance(self.crude, Model) else {}
        return logs.get(order[-1], 0) < logs.get(order[0], 0)

    @property
    def may_be_a_trial(self) -> bool:
        """Whether there are two groups, and neither their names nor the request takes them for predictions."""
        is_validation = self.on_outcome or any(horizon.adjusted for horizon in self.horizons)
        return len(self.groups) == 2 and not on_one_scale(self.cohort.labels) and not is_validation

    @property
    def has_effective_treatment(self) -> bool:
        """Whether the groups may be a trial's arms, and the reference did worse. Accuracy then has no meaning."""
        return self.may_be_a_trial and self.is_backwards

    def implied_share(self, horizon: AtHorizon) -> float:
        """The proportion of the population that adjusting puts in the highest-risk group. NaN if that is not known."""
        order = self.cohort.order
        return horizon.adjusted.implied_shares[order[-1]] if horizon.adjusted and order else np.nan

    def mean_differences(self, t0: float) -> dict[str, Estimate]:
        """Each other group's restricted mean minus the reference group's."""
        means = {group.label: group.means[t0] for group in self.groups if t0 in group.means}
        reference = means.pop(str(self.cohort.labels[0]), None) if len(means) > 1 else None
        return {label: difference(mean, reference) for label, mean in means.items() if reference}


def find(modelled: Cohort, request: Request) -> Findings:
    """Run the estimators."""
    source = getattr(modelled, "source", None)
    cohort = source.everyone if source else modelled
    several = len(cohort.labels) > 1
    is_unweighted = cohort.sampling_weight is None
    parts = {label: cohort.groups[label] for label in cohort.order or cohort.labels} or {EVERYONE: cohort}
    for horizon in request.horizons:
        _check_within_follow_up(cohort, horizon)
    groups = [_group(label, part, cohort, request) for label, part in parts.items()]
    # Adjusting two groups asks which is the low-risk one, though each group's own result does not depend on it.
    adjustable = cohort.with_(reference=cohort.labels[0]) if len(parts) == 2 and cohort.reference is None else cohort
    ranked = _scored(cohort, next((each for each in reversed(request.horizons) if each.risk is not None), None))
    variables = ["group"] * (len(modelled.labels) > 1) + list(modelled.covariates)
    return Findings(
        cohort=cohort,
        modelled=modelled,
        adjustable=adjustable,
        source=source,
        request=request,
        groups=groups,
        everyone=[*groups, _group(EVERYONE, cohort, cohort, request)] if several else groups,
        median_follow_up=median_follow_up(cohort) if cohort.entry is None and is_unweighted else None,
        log_rank=_or_why_not(lambda: log_rank(cohort), request) if several and is_unweighted else None,
        crude=_or_why_not(lambda: fit_model(cohort, ["group"]), request) if several else None,
        model=_or_why_not(lambda: fit_model(modelled, variables), request) if modelled.covariates else None,
        concordance=_or_why_not(lambda: concordance(ranked), request) if ranked and is_unweighted else None,
        horizons=[_at_horizon(cohort, adjustable, horizon, request) for horizon in request.horizons],
    )


def _or_why_not(calculate: Callable[[], T], request: Request) -> T | str:
    try:
        return calculate()
    except InputError as error:
        return error.worded(request.spell)


def _check_within_follow_up(cohort: Cohort, horizon: Horizon) -> None:
    # A curve that has reached 0 has a value here, but such a horizon is still most likely in another unit.
    if before(longest := cohort.time.max(), horizon.t0):
        raise InputError(
            f"The horizon {time_text(horizon.t0, cohort.unit)} is beyond the longest follow-up, "
            f"{time_text(longest, cohort.unit)}. Choose an earlier horizon, in the same unit as the times.",
            keyword="horizons",
        )


def _group(label: Hashable, patients: Cohort, whole: Cohort, request: Request) -> Group:
    competing = whole.competing is not None
    curve = cumulative_incidence(patients) if competing else kaplan_meier(patients)
    times = [horizon.t0 for horizon in request.horizons]
    can_merge = len(whole.labels) > 2
    for t0 in times:
        if np.isnan(curve.estimate_at(t0).estimate):
            raise InputError(
                f"The horizon {time_text(t0, patients.unit)} is beyond the follow-up of group {quote(label)}, which "
                f"ends at {time_text(patients.time.max(), patients.unit)}. Choose an earlier horizon.",
                *((" To merge this group with another, give ", Keyword("rename"), ".") if can_merge else ()),
                keyword="horizons",
            )
    other = cumulative_incidence(_kinds_exchanged(patients)) if competing else None
    thin_start = None if patients.entry is None else _thin_start(patients, curve)
    group = Group(label, patients, curve, other, {}, patients is whole and len(whole.labels) > 1, thin_start)
    if not competing and whole.sampling_weight is None:
        group.means.update({t0: restricted_mean(patients, t0) for t0 in times if t0 < group.known_before})
    return group


def _thin_start(patients: Cohort, curve: KaplanMeier | CumulativeIncidence) -> ThinStart | None:
    counts = curve.counts
    at_risk = counts.at_risk
    ended = patients.time[patients.event if patients.competing is None else patients.event | patients.competing]
    events = np.bincount(np.searchsorted(counts.time, ended).clip(max=len(at_risk) - 1), minlength=len(at_risk))
    most_later = np.append(np.maximum.accumulate(at_risk[:0:-1])[::-1], 0)
    is_total = (events >= at_risk) & (most_later > 0)
    is_thin = (events > 0) & (at_risk <= _TOO_FEW_AT_RISK) & (most_later >= 3 * at_risk)
    if not len(rows := np.flatnonzero(is_total | is_thin)):
        return None
    first = int(is_total.argmax()) if is_total.any() else rows[0]
    return ThinStart(float(counts.time[first]), int(at_risk[first]), bool(is_total.any()), float(counts.time[rows[-1]]))


def _kinds_exchanged(cohort: Cohort) -> Cohort:
    """The same follow-up, with the competing events as those of interest."""
    status = 2 * cohort.event + (0 if cohort.competing is None else cohort.competing)
    return Cohort(cohort.time, status, event_value=1, censored_value=0, competing_value=2, entry=cohort.entry)


def _scored(cohort: Cohort, horizon: Horizon | None) -> Cohort | None:
    """The cohort with its score. Predicted risks rank the patients where there is none."""
    if cohort.score is not None:
        return cohort
    return None if horizon is None or horizon.risk is None else horizon.patients.with_(score=horizon.risk)


def _at_horizon(cohort: Cohort, adjustable: Cohort, horizon: Horizon, request: Request) -> AtHorizon:
    t0, risk = horizon.t0, horizon.risk
    order = cohort.order or ()
    names = list(map(str, order))
    scored = _scored(cohort, horizon)
    can_validate = cohort.entry is None and cohort.sampling_weight is None
    can_classify = can_validate and cohort.competing is None
    has_risk = can_validate and risk is not None
    return AtHorizon(
        asked=horizon,
        events=int((by(cohort.time, t0) & cohort.event).sum()),
        cuts=[
            Cut(" + ".join(names[:above]), " + ".join(names[above:]), confusion_matrix(cohort.split_at(label), t0))
            for above, label in enumerate(order[:-1] if can_classify else (), start=1)
        ],
        adjusted=None
        if horizon.survival is None or not can_classify
        else adjusted_survival(adjustable, t0, horizon.survival, horizon.std_err),
        roc=_or_why_not(lambda: roc_curve(scored, t0), request) if scored and can_classify else None,
        calibration=calibration(horizon.patients, t0, risk) if has_risk else None,
        net_benefit=net_benefit(horizon.patients, t0, risk, _thresholds(risk.values)) if risk and has_risk else None,
    )


def _thresholds(risks: np.ndarray) -> list[float]:
    """Round thresholds that cover the predicted risks of nine patients in ten."""
    highest = np.quantile(risks.astype(float), 0.9)
    step = next(step for step in (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05) if 19 * step >= highest or step == 0.05)
    return [round(step * number, 6) for number in range(1, min(max(math.ceil(highest / step), 4), 19) + 1)]
