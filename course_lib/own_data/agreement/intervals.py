"""Mistyped years, from the interval between a chosen date and another that is usually close to it."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from course_lib.checks import Flags, Floats, quote
from course_lib.own_data.agreement.evidence import Evidence
from course_lib.own_data.agreement.timeline import FEWEST_PATIENTS, Timeline
from course_lib.own_data.reading.options import DAYS_IN

_YEAR = DAYS_IN["years"]
_CLOSE = 45
_USUALLY = 0.8
_FEW_CATEGORIES = 4


def refuse_mistyped_years(evidence: Evidence, timeline: Timeline) -> None:
    """Refuse a few dates that are whole years from where another column puts them, with hardly any in between."""
    pairs = list(product(evidence.chosen("start", "end"), (each for each in evidence.others if each in timeline.dated)))
    subsets = list(_subsets(evidence)) if pairs else []
    for chosen, witness in pairs:
        days = chosen.days - witness.days
        for among in subsets:
            if (rows := _years_out(np.where(among, days, np.nan))).any():
                raise witness.question(
                    rows,
                    f"is usually close to {quote(chosen.name)}, but in a few rows they are whole years apart",
                    "A year may be mistyped in either column. Correct whichever is wrong.",
                )


def _subsets(evidence: Evidence) -> Iterator[Flags]:
    """Everyone, and those with the event in each category of a column. A death in hospital is close to discharge."""
    yield np.ones(len(evidence.rows), bool)
    for witness in evidence.columns:
        if len(keys := set(witness.keys)) <= _FEW_CATEGORIES:
            yield from (evidence.event & (witness.keys == key) for key in sorted(keys, key=str))


def _years_out(days: Floats) -> Flags:
    size = np.isfinite(days).sum()
    if size < 2 * FEWEST_PATIENTS:
        return np.zeros(len(days), bool)
    misses = np.abs(days - np.nanmedian(days))
    is_close = misses <= _CLOSE
    if is_close.sum() < _USUALLY * size:
        return np.zeros(len(days), bool)
    # The window around each whole year is as wide as the usual intervals, so a chance hit is rare if they are steady.
    width = misses[is_close].max() + 2
    years = np.maximum(np.round(misses / _YEAR), 1)
    is_years_out = np.abs(misses - _YEAR * years) <= width
    others = size - is_close.sum() - is_years_out.sum()
    return is_years_out & (is_years_out.sum() > 2 * others)
