"""Rows that are not patients: more headers, a second table, a summary, a note, or filled-down formulas."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, product, takewhile
from typing import Any

import numpy as np

from course_lib.checks import Flags, InputError, Keyword, quote
from course_lib.cohort.columns import label_key
from course_lib.own_data.columns.cells import (
    Row,
    are_more_ids,
    as_name,
    is_filled,
    is_gap,
    is_gap_or_unknown,
    is_heading_among,
    name_key,
    rows_with,
    words,
)
from course_lib.own_data.reading.body import Body, row_list
from course_lib.own_data.reading.header import is_measure, is_wording
from course_lib.own_data.reading.identity import DIFFERENT_PATIENTS, are_codes, is_id_name

_STATISTIC = (
    r"(sub ?|grand )?totals?|sum|mean|average|avg|median|mode|min(imum)?|max(imum)?|range|iqr|q[13]|count|"
    r"sd|std|st ?dev|std dev|standard (deviation|error)|sem|variance|overall|all patients|summary|"
    r"summe|gesamt|mittel(wert)?|moyenne|m[eé]diane|somme|m[eé]dia|mediana|promedio|totale|totaal|gemiddelde|"
    r"合計|合计|平均|итого"
)
_SUMMARY = re.compile(rf"({_STATISTIC})( .*)?|.* (total|mean|average|median)")
_CODE, _ANYTHING = re.compile(r"(?!0$)[^\s=]*\d[^\s=]*"), re.compile(".+")
_WORD = re.compile(r"[^\W\d]{2}|^[qQ][13]$")
_ALSO_A_NAME = re.compile(r"(min|max|sd|sum|sem|q[13]|mode|media|std)( .*)?")
_MOST_TEST_PATIENTS = 5
_PAGE_NUMBER = r"(page|seite|p[aá]gina)\W*\d+"
_PAGE = re.compile(rf"(?i)\W*{_PAGE_NUMBER}\W*|.*\b{_PAGE_NUMBER} ?(of|von|sur|de|di|van|/) ?\d+.*")


def page_breaks(body: Body, top: list[Row]) -> Flags:
    """The rows that number an export's pages, and those beside them that recur, as its `top` rows and footers do."""

    def line(row: Row) -> tuple[str, ...]:
        return tuple(as_name(cell) for cell in row if is_filled(cell))

    def is_caption(cells: tuple[str, ...]) -> bool:
        return len(cells) <= min(3, len(body.header) - 1) and not any(cell.isdecimal() for cell in cells)

    lines = {at: line(row) for at, row in body.whole_rows().items()}
    captions = {at: cells for at, cells in lines.items() if is_caption(cells)}
    recurring = {*map(line, top), *(cells for cells, count in Counter(captions.values()).items() if count > 1)}
    breaks = np.zeros(len(body), bool)
    for at, cells in captions.items():
        if any(_PAGE.fullmatch(cell[:200]) for cell in cells):
            breaks[at] = True
            for beside in (range(at - 1, -1, -1), range(at + 1, len(body))):
                breaks[list(takewhile(lambda each: lines.get(each) in recurring, beside))] = True
    return breaks


def refuse_changed_heading(body: Body, time: int, used: list[int]) -> None:
    """Refuse a repeated header in which a `used` column has another heading, such as years in place of months."""
    names = list(map(name_key, body.header))
    for at, row in body.whole_rows().items():
        # A patient may have "Smoker" under Smoker, but has no heading in place of the follow-up.
        if at == 0 or not is_wording(row[time]) or is_gap_or_unknown(row[time]):
            continue
        if sum(is_wording(cell) and name_key(cell) == name for cell, name in zip(row, names, strict=False)) < 2:
            continue
        for place in used:
            if is_wording(row[place]) and name_key(row[place]) != names[place]:
                raise InputError(
                    f"The header is repeated in row {body.rows[at]}, but there {quote(as_name(body.header[place]))} "
                    f"is called {quote(as_name(row[place]))}. The rows below may use another unit or endpoint. If "
                    "they are more patients, convert their values to match those above, and then delete that header. "
                    "To use only the rows above it, give ",
                    *_ends_at(body, at),
                    rows=[int(body.rows[at])],
                )


def drop_repeated_headers(body: Body, places: list[int], may_join: bool) -> None:
    """Joined exports bring their headers with them. One that has a title or a gap above it starts a second table."""
    repeated = np.ones(len(body), bool)
    for place in reversed(places):  # The status is last, and has the fewest different cells.
        values, name = body.column(place, "").values, name_key(body.header[place])
        repeated[repeated] = rows_with(values[repeated], lambda cell, name=name: name_key(cell) == name)  # type: ignore[misc]
    if not may_join:
        _refuse_second_table(body, places, repeated)
    body.skip(repeated, "repeating the header")


def _refuse_second_table(body: Body, places: list[int], repeated: Flags) -> None:
    columns = [body.column(place, "").values for place in places]

    def is_heading(at: int) -> bool:
        return all(is_wording(cells[at]) for cells in columns)

    def is_title(at: int) -> bool:
        return not any(is_measure(cells[at]) for cells in columns) and any(is_gap(cells[at]) for cells in columns)

    def is_lone_title(at: int) -> bool:
        filled = list(filter(is_filled, whole.get(at, ())))
        return len(filled) == 1 and is_wording(filled[0]) and not re.fullmatch(r"\S*\d", filled[0])

    whole = body.whole_rows()
    after_gap = np.flatnonzero(np.diff(body.rows) > 1)[:100] + 1
    for at in sorted({*np.flatnonzero(repeated).tolist(), *after_gap.tolist(), *(after_gap + 1).tolist()}):
        if not 1 < at < len(body) - 1 or not any(is_measure(cells[at + 1]) for cells in columns):
            continue
        first = at - (is_heading(at) and is_title(at - 1))
        if first < at or (at in after_gap and (is_heading(at) or is_lone_title(at))):
            raise InputError(
                f"A second table seems to start in row {body.rows[first]}, and it may hold another endpoint for the "
                "same patients. If it is only the next page of one table, delete the lines between the pages. "
                "Otherwise, put each table on its own sheet. "
                f"To use only the first, and leave out {len(body) - first:,} of the {len(body):,} rows, give ",
                *_ends_at(body, first, ". "),
                *DIFFERENT_PATIENTS,
                rows=[int(body.rows[first])],
            )


def refuse_strays(body: Body, time: int, used: list[int], ids: list[int], excluding: bool) -> None:
    """Refuse the rows that hold values, yet stand for nobody. `time` is the place of the follow-up or its start."""
    rows = body.whole_rows()
    last, upper = rows[len(body) - 1], list(rows.values())[: len(rows) // 2 + 1]
    codes = {place: takewhile(is_filled, [row[place] for row in upper]) for place in ids}
    ids = [place for place in ids if is_id_name(body.header[place]) or are_codes(codes[place])]
    _refuse_summaries(body, rows, ids, time)
    _refuse_note(body, last, excluding)
    if not is_gap(last[time]) and (
        count := _without_ids(body, ids) or _set_apart(body, rows) or _filled_down(body, rows, time, used, ids)
    ):
        found = body.rows[-count:].tolist()
        raise InputError(
            f"The table ends in {row_list(found)}, with values that do not seem to be patients. They may be a summary, "
            "or formulas copied down past the data. Delete them, or say where the patients end: ",
            *_ends_at(body, len(body) - count, ". If they are patients, give the number of the very last row."),
            rows=found,
        )
    spacers = [at for at, row in rows.items() if row[time] in (0, "0") and not any(is_filled(row[p]) for p in ids)]
    if spacers and ids:
        found = body.rows[spacers].tolist()
        raise InputError(
            f"There is no id and no follow-up in {row_list(found)}. Formulas may have been copied into empty "
            "rows. Delete any row that is not a patient, or fill in its id.",
            rows=found,
        )


def refuse_words_among_ids(body: Body, place: int) -> None:
    """A word that nearly all the other ids lack may label a summary or a test patient, in any language."""
    column = body.column(place, "id")
    ids = {at: str(column.values[at]) for at in body.whole_rows() if not is_gap_or_unknown(column.values[at])}
    wordy = [at for at, name in ids.items() if not re.search(r"\d", name)]
    letters = {at: re.sub(r"[\W\d_]", "", name).casefold() for at, name in ids.items()}
    for usual, count in Counter(letters.values()).most_common(1):
        if len(ids) - count <= _MOST_TEST_PATIENTS:
            wordy += [at for at, own in letters.items() if own != usual and len(own) > 3 and at not in wordy]
    if 0 < len(wordy) <= len(ids) / 10:
        raise column.fault(
            np.isin(np.arange(len(body)), wordy),
            "has words among its ids",
            *("If such a row is a summary, a note or a test patient, delete it. ", *DIFFERENT_PATIENTS),
        )


def settle_headings(body: Body, time: int, excluding: bool) -> None:
    """Rows such as "--- 2016 ---" divide the patients. The rows below one may be of another kind, so it is asked."""
    rows = body.whole_rows() if body.is_sheet else {}
    lone = {
        at: row
        for at, row in rows.items()
        if (is_gap(row[time]) or is_wording(row[time])) and sum(map(is_filled, row)) == 1
    }
    full = [row for at, row in rows.items() if at not in lone]
    found = [at for at, row in lone.items() if is_heading_among(row, full)]
    if found and not excluding:
        raise InputError(
            f"There seems to be a heading, not a patient, in {row_list(body.rows[found])}. If all the patients "
            "belong in one analysis, delete the headings, or give ",
            *(Keyword("missing", "exclude"), "."),
            rows=body.rows[found].tolist(),
        )
    body.skip(np.isin(np.arange(len(body)), found), "with only a heading")


def _ends_at(body: Body, first_stray: int, then: str = ".") -> tuple[Any, ...]:
    return Keyword("last_row", body.rows[first_stray - 1 : first_stray].tolist()[0]), then


def _summary_labels(row: Row, ids: list[int]) -> Iterator[int]:
    """The places of the cells that name a statistic. Beside a patient's id, such a word is about the patient."""
    filled = [place for place, cell in enumerate(row) if is_filled(cell)]
    for place in filled[:1] if any(is_filled(row[place]) for place in ids) else filled:
        if isinstance(row[place], str) and _WORD.search(row[place][:200]) and _SUMMARY.fullmatch(words(row[place])):
            yield place


def _refuse_summaries(body: Body, rows: dict[int, Row], ids: list[int], time: int) -> None:
    labels = {at: (place, name_key(row[place])) for at, row in rows.items() for place in _summary_labels(row, ids)}
    last_block = set(takewhile(labels.__contains__, reversed(rows)))
    times_seen = Counter(labels.values())
    texts = {place: [str(row[place]) for row in rows.values()] for place, _ in times_seen}
    # "Total" is also a kind of gastrectomy, and Max is a name. But neither is found among numbers or codes.
    among_codes = {place: np.mean([bool(re.search(r"\d", text)) for text in own]) > 0.5 for place, own in texts.items()}
    # And "Median" is nobody's name or initials.
    among_names = {place: len(set(own)) > max(10, len(own) / 2) for place, own in texts.items()}
    found = [
        at
        for at, (place, label) in labels.items()
        if (among_codes[place] and not re.search(r"\d", label))
        or (among_names[place] and re.fullmatch(_STATISTIC, label) and not _ALSO_A_NAME.fullmatch(label))
        or (place not in ids and ids and not any(is_filled(rows[at][each]) for each in ids))
        or (
            at in last_block
            and times_seen[place, label] == 1
            and (not _ALSO_A_NAME.fullmatch(label) or (len(last_block) > 1 and " " not in label))
        )
    ]
    if found:
        numbers = body.rows[found].tolist()
        below = range(found[0], len(body))
        at_end = found[0] > 0 and all(at in labels or (at in rows and is_gap(rows[at][time])) for at in below)
        label = rows[found[0]][labels[found[0]][0]]
        raise InputError(
            f"The label in row {numbers[0]}, {quote(label)}, marks a summary, not a patient. ",
            f"Delete {row_list(numbers)}",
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


def _without_ids(body: Body, ids: list[int]) -> int:
    """How many rows at the end lack the id that every row above has: a code, or else anything at all."""
    for place, (form, fewest) in product(ids, [(_CODE, 5), (_ANYTHING, 1)]):
        cells = body.column(place, "id").values
        if not form.fullmatch(as_name(cells[-1])[:100]):
            has_id = [bool(form.fullmatch(as_name(cell)[:100])) for cell in cells.tolist()]
            count = has_id[::-1].index(True) if sum(has_id) >= fewest else 0
            if count and all(has_id[1:-count]):  # The first may be 0.
                return 0 if are_more_ids(cells[-count:], cells[:-count]) else count
    return 0


def _lacks(rows: dict[int, Row], at: int, first_stray: int) -> int:
    """How many cells of one row are empty, though they are filled for every patient."""
    above = [row for place, row in rows.items() if place < first_stray]
    return sum(not is_filled(cell) and all(is_filled(row[p]) for row in above) for p, cell in enumerate(rows[at]))


def _set_apart(body: Body, rows: dict[int, Row]) -> int:
    """How many rows lie below the table's only gap, if they are few and each lacks what every patient has."""
    gaps = np.flatnonzero(np.diff(body.rows) > 1).tolist() if body.is_sheet else []
    below = range(gaps[0] + 1, len(body)) if len(gaps) == 1 else range(0)
    is_few = len(below) <= min(10, len(body) / 3)
    return len(below) if is_few and all(at in rows and _lacks(rows, at, below[0]) for at in below) else 0


def _filled_down(body: Body, rows: dict[int, Row], time: int, used: list[int], ids: list[int]) -> int:
    """How many rows at the end have what formulas give from empty cells: no time at all, or the time since 1900."""

    def length(row: Row) -> str | float:
        return label_key(str(row[time]).replace(",", "."))

    end = len(body) - 1
    lengths, own = [key for key in map(length, rows.values()) if isinstance(key, float)], length(rows[end])
    lengths = list(dropwhile(lambda each: each == own, reversed(lengths)))
    if not lengths or not isinstance(own, float) or 0 < own <= 3 * max(lengths):
        return 0
    texts = [body.column(place, "").values.astype("U30") for place in used]
    count = int(np.all([each == each[-1] for each in texts], axis=0)[::-1].argmin())
    # Ids may be filled down too, but it takes a longer run to tell such rows from patients who have just joined.
    varying = ids if count > 4 else []
    tail = {tuple(str(c) for p, c in enumerate(rows.get(end - back, ())) if p not in varying) for back in range(3)}
    copies = count > 2 and len(tail) == 1 and lengths != sorted(lengths)
    lacks = _lacks(rows, end, len(body) - count)
    return count if lacks * count > 1 or (copies and own == 0 and 0 not in lengths) else 0
