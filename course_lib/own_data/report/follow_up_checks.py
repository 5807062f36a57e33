"""The report's checks of the times and the status: their unit, who was censored, and when the events happen."""

import math
import re
from collections.abc import Iterator
from typing import get_args

from course_lib.checks import Floats, Keyword, listing, quote
from course_lib.cohort import Cohort
from course_lib.display import plural, time_text
from course_lib.own_data.columns.cells import name_key, words
from course_lib.own_data.report.failed_check import AT_A_HORIZON, Caution, Result
from course_lib.own_data.report.findings import Findings
from course_lib.own_data.report.time_format import known_unit

# Years read as months put the last horizon at a twelfth of the follow-up or less.
EARLY = 1 / 10
# Rules of thumb, not tests: the points from which a reader should look again.
FEW_AT_RISK = 10
IN_THE_LAST_THIRD = 0.15
BY_CHANCE = 0.002
AFTER_ALL_CENSORING = 0.3
_DEATH = re.compile(
    r"\b(dead|died|deaths?|deceased|do[co]|to[dt]|verstorben|exitus|d[eé]c[eè]s|d[eé]c[eé]d[eé]e?|muert[eoa]|"
    r"fallecid[oa]|[oó]bito|mort[eoa]?|overleden)\b"
)
_DENIAL = re.compile(r"\b(no|not|non|nicht|without|free|alive)\b")
_USUAL_HORIZONS = {(days, "days") for days in (28, 30, 90, 100, 180, 365)} | {(12, "months"), (1, "years")}
_LIFETIME = {"years": 125, "months": 1500, "weeks": 6500}


def about_follow_up(findings: Findings) -> Iterator[Caution]:
    """What the reader should check, the likeliest mistakes first."""
    yield from _about_the_times(findings)
    if not findings.cohort.n_events:
        yield Caution("No patient had the event. Check which value means the event.", ("curves",))
    yield from _about_late_entry(findings)
    yield from _about_the_censored(findings)
    yield from _about_early_censoring(findings)
    if findings.cohort.entry is None and findings.cohort.n_events:
        yield from _about_the_last_event(findings)
        yield from _about_the_first_events(findings)


def _about_the_times(findings: Findings) -> Iterator[Caution]:
    cohort = findings.cohort
    clock = findings.request.clock.into(known_unit(cohort.unit))
    shortest, longest = cohort.time.min(), cohort.time.max()
    follow_up = clock.length(longest)
    if longest > _LIFETIME.get(known_unit(cohort.unit) or "", math.inf):
        text = (
            f"The longest follow-up is {follow_up}, longer than anyone lives. Check the unit, and any code for unknown."
        )
        yield Caution(text, get_args(Result))
    elif shortest > 20_000 and longest < 2 * shortest:
        text = f"Even the shortest follow-up is {clock.length(shortest)}. Are these dates stored as numbers?"
        yield Caution(text, get_args(Result))
    last = findings.horizons[-1].asked if findings.horizons else None
    if last and last.t0 <= EARLY * longest and (last.t0, known_unit(cohort.unit)) not in _USUAL_HORIZONS:
        yield Caution(
            f"The horizon {last.when} is very early, since the longest follow-up is {follow_up}. "
            "Is it in the same unit as the times? Five years is 60 months, or 1,826 days."
        )


def _about_late_entry(findings: Findings) -> Iterator[Caution]:
    thin = [(group, group.thin_start) for group in findings.groups if group.thin_start]
    for group, start in thin:
        landmark = max(each.landmark for _, each in thin)
        where = f" in {quote(group.label)}" if findings.cohort.labels else ""
        effect = "falls to 0 and cannot recover" if start.is_total else "is unreliable from then on"
        yield Caution(
            f"Because of late entry, the number at risk{where} was only {start.at_risk} when an event "
            f"happened at {time_text(start.time, findings.cohort.unit)}. The curve {effect}, although more patients "
            "enter later. Estimate survival among those who were event-free at a later time, with "
            f"{findings.request.spell(Keyword('landmark', landmark))} or more.",
            ("curves",),
        )


def _about_the_censored(findings: Findings) -> Iterator[Caution]:
    values = findings.cohort.coding.censored
    deaths = [value for value in values if _DEATH.search(words(value)) and not _DENIAL.search(words(value))]
    source = findings.source
    status = source.columns.get("event", ()) if source else ()
    if deaths and not (source and source.checked.intersection(map(name_key, status))):
        on_purpose = "".join(
            " If you censor at death on purpose, as in death-censored graft survival, give "
            f"{findings.request.spell(Keyword('checked', name))}."
            for name in status
        )
        yield Caution(
            f"Patients coded {listing(deaths)} were treated as censored, as if they could still have the event. "
            f"That overestimates its risk. Is death the event, a part of it, or a competing event?{on_purpose}",
            AT_A_HORIZON,
        )


def _about_early_censoring(findings: Findings) -> Iterator[Caution]:
    cohort = findings.cohort
    ended = cohort.event if cohort.competing is None else cohort.event | cohort.competing
    if (~ended).sum() < FEW_AT_RISK:
        return
    last = cohort.time[~ended].max()
    later = int((cohort.time[cohort.event] > last).sum())
    if later >= max(FEW_AT_RISK, AFTER_ALL_CENSORING * cohort.n_events):
        yield Caution(
            f"Every censored patient's follow-up ends by {time_text(last, cohort.unit)}, but "
            f"{plural(later, 'event')} came later. Were the others followed for as long, or only until discharge, for "
            "example? If later events were sought for everyone, extend the follow-up of those who had none.",
            get_args(Result),
        )


def _person_time(time: Floats, start: float, end: float) -> float:
    return float((time.clip(start, end) - start).sum())


def _about_the_last_event(findings: Findings) -> Iterator[Caution]:
    """Events that stop all at once were probably recorded for a fixed period only. After a cure, they thin out."""
    cohort = findings.cohort
    times = cohort.time[cohort.event]
    last = times.max()
    recent = (times > last * 2 / 3).sum()
    before = _person_time(cohort.time, last * 2 / 3, last)
    after = _person_time(cohort.time, last, last * 4 / 3)
    if findings.on_outcome or not after or recent < IN_THE_LAST_THIRD * len(times):
        return
    if (before / (before + after)) ** recent > BY_CHANCE:
        return
    text = (
        f"The events stop suddenly at {time_text(last, cohort.unit)}, although "
        f"{int((cohort.time > last).sum()):,} patients were followed for longer. If the status covers only a "
        "fixed period, as 30-day mortality does, use no result beyond that period, and no median."
    )
    later = [each.t0 for each in findings.request.horizons if each.t0 > last * 4 / 3]
    yield Caution(text, () if findings.horizons else ("curves",))
    yield from (Caution(text, AT_A_HORIZON, t0) for t0 in later)


def _about_the_first_events(findings: Findings) -> Iterator[Caution]:
    """A group whose events start far too late for chance may be one that patients could join only later."""
    for group in findings.groups if len(findings.groups) > 1 else []:
        if group.patients.n_events < FEW_AT_RISK:
            continue
        first = group.patients.time[group.patients.event].min()
        if _chance_of_none_before(first, group.patients, findings.cohort) < BY_CHANCE:
            yield Caution(
                f"Nobody in {quote(group.label)} had the event before {time_text(first, findings.cohort.unit)}, "
                "although many other patients did. If this group was decided after follow-up began, as a response or "
                "a completed treatment is, the comparison favours it (immortal time bias). Then use "
                f"{findings.request.spell(Keyword('landmark'))}, with each patient's group as it was at that time."
            )


def _chance_of_none_before(t: float, group: Cohort, everyone: Cohort) -> float:
    """The chance that no event before `t` is the group's, if its rate is a fixed multiple of the other patients'."""
    early_events = (everyone.event & (everyone.time < t)).sum()
    if not early_events:
        return 1
    own_early = _person_time(group.time, 0, t)
    others_early = _person_time(everyone.time, 0, t) - own_early
    others_time = everyone.time.sum() - group.time.sum()
    own = group.n_events * own_early / group.time.sum()
    others = (everyone.n_events - group.n_events) * others_early / others_time if others_early > 0 else math.inf
    return float((1 - own / (own + others)) ** early_events)
