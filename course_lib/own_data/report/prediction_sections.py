"""The parts of a report that judge predictions: classification, discrimination, calibration and net benefit."""

from collections.abc import Iterator

from course_lib.display import Table, decimal, percent
from course_lib.own_data.report.blocks import FAILED, Block, Heading, Picture
from course_lib.own_data.report.charts import chart_name
from course_lib.own_data.report.failed_check import Caution, has_failed
from course_lib.own_data.report.findings import AtHorizon, Findings
from course_lib.own_data.report.wording import biased, in_percent, table, with_limits
from course_lib.stats.concordance import Concordance
from course_lib.stats.confusion import METHODS
from course_lib.stats.roc import RocCurve


def classification(findings: Findings, horizon: AtHorizon) -> Iterator[Block]:
    """A confusion matrix for each cut-off between groups, and their sensitivity and specificity."""
    if not horizon.cuts or findings.has_effective_treatment:
        return
    if findings.may_be_a_trial:
        yield "The next tables treat the groups as predictions of the event. Skip them if the groups are treatments."
    for below, above, matrix in horizon.cuts:
        note = f"{METHODS[matrix.method]} With censoring, the counts are estimates and need not be whole numbers."
        cells = [row[1:] for row in matrix.summary().rows]
        yield Table(
            f"Confusion matrix: {above} versus {below}" if len(horizon.cuts) > 1 else "Confusion matrix",
            ["Predicted", "Event-free", "Had the event"],
            [[below, *cells[0]], [above, *cells[1]]],
            note * (matrix is horizon.cuts[-1].matrix),
        )
    matrices = [cut.matrix for cut in horizon.cuts]
    yield table(
        "Sensitivity and specificity",
        {
            "Classified as high-risk": [cut.above for cut in horizon.cuts],
            "Sensitivity (95% CI)": [in_percent(m.sensitivity, *m.sensitivity_interval) for m in matrices],
            "Specificity (95% CI)": [in_percent(m.specificity, *m.specificity_interval) for m in matrices],
        },
        "Sensitivity is the proportion of patients with the event who were classified as high-risk.",
        "Specificity is the proportion of event-free patients who were not. Both depend on the case mix.",
        biased(findings, "risk-group"),
    )


def discrimination(findings: Findings, cautions: list[Caution]) -> Iterator[Block]:
    """How well a score or predicted risks rank the patients. One table holds results that may fail separately."""

    def mark(t0: float | None = None) -> str:
        return FAILED * has_failed(cautions, "discrimination", t0)

    if (pairs := findings.concordance) is None:
        return
    ranked = "predicted risk" if findings.cohort.score is None else "score"
    yield Heading(f"Discrimination by the {ranked}")
    curves = [(each.asked, each.roc) for each in findings.horizons if isinstance(each.roc, RocCurve)]
    if isinstance(pairs, Concordance):
        yield table(
            "Concordance" + " and the area under the ROC curve (AUC)" * bool(curves),
            {
                "Measure": [
                    f"Harrell's concordance{mark()}",
                    *(f"AUC at {asked.when}{mark(asked.t0)}" for asked, _ in curves),
                ],
                "Estimate (95% CI)": [
                    with_limits(pairs.estimate, pairs.lower, pairs.upper),
                    *(with_limits(roc.auc, roc.lower, roc.upper) for _, roc in curves),
                ],
            },
            f"Concordance is the proportion of comparable pairs in which the patient with the higher {ranked} had "
            "the event first.",
            "It is cause-specific: a competing event ends follow-up." * (findings.cohort.competing is not None),
            "The AUC compares patients who had the event by a horizon with those who had not." * bool(curves),
            "A value of 0.5 is no better than guessing.",
            "Patients were selected on outcome, so concordance describes the sample only." * findings.on_outcome,
            biased(findings, "risk-group"),
        )
    yield from (why for why in [pairs, *(each.roc for each in findings.horizons)] if isinstance(why, str))
    for asked, roc in curves:
        caption = f"ROC curve for an event by {asked.when}{mark(asked.t0)}. The dashed line is no better than guessing."
        yield Picture(chart_name("roc", asked.t0), f"ROC curve, with an area of {decimal(roc.auc)}.", caption)


def calibration(findings: Findings, horizon: AtHorizon) -> Iterator[Block]:
    """Predicted against observed risk."""
    if not (fit := horizon.calibration):
        return
    yield Heading(f"Calibration at {horizon.asked.when}")
    rows = [
        ["Observed risk", in_percent(fit.observed, *fit.observed_interval), ""],
        ["Expected risk: the mean prediction", percent(fit.expected, 1), ""],
        ["Observed-to-expected ratio", with_limits(fit.ratio, *fit.ratio_interval, 2), "1"],
        ["Calibration slope", with_limits(fit.slope, *fit.slope_interval, 2), "1"],
        ["Brier score", decimal(fit.brier), "0"],
        ["Brier score if everyone had the observed risk", decimal(fit.null_brier), ""],
    ]
    notes = [
        "A ratio above 1 means that risks were underestimated. A slope below 1 means that they were too extreme.",
        fit.slope_note,
        biased(findings, "outcome", "risk-group"),
    ]
    header = ["Measure", "Estimate (95% CI)", "Ideal"]
    yield Table("Predicted and observed risk", header, rows, " ".join(filter(None, notes)))
    yield Picture(
        chart_name("calibration", horizon.asked.t0),
        f"Calibration plot. On average {percent(fit.expected)} was predicted and {percent(fit.observed)} observed.",
        "Patients are grouped by predicted risk. Each dot shows a group's mean prediction and its observed risk, "
        "with a 95% CI. Correct predictions lie on the dashed line.",
    )


def decision_curve(findings: Findings, horizon: AtHorizon) -> Iterator[Block]:
    """The net benefit of acting on the predicted risks."""
    if not (benefit := horizon.net_benefit):
        return
    yield Heading(f"Decision curve at {horizon.asked.when}")
    yield Picture(
        chart_name("decision", horizon.asked.t0),
        "Decision curve: the net benefit of treating by the model, treating everyone and treating nobody.",
        "A patient is treated if the predicted risk is at least the threshold. The model is useful at the thresholds "
        "where its curve is above both of the others.",
    )
    rows = slice(1, None, 2) if len(benefit.threshold) > 8 else slice(None)
    yield table(
        "Net benefit",
        {
            "Threshold": [f"{100 * threshold:.4g}%" for threshold in benefit.threshold[rows]],
            "Treat by the model": [decimal(value) for value in benefit.model[rows]],
            "Treat everyone": [decimal(value) for value in benefit.treat_all[rows]],
        },
        "Net benefit is true positives minus weighted false positives, per patient. Treating nobody gives 0.",
        biased(findings, "outcome", "risk-group"),
    )
