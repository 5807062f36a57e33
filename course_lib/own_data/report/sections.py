"""What a report says, from top to bottom."""

import math
from collections.abc import Iterable, Iterator

from course_lib.checks import quote
from course_lib.display import Table, decimal, p_text, percent, plural
from course_lib.own_data.report.advice import advice
from course_lib.own_data.report.baseline import baseline_table
from course_lib.own_data.report.blocks import Block, Heading, Picture, Points, marked_as_failed
from course_lib.own_data.report.cautions import adjustment_fails, cautions
from course_lib.own_data.report.charts import chart_name
from course_lib.own_data.report.curves_chart import MOST_BANDS
from course_lib.own_data.report.failed_check import Result, has_failed
from course_lib.own_data.report.findings import NO_ESTIMATE, AtHorizon, Findings
from course_lib.own_data.report.methods import methods
from course_lib.own_data.report.models import Model
from course_lib.own_data.report.prediction_sections import calibration, classification, decision_curve, discrimination
from course_lib.own_data.report.understood import what_was_read
from course_lib.own_data.report.wording import (
    and_list,
    biased,
    curve_name,
    hazard_ratio_text,
    in_percent,
    median_text,
    ratio_name,
    setting,
    table,
    term_name,
    the_event,
    with_limits,
)
from course_lib.stats.adjusted import ASSUMPTION
from course_lib.stats.log_rank import LogRank

_FAILURES = [
    "A different case mix. If the sample's survival differs because it has a different proportion of high-risk "
    "patients, Kaplan-Meier may already be correct for each group. The adjustment then makes it wrong.",
    'Sampling on "ever had the event". If patients were selected for an event at any time, some of them were still '
    "event-free at the horizon. This biases specificity, and the bias grows with the number of later events.",
]


def sections(findings: Findings) -> Iterator[Block]:
    """The report's parts."""
    failed = list(cautions(findings))

    def checked(blocks: Iterable[Block], result: Result, t0: float | None = None) -> Iterable[Block]:
        return map(marked_as_failed, blocks) if has_failed(failed, result, t0) else blocks

    yield Heading("Main results")
    yield from checked([_curves(findings)], "curves")
    yield from advice(findings, failed)
    yield Heading("Patients")
    yield baseline_table(findings)
    yield from what_was_read(findings)
    yield Heading("Over the whole follow-up")
    yield from checked(_medians(findings), "curves")
    yield from checked(_comparison(findings), "ratios")
    yield from checked(_model(findings), "adjusted ratios")
    for horizon in findings.horizons:
        t0 = horizon.asked.t0
        yield Heading(f"At {horizon.asked.when}")
        yield from checked([_estimates(findings, horizon), *_restricted_means(findings, horizon)], "curves", t0)
        yield from checked(classification(findings, horizon), "accuracy", t0)
        yield from _adjustment(findings, horizon)
    yield from discrimination(findings, failed)
    for horizon in findings.horizons:
        blocks = [*calibration(findings, horizon), *decision_curve(findings, horizon)]
        yield from checked(blocks, "calibration", horizon.asked.t0)
    if any(horizon.adjusted for horizon in findings.horizons):
        yield Heading("When prevalence-adjusted survival is valid")
        yield f"{ASSUMPTION} This commonly fails in two ways."
        yield Points(_FAILURES)
    if left_out := list(_left_out(findings)):
        yield Heading("What this report does not include")
        yield Points(left_out)
    yield Heading("Methods")
    yield methods(findings)


def _biased_rows(findings: Findings) -> str:
    """The warning about selection, for a table with a row for each group and one for all patients."""
    if findings.bias == "risk-group" and len(findings.groups) > 1:
        return "Patients were selected on risk group, so the row for all patients depends on the groups' sizes."
    return biased(findings, "outcome")


def _in_unit(findings: Findings) -> str:
    return f", {unit}" if (unit := findings.request.clock.unit) else ""


def _curves(findings: Findings) -> Picture:
    request = findings.request
    estimate = "Weighted Kaplan-Meier estimate" if findings.is_weighted else "Kaplan-Meier estimate"
    if findings.cohort.competing is not None:
        estimate = "Cumulative incidence, allowing for competing events"
    elif request.rising:
        estimate = f"One minus the {estimate.replace('Weighted', 'weighted')}"
    caption = [f"{estimate}."]
    if len(findings.groups) <= MOST_BANDS:
        caption.append("The shaded band is the 95% confidence interval (CI).")
    caption.append("Ticks mark censored patients" + (", and dotted lines the horizons." if findings.horizons else "."))
    if findings.is_weighted:
        caption.append("The counts are of real patients, without the weights.")
    if request.end < findings.cohort.time.max():
        caption.append(f"Follow-up after {request.axis.length(request.end)} is not drawn.")
    alt = f"{estimate} for {and_list(group.label for group in findings.groups)}, with numbers at risk."
    return Picture("curves", alt, " ".join([*caption, biased(findings, "outcome")]).strip())


def _p(p: float) -> str:
    return "–" if math.isnan(p) else p_text(p).removeprefix("p ").removeprefix("= ").replace(" ", "")


def _ratios(findings: Findings, title: str, model: Model, note: str) -> Table:
    ratios = model.ratios
    names = [term_name(findings, ratio) for ratio in ratios]
    tested = [ratio for ratio in ratios if not findings.is_weighted]
    columns = {
        "Term": names,
        f"{ratio_name(findings).capitalize()} (95% CI)": [hazard_ratio_text(ratio) for ratio in ratios],
        "p": [_p(ratio.p_value) for ratio in ratios],
        "Proportional hazards p": [_p(ratio.proportional_hazards_p) for ratio in tested],
    }
    check = ""
    if changing := [quote(name) for name, ratio in zip(names, ratios, strict=True) if ratio.changes_with_time]:
        check = (
            f"The hazard ratio seems to change with time for {and_list(changing)}, so it is an average over follow-up."
        )
    elif tested:
        check = (
            "The test finds no evidence of non-proportional hazards, but it has little power if there are few events."
        )
    only = " in this sample only" * findings.on_outcome
    return table(title + only, columns, note, *model.notes, check, biased(findings, "outcome"))


def _medians(findings: Findings) -> Iterator[Block]:
    if findings.cohort.competing is None:
        columns = {
            "Group": [group.label for group in findings.everyone],
            f"Median{_in_unit(findings)} (95% CI)": [median_text(findings, group) for group in findings.everyone],
        }
        yield table("Median survival", columns, _biased_rows(findings))
    if (time := findings.median_follow_up) is not None:
        length = "not reached" if math.isnan(time) else findings.request.clock.length(time)
        yield f"Median follow-up, by the reverse Kaplan-Meier method: {length}."


def _comparison(findings: Findings) -> Iterator[Block]:
    if isinstance(crude := findings.crude, Model):
        note = "Each compares the rate of events among patients still at risk, with no adjustment for covariates."
        if findings.cohort.competing is not None:
            note += " It is not a ratio of cumulative incidences."
        yield _ratios(findings, "Comparison of the groups", crude, note)
    elif crude:
        yield crude
    if isinstance(test := findings.log_rank, LogRank):
        yield (
            f"{'Cause-specific log-rank' if test.cause_specific else 'Log-rank'} test: chi-squared = "
            f"{decimal(test.statistic, 2)} on {plural(test.df, 'degree')} of freedom, {p_text(test.p_value)}."
        )
    elif test:
        yield test


def _model(findings: Findings) -> Iterator[Block]:
    if isinstance(model := findings.model, Model):
        yield Heading("Cox regression with covariates")
        note = "Each hazard ratio is adjusted for all the other terms."
        if lacking := len(findings.cohort) - len(findings.modelled):
            note += f" The model excludes {plural(lacking, 'patient')} with a missing covariate. The curves do not."
        yield _ratios(findings, f"Cox model with {plural(model.fit.n_events, 'event')}", model, note)


def _estimates(findings: Findings, horizon: AtHorizon) -> Table:
    t0, everyone, adjusted = horizon.asked.t0, findings.everyone, horizon.adjusted
    estimator = "Kaplan-Meier" if findings.cohort.competing is None else the_event(findings)
    columns = {
        "Group": [group.label for group in everyone],
        "At risk": [f"{group.curve.at_risk(t0):,}" for group in everyone],
        f"{estimator} (95% CI)": [in_percent(*group.estimate_at(t0)) for group in everyone],
        "A competing event": [
            in_percent(*group.competing.estimate_at(t0) if t0 < group.known_before else NO_ESTIMATE)
            for group in everyone
            if group.competing
        ],
    }
    if not adjusted or adjustment_fails(findings, horizon):
        return table(curve_name(findings), columns, _biased_rows(findings))
    cells = [in_percent(*adjusted.groups[group.key]) for group in findings.groups]
    columns["Prevalence-adjusted (95% CI)"] = [*cells, percent(adjusted.population_survival, 1)]
    notes = [
        "Prevalence-adjusted survival is what each group's survival would be if overall survival were the "
        f"population's, and not this sample's {percent(adjusted.sample_survival, 1)}. "
        "It is not an adjustment for covariates.",
        ASSUMPTION,
    ]
    if findings.bias == "outcome":
        notes.insert(0, "Patients were selected on outcome, so Kaplan-Meier describes the sample only.")
    elif findings.bias == "risk-group":
        notes.insert(0, "Patients were selected on risk group, so use Kaplan-Meier. The adjustment is misleading here.")
    if any(math.isnan(estimate.lower) for estimate in adjusted.groups.values()):
        notes.append("There is no CI where a curve is at 0% or 100%.")
    elif not adjusted.population_std_err:
        notes.append("The CIs treat the population's survival as exact, so they are too narrow if it is an estimate.")
    result = table(curve_name(findings), columns, *notes)
    if len(findings.groups) > 2:
        return result
    estimate, lower, upper = (100 * value for value in adjusted.difference)
    first, second = adjusted.unadjusted.values()
    name = f"{' minus '.join(map(str, adjusted.groups))}, percentage points"
    gap = [name, "", decimal(100 * (first - second), 1), with_limits(estimate, lower, upper, 1)]
    return result._replace(rows=[*result.rows, gap])


def _restricted_means(findings: Findings, horizon: AtHorizon) -> Iterator[Block]:
    t0 = horizon.asked.t0
    if not (groups := [group for group in findings.everyone if t0 in group.means]):
        return

    def text(*times: float) -> str:
        return "{} ({} to {})".format(*(findings.request.clock.number(time, like=t0) for time in times))

    gaps = findings.mean_differences(t0)
    means = [group.means[t0] for group in groups]
    columns = {
        "Group": [group.label for group in groups],
        f"Mean{_in_unit(findings)} (95% CI)": [text(mean.estimate, mean.lower, mean.upper) for mean in means],
        "Difference from the reference (95% CI)": [
            text(*gaps[group.label]) if group.label in gaps and not group.pooled else "" for group in groups if gaps
        ],
    }
    note = "This is the average time free of the event up to the horizon. It does not assume proportional hazards."
    yield table("Restricted mean survival", columns, note, _biased_rows(findings))


def _adjustment(findings: Findings, horizon: AtHorizon) -> Iterator[Block]:
    if not (adjusted := horizon.adjusted):
        return
    if not 0 < adjusted.sample_survival < 1:
        yield "Survival cannot be adjusted here, because nobody, or everybody, had the event by this horizon."
        return
    if adjustment_fails(findings, horizon):
        yield "Prevalence-adjusted survival is not shown, because it failed a check. See the main results."
        return
    shares = and_list(f"{percent(adjusted.implied_shares[label], 1)} in {quote(label)}" for label in adjusted.groups)
    check = f"The adjustment implies that the population has {shares}. "
    if (share := findings.request.high_risk_share) is None:
        check += "Compare these with the population's true proportions. Agreement with the sample's proves nothing."
    else:
        check += (
            f"The true high-risk proportion was given as {percent(share, 1)}. "
            "That is consistent with the assumption, but does not prove it."
        )
    yield check
    yield Picture(
        chart_name("rate", horizon.asked.t0),
        f"Each group's survival at {horizon.asked.when} rises with the population's.",
        "How the result depends on the population's survival. At the sample's own survival, the curves give the "
        "Kaplan-Meier values (rings). At the population's, they give the prevalence-adjusted values "
        "(dots, with 95% CIs).",
    )


def _left_out(findings: Findings) -> Iterator[str]:
    cohort = findings.cohort
    if findings.is_weighted:
        yield (
            "Only the curves and the hazard ratios can use sampling weights. There is no log-rank test, test of "
            "proportional hazards, median follow-up, restricted mean, confusion matrix, discrimination, calibration, "
            "decision curve or prevalence adjustment."
        )
    elif cohort.entry is not None:
        yield (
            "With late entry or a landmark there is no median follow-up, confusion matrix, ROC curve, calibration, "
            "decision curve or prevalence adjustment."
        )
    if cohort.competing is not None:
        yield (
            "With competing events there is no Kaplan-Meier curve, which would overestimate the risk. There is also "
            "no median, restricted mean, confusion matrix, ROC curve or prevalence adjustment. "
            "For those, count both kinds as one combined event."
        )
    elif len(findings.groups) > 1 and not cohort.order and cohort.entry is None and not findings.is_weighted:
        remedy = f"List them from the lowest risk to the highest, with {setting(findings, 'order')}"
        if len(findings.groups) == 2:
            remedy = f"Name the low-risk group, with {setting(findings, 'reference')}"
        yield f"There is no sensitivity or specificity, because the groups' order of risk is not known. {remedy}."
    if not findings.horizons:
        yield f"There are no results at fixed times. To add them, give {setting(findings, 'horizons')}."
