"""Lesson 2's live figures: the Kaplan-Meier calculation, one step at a time."""

from fractions import Fraction

import numpy as np

from course_lib.checks import Flags, Floats, InputError
from course_lib.cohort import Cohort, require_cohort
from course_lib.data import datasets
from course_lib.display import decimal, percent, plural, time_text
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import curves, people, style
from course_lib.plots.pen import Pen
from course_lib.plots.style import FAINT, INK, MARKER, MUTED, SMALL
from course_lib.stats.kaplan_meier import kaplan_meier
from course_lib.stats.risk_table import rows_before
from course_lib.stats.working import Working, fraction_text

MAX_BY_HAND = 20
MAX_TYPED = 200
TABLE_ROWS = 10


def in_order(cohort: Cohort) -> tuple[Floats, Flags, list[str]]:
    """A small cohort's times, events and written forms, with events before censorings at a tie."""
    if len(require_cohort(cohort)) > MAX_BY_HAND:
        raise InputError(f"This figure draws up to {MAX_BY_HAND} patients, not {len(cohort):,}. Take fewer.")
    distinct = kaplan_meier(cohort).time
    time = distinct[rows_before(distinct, cohort.time).clip(max=len(distinct) - 1)]
    order = np.lexsort((~cohort.event, time))
    time, event = time[order], cohort.event[order]
    return time, event, people.written(time, event)


def _table(pen: Pen, left: float, top: float, working: Working, done: int, marked: bool) -> None:
    """The hand table's first `done` rows, or as many of the latest as fit."""
    columns = [left + offset for offset in (34, 88, 138, 216, 296)]
    for x, title in zip(columns, ["t", "N(t)", "E(t)", "Factor", "Ŝ(t)"], strict=True):
        pen.text(x, top, title, align="right", bold=True, size=14)
    pen.line([left - 14, left + 304], top + 13, MUTED, 1)
    first = max(0, done - TABLE_ROWS) if marked else 0
    for row, step in enumerate(working.steps[first:done][:TABLE_ROWS]):
        y = top + 27 + 22 * row
        if marked and first + row == done - 1:
            pen.box(left - 14, y - 11, left + 304, y + 11, MARKER, 0.35)
        cells = [f"{step.time:.4g}", step.at_risk, step.events, step.factor_text, decimal(float(step.survival))]
        for x, cell in zip(columns, cells, strict=True):
            pen.text(x, y, str(cell), align="right", size=14)
    if not marked and done > TABLE_ROWS:
        pen.text(left + 296, top + 27 + 22 * TABLE_ROWS, f"and {done - TABLE_ROWS} more", MUTED, SMALL, "right")


def step_through(cohort: Cohort | None = None) -> Explorer:
    """Patients, formula, table and curve, moving together through the event times."""
    cohort = datasets.aids() if cohort is None else cohort
    time, event, written = in_order(cohort)
    km = kaplan_meier(cohort)
    working, end = km.working, time[-1] * 1.08 or 1.0
    figure = style.new_figure(420)
    lines = style.chart(
        figure, (72, 30, 450, 165), (0, end), (len(time), -1), title="Patients", percent="", xticks=[], yticks=[]
    )
    ax = style.chart(
        figure, (72, 222, 450, 150), (0, end), xlabel=style.time_label(cohort.unit), ylabel="Ŝ(t)", yticks=[0, 0.5, 1]
    )
    lines.spines["bottom"].set_visible(False)
    page, rows = style.board(figure), np.arange(len(time))
    people.key(Pen(page), 330, 15)

    def draw(pen: PenFor, step: int) -> str:
        patients, plot, side = pen(lines), pen(ax), pen(page)
        now = working[step - 1].time if step else 0.0
        patients.line(now, [-1, len(time)], MARKER, 3)
        plot.line(now, [0, 1], MARKER, 3)
        people.lifelines(patients, rows, 0, time, event, written, lit=time >= now)
        curves.curve(plot, km, band=False, until=np.inf if step == len(working) else now)
        plot.dots(now, float(working[step - 1].survival) if step else 1)
        _table(side, 580, 150, working, step, marked=True)
        if not step:
            side.text(566, 60, f"Everyone starts event-free.\nAt risk: {len(time)}\nŜ = 1")
            return f"At the start all {len(time)} patients are at risk, and the curve is at 1."
        s = working[step - 1]
        side.text(566, 24, f"At t = {time_text(now, cohort.unit)}", bold=True)
        side.text(566, 52, f"{s.at_risk} at risk, {plural(s.events, 'event')}")
        side.text(566, 80, f"Ŝ({now:.4g}) = {fraction_text(s.previous)} × {s.factor_text}")
        side.text(566, 106, f"= {fraction_text(s.survival)}", bold=True, dx=len(f"Ŝ({now:.4g})") * 8.6 + 2)
        return (
            f"At {time_text(now, cohort.unit)}, {s.at_risk - s.events} of the {s.at_risk} at risk get through, so the "
            f"curve falls from {decimal(float(s.previous))} to {decimal(float(s.survival))}."
        )

    title = "Each patient's follow-up, the Kaplan-Meier curve so far, and the table that builds it."
    return Explorer(
        title, figure, draw, step=controls.counter("Event time number", min(1, len(working)), 0, len(working))
    ).then(step=len(working))


def passing_weight(cohort: Cohort | None = None) -> Explorer:
    """Each censored patient hands their share of the curve to those who are followed for longer."""
    cohort = datasets.aids() if cohort is None else cohort
    _, event, written = in_order(cohort)
    n = len(event)
    givers = [row for row in range(n - 1) if not event[row]]
    history = [[Fraction(1, n)] * n]
    for giver in givers:
        weights, gift = history[-1], history[-1][giver] / (n - giver - 1)
        history.append([*weights[:giver], Fraction(0), *(weight + gift for weight in weights[giver + 1 :])])
    figure = style.new_figure(330)
    xlabel = "Patients in order of time" + (f" ({cohort.unit})" if cohort.unit else "") + "; + is censored"
    top = float(max(history[-1])) * 1.2
    ax = style.chart(figure, (80, 20, 800, 255), (-0.6, n - 0.4), (0, top), xlabel, "Share of the curve")
    ax.set_xticks(range(n), written)
    ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])

    def draw(pen: PenFor, passed: int) -> str:
        bars, before, after = pen(ax), history[max(passed - 1, 0)], history[passed]
        for row, (old, new) in enumerate(zip(map(float, before), map(float, after), strict=True)):
            bars.box(row - 0.36, 0, row + 0.36, min(old, new), INK if event[row] else FAINT)
            if new > old:
                bars.box(row - 0.36, old, row + 0.36, new, MARKER)
            elif new < old:
                bars.line(np.array([-0.36, -0.36, 0.36, 0.36]) + row, [0, old, old, 0], MARKER, 3)
                bars.text(row, old / 2, "→", size=24, align="center")
            bars.text(row, max(old, new), percent(new, 1) if new else "0", size=SMALL, align="center", dy=-11)
        if not passed:
            return f"Each of the {n} patients starts with an equal share of the curve: 1/{n}, or {percent(1 / n, 1)}."
        giver = givers[passed - 1]
        return (
            f"Patient {written[giver]} leaves, and their {percent(float(before[giver]), 1)} is split among the "
            f"{n - giver - 1} still followed (the yellow caps). Each of those now carries "
            f"{percent(float(after[-1]), 1)}, which is how far the curve drops if they have the event."
        )

    title = "A bar for each patient, as tall as their share of the curve."
    return Explorer(title, figure, draw, passed=controls.counter("Censorings so far", 0, 0, len(givers))).then(
        passed=min(1, len(givers))
    )


def your_series(series: str = "2 3+ 6 6 7+ 10 15+ 15 16 27 30 32") -> Explorer:
    """Type any times, and see their curve and table."""
    figure = style.new_figure(310)
    ax = style.chart(figure, (72, 20, 450, 235), xlabel="Time", ylabel="Ŝ(t)", xticks=[])
    ax.xaxis.labelpad = 26
    page = style.board(figure)

    def draw(pen: PenFor, times: str) -> str:
        if len(times) > 20 * MAX_TYPED or len(cohort := Cohort.parse(times)) > MAX_TYPED:
            raise InputError(f"This box takes up to {MAX_TYPED} times. For more, use cl.kaplan_meier.")
        km, plot = kaplan_meier(cohort), pen(ax)
        if km.time[-1] and not 1e-9 < km.time[-1] < 1e12:
            raise InputError("These times are too large or too small to draw. Give them in another unit.")
        curves.time_axis(plot, km.time[-1] * 1.05 or 1.0)
        curves.curve(plot, km, band=False)
        working = km.working
        _table(pen(page), 580, 24, working, len(working), marked=False)
        return (
            f"{plural(len(cohort), 'patient')} and {plural(cohort.n_events, 'event')} give "
            f"{plural(len(working), 'step')}. The curve ends at {decimal(km.survival[-1])}. Each upright tick is a "
            "censoring."
        )

    title = "The Kaplan-Meier curve and table of the times in the box."
    return Explorer(title, figure, draw, times=controls.text_box("Times", series))
