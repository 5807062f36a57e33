"""What a file's status column may be taken to mean without asking."""

import re

from course_lib.checks import Keyword
from course_lib.cohort import Cohort
from course_lib.cohort.columns import Column
from course_lib.reading.cells import words

_EVENT = re.compile(
    r"event|\bevt\b|status|stat\b|\bdied|\bdead|death|deceased|mortality|relaps|recur|progress|\bfail|"
    r"ereignis|\btod\b|verstorben|rezidiv|d[eé]c[eè]s|d[eé]c[eé]d[eé]|[eé]v[eé]nement|rechute|muert|fallec|[oó]bito|"
    r"\bmort[eo]?\b|overleden|死亡|사망|умер|смерть"
)
# Registries code "vital status" as 1 for alive.
_PERHAPS_NO_EVENT = re.compile(r"free|surviv|alive|living|vital|cens|\b(no|not|non|without|never|sans|ohne|sin)\b")


def says_one_is_the_event(name: object) -> bool:
    """Whether the name of a column of 0 and 1 leaves no doubt.

    >>> [says_one_is_the_event(name) for name in ("OS_STATUS", "Relapsed?", "Disease-free", "OS", "No relapse")]
    [True, True, False, False, False]
    """
    return bool(_EVENT.search(words(name))) and not _PERHAPS_NO_EVENT.search(words(name))


def refuse_guessed(column: Column, cohort: Cohort) -> None:
    """Refuse a cohort in which 1 was taken for the event, though the column's name does not say so."""
    if not says_one_is_the_event(column.name):
        raise column.error(
            "is coded 0/1, and its name does not say whether 1 means the event, or alive and censored. Give ",
            *(Keyword("event_value", 1), " if 1 marks the event, or ", Keyword("event_value", 0), " if 0 does."),
            values=[*cohort.coding.censored, *cohort.coding.event],
        )
