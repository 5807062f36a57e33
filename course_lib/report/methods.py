"""The methods paragraph. It describes what this report did, and nothing else."""

from collections.abc import Iterator

from course_lib import __version__
from course_lib.display import percent, plural
from course_lib.report.findings import Findings
from course_lib.stats.hazard_ratio import HazardRatio
from course_lib.stats.log_rank import LogRank


def methods(findings: Findings) -> str:
    """A paragraph to paste into a manuscript."""
    return " ".join(_sentences(findings))


def _and(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _sentences(findings: Findings) -> Iterator[str]:
    cohort, horizons = findings.cohort, findings.horizons
    yield f"We analysed {plural(len(cohort), 'patient')} with {plural(cohort.n_events, 'event')}."
    yield (
        "Survival was estimated by the Kaplan-Meier method, with events counted before censorings at tied times, "
        "and 95% confidence intervals from Greenwood's variance on the log-log scale. "
        "Censoring was assumed to be independent of prognosis."
    )
    if isinstance(findings.log_rank, LogRank):
        yield "The groups were compared by the log-rank test."
    if isinstance(ratio := findings.hazard_ratio, HazardRatio):
        yield (
            f"The hazard ratio of {ratio.other!r} over {ratio.reference!r} came from a Cox model, "
            "with Efron's method for ties and a Wald interval."
        )
    if cohort.labels and horizons:
        yield (
            f"Sensitivity and specificity were estimated at {'' if cohort.unit else 'time '}"
            f"{_and([horizon.when for horizon in horizons])}, taking an event at or before that time as the positive "
            f"outcome and the group {cohort.labels[1]!r} as the positive prediction. To allow for censoring, "
            "each group was split by its own Kaplan-Meier estimate; intervals are symmetric on the logit scale."
        )
    if any(isinstance(horizon.auc, float) for horizon in horizons):
        yield "The area under the score's ROC curve was estimated with inverse probability of censoring weights."
    rates = [
        f"{percent(adjusted.population_survival, 1)} at {horizon.when} "
        + (f"(standard error {percent(error, 1)})" if (error := adjusted.population_std_err) else "(taken as exact)")
        for horizon in horizons
        if (adjusted := horizon.adjusted)
    ]
    if rates:
        yield (
            f"Each group's survival was also adjusted to a population survival of {_and(rates)} [give the source], "
            "assuming the same sensitivity and specificity in that population (Krstajic, arXiv:1611.01480), "
            "with intervals by the delta method."
        )
    yield f"The analysis used the Python package survival-course, version {__version__}."
