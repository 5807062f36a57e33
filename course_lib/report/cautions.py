"""Signs of a slip that the data cannot prove. They go at the top of the report."""

import math
from collections.abc import Iterator

from course_lib.display import decimal, percent, plural, time_text
from course_lib.report.findings import AtHorizon, Findings
from course_lib.stats.hazard_ratio import HazardRatio
from course_lib.stats.uncertainty import Z

FEW_AT_RISK = 10
# Years read as months put the last horizon at a twelfth of the follow-up or less.
EARLY = 1 / 10
# Rules of thumb, not tests: the smallest gaps that are worth a reader's second look.
RATE_GAP = 0.1
SHARE_GAP = 0.03
_LIFETIME = {"years": 125, "months": 1500, "weeks": 6500}


def cautions(findings: Findings) -> Iterator[str]:
    """What the reader should check, the likeliest slips first."""
    cohort = findings.cohort
    shortest, longest = cohort.time.min(), cohort.time.max()
    follow_up = time_text(longest, cohort.unit)
    if longest > _LIFETIME.get(str(cohort.unit).lower(), math.inf):
        yield f"Follow-up runs to {follow_up}, longer than anyone lives. Check the unit, and any code for unknown."
    elif shortest > 20_000 and longest < 2 * shortest:
        yield f"Even the shortest follow-up is {time_text(shortest, cohort.unit)}. Are these dates stored as numbers?"
    if cohort.score is not None and not findings.horizons:
        yield "The score was not used. Give a horizon to get the area under its ROC curve."
    if not cohort.n_events:
        yield "No patient had the event. Check which value marks it."
    if findings.horizons and findings.horizons[-1].request.t0 <= EARLY * longest:
        yield (
            f"The horizon {findings.horizons[-1].when} is very early for a follow-up that runs to {follow_up}. "
            "Is it in the same unit as the times? Five years is 60 months, or 1,826 days."
        )
    if isinstance(ratio := findings.hazard_ratio, HazardRatio) and ratio.estimate < 1:
        yield (
            f"The high-risk group, {ratio.other!r}, did better than the low-risk group, {ratio.reference!r} "
            f"(hazard ratio {decimal(ratio.estimate, 2)}). Check which group is which, and which value marks the event."
        )
    for horizon in findings.horizons:
        yield from _about_the_population(horizon)
        if cohort.n_events and not horizon.events:
            yield f"No patient had the event by {horizon.when}. Check the horizon and its unit."
        at_risk = {label: km.at_risk(horizon.request.t0) for label, km in findings.curves.items()}
        if few := [
            plural(count, "patient") + f" in {label!r}" * bool(cohort.labels)
            for label, count in at_risk.items()
            if count < FEW_AT_RISK
        ]:
            yield f"Few are still at risk at {horizon.when}: {' and '.join(few)}. The results there are unsure."


def _about_the_population(horizon: AtHorizon) -> Iterator[str]:
    if not (adjusted := horizon.adjusted):
        return
    rate, sample = adjusted.population_survival, adjusted.matrix.sample_survival
    if abs(rate - sample) - abs(1 - rate - sample) >= RATE_GAP:
        yield (
            f"The population's survival at {horizon.when} was given as {percent(rate, 1)}, and this sample's is "
            f"{percent(sample, 1)}. Was that the population's mortality? If so, its survival is {1 - rate:.4g}."
        )
    if shares_disagree(horizon):
        yield (
            f"Adjusting at {horizon.when} implies that {percent(adjusted.implied_high_risk_share, 1)} of the "
            f"population is high-risk, but {percent(horizon.request.high_risk_share or 0, 1)} is. "
            "Its assumption is in doubt: do not rely on the adjusted values."
        )


def shares_disagree(horizon: AtHorizon) -> bool:
    """Whether the implied high-risk share is further from the population's than chance would put it."""
    if not horizon.adjusted or (share := horizon.request.high_risk_share) is None:
        return False
    matrix = horizon.adjusted.matrix
    by_chance = Z * math.sqrt(share * (1 - share) / (matrix.low.size + matrix.high.size))
    return abs(horizon.adjusted.implied_high_risk_share - share) > max(SHARE_GAP, by_chance)
