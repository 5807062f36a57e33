"""Lengths of time against the table's dates. Where most rows agree, the others are out of date or mistyped."""

import re
import time
from itertools import permutations, product

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Keyword, quote
from course_lib.own_data.agreement.endpoints import counts_death, counts_relapse, names_relapse
from course_lib.own_data.agreement.evidence import Evidence, Witness, at_cap, if_checked
from course_lib.own_data.agreement.people import BIRTH
from course_lib.own_data.agreement.timeline import DAYS_BETWEEN_STARTS, FAR, FEWEST_PATIENTS, UNITS, Lengths, Timeline
from course_lib.own_data.reading.body import row_list
from course_lib.own_data.reading.date_columns import DAY
from course_lib.own_data.reading.options import DAYS_IN

_LAST_CONTACT = re.compile(r"follow|\b(l?fu|f u|seen|contact|alive)\b|last (visit|encounter|review|clinic|app|attend)")
_CLOCK = re.compile(r"^\d\d?[:.h]\d\d(:\d\d)?( ?[apAP][mM])?$")
_MOST_AGES = 4
ANY_CONTACT = re.compile(rf"{_LAST_CONTACT.pattern}|last|visit|death|died|relaps|recur|progress")


def refuse_other_lengths(evidence: Evidence, timeline: Timeline) -> None:
    """Compare the follow-up, and any age, with the dates and lengths in the other columns."""
    if evidence.chosen("start"):
        _refuse_whole_days(evidence)
        _refuse_stated_lengths(evidence)
        _refuse_start_out_of_order(evidence, timeline)
    elif timeline.start and timeline.matches:
        _refuse_unit(evidence, timeline, timeline.start)
        _refuse_stale(evidence, timeline)
    elif timeline.start:
        _refuse_future(timeline, timeline.start)
    if timeline.matches:
        _refuse_later_dates(evidence, timeline)
    _refuse_other_contacts(evidence, timeline)
    _refuse_ages(evidence, timeline.dated)


def _exceptions(misses: Floats, among: Flags, usual: float) -> Flags:
    """The rows that miss by far, if a `usual` share of the rows match, and few are in between.

    Many near misses show that the two columns measure different things, such as time from diagnosis and from surgery.
    """
    among = among & np.isfinite(misses)
    matching = (among & (misses <= 1)).sum()
    far = among & (misses > FAR)
    near = among.sum() - matching - far.sum()
    return far & (matching >= max(FEWEST_PATIENTS, usual * among.sum()) and near <= far.sum() / 2 + matching / 20)


def _refuse_unit(evidence: Evidence, timeline: Timeline, start: Witness) -> None:
    is_sure = timeline.matches > 0.9 * len(evidence.rows)
    if evidence.unit not in ("", timeline.unit) and is_sure and not start.is_checked:
        raise InputError(
            f"Counted from {quote(start.name)}, the dates show that follow-up is in {timeline.unit}, but ",
            *(Keyword("unit", bare=True), f" says {evidence.unit}. Times are not converted, so give "),
            *(Keyword("unit", timeline.unit), ".", *if_checked(start)),
        )


def _refuse_stale(evidence: Evidence, timeline: Timeline) -> None:
    is_relapse = counts_relapse(evidence)
    dated = [each for each in timeline.dated if is_relapse or not names_relapse(each.heading)]
    matches = {end: timeline.ends_at(end) for end in dated}
    # A relapse may come at any time before the last visit, so only its own date is evidence.
    deaths = evidence.event & (not is_relapse)
    for among, usual in ((evidence.censored_early, 0.2), (deaths, 0.4)):
        # A date that ends nobody's follow-up, such as a date of birth, is no evidence against it.
        ends = [end for end in dated if matches[end][among].sum() >= 0.15 * np.isfinite(end.days[among]).sum() > 0]
        rows = _exceptions(timeline.lengths.misses(timeline.spans(ends)), among, usual)
        if rows.any() and not (end := max(ends, key=lambda end: np.isfinite(end.days[rows]).sum())).is_checked:
            raise mismatch(evidence, rows & np.isfinite(end.days), timeline, end)


def mismatch(evidence: Evidence, rows: Flags, timeline: Timeline, end: Witness) -> InputError:
    """The question about rows whose follow-up does not end at this date."""
    first = rows.argmax()
    by_dates = timeline.days_to(end)[first] / DAYS_IN[timeline.unit]
    return InputError(
        f"Follow-up disagrees with the time from {quote(timeline.start and timeline.start.name)} to {quote(end.name)}, "
        f"in {row_list(evidence.rows[rows])}. In row {evidence.rows[first]}, follow-up is {evidence.time[first]:.4g} "
        f"{timeline.unit}, but these dates give {by_dates:.4g}. A value may be out of date, mistyped or in another "
        "unit. Correct the file, or calculate follow-up from the correct dates, with ",
        *(Keyword("start"), " and ", Keyword("end"), ", which can list several columns.", *if_checked(end)),
        keyword="checked",
        column=end.name,
        rows=evidence.rows[rows].tolist(),
    )


def _refuse_other_contacts(evidence: Evidence, timeline: Timeline) -> None:
    """Refuse follow-up that ends well away from the last contact for many of the censored patients."""
    contacts = [each for each in timeline.dated if _LAST_CONTACT.search(each.heading) and each is not timeline.start]
    if not contacts or any(each.is_checked or each.roles for each in contacts):
        return
    overrun = np.fmin.reduce([timeline.overrun(each) for each in contacts])
    seen = evidence.censored_early & np.isfinite(overrun)
    # Time to relapse may end at the last scan, before the last contact.
    rows = seen & ((overrun > 1) | ((overrun < -1) & counts_death(evidence)))
    if rows.sum() > max(seen.sum() / (2 if timeline.matches else 3), FEWEST_PATIENTS / 2):
        witness = max(contacts, key=lambda each: each.filled[rows].sum())
        raise witness.question(
            rows,
            "shows that follow-up does not end at the last contact, for many of the censored patients",
            "It may be out of date, or counted up to the day of the export. The latter is correct only if every "
            "later event would be known, as from a national register. To end it at the last contact, give ",
            *(Keyword("start"), " and ", Keyword("end"), "."),
        )


def _refuse_later_dates(evidence: Evidence, timeline: Timeline) -> None:
    """Refuse a few censored patients who have a later date, in a column where nearly all the others have none."""
    for witness in evidence.others:
        if witness.holds_dates and ANY_CONTACT.search(witness.heading):
            later_by = (timeline.days_to(witness) - timeline.lengths.days) / timeline.lengths.slack
            is_later = evidence.censored_early & (later_by > FAR)
            are_few = 0 < 4 * is_later.sum() <= (later_by <= 1).sum()
            are_far = 2 * is_later.sum() >= (evidence.censored & (later_by > 1)).sum()
            if are_few and are_far:
                raise witness.question(
                    is_later,
                    "has dates after the end of follow-up for a few censored patients",
                    "Their follow-up may be out of date. Check their records, and correct the file.",
                )


def _refuse_whole_days(evidence: Evidence) -> None:
    start = evidence.chosen("start")[0]
    if evidence.unit != "hours" or (evidence.time % 24).any() or start.is_checked:
        return
    if any(each.has(_CLOCK).mean() > 0.5 for each in evidence.others):
        raise InputError(
            "Every follow-up is a whole number of days, because the times of day are in other columns. Add each date "
            "and its time in one cell, as with =A2+B2, and choose those columns.",
            *if_checked(start),
        )


def _refuse_stated_lengths(evidence: Evidence) -> None:
    """Follow-up from dates, against a column in which it was also written down."""
    days = evidence.time * DAYS_IN[evidence.unit]
    stated = [
        (each, unit, Lengths.of(each.numbers, days_in_unit))
        for each in evidence.columns
        if not each.roles and np.isfinite(each.numbers).mean() > 0.5
        for unit, days_in_unit in UNITS
    ]
    # An age at death, beside an age at diagnosis, gives the follow-up too.
    ages = [each for each in evidence.columns if each.names_age and not each.holds_dates]
    for earlier, later in permutations(ages[:_MOST_AGES], 2):
        if not later.roles and np.isfinite(later.numbers - earlier.numbers).any():
            lengths = Lengths.of(later.numbers - earlier.numbers, DAYS_IN["years"])
            stated.append((later, "years", lengths._replace(slack=lengths.slack + DAYS_IN["years"] / 10)))
    if not stated:
        return
    # Of several endpoints' columns, the one that agrees best is the one that was chosen.
    witness, unit, lengths = max(stated, key=lambda each: (each[2].misses(days) <= 1).sum())
    is_other_endpoint = names_relapse(witness.heading) != counts_relapse(evidence)
    by_chance = (lengths.misses(np.roll(days, len(days) // 3)) <= 1).mean()
    uncapped = ~(at_cap(witness.numbers) & (days > lengths.days))
    rows = _exceptions(lengths.misses(days), uncapped, max(0.7, 2 * by_chance))
    if rows.any() and not (witness.is_checked or is_other_endpoint):
        first = rows.argmax()
        raise witness.question(
            rows,
            "agrees with the follow-up from the dates for most patients, but not for all",
            f"In row {evidence.rows[first]}, the dates give {days[first] / DAYS_IN[unit]:.4g} {unit}. "
            "This column may be out of date, or a date may be mistyped. Correct whichever is wrong.",
        )


def _refuse_start_out_of_order(evidence: Evidence, timeline: Timeline) -> None:
    """Refuse a few starts that come long before a date, such as of diagnosis, which nearly all the others follow."""
    for witness in (each for each in evidence.others if each in timeline.dated):
        days = timeline.days_to(witness)
        if np.isfinite(days).sum() >= FEWEST_PATIENTS:
            rows = days > DAYS_BETWEEN_STARTS
            if rows.any() and (days <= 0).sum() >= 0.9 * np.isfinite(days).sum() and 2 * rows.sum() > (days > 0).sum():
                raise witness.question(
                    rows,
                    "comes before the start of follow-up for nearly all patients, but long after it for a few",
                    "A year may be mistyped in either column. Correct whichever is wrong.",
                )


def _refuse_future(timeline: Timeline, start: Witness) -> None:
    """With no date for its end, follow-up must at least have ended by today."""
    today = time.time() / DAY
    rows = start.days + timeline.lengths.days > today + DAYS_IN["years"]
    if rows.any() and np.nanmax(start.days) <= today and not start.is_checked:
        raise start.question(
            rows,
            f"has dates from which a follow-up in {timeline.unit} would end in the future",
            "Check that every time has this unit, and correct the file.",
        )


def _refuse_ages(evidence: Evidence, dated: list[Witness]) -> None:
    births = [each for each in dated if BIRTH.search(each.heading) and not each.is_checked]
    for witness in evidence.unchecked if births else []:
        if not witness.names_age:
            continue
        ages = evidence.measurements.get(witness, witness.numbers)
        lengths = Lengths(ages * DAYS_IN["years"], slack=np.full(len(ages), DAYS_IN["years"] + 1))
        # An age that is not analysed is evidence only about the dates that are.
        for birth, other in product(births, dated if witness.roles else evidence.chosen("start")):
            misses = lengths.misses(other.days - birth.days)
            if (rows := _exceptions(misses, np.ones(len(ages), bool), 0.7)).any():
                raise InputError(
                    f"The column {quote(witness.name)} disagrees with the time from {quote(birth.name)} to "
                    f"{quote(other.name)}, in {row_list(evidence.rows[rows])}. Correct whichever is wrong.",
                    *if_checked(birth),
                    rows=evidence.rows[rows].tolist(),
                )
