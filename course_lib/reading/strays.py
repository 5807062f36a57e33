"""Rows that are no patients: a repeated header, a summary, a note, or formulas filled down past the data."""

import re
from collections import Counter
from itertools import takewhile
from typing import Any

import numpy as np

from course_lib.checks import InputError, Keyword, quote
from course_lib.cohort.columns import label_key
from course_lib.reading.body import Body, row_list
from course_lib.reading.cells import Row, is_filled, is_gap, name_key, words
from course_lib.reading.header import is_measure

_STATISTIC = (
    r"(sub ?|grand )?totals?|sum|mean|average|avg|median|mode|min(imum)?|max(imum)?|range|iqr|q[13]|count|"
    r"sd|std|st ?dev|std dev|standard (deviation|error)|sem|variance|overall|all patients|summary|"
    r"summe|gesamt|mittelwert|moyenne|m[eé]diane|somme|media|mediana|promedio|totale|totaal|gemiddelde|合計|合计|平均|итого"
)
_SUMMARY = re.compile(rf"({_STATISTIC})( .*)?|.* (total|mean|average|median)")
_ALSO_A_NAME = re.compile(r"(min|max|sd|sum|sem|q[13]|mode|media|std)( .*)?")


def drop_repeated_headers(body: Body, places: list[int]) -> None:
    """Joined exports bring their headers with them."""
    repeated = np.ones(len(body), bool)
    for place in places:
        repeated[repeated] = body.column(place, "").values[repeated] == body.header[place]
    body.drop(repeated, "that repeat the header")


def refuse_strays(body: Body, time: int, used: list[int], ids: list[int], excluding: bool) -> None:
    """Refuse the rows that hold values, yet stand for nobody. `time` is the place of the follow-up or its start."""
    rows = body.whole_rows()
    _refuse_summaries(body, rows)
    _refuse_note(body, rows[len(body) - 1], excluding)
    if count := _filled_down(list(rows.values()), time, used, ids):
        found = body.rows[-count:].tolist()
        raise InputError(
            f"The table ends in {row_list(found)}, with values but no sign of a patient, as where formulas are filled "
            "down past the data or work out a summary. Delete them, or say where the patients end: ",
            *_ends_at(body, len(body) - count, ". If they are patients, give the last row of all."),
            rows=found,
        )


def _ends_at(body: Body, first_stray: int, then: str = ".") -> tuple[Any, ...]:
    return Keyword("last_row", body.rows[first_stray - 1 : first_stray].tolist()[0]), then


def _refuse_summaries(body: Body, rows: dict[int, Row]) -> None:
    labels = {}
    for at, row in rows.items():
        place = next((place for place, cell in enumerate(row) if is_filled(cell)), 0)
        if isinstance(row[place], str) and _SUMMARY.fullmatch(words(row[place])):
            labels[at] = place, name_key(row[place])
    last_block = set(takewhile(labels.__contains__, reversed(rows)))
    times_seen = Counter(labels.values())
    # "Total" is also a kind of gastrectomy, and Max is a name. But neither is found among numbers or codes.
    among_codes = {
        place: np.mean([not re.fullmatch(r"\D+", str(row[place])) for row in rows.values()]) > 0.5
        for place, _ in times_seen
    }
    found = [
        at
        for at, (place, label) in labels.items()
        if (among_codes[place] and not re.search(r"\d", label))
        or (
            at in last_block
            and times_seen[place, label] == 1
            and (len(last_block) > 1 or not _ALSO_A_NAME.fullmatch(label))
        )
    ]
    if found:
        numbers, at_end = body.rows[found].tolist(), found[0] > 0 and found == sorted(last_block)
        label = rows[found[0]][labels[found[0]][0]]
        raise InputError(
            f"The label in row {numbers[0]}, {quote(label)}, marks a summary, not a patient. Delete {row_list(numbers)}",
            *((", or say where the patients end: ", *_ends_at(body, found[0])) if at_end else ["."]),
            rows=numbers,
        )


def _refuse_note(body: Body, last: Row, excluding: bool) -> None:
    first, *others = list(filter(is_filled, last)) or [0]
    # A lone number or id is a patient with gaps, who is refused or counted with the others.
    if len(body) > 1 and not others and not is_measure(first) and len(str(first).split()) > (2 if excluding else 1):
        raise InputError(
            f"The last row, row {body.rows[-1]}, holds only {quote(first)}. If it is a patient, fill in the missing "
            "values. If it is a note, delete it, or say where the patients end: ",
            *_ends_at(body, len(body) - 1),
            rows=body.rows[-1:].tolist(),
        )


def _filled_down(rows: list[Row], time: int, used: list[int], ids: list[int]) -> int:
    """How many rows at the end have a follow-up, but lack what every patient above them has."""
    last = rows[-1]
    if is_gap(last[time]):
        return 0
    for place in ids:
        count = len(list(takewhile(lambda row, place=place: not is_filled(row[place]), reversed(rows))))  # type: ignore[misc]
        if 0 < count < len(rows) and all(is_filled(row[place]) for row in rows[:-count]):
            return count
    count = len(list(takewhile(lambda row: all(row[place] == last[place] for place in used), reversed(rows))))
    above, length = rows[:-count], label_key(str(last[time]).replace(",", "."))
    lengths = [key for row in above if isinstance(key := label_key(str(row[time]).replace(",", ".")), float)]
    # From empty cells, a formula works out no time at all, or the time since 1900.
    if not lengths or not isinstance(length, float) or 0 < length <= 3 * max(lengths):
        return 0
    lacks = sum(not is_filled(cell) and all(is_filled(row[p]) for row in above) for p, cell in enumerate(last))
    copies = count > 2 and all(row == last for row in rows[-count:]) and lengths != sorted(lengths, reverse=True)
    return count if lacks * count > 1 or (copies and length == 0 and 0 not in lengths) else 0
