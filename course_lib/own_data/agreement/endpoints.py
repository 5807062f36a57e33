"""What the headings and the user's choices say about the endpoint: whether it is death, relapse or part of either."""

import re

from course_lib.checks import InputError, quote
from course_lib.cohort.columns import as_list
from course_lib.own_data.agreement.evidence import Evidence, if_checked
from course_lib.own_data.columns.cells import words

DIED = r"died|dead|deceased|expired|rip|exitus|verstorben|gestorben|d[eé]c[eé]d[eé]e?|fallecid[oa]|overleden"
DEATH = re.compile(
    rf"\b({DIED}|death|dod|dth\w*|mortality|tod\w*|sterbe\w*|d[eé]c[eè]s|[oó]bito|muerte|defunci[oó]n)\b"
)
RELAPSE = re.compile(r"\b(relaps|recur|progress|re[czs]idiv|rechute)\w*")
_ANY_DEATH = re.compile(rf"{DEATH.pattern}|\b(os|overall survival|vital)\b")
_FREE_OF_RELAPSE = re.compile(r"\b((p|d|r|e)fs|ttp|(disease|event) free)\b")
_NARROWER = re.compile(
    r"specific|\b(dss|css|bcss|cv|cvd|icu|day|\d+ ?(d|y|yr|year)|of disease|doc)\b|cause|cancer|cardi|hosp|related|"
    r"local|distant|regional|graft|\bnon\b"
)


def names_relapse(text: str) -> bool:
    """Whether these words name an endpoint that includes relapse or progression."""
    return bool(RELAPSE.search(text) or _FREE_OF_RELAPSE.search(text))


def _names_death(text: str) -> bool:
    return bool(_ANY_DEATH.search(text)) and not names_relapse(text)


def counts_relapse(evidence: Evidence) -> bool:
    """Whether the event that is being counted includes relapse or progression."""
    return names_relapse(_named(evidence))


def counts_death(evidence: Evidence) -> bool:
    """Whether the event that is being counted is death."""
    return _names_death(_named(evidence))


def is_narrow(evidence: Evidence) -> bool:
    """Whether the endpoint leaves some deaths or relapses out on purpose, as death from cancer does."""
    return bool(_NARROWER.search(_named(evidence)))


def _named(evidence: Evidence) -> str:
    """All the words with which the user's choices describe the event."""
    headings = [each.heading for each in evidence.chosen("event") or evidence.chosen("end")]
    # The heading of follow-up may say "OS", but its unit is no part of the endpoint.
    headings += [re.sub(r"\bday\b", "", each.heading) for each in evidence.chosen("time", "end")]
    values = [*as_list(evidence.given["event_value"]), *(evidence.given["where"] or {}).values()]
    return " ".join([*headings, *map(words, values)])


def refuse_two_endpoints(evidence: Evidence) -> None:
    """Refuse the time of one endpoint with the status of another, such as "OS months" with "Relapse"."""
    times = evidence.chosen("time")
    if len(times) != 1 or times[0].is_checked:
        return
    for status in evidence.chosen("event"):
        pair = times[0].heading, " ".join([status.heading, *map(words, as_list(evidence.given["event_value"]))])
        if any(map(names_relapse, pair)) and any(map(_names_death, pair)):
            raise InputError(
                f"The follow-up in {quote(times[0].name)} and the status in {quote(status.name)} seem to belong to "
                "different endpoints: one to death, and the other to relapse. Choose both from one endpoint.",
                *if_checked(times[0]),
                column=times[0].name,
            )
