"""Values that can be read in two ways. Each rule only decides whether to ask, and never what the answer is."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations

import numpy as np

from course_lib.checks import Flags, Floats, Ints
from course_lib.cohort.columns import Column, label_key
from course_lib.cohort.grouping import natural_order

# The shapes of the numbers that people choose for "not known": 9, 99, 998, 888, 99.9, and a registry's 988 to 999.
_CODE = re.compile(r"9+|9+[5-8]|99+\d|9+8[89]|8+|7+|66+|9+\.9+")
_NINES = (99, 999, 9999)
# NE may be "not evaluable" or "north-east", and "Borderline/Unknown" is partly known.
_DOUBTFUL = re.compile(r"u|uk|x|n\.?[bcders]\.?|k\.?a\.?|(?!(no|none|never|other)\b).*unknown(?! primary).*")
_FEWEST_PATIENTS = 8
_MOST_CODES = 3
FEW_VALUES = 12
_DITTO = re.compile(r"[\"'“”„〃,^↑]+|ditto|(same )?as above")
_ENOUGH_VALUES = 20
# A date as a workbook holds it, or as Excel writes it into a text file: 01-Mar, 01. Mrz, Oct-19 or 01/03/2023.
_MONTH = "jan|feb|mar|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d( 00:00:00)?|\d\d?([./])\d\d?\2\d{{4}}|\d\d?[-. ]+({_MONTH})|({_MONTH})[- ]\d\d", re.IGNORECASE
)


def stand_ins(values: Floats, counts: Ints, is_time: bool = False) -> list[float]:
    """Among a column's different numbers, in rising order, those that may be codes for "not known".

    >>> ages = np.array([-1, 45, 52, 58, 61, 67, 70, 999])
    >>> stand_ins(ages, np.ones(8, int)), stand_ins(ages[1:-1], np.full(6, 2))
    ([-1.0, 999.0], [])
    """
    if counts.sum() < _FEWEST_PATIENTS:
        return []
    first = 0 if is_time else _negative_codes(values)
    end = len(values) - _apart_at_the_top(values[first:], counts[first:], is_time)
    if not is_time:
        first += _apart_at_the_top(-values[first:end][::-1], counts[first:end][::-1], is_time)
    heaps = [place for place in np.flatnonzero(np.isin(values, _NINES)).tolist() if _is_heap(values, counts, place)]
    return sorted({float(values[place]) for place in [*range(first), *heaps, *range(end, len(values))]})


def _is_code(value: float) -> bool:
    return bool(_CODE.fullmatch(f"{abs(value):.10g}"))


def _negative_codes(values: Floats) -> int:
    """How many negative whole numbers stand below measurements that are otherwise never negative."""
    negative, rest = values[values < 0], values[values >= 0]
    if not 0 < len(negative) <= _MOST_CODES or len(rest) < 2 or (negative % 1).any():
        return 0
    runs_through_zero = rest[0] == 0 and negative[0] == -len(negative)
    is_scale = runs_through_zero and (len(negative) > 1 or rest[-1] == 1)
    return 0 if is_scale else len(negative)


def _apart_at_the_top(values: Floats, counts: Ints, is_time: bool) -> int:
    """How many of the highest values stand apart from the rest, and look chosen rather than measured."""
    for number in range(min(FEW_VALUES, len(values) - 2), 0, -1):
        rest, top = values[:-number], values[-number:]
        gap = top[0] - rest[-1]
        span = rest[-1] - rest[0]
        patients = counts[-number:].sum()
        if all(map(_is_code, top)) and (top[0] >= 99 or not is_time):
            usual_gap = np.diff(rest[-6:]).mean()
            # Above a short scale, such as 0 to 5, a 9 need not be as far away.
            far = 3 if len(rest) < _FEWEST_PATIENTS and patients > 2 else 5
            if gap >= span or (patients > 1 + is_time and top[-1] not in (95, 96) and gap >= far * usual_gap):
                return number
        elif number == 1 and top[0] == 0 and len(rest) > _MOST_CODES and gap > span:
            return 1
        elif number == 1 and len(rest) >= _FEWEST_PATIENTS and not is_time:
            is_lone_zero = top[0] == 0 and gap > span / (2 if patients == 1 else 4)
            return int(is_lone_zero or (patients > 2 and gap > span))
    return 0


def _is_heap(values: Floats, counts: Ints, place: int) -> bool:
    """Whether far more patients have this value than have the values beside it."""
    beside = np.delete(counts, place)[max(place - 3, 0) : place + 3]
    are_ties_rare = values[place] > 99 and counts.mean() < 1.3
    return len(counts) > FEW_VALUES and counts[place] >= (3 if are_ties_rare else 5) * beside.max()


def ages_since_1900(ages: Floats) -> list[float]:
    """The ages that a spreadsheet gives for an empty date of birth, which it takes for the start of 1900.

    >>> ages_since_1900(np.array([45.0, 70, 92, 119, 121])), ages_since_1900(np.array([6.0, 70, 104, 112, 119]))
    ([119.0, 121.0], [])
    """
    real = ages[ages < 110]
    others = ages[ages >= 110]
    are_apart = len(real) and len(others) and others[0] - real[-1] > 10 and others[-1] < 135
    return others.tolist() if are_apart else []


def has_false_zeros(values: Floats, heading: str) -> bool:
    """Whether a concentration has zeros, although its other values stop well short of zero.

    >>> lactate = np.r_[0, np.arange(9, 90) / 10]
    >>> has_false_zeros(lactate, "Lactate (mmol/L)"), has_false_zeros(lactate, "Index")
    (True, False)
    """
    if len(values) < _ENOUGH_VALUES or values[0] != 0 or not re.search(r"(?i)/[dm]?l\b", heading):
        return False
    return bool(values[1] >= 6 * np.median(np.diff(values[1:7])))


def far_apart(values: Floats, counts: Ints) -> Floats:
    """The numbers that lie a large factor away from a compact majority. A skewed measurement has no such majority.

    >>> far_apart(np.array([1.7, *range(160, 180), 1750]), np.ones(22, int)).tolist()
    [1.7, 1750.0]
    >>> far_apart(np.array([1, 2, 3, 4, 6, 9, 15, 40, 90, 900]), np.ones(10, int)).tolist()
    []
    """
    if len(values) <= _FEWEST_PATIENTS or values[0] < 0:
        return values[:0]
    is_far = _beyond_a_jump(values, counts, within=3, jump=4)
    if len(values) >= _ENOUGH_VALUES and _quantile(values, counts, 0.9) <= 1.5 * _quantile(values, counts, 0.5):
        # Such as an age of 165. Among low values, a jump of this size is often real.
        is_far |= _beyond_a_jump(values, counts, within=1.5, jump=1.6) & (values > _quantile(values, counts, 0.9))
    if not is_far.any():
        is_far = _have_lost_their_point(values, counts)
    return values[is_far] if is_far.any() else _with_a_moved_point(values, counts)


def _quantile(values: Floats, counts: Ints, share: float) -> float:
    return float(values[np.searchsorted(counts.cumsum(), counts.sum() * share)])


def _beyond_a_jump(values: Floats, counts: Ints, within: float, jump: float) -> Flags:
    """Where the numbers stay `within` a factor of their median, those that lie a further factor of `jump` away."""
    median = _quantile(values, counts, 0.5)
    runs = np.r_[0, np.cumsum((values[1:] >= jump * values[:-1]) & (values[:-1] > 0))]
    usual = values[runs == runs[values == median]]
    is_low = (values > 0) & (values < usual[0]) & (usual[0] * within >= median)
    is_high = (values > usual[-1]) & (usual[-1] <= within * median)
    return (is_low | is_high) & (len(usual) >= _FEWEST_PATIENTS)


def _have_lost_their_point(values: Floats, counts: Ints) -> Flags:
    """Whole numbers above all the decimals and about ten times their size, as 25 mm is among sizes such as 2.5 cm."""
    decimals = values[values % 1 != 0]
    # A laboratory that prints two digits also drops the decimals, but only from 10 or 100 upwards.
    if len(decimals) < _ENOUGH_VALUES or np.log10(decimals[-1]) % 1 > np.log10(8):
        return np.zeros(len(values), bool)
    above = values > np.ceil(decimals[-1])
    if above.sum() < _FEWEST_PATIENTS:
        return np.zeros(len(values), bool)
    return above & (_quantile(values[above], counts[above], 0.5) > 6 * _quantile(values[~above], counts[~above], 0.5))


def _with_a_moved_point(values: Floats, counts: Ints) -> Floats:
    """Small decimals that form a cluster of their own below whole numbers, as 2.5 cm does below 25 mm."""
    is_decimal = values % 1 != 0
    is_whole = ~is_decimal & (values > 0)
    if is_decimal.sum() < 3 or is_whole.sum() < _ENOUGH_VALUES:
        return values[:0]
    low, high = (
        np.log([_quantile(values[kind], counts[kind], share) for share in (0.25, 0.75)])
        for kind in (is_decimal, is_whole)
    )
    # A laboratory that prints two digits also gives small decimals, but they run on into its whole numbers.
    gap = high[0] - low[1]
    return values[is_decimal & (gap > max(np.log(3), np.ptp(low), np.ptp(high)))]


def overlong(times: Floats, counts: Ints) -> Floats:
    """The few lengths of follow-up that lie far beyond where the others end, as days among months do.

    A long tail thins out steadily. Here, more patients lie beyond three times that end than on the way to it.

    >>> overlong(np.array([*range(1, 61), 400, 900]), np.ones(62, int)).tolist()
    [400, 900]
    """
    if len(times) < _ENOUGH_VALUES:
        return times[:0]
    up_to = counts.cumsum()
    beyond = up_to[-1] - up_to[np.searchsorted(times, 3 * times, "right") - 1]
    on_the_way = up_to[-1] - up_to - beyond
    may_be_the_end = (up_to >= 0.8 * up_to[-1]) & (times <= 4 * _quantile(times, counts, 0.5))
    ends = times[may_be_the_end & (beyond > 2 * on_the_way)]
    return times[times > 3 * ends[0]] if len(ends) else times[:0]


def shrunken_block(times: Floats) -> Ints:
    """The places of successive rows whose follow-up is all far shorter than that around them, as years are than months.

    Sorting also brings short times together. But sorting by time puts them in order, sorting by date of entry leads
    gradually to longer ones, and sorting by status leaves no short times elsewhere.

    >>> months = np.arange(1.0, 61) * 37 % 61
    >>> shrunken_block(np.r_[months, months / 12])[[0, -1]].tolist(), len(shrunken_block(np.sort(months)))
    ([60, 119], 0)
    """
    places = np.flatnonzero(times > 0)
    if len(places) < 2 * _ENOUGH_VALUES:
        return places[:0]
    times = times[places]
    is_short = times <= np.quantile(times[:: 1 + len(times) // 10_000], 0.9) / 6
    runs = np.flatnonzero(np.diff(is_short, prepend=False, append=False)).reshape(-1, 2)
    if not len(runs):
        return places[:0]
    start, end = runs[np.diff(runs).argmax()]
    length = end - start
    short_elsewhere = (is_short.sum() - length) / (len(times) - length)
    if length < _ENOUGH_VALUES or short_elsewhere < 0.03 or len(times) * short_elsewhere**length > 1e-6:
        return places[:0]
    sides = times[max(start - _ENOUGH_VALUES, 0) : start], times[end : end + _ENOUGH_VALUES]
    jump = 4 * np.quantile(times[start:end], 0.9)
    is_abrupt = all(side.max() >= jump for side in sides if len(side))
    rises = np.mean(np.diff(times[start:end]) > 0)
    falls = np.mean(np.diff(times[start:end]) < 0)
    return places[start:end] if is_abrupt and min(rises, falls) > 0.2 else places[:0]


def may_be_categories(values: Floats, counts: Ints) -> bool:
    """Whether numbers could as well be the names of categories. With two values it makes no difference.

    >>> may_be_categories(np.array([1, 2, 3]), np.array([9, 7, 8]))
    True
    >>> may_be_categories(np.arange(8), np.array([40, 21, 11, 8, 4, 2, 1, 1]))
    False
    """
    different, patients = len(values), counts.sum()
    if different < 3 or (values % 1).any() or patients < 2 * different:
        return False
    if different <= 5:
        return True
    steps = np.diff(values)
    # A count, such as of nodes, starts at 0 and tails off. A score in tens has even steps.
    is_count = values[0] == 0 and counts[-(different // 3) :].sum() < patients / 8
    is_in_steps = steps.min() == steps.max() > 1 or counts[values % 5 == 0].sum() > 0.8 * patients
    is_numbering = values[0] % 100 == 1 and steps.max() == 1 and different <= 40
    are_few = (different <= FEW_VALUES or is_numbering) and patients >= 3 * different
    return bool(are_few and not is_count and not is_in_steps)


def mixes_percent_and_proportion(values: Floats) -> bool:
    """Whether 0.35 stands beside 35, as where only some cells of a workbook are formatted as percentages."""
    fractions, rest = values[values % 1 != 0], values[values % 1 == 0]
    are_proportions = len(fractions) >= 3 and fractions[0] > 0 and fractions[-1] < 1
    return bool(are_proportions and (rest > 1).sum() >= 3 and 10 < rest[-1] <= 100)


def are_marks(labels: Sequence[Hashable]) -> bool:
    """Whether most labels are scores out of one total, and so are not the names of categories.

    >>> are_marks(["7/10", "8/10", "9/10", "10/10"]), are_marks(["1/2", "3/4", "5/6", "7/8"])
    (True, False)
    """
    totals = Counter(found[1] for label in labels if (found := re.fullmatch(r"\d+ ?/ ?(\d+)", str(label).strip())))
    return max(totals.values(), default=0) > max(3, len(labels) / 2)


def on_one_scale(labels: Sequence[Hashable]) -> bool:
    """Whether labels have an order of their own, as low, intermediate and high do."""
    return natural_order(Column(np.fromiter(labels, object), "group"), list(labels))[1]


def stray_labels(labels: Sequence[Hashable]) -> list[Hashable]:
    """The labels that may stand for one of the others: ditto marks, and numbers among words.

    >>> stray_labels(["Male", "Female", 1, 2]), stray_labels(["Drug", '"']), stray_labels([0, 1, "2 or more"])
    ([1, 2], ['"'], [])
    """
    keys = {label: label_key(label) for label in labels}
    words = [key for key in keys.values() if isinstance(key, str) and not re.search(r"\d", key)]
    has_codes = len(words) > 1 and not on_one_scale(labels)
    return [label for label, key in keys.items() if (has_codes if isinstance(key, float) else _DITTO.fullmatch(key))]


def dates_among(labels: Sequence[Hashable]) -> list[Hashable]:
    """The dates among labels of another kind.

    >>> dates_among([0, "1-3", "01-Mar"]), dates_among(["Jan-20", "Feb-20"])
    (['01-Mar'], [])
    """
    dates = [label for label in labels if _DATE.fullmatch(str(label))]
    return dates if len(dates) < len(labels) else []


def odd_labels(labels: Sequence[Hashable], counts: Ints, off_the_scale: bool) -> list[Hashable]:
    """The categories that may mean "not known". If asked, these include any that the others' scale has no place for.

    >>> odd_labels(["Low", "High", "Refused"], np.array([9, 9, 2]), True), odd_labels([1, 2, 99], np.full(3, 9), False)
    (['Refused'], [99])
    """
    keys = [label_key(label) for label in labels]
    numbers = {key: place for place, key in enumerate(keys) if isinstance(key, float)}
    if len(labels) < 3:
        return []
    if len(numbers) == len(labels):
        rising = sorted(numbers)
        codes = stand_ins(np.array(rising), counts[[numbers[key] for key in rising]])
        return [labels[numbers[code]] for code in codes]
    if on_one_scale(labels):
        return [label for label, key in zip(labels, keys, strict=True) if key in _NINES]
    odd = [
        label
        for label, key in zip(labels, keys, strict=True)
        if (key < 0 or _is_code(key) if isinstance(key, float) else _DOUBTFUL.fullmatch(key))
    ]
    if off_the_scale and len(labels) <= FEW_VALUES:
        rest = [label for label in labels if label not in odd]
        for number in range(min(3, len(rest) - 1, len(rest) // 2 + 1)):
            for off in combinations(rest, number):
                if on_one_scale([label for label in rest if label not in off]):
                    return [*odd, *off]
    return odd
