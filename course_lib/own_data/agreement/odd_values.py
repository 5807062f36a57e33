"""Cautions about values that are often mistakes, but are real too often to refuse."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from course_lib.checks import Keyword, listing, quote
from course_lib.own_data.agreement.evidence import Evidence, Witness
from course_lib.own_data.columns.doubts import FEW_VALUES, on_one_scale
from course_lib.own_data.columns.yes_no import NO, YES
from course_lib.own_data.reading.source import Concern

_TIMES_SMALLER = 2.5
_FEWEST_VALUES = 6
_WIDE_GAP = 0.4
_MOST_COMPARED = 40
_RARELY = 0.1
_TIMES_RARER = 4


def concerns(evidence: Evidence) -> Iterator[Concern]:
    """Each reason to look again at the group, a measurement or a pair of columns."""
    yield from _extra_groups(evidence)
    yield from _zeros(evidence)
    yield from _two_clusters(evidence)
    yield from _near_copies(evidence)


def _extra_groups(evidence: Evidence) -> Iterator[Concern]:
    """No rule knows every other name for a group, such as a drug's brand. It is likeliest if they were typed."""
    sizes = evidence.group_sizes
    is_arranged = evidence.given["order"] or evidence.given["rename"] or isinstance(evidence.given["reference"], list)
    if is_arranged or len(sizes) < 3 or on_one_scale(list(sizes)):
        return
    witness = evidence.chosen("group")[0]
    has_spellings = len(set(witness.texts)) > len(sizes)
    if (has_spellings or _TIMES_SMALLER * min(sizes.values()) <= max(sizes.values())) and not witness.is_checked:
        text = (
            f"The column {quote(witness.name)} gives {len(sizes)} groups: {listing(sizes)}. "
            "If two of them are names for the same group, merge them with "
        )
        yield witness.concern(text, Keyword("rename", {"Other name": "Usual name"}), ".")


def _zeros(evidence: Evidence) -> Iterator[Concern]:
    """Zeros may be real, as in pack-years. But many zeros, with few values near them, often stand for no value."""
    for witness, values in evidence.measurements.items():
        positive = values[values > 0]
        zeros = int((values == 0).sum())
        is_answered = witness.is_checked or witness.name in (evidence.given["known"] or {})
        if is_answered or (values < 0).any() or len(set(positive)) <= FEW_VALUES:
            continue
        if zeros > max(2, 2 * (positive <= np.median(positive) / 4).sum()):
            text = (
                f"In {quote(witness.name)}, {zeros:,} patients have 0, and few others are near it. "
                "If 0 means that there was no measurement, give "
            )
            remedy = Keyword("unknown", {witness.name: 0}), " with ", Keyword("missing", "exclude"), "."
            yield witness.concern(text, *remedy)


def _two_clusters(evidence: Evidence) -> Iterator[Concern]:
    """A wide gap with many patients on each side may divide two scales, such as ECOG and Karnofsky."""
    for witness, values in evidence.measurements.items():
        known = np.sort(values[np.isfinite(values)])
        few = max(len(known) // 20, 3)
        if witness.is_checked or len(set(known)) < _FEWEST_VALUES or len(known) < 10 * few:
            continue
        middle = known[few - 1 : len(known) - few + 1]
        widest = np.diff(middle).argmax()
        low, high = middle[widest], middle[widest + 1]
        if low and high - low > _WIDE_GAP * np.ptp(known):
            text = (
                f"The column {quote(witness.name)} has two separate sets of values, with a wide gap between them. "
                "Check that all rows have the same scale and unit."
            )
            yield witness.concern(text)


def _near_copies(evidence: Evidence) -> Iterator[Concern]:
    """Two columns with the same few labels, that nearly always agree, should perhaps always agree."""
    labelled = [each for each in evidence.unchecked if _has_labels(each)][:_MOST_COMPARED]
    for one, other in combinations(labelled, 2):
        both = one.filled & other.filled
        differing = int((one.keys != other.keys)[both].sum())
        if not 0 < differing <= _RARELY * both.sum():
            continue
        # Columns in which one label is usual agree by chance.
        if _TIMES_RARER * differing < both.sum() - max(Counter(one.keys[both]).values()):
            text = (
                f"The columns {quote(one.name)} and {quote(other.name)} agree for most patients, but differ for "
                f"{differing:,}. If they should always agree, check those rows."
            )
            yield (one if other.roles else other).concern(text)
            return


def _has_labels(witness: Witness) -> bool:
    """Whether a column has a few labels of its own. Numbers, yes and no could be about anything."""
    keys = set(witness.keys[witness.filled])
    return 1 < len(keys) <= FEW_VALUES and all(isinstance(key, str) for key in keys) and not keys <= YES | NO
