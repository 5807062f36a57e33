"""Patients who were read as censored or were excluded, although another column says that they had the event."""

import re
from collections import Counter
from itertools import product

import numpy as np

from course_lib.checks import Flags, Keyword, quote
from course_lib.own_data.agreement.dates_in_notes import DATE_IN_TEXT
from course_lib.own_data.agreement.endpoints import DEATH, DIED, RELAPSE, counts_death, counts_relapse, is_narrow
from course_lib.own_data.agreement.evidence import Evidence, Witness
from course_lib.own_data.columns.cells import words
from course_lib.own_data.columns.doubts import FEW_VALUES
from course_lib.own_data.columns.yes_no import NO, YES

# The modified Rankin Scale, performance status, the Glasgow Outcome Scale, and others with a grade that means dead.
_GRADE_OF_DEATH = {r"\b(m ?rs|rankin)\b": 6, r"\b(ecog|cpc|clavien|dindo|ctcae)\b": 5, r"\bgose?\b": 1, r"\bedss\b": 10}
_CAUSE = re.compile(r"\bcaus[ae]\b|ursache|^cod$")
_ALIVE = re.compile(r"alive|living|not appl|not dead")
_OTHER_DEATH = re.compile(r"\b(doc|dooc|other|unrelated|non)\b")
_NOT_A_RECORD = re.compile(
    r"\b(or|last|risk|score|predict\w*|prob\w*|expected|free|family|mother|father|donor|prior)\b"
)
_HAS_DIED = rf"{DIED}|passed (away|on)|dec'?d|demised|succumbed|mortuary|morgue|[tnr]rm"
_SAYS_DIED = re.compile(
    rf"(^\W*|[,;:.(–-] ?|\b(patient|pt) (has )?)({_HAS_DIED})\b(?! (donor|space|tissue))|^†|^d(ec)?\. |\bdod\W+\d"
    r"|^(in.hospital )?death$|[(:=–-] ?(death|fatal)\)?$",
    re.IGNORECASE,
)
_FEWEST_PATIENTS = 3


def refuse_reversed_status(evidence: Evidence) -> None:
    """Refuse a status by which those who have a date, a cause or a place of death are the ones who were censored.

    If 1 was only assumed to be the event, words that only the censored have, such as a reason, are enough.
    """
    if evidence.given["trust"] or min(evidence.event.sum(), evidence.censored.sum()) < _FEWEST_PATIENTS:
        return
    is_assumed = evidence.given["event_value"] is None and evidence.given["censored_value"] is None
    for witness, status in product(evidence.others, evidence.chosen("event")):
        recorded = witness.filled & [key not in NO for key in witness.keys]
        is_reverse = recorded[evidence.censored].mean() >= 0.9 and recorded[evidence.event].mean() <= 0.1
        has_words = not witness.holds_dates and np.isnan(witness.numbers).all() and "censor" not in witness.heading
        if is_reverse and (
            _is_named_after(DEATH, witness) or (is_assumed and has_words and not counts_death(evidence))
        ):
            raise witness.question(
                recorded & evidence.censored,
                f"is filled for the censored patients and not for the others, so {quote(status.name)} may be reversed",
                *("Say which value marks the event, with ", Keyword("event_value"), "."),
            )


def refuse_uncounted_events(evidence: Evidence) -> None:
    """Refuse the censored patients who have a date, a flag or a note of the event that is being counted."""
    if evidence.given["trust"]:
        return
    outcome = (evidence.chosen("event") or evidence.chosen("time", "end"))[0]
    for witness, says_event in records_of_the_event(evidence):
        rows = says_event & evidence.censored_early & ~_censored_on_purpose(evidence, says_event)
        if rows.any():
            raise witness.question(
                rows,
                f"suggests that some patients had the event, although by {quote(outcome.name)} they are censored",
                "If it should count, correct their status and their follow-up, or the values named as the event. "
                "Read the whole column, since it may record other events, or a later contact, in other words.",
            )


def records_of_the_event(evidence: Evidence) -> list[tuple[Witness, Flags]]:
    """The other columns that record the event that is being counted, each with the patients for whom it does."""
    if is_narrow(evidence):
        return []
    is_relapse = counts_relapse(evidence)
    found = []
    for witness in evidence.others:
        if (says_event := _in_the_words_of_the_status(evidence, witness)).any():
            found.append((witness, says_event))
            continue
        if _is_named_after(RELAPSE if is_relapse else DEATH, witness):
            says_event = _records(evidence, witness)
        elif not is_relapse:
            says_event = deaths_in(witness)
        else:
            continue
        # If no heading names the endpoint, the values must show that it is death.
        shows_death = evidence.event.any() and says_event[evidence.event].mean() >= 0.9
        if is_relapse or counts_death(evidence) or shows_death:
            found.append((witness, says_event))
    return found


def _in_the_words_of_the_status(evidence: Evidence, witness: Witness) -> Flags:
    """The cells that hold the status's own word for the event. A number, a letter or Yes could be about anything."""
    keys = {key for status in evidence.chosen("event") for key in status.keys[evidence.event]} - YES - NO
    return np.array([isinstance(key, str) and len(key) > 2 and key in keys for key in witness.keys])


def deaths_in(witness: Witness) -> Flags:
    """The cells that say outright that the patient died."""
    says_so = witness.has(_SAYS_DIED)
    for scale, grade in _GRADE_OF_DEATH.items():
        if re.search(scale, witness.heading):
            return says_so | (witness.numbers == grade) | ((witness.keys == "v") & (grade == 5))
    if set(witness.keys[witness.filled]) == {"a", "d"}:
        return witness.keys == "d"
    is_about_death = _is_named_after(DEATH, witness) or (
        _CAUSE.fullmatch(witness.heading) and witness.filled.mean() < 0.8
    )
    # Beside a code of 2, a 1 may mean alive.
    if not is_about_death or (witness.numbers == 2).any():
        return says_so
    if witness.holds_dates:
        return np.isfinite(witness.days)
    if _CAUSE.search(witness.heading):
        return np.array([bool(key) and key not in NO and not _ALIVE.search(str(key)) for key in witness.keys])
    return says_so | [key in YES for key in witness.keys]


def refuse_dated_notes(evidence: Evidence) -> None:
    """Refuse notes that give a date mainly for censored patients. They may record events that were never entered."""
    for witness in evidence.others:
        if witness.holds_notes and evidence.event.any() and not evidence.given["trust"]:
            dated = witness.has(DATE_IN_TEXT)
            rows = dated & evidence.censored
            if rows.sum() >= _FEWEST_PATIENTS and dated[evidence.censored].mean() > 3 * dated[evidence.event].mean():
                raise witness.question(
                    rows,
                    "has dated notes about censored patients",
                    "If any records the event, a later contact or a loss to follow-up, end that patient's follow-up "
                    "at that date, and correct their status.",
                )


def refuse_excluded_deaths(evidence: Evidence) -> None:
    """Refuse to exclude patients for having no outcome, if another column says that they died."""
    for witness in evidence.without_outcome:
        rows = deaths_in(witness) | [bool(DEATH.search(words(text))) for text in witness.texts]
        if rows.any() and not (witness.roles or witness.is_checked):
            raise witness.question(
                rows,
                "suggests that some patients died, although they would be excluded for having no status",
                "That would bias the results. Fill in their status and the end of their follow-up.",
            )


def _is_named_after(event: re.Pattern[str], witness: Witness) -> bool:
    return bool(event.search(witness.heading)) and not _NOT_A_RECORD.search(witness.heading)


def _records(evidence: Evidence, witness: Witness) -> Flags:
    """The cells that record an event, in a column that is named after it."""
    if not evidence.event.any() or not evidence.censored.any():
        return np.zeros(len(evidence.rows), bool)
    if witness.holds_dates:
        dated = np.isfinite(witness.days)
        # A column that nearly everyone has is the end of follow-up, or has a placeholder for no date.
        return dated & (dated[evidence.censored].mean() < 0.75)
    is_varied = len(set(witness.keys)) > FEW_VALUES
    kinds = ["" if key in NO else "any" if is_varied and key else key for key in witness.keys]
    with_event, without = (Counter(np.array(kinds, object)[rows]) for rows in (evidence.event, evidence.censored))
    typical = {kind for kind in with_event if kind != "" and _is_typical(with_event, without, kind)}
    says_event = np.array([kind in typical for kind in kinds])
    return says_event & (says_event[evidence.event].mean() >= 0.5)


def _is_typical(with_event: Counter[object], without: Counter[object], kind: object) -> bool:
    return with_event[kind] / with_event.total() >= 2 * without[kind] / without.total()


def _censored_on_purpose(evidence: Evidence, says_event: Flags) -> Flags:
    """Those with a status of their own, such as "Died of other causes", that says so or always has such a record."""
    rows = np.zeros(len(says_event), bool)
    for status in evidence.chosen("event"):
        keys = set(status.keys[evidence.censored])
        for key in keys if len(keys) > 1 else []:
            kind = status.keys == key
            if _OTHER_DEATH.search(words(key)) or (says_event[kind].all() and kind.sum() > 1):
                rows |= kind
    return rows
