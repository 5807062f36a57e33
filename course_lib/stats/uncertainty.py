"""What the 95% confidence intervals share."""

import math
from typing import NamedTuple

from course_lib.display import decimal, interval

Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard errors of its mean.


class Estimate(NamedTuple):
    """A value with its 95% confidence limits, which are NaN where there is no interval."""

    estimate: float
    lower: float
    upper: float

    def __repr__(self) -> str:
        return f"{decimal(self.estimate)} ({interval(self.lower, self.upper)})"


def ratio(top: float, bottom: float) -> float:
    """A share, which is NaN when there is nobody to take a share of."""
    return top / bottom if bottom else math.nan


def on_logit_scale(share: float, logit_variance: float) -> Estimate:
    """Limits that are symmetric in the log odds, and so stay between 0 and 1."""
    if not 0 < share < 1 or math.isnan(logit_variance):
        return Estimate(share, math.nan, math.nan)
    shrink = math.exp(-Z * math.sqrt(logit_variance))
    lower = share * shrink / (share * shrink + 1 - share)
    return Estimate(share, lower, share / (share + (1 - share) * shrink))
