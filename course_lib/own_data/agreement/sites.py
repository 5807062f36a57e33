"""Hospitals or periods whose rows were joined, although each has its own unit or its own codes for a column."""

import re
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

import numpy as np

from course_lib.checks import Flags, Floats, InputError, quote
from course_lib.cohort.columns import as_list
from course_lib.own_data.agreement.evidence import Evidence, Witness, if_checked
from course_lib.own_data.columns.doubts import on_one_scale
from course_lib.own_data.columns.yes_no import NO

_SITE = re.compile(
    r"\b(site(id)?|hospital|hosp|cent(re|er|ro)|clinic|institution|inst|trust|source|country|registry|cohort|database|"
    r"dataset|lab|laboratory|abstractor|(entered|collected) by|"
    r"consultant|surgeon|registrar|zentrum|klinik|h[oô]pital|ospedale)\b"
)
_NOT_A_SITE = re.compile(r"outcome|mortality|death|died|status|discharge|stay")
_NUMBERED = re.compile(r"(.*?)[\W_]*\d+")
_SHARES_APART = 0.55
_MOST_SITES = 12
_FEWEST_PATIENTS = 10
_FEWEST_OF_A_KIND = 4
# The closest units of time, weeks and months, differ by a factor of 4.3.
_TIME_FACTOR = 3
# A late start shortens the censored times far more than it raises the rate of events, and a unit scales both.
_RATE_FACTOR = 2.7


def refuse_site_differences(evidence: Evidence) -> None:
    """Refuse a column whose values in one site are on another scale than in another site."""
    for witness in evidence.unchecked:
        sites = sites_in(witness)
        for (name, rows), (other_name, other_rows) in permutations(sites.items(), 2):
            for measured, problem in _differences(evidence, rows, other_rows):
                if measured is not witness:
                    raise InputError(
                        f"The column {quote(measured.name)} may not mean the same for all patients. Where "
                        f"{quote(witness.name)} has {quote(name)}, compared with {quote(other_name)}, {problem}. "
                        "Record it in the same way in all rows.",
                        *if_checked(witness),
                        column=measured.name,
                        rows=evidence.rows[rows].tolist(),
                    )


def refuse_scale_by_category(evidence: Evidence) -> None:
    """Refuse a measurement that is ten times larger in one category of a column, such as the reporting laboratory."""
    for witness, (measured, values) in product(evidence.others, evidence.measurements.items()):
        keys = list(set(witness.keys[witness.filled]))
        # Stages, bands and flags may have been made from the measurement itself.
        are_names = all(isinstance(key, str) and key not in NO and not re.search(r"\d", key) for key in keys)
        if not 1 < len(keys) <= _MOST_SITES or not are_names or on_one_scale(keys):
            continue
        for key, other in permutations(sorted(keys), 2):
            high, low = values[witness.keys == key], values[witness.keys == other]
            if _lies_above(high, low, share=0.9, factor=7) and np.nanmedian(high) < 14 * np.nanmedian(low):
                raise witness.question(
                    witness.keys == key,
                    f"has a category in which {quote(measured.name)} is about ten times larger than in another",
                    "Use one unit in all rows.",
                )


def refuse_changed_scale(evidence: Evidence, start: Witness | None) -> None:
    """Refuse a measurement that is on another scale from some row onwards, or from some date."""
    orders = [np.arange(len(evidence.rows)), *([np.argsort(start.days)] if start else [])]
    for (witness, values), order in product(evidence.measurements.items(), orders):
        if witness.is_checked or witness.name in as_list(evidence.given["numeric"]):
            continue
        positive = order[values[order] > 0]
        fewer, more = sorted(np.split(positive, [_likeliest_change(np.log(values[positive]))]), key=len)
        if _is_tenfold(values[fewer], values[more]) or _is_tenfold(values[more], values[fewer]):
            raise witness.question(
                np.isin(np.arange(len(values)), fewer),
                f"seems to change its unit. The median is {np.median(values[more]):.3g} for most patients, but "
                f"{np.median(values[fewer]):.3g} in one run of rows or dates",
                "Use one unit in all rows.",
            )


def _likeliest_change(values: Floats) -> int:
    """How many values come before the point that best divides high from low. It is 0 if they are simply sorted."""
    steps = np.diff(values)
    if min((steps > 0).sum(), (steps < 0).sum()) <= len(steps) / 5:
        return 0
    before = np.arange(1, len(values))
    return int(np.argmax(np.cumsum(values - values.mean())[:-1] ** 2 / (before * before[::-1]))) + 1


def sites_in(witness: Witness) -> dict[str, Flags]:
    """The rows of each site that has enough of them. The letters that start an id may name a site too."""
    labels: Any
    if _SITE.search(witness.heading) and not _NOT_A_SITE.search(witness.heading):
        labels = witness.texts
    elif witness.holds_ids and len(set(witness.texts)) > len(witness.texts) / 2:
        ids = map(_NUMBERED.fullmatch, witness.texts)
        labels = np.array([found[1] if found else "" for found in ids], object)
    else:
        return {}
    return rows_by_label(labels)


def rows_by_label(labels: Any) -> dict[str, Flags]:
    """The rows with each of the commonest labels, if there are enough to compare."""
    names, counts = np.unique(labels, return_counts=True)
    largest = names[np.argsort(-counts, kind="stable")[: min(_MOST_SITES, (counts >= _FEWEST_PATIENTS).sum())]]
    return {name: labels == name for name in largest}


def _differences(evidence: Evidence, rows: Flags, others: Flags) -> Iterator[tuple[Witness, str]]:
    """The columns whose values are higher in these `rows` than in the `others`, by more than patients differ."""
    for witness in evidence.chosen("time")[:1]:
        if has_longer_times(evidence, rows, others):
            medians = [f"{np.median(evidence.time[each]):.3g}" for each in (rows, others)]
            yield (
                witness,
                "the times are far longer (median {} against {}), as in another unit".format(*medians),
            )
    for witness in evidence.chosen("event"):
        shares = [evidence.event[each].mean() for each in (rows, others)]
        is_as_long = np.median(evidence.time[others]) > np.median(evidence.time[rows]) / 2
        if (
            # A list of only those who died, or were discharged, has the usual codes.
            0 < shares[1] < shares[0] - _SHARES_APART
            and shares[0] < 1
            and is_as_long
            and min(rows.sum(), others.sum()) >= 2 * _FEWEST_PATIENTS
        ):
            yield witness, "{:.0%} had the event against {:.0%}, as if the codes were reversed".format(*shares)
        if record := _reversed_record(evidence, rows, others):
            yield witness, f"{quote(record.name)} is filled for the censored patients, and not for those with the event"
    for witness in evidence.chosen("event", "group", "covariates"):
        if _has_higher_codes(witness.numbers, rows, others):
            yield witness, "the codes are 1 and 2 in place of 0 and 1"
    for witness, values in evidence.measurements.items():
        if _has_larger_values(values[rows], values[others]):
            medians = [f"{np.nanmedian(values[each]):.3g}" for each in (rows, others)]
            yield witness, "the values are far larger (median {} against {})".format(*medians)


def _reversed_record(evidence: Evidence, rows: Flags, others: Flags) -> Witness | None:
    """A column, such as a reason for failure, that goes with censoring in `rows` and with events in `others`."""
    kinds = [each & kind for each in (rows, others) for kind in (evidence.event, evidence.censored)]
    for witness in evidence.others if min(map(np.sum, kinds)) >= _FEWEST_OF_A_KIND else []:
        own_events, own_censored, other_events, other_censored = (witness.filled[kind].mean() for kind in kinds)
        if max(own_events, other_censored) <= 0.1 and min(own_censored, other_events) >= 0.5:
            return witness
    return None


def has_longer_times(evidence: Evidence, rows: Flags, others: Flags) -> bool:
    """Whether the times to both events and censoring are far longer in these `rows`, as in a smaller unit."""
    time = evidence.time
    if np.quantile(time[rows], 0.9) < _TIME_FACTOR * np.quantile(time[others], 0.9) or not time[others].any():
        return False
    for kind in (evidence.event, evidence.censored):
        counts = (rows & kind).sum(), (others & kind).sum()
        if (
            min(counts) < _FEWEST_OF_A_KIND
            or counts[1] * time[rows].sum() < _RATE_FACTOR * counts[0] * time[others].sum()
        ):
            return False
    return True


def _has_higher_codes(numbers: Floats, rows: Flags, others: Flags) -> bool:
    def has_only(some: Flags, codes: list[int]) -> bool:
        found, counts = np.unique(numbers[some & np.isfinite(numbers)], return_counts=True)
        return found.tolist() == codes and counts.min() >= _FEWEST_OF_A_KIND

    # A small site may lack one of three real codes by chance, but then the other sites have them all.
    are_all_real = {0, 1, 2} <= set(numbers[~(rows | others)]) and min(rows.sum(), others.sum()) < 3 * _FEWEST_PATIENTS
    return has_only(rows, [1, 2]) and has_only(others, [0, 1]) and not are_all_real


def _has_larger_values(values: Floats, others: Floats) -> bool:
    """Whether two sets of measurements hardly overlap, or differ as millimetres and centimetres do."""
    return _lies_above(values, others, share=0.9, factor=1.5) or _is_tenfold(values, others)


def _is_tenfold(values: Floats, others: Floats) -> bool:
    return _lies_above(values, others, share=0.75, factor=6)


def _lies_above(values: Floats, others: Floats, share: float, factor: float) -> bool:
    """Whether this `share` of the values are above the same share of the others, and their median by a `factor`."""
    values, others = np.sort(values[values > 0]), np.sort(others[others > 0])
    if (
        min(len(values), len(others)) < _FEWEST_PATIENTS
        or values[len(values) // 2] <= factor * others[len(others) // 2]
    ):
        return False
    are_measured = min(len(np.unique(values)), len(np.unique(others))) >= _FEWEST_PATIENTS
    return are_measured and bool(np.quantile(values, 1 - share) > np.quantile(others, share))
