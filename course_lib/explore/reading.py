"""Lesson 3's live figures: reading a curve, its band, and the life table."""

import math

import numpy as np

from course_lib.cohort import Cohort
from course_lib.data import datasets, simulate
from course_lib.display import percent, time_text
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import curves, style
from course_lib.plots.pen import DASHED, Pen
from course_lib.plots.style import FAINT, INK, MARKER, MUTED, OCHRE, SMALL, TRUTH
from course_lib.stats.kaplan_meier import kaplan_meier
from course_lib.stats.life_table import life_table


def read_curve(cohort: Cohort | None = None) -> Explorer:
    """Read survival at a time, and the time at which survival falls to a level."""
    cohort = datasets.smoking() if cohort is None else cohort
    km = kaplan_meier(cohort)
    t_slider = controls.time_slider("Time", km.time[-1] * 1.1, cohort.unit, start=0.1)
    end = t_slider.max
    figure, times = style.new_figure(390), curves.round_times(end)
    ax = style.chart(
        figure,
        (124, 20, 740, 250),
        (0, end),
        xlabel=style.time_label(cohort.unit),
        ylabel="Still event-free",
        xticks=times.tolist(),
    )
    curves.counts_below(Pen(ax), [("", km, INK)], times)

    def draw(pen: PenFor, t: float, level: float) -> str:
        plot, survival, when = pen(ax), km.survival_at(t), km.time_at(level)
        reached = not math.isnan(when)
        plot.line([0, when if reached else end, when], [level, level, 0], MUTED, 2, DASHED)
        plot.line([t, t, 0], [0, 1 if math.isnan(survival) else survival, survival], MARKER, 3)
        curves.curve(plot, km, band=False)
        plot.dots(t, survival, MARKER, 13)
        plot.text(t, survival, percent(survival), bold=True, halo=True, dx=6, dy=-15)
        plot.text(
            when,
            0,
            time_text(when, cohort.unit),
            MUTED,
            bold=True,
            halo=True,
            align="right" if when > end / 4 else "left",
            dx=-6 if when > end / 4 else 6,
            dy=-13,
        )
        up = (
            f"{percent(survival)} are event-free"
            if survival == survival
            else "there is no estimate, as follow-up has ended"
        )
        across = (
            f"reaches {percent(level)} at {time_text(when, cohort.unit)}"
            if reached
            else f"never reaches {percent(level)}"
        )
        return (
            f"Up and across (solid yellow): at {time_text(t, cohort.unit)}, {up}. Across and down (dashed): the curve "
            f"{across}."
        )

    title = "A Kaplan-Meier curve with two reading lines, and the numbers at risk below."
    return Explorer(title, figure, draw, t=t_slider, level=controls.share("Level", 0.75, 0.05, 0.95, 0.05)).then(
        level=0.5
    )


def sample_size() -> Explorer:
    """The confidence band, as the study grows and as the sample changes."""
    figure, times = style.new_figure(390), [0, 2, 4, 6, 8, 10]
    ax = style.chart(
        figure, (124, 20, 640, 250), (0, 10), xlabel="Time (years)", ylabel="Still event-free", xticks=times
    )
    rate = simulate.rate_for(0.5)

    def draw(pen: PenFor, n: int, sample: int) -> str:
        km, plot = kaplan_meier(simulate.one_group(n, 0.5, 0.2, end=10, seed=sample + 10)), pen(ax)
        curves.true_curve(plot, rate)
        curves.curve(plot, km)
        curves.counts_below(plot, [("", km, INK)], times)
        plot.labels(10, [(math.exp(-10 * rate), "The truth", TRUTH), (km.survival[-1], "Kaplan-Meier", INK)])

        def reading(t: int) -> str:
            estimate, lower, upper = km.estimate_at(t)
            if math.isnan(lower):
                return f"At {t} years, with {km.at_risk(t):,} at risk, there is no interval."
            return (
                f"At {t} years, with {km.at_risk(t):,} at risk: {percent(estimate)} (95% interval {percent(lower)} to "
                f"{percent(upper)})."
            )

        return f"{reading(2)} {reading(8)}"

    return Explorer(
        "A simulated study's Kaplan-Meier curve and 95% band, against the true curve.",
        figure,
        draw,
        n=controls.scale("Patients", 50, [10, 25, 50, 100, 200, 400, 800, 1600, 3200]),
        sample=controls.counter("Sample number", 1, 1, 20),
    ).then(n=800)


def interval_width() -> Explorer:
    """The life table of the smoking data, nearing Kaplan-Meier as its intervals narrow."""
    cohort = datasets.smoking()
    km, figure = kaplan_meier(cohort), style.new_figure(330)
    ax = style.chart(figure, (72, 20, 690, 255), (0, 30), xlabel="Time (days)", ylabel="Still not smoking")

    def draw(pen: PenFor, width: float) -> str:
        table, plot = life_table(cohort, width), pen(ax)
        inside = table.end <= 30
        x, y = np.append(0, table.end[inside]), np.append(1, table.survival[inside])
        for start in x[:-1:2]:
            plot.box(start, 0, start + width, 1, FAINT, 0.3)
        curves.curve(plot, km, band=False)
        plot.line(x, y, OCHRE, 2.5, DASHED)
        plot.dots(x, y, OCHRE, 10 if width > 1 else 6)
        if width >= 5:
            for end, survival in zip(x[1:-1], y[1:-1], strict=True):
                plot.text(end, survival, percent(survival, 1), OCHRE, SMALL, halo=True, dx=6, dy=-14)
        ends = [(y[-1], "Life table", OCHRE), (km.survival[-1], "Kaplan-Meier", INK)]
        plot.labels(30, [(value, f"{name}\n{percent(value, 1)}", colour) for value, name, colour in ends], dx=12)
        return (
            f"With periods of {time_text(width, 'days')} (the stripes), the life table puts {percent(y[-1], 1)} "
            f"still not smoking at day 30. Kaplan-Meier gives {percent(km.survival[-1], 1)}."
        )

    title = "The life-table estimate, as joined dots, over the Kaplan-Meier steps."
    return Explorer(
        title, figure, draw, width=controls.scale("Period (days)", 15, [0.5, 1, 2, 3, 5, 6, 10, 15, 30])
    ).then(width=2)
