"""Survival curves: steps, bands, censoring ticks, and the counts underneath."""

import itertools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from course_lib.checks import Floats, Ints, positive
from course_lib.cohort import Cohort, require_cohort
from course_lib.display import time_text
from course_lib.plots import style
from course_lib.plots.pen import DASHED, Dash, Pen
from course_lib.plots.style import INK, MUTED, SMALL
from course_lib.stats import kaplan_meier as estimator
from course_lib.stats.kaplan_meier import KaplanMeier
from course_lib.stats.risk_table import rows_up_to

ROW = 17
GROUP_GAP = 6
Curve = tuple[str, KaplanMeier, str]


def short(label: Any, most: int = 18) -> str:
    """A label cut to fit its place in a figure."""
    text = " ".join(str(label).split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2 - 1) :]}"


def curves_of(cohort: Cohort) -> list[Curve]:
    """The label, estimate and colour of each group, or of the whole cohort if it has no groups."""
    if not require_cohort(cohort).labels:
        return [("All patients", estimator.kaplan_meier(cohort), INK)]
    return [
        (short(label), estimator.kaplan_meier(group), colour)
        for (label, group), colour in zip(cohort.groups.items(), itertools.cycle(style.GROUPS))
    ]


def _visible(pen: Pen, time: Floats, until: float) -> Ints:
    """The rows up to `until`, at most one for each pixel, so that a million patients draw as fast as a thousand."""
    rows = int(rows_up_to(time, until))
    if rows <= pen.width / 2:
        return np.arange(rows)
    last_in_pixel = rows_up_to(time, np.linspace(0, until, int(pen.width))) - 1
    return np.unique(last_in_pixel[last_in_pixel >= 0])


def _corners(time: Floats, values: Floats, end: float) -> tuple[Floats, Floats]:
    """The corners of a step function that starts at 1."""
    moved = values != np.append(1, values[:-1])
    return np.concatenate([[0], time[moved].repeat(2), [end]]), np.append(1, values[moved]).repeat(2)


def steps(
    pen: Pen, time: Floats, values: Floats, colour: str, width: float = 2.5, dash: Dash = None, until: float = np.inf
) -> None:
    """A step function from 1, to its last time, `until` or the end of the axes."""
    end = min(time[-1], pen.right, until)
    rows = _visible(pen, time, end)
    pen.line(*_corners(time[rows], values[rows], end), colour, width, dash)


def curve(
    pen: Pen, km: KaplanMeier, colour: str = INK, band: bool = True, ticks: bool = True, until: float = np.inf
) -> None:
    """A Kaplan-Meier curve, with its 95% band and a tick at each censoring."""
    end = min(km.time[-1], pen.right, until)
    rows = _visible(pen, km.time, end)
    time, survival = km.time[rows], km.survival[rows]
    if band:
        (x0, y0), (x1, y1) = (
            _corners(time, np.where(np.isnan(limit[rows]), survival, limit[rows]), end)
            for limit in (km.lower, km.upper)
        )
        pen.area(np.append(x0, x1[::-1]), np.append(y0, y1[::-1]), colour, alpha=0.14)
    pen.line(*_corners(time, survival, end), colour)
    if ticks:
        censored = np.diff(km.counts.censored.cumsum()[rows], prepend=0) > 0
        few = censored.sum() < 40
        x, y, half = time[censored], survival[censored], (6 if few else 4) * (pen.top - pen.bottom) / pen.height
        pen.segments(x, y - half, x, y + half, colour, 2 if few else 0.7)


def end_labels(pen: Pen, curves: list[Curve]) -> None:
    """Name each curve in the right margin, level with its end."""
    pen.labels(pen.right, [(km.survival_at(min(km.time[-1], pen.right)), name, colour) for name, km, colour in curves])


def round_times(end: float, most: int = 7) -> Floats:
    """Round numbers from 0 to `end`."""
    ticks = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(0, end))
    return ticks[ticks <= end * (1 + 1e-9)]


def time_axis(pen: Pen, end: float) -> None:
    """Scale the x axis to `end` and number it, for axes without ticks whose range changes from frame to frame."""
    pen.set_right(end)
    ticks = round_times(end)
    pen.segments(ticks, pen.bottom, ticks, pen.bottom - 4 * (pen.top - pen.bottom) / pen.height, MUTED, 1)
    for tick in ticks:
        pen.text(tick, pen.bottom, time_text(tick), size=SMALL, align="center", dy=14)


def counts_below(pen: Pen, curves: list[Curve], times: Any, down: float = 62) -> None:
    """Under each of `times`, those at risk, and those censored or with an event before it. They sum to n."""
    times = np.asarray(times, float)
    for name, km, colour in curves:
        at_risk, events = km.at_risk(times), km.events_before(times)
        rows = {"At risk": at_risk, "Censored": km.counts.at_risk[0] - at_risk - events, "Events": events}
        if len(curves) > 1:
            pen.text(0, 0, name, colour, SMALL, "right", bold=True, dx=-38, dy=down)
            down += ROW
        for title, counts in rows.items():
            shade = colour if title == "At risk" else MUTED
            pen.text(0, 0, title, shade, SMALL, "right", dx=-38, dy=down)
            for time, count in zip(times.tolist(), counts.tolist(), strict=True):
                pen.text(time, 0, f"{count:,}", shade, SMALL, "center", dy=down)
            down += ROW
        down += GROUP_GAP


def horizon_line(pen: Pen, t0: float, text: str = "T₀") -> None:
    """Mark a horizon."""
    pen.line(t0, [pen.bottom, pen.top], style.MARKER, 3)
    pen.text(t0, pen.top, text, size=SMALL, align="center", bold=True, halo=True, dy=-14)


def true_curve(pen: Pen, rate: float, colour: str = style.TRUTH) -> None:
    """The survival curve of a constant hazard."""
    time = np.linspace(0, pen.right, 60)
    pen.line(time, np.exp(-rate * time), colour, 2.5, DASHED)


def _end(cohort: Cohort, end: float | None) -> float:
    return float(cohort.time.max()) or 1.0 if end is None else positive(end, "end")


def kaplan_meier(cohort: Cohort, ax: Axes, end: float | None = None, counts: bool = True) -> Axes:
    """Draw each group's curve on `ax` up to time `end`, with band, censoring ticks and label.

    The counts are written below the axes, so leave room there or pass `counts=False`.
    """
    curves, end = curves_of(cohort), _end(cohort, end)
    style.dress(ax, (0, end), (0, 1), style.time_label(cohort.unit), "Still event-free")
    times = round_times(end)
    ax.set_xticks(times, [time_text(time) for time in times])
    pen = Pen(ax)
    for _, km, colour in curves:
        curve(pen, km, colour)
    end_labels(pen, curves)
    if counts:
        counts_below(pen, curves, times)
    return ax


def survival_figure(cohort: Cohort, end: float | None = None) -> Figure:
    """A whole Kaplan-Meier figure, with room for its labels and counts. Its axes are `figure.axes[0]`.

    >>> survival_figure(Cohort.parse("2 3+ 6", unit="months")).axes[0].get_xlabel()
    'Time (months)'
    """
    names = [name for name, _, _ in curves_of(cohort)]
    margin = max(120, 9 * max(map(len, names)) + 24)
    height = max(250, 20 * len(names))
    below = 58 + len(names) * ((4 if len(names) > 1 else 3) * ROW + GROUP_GAP)
    figure = style.new_figure(26 + height + below)
    kaplan_meier(cohort, style.chart(figure, (margin + 24, 26, style.WIDTH - 2 * margin - 24, height)), end)
    return figure
