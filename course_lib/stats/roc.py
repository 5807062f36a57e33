"""The ROC curve of a score at a horizon T0 (lesson 8)."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.checks import Floats, InputError, not_negative, read_only
from course_lib.cohort import Cohort, require_cohort
from course_lib.display import Shown, Table, decimal, time_text
from course_lib.stats.risk_table import by, risk_table, rows_up_to

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class RocCurve(Shown):
    """Sensitivity and specificity of "score above the cut", at every cut.

    The scores of the positive and of the negative patients are in rising order, and `weights`
    says how many patients each positive one stands for.
    """

    t0: float
    unit: str | None
    auc: float
    positive_scores: Floats
    weights: Floats
    negative_scores: Floats

    def at(self, cut: Any) -> tuple[Any, Any]:
        """Sensitivity and specificity at a cut, or at an array of cuts."""
        if np.isnan(cut).any():
            raise InputError("The cut is missing (NaN). Give a score.")
        missed = np.append(0, self.weights.cumsum())
        sensitivity = 1 - missed[self.positive_scores.searchsorted(cut, side="right")] / missed[-1]
        return sensitivity, self.negative_scores.searchsorted(cut, side="right") / len(self.negative_scores)

    @cached_property
    def cuts(self) -> Floats:
        """Minus infinity, then every score that makes a corner in the curve."""
        return read_only(np.unique(np.concatenate([[-np.inf], self.positive_scores, self.negative_scores])))

    @property
    def table(self) -> "pd.DataFrame":
        """A DataFrame with a row for each cut."""
        import pandas as pd

        sensitivity, specificity = self.at(self.cuts)
        return pd.DataFrame({"cut": self.cuts, "sensitivity": sensitivity, "specificity": specificity})

    def summary(self) -> Table:
        return Table(
            f"ROC curve at T₀ = {time_text(self.t0, self.unit)}",
            ["Event by T₀", "Followed past T₀", "Area under the curve"],
            [[f"{len(self.positive_scores):,}", f"{len(self.negative_scores):,}", decimal(self.auc)]],
            "Events are weighted by the inverse probability of censoring.",
        )


def roc_curve(cohort: Cohort, t0: float) -> RocCurve:
    """The ROC curve of the cohort's score, for an event at or before T0.

    The area under it is the chance that a positive patient has a higher score than a negative one,
    with ties counting half. An event at time T stands for 1 / G(T−) patients, where G(T−) is the
    Kaplan-Meier chance of not being censored before T.

    >>> roc_curve(Cohort([1, 2, 8, 9], [1, 1, 1, 1], score=[4, 2, 3, 1]), t0=5).auc
    0.75
    """
    score, t0 = require_cohort(cohort).score, not_negative(t0, "The horizon t0")
    if score is None:
        raise InputError("The ROC curve needs a score for each patient. Make the cohort with score=.")
    ended = by(cohort.time, t0)
    positive, negative = np.flatnonzero(ended & cohort.event), np.flatnonzero(~ended)
    if not len(positive) or not len(negative):
        cause = "there are no events by then" if len(negative) else "nobody's follow-up goes beyond it"
        mend = "Choose a later horizon." if len(negative) else "Choose an earlier horizon, if only by a little."
        raise InputError(f"There is no ROC curve at {time_text(t0, cohort.unit)}: {cause}. {mend}")

    counts = risk_table(cohort)
    rows = rows_up_to(counts.time, t0)
    at_risk, events, censored = (column[:rows] for column in counts[1:])
    # At a tie the events come first, so they are not at risk of being censored.
    stays = 1 - censored[:-1] / (at_risk - events)[:-1]
    weights = np.repeat(1 / np.append(1, stays.cumprod()), events)[: len(positive)]

    scores = score.take(positive.take(cohort.time.take(positive).argsort()))
    order = scores.argsort()
    scores, weights, negative_scores = scores.take(order), weights.take(order), np.sort(score.take(negative))
    beaten = negative_scores.searchsorted(scores, "left") + negative_scores.searchsorted(scores, "right")
    auc = float((weights * beaten).sum() / (2 * weights.sum() * len(negative)))
    return RocCurve(t0, cohort.unit, auc, read_only(scores), read_only(weights), read_only(negative_scores))
