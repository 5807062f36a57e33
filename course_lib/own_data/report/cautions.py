"""The report's checks. Each that fails gives a caution, and names the results that must not be quoted."""

import math
from collections.abc import Iterator
from typing import get_args

import numpy as np

from course_lib.checks import quote
from course_lib.cohort.columns import label_key
from course_lib.display import decimal, percent, plural
from course_lib.own_data.columns.doubts import on_one_scale
from course_lib.own_data.report.failed_check import AT_A_HORIZON, Caution, Result, has_failed
from course_lib.own_data.report.findings import AtHorizon, Findings
from course_lib.own_data.report.follow_up_checks import FEW_AT_RISK, about_follow_up
from course_lib.own_data.report.models import Model
from course_lib.own_data.report.wording import and_list, setting
from course_lib.stats.concordance import Concordance
from course_lib.stats.roc import RocCurve
from course_lib.stats.terms import variables_of
from course_lib.stats.uncertainty import Z

# Rules of thumb, not tests: the points from which a reader should look again.
EVENTS_PER_TERM = 10
RATE_GAP = 0.1
SHARE_GAP = 0.03
LATE_EVENTS = 0.1
# How many interquartile ranges from the median make a value extreme.
EXTREME = 4


def cautions(findings: Findings) -> Iterator[Caution]:
    """What the reader should check, the likeliest mistakes first."""
    yield from about_follow_up(findings)
    yield from _about_other_columns(findings)
    yield from _about_the_groups(findings)
    yield from _about_the_predictions(findings)
    yield from _about_the_model(findings)
    yield from _about_extreme_values(findings)
    for horizon in findings.horizons:
        yield from _about_the_population(findings, horizon)
        yield from _about_the_horizon(findings, horizon)


def _about_other_columns(findings: Findings) -> Iterator[Caution]:
    for message, spoils_results in findings.source.concerns if findings.source else ():
        yield Caution(message.worded(findings.request.spell), get_args(Result) if spoils_results else ())


def _about_the_groups(findings: Findings) -> Iterator[Caution]:
    order = findings.cohort.order
    if not order or not findings.is_backwards or findings.may_be_a_trial:
        return
    spoils: tuple[Result, ...] = ("accuracy", "prevalence")
    # A treatment may well do better than its control. A group that is called high-risk should not.
    if len(order) > 2 or (on_one_scale(order) and isinstance(label_key(order[0]), str)):
        spoils += ("curves", "ratios", "adjusted ratios")
    yield Caution(
        f"The group that was taken as high-risk, {quote(order[-1])}, did better than {quote(order[0])}. "
        "Check which group is which, and which value means the event. "
        f"If the labels are not in order of risk, correct that with {setting(findings, 'order')}.",
        spoils,
    )


def _about_the_predictions(findings: Findings) -> Iterator[Caution]:
    low = [
        f"the area under its ROC curve at {horizon.asked.when} is {decimal(horizon.roc.auc)}"
        for horizon in findings.horizons
        if isinstance(horizon.roc, RocCurve) and horizon.roc.auc < 0.5
    ][-1:]
    if isinstance(pairs := findings.concordance, Concordance) and pairs.estimate < 0.5:
        low.insert(0, f"its concordance is {decimal(pairs.estimate)}")
    has_score = findings.cohort.score is not None
    if low:
        yield Caution(
            f"The {'score' if has_score else 'predicted risk'} seems to be reversed: {and_list(low)}, which is below "
            "0.5. Check that a larger value means a higher risk, and which value means the event.",
            ("discrimination",) if has_score else ("discrimination", "calibration"),
        )
    for horizon in findings.horizons:
        if (fit := horizon.calibration) and fit.slope < 0:
            yield Caution(
                f"Patients with a higher predicted risk at {horizon.asked.when} did better (calibration slope "
                f"{decimal(fit.slope, 2)}). Is the column predicted survival? If so, subtract each value from 1.",
                ("calibration",) if has_score else ("discrimination", "calibration"),
                horizon.asked.t0,
            )


def _about_the_model(findings: Findings) -> Iterator[Caution]:
    if isinstance(model := findings.model, str):
        yield Caution(f"The Cox model with covariates could not be fitted. {model}")
    elif model and model.fit.n_events < EVENTS_PER_TERM * len(model.ratios):
        yield Caution(
            f"The Cox model has {plural(model.fit.n_events, 'event')} for {plural(len(model.ratios), 'term')}. "
            f"With fewer than {EVENTS_PER_TERM} events per term, its hazard ratios are unreliable. "
            "Use fewer covariates.",
            ("adjusted ratios",),
        )


def _about_extreme_values(findings: Findings) -> Iterator[Caution]:
    """A few values can decide a slope, whether they are mistakes or the tail of a skewed measurement."""
    for name, variable in variables_of(findings.modelled).items() if isinstance(findings.model, Model) else ():
        if variable.levels:
            continue
        lower, median, upper = np.quantile(variable.values, [0.25, 0.5, 0.75])
        is_extreme = np.abs(variable.values - median) > EXTREME * (upper - lower)
        if upper > lower and 3 * variable.values[~is_extreme].var() < variable.values.var():
            yield Caution(
                f"The hazard ratio for {quote(name)} depends mainly on {plural(int(is_extreme.sum()), 'patient')} "
                "with extreme values. Check that these are not mistyped or in another unit. If they are correct, "
                "consider using the logarithm of this covariate."
            )


def _about_the_horizon(findings: Findings, horizon: AtHorizon) -> Iterator[Caution]:
    events, when, t0 = findings.cohort.n_events, horizon.asked.when, horizon.asked.t0
    if events and not horizon.events:
        text = f"No patient had the event by {when}. Check the horizon and its unit."
        yield Caution(text, AT_A_HORIZON, t0)
    elif _has_late_events(findings, horizon):
        yield Caution(
            f"{percent(1 - horizon.events / events)} of the events come after {when}. Patients who were selected "
            "for a later event are over-represented among those who are event-free then. This biases specificity, "
            "the area under the ROC curve and prevalence-adjusted survival.",
            ("accuracy", "prevalence", "discrimination"),
            t0,
        )
    if few := [
        plural(count, "patient") + f" in {quote(group.label)}" * bool(findings.cohort.labels)
        for group in findings.groups
        if (count := group.curve.at_risk(t0)) < FEW_AT_RISK
    ]:
        yield Caution(f"Few are still at risk at {when}: {and_list(few)}. Always give the 95% CI of these estimates.")


def _about_the_population(findings: Findings, horizon: AtHorizon) -> Iterator[Caution]:
    if not (adjusted := horizon.adjusted):
        return
    rate, sample = adjusted.population_survival, adjusted.sample_survival
    given = f"The population's survival at {horizon.asked.when} was given as {percent(rate, 1)}"
    texts = []
    # A sample that was selected on outcome is not meant to resemble its population.
    if abs(rate - sample) - abs(1 - rate - sample) >= RATE_GAP and not (findings.on_outcome and rate > sample):
        texts.append(
            f"{given}, and this sample's is {percent(sample, 1)}. "
            f"Was that the population's mortality? If so, its survival is {1 - rate:.4g}."
        )
    elif findings.on_outcome and rate < sample - RATE_GAP:
        texts.append(
            f"{given}, below this sample's {percent(sample, 1)}. A sample that is selected on outcome usually has "
            "more events than its population. Was that mortality?"
        )
    if _shares_disagree(findings, horizon):
        texts.append(
            f"The prevalence adjustment at {horizon.asked.when} implies that "
            f"{percent(findings.implied_share(horizon), 1)} of the population is high-risk, but the true proportion "
            f"is {percent(findings.request.high_risk_share or 0, 1)}. Its assumption does not hold here."
        )
    yield from (Caution(text, ("prevalence",), horizon.asked.t0) for text in texts)


def _has_late_events(findings: Findings, horizon: AtHorizon) -> bool:
    events = findings.cohort.n_events
    return findings.on_outcome and events - horizon.events > LATE_EVENTS * events


def _shares_disagree(findings: Findings, horizon: AtHorizon) -> bool:
    """Whether the implied high-risk proportion is further from the population's than chance would put it."""
    if (share := findings.request.high_risk_share) is None:
        return False
    by_chance = Z * math.sqrt(share * (1 - share) / len(findings.cohort))
    return abs(findings.implied_share(horizon) - share) > max(SHARE_GAP, by_chance)


def adjustment_fails(findings: Findings, horizon: AtHorizon) -> bool:
    """Whether any check that bears on the prevalence adjustment failed, so that its values are not shown at all."""
    return has_failed(cautions(findings), "prevalence", horizon.asked.t0)
