"""What the values of a status column mean: the event, a censoring or a competing event."""

import re
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from course_lib.checks import Flags, InputError, Keyword, alternatives, listing
from course_lib.cohort.columns import Column, as_list, label_key, unknown_among

# In a column with such a name, 1 may well mean that there was no event.
_REVERSED_NAME = re.compile(r"cens|cnsr|zensi|alive|living|surviv(ed|or|ing)|free|frei|^no.?event", re.IGNORECASE)
_VALUES_LISTED = 30
_KEYWORDS = ("event_value", "censored_value", "competing_value")
_EVENT, _CENSORED, _COMPETING = map(Keyword, _KEYWORDS)


class EventCoding(NamedTuple):
    """The values of the event column that were read as the event, as a censoring and as a competing event."""

    event: tuple[Hashable, ...]
    censored: tuple[Hashable, ...]
    competing: tuple[Hashable, ...] = ()


def read_events(
    column: Column, event_value: Any, censored_value: Any, competing_value: Any = None
) -> tuple[Flags, Flags | None, EventCoding]:
    """Who had the event, and who a competing one. Nothing but 0/1 and False/True is read without being told."""
    given = [as_list(value) for value in (event_value, censored_value, competing_value)]
    if not given[0] and not given[1] and column.name is not None and _REVERSED_NAME.search(str(column.name)):
        raise _ask_which_is_the_event(column)
    if not any(given) and column.values.dtype.kind in "biuf":
        happened = column.values == 1
        if np.count_nonzero(happened) == np.count_nonzero(column.values):
            return happened, None, EventCoding((1,), (0,))

    labels, places = column.labels()
    meanings = _meanings(column, labels, given)
    if None in meanings:
        raise _ask_about_the_rest(column, labels, places, meanings)
    _check_competing_occurs(column, labels, given)
    coding = EventCoding(*(tuple(x for x, m in zip(labels, meanings, strict=True) if m == kind) for kind in range(3)))
    meaning = np.array(meanings, np.uint8).take(places)
    return meaning == 0, meaning == 2 if coding.competing else None, coding


def _ask_which_is_the_event(column: Column) -> InputError:
    labels = column.labels()[0]
    if {label_key(label) for label in labels} <= {0, 1}:
        return column.error(
            "has a name that suggests 1 means censored, not an event. Say which value marks the event: ",
            *(Keyword("event_value", 0), " if 1 means censored, or ", Keyword("event_value", 1), " if it does not."),
            values=labels,
        )
    message = f"holds {listing(labels)}, and its name suggests that it records who had no event. "
    return column.error(
        f"{message}Say which value marks the event, with ",
        *(alternatives("event_value", labels) if len(labels) == 2 else [_EVENT]),
        ".",
        values=labels,
    )


def _meanings(column: Column, labels: list[Hashable], given: list[list[Any]]) -> list[int | None]:
    """For each label, the place of its keyword in `_KEYWORDS`, or None if that cannot be told."""
    keys = [label_key(label) for label in labels]
    known: dict[str | float, int] = {}
    for kind, values in enumerate(given):
        for value in values:
            if (other := known.setdefault(label_key(value), kind)) != kind:
                both = Keyword(_KEYWORDS[other], bare=True), " and ", Keyword(_KEYWORDS[kind], bare=True)
                raise InputError(
                    *both, " have a value in common. List each value under one of them only.", values=labels
                )
    left = [label for label, key in zip(labels, keys, strict=True) if key not in known]

    if not given[0] and not given[1]:
        rest = {label_key(label) for label in left}
        if not (rest <= {0, 1} or rest >= {0, 1}) or 1 in known:
            message = f"is coded {listing(labels)}, not 0/1. Say which value marks the event, with "
            raise column.error(message, _EVENT, ".", values=labels)
        known = {1.0: 0, 0.0: 1} | known
    elif left and not (given[0] and given[1]):
        for keyword, values in zip(_KEYWORDS, given, strict=True):
            named = set(map(label_key, values))
            if named and not named & set(keys) and not named | set(keys) <= {0, 1}:
                raise column.error(
                    f"holds {listing(labels)}, and ",
                    Keyword(keyword, values[0] if len(values) == 1 else values),
                    *(" is not among them. Check its spelling. If no patient has it, give both ", _EVENT),
                    *(" and ", _CENSORED, "."),
                    values=labels,
                )
        # One side was named, so a single value left over is the other side.
        if len(left) == 1 and labels.index(left[0]) not in unknown_among(labels):
            known[label_key(left[0])] = 1 if given[0] else 0
    return [known.get(key) for key in keys]


def _check_competing_occurs(column: Column, labels: list[Hashable], given: list[list[Any]]) -> None:
    """Refuse a competing value that nobody has, unless it is one code of a coding that was given in full."""
    event, censored, competing = given
    found = {label_key(label) for label in labels}
    named = {label_key(value) for value in competing}
    if not named or named & found:
        return
    # Text beside numeric codes is more likely to be the name of another column.
    if event and censored and set(map(type, named)) <= set(map(type, found)):
        return
    raise column.error(
        f"holds {listing(labels)}, so no patient has ",
        Keyword("competing_value", competing[0] if len(competing) == 1 else competing),
        ". If the competing events are in another column, combine the two into one status column, such as "
        "0 = censored, 1 = event, 2 = competing event. If there were no competing events, leave this setting out.",
        values=labels,
    )


def _ask_about_the_rest(column: Column, labels: list[Hashable], places: Any, meanings: list[int | None]) -> InputError:
    unplaced = sorted((p for p, m in enumerate(meanings) if m is None), key=np.bincount(places).__getitem__)
    values = [labels[place] for place in sorted(unplaced)]
    return column.fault(
        # A typing mistake is among the rarer values, so their rows are the ones to quote.
        np.isin(places, unplaced[:-1] or unplaced),
        f"holds {listing(labels)}, and you have not said how to count {listing(values, _VALUES_LISTED)}. Examples",
        *("Say of each value whether it is a censoring, with ", _CENSORED),
        *(", or a competing event that rules the event out, such as death from another cause, with ", _COMPETING),
        *(". If it counts as the event, list it under ", _EVENT, ". Correct any that is a typing mistake."),
        values=values,
    )
