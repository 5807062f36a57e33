"""Cautions about the study's design, from the other columns. The numbers are those that were asked for."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from course_lib.checks import Flags, Floats, Keyword, quote
from course_lib.display import percent, plural
from course_lib.own_data.agreement.endpoints import counts_death
from course_lib.own_data.agreement.evidence import Evidence, Witness
from course_lib.own_data.agreement.follow_up import ANY_CONTACT
from course_lib.own_data.agreement.outcomes import deaths_in
from course_lib.own_data.agreement.stated_units import unit_in
from course_lib.own_data.agreement.timeline import DAYS_BETWEEN_STARTS, FEWEST_PATIENTS, Lengths, Timeline
from course_lib.own_data.columns.doubts import FEW_VALUES
from course_lib.own_data.reading.source import Concern

_SOME = 0.4
_EARLIEST = 0.25
_FEWEST_CENSORED = 5
_SIDES = {"l", "r", "left", "right", "lt", "rt", "od", "os", "re", "le"}
_DAYS_TO_ARRANGE = 14
# Treatment starts some weeks after diagnosis, but that is a small part of follow-up.
_UNOBSERVED = 0.15
_ENTRY = re.compile(r"entry|enter|enrol|recruit|inclu|consent|regist|random|referr|sampl|sequenc")


def concerns(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """Each reason to doubt when follow-up starts or ends, or who was censored."""
    yield from _paired_organs(evidence)
    if evidence.has_one_row_each:
        yield from _censored_deaths(evidence)
        yield from _censored_at_once(evidence)
        yield from _other_events(evidence, timeline)
        yield from _later_groups(evidence, timeline)
        yield from _late_entry(evidence, timeline)
        yield from _later_contacts(evidence, timeline)
        yield from _earlier_contacts(evidence, timeline)


def _censored_deaths(evidence: Evidence) -> Iterator[Concern]:
    ends = [each for each in evidence.chosen("end") if evidence.chosen("event") and not each.is_checked]
    for witness in ends + evidence.others:
        says_died = deaths_in(witness)
        # To trust the status settles its disagreement with a record of the same event, and nothing else.
        if evidence.given["trust"] and (counts_death(evidence) or says_died[evidence.event].all()):
            continue
        died = says_died[evidence.censored_early]
        # A date that everyone has is the end of follow-up, whatever its heading.
        if died.any() and not (witness.holds_dates and died.all()):
            text = (
                f"By {quote(witness.name)}, {plural(int(died.sum()), 'censored patient')} died. "
                "If death is the event, a part of it or a competing event, the curves "
                "are wrong. Then end their follow-up at death, and give them a status of their own. List it under "
            )
            on_purpose = ". Some endpoints, such as death-censored graft survival, censor deaths on purpose."
            remedy = Keyword("event_value", bare=True), " or ", Keyword("competing_value", bare=True), on_purpose
            rows = evidence.rows[says_died & evidence.censored_early].tolist()
            yield witness.concern(text, *remedy, spoils_results=True, rows=rows)
            return


def _censored_at_once(evidence: Evidence) -> Iterator[Concern]:
    """A label that only the earliest censored patients have may mean that they died, in a code that we do not know."""
    is_early = evidence.censored & (evidence.time <= np.quantile(evidence.time, _EARLIEST))
    for witness in evidence.others:
        later = set(witness.keys[~is_early])
        for key, count in Counter(witness.keys[is_early]).items() if len(later) <= FEW_VALUES else ():
            # A year or a date only shows that they were the last to join.
            if key and key not in later and count >= _FEWEST_CENSORED and not re.search(r"\d\d", str(key)):
                text = (
                    f"The {count:,} patients with {quote(witness.texts[witness.keys == key][0])} in "
                    f"{quote(witness.name)} are all censored very early. If that value means that they had the event, "
                    "correct their status."
                )
                yield witness.concern(text)
                return


def _other_events(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """A date that only some patients have records something that happened. It rarely ends the risk of death."""
    for witness in [] if counts_death(evidence) else evidence.other_dates:
        rows = evidence.censored & (timeline.days_to(witness) > 0) & (timeline.overrun(witness) > 1)
        if rows.any() and witness.filled[evidence.censored].mean() <= _SOME:
            text = (
                f"The column {quote(witness.name)} has a date during the follow-up of "
                f"{plural(int(rows.sum()), 'censored patient')}. If it marks an event, or the end of being at risk, "
                "correct their status and end their follow-up there."
            )
            yield witness.concern(text)


def _paired_organs(evidence: Evidence) -> Iterator[Concern]:
    ids = evidence.chosen("id")
    for witness in ids if len(ids) > 1 else []:
        if set(witness.keys) <= _SIDES and not witness.is_checked:
            text = (
                f"Each side in {quote(witness.name)} is counted as a patient. Two sides of one patient are not "
                "independent, so the confidence intervals may be too narrow. Consider using one side for each patient."
            )
            yield witness.concern(text)


def _later_groups(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """A date that only one group has, such as that of a transplant, shows when patients joined that group."""
    if evidence.given["landmark"]:
        return
    for witness in evidence.others:
        if not (witness.holds_dates or unit_in(witness.heading) or "time" in witness.heading.split()):
            continue
        days = timeline.days_to(witness)
        is_dated = np.isfinite(days)
        if is_dated.sum() < FEWEST_PATIENTS or np.nanmedian(days) < _DAYS_TO_ARRANGE:
            continue
        for group in evidence.chosen("group", "covariates"):
            if _decides(is_dated, group):
                text = (
                    f"The column {quote(witness.name)} suggests that {quote(group.name)} was decided after follow-up "
                    "began. Patients had to survive until then, which favours their group (immortal time bias). "
                    "Use a landmark analysis, with each patient's group as it was at the landmark."
                )
                yield witness.concern(text, spoils_results=True)
                return


def _late_entry(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """A date that everyone reached, though it comes well after the start, may be when they joined the study."""
    length = timeline.lengths.days
    for witness in [] if evidence.given["landmark"] else evidence.others:
        is_named = bool(_ENTRY.search(witness.heading))
        if not (timeline.matches if witness.holds_dates else is_named):
            continue
        days = timeline.days_to(witness)
        if not _may_be_entry(evidence, days, length):
            continue
        unobserved = np.nansum(days.clip(0)) / length.sum()
        if unobserved >= _UNOBSERVED and not ANY_CONTACT.search(witness.heading):
            text = (
                f"Every patient was event-free until {quote(witness.name)}, and {percent(unobserved)} of all follow-up "
                "comes before it. If patients had to survive until then to be included, survival is overestimated. "
                "Then give this column as "
            )
            remedy = Keyword("entry"), ", or start follow-up there."
            yield witness.concern(text, *remedy, spoils_results=is_named)
            return


def _may_be_entry(evidence: Evidence, days: Floats, length: Floats) -> bool:
    """Whether nearly everyone has a time before their end. A last visit would be close to the end for the censored."""
    if np.isfinite(days).mean() < 0.9 or min(evidence.event.sum(), evidence.censored.sum()) < FEWEST_PATIENTS:
        return False
    is_well_before = length - days > np.maximum(length / 10, 1)
    return bool((days > length + 1).mean() <= 0.02 and is_well_before[evidence.censored].mean() >= 0.7)


def _later_contacts(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """Whatever its heading, a date that differs between patients and comes after their censoring may be a contact."""
    for witness in evidence.other_dates if counts_death(evidence) else []:
        rows = evidence.censored_early & (timeline.overrun(witness) < -1)
        if len(set(witness.keys[rows])) >= FEWEST_PATIENTS:
            text = (
                f"The column {quote(witness.name)} has dates after the end of follow-up for "
                f"{plural(int(rows.sum()), 'censored patient')}. If these are later contacts or deaths, their "
                "follow-up is out of date."
            )
            yield witness.concern(text)
            return


def _earlier_contacts(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """If all are censored on one day, the latest of their other dates may be the last on which they were seen."""
    rows = evidence.censored_early
    dated = [each for each in timeline.dated if rows.any() and np.isfinite(each.days[rows]).mean() >= 0.8]
    starts = [each for each in dated if _ends_on_one_day(each, timeline.lengths, rows)]
    if not starts or rows.sum() < FEWEST_PATIENTS:
        return
    timeline = timeline._replace(start=starts[0], matches=int(rows.sum()))
    latest = max(dated, key=lambda each: np.nanmedian(each.days[rows]))
    # A date soon after the start may be that of a treatment, unless only the censored have it.
    is_contact = (timeline.days_to(latest) > DAYS_BETWEEN_STARTS) | (latest.filled[~rows].sum() < (~rows).sum() / 5)
    if latest in evidence.others and (is_contact & (timeline.overrun(latest) > 1))[rows].mean() >= 1 / 3:
        text = (
            f"The censored patients' follow-up ends on one day, often well after {quote(latest.name)}. That is correct "
            "only if every later event would be known, as from a national register. Otherwise end it at the last "
            "contact, with "
        )
        yield latest.concern(text, Keyword("start"), " and ", Keyword("end"), ".")


def _ends_on_one_day(start: Witness, lengths: Lengths, rows: Flags) -> bool:
    ends = start.days + lengths.days
    return bool((np.abs(ends - np.nanmedian(ends[rows])) <= lengths.slack)[rows].mean() >= 0.8)


def _decides(is_dated: Flags, group: Witness) -> bool:
    """Whether nearly all the patients in some categories have a date, and nearly none in the others."""
    keys = set(group.keys[group.filled])
    shares = [is_dated[group.keys == key].mean() for key in keys] if len(keys) <= 3 else []
    return bool(shares) and max(shares) >= 0.8 and min(shares) <= 0.05
