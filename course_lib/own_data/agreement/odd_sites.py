"""Cautions about one site, typist or other category whose outcomes differ by more than is usual."""

import math
from collections.abc import Iterator

import numpy as np

from course_lib.checks import Flags, quote
from course_lib.display import percent
from course_lib.own_data.agreement.evidence import Evidence
from course_lib.own_data.agreement.sites import has_longer_times, rows_by_label, sites_in
from course_lib.own_data.agreement.timeline import FEWEST_PATIENTS
from course_lib.own_data.columns.doubts import FEW_VALUES
from course_lib.own_data.reading.source import Concern

_TIMES_FASTER = 3


def concerns(evidence: Evidence) -> Iterator[Concern]:
    """Each reason to think that some rows have other codes for the status, or another unit of time."""
    if evidence.has_one_row_each:
        yield from _unusual_sites(evidence)
        yield from _shorter_times(evidence)


def _unusual_sites(evidence: Evidence) -> Iterator[Concern]:
    """A site that started late has fewer events, but the same rate. One with other codes differs in both."""
    events = evidence.event
    for witness in evidence.others if 0 < events.mean() < 1 and evidence.time.any() else []:
        for name, rows in sites_in(witness).items():
            by_patients = _standard_score(events[rows].sum(), events.sum(), rows.mean()) / np.sqrt(1 - events.mean())
            by_time = _standard_score(events[rows].sum(), events.sum(), evidence.time[rows].sum() / evidence.time.sum())
            have_both_codes = len(set(events[rows])) == len(set(events[~rows])) == 2
            if by_patients > 4 and by_time > 2.5 and have_both_codes:
                text = (
                    f"Where {quote(witness.name)} has {quote(name)}, {percent(events[rows].mean())} had the event, "
                    f"against {percent(events[~rows].mean())} elsewhere. Check that the status has the same codes, "
                    "and is equally complete, in all rows."
                )
                yield witness.concern(text)
                return


def _standard_score(found: int, total: int, share: float) -> float:
    """By how many standard errors a count differs from its `share` of a total."""
    return abs(found - total * share) / math.sqrt(total * share * (1 - share)) if 0 < share < 1 else 0


def _shorter_times(evidence: Evidence) -> Iterator[Concern]:
    """Under any heading, a column may show who used another unit. It may also be a strong prognostic factor."""
    for witness in evidence.others if evidence.chosen("time") else []:
        categories = rows_by_label(witness.texts) if 1 < len(set(witness.keys)) <= FEW_VALUES else {}
        sites = sites_in(witness) if categories else {}
        for name, rows in categories.items():
            # A site needs less evidence, since it should say little about the prognosis.
            is_odd_site = name in sites and _has_far_earlier_events(evidence, rows)
            if is_odd_site or has_longer_times(evidence, rows, ~rows) or has_longer_times(evidence, ~rows, rows):
                medians = np.median(evidence.time[rows]), np.median(evidence.time[~rows])
                text = (
                    f"Where {quote(witness.name)} has {quote(name)}, the median time is {medians[0]:,.1f}, against "
                    f"{medians[1]:,.1f} elsewhere. Check that all rows have the same unit."
                )
                yield witness.concern(text, spoils_results=is_odd_site)
                return


def _has_far_earlier_events(evidence: Evidence, rows: Flags) -> bool:
    events = evidence.event[rows].sum()
    others = evidence.event[~rows].sum()
    is_faster = events * evidence.time[~rows].sum() > _TIMES_FASTER * others * evidence.time[rows].sum()
    is_shorter = np.median(evidence.time[~rows]) > _TIMES_FASTER * np.median(evidence.time[rows])
    return bool(min(events, others) >= FEWEST_PATIENTS and is_faster and is_shorter)
