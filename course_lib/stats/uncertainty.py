"""What the 95% confidence intervals and the tests share."""

import math
from typing import NamedTuple

import numpy as np

from course_lib.checks import Floats, read_only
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


def symmetric(estimate: float, std_err: float, lowest: float = -math.inf, highest: float = math.inf) -> Estimate:
    """Limits on either side of the estimate, kept within the values that are possible."""
    return Estimate(estimate, max(estimate - Z * std_err, lowest), min(estimate + Z * std_err, highest))


def log_log_limits(share: Floats, std_err: Floats) -> tuple[Floats, Floats]:
    """Limits that are symmetric in log(−log share). There are none where the share is 0 or 1."""
    with np.errstate(all="ignore"):
        log_share = np.log(share)
        power = np.exp(-Z * std_err / (share * log_share))
        return read_only(np.exp(log_share * power)), read_only(np.exp(log_share / power))


def chi_squared_tail(statistic: float, df: int) -> float:
    """The chance of a chi-squared value at least this large. Every two degrees of freedom add a term.

    >>> round(chi_squared_tail(3.841, 1), 4), round(chi_squared_tail(7.815, 3), 4)
    (0.05, 0.05)
    """
    half = statistic / 2
    if half <= 0:
        return 1.0
    first = math.erfc(math.sqrt(half)) if df % 2 else 0.0
    powers = (df % 2 / 2 + k for k in range(df // 2))
    return first + sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
