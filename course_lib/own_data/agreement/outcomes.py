"""Patients who were read as censored, although another column says that they had the event."""

import re
from collections import Counter

import numpy as np

from course_lib.checks import Flags, quote
from course_lib.cohort.columns import as_list
from course_lib.own_data.agreement.evidence import Evidence, Witness
from course_lib.own_data.agreement.remarks import NO
from course_lib.own_data.columns.cells import words
from course_lib.own_data.columns.doubts import FEW_VALUES

_DIED = r"died|dead|deceased|expired|rip|exitus|verstorben|gestorben|d[eé]c[eé]d[eé]e?|fallecid[oa]|overleden"
_DEATH = re.compile(
    rf"\b({_DIED}|death|dod|dth\w*|mortality|tod\w*|sterbe\w*|d[eé]c[eè]s|[oó]bito|muerte|defunci[oó]n)\b"
)
_ANY_DEATH = re.compile(rf"{_DEATH.pattern}|\b(os|overall survival|vital)\b")
_RELAPSE = re.compile(r"\b(relaps|recur|progress|re[czs]idiv|rechute)\w*")
_FREE_OF_RELAPSE = re.compile(r"\b((p|d|r|e)fs|ttp|(disease|event) free)\b")
# Such an endpoint leaves some deaths or relapses out on purpose.
_NARROWER = re.compile(
    r"specific|\b(dss|css|bcss|cv|cvd|icu|day|\d+ ?(d|y|yr|year)|of disease|doc)\b|cause|cancer|cardi|hosp|related|"
    r"local|distant|regional|graft|\bnon\b"
)
_OTHER_DEATH = re.compile(r"\b(doc|dooc|other|unrelated|non)\b")
_NOT_A_RECORD = re.compile(
    r"\b(or|last|risk|score|predict\w*|prob\w*|expected|free|family|mother|father|donor|prior)\b"
)
_SAYS_DIED = re.compile(
    rf"(^\W*((patient|pt) )?|[,;:.(–-] ?)({_DIED}|passed away)\b(?! (donor|space|tissue))|^†", re.IGNORECASE
)


def refuse_uncounted_events(evidence: Evidence) -> None:
    """Refuse the censored patients who have a date, a flag or a note of the event that is being counted."""
    if evidence.given["trust"]:
        return
    outcome = (evidence.chosen("event") or evidence.chosen("time", "end"))[0]
    for witness, says_event in records_of_the_event(evidence):
        rows = says_event & evidence.censored & ~evidence.capped & ~_censored_on_purpose(evidence, says_event)
        if rows.any():
            raise witness.question(
                rows,
                f"suggests that some patients had the event, although by {quote(outcome.name)} they are censored",
                "Check their records, and correct the file. Also check which values were named as the event.",
            )


def records_of_the_event(evidence: Evidence) -> list[tuple[Witness, Flags]]:
    """The other columns that record the event that is being counted, each with the patients for whom it does."""
    named = _named_endpoint(evidence)
    if _NARROWER.search(named):
        return []
    is_relapse = names_relapse(named)
    is_death = bool(_ANY_DEATH.search(named)) and not is_relapse
    found = []
    for witness in evidence.others:
        is_about_it = (_RELAPSE if is_relapse else _DEATH).search(witness.heading)
        if is_about_it and not _NOT_A_RECORD.search(witness.heading):
            says_event = _records(evidence, witness)
        elif not is_relapse:
            says_event = np.isin(witness.texts, [text for text in set(witness.texts) if _SAYS_DIED.search(text)])
        else:
            continue
        # If no heading names the endpoint, the values must show that it is death.
        if is_relapse or is_death or (evidence.event.any() and says_event[evidence.event].mean() >= 0.9):
            found.append((witness, says_event))
    return found


def counts_relapse(evidence: Evidence) -> bool:
    """Whether the event that is being counted includes relapse or progression."""
    return names_relapse(_named_endpoint(evidence))


def names_relapse(text: str) -> bool:
    """Whether these words name an endpoint that includes relapse or progression."""
    return bool(_RELAPSE.search(text) or _FREE_OF_RELAPSE.search(text))


def _named_endpoint(evidence: Evidence) -> str:
    """All the words with which the user's choices describe the event."""
    headings = [each.heading for each in evidence.chosen("event") or evidence.chosen("end")]
    # The heading of follow-up may say "OS", but its unit is no part of the endpoint.
    headings += [re.sub(r"\bday\b", "", each.heading) for each in evidence.chosen("time", "end")]
    values = [*as_list(evidence.given["event_value"]), *(evidence.given["where"] or {}).values()]
    return " ".join([*headings, *map(words, values)])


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
