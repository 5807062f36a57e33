"""Lessons 6 and 8's live figures: a prediction judged at a horizon T0."""

import math

import numpy as np
from matplotlib.axes import Axes

from course_lib.checks import InputError, positive
from course_lib.cohort import Cohort, require_cohort
from course_lib.data import datasets, simulate
from course_lib.display import decimal, percent, time_text
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import curves, people, style
from course_lib.plots.pen import DASHED, DOTTED, Pen
from course_lib.plots.people import Row
from course_lib.plots.style import HIGH, INK, LOW, MARKER, MUTED, SMALL, TRUTH
from course_lib.stats.confusion import confusion_matrix
from course_lib.stats.risk_table import before, by
from course_lib.stats.roc import roc_curve
from course_lib.stats.uncertainty import ratio


def _rows(cohort: Cohort, t0: float) -> list[Row]:
    """Each group's patients by what is known of them at T0."""
    rows = []
    for label, group in cohort.groups.items():
        ended = by(group.time, t0)
        events = int(np.count_nonzero(ended & group.event))
        unknown = int(np.count_nonzero(~group.event & before(group.time, t0)))
        rows.append(Row(curves.short(label, 14), len(group) - events - unknown, events, unknown))
    return rows


def _accuracy(low: Row, high: Row) -> tuple[float, float]:
    """Sensitivity and specificity among the patients whose outcome is known."""
    return ratio(high.positive, high.positive + low.positive), ratio(low.negative, low.negative + high.negative)


def _said(name: str, share: float) -> str:
    return f"{name} is {'undefined' if math.isnan(share) else percent(share, 1)}"


def horizon(cohort: Cohort | None = None, end: float | None = None) -> Explorer:
    """Drag T0 along two groups' curves, up to time `end`, as their patients move among the matrix's cells."""
    cohort = datasets.paper_example() if cohort is None else require_cohort(cohort)
    cohort.two_labels("This figure")
    shown = curves.curves_of(cohort)
    followed = min(km.time[-1] if km.survival[-1] else cohort.time.max() for _, km, _ in shown)
    if end is None:
        end = (
            curves.round_times(float(np.quantile(cohort.time, 0.94)) or 1.0, most=6)[-1]
            if len(cohort) > 100
            else followed
        )
    t0_slider = controls.time_slider("Horizon T₀", min(positive(end or 1.0, "end"), followed), cohort.unit, start=0.1)
    figure, times = style.new_figure(450), curves.round_times(t0_slider.max, 5)
    ax = style.chart(
        figure, (128, 30, 300, 212), (0, t0_slider.max), xlabel=style.time_label(cohort.unit), ylabel="Still event-free"
    )
    ax.set_xticks(times, [time_text(time) for time in times])
    fixed, page = Pen(ax), style.board(figure)
    for _, km, colour in shown:
        curves.curve(fixed, km, colour)
    curves.counts_below(fixed, [(curves.short(name, 10), km, colour) for name, km, colour in shown], times, down=58)
    middle = t0_slider.max / 2
    lean = -1 if shown[0][1].survival_at(middle) >= shown[1][1].survival_at(middle) else 1
    room, censored = max(len(group) for group in cohort.groups.values()), not cohort.event.all()

    def draw(pen: PenFor, t0: float) -> str:
        matrix, plot = confusion_matrix(cohort, t0), pen(ax)
        low, high = (
            row._replace(note=f"survival {percent(group.survival, 1)}")
            for row, group in zip(_rows(cohort, t0), (matrix.low, matrix.high), strict=True)
        )
        curves.horizon_line(plot, t0)
        for (name, km, colour), away in zip(shown, (lean, -lean), strict=True):
            # The upper curve is named above and to its right, the lower one below and to its left.
            x, align = (0.54, "left") if away < 0 else (0.4, "right")
            at = x * t0_slider.max
            plot.text(at, km.survival_at(at), curves.short(name, 12), colour, 14, align, True, True, dy=20 * away)
        plot.dots(t0, matrix.low.survival, LOW, 11)
        plot.dots(t0, matrix.high.survival, HIGH, 11)
        people.matrix(pen(page), (490, 2, 405, 430), low, high, room, with_unknown=censored)
        split = " Kaplan-Meier splits the unknown between the other two columns." if censored else ""
        return (
            f"By {time_text(t0, cohort.unit)}, {low.positive + high.positive:,} of {len(cohort):,} patients have had "
            f"the event.{split} {_said('Sensitivity', matrix.sensitivity)} and "
            f"{_said('specificity', matrix.specificity)}. {_said('PPV', matrix.ppv)} and {_said('NPV', matrix.npv)}."
        )

    title = "Two groups' survival curves with a horizon, and the confusion matrix at that horizon."
    return Explorer(title, figure, draw, t0=t0_slider).then(t0=middle)


def cut(seed: int = 2) -> Explorer:
    """Move the cut that turns a score into low-risk and high-risk."""
    cohort, figure = simulate.scored(800, seed=seed), style.new_figure(400)
    assert cohort.score is not None
    score, dead = cohort.score, by(cohort.time, 5)
    column, height = np.ceil(score / 2.5) * 2.5 - 1.25, np.zeros(len(score))
    for row in range(len(score)):
        height[row] = np.count_nonzero((column[:row] == column[row]) & (dead[:row] == dead[row])) + 1
    height = np.where(dead, height, -height)
    ax = style.chart(
        figure, (30, 34, 420, 312), (0, 100), (height.min() - 2, height.max() + 2), "Risk score", percent="", yticks=[]
    )
    ax.spines["left"].set_visible(False)
    fixed, page = Pen(ax), style.board(figure)
    fixed.line([0, 100], 0, MUTED, 1)
    fixed.text(0, height.max() - 2, "Positive:\nevent by\n5 years", size=SMALL)
    fixed.text(0, height.min() + 2, "Negative:\nevent-free", size=SMALL)

    def draw(pen: PenFor, cut: int) -> str:
        plot, rows = pen(ax), []
        for name, called, colour in [("Low-risk", score <= cut, LOW), ("High-risk", score > cut, HIGH)]:
            for outcome in (dead, ~dead):
                plot.dots(column[called & outcome], height[called & outcome], colour, 5.2, hollow=outcome is not dead)
            rows.append(Row(name, int((called & ~dead).sum()), int((called & dead).sum())))
        curves.horizon_line(plot, cut, f"Cut at {cut}")
        people.matrix(
            pen(page), (490, 2, 405, 390), rows[0], rows[1], int(max(dead.sum(), (~dead).sum())), when="5 years"
        )
        sensitivity, specificity = _accuracy(*rows)
        return (
            f"Calling scores above {cut} high-risk catches {rows[1].positive} of the {dead.sum()} positives "
            f"(sensitivity {percent(sensitivity)}) and clears {rows[0].negative} of the {(~dead).sum()} negatives "
            f"(specificity {percent(specificity)})."
        )

    title = "800 patients stacked by risk score and outcome, and the confusion matrix that the cut makes."
    return Explorer(title, figure, draw, cut=controls.counter("High-risk above", 50, 25, 85, step=5)).then(cut=40)


def censoring(seed: int = 0) -> Explorer:
    """Censor the paper's 800 patients in different ways, and see which estimates of accuracy survive it."""
    complete, figure = datasets.paper_example(), style.new_figure(450)
    truth, page = confusion_matrix(complete, 5), style.board(figure)
    ax = style.chart(figure, (72, 30, 310, 215), (0, 8), xlabel="Time (years)", ylabel="Still event-free")
    for _, km, colour in curves.curves_of(complete):
        curves.steps(Pen(ax), km.time, km.survival, colour, 2, DASHED)
    curves.horizon_line(Pen(ax), 5)
    Pen(ax).text(8, 0.88, "Dashed: with\nno censoring", MUTED, SMALL, "right")
    methods = ["Leave out the unknown", "Split by Kaplan-Meier", "Heagerty's estimator"]
    scales: list[Axes] = []
    for left, name, true in [(190, "Sensitivity", truth.sensitivity), (560, "Specificity", truth.specificity)]:
        scale = style.chart(figure, (left, 338, 310, 78), (0.2, 0.9), (2.6, -0.6), title=name, percent="x")
        scale.set_yticks(range(3), methods if not scales else [""] * 3)
        Pen(scale).line(true, [-0.6, 2.6], TRUTH, 2.5, DASHED)
        Pen(scale).text(true, -0.6, f"truth {percent(true)}", TRUTH, SMALL, "center", dy=-10)
        scales.append(scale)

    def draw(pen: PenFor, share: float, kind: str) -> str:
        cohort, plot = simulate.censor(complete, share, kind, seed), pen(ax)
        for (name, km, colour), align, dy in zip(curves.curves_of(cohort), ("left", "right"), (-22, 22), strict=True):
            curves.curve(plot, km, colour, ticks=False)
            plot.text(2.6, km.survival_at(2.6), name, colour, 14, align, bold=True, halo=True, dy=dy)
        low, high = _rows(cohort, 5)
        matrix, heagerty = confusion_matrix(cohort, 5), confusion_matrix(cohort, 5, "heagerty")
        notes = [f"Kaplan-Meier {percent(group.survival, 1)}" for group in (matrix.low, matrix.high)]
        people.matrix(
            pen(page), (420, -6, 475, 300), low._replace(note=notes[0]), high._replace(note=notes[1]), 320, True
        )
        found = [_accuracy(low, high), *((m.sensitivity, m.specificity) for m in (matrix, heagerty))]
        for scale, values, true in zip(
            scales, np.transpose(found), (truth.sensitivity, truth.specificity), strict=True
        ):
            side = pen(scale)
            side.dots(values.clip(0.2, 0.9), np.arange(3), INK, 11)
            for row, value in enumerate(values):
                align, dx = ("left", 10) if value >= true - 0.005 else ("right", -10)
                side.text(np.clip(value, 0.2, 0.9), row, percent(value), size=SMALL, align=align, halo=True, dx=dx)
        negatives = 1 - (low.negative + high.negative) / (truth.tn + truth.fp)
        positives = 1 - (low.positive + high.positive) / (truth.tp + truth.fn)
        return (
            f"The unknown are {percent(negatives)} of the negatives and {percent(positives)} of the positives. "
            f"Splitting by Kaplan-Meier gives sensitivity {percent(matrix.sensitivity)} and specificity "
            f"{percent(matrix.specificity)}; the truth is {percent(truth.sensitivity)} and "
            f"{percent(truth.specificity)}."
        )

    kinds = {
        "At random, in both groups": "independent",
        "At random, low-risk group only": "low_risk_only",
        "Before each one's own event": "before_event",
    }
    return Explorer(
        "Censored curves, the confusion matrix with its unknown outcomes, and three estimates of accuracy against "
        "the truth.",
        figure,
        draw,
        share=controls.share("Censored", 0, 0, 0.6, 0.05),
        kind=controls.choice("How", kinds),
    ).then(share=0.3, kind="before_event")


def roc(cohort: Cohort | None = None) -> Explorer:
    """The ROC curve of a score, as the horizon and the cut move."""
    cohort = simulate.scored(800, censoring_rate=0.1, seed=2) if cohort is None else require_cohort(cohort)
    if cohort.score is None or not cohort.n_events:
        raise InputError("The ROC curve needs events, and a score for each patient. Make the cohort with score=.")
    t0_slider = controls.time_slider("Horizon T₀", float(np.quantile(cohort.time, 0.9)), cohort.unit, start=0.5)
    marks = curves.round_times(float(np.ptp(cohort.score)) or 1.0, most=25)
    low, high = (
        marks[1] * edge(value / marks[1])
        for edge, value in [(math.floor, cohort.score.min()), (math.ceil, cohort.score.max())]
    )
    figure = style.new_figure(390)
    ax = style.chart(
        figure,
        (80, 30, 300, 300),
        xlabel="1 − specificity",
        ylabel="Sensitivity",
        title="ROC curve at T₀",
        percent="xy",
    )
    trend = style.chart(
        figure,
        (520, 30, 350, 300),
        (0, t0_slider.max),
        (0, 1),
        f"Horizon T₀{f' ({cohort.unit})' if cohort.unit else ''}",
        title="Area under the curve (AUC)",
        percent="",
    )
    Pen(ax).line([0, 1], [0, 1], MUTED, 1.5, DOTTED)
    Pen(ax).text(0.52, 0.42, "coin toss", MUTED, SMALL)
    Pen(trend).line([0, t0_slider.max], 0.5, MUTED, 1.5, DOTTED)
    Pen(trend).text(t0_slider.max, 0.5, "coin toss", MUTED, SMALL, "right", dy=12)
    first, last = cohort.time[cohort.event].min(), cohort.time.max()
    horizons = [t for t in np.arange(0, t0_slider.max + t0_slider.step / 2, t0_slider.step) if first <= t < last]
    if not horizons:
        raise InputError("There is no horizon with both an event before it and follow-up beyond it.")
    Pen(trend).line(horizons, [roc_curve(cohort, t).auc for t in horizons])
    t0_slider.min, t0_slider.max = horizons[0], horizons[-1]
    cuts = np.append(-np.inf, np.quantile(cohort.score, np.linspace(0, 1, 300)))

    def draw(pen: PenFor, t0: float, cut: float) -> str:
        curve, plot, side = roc_curve(cohort, t0), pen(ax), pen(trend)
        (sensitivities, specificities), (sensitivity, specificity) = curve.at(cuts), curve.at(cut)
        plot.area(np.append(1 - specificities, 1), np.append(sensitivities, 0), INK, 0.07)
        plot.line(1 - specificities, sensitivities)
        plot.dots(1 - specificity, sensitivity, MARKER, 15)
        plot.text(
            1 - specificity,
            sensitivity,
            f"cut {cut:.4g}",
            bold=True,
            halo=True,
            dx=10,
            dy=14 if sensitivity > 0.1 else -14,
        )
        side.dots(t0, curve.auc, MARKER, 15)
        side.text(t0, curve.auc, decimal(curve.auc, 2), bold=True, halo=True, dx=-6, dy=-19)
        return (
            f"At {time_text(t0, cohort.unit)}, a cut of {cut:.4g} gives sensitivity {percent(sensitivity)} and "
            f"specificity {percent(specificity)}. The area under the whole curve is {decimal(curve.auc, 2)}."
        )

    title = "The ROC curve at a horizon with one cut marked, and its area at every horizon."
    middle = low + marks[1] * round((high - low) / marks[1] / 2)
    return Explorer(
        title, figure, draw, t0=t0_slider, cut=controls.slider("High-risk above", middle, low, high, marks[1])
    )
