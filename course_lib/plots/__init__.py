"""Figures in the course's one style. Nothing here touches pyplot or its global state."""

from course_lib.plots.curves import kaplan_meier, survival_figure

__all__ = ["kaplan_meier", "survival_figure"]
