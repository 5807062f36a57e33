"""The calibration plot: predicted risks against observed ones."""

import numpy as np

from course_lib.plots.panel import Panel
from course_lib.plots.style import DASHED, INK, MUTED, SMALL
from course_lib.stats.calibration import Calibration


def calibration_panel(result: Calibration, when: str, top: float | None = None) -> Panel:
    """A dot and an interval for each group of patients. `when` is the horizon in words, such as "by 5 years".

    Both axes end at `top`, or else at the first quarter that holds every mark.
    """
    groups = result.columns()
    predicted, observed = groups["predicted"], groups["observed"]
    top = top or np.ceil(4 * np.nanmax([predicted, observed, groups["upper"]])) / 4
    panel = Panel(370)
    plot = panel.chart(
        (70, 16, 324, 304), (0, top), (0, top), f"Predicted risk {when}", f"Observed risk {when}", percent="xy"
    )
    plot.line([0, top], [0, top], MUTED, 1.5, DASHED)
    plot.text(0, top, "More events\nthan predicted", MUTED, SMALL, halo=True, dx=8, dy=22)
    plot.text(top, 0, "Fewer events\nthan predicted", MUTED, SMALL, "right", halo=True, dy=-22)
    plot.segments(predicted, groups["lower"], predicted, groups["upper"], INK, 2)
    plot.dots(predicted, observed, INK, 11)
    return panel
