"""Lengths of time against the table's dates. Where most rows agree, the others are out of date or mistyped."""

import re
import time
from itertools import product
from typing import NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Keyword, quote
from course_lib.own_data.agreement.evidence import Evidence, Witness, at_cap, if_checked
from course_lib.own_data.agreement.outcomes import counts_relapse, names_relapse, records_of_the_event
from course_lib.own_data.agreement.people import BIRTH
from course_lib.own_data.agreement.stated_units import unit_in_heading
from course_lib.own_data.reading.body import row_list
from course_lib.own_data.reading.date_columns import DAY
from course_lib.own_data.reading.options import DAYS_IN

# Each unit with its length in days. Many people take a month as 30 days.
_UNITS = (*((unit, DAYS_IN[unit]) for unit in ("days", "weeks", "months", "years")), ("months", 30))
_MOST_DATES = 10
_FEWEST_PATIENTS = 8
_START = re.compile(r"diagnos|\b(dx|op|start|index|baseline)\b|surgery|operation|random|enrol|transplant|admi[st]")
_CONTACT = re.compile(r"last|follow|\b(fu|lfu|f u|seen|contact|visit)\b|death|died|relaps|recur|progress")


class Lengths(NamedTuple):
    """Lengths of time, and how far rounding may have moved each, in days."""

    days: Floats
    slack: Floats

    @classmethod
    def of(cls, values: Floats, days_in_unit: float) -> "Lengths":
        """People count whole months, take a month as 30.5 days, and count the first day as day 1."""
        known = values[np.isfinite(values)]
        step = next((step for step in (1, 0.5, 0.1) if np.allclose(known / step, np.round(known / step))), 0.01)
        days = values * days_in_unit
        return cls(days, step * days_in_unit + 0.003 * np.abs(days) + 1)

    def misses(self, others: Floats) -> Floats:
        """By how many times its slack each length misses the nearest of some others. Infinite if there is none."""
        return np.fmin.reduce(np.abs(np.atleast_2d(others) - self.days) / self.slack, initial=np.inf)


class Fit(NamedTuple):
    """One way in which the follow-up could have been calculated, and for how many patients it gives that value."""

    matches: int
    start: Witness
    unit: str
    lengths: Lengths


def refuse_other_lengths(evidence: Evidence) -> None:
    """Compare the follow-up, and any age, with the dates and lengths in the other columns."""
    dated = [each for each in evidence.columns if each.holds_dates]
    dated = sorted(dated, key=lambda each: not each.roles)[:_MOST_DATES]
    fit: Fit | None
    if evidence.chosen("start"):
        lengths = Lengths.of(evidence.time, DAYS_IN[evidence.unit])
        fit = Fit(len(evidence.rows), evidence.chosen("start")[0], evidence.unit, lengths)
        _refuse_stated_lengths(evidence)
    elif fit := _best_fit(evidence.time, dated):
        _refuse_unit(evidence, fit)
        _refuse_stale(evidence, fit, dated)
    else:
        _refuse_future(evidence, dated)
    if fit:
        _refuse_other_event_dates(evidence, fit)
        _refuse_later_dates(evidence, fit)
    _refuse_ages(evidence, dated)


def _spans(start: Witness, ends: list[Witness]) -> Floats:
    return np.array([end.days - start.days for end in ends if end is not start]).reshape(-1, len(start.days))


def _best_fit(values: Floats, dated: list[Witness]) -> Fit | None:
    """The start and the unit with which the dates give most of these values, if far more than chance would."""
    fits = []
    for start, (unit, days_in_unit) in product(dated, _UNITS):
        spans = _spans(start, dated)
        lengths = Lengths.of(values, days_in_unit)
        misses = lengths.misses(spans)
        matches = int((misses <= 1).sum())
        # Many near misses show that follow-up starts at a date that is close to this one.
        near = (misses <= 3).sum() - matches
        by_chance = (lengths.misses(np.roll(spans, len(values) // 3, axis=1)) <= 1).sum()
        if matches >= max(_FEWEST_PATIENTS, len(values) / 5, 2 * by_chance, 2 * near):
            fits.append(Fit(matches, start, unit, lengths))
    return max(fits, key=lambda fit: fit.matches, default=None)


def _exceptions(misses: Floats, among: Flags, usual: float) -> Flags:
    """The rows that miss by far, if a `usual` share of the rows match, and few are in between.

    Many near misses show that the two columns measure different things, such as time from diagnosis and from surgery.
    """
    among = among & np.isfinite(misses)
    matching = (among & (misses <= 1)).sum()
    far = among & (misses > 3)
    near = among.sum() - matching - far.sum()
    return far & (matching >= max(_FEWEST_PATIENTS, usual * among.sum()) and near <= far.sum() / 2 + matching / 20)


def _refuse_unit(evidence: Evidence, fit: Fit) -> None:
    if evidence.unit not in ("", fit.unit) and fit.matches > 0.9 * len(evidence.rows) and not fit.start.is_checked:
        raise InputError(
            f"Counted from {quote(fit.start.name)}, the dates show that follow-up is in {fit.unit}, but ",
            *(Keyword("unit", bare=True), f" says {evidence.unit}. Times are not converted, so give "),
            *(Keyword("unit", fit.unit), ".", *if_checked(fit.start)),
        )


def _refuse_stale(evidence: Evidence, fit: Fit, dated: list[Witness]) -> None:
    lengths = fit.lengths
    is_relapse = counts_relapse(evidence)
    dated = [each for each in dated if is_relapse or not names_relapse(each.heading)]
    # A relapse may come at any time before the last visit, so only its own date is evidence.
    deaths = evidence.event & (not is_relapse)
    for among, usual in ((evidence.censored & ~evidence.capped, 0.2), (deaths, 0.4)):
        # A date that ends nobody's follow-up, such as a date of birth, is no evidence against it.
        matches = {
            end: (lengths.misses(end.days - fit.start.days) <= 1) & among for end in dated if end is not fit.start
        }
        ends = [end for end, rows in matches.items() if rows.sum() >= 0.15 * (np.isfinite(end.days) & among).sum() > 0]
        rows = _exceptions(lengths.misses(_spans(fit.start, ends)), among, usual)
        if rows.any() and not (end := max(ends, key=lambda end: np.isfinite(end.days[rows]).sum())).is_checked:
            raise _mismatch(evidence, rows & np.isfinite(end.days), fit, end)


def _mismatch(evidence: Evidence, rows: Flags, fit: Fit, end: Witness) -> InputError:
    first = rows.argmax()
    by_dates = (end.days[first] - fit.start.days[first]) / DAYS_IN[fit.unit]
    return InputError(
        f"Follow-up disagrees with the time from {quote(fit.start.name)} to {quote(end.name)}, in "
        f"{row_list(evidence.rows[rows])}. In row {evidence.rows[first]}, follow-up is {evidence.time[first]:.4g} "
        f"{fit.unit}, but these dates give {by_dates:.4g}. A value may be out of date, mistyped or in another unit. "
        "Correct the file, or calculate follow-up from the correct dates, with ",
        *(Keyword("start"), " and ", Keyword("end"), ".", *if_checked(end)),
        keyword="checked",
        column=end.name,
        rows=evidence.rows[rows].tolist(),
    )


def _refuse_other_event_dates(evidence: Evidence, fit: Fit) -> None:
    """An event belongs at its own date, and not at the last visit."""
    records = [each for each, says_event in records_of_the_event(evidence) if each.holds_dates and says_event.any()]
    nearest = fit.lengths.misses(_spans(fit.start, records))
    for witness in records:
        rows = evidence.event & np.isfinite(witness.days) & (nearest > 3) & np.isfinite(nearest)
        if rows.any():
            raise _mismatch(evidence, rows, fit, witness)


def _refuse_later_dates(evidence: Evidence, fit: Fit) -> None:
    """Refuse a few censored patients who have a later date, in a column where nearly all the others have none."""
    for witness in evidence.others:
        if witness.holds_dates and _CONTACT.search(witness.heading):
            beyond = (witness.days - fit.start.days - fit.lengths.days) / fit.lengths.slack
            is_later = evidence.censored & ~evidence.capped & (beyond > 3)
            if (
                0 < 4 * is_later.sum() <= (beyond <= 1).sum()
                and 2 * is_later.sum() >= (evidence.censored & (beyond > 1)).sum()
            ):
                raise witness.question(
                    is_later,
                    "has dates after the end of follow-up for a few censored patients",
                    "Their follow-up may be out of date. Check their records, and correct the file.",
                )


def _refuse_stated_lengths(evidence: Evidence) -> None:
    """Follow-up from dates, against a column in which it was also written down."""
    days = evidence.time * DAYS_IN[evidence.unit]
    stated = [
        (each, unit, Lengths.of(each.numbers, days_in_unit))
        for each in evidence.columns
        if not each.roles and np.isfinite(each.numbers).mean() > 0.5
        for unit, days_in_unit in _UNITS
    ]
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
            "A date may be mistyped, or have day and month swapped. Correct whichever is wrong.",
        )


def _refuse_future(evidence: Evidence, dated: list[Witness]) -> None:
    """With no date for its end, follow-up must at least have ended by today."""
    unit = evidence.unit or unit_in_heading(evidence.chosen("time")[0])
    starts = [each for each in dated if _START.search(each.heading)]
    if not unit or not starts:
        return
    start = min(starts, key=lambda each: np.nanmedian(each.days))
    today = time.time() / DAY
    rows = start.days + evidence.time * DAYS_IN[unit] > today + DAYS_IN["years"]
    if rows.any() and np.nanmax(start.days) <= today and not start.is_checked:
        raise start.question(
            rows,
            f"has dates from which a follow-up in {unit} would end in the future",
            "Check that every time has this unit, and correct the file.",
        )


def _refuse_ages(evidence: Evidence, dated: list[Witness]) -> None:
    births = [each for each in dated if BIRTH.search(each.heading) and not each.is_checked]
    for witness in evidence.chosen("covariates", "score"):
        ages = evidence.covariates.get(witness.name)
        if ages is None or "age" not in witness.heading.split():
            continue
        lengths = Lengths(ages * DAYS_IN["years"], slack=np.full(len(ages), DAYS_IN["years"] + 1))
        for birth, other in product(births, dated):
            misses = lengths.misses(other.days - birth.days)
            if (rows := _exceptions(misses, np.ones(len(ages), bool), 0.7)).any():
                raise InputError(
                    f"The column {quote(witness.name)} disagrees with the time from {quote(birth.name)} to "
                    f"{quote(other.name)}, in {row_list(evidence.rows[rows])}. Correct whichever is wrong.",
                    *if_checked(birth),
                    rows=evidence.rows[rows].tolist(),
                )
