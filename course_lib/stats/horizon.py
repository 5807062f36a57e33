"""The two groups' Kaplan-Meier values at a horizon T0, which the confusion matrix and the adjustment share."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from course_lib.checks import InputError, not_negative
from course_lib.cohort import Cohort, require_cohort
from course_lib.display import time_text
from course_lib.stats.kaplan_meier import kaplan_meier


class GroupAtHorizon(NamedTuple):
    """One group at T0. `variance` is Greenwood's, and NaN where survival is 0."""

    label: Hashable
    size: int
    survival: float
    variance: float


def survival_within_follow_up(cohort: Cohort, t0: float, who: str = "the cohort") -> float:
    """Kaplan-Meier at T0, or an error if follow-up ends too early to tell."""
    km = kaplan_meier(cohort)
    survival = km.survival_at(t0)
    if math.isnan(survival):
        raise InputError(
            f"The horizon {time_text(t0, cohort.unit)} is beyond the follow-up of {who}, which ends at "
            f"{time_text(km.time[-1], cohort.unit)}. Choose an earlier horizon, in the same unit as the times."
        )
    return survival


def groups_at(cohort: Cohort, t0: float, purpose: str) -> tuple[GroupAtHorizon, GroupAtHorizon]:
    """The low-risk group and the high-risk group at T0."""
    require_cohort(cohort).two_labels(purpose)
    t0 = not_negative(t0, "The horizon t0")
    low, high = (
        GroupAtHorizon(
            label,
            len(group),
            survival_within_follow_up(group, t0, f"group {label!r}"),
            kaplan_meier(group).std_err_at(t0) ** 2,
        )
        for label, group in cohort.groups.items()
    )
    return low, high
