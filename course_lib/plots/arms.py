"""Two groups that differ in their treatment. They have colours of their own, so as not to be taken for risk groups."""

from course_lib.cohort import Cohort
from course_lib.plots import curves
from course_lib.plots.panel import Panel
from course_lib.plots.style import ARMS


def arms_of(cohort: Cohort) -> list[curves.Curve]:
    """The label, estimate and colour of each arm, the reference first."""
    return [(name, km, colour) for (name, km, _), colour in zip(curves.curves_of(cohort), ARMS, strict=True)]


def arms_panel(cohort: Cohort, end: float, ylabel: str, labels_at: float = 0.5) -> Panel:
    """Both arms' curves with bands and counts, named the fraction `labels_at` of the way along."""
    return curves.survival_panel(cohort, end, ylabel, shown=arms_of(cohort), labels_at=labels_at)
