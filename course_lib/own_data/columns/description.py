"""One column as it is understood: categories or numbers, its gaps, and what must be asked before it is used."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import time, timedelta
from typing import Any, NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Ints, Keyword, listing, quote
from course_lib.cohort.columns import Column, as_list, label_key, results_among
from course_lib.cohort.grouping import natural_order
from course_lib.own_data.columns import doubts
from course_lib.own_data.columns.cells import (
    altered,
    cells_of,
    is_gap,
    rows_with,
    says_unknown,
    taken,
    without_midnight,
    words,
)
from course_lib.own_data.columns.numerals import Spelling, as_label, as_labels
from course_lib.own_data.columns.synonyms import overlooked, synonyms_among
from course_lib.own_data.columns.units import has_several_numbers, split_unit, without_unit
from course_lib.typed import readings

_CATEGORICAL_ROLES = ("event", "group", "where")
_DURATIONS = ("time", "entry")
_SAMPLED = 100
_OLDEST_CHILD = 25
LIMIT = re.compile(r"\s*([<>≤≥]=? ?\d|[\d.,]+ ?\+)")


class Answers(NamedTuple):
    """What the user has said about one column.

    Attributes:
        unknown: The values that mean "not known".
        known: Values that look like such codes, or like another label, but are real.
        synonyms: Labels to be merged with the label that they look like.
        named: The values to which another keyword gives a meaning, such as the reference group.
        renamed: The old and new names of any groups that are renamed.
        is_categorical: True or False if the user has said so, and otherwise None.
        reference: The category with which the others are compared. If it is None, the commonest is taken.
        is_strict: Whether a category such as "Unknown" is missing, because patients are being excluded or merged.
    """

    unknown: Sequence[Any] = ()
    known: Sequence[Any] = ()
    synonyms: Sequence[Any] = ()
    named: Sequence[Any] = ()
    renamed: Sequence[Any] = ()
    is_categorical: bool | None = None
    reference: Any = None
    is_strict: bool = False


@dataclass(frozen=True, eq=False)
class Description:
    """A column, as it is understood.

    Attributes:
        column: The cells as they were typed.
        values: Each patient's number or, if there are `levels`, place among them. NaN is a missing value.
        levels: The categories. For a covariate, the first is the reference.
        doubtful: The values that may be codes for "not known".
        may_be_categories: Whether these numbers could as well name categories.
        alike: For each category that may be another spelling of one of the others, that other.
        merged: The same for those that the user has merged. They are not among the `levels`.
    """

    column: Column
    values: Floats
    levels: tuple[Hashable, ...] = ()
    unit: str = ""
    doubtful: tuple[Any, ...] = ()
    may_be_categories: bool = False
    alike: Mapping[Hashable, Hashable] = field(default_factory=dict)
    merged: Mapping[Hashable, Hashable] = field(default_factory=dict)

    @property
    def lacking(self) -> Flags:
        """The patients who have no value."""
        return np.isnan(self.values)

    def take(self, which: Flags) -> "Description":
        """The same for some of the patients."""
        return replace(self, column=taken(self.column, which), values=self.values[which])

    def counts(self, among: Any = slice(None)) -> dict[Any, int]:
        """How many patients have each category, or each different number, in order."""
        values = self.values[among]
        values = values[~np.isnan(values)]
        if self.levels:
            sizes = np.bincount(values.astype(int), minlength=len(self.levels))
            return dict(zip(self.levels, sizes.tolist(), strict=True))
        return dict(zip(*(each.tolist() for each in np.unique(values, return_counts=True)), strict=True))

    def quartiles(self, among: Any = slice(None)) -> Floats:
        """The lower quartile, the median and the upper quartile of the numbers."""
        return np.nanquantile(self.values[among], [0.25, 0.5, 0.75])

    def understood(self) -> Column:
        """The column as a Cohort takes it. No value may be missing."""
        if not self.levels:
            return altered(self.column, values=self.values, categories=[])
        labels = np.fromiter(self.levels, object)[self.values.astype(int)]
        return altered(self.column, values=labels, categories=list(self.levels))

    def question(self) -> InputError | None:
        """What the user must say before the column can be used, if anything."""
        name = self.column.name
        if self.doubtful:
            codes = [self.levels.index(label) for label in self.doubtful] if self.levels else self.doubtful
            answer = {name: self.doubtful[0] if len(self.doubtful) == 1 else list(self.doubtful)}
            return self.column.fault(
                np.isin(self.values, codes),
                f"has {listing(self.doubtful)}, which may be a code for an unknown value",
                *("If it means that the value is not known, give ", Keyword("unknown", answer)),
                *(", and exclude the gaps with ", Keyword("missing", "exclude")),
                *(". If it is a real value, give ", Keyword("known", answer), "."),
                " List each value under only the keyword that applies to it." * (len(self.doubtful) > 1),
                " If it stands for one of the other categories, correct those cells." * bool(self.levels),
                values=self.doubtful,
            )
        if self.alike:
            return _synonyms_question(self.column, self.alike)
        if self.may_be_categories:
            return self.column.error(
                f"holds only the numbers {listing(self.counts())}, which may be codes for categories. "
                "For a hazard ratio for each category, give ",
                *(Keyword("categorical", [name]), ". For one hazard ratio per unit increase, give "),
                *(Keyword("numeric", [name]), "."),
                values=self.counts(),
            )
        return None


def _synonyms_question(column: Column, alike: Mapping[Hashable, Hashable]) -> InputError:
    answer = {column.name: list(alike)}
    return column.error(
        f"seems to have a category that is written in more than one way: {paired(alike, 'beside')}. ",
        *("To merge the first of each pair into the second, give ", Keyword("synonyms", answer)),
        *(". If they are different categories, give ", Keyword("known", answer), "."),
        values=alike,
    )


def with_synonyms(column: Column, chosen: Any, answers: Answers) -> list[Any]:
    """The values that choose the rows, and their other spellings. One that the user has not judged is a question."""
    alike = overlooked(column, keys_of(as_list(chosen)), keys_of(answers.known))
    merged = keys_of(answers.synonyms)
    if unjudged := {label: other for label, other in alike.items() if label_key(label) not in merged}:
        raise _synonyms_question(column, unjudged)
    return [*as_list(chosen), *alike]


def paired(labels: Mapping[Hashable, Hashable], link: str) -> str:
    """Each label and its partner, for a message."""
    return ", ".join(f"{quote(label)} {link} {quote(other)}" for label, other in labels.items())


def keys_of(values: Sequence[Any]) -> set[str | float]:
    """What cells that hold these values have in common with them, however they are spelt."""
    return {label_key(as_label(without_midnight(value))) for value in values}


def marked(column: Column, values: Sequence[Any]) -> Flags:
    """The rows that hold one of these values."""
    keys = keys_of(values)
    if not keys:
        return np.zeros(len(column.values), bool)
    if column.values.dtype.kind in "iuf":
        return np.isin(column.values, [key for key in keys if isinstance(key, float)])
    texts = list(map(str, cells_of(column).tolist()))
    found = {text for text in set(texts) if keys_of([text]) & keys}
    return np.fromiter(map(found.__contains__, texts), bool, len(texts))


def gaps_in(column: Column, answers: Answers, words_too: bool = True) -> Flags:
    """The rows with no value: empty, marked as unknown or, if `words_too`, with a word such as "Unknown"."""
    real = keys_of([*answers.known, *answers.named]) | results_among(column.values[:1000])

    def is_lacking(cell: str) -> bool:
        return (is_gap(cell) or (words_too and says_unknown(cell))) and label_key(cell) not in real

    return rows_with(column.values, is_lacking) | marked(column, answers.unknown)


def describe(column: Column, answers: Answers, spelling: Spelling) -> Description:
    """Understand a column. A cell that cannot be read at all is an error; one that has two readings is a question.

    >>> sizes = Column(["20 mm", "35 mm", "", "12 mm"], "covariates", "Size")
    >>> found = describe(sizes, Answers(), Spelling(None, None, True, None))
    >>> found.values.tolist(), found.unit
    ([20.0, 35.0, nan, 12.0], 'mm')
    """
    lacking = gaps_in(column, answers)
    if lacking.all():
        return Description(column, np.full(len(lacking), np.nan))
    filled = taken(column, ~lacking) if lacking.any() else column
    if column.role in ("covariates", "score") and any(
        isinstance(cell, time | timedelta) for cell in filled.values[:_SAMPLED]
    ):
        raise column.error(
            "holds times such as 16:45. For a number of hours, multiply by 24 and format it as a number."
        )
    if not _is_categorical(filled, answers):
        return _numbers(column, filled, lacking, answers, spelling)
    if lacking.any() and not answers.is_strict and column.role != "group":
        # Where nobody is being excluded, "Unknown" is a category like any other.
        lacking = gaps_in(column, answers, words_too=False)
        filled = taken(column, ~lacking)
    return _categories(column, as_labels(filled), lacking, answers)


def _is_categorical(column: Column, answers: Answers) -> bool:
    if column.role != "covariates":
        return column.role in _CATEGORICAL_ROLES
    if answers.is_categorical is not None:
        return answers.is_categorical
    if column.categories or column.values.dtype.kind not in "OU":
        return bool(column.categories)
    sample = list({label_key(cell): cell for cell in column.values[:: 1 + len(column.values) // 2000]}.values())
    plain = [cell for cell in sample if _is_number(cell)]
    with_unit = [cell for cell in sample if split_unit(cell) or has_several_numbers(cell)]
    if len(plain) == len(sample) or hasattr(sample[0], "isoformat") or doubts.are_marks(sample):
        return False
    if len(plain) + len(with_unit) == len(sample):
        return len(sample) <= 2
    if len(sample) <= min(doubts.FEW_VALUES, len(column.values) / 2) and doubts.on_one_scale(sample):
        return True  # Such as 0, 1 and 2-4.
    return 2 * (len(plain) + len(with_unit)) <= len(sample)


def _is_number(cell: Any) -> bool:
    if str(cell).strip().casefold() in ("true", "false"):
        return False
    typed = readings(str(cell)).values()
    return isinstance(label_key(cell), float) or any(not (each.unit or each.percent or each.bottom) for each in typed)


def _numbers(column: Column, filled: Column, lacking: Flags, answers: Answers, spelling: Spelling) -> Description:
    is_measurement = column.role in ("covariates", "score")
    filled, unit = without_unit(altered(filled, categories=[])) if is_measurement else (filled, "")
    values = np.full(len(lacking), np.nan)
    values[~lacking] = _read_numbers(filled, spelling)
    values[marked(altered(column, values=values), answers.unknown)] = np.nan
    different, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    is_open = answers.is_categorical is None
    is_age = is_measurement and "age" in words(column.name).split()
    are_children = is_age and (different < _OLDEST_CHILD).all()
    if is_measurement and is_open and not are_children and doubts.mixes_percent_and_proportion(different):
        raise column.fault(
            (values > 0) & (values < 1),
            "seems to mix percentages, such as 35, with proportions, such as 0.35",
            *("Write them all in one way. If they are correct as they are, give ", Keyword("numeric", [column.name])),
            ".",
        )
    is_plain_covariate = column.role == "covariates" and not unit
    is_judged = is_measurement or column.role in _DURATIONS
    codes = doubts.stand_ins(different, counts, not is_measurement) if is_judged else []
    if is_age:
        codes += doubts.ages_since_1900(different[~np.isin(different, codes)])
    if is_measurement and 0 not in codes and doubts.has_false_zeros(different, str(column.name)):
        codes.append(0.0)
    real = [key for key in keys_of(answers.known) if isinstance(key, float)]
    is_measured = ~np.isin(different, [*codes, *real])
    if column.role == "time" and not codes and not np.isin(different[-1:], real).all():
        _refuse_mixed_units(column, values, different, counts)
    if is_measurement and is_open and len(far := doubts.far_apart(different[is_measured], counts[is_measured])):
        raise column.fault(
            min(np.isin(values, far), ~np.isin(values, far) & ~lacking, key=np.count_nonzero),
            "has values far from most of the others, which may be mistyped or in another unit",
            *(
                "Correct them, and any others in that unit. If they are correct, give ",
                Keyword("numeric", [column.name]),
                ".",
            ),
        )
    return Description(
        column,
        values,
        unit=unit,
        doubtful=tuple(code for code in codes if code not in keys_of(answers.known)),
        may_be_categories=is_plain_covariate and is_open and doubts.may_be_categories(different, counts),
    )


def _refuse_mixed_units(column: Column, times: Floats, different: Floats, counts: Ints) -> None:
    longest = different[-1].item()
    if len(long := doubts.overlong(different, counts)):
        rows = np.isin(times, long)
        problem = "has follow-up far longer than the other patients', which may be mistyped or in another unit"
    elif len(block := doubts.shrunken_block(times)):
        rows = np.isin(np.arange(len(times)), block)
        problem = f"has about {len(block):,} successive rows of far shorter follow-up, so it may mix two units"
    else:
        return
    raise column.fault(
        rows,
        problem,
        "Use one unit in all rows. Less extreme times may have the wrong unit too. "
        "If even the longest is correct, and all have its unit, give ",
        *(Keyword("known", {column.name: longest}), "."),
        values=[longest],
    )


def _read_numbers(column: Column, spelling: Spelling) -> Floats:
    read = spelling.numbers(column)
    try:
        return read.numbers()
    except InputError as error:
        if not error.rows or column.role not in ("covariates", "score"):
            raise
        odd = list(dict.fromkeys(column.values[np.isin(column.rows, error.rows)].tolist()))[:5]
        if any(LIMIT.match(str(cell)) for cell in odd):
            # To call such a value unknown would exclude the patients at one end of the scale.
            raise column.fault(
                rows_with(column.values, lambda cell: bool(LIMIT.match(cell))),
                "has limits in place of some numbers",
                "Replace each with a number, such as the limit itself, and say so in your methods. "
                "Or divide the whole column into bands.",
            ) from None
        remedy: list[str | Keyword] = []
        # Several cells such as 24/30 are measurements, and excluding them would be a loss.
        if sum(bool(re.search(r"\d", str(cell))) for cell in odd) < 2:
            remedy += [
                " If a value means that the number is not known, give ",
                Keyword("unknown", {column.name: odd}),
                ".",
            ]
        if column.role == "covariates":
            remedy += [" If the column holds categories, give ", Keyword("categorical", [column.name]), "."]
        raise InputError(*error.parts, *remedy, column=column.name, rows=error.rows, values=odd) from None


def _categories(column: Column, filled: Column, lacking: Flags, answers: Answers) -> Description:
    labels, index = filled.labels()
    alike = _alike(column, labels, np.bincount(index), answers)
    synonyms = keys_of(answers.synonyms)
    merged = {label: other for label, other in alike.items() if label_key(label) in synonyms}
    asked = synonyms - keys_of([*merged, *merged.values()])
    if unmatched := [label for label in labels if label_key(label) in asked]:
        raise column.error(
            f"has no other label that looks like {listing(unmatched)}. Correct those cells",
            *((", or merge the groups with ", Keyword("rename")) if column.role == "group" else ()),
            ", and leave this value out of ",
            *(Keyword("synonyms", bare=True), "."),
        )
    if merged:
        spelt = np.fromiter((merged.get(label, label) for label in labels), object)
        labels, index = altered(filled, values=spelt[index]).labels()
    counts = np.bincount(index)
    places = natural_order(filled, labels)[0]
    if column.role == "covariates":
        if len(labels) > max(doubts.FEW_VALUES, len(index) / 2):
            problem = (
                f"has {len(labels)} different values in {len(index)} rows, so it seems to hold ids, dates or notes."
            )
            raise column.error(f"{problem} Remove it from the covariates.")
        places = _reference_first(filled, labels, places, counts, answers)
    values = np.full(len(lacking), np.nan)
    values[~lacking] = np.argsort(places)[index]
    real = keys_of([*answers.known, *answers.named, *answers.renamed, answers.reference])
    is_judged = column.role == "group" or (column.role == "covariates" and answers.is_strict)
    unsettled = {label: other for label, other in alike.items() if label not in merged}
    # A second spelling has no place on the scale either, and the question about synonyms names that cause.
    odd = doubts.odd_labels(labels, counts, answers.is_strict and not unsettled) if is_judged else []
    if column.role in ("group", "covariates"):
        _refuse_dates(column, [label for label in doubts.dates_among(labels) if not keys_of([label]) & real])
        odd += doubts.stray_labels([label for label in labels if label not in [*odd, *alike, *alike.values()]])
    doubtful = tuple(label for label in odd if label_key(label) not in real)
    return Description(
        column,
        values,
        tuple(labels[place] for place in places),
        doubtful=doubtful,
        alike=unsettled,
        merged=merged,
    )


def _refuse_dates(column: Column, dates: list[Hashable]) -> None:
    if dates:
        raise column.fault(
            marked(column, dates),
            "has dates among its categories",
            "Excel turns a band such as 1-3 into a date. Write those cells again, as in '1 to 3'. ",
            *("If they are real categories, give ", Keyword("known", {column.name: list(map(str, dates))}), "."),
            values=dates,
        )


def _alike(column: Column, labels: list[Hashable], counts: Any, answers: Answers) -> dict[Hashable, Hashable]:
    if column.role == "event":
        return {}  # The user says what each status means.
    named = keys_of([*answers.named, *answers.renamed, *as_list(answers.reference)])
    sizes = dict(zip(labels, counts.tolist(), strict=True))
    return synonyms_among(sizes, keys_of(answers.synonyms), named, keys_of(answers.known), column.name)


def _reference_first(
    column: Column, labels: list[Hashable], places: list[int], counts: Any, answers: Answers
) -> list[int]:
    keys = [label_key(label) for label in labels]
    if column.categories:  # A Categorical's first category is its owner's choice of reference.
        own = [label_key(category) for category in column.categories]
        places = sorted(places, key=lambda place: own.index(keys[place]))
    else:
        places = sorted(places, key=lambda place: says_unknown(labels[place]))
    if answers.reference is None:
        first = max(places, key=counts.__getitem__) if answers.is_categorical else places[0]
    elif (key := label_key(as_label(answers.reference))) in keys:
        first = keys.index(key)
    else:
        raise column.error(
            f"holds {listing(labels)}, so {quote(answers.reference)} cannot be its reference category. Correct ",
            *(Keyword("categorical", bare=True), "."),
            values=labels,
        )
    return [first, *(place for place in places if place != first)]
