"""The answer: which results to quote. It depends on how patients were selected, and on the checks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from course_lib.checks import quote
from course_lib.display import p_text, time_text
from course_lib.own_data.report.blocks import Block, Points
from course_lib.own_data.report.failed_check import Caution, Result, has_failed, texts_of
from course_lib.own_data.report.findings import Findings
from course_lib.own_data.report.models import Model, Ratio
from course_lib.own_data.report.wording import (
    and_list,
    curve_name,
    hazard_ratio_text,
    in_percent,
    median_text,
    ratio_name,
    setting,
    term_name,
    with_limits,
)
from course_lib.stats.concordance import Concordance
from course_lib.stats.log_rank import LogRank
from course_lib.stats.roc import RocCurve


class Answer(NamedTuple):
    """One result in a sentence, which is its `name` and then its `values`."""

    kind: Result
    name: str
    values: str
    t0: float | None = None


def advice(findings: Findings, cautions: list[Caution]) -> Iterator[Block]:
    """The results that can be quoted, those that cannot, and why."""
    answers = [answer for kind in _kinds(findings) for answer in kind(findings)]
    spoilt = [answer for answer in answers if has_failed(cautions, answer.kind, answer.t0)]
    if sound := [answer for answer in answers if answer not in spoilt]:
        is_told = findings.request.sampling or findings.is_weighted
        yield f"{'Quote these results' if is_told else 'The results in this sample'}, each with its 95% CI:"
        yield Points([f"{answer.name}: {answer.values}." for answer in sound])
    if spoilt:
        yield "Do not quote these results, because each failed a check that is described below:"
        yield Points([f"{answer.name}." for answer in spoilt])
    if findings.has_effective_treatment:
        reference, other = (quote(group.label) for group in findings.groups)
        yield (
            f"{other} did better than the reference group, {reference}. If you expected the opposite, check which "
            "group is which, and which value means the event."
        )
    if cautions:
        yield Points(texts_of(cautions), "Check before you use this report")
    yield from _about_the_sampling(findings)


def _kinds(findings: Findings) -> list[Callable[[Findings], Iterator[Answer]]]:
    if findings.bias == "outcome":
        return [_prevalence_adjusted, _accuracy, _auc]
    if findings.bias == "risk-group":
        return [_curves, _ratios] if len(findings.groups) > 1 else []
    return [_curves, _ratios, _concordance, _auc, _calibration]


def _about_the_sampling(findings: Findings) -> Iterator[str]:
    if findings.is_weighted:
        yield (
            "The curves and the hazard ratios use the sampling weights, so they estimate those of the population "
            "from which the patients were sampled."
        )
    elif findings.bias == "outcome":
        yield (
            "Patients were selected on outcome, so events are more common here than in the population. "
            "Do not quote the curves, medians, restricted means, hazard ratios, concordance, calibration or net "
            "benefit: they describe this sample only. If you know each patient's probability of being sampled, give "
            f"its inverse as {setting(findings, 'sampling_weight')} to estimate the population's curves "
            "and hazard ratios."
        )
    elif findings.bias == "risk-group":
        yield (
            "Patients were selected on risk group, so each group's own curve is unbiased. Any result that pools the "
            "groups depends on how many were taken from each. Do not quote the survival of all patients, sensitivity, "
            "specificity, prevalence-adjusted survival, concordance, the area under the ROC curve, calibration or "
            "net benefit."
        )
    elif findings.request.sampling:
        yield "Patients were included consecutively, so no sampling weights are needed."
        if any(horizon.adjusted for horizon in findings.horizons):
            yield (
                "Give prevalence-adjusted survival only beside Kaplan-Meier. If this cohort differs from the "
                "population in its mix of risk groups, Kaplan-Meier is the better estimate."
            )
    else:
        yield (
            "These results apply to other patients only if the sample was consecutive or random. Before you quote "
            f"them, use {setting(findings, 'sampling')} to say how the patients were selected."
        )


def _curves(findings: Findings) -> Iterator[Answer]:
    landmark = findings.source and findings.source.landmark
    among = f", among those event-free at {time_text(landmark, findings.cohort.unit)}" if landmark else ""
    for asked in (horizon.asked for horizon in findings.horizons):
        values = (f"{in_percent(*group.estimate_at(asked.t0))} for {group.label}" for group in findings.groups)
        yield Answer("curves", f"{curve_name(findings)} at {asked.when}{among}", "; ".join(values), asked.t0)
    if not findings.horizons and findings.cohort.competing is None:
        values = (f"{median_text(findings, group)} for {group.label}" for group in findings.groups)
        unit = f" in {unit}" if (unit := findings.request.clock.unit) else ""
        yield Answer("curves", f"Median survival{unit}{among}", "; ".join(values))


def _listed(ratios: list[Ratio], name: Callable[[Ratio], str]) -> str:
    values = "; ".join(f"{hazard_ratio_text(ratio)} for {name(ratio)}" for ratio in ratios)
    if changing := [name(ratio) for ratio in ratios if ratio.changes_with_time]:
        values += f". The hazards are not proportional for {and_list(changing)}, so call it an average over follow-up"
    return values


def _ratios(findings: Findings) -> Iterator[Answer]:
    name, crude, model = ratio_name(findings), findings.crude, findings.model
    if len(findings.groups) == 1:
        if isinstance(model, Model):
            values = _listed(model.ratios, lambda ratio: term_name(findings, ratio))
            yield Answer("adjusted ratios", f"{name.capitalize()}s from the Cox model", values)
        return
    reference = findings.cohort.labels[0]
    if isinstance(crude, Model) and (ratios := crude.of_groups(reference)):
        values = _listed(ratios, lambda ratio: str(ratio.level))
        if isinstance(test := findings.log_rank, LogRank):
            values += f". Log-rank test: {p_text(test.p_value)}"
        yield Answer(
            "ratios", f"{'Unadjusted ' + name if model else name.capitalize()}, compared with {reference}", values
        )
    if isinstance(model, Model) and (ratios := model.of_groups(reference)):
        covariates = dict.fromkeys(ratio.variable for ratio in model.ratios if ratio.variable != "group")
        if covariates:
            values = _listed(ratios, lambda ratio: str(ratio.level))
            yield Answer("adjusted ratios", f"{name.capitalize()}, adjusted for {and_list(covariates)}", values)


def _concordance(findings: Findings) -> Iterator[Answer]:
    if isinstance(pairs := findings.concordance, Concordance):
        yield Answer("discrimination", "Concordance", with_limits(pairs.estimate, pairs.lower, pairs.upper))


def _auc(findings: Findings) -> Iterator[Answer]:
    for horizon in findings.horizons:
        if isinstance(roc := horizon.roc, RocCurve):
            name = f"Area under the ROC curve at {horizon.asked.when}"
            yield Answer("discrimination", name, with_limits(roc.auc, roc.lower, roc.upper), horizon.asked.t0)


def _calibration(findings: Findings) -> Iterator[Answer]:
    for horizon in findings.horizons:
        if fit := horizon.calibration:
            values = (
                f"observed-to-expected ratio {with_limits(fit.ratio, *fit.ratio_interval, 2)}; "
                f"slope {with_limits(fit.slope, *fit.slope_interval, 2)}"
            )
            yield Answer("calibration", f"Calibration at {horizon.asked.when}", values, horizon.asked.t0)


def _prevalence_adjusted(findings: Findings) -> Iterator[Answer]:
    for horizon in findings.horizons:
        if adjusted := horizon.adjusted:
            values = "; ".join(
                f"{in_percent(*adjusted.groups[group.key])} for {group.label}" for group in findings.groups
            )
            yield Answer(
                "prevalence", f"Prevalence-adjusted survival at {horizon.asked.when}", values, horizon.asked.t0
            )


def _accuracy(findings: Findings) -> Iterator[Answer]:
    for horizon in findings.horizons:
        for below, above, matrix in horizon.cuts:
            values = (
                f"sensitivity {in_percent(matrix.sensitivity, *matrix.sensitivity_interval)}; "
                f"specificity {in_percent(matrix.specificity, *matrix.specificity_interval)}"
            )
            yield Answer(
                "accuracy", f"Accuracy of {above} versus {below} at {horizon.asked.when}", values, horizon.asked.t0
            )
