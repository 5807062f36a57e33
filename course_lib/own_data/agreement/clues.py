"""What the rows of a question have in common. It often shows the cause, such as one laboratory's unit."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from course_lib.checks import InputError, quote
from course_lib.own_data.agreement.evidence import COLUMNS_JUDGED
from course_lib.own_data.columns.cells import as_name, is_gap
from course_lib.own_data.reading.body import Body

_FEWEST_ROWS = 5
_NEARLY_ALL = 0.9
_BY_CHANCE = 1e-4


def with_clue(error: InputError, body: Body, used: set[int]) -> InputError:
    """The error, with a sentence about the column that best singles out its rows, among those that are not `used`."""
    clues = sorted(_clues(error, body, used)) if len(error.rows) >= _FEWEST_ROWS else []
    return error.within("", clues[0][1]) if clues else error


def _clues(error: InputError, body: Body, used: set[int]) -> Iterator[tuple[int, str]]:
    """Each thing that the rows share more often than chance explains, after the number of all rows that have it."""
    whole = body.whole_rows()
    faulty = set(error.rows)
    at_fault = np.array([row in faulty for row in body.rows[list(whole)].tolist()], bool)
    columns = islice(zip(*whole.values(), strict=True), COLUMNS_JUDGED) if at_fault.any() else ()
    for place, cells in enumerate(columns):
        if place in used:
            continue
        texts = np.array(["" if is_gap(cell) else as_name(cell) for cell in cells], object)
        usual = Counter(texts[at_fault]).most_common(1)[0][0]
        for rows, what in ((texts == usual, quote(usual)), (texts != "", "a value")):
            is_shared = rows[at_fault].mean() >= _NEARLY_ALL and rows.mean() <= 0.6
            if usual and is_shared and rows.mean() ** rows[at_fault].sum() < _BY_CHANCE:
                name = quote(as_name(body.header[place]))
                others = int((rows & ~at_fault).sum())
                rest = f" So do {others:,} other rows." if others > 1 else ""
                yield int(rows.sum()), f" It may help to know that these rows have {what} in the column {name}.{rest}"
