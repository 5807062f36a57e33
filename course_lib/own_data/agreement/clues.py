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
_MOST = 0.7


def with_clue(error: InputError, body: Body, used: set[int]) -> InputError:
    """The error, with a sentence about any column that is not `used` and singles out its rows."""
    clue = next(_clues(error, body, used), None) if len(error.rows) >= _FEWEST_ROWS else None
    return error.within("", clue) if clue else error


def _clues(error: InputError, body: Body, used: set[int]) -> Iterator[str]:
    whole = body.whole_rows()
    faulty = set(error.rows)
    at_fault = np.array([row in faulty for row in body.rows[list(whole)].tolist()], bool)
    if not _FEWEST_ROWS <= at_fault.sum() <= len(whole) / 2:
        return
    for place, cells in enumerate(islice(zip(*whole.values(), strict=True), COLUMNS_JUDGED)):
        name = as_name(body.header[place])
        if place in used or quote(name) in str(error):
            continue
        texts = np.array(["" if is_gap(cell) else as_name(cell) for cell in cells], object)
        usual = Counter(texts[at_fault]).most_common(1)[0][0]
        for rows, what in ((texts == usual, quote(usual)), (texts != "", "a value")) if usual else ():
            if rows[at_fault].mean() >= _NEARLY_ALL and at_fault[rows].mean() >= _MOST:
                yield f" Look at the column {quote(name)} too: it has {what} in these rows, and in few others."
