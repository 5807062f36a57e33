"""The checked, immutable table of patients."""

from course_lib.cohort.patients import Cohort, once_per_cohort, require_cohort

__all__ = ["Cohort", "once_per_cohort", "require_cohort"]
