"""What a file's status column may be taken to mean without asking."""

import math
import re
from typing import Any

import numpy as np

from course_lib.checks import Flags, Keyword, listing
from course_lib.cohort import Cohort
from course_lib.cohort.columns import Column, as_list, label_key
from course_lib.own_data.columns.cells import words
from course_lib.own_data.columns.yes_no import NO_WORDS, YES_WORDS

_EVENT = re.compile(
    r"event|\bevt\b|\bstatut?\b|status|\b(fu|os|pfs|dfs|rfs)?stat\b|\bdied|\brip\b|\bdead|death|deceased|mortality|"
    r"relaps|recur|progress|metasta|\bfail|ereignis|\btod\b|verstorben|exitus|re[czs]idiv|d[eé]c[eè]s|d[eé]c[eé]d[eé]|"
    r"[eé]v[eé]nement|rechute|muert|fallec|[oó]bito|\bmort[eo]?\b|overleden|死亡|사망|умер|смерть"
)
_PERHAPS_NO_EVENT = re.compile(
    # Registries code "vital status" as 1 for alive. A 0 in the name is a legend of the codes.
    r"free|frei|vrij|libre|liber|livre|surv|superviv|sobreviv|leben|alive|living|vital|cens|"
    r"remission|respon|cure|absen|prevent|avoid|uneventful|eventless|marital|[无無未]|"
    r"\b(0|no|not|non|without|never|sans|ohne|keine?|nicht|sin|sem|senza|не)\b|\bno[nt]?(event|relaps|recur|prog|dea)"
)
_LEGEND = re.compile(r"(?<!\d)1 ?[=:] ?([^\d,;/)]+)")
_NO_MATTER = re.compile(r"1 y(es)? 0 no?\b|0 no? 1 y(es)?\b|.*survival (?=event$)")
# Two codes can stand apart in two of their possible orders, so this is a chance of 1 in 1,000.
_FEWEST_ORDERS = 2000
_MOST_ROWS_COUNTED = 1000


def says_one_is_the_event(name: object) -> bool:
    """Whether the name of a column of 0 and 1 leaves no doubt.

    >>> [says_one_is_the_event(name) for name in ("OS_STATUS", "Relapsed?", "Disease-free", "OS", "No relapse")]
    [True, True, False, False, False]
    """
    legend = _LEGEND.search(str(name)[:200])
    if legend and not (_EVENT.search(meaning := words(legend[1])) or meaning in YES_WORDS):
        return False
    text = _NO_MATTER.sub("", words(name))
    return bool(_EVENT.search(text)) and not _PERHAPS_NO_EVENT.search(text)


def with_plain_answers(column: Column, event_value: Any, censored_value: Any) -> tuple[Any, Any]:
    """The values for the event and for censoring, filled in where yes and no leave no doubt, as under "Died?"."""
    if event_value is None:
        is_plain = says_one_is_the_event(column.name) and "stat" not in words(column.name)
    else:
        is_plain = set(map(label_key, as_list(event_value))) <= YES_WORDS
    if not is_plain or censored_value is not None or column.values.dtype.kind not in "OU":
        return event_value, censored_value
    labels = column.labels()[0]
    yes = [label for label in labels if label_key(label) in YES_WORDS]
    no = [label for label in labels if label_key(label) in NO_WORDS]
    return (yes, no) if yes and no and len(yes + no) == len(labels) else (event_value, None)


def refuse_guessed(column: Column, cohort: Cohort) -> None:
    """Refuse a cohort in which 1 was taken for the event, though the column's name does not say so."""
    if not says_one_is_the_event(column.name):
        raise column.error(
            "is coded 0/1, and its name does not say whether 1 means the event, or alive and censored. Give ",
            *(Keyword("event_value", 1), " if 1 marks the event, or ", Keyword("event_value", 0), " if 0 does."),
            values=[*cohort.coding.censored, *cohort.coding.event],
        )


def refuse_changed_coding(column: Column) -> None:
    """Refuse a status that is coded 0/1 in one part of the table and 1/2 in the rest, where 1 has both meanings."""
    labels, places = column.labels()
    keys = [label_key(label) for label in labels]
    if not {0, 1, 2} <= set(keys):
        return
    zeros, ones, twos = (places == keys.index(code) for code in (0, 1, 2))
    among_zeros = _span(zeros)
    among_twos = _span(twos)
    are_apart = not (among_zeros & among_twos).any() and _orders(zeros, twos) > _FEWEST_ORDERS
    if are_apart and among_zeros[ones].any() and among_twos[ones].any():
        later = max(zeros, twos, key=np.argmax)
        raise column.fault(
            later,
            f"holds {listing(labels)}, but 0 and 2 are in separate parts of the table. So the coding seems to change "
            "between 0/1 and 1/2, and 1 may have two meanings. The later part includes",
            "Use one coding in all rows. If they already have one coding, give ",
            *(Keyword("trust", "status"), "."),
        )


def _span(rows: Flags) -> Flags:
    """Every row from the first of these to the last."""
    return np.logical_or.accumulate(rows) & np.logical_or.accumulate(rows[::-1])[::-1]


def _orders(some: Flags, others: Flags) -> int:
    """In how many orders two sets of rows could be mixed."""
    sizes = [min(int(rows.sum()), _MOST_ROWS_COUNTED) for rows in (some, others)]
    return math.comb(sum(sizes), sizes[0])
