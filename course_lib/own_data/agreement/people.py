"""One patient in two rows that are not exact copies, as after a second registration under a new id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from course_lib.checks import InputError, Keyword, listing
from course_lib.own_data.agreement.evidence import Evidence, Witness
from course_lib.own_data.agreement.stated_units import unit_in
from course_lib.own_data.reading.copies import is_beyond_chance, tied_pairs
from course_lib.own_data.reading.identity import DIFFERENT_PATIENTS, is_id_name
from course_lib.own_data.reading.source import Concern

BIRTH = re.compile(r"\b(dob|birth\w*|born|brthdtc?|geb\w*|naissance|nacimiento|nascita)\b")
_NAME = re.compile(
    r"((patient|pt|full|last|first|family) )?(name|surname|forename|initials?|inits?)|nom|nombre|vorname"
)
_READMISSION = re.compile(r"(?i)^re-?adm")
_FIRST_ADMISSION = re.compile(r"(?i)^(first|1st|index|initial|new)\b")
_SEX = ("sex", "gender")
_FEWEST_PATIENTS = 10
_SETS_LISTED = 10

Trait = list[Witness]


def refuse_same_person(evidence: Evidence) -> None:
    """Refuse rows that seem to be one patient's."""
    for columns, sets in [] if evidence.given["repeats"] == "keep" else _matches(evidence):
        listed = "; ".join(" and ".join(map(str, rows)) for rows in sets[:_SETS_LISTED])
        more = f", and in {len(sets) - _SETS_LISTED:,} more sets" * (len(sets) > _SETS_LISTED)
        raise InputError(
            f"One patient may have been entered twice. The values of {columns} are the same in rows {listed}{more}. "
            "Check each, and keep one row for each patient. ",
            *DIFFERENT_PATIENTS,
            rows=chain(*sets),
        )


def concerns(evidence: Evidence) -> Iterator[Concern]:
    """The user may have kept every row only because the ids restart, as in two hospitals' lists."""
    if evidence.given["repeats"] != "keep" or not evidence.has_one_row_each:
        return
    for columns, sets in islice(_matches(evidence), 1):
        if len(sets) > 2:
            text = (
                f"Every row was kept, but {len(sets):,} sets of rows have the same values in {columns}, which is too "
                "many for chance. Check that no patient is counted twice."
            )
            yield Concern(InputError(text))


def _matches(evidence: Evidence) -> Iterator[tuple[str, list[list[Any]]]]:
    """The names of two personal traits, and the few sets of rows that share both, if chance would hardly give them."""
    size = len(evidence.rows)
    for one, other, fewest in _traits(evidence) if size >= _FEWEST_PATIENTS else ():
        keys, other_keys = _keys(one), _keys(other)
        rows_with = defaultdict(list)
        for row, both in zip(evidence.rows.tolist(), zip(keys, other_keys, strict=True), strict=True):
            if all(both):
                rows_with[both].append(row)
        shared = [rows for rows in rows_with.values() if len(rows) > 1]
        by_chance = tied_pairs(filter(None, keys)) * tied_pairs(filter(None, other_keys)) / (size * (size - 1) / 2)
        if fewest <= len(shared) <= size / 4 and is_beyond_chance(len(shared), by_chance):
            yield listing(each.name for each in one + other), shared


def refuse_cross_references(evidence: Evidence) -> None:
    """Refuse a note that mentions another row's id, as in "other leg of V012"."""
    if evidence.given["repeats"] == "keep":
        return
    for ids in (each for each in evidence.columns if each.holds_ids):
        for witness in evidence.others:
            rows = np.array(
                [" " in text and bool(ids.mentioned_in(text) - {at}) for at, text in enumerate(witness.texts)]
            )
            if 0 < rows.sum() < len(rows) / 2:
                raise witness.question(
                    rows,
                    "mentions the ids of other rows, so some patients may have two",
                    "Keep one row for each patient.",
                )


def refuse_readmissions(evidence: Evidence) -> None:
    """Refuse rows that are labelled as readmissions beside first admissions, if no column tells patients apart."""
    if evidence.given["repeats"] == "keep" or any(is_id_name(each.name) for each in evidence.columns):
        return
    for witness in evidence.others:
        rows = witness.has(_READMISSION)
        if rows.any() and witness.has(_FIRST_ADMISSION).any():
            raise witness.question(
                rows,
                "labels some rows as readmissions, so some patients may have two",
                *("Keep only the first admissions, with ", Keyword("where"), "."),
            )


def _traits(evidence: Evidence) -> Iterator[tuple[Trait, Trait, int]]:
    """Pairs of traits that have nothing to do with each other in different patients, and how many matches count."""
    names = [each for each in evidence.columns if _NAME.fullmatch(each.heading) and each.filled.mean() > 0.5]
    dated = [each for each in evidence.columns if each.holds_dates and each.filled.mean() > 0.9]
    births = [each for each in dated if BIRTH.search(each.heading)][:1]
    in_order = sorted((each for each in dated if each not in births), key=lambda each: np.nanmedian(each.days))
    starts = in_order[:1]
    ages = [each for each in evidence.columns if each.names_age][:1]
    for other, fewest in ((births, 1), (starts, 1), (in_order[1:][-1:], 2), (ages, 1)):
        if names and other:
            yield names, other, fewest
    details = [each for each in evidence.columns if _is_a_detail(each)]
    for one in filter(None, [births, starts]):
        if unrelated := [each for each in details if one is starts or each not in ages]:
            yield one, unrelated, 1
    # Other details may have been updated in the second row.
    basics = ages + [each for each in details if "group" in each.roles or each.heading in _SEX]
    if starts and ages:
        yield starts, basics, 2
    # A second operation has its own start, but the same end.
    if ages and len(in_order) > 1:
        yield in_order[-1:], basics, 2


def _is_a_detail(witness: Witness) -> bool:
    """Whether a column describes the patient, and would be typed in the same way a second time."""
    is_outcome = witness.roles & {"time", "event"}
    is_length = unit_in(witness.heading) and not witness.names_age
    return not (is_outcome or is_length or witness.holds_ids or witness.holds_dates) and witness.filled.mean() > 0.5


def _keys(trait: Trait) -> list[Any]:
    """What the same person would have in both rows, or None where nothing is known."""
    columns = [np.nan_to_num(each.days).tolist() if each.holds_dates else _spelt_alike(each) for each in trait]
    return [cells if any(cells) else None for cells in zip(*columns, strict=True)]


def _spelt_alike(witness: Witness) -> Iterable[Any]:
    """Each cell, so that "SMITH, Jo" equals "Jo Smith", and "J.S." equals "JS"."""
    return [
        key if isinstance(key, float) else " ".join(sorted(re.findall(r"\w+", key.replace(".", ""))))
        for key in witness.keys
    ]
