"""What the labels in a column mean: which is the event, and which group is the reference."""

import re
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, InputError
from course_lib.columns import Column, label_key, listing

# In a column with such a name, 1 may well mean that there was no event.
_REVERSED_NAME = re.compile(r"cens|cnsr|zensi|alive|living|surviv(ed|or|ing)|event.?free|^no.?event", re.IGNORECASE)
_RISK_LEVEL = re.compile(r"(?:risk[ _:-]*)?(low|high)(?:[ _-]*risk)?")


class EventCoding(NamedTuple):
    """The values of the event column that were read as an event, and as a censoring."""

    event: tuple[Hashable, ...]
    censored: tuple[Hashable, ...]


def as_list(value: Any) -> list[Any]:
    """A keyword that takes nothing, one label or several, as a list."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def read_events(column: Column, event_value: Any, censored_value: Any) -> tuple[Flags, EventCoding]:
    """Who had the event. Nothing but 0/1 and False/True is read without being told."""
    values = column.values
    if event_value is None and censored_value is None:
        if column.name is not None and _REVERSED_NAME.search(str(column.name)):
            raise InputError(
                f"{column} has a name that suggests 1 means censored, not an event. Say which value "
                "marks the event: event_value=0 if 1 means censored, or event_value=1 if it does not."
            )
        if values.dtype.kind in "biuf":
            happened = values == 1
            if np.count_nonzero(happened) == np.count_nonzero(values):
                return happened, EventCoding((1,), (0,))

    labels, places = column.labels()
    keys = [label_key(label) for label in labels]
    events, censored = ({label_key(v) for v in as_list(value)} for value in (event_value, censored_value))
    if events & censored:
        raise InputError("event_value and censored_value share a value. List each value under one of them only.")
    if not events and not censored:
        if not set(keys) <= {0, 1}:
            if {0, 1} <= set(keys):
                raise column.fault(
                    np.array([key not in (0, 1) for key in keys])[places],
                    "has values outside its 0/1 coding",
                    "Correct them, or list every value under event_value or censored_value.",
                )
            raise InputError(
                f"{column} is coded {listing(labels)}, not 0/1. Say which value marks the event, with event_value=."
            )
        events, censored = {1.0}, {0.0}

    unlisted = [place for place, key in enumerate(keys) if key not in events | censored]
    if unlisted and not (events and censored):
        # One side was named. A single value left over is the other side; with more, the commonest may be.
        named, other, keyword = (events, censored, "event_value") if events else (censored, events, "censored_value")
        if not named & set(keys) and not named | set(keys) <= {0, 1}:
            raise InputError(
                f"{column} holds {listing(labels)}, and {keyword}={event_value if events else censored_value!r} "
                "is not among them. Check its spelling. If no patient has it, give both event_value and "
                "censored_value."
            )
        sizes = np.bincount(places)
        commonest = max(unlisted, key=lambda place: sizes[place])
        other.add(keys[commonest])
        unlisted.remove(commonest)
    if unlisted:
        raise column.fault(
            np.isin(places, unlisted),
            f"holds {listing(labels)}, and some are not known to be an event or a censoring",
            "Correct them, or list every value under event_value or censored_value.",
        )
    is_event = [key in events for key in keys]
    coding = EventCoding(
        tuple(label for label, yes in zip(labels, is_event, strict=True) if yes),
        tuple(label for label, yes in zip(labels, is_event, strict=True) if not yes),
    )
    return np.array(is_event).take(places), coding


def read_groups(column: Column, reference: Any) -> tuple[list[Hashable], NDArray[np.uint8], Hashable | None]:
    """The groups' labels with the reference first, each patient's place among them, and the reference."""
    labels, places = column.labels()
    keys = [label_key(label) for label in labels]
    wanted = [label_key(label) for label in as_list(reference)]
    if reference is not None and (not wanted or not set(wanted) <= set(keys)):
        raise InputError(f"{column} holds {listing(labels)}. reference={reference!r} must name one or more of these.")
    chosen = [place for place, key in enumerate(keys) if key in wanted] or _obvious_reference(keys)
    if not chosen:
        return labels, places, None
    rest = [place for place in range(len(labels)) if place not in chosen]
    if isinstance(reference, Iterable) and not isinstance(reference, str):
        if not rest:
            raise InputError(f"reference={reference!r} lists every group. Leave out those to compare it with.")
        parts = [chosen, rest]
    else:
        parts = [[place] for place in chosen + rest]
    merged = [labels[part[0]] if len(part) == 1 else " + ".join(str(labels[p]) for p in part) for part in parts]
    moved = np.empty(len(labels), np.uint8)
    for place, part in enumerate(parts):
        moved[part] = place
    return merged, moved.take(places), merged[0]


def _obvious_reference(keys: list[str | float]) -> list[int]:
    if keys == [0, 1]:
        return [0]
    levels = [match[1] if (match := _RISK_LEVEL.fullmatch(str(key))) else None for key in keys]
    return [levels.index("low")] if levels.count("low") == 1 and "high" in levels else []
