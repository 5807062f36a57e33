"""A log scale for ratios, on which halving and doubling are the same distance from 1."""

import math
from collections.abc import Iterable

import numpy as np

from course_lib.checks import Floats
from course_lib.stats.hazard_ratio import HazardRatio
from course_lib.stats.uncertainty import Estimate

Span = tuple[float, float]


def span(ratios: Iterable[Estimate]) -> Span:
    """The logs of the axis's ends: whole doublings that hold every interval, from ½ to 2 at least."""
    limits = np.log2([0.5, 2, *(limit for ratio in ratios for limit in (ratio.lower, ratio.upper))]).clip(-7, 7)
    return math.floor(limits.min()), math.ceil(limits.max())


def ticks(span: Span) -> dict[float, str]:
    """Labels for up to eight doublings, one of which is 1."""
    low, high = map(int, span)
    every = math.ceil((high - low) / 7)
    return {power: f"{2.0**power:.3g}" for power in range(low, high + 1) if power % every == 0}


def placed(ratio: Estimate | HazardRatio, span: Span) -> Floats:
    """Where a ratio and its two limits lie, kept within the axis."""
    return np.log2([ratio.estimate, ratio.lower, ratio.upper]).clip(*span)
