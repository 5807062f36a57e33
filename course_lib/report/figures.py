"""A report's figures. matplotlib is imported here alone, so a report that is only printed never loads it."""

from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

from course_lib.cohort import Cohort
from course_lib.display import time_text
from course_lib.plots import style
from course_lib.plots.curves import survival_figure
from course_lib.plots.pen import DOTTED, Pen
from course_lib.plots.rate import rate_figure
from course_lib.report.findings import Findings
from course_lib.stats.adjusted import adjusted_survival


def curves(findings: Findings) -> Figure:
    """The Kaplan-Meier figure, with the horizons marked."""
    figure = survival_figure(_drawable(findings.cohort))
    pen, labelled = Pen(figure.axes[0]), -np.inf
    for t0 in (horizon.request.t0 for horizon in findings.horizons):
        pen.line(t0, [0, 1], style.MUTED, 1.5, DOTTED)
        if t0 - labelled > pen.right / 12:
            pen.text(labelled := t0, 1, time_text(t0), size=style.SMALL, align="center", dy=-12)
    return figure


def rate(findings: Findings, t0: float, survival: float, std_err: float) -> Figure:
    """How the result at one horizon moves with the population's rate."""
    return rate_figure(adjusted_survival(_drawable(findings.cohort), t0, survival, std_err))


def content(figure: Figure, kind: str | None = None) -> bytes:
    """A figure as a compact PNG for a page, or as a file of some `kind` for a manuscript."""
    if kind is None:
        return style.png(figure, 2)
    figure.savefig(buffer := BytesIO(), format=kind, dpi=200)
    return buffer.getvalue()


def _drawable(cohort: Cohort) -> Cohort:
    """The cohort, with stand-ins for labels that the font would draw as empty boxes."""
    font = get_font(findfont(FontProperties()))

    def fits(text: object) -> bool:
        return all(font.get_char_index(ord(sign)) for sign in str(text))

    if all(map(fits, [*cohort.labels, cohort.unit])):
        return cohort
    group = None if cohort.group_index is None else np.array(["Low-risk", "High-risk"])[cohort.group_index]
    return Cohort(cohort.time, cohort.event, group, unit=cohort.unit if fits(cohort.unit) else None)
