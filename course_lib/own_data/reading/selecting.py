"""Which rows count, where the user has to say: chosen values, hidden rows, counts and missing values."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from course_lib.checks import Flags, InputError, Keyword, listing, quote
from course_lib.cohort.columns import Column, as_list, label_key
from course_lib.own_data.columns.cells import as_name, check_rows, is_error, is_gap, rows_with
from course_lib.own_data.columns.numerals import as_label
from course_lib.own_data.reading.body import Body, row_list
from course_lib.own_data.reading.sheet import Unseen


def keep_where(body: Body, place: int, wanted: Any, outcome: Sequence[int] = (), used: Sequence[int] = ()) -> None:
    """Keep the rows that hold one of the `wanted` values in this column, unless that empties a `used` one."""
    column = body.column(place, "where")
    if (failed := rows_with(column.values, is_error)).any():
        raise column.fault(failed, "has errors, so it is not known whether to keep these rows", "Correct them.")
    texts = list(map(str, column.values.tolist()))
    keys = {text: label_key(as_label(text)) for text in dict.fromkeys(texts)}
    chosen = {label_key(as_label(value)): value for value in as_list(wanted)}
    if absent := [value for key, value in chosen.items() if key not in keys.values()]:
        problem = f"holds {listing(keys)}, and no row has {listing(absent)}. Check the spelling in "
        raise column.error(problem, Keyword("where"), ".", values=keys)
    unwanted = np.array([keys[text] not in chosen for text in texts])
    _refuse_lost_form(body, column, unwanted, list(chosen.values()), outcome, used)
    body.drop(unwanted, f"where {column.name} is not {' or '.join(as_name(v) or 'empty' for v in chosen.values())}")


def _refuse_lost_form(
    body: Body, column: Column, unwanted: Flags, wanted: list[Any], outcome: Sequence[int], used: Sequence[int]
) -> None:
    """A baseline form has rows of its own, with no outcome. They must be kept, and are then joined to the others."""

    def is_empty(place: int, rows: Flags) -> bool:
        return bool(rows_with(body.column(place, "").values[rows], is_gap).all())

    lost = [body.column(place, "") for place in used if place not in outcome and is_empty(place, ~unwanted)]
    holding = np.any([~rows_with(each.values, is_gap) for each in lost], axis=0)
    if holding.any() and all(is_empty(place, holding) for place in outcome):
        forms = list(dict.fromkeys(map(as_name, column.values[holding].tolist())))
        raise InputError(
            f"The rows that you kept have no values in {listing([each.name for each in lost])}. Those are in the rows "
            f"where {quote(column.name)} is {listing(forms)}. Keep these too, and each patient's rows will be joined: ",
            *(Keyword("where", {column.name: [*wanted, *forms]}), "."),
        )


def refuse_unseen(body: Body, unseen: Unseen, used: list[int], time: int, rows: range) -> None:
    """Refuse cells in these `rows` of a workbook whose values are not what they seem."""
    faults = [
        (unseen.uncalculated, "formulas with no result", "Open the workbook, let it calculate, correct any error"),
        (unseen.footnoted, "raised digits that would be read as part of the number", "Remove them from the workbook"),
    ]
    for place, (cells, problem, remedy) in product(used, faults):
        if found := [number for number in cells.get(place, ()) if number in rows]:
            name = as_name(body.header[place])
            message = f"The column {quote(name)} has {problem}, in {row_list(found)}. {remedy}, and save it."
            raise InputError(message, column=name, rows=found)
    if (merged := np.isin(body.rows, unseen.merged[time]) if time in unseen.merged else np.array(False)).any():
        problem = "has cells that are merged over several rows, so that a patient has more than one row"
        raise body.column(time, "time").fault(merged, problem, "Name the column of ids, with ", Keyword("id"), ".")


def settle_hidden(body: Body, unseen: Unseen, choice: str | None) -> list[str]:
    """Rows that are out of sight may be meant or not. Returns a note if they are read."""
    filtered, crossed_out = (
        np.isin(body.rows, rows) if rows else np.zeros(len(body), bool) for rows in (unseen.hidden, unseen.crossed_out)
    )
    hidden = filtered | crossed_out
    if hidden.any() and choice is None:
        found = [
            f"{rows.sum():,} of the {len(body):,} rows are {kind}: {row_list(body.rows[rows])}. "
            for rows, kind in ((filtered, "hidden or filtered out"), (crossed_out, "crossed out"))
            if rows.any()
        ]
        raise InputError(
            *found,
            "If only the crossed-out rows should be left out, first clear the filter. " * (len(found) > 1),
            *("Give ", Keyword("hidden_rows", "include"), " to use every row"),
            *(["."] if hidden.all() else [", or ", Keyword("hidden_rows", "exclude"), " to leave these rows out."]),
            rows=body.rows[hidden].tolist(),
        )
    if choice == "exclude":
        body.drop(hidden, "hidden, filtered out or crossed out")
        return []
    return [f"{hidden.sum():,} of the rows are hidden or crossed out, and were read too."] if hidden.any() else []


def repeat_counted(body: Body, column: Column) -> str:
    """Make as many patients of each row as `column` says. Returns a note of it."""
    counts = column.numbers()
    if (odd := (counts < 0) | (counts % 1 != 0) | (not counts.any())).any():
        raise column.fault(odd, "has values that are not counts", "Give whole numbers of patients.")
    check_rows(int(counts.sum()))
    body.keep(np.repeat(np.arange(len(body)), counts.astype(np.intp)))
    return f"Each row represents the number of patients in {quote(column.name)}."
