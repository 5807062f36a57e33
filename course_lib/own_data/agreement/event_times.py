"""Events that another column places at a different time from the end of follow-up."""

import re
from itertools import product

import numpy as np

from course_lib.checks import Flags, Keyword, quote
from course_lib.own_data.agreement.endpoints import DEATH, counts_death, counts_relapse, is_narrow, names_relapse
from course_lib.own_data.agreement.evidence import Evidence, Witness
from course_lib.own_data.agreement.follow_up import mismatch
from course_lib.own_data.agreement.outcomes import deaths_in, records_of_the_event
from course_lib.own_data.agreement.timeline import DAYS_BETWEEN_STARTS, FAR, FEWEST_PATIENTS, Timeline
from course_lib.own_data.columns.units import time_unit
from course_lib.own_data.reading.options import DAYS_IN

_FEWEST_OF_A_KIND = 4
_DISCHARGE = re.compile(r"\b(los|stay|discharged?)\b")
_PERIOD = re.compile(r"\b(\d{1,3}) ?([a-z]+)")


def refuse_other_event_times(evidence: Evidence, timeline: Timeline) -> None:
    """Compare the end of follow-up with what the other columns say about when the event happened."""
    if timeline.matches:
        _refuse_other_event_dates(evidence, timeline)
        _refuse_second_record(evidence, timeline)
    _refuse_earlier_events(evidence, timeline)
    _refuse_second_kind_of_event(evidence, timeline)
    _refuse_earlier_censoring(evidence, timeline)
    _refuse_censoring_at_discharge(evidence, timeline)
    _refuse_outliving(evidence, timeline)
    _refuse_follow_up_after_death(evidence, timeline)


def _refuse_other_event_dates(evidence: Evidence, timeline: Timeline) -> None:
    """An event belongs at its own date, and not at the last visit."""
    records = [each for each, says_event in records_of_the_event(evidence) if each.holds_dates and says_event.any()]
    if not records and min(evidence.event.sum(), evidence.censored.sum()) >= _FEWEST_OF_A_KIND:
        records = [each for each in evidence.others if _dates_the_event(evidence, timeline, each)]
    nearest = timeline.lengths.misses(timeline.spans(records))
    for witness in records:
        rows = evidence.event & np.isfinite(witness.days) & (nearest > FAR) & np.isfinite(nearest)
        if counts_relapse(evidence) and len(evidence.chosen("end")) > 1 and not _often_ends(timeline, witness):
            rows &= timeline.overrun(witness) > 0  # A second relapse comes after the one that counts.
        if rows.any():
            raise mismatch(evidence, rows, timeline, witness)


def _dates_the_event(evidence: Evidence, timeline: Timeline, witness: Witness) -> bool:
    """Whether, under any heading, exactly those with the event have this date, and it seems to be the event's."""
    if witness not in timeline.dated or (np.isfinite(witness.days) == evidence.event).mean() <= 0.95:
        return False
    if counts_death(evidence):
        return not (timeline.overrun(witness) > 1).any()
    return _often_ends(timeline, witness) and not DEATH.search(witness.heading)


def _often_ends(timeline: Timeline, witness: Witness) -> bool:
    """Whether follow-up ends at this date for at least half of the patients who have it."""
    return bool(2 * timeline.ends_at(witness).sum() >= np.isfinite(witness.days).sum())


def _refuse_second_record(evidence: Evidence, timeline: Timeline) -> None:
    """Whatever its heading, a column that has the date of most events is a record of the event."""
    if evidence.given["trust"] or min(evidence.event.sum(), evidence.censored.sum()) < FEWEST_PATIENTS:
        return
    for witness in evidence.others:
        # A column that is named after an event may be about a wider endpoint, and is judged by its name.
        if witness in timeline.dated and not (DEATH.search(witness.heading) or names_relapse(witness.heading)):
            matches = timeline.ends_at(witness)[evidence.event].sum()
            is_dated = np.isfinite(witness.days)
            rows = (evidence.censored_early & is_dated) | (evidence.censored & (timeline.overrun(witness) > 0))
            is_record = matches >= max(0.9 * is_dated[evidence.event].sum(), evidence.event.sum() / 2)
            if is_record and rows.any() and is_dated[evidence.censored].mean() < is_dated[evidence.event].mean() / 2:
                raise witness.question(
                    rows,
                    "has the date of most events, and also has a date for some censored patients",
                    "If they had the event, correct their status and their follow-up.",
                )


def _refuse_earlier_events(evidence: Evidence, timeline: Timeline) -> None:
    """Refuse follow-up that runs on after the event, as a column that seems to give the event's own time shows."""
    kinds = [evidence.event]
    for status in evidence.chosen("event"):
        kinds += [status.keys == key for key in set(status.keys[~evidence.censored])]
    kinds = [rows for rows in kinds if min(rows.sum(), (~rows).sum()) >= FEWEST_PATIENTS]
    for witness, rows in product(evidence.others, kinds):
        beyond = timeline.overrun(witness) > 1
        if beyond[rows].mean() >= 0.25 and _gives_own_time(evidence, timeline, witness, rows):
            are_dates = witness.holds_dates or witness.dates_its_notes
            raise witness.question(
                beyond & rows,
                "seems to say when the event happened, but follow-up goes on after it",
                "Follow-up must end at the event. ",
                "Put these dates in a column of their own. " * witness.dates_its_notes,
                "List the event's column, together with that of the last contact, under ",
                Keyword("end" if are_dates else "time", bare=True),
                *((", and give ", Keyword("start"), " in place of any follow-up time") if are_dates else ()),
                ".",
            )


def _refuse_second_kind_of_event(evidence: Evidence, timeline: Timeline) -> None:
    """Refuse events that were placed at the last contact, if another column has a date for just those patients."""
    for own in evidence.chosen("time", "end"):
        undated = evidence.event & ~own.filled
        if undated.sum() < 3 or own.filled[evidence.event].sum() <= own.filled[~evidence.event].sum():
            continue
        for witness in evidence.others:
            is_dated = np.isfinite(timeline.days_to(witness))
            rows = undated & (np.abs(timeline.overrun(witness)) > 1)
            if rows.any() and is_dated[undated].mean() >= 0.8 and undated[is_dated].mean() >= 0.8:
                raise witness.question(
                    rows,
                    f"seems to say when the event happened, for the patients who have no value in {quote(own.name)}",
                    *("List it too, under ", Keyword("end" if witness.holds_dates else "time", bare=True), "."),
                )


def _refuse_earlier_censoring(evidence: Evidence, timeline: Timeline) -> None:
    """The same for one of several reasons for censoring, such as a transplant, that has its own date."""
    for status in evidence.chosen("event"):
        reasons = set(status.keys[evidence.censored])
        for reason, witness in product(reasons if len(reasons) > 1 else [], timeline.dated):
            rows = status.keys == reason
            beyond = rows & (timeline.overrun(witness) > 1)
            if beyond.sum() < FEWEST_PATIENTS or witness.is_checked or names_relapse(witness.heading):
                continue
            if _gives_own_time(evidence, timeline, witness, rows):
                raise witness.question(
                    beyond,
                    f"seems to give the date of {quote(status.texts[rows][0])}, but follow-up goes on after it",
                    "To censor these patients at that date, copy it over their last contact.",
                )


def _gives_own_time(evidence: Evidence, timeline: Timeline, witness: Witness, rows: Flags) -> bool:
    """Whether a column has times within the follow-up of these patients, and has no earlier time for the others."""
    days = timeline.days_to(witness)
    is_given = days > 0
    is_within = is_given & (days <= timeline.lengths.days + timeline.lengths.slack)
    if is_within[rows].mean() < 0.9 or 4 * days[is_within].max() < np.median(timeline.lengths.days[rows]):
        return False
    if not names_relapse(witness.heading):
        return bool(is_given[~rows].mean() <= 0.05)
    is_earlier = is_given & (timeline.overrun(witness) > 1)
    return not (counts_death(evidence) or is_narrow(evidence)) and bool(is_earlier[~rows].mean() <= 0.05)


def _refuse_censoring_at_discharge(evidence: Evidence, timeline: Timeline) -> None:
    """If events after discharge are counted, so must the time after discharge be for those who had none."""
    for end in evidence.chosen("time", "end"):
        if _DISCHARGE.search(end.heading) and not end.is_checked and evidence.censored.any():
            rows = evidence.event & (timeline.overrun(end) > 1 if end.holds_dates else end.numbers < evidence.time)
            if rows.sum() >= max(FEWEST_PATIENTS / 2, evidence.event.sum() / 10):
                raise end.question(
                    rows,
                    "ends the follow-up of censored patients at discharge, although events after discharge are counted",
                    "That overestimates the risk. Give the time up to which each patient is known to be event-free.",
                )


def _refuse_outliving(evidence: Evidence, timeline: Timeline) -> None:
    """Refuse long follow-up for a patient who died early, by a column such as "30-day mortality"."""
    for witness in evidence.others if timeline.unit else []:
        period = _PERIOD.search(witness.heading)
        if period and (unit := time_unit(period[2])):
            # That period may start later than follow-up does, as surgery comes after diagnosis.
            limit = int(period[1]) * DAYS_IN[unit] + DAYS_BETWEEN_STARTS
            if (rows := deaths_in(witness) & (timeline.lengths.days > limit)).any():
                raise witness.question(
                    rows,
                    "records an early death for patients whose follow-up is far longer",
                    f"Check that their follow-up is in {timeline.unit}, and correct the file.",
                )


def _refuse_follow_up_after_death(evidence: Evidence, timeline: Timeline) -> None:
    """Whatever the endpoint, nobody is at risk of it after they have died."""
    for witness in evidence.others:
        if witness in timeline.dated and (rows := deaths_in(witness) & (timeline.overrun(witness) > 1)).any():
            raise witness.question(
                rows,
                "has dates of death before the end of follow-up",
                *("Follow-up must end at death. Correct the file, or list this column too under ", Keyword("end"), "."),
            )
