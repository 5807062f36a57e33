"""Rows that were pasted twice, in a table with no ids. Equal rows are copies where chance cannot explain them."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from course_lib.checks import InputError
from course_lib.own_data.columns.doubts import FEW_VALUES
from course_lib.own_data.reading.body import Body, row_list
from course_lib.own_data.reading.identity import DIFFERENT_PATIENTS, are_alike

_BY_CHANCE = 1e-4  # How many such coincidences may be expected in a table with no copies.
_DETAIL_BY_CHANCE = 0.01  # The same for single rows, whose chance is overestimated.
_DEPENDENCE = 2  # An allowance for columns that go together, as follow-up and status do.
_COLUMNS_JUDGED = 30
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # A large odd number, which combines several hashes into one.


def refuse_copies(body: Body, places: list[int], numbering: list[int], time: int) -> None:
    """Refuse a block of rows that occurs twice, a table in which every row does, and a copy of a detailed row.

    A long table is judged by the columns at `places`. Those that are only a `numbering` of the rows are ignored.
    """
    whole = {
        at: tuple(str(cell) for place, cell in enumerate(row) if place not in numbering)
        for at, row in body.whole_rows().items()
    }
    if len(whole) == len(body):
        keys = _hashes(np.fromiter(whole.values(), object))
    else:
        keys = _combined(_hashes(body.column(place, "").values) for place in places if place not in numbering)
    counts = np.unique(keys, return_counts=True)[1]
    if counts.max() == 1:
        return
    is_doubled = len(counts) >= 8 and np.gcd.reduce(counts) > 1
    length = 1 if is_doubled else _telling_length(counts)
    found = _repeated_block(keys, length, body.column(time, "").values) or _repeated_detail(whole)
    if not found:
        return
    rows = body.rows[list(found)].tolist()
    raise InputError(
        f"Some rows seem to be duplicates, as if they were pasted twice: {row_list(rows)} are the same, and there is "
        "too much repetition for chance to explain. Delete the copies. ",
        *DIFFERENT_PATIENTS,
        rows=rows,
    )


def _hashes(values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind not in "OU":
        return values.astype(float).view(np.uint64)
    return np.fromiter(map(hash, map(str, values.tolist())), np.int64, len(values)).view(np.uint64)


def _combined(parts: Any) -> NDArray[Any]:
    keys = np.zeros(1, np.uint64)
    for part in parts:
        keys = (keys ^ (keys >> np.uint64(29))) * _MIXER + part
    return keys


def _telling_length(counts: NDArray[Any]) -> int:
    """How many rows in succession must match an earlier block before chance is no explanation."""
    rows = float(counts.sum())
    chance = min(np.sum((counts / rows) ** 2), 0.9)  # That two rows are equal.
    return max(3, int(np.ceil(np.log(_BY_CHANCE / rows**2) / np.log(chance))))


def _repeated_block(keys: NDArray[Any], length: int, time: NDArray[Any]) -> tuple[int, int] | None:
    """Where a block of this length first occurs, and where it occurs again."""
    if length > len(keys) // 2:
        return None
    blocks = _combined(sliding_window_view(keys, length).T)
    starts = np.arange(len(blocks))
    if length > 1:
        # In a sorted table, tied times make equal blocks. Only a block whose times keep changing counts.
        times = _hashes(time)
        starts = starts[sliding_window_view(times[1:] != times[:-1], length - 1).mean(axis=1) >= 0.75]
    if np.diff(np.sort(blocks[starts])).all():
        return None
    order = starts[np.argsort(blocks[starts], kind="stable")]
    again = np.flatnonzero(blocks[order[1:]] == blocks[order[:-1]])
    earliest = again[order[again + 1].argmin()]
    return int(order[earliest]), int(order[earliest + 1])


def tied_pairs(values: Iterable[Any]) -> int:
    """How many pairs of these values are equal."""
    return sum(count * (count - 1) // 2 for count in Counter(values).values())


def is_beyond_chance(found: int, expected: float) -> bool:
    """Whether so many coincidences are unlikely, by a bound on the Poisson tail."""
    found = min(found, 20)
    return expected <= 2 and expected**found / math.factorial(found) <= _DETAIL_BY_CHANCE


def _repeated_detail(rows: dict[int, tuple[str, ...]]) -> tuple[int, int] | None:
    """Two equal rows, if there are more such pairs than the rows that are only nearly equal would suggest."""
    first_at: dict[tuple[str, ...], int] = {}
    copies = [at for at, row in rows.items() if first_at.setdefault(row, at) != at]
    every = list(zip(*rows.values(), strict=True))[:_COLUMNS_JUDGED] if copies else []
    columns = [own for place, own in enumerate(every) if not any(are_alike(own, other) for other in every[:place])]
    columns.sort(key=tied_pairs)
    if len(columns) < 2 or len(set(columns[1])) <= FEW_VALUES:
        return None
    # By chance, a pair that is tied in one varied column is no likelier than any other to be tied in all the rest.
    all_pairs = len(rows) * (len(rows) - 1) / 2
    by_chance = _DEPENDENCE * max(
        tied_pairs(columns[place]) * tied_pairs(zip(*columns[:place], *columns[place + 1 :], strict=True)) / all_pairs
        for place in (0, 1)
    )
    return (first_at[rows[copies[0]]], copies[0]) if is_beyond_chance(len(copies), by_chance) else None
