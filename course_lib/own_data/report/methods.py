"""The methods paragraph. It describes what this report did, and nothing else."""

import math
from collections.abc import Iterator

from course_lib import __version__
from course_lib.checks import quote
from course_lib.display import percent, plural, time_text
from course_lib.own_data.report.cautions import adjustment_fails
from course_lib.own_data.report.findings import Findings
from course_lib.own_data.report.models import Model
from course_lib.own_data.report.outputs import CREDIT
from course_lib.own_data.report.wording import and_list, ratio_name, rows_name
from course_lib.stats.concordance import Concordance
from course_lib.stats.log_rank import LogRank
from course_lib.stats.roc import RocCurve

_SELECTED = {
    None: "[Say how patients were selected.]",
    "consecutive": "Patients were included consecutively or at random, without regard to outcome or risk group.",
    "outcome": "Patients were sampled on outcome [say how], so curves and hazard ratios describe the sample only.",
    "risk-group": "Patients were sampled on risk group [say how], so pooled results describe the sample only.",
}
_WEIGHTED = (
    "Each patient was weighted by the inverse of their probability of being sampled [say how they were sampled]."
)


def methods(findings: Findings) -> str:
    """A paragraph to paste into a manuscript. Square brackets mark what only the authors know."""
    parts = (_patients, _curves, _models, _at_horizons, _predictions)
    return " ".join([*(sentence for part in parts for sentence in part(findings)), f"{CREDIT} {__version__}."])


def _patients(findings: Findings) -> Iterator[str]:
    cohort, source = findings.cohort, findings.source
    yield _WEIGHTED if findings.is_weighted else _SELECTED[findings.request.sampling]
    if source and (excluded := {why: n for why, n in source.excluded.items() if n and why not in source.skipped}):
        records = source.rows - sum(source.excluded.get(why, 0) for why in source.skipped)
        parts = [f"{count:,} {reason}" for reason, count in excluded.items()]
        yield f"Of {plural(records, 'record')}, we excluded {and_list(parts)}."
    events = plural(cohort.n_events, "event") + (f" ({name})" if (name := findings.request.event_name) else "")
    competing = "" if cohort.competing is None else f" and {plural(cohort.n_competing, 'competing event')}"
    rows = plural(len(cohort), rows_name(findings)) + " of follow-up" * (rows_name(findings) == "row")
    yield f"We analysed {rows} with {events}{competing}."
    if source and source.landmark:
        yield f"Estimates are conditional on being event-free at {time_text(source.landmark, cohort.unit)}."
    if rows_name(findings) == "row":
        yield "Patients were at risk only from their time of entry (left truncation)."
    if findings.median_follow_up is not None and not math.isnan(findings.median_follow_up):
        time = findings.request.clock.length(findings.median_follow_up)
        yield f"Median follow-up, by the reverse Kaplan-Meier method, was {time}."


def _curves(findings: Findings) -> Iterator[str]:
    if findings.cohort.competing is None:
        variance = "a robust (infinitesimal jackknife)" if findings.is_weighted else "Greenwood's"
        yield (
            f"Survival was estimated by the {'weighted ' * findings.is_weighted}Kaplan-Meier method, with events "
            "counted before censorings at tied times, and 95% confidence intervals from "
            f"{variance} variance on the log-log scale."
        )
    else:
        yield (
            "Cumulative incidence was estimated by the Aalen-Johansen method, allowing for the competing events, "
            "with 95% confidence intervals by the delta method on the log-log scale."
        )
    yield "Censoring was assumed to be independent of prognosis."
    if isinstance(test := findings.log_rank, LogRank):
        yield f"The groups were compared by the {'cause-specific ' * test.cause_specific}log-rank test."


def _models(findings: Findings) -> Iterator[str]:
    cohort, crude, model = findings.cohort, findings.crude, findings.model
    if isinstance(crude, Model):
        reference = quote(crude.ratios[0].reference)
        yield f"Each group's {ratio_name(findings)}, compared with {reference}, was estimated by a Cox model."
    if isinstance(model, Model):
        variables = dict.fromkeys(ratio.variable for ratio in model.ratios)
        terms = ["the group" if name == "group" else quote(name) for name in variables]
        linear = ", with numbers entered as linear terms" * any(ratio.level is None for ratio in model.ratios)
        kind = "multivariable " * (len(terms) > 1) + "cause-specific " * (cohort.competing is not None)
        yield f"A {kind}Cox model included {and_list(terms)}{linear}."
        if findings.source and (incomplete := findings.source.incomplete):
            gaps = and_list(f"{quote(name)} was missing for {count:,}" for name, count in incomplete.items())
            yield f"It used the {plural(len(findings.modelled), rows_name(findings))} with complete data ({gaps})."
        yield from model.notes
    if not isinstance(crude, Model) and not isinstance(model, Model):
        return
    if findings.is_weighted:
        yield "The Cox models were weighted, with Efron's method for ties and robust (sandwich) standard errors."
    else:
        yield (
            "Ties were handled by Efron's method, and confidence intervals and p-values are Wald's. Proportional "
            "hazards were checked by Grambsch and Therneau's score test, with time on the Kaplan-Meier scale."
        )


def _at_horizons(findings: Findings) -> Iterator[str]:
    horizons = findings.horizons
    if not horizons:
        return
    times = and_list(horizon.asked.when for horizon in horizons)
    if findings.groups[0].means:
        yield f"Restricted mean survival is the area under the curve up to {times}."
    if (cuts := horizons[0].cuts) and not findings.has_effective_treatment:
        positive = f"the group {quote(cuts[0].above)}" if len(cuts) == 1 else "the groups above each cut-off in turn"
        yield (
            f"Sensitivity and specificity were estimated at {times}, taking an event at or before that time as the "
            f"positive outcome and {positive} as the positive prediction. To allow for censoring, "
            "each side was split by its own Kaplan-Meier estimate; intervals are symmetric on the logit scale."
        )
    rates = [
        f"{percent(adjusted.population_survival, 1)} at {horizon.asked.when} "
        + (f"(standard error {percent(error, 1)})" if (error := adjusted.population_std_err) else "(taken as exact)")
        for horizon in horizons
        if (adjusted := horizon.adjusted) and not adjustment_fails(findings, horizon)
    ]
    if rates:
        yield (
            f"Prevalence-adjusted survival was calculated for a population survival of {and_list(rates)} "
            "[give the source], assuming the same sensitivity and specificity in that population "
            "(Krstajic, arXiv:1611.01480), with intervals by the delta method. It is not an adjustment for covariates."
        )


def _predictions(findings: Findings) -> Iterator[str]:
    if isinstance(findings.concordance, Concordance):
        censoring = ", censoring at competing events" * (findings.cohort.competing is not None)
        yield f"Discrimination was measured by Harrell's concordance{censoring}."
    if any(isinstance(horizon.roc, RocCurve) for horizon in findings.horizons):
        yield "The area under the cumulative/dynamic ROC curve used inverse probability of censoring weights."
    if times := [horizon.asked.when for horizon in findings.horizons if horizon.calibration]:
        observed = "one minus Kaplan-Meier" if findings.cohort.competing is None else "cumulative incidence"
        yield (
            f"Calibration at {and_list(times)} was assessed by the ratio of observed risk ({observed}) to "
            "mean predicted risk, by the slope of a Cox model on the complementary log-log of predicted risk with "
            "follow-up cut at that time, and by a plot in groups of predicted risk. "
            "The Brier score used inverse probability of censoring weights. "
            "Clinical usefulness was assessed by decision curve analysis (net benefit)."
        )
