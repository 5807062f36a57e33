"""The order of a column's groups, and which of them is the reference."""

import re
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import InputError, Keyword, listing
from course_lib.cohort.columns import Column, as_list, label_key, unknown_among

_LEVELS = {
    **{"very low": -3, "low": -2, "low intermediate": -1, "intermediate low": -1},
    **dict.fromkeys(["intermediate", "int", "medium", "med", "middle", "mid", "moderate"], 0),
    **{"high intermediate": 1, "intermediate high": 1, "high": 2, "very high": 3},
}
_OUTLOOKS = {
    **dict.fromkeys(["good", "favourable", "favorable", "mild"], -2),
    **dict.fromkeys(["poor", "unfavourable", "unfavorable", "adverse", "severe"], 2),
    **{"very good": -3, "very poor": 3},
}
_ROMAN = {numeral: n for n, numeral in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"], start=1)}
_STAGE = re.compile(rf"(\D*?)(\d{{1,9}}|\b(?:{'|'.join(_ROMAN)}))([a-d]?\d?)\+?")
_BAND = re.compile(r"([<≤>≥]?)=? ?(\d{1,9}(?:\.\d+)?)(?:\+| ?(?:-|–|to) ?<?\d[\d.]*)?(?: ?[a-z%]+)?")


class Grouping(NamedTuple):
    """Labels with the reference first, each patient's place among them, and the labels by rising risk if known."""

    labels: tuple[Hashable, ...] = ()
    group_index: NDArray[np.uint8] | None = None
    reference: Hashable | None = None
    order: tuple[Hashable, ...] | None = None


def _words(label: Hashable) -> str:
    return " ".join(word for word in re.split(r"[ _:/-]+", str(label_key(label))) if word not in ("risk", "group", ""))


def _level(label: Hashable) -> tuple[Any, ...] | None:
    """Where a label stands on a scale of words. Like the other scales, it gives the scale's name first."""
    level = (_LEVELS | _OUTLOOKS).get(_words(label).removesuffix("risk"))
    return None if level is None else ("", level)


def _band(label: Hashable) -> tuple[Any, ...] | None:
    if isinstance(key := label_key(label), float):
        return "", key, 0
    match = _BAND.fullmatch(key)
    return match and ("", float(match[2]), {"<": -1, "≤": -1, ">": 1, "≥": 1}.get(match[1], 0))


def _stage(label: Hashable) -> tuple[Any, ...] | None:
    match = _STAGE.fullmatch(str(label_key(label)).removesuffix(".0"))
    return match and (match[1].strip(), _ROMAN.get(match[2]) or int(match[2]), match[3])


def natural_order(column: Column, labels: list[Hashable]) -> tuple[list[int], bool]:
    """The labels' places from lowest to highest, and whether they all lie on one scale. Unknown ones come last."""
    keys = [label_key(label) for label in labels]
    unknown = unknown_among(labels)
    places = [place for place in range(len(labels)) if place not in unknown]
    categories = [label_key(category) for category in column.categories]
    if not column.is_ordered:
        for scale in (_level, _band, _stage):
            ranks = {place: rank for place in places if (rank := scale(labels[place]))}
            if len(set(ranks.values())) == len(places) and len({rank[0] for rank in ranks.values()}) == 1:
                return sorted(places, key=ranks.__getitem__) + unknown, not unknown
    if categories:
        places.sort(key=lambda place: categories.index(keys[place]))
    return places + unknown, column.is_ordered and not unknown


def read_groups(column: Column, reference: Any, order: Any = None) -> Grouping:
    """Put a column's groups in order. Which of two groups is the low-risk one is never guessed."""
    labels, index = column.labels()
    keys, wanted = [label_key(label) for label in labels], {label_key(label) for label in as_list(reference)}
    if reference is not None and (not wanted or not wanted <= set(keys)):
        message = f"holds {listing(labels)}. ", Keyword("reference", reference), " must name one or more of these."
        raise column.error(*message, values=labels)
    places, is_ordered = natural_order(column, labels) if order is None else (_given_order(column, labels, order), True)
    chosen = [place for place in places if keys[place] in wanted]
    if isinstance(reference, Iterable) and not isinstance(reference, str):
        return _merged(column, labels, index, chosen, [place for place in places if place not in chosen])

    words = [_words(labels[place]).removesuffix("risk") for place in places]
    says_which_way = order is not None or column.is_ordered or keys == [0, 1] or set(words) <= set(_LEVELS)
    if not says_which_way and (len(labels) < 3 or chosen == places[-1:]):
        is_ordered = False  # Codes such as 1 and 2 can run either way, as a reference at their top end suggests.
    if not chosen and is_ordered and len(labels) > 1:
        chosen = places[:1]
    elif not chosen and words.count("low") == 1 and "high" in words:
        chosen = [places[words.index("low")]]
    shown = chosen + [place for place in places if place not in chosen]
    if len(labels) == 2 and chosen and order is None:
        places, is_ordered = shown, not unknown_among(labels)
    return Grouping(
        tuple(labels[place] for place in shown),
        index if shown == sorted(shown) else np.argsort(shown).astype(np.uint8).take(index),
        labels[chosen[0]] if chosen else None,
        tuple(labels[place] for place in places) if is_ordered else None,
    )


def _given_order(column: Column, labels: list[Hashable], order: Any) -> list[int]:
    keys, listed = [label_key(label) for label in labels], [label_key(label) for label in as_list(order)]
    if len(set(listed)) < len(listed) or not set(keys) <= set(listed):
        raise column.error(
            f"holds {listing(labels)}. ",
            Keyword("order", as_list(order)),
            " must list each of them once, from the lowest risk to the highest.",
            values=labels,
        )
    return [keys.index(key) for key in listed if key in keys]


def _merged(column: Column, labels: list[Hashable], index: Any, chosen: list[int], rest: list[int]) -> Grouping:
    if not rest:
        raise InputError(
            Keyword("reference", labels), " lists every group. Leave out those to compare it with.", values=labels
        )
    if unknown := [place for place in unknown_among(labels) if place in rest]:
        raise column.fault(
            np.isin(index, unknown),
            "has patients whose group is not known, and they cannot be merged into the high-risk group",
            "Fill in their groups, leave them out, or keep every group apart.",
            values=[labels[place] for place in unknown],
        )
    return two_sides(labels, index, chosen, rest)


def two_sides(labels: Any, index: NDArray[np.uint8], low: list[int], high: list[int]) -> Grouping:
    """Two groups, each made of the groups at these places."""
    names = tuple(
        labels[side[0]] if len(side) == 1 else " + ".join(str(labels[p]) for p in side) for side in (low, high)
    )
    return Grouping(names, np.isin(np.arange(len(labels)), high).astype(np.uint8).take(index), names[0], names)
