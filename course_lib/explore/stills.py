"""Any cohort's curves, as a figure with no controls."""

from course_lib.cohort import Cohort
from course_lib.live.explorer import Explorer, still
from course_lib.plots.curves import curves_of, survival_panel


def curves(cohort: Cohort, end: float | None = None, alt: str | None = None) -> Explorer:
    """Each group's Kaplan-Meier curve up to time `end`, with its band and the counts underneath.

    The alt text gives the medians. Where that would answer a task, give `alt` in its place.
    """
    medians = " ".join(f"{name}: median {km.median_text()}." for name, km, _ in curves_of(cohort))
    return still(
        alt or f"Kaplan-Meier curves with 95% bands and numbers at risk. {medians}", survival_panel(cohort, end)
    )
