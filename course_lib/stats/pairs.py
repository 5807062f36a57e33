"""Counting each patient's pairs for the concordance, in n log n time, without listing the pairs."""

from typing import NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, Ints
from course_lib.cohort import Cohort
from course_lib.stats.risk_table import timeline

# Lists this short are quicker to compare pair by pair than to halve again.
_SHORT = 16


class Pairs(NamedTuple):
    """How many pairs of each kind every patient is in. A pair is counted for both of its patients."""

    usable: Ints
    concordant: Ints
    tied: Ints


def count_pairs(cohort: Cohort, score: Floats) -> Pairs:
    """Count for each patient, in order of score."""
    line, n = timeline(cohort), len(cohort)
    # Patients take their turns in order of time, with events ahead of the censorings tied to them.
    turn = np.empty(n, np.int64)
    turn[line.order] = 2 * line.row
    turn += ~cohort.event
    by_score = score.argsort()
    level = np.append(0, np.cumsum(np.diff(score.take(by_score)) > 0, dtype=np.int64))
    turn, tied = turn.take(by_score), np.zeros(n, np.int64)
    if level[-1] < n - 1:
        # Equal scores go in order of turn, and equal turns in order of score, so that neither makes a concordant pair.
        within_level = np.sort(level * 2 * n + turn)
        turn = within_level % (2 * n)
        tied[:] = _usable(within_level, level)
    turn, rank = np.divmod(np.sort(turn * n + np.arange(n)), n)
    usable = np.empty(n, np.int64)
    usable[rank] = _usable(turn, np.zeros(n, np.int64))
    return Pairs(usable, _concordant(rank, turn % 2 == 0), tied)


def _runs(values: Ints) -> tuple[Ints, Ints]:
    """For each place in a sorted list, where its run of equal values starts and ends."""
    edges = np.flatnonzero(np.concatenate([[True], values[1:] != values[:-1], [True]]))
    lengths = edges[1:] - edges[:-1]
    return edges[:-1].repeat(lengths), edges[1:].repeat(lengths)


def _usable(turn: Ints, part: Ints) -> Ints:
    """Within each part of the list, all are paired with the earlier turns' events, and events with all later turns."""
    event, (start, end), (first, last) = turn % 2 == 0, _runs(turn), _runs(part)
    events_before = np.append(0, event.cumsum())
    return events_before.take(start) - events_before.take(first) + event * (last - end)


def _concordant(rank: Ints, event: Flags) -> Ints:
    """Count the pairs in which the earlier patient has an event and the higher rank. The result is in order of rank.

    Split the list into its lower and upper half of ranks, keeping the order. Running sums count the
    pairs with one patient in each half. Then do the same within each half.
    """
    n, halvings = len(rank), ((len(rank) - 1) // _SHORT).bit_length()
    width = -(-n >> halvings)
    # Padding makes the halves equal. It comes last, ranks highest and has no events, so it joins no such pair.
    size = width << halvings
    rank = np.concatenate([rank, np.arange(n, size)], dtype=np.int32)
    event, found = np.append(event, np.zeros(size - n, bool)), np.zeros(size, np.int32)
    for left in reversed(range(halvings)):
        half = width << left
        upper = (rank // half & 1).astype(bool)
        upper_event = upper & event
        lower_later = half - (~upper).reshape(-1, 2 * half).cumsum(axis=1, dtype=np.int32).ravel()
        upper_earlier = upper_event.reshape(-1, 2 * half).cumsum(axis=1, dtype=np.int32).ravel()
        found += upper_event * lower_later + ~upper * upper_earlier
        split = np.concatenate([np.flatnonzero(~upper), np.flatnonzero(upper)])
        rank, event, found = rank.take(split), event.take(split), found.take(split)
    ranks, events = rank.reshape(-1, width).T.copy(), event.reshape(-1, width).T.copy()
    wins = (ranks[:, None] > ranks) & events[:, None] & ~np.tri(width, dtype=bool)[:, :, None]
    counts = np.empty(size, np.int64)
    counts[rank] = found + (wins.sum(axis=0, dtype=np.uint8) + wins.sum(axis=1, dtype=np.uint8)).T.ravel()
    return counts[:n]
