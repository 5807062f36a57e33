"""A figure with no controls, shown with its alt text."""

from base64 import b64encode
from typing import Any

from matplotlib.figure import Figure

from course_lib.cohort import Cohort
from course_lib.explore.live import picture_html
from course_lib.plots import style
from course_lib.plots.curves import curves_of, survival_figure


class Still:
    """Shows `figure` in a notebook, described by `alt`."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        png = style.png(self.figure)
        return {"text/plain": self.alt, "text/html": picture_html(png, self.alt), "image/png": b64encode(png).decode()}


def curves(cohort: Cohort, end: float | None = None) -> Still:
    """Each group's Kaplan-Meier curve up to time `end`, with its band and the counts underneath."""
    medians = " ".join(f"{name}: median {km.median_text()}." for name, km, _ in curves_of(cohort))
    return Still(survival_figure(cohort, end), f"Kaplan-Meier curves with 95% bands and numbers at risk. {medians}")
