"""What a report says, from top to bottom."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from course_lib.columns import label_key
from course_lib.display import Table, decimal, interval, p_text, percent, plural, time_text
from course_lib.report.cautions import cautions, shares_disagree
from course_lib.report.findings import AtHorizon, Findings
from course_lib.report.methods import methods
from course_lib.report.page import Block, Heading, Paragraph, Picture, Points
from course_lib.stats.adjusted import ASSUMPTION, AdjustedSurvival
from course_lib.stats.confusion import METHODS, ConfusionMatrix
from course_lib.stats.hazard_ratio import HazardRatio
from course_lib.stats.log_rank import LogRank
from course_lib.stats.uncertainty import Estimate

Draw = Callable[[float | None], bytes]

FAILURES = [
    "Another case mix. If the sample's survival differs because it has a different share of high-risk patients, "
    "Kaplan-Meier may already be right for each group, and adjusting makes it wrong.",
    'Sampling on "ever had the event". If patients were chosen for an event at any time, some of them were '
    "event-free at the horizon, and specificity is distorted. The more events come after it, the worse this is.",
]


def sections(findings: Findings, draw: Draw) -> Iterator[Block]:
    """The report's parts. `draw(None)` gives the curves as PNG, and `draw(t0)` the figure of that horizon's rate."""
    if doubts := list(cautions(findings)):
        yield Points(doubts, "Check before you use this report")
    yield Heading("What was read")
    yield Points(list(_what_was_read(findings)))
    yield from _curves(findings, draw)
    for horizon in findings.horizons:
        yield Heading(f"At {horizon.when}" if findings.cohort.unit else f"At time {horizon.when}")
        if horizon.matrix:
            yield from _classification(horizon.matrix, horizon.when)
        if isinstance(horizon.auc, float):
            yield Paragraph(f"The area under the score's ROC curve is {decimal(horizon.auc)}.")
        elif horizon.auc:
            yield Paragraph(horizon.auc)
        yield _survival(findings, horizon)
        if horizon.adjusted:
            yield from _adjustment(horizon, horizon.adjusted, draw)
        elif horizon.matrix:
            yield Paragraph(
                "No population survival rate was given for this horizon, so sensitivity and specificity are the "
                "result to report. Each group's survival describes this sample, and may differ in a population."
            )
    if any(horizon.adjusted for horizon in findings.horizons):
        yield Heading("When the adjusted values hold")
        yield Paragraph(f"{ASSUMPTION} This commonly fails in two ways.")
        yield Points(FAILURES)
    yield Heading("Methods")
    yield Paragraph(methods(findings))


def _what_was_read(findings: Findings) -> Iterator[str]:
    cohort, unit = findings.cohort, findings.cohort.unit
    events, censored = (f" (coded {', '.join(map(_code, values))})" if values else "" for values in cohort.coding)
    yield (
        f"{plural(len(cohort), 'patient')}: {cohort.n_events:,} had the event{events}, "
        f"and {len(cohort) - cohort.n_events:,} were censored{censored}."
    )
    if cohort.labels:
        low, high = (f"{label!r} ({plural(len(part), 'patient')})" for label, part in cohort.groups.items())
        yield f"The low-risk, or reference, group is {low}. The high-risk group is {high}."
    follow_up = f"Follow-up runs from {time_text(cohort.time.min())} to {time_text(cohort.time.max(), unit)}"
    if not math.isnan(findings.median_follow_up):
        follow_up += f", with a median of {time_text(findings.median_follow_up, unit)} "
        follow_up += "(allowing for follow-up that events cut short)"
    yield f"{follow_up}." + ("" if unit else " No unit was given: horizons are read in the unit of these times.")
    for horizon in findings.horizons:
        yield f"By the horizon {horizon.when}, {horizon.events:,} of {plural(cohort.n_events, 'event')} had happened."
        if adjusted := horizon.adjusted:
            rate, error = adjusted.population_survival, adjusted.population_std_err
            yield (
                f"The population's survival at {horizon.when} was given as {rate:g}"
                f"{f' (standard error {error:g})' if error else ''}: {percent(rate, 1)} are still event-free then, "
                f"and {percent(1 - rate, 1)} have had the event. "
                f"In this sample, {percent(adjusted.matrix.sample_survival, 1)} are event-free."
            )


def _code(value: object) -> str:
    """A status code, the same whether its file stored it as a number or as text."""
    return repr(value) if isinstance(label_key(value), str) else str(value).removesuffix(".0")


def _curves(findings: Findings, draw: Draw) -> Iterator[Block]:
    curves = findings.curves
    yield Heading("Survival in this sample")
    medians = " ".join(f"{label}: median {km.median_text()}." for label, km in curves.items())
    caption = "Kaplan-Meier estimate with 95% band. Ticks mark censorings"
    caption += ", and dotted lines the horizons." if findings.horizons else "."
    yield Picture(partial(draw, None), f"Kaplan-Meier figure with numbers at risk. {medians}", caption)
    rows = [
        [label, f"{km.counts.at_risk[0]:,}", f"{km.counts.events.sum():,}", km.median_text()]
        for label, km in curves.items()
    ]
    yield Table("Patients and median survival", ["Group", "Patients", "Events", "Median survival"], rows)
    if isinstance(ratio := findings.hazard_ratio, HazardRatio):
        yield Paragraph(
            f"The hazard ratio of {ratio.other!r} over {ratio.reference!r} is {decimal(ratio.estimate, 2)} "
            f"(95% interval {interval(ratio.lower, ratio.upper, 2)}): among patients still at risk, events came "
            f"{'faster' if ratio.estimate >= 1 else 'more slowly'} in {ratio.other!r}. "
            "This is an average over follow-up, and says little if the curves cross."
        )
    elif ratio:
        yield Paragraph(ratio)
    if isinstance(test := findings.log_rank, LogRank):
        yield Paragraph(
            f"Log-rank test: chi-squared = {decimal(test.statistic, 2)} on 1 degree of freedom, {p_text(test.p_value)}."
        )
    elif test:
        yield Paragraph(test)
    if findings.cohort.labels and not findings.horizons:
        yield Paragraph("No horizon was given. Give one to see the confusion matrix, sensitivity and specificity.")


def _survival(findings: Findings, horizon: AtHorizon) -> Table:
    t0 = horizon.request.t0
    rows = [[label, f"{km.at_risk(t0):,}", str(km.estimate_at(t0))] for label, km in findings.curves.items()]
    header = ["Group", "At risk", "Kaplan-Meier (95% interval)"]
    if not (adjusted := horizon.adjusted):
        return Table("Survival", header, rows)
    rows.append(["Difference", "", decimal(adjusted.matrix.low.survival - adjusted.matrix.high.survival)])
    for row, estimate in zip(rows, [adjusted.low_risk, adjusted.high_risk, adjusted.difference], strict=True):
        row.append(str(estimate))
    note = (
        f"Adjusted from the sample's survival, {decimal(adjusted.matrix.sample_survival)}, to the population's, "
        f"{decimal(adjusted.population_survival)}. {ASSUMPTION}"
    )
    if math.isnan(adjusted.difference.lower):
        note += " There is no interval where a curve is at 0 or 1."
    elif not adjusted.population_std_err:
        note += " The intervals take the population's rate as exact, so they are too narrow if it is an estimate."
    return Table("Survival, in the sample and adjusted", [*header, "Adjusted (95% interval)"], rows, note)


def _classification(matrix: ConfusionMatrix, when: str) -> Iterator[Block]:
    note = f"{METHODS[matrix.method]} With censoring, the counts are estimates and need not be whole."
    yield Table(
        "Confusion matrix", ["Predicted", f"Event-free at {when}", f"Event by {when}"], matrix.summary().rows, note
    )
    sensitivity = Estimate(matrix.sensitivity, *matrix.sensitivity_interval)
    specificity = Estimate(matrix.specificity, *matrix.specificity_interval)
    rows = [
        ["Sensitivity", "with the event, called high-risk", str(sensitivity)],
        ["Specificity", "event-free, called low-risk", str(specificity)],
    ]
    yield Table("Sensitivity and specificity", ["Measure", "Share of those", "Estimate (95% interval)"], rows)


def _adjustment(horizon: AtHorizon, adjusted: AdjustedSurvival, draw: Draw) -> Iterator[Block]:
    if math.isnan(adjusted.implied_high_risk_share):
        yield Paragraph("Survival cannot be adjusted here: nobody, or everybody, has had the event by this horizon.")
        return
    check = f"Adjusting implies that {percent(adjusted.implied_high_risk_share, 1)} of the population is high-risk. "
    if (share := horizon.request.high_risk_share) is None:
        check += "Hold that against the population's real share, if known. Agreement with the sample's proves nothing."
    elif shares_disagree(horizon):
        check += f"Its real share was given as {percent(share, 1)}. They disagree, so the assumption is in doubt."
    else:
        check += f"Its real share was given as {percent(share, 1)}. That fits the assumption, but does not prove it."
    yield Paragraph(check)
    alt = (
        f"Each group's survival at {horizon.when} rises with the population's. At the rate given, "
        f"{decimal(adjusted.population_survival)}, it is {decimal(adjusted.low_risk.estimate)} for low-risk and "
        f"{decimal(adjusted.high_risk.estimate)} for high-risk patients."
    )
    caption = (
        "How the result moves with the population's rate. At the sample's own rate the curves give the Kaplan-Meier "
        "values (rings). At the rate given they give the adjusted values (dots, with 95% intervals)."
    )
    yield Picture(partial(draw, horizon.request.t0), alt, caption)
