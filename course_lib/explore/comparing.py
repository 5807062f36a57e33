"""Lesson 5's live figures: two curves, the log-rank test and the hazard ratio."""

from collections.abc import Callable

import ipywidgets as w
import numpy as np

from course_lib.checks import InputError
from course_lib.cohort import Cohort
from course_lib.data import simulate
from course_lib.display import decimal, interval, p_text, percent, plural
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import curves, people, style
from course_lib.plots.pen import Pen
from course_lib.plots.style import MARKER, MUTED, OCHRE, ROSE, SMALL
from course_lib.stats.hazard_ratio import hazard_ratio
from course_lib.stats.kaplan_meier import kaplan_meier
from course_lib.stats.log_rank import log_rank

ARMS = (OCHRE, ROSE)
SMALL_TRIAL = Cohort(
    [1, 2, 4, 5, 9, 3, 6, 7, 10, 12],
    [1, 1, 0, 1, 1, 1, 0, 1, 0, 0],
    ["Control"] * 5 + ["Treatment"] * 5,
    reference="Control",
    unit="months",
)


def _trial_explorer(title: str, make: Callable[..., Cohort], **knobs: w.ValueWidget) -> Explorer:
    """A simulated trial's two curves, with the numbers that a paper would print beside them."""
    figure, times = style.new_figure(430), [0, 1, 2, 3, 4, 5, 6]
    ax = style.chart(figure, (128, 16, 430, 205), (0, 6), xlabel="Time (years)", ylabel="Still alive", xticks=times)
    page = style.board(figure)

    def draw(pen: PenFor, **values: float) -> str:
        cohort, plot, side = make(**values), pen(ax), pen(page)
        arms = [
            (str(name), kaplan_meier(arm), colour)
            for (name, arm), colour in zip(cohort.groups.items(), ARMS, strict=True)
        ]
        for _, km, colour in arms:
            curves.curve(plot, km, colour, ticks=len(cohort) <= 200)
        curves.end_labels(plot, arms)
        curves.counts_below(plot, arms, times, down=58)
        try:
            fit = hazard_ratio(cohort)
            ratio, limits = decimal(fit.estimate, 2), f"95% interval {interval(fit.lower, fit.upper, 2)}"
        except InputError:
            ratio, limits = "none", "one arm has no events"
        p, (control, treated) = p_text(log_rank(cohort).p_value), (percent(km.survival_at(5)) for _, km, _ in arms)
        for top, name, value, note in [
            (30, "Alive at 5 years", f"{treated} v {control}", "treatment v control"),
            (130, "Hazard ratio", ratio, limits),
            (230, "Log-rank test", p, plural(cohort.n_events, "death")),
        ]:
            side.text(690, top, name, MUTED)
            side.text(690, top + 27, value, size=23, bold=True)
            side.text(690, top + 53, note, MUTED, SMALL)
        return (
            f"At five years {treated} are alive on treatment and {control} on control. Hazard ratio {ratio} "
            f"({limits}), {p}."
        )

    return Explorer(title, figure, draw, **knobs)


def two_arms(seed: int = 5) -> Explorer:
    """A trial's curves, hazard ratio and p-value, as the true effect and the size change."""
    return _trial_explorer(
        "Kaplan-Meier curves for the two arms of a simulated trial.",
        lambda effect, n: simulate.trial(n, effect, seed=seed),
        effect=controls.slider("True hazard ratio", 0.6, 0.3, 1.5, 0.05, ".2f"),
        n=controls.scale("Patients", 200, [30, 50, 100, 200, 500, 1000, 2000, 5000, 20000]),
    ).then(effect=0.9, n=20000)


def crossing(seed: int = 6) -> Explorer:
    """A treatment that halves the hazard after the first year, but may be dangerous at first."""
    return _trial_explorer(
        "Kaplan-Meier curves for a simulated trial whose treatment effect changes after one year.",
        lambda early: simulate.trial(2000, early, 0.5, seed=seed),
        early=controls.slider("True hazard ratio in the first year (0.5 after it)", 0.5, 0.5, 4, 0.25, ".2f", 640),
    ).then(early=2.5)


def log_rank_steps() -> Explorer:
    """Observed against expected deaths in a trial of ten, one death at a time."""
    cohort, test = SMALL_TRIAL, log_rank(SMALL_TRIAL)
    counts, figure = test.counts, style.new_figure(330)
    expected = counts.events * counts.other_at_risk / counts.at_risk
    ax = style.chart(
        figure, (110, 34, 300, 240), (0, 13.5), (11, -1), "Time (months)", percent="", yticks=[], xticks=range(0, 13, 3)
    )
    page, columns = style.board(figure), [490, 590, 690, 785, 880]
    fixed = Pen(page)
    people.key(fixed, 120, 14, "died")
    for x, name in zip(
        columns,
        ["Month", "At risk:\ncontrol", "At risk:\ntreatment", "Expected,\ntreatment", "Observed,\ntreatment"],
        strict=True,
    ):
        fixed.text(x, 36, name, size=SMALL, align="right", bold=True)
    fixed.line([440, 888], 60, MUTED, 1)

    def draw(pen: PenFor, step: int) -> str:
        lines, side, now = pen(ax), pen(page), counts.time[step - 1]
        lines.line(now, [-1, 11], MARKER, 3)
        for place, ((name, arm), colour) in enumerate(zip(cohort.groups.items(), ARMS, strict=True)):
            rows = np.arange(5) + 6 * place
            people.lifelines(
                lines, rows, 0, arm.time, arm.event, people.written(arm.time, arm.event), arm.time >= now, colour
            )
            lines.text(0, rows[2], str(name), colour, align="right", bold=True, dx=-10)
        side.box(440, 36 + 28 * step, 888, 62 + 28 * step, MARKER, 0.35)
        for row in range(step):
            everyone, treated = counts.at_risk[row], counts.other_at_risk[row]
            cells = [
                f"{counts.time[row]:g}",
                everyone - treated,
                treated,
                f"{treated}/{everyone}",
                counts.other_events[row],
            ]
            for x, cell in zip(columns, cells, strict=True):
                side.text(x, 77 + 28 * row, str(cell), align="right")
        total, seen = decimal(expected[:step].sum(), 2), counts.other_events[:step].sum()
        side.line([440, 888], 64 + 28 * step, MUTED, 1)
        for x, cell in zip(columns[2:], ["Total", total, seen], strict=True):
            side.text(x, 81 + 28 * step, str(cell), align="right", bold=True)
        verdict = f" The test gives {p_text(test.p_value)}." if step == len(expected) else ""
        return (
            f"At month {now:g}, {counts.other_at_risk[step - 1]} of the {counts.at_risk[step - 1]} at risk are on "
            f"treatment. So far that arm has had {plural(int(seen), 'death')}, where {total} would be expected if the "
            f"arms were alike.{verdict}"
        )

    title = "Ten patients' follow-up, and the table of observed and expected deaths."
    return Explorer(title, figure, draw, step=controls.counter("Death number", 1, 1, len(expected))).then(
        step=len(expected)
    )
