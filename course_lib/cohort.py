"""One validated, immutable table of patients."""

import re
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, Floats, InputError, read_only
from course_lib.coding import EventCoding, read_events, read_groups
from course_lib.columns import Column, check_aligned, listing
from course_lib.display import Shown, Table, plural, time_text

if TYPE_CHECKING:
    import pandas as pd

_ENTRY = re.compile(r"(-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(\+?)", re.ASCII | re.IGNORECASE)
T = TypeVar("T")


class Cohort(Shown):
    """Patients, each with a length of follow-up and how it ended.

    Args:
        time: Follow-up, from the origin to the event or to the last contact.
        event: 1 or True for an event, 0 or False for a censoring.
        group: A label for each patient.
        score: A prognostic score, where larger means higher risk.
        event_value: The value, or a list of the values, that marks an event in any other coding.
        reference: The low-risk or control group. A list merges those groups and makes the rest the
            other group. It can be left out for low/high, 0/1 and False/True.
        unit: The unit of time, for labels: "months".
        censored_value: The value or values that mark a censoring.

    >>> Cohort([2, 3, 6], ["Dead", "Alive", "Dead"], event_value="Dead", unit="months")
    Cohort of 3 patients: 2 3+ 6 (months)
     Patients  Events  Censored  Longest follow-up
            3       2         1           6 months
    """

    time: Floats
    event: Flags
    score: Floats | None
    unit: str | None
    coding: EventCoding
    labels: tuple[Hashable, ...]
    group_index: NDArray[np.uint8] | None
    reference: Hashable | None

    def __init__(
        self,
        time: Any,
        event: Any,
        group: Any = None,
        score: Any = None,
        event_value: Any = None,
        reference: Any = None,
        unit: str | None = None,
        censored_value: Any = None,
    ) -> None:
        given = {"group": group, "score": score}
        times, events = Column(time, "time"), Column(event, "event")
        extras = {role: Column(values, role) for role, values in given.items() if values is not None}
        check_aligned([times, events, *extras.values()])
        if group is None and reference is not None:
            raise InputError(f"reference={reference!r} names a group, but there are no groups. Give group= too.")
        follow_up = times.times()
        happened, coding = read_events(events, event_value, censored_value)
        labels, index, reference = read_groups(extras["group"], reference) if group is not None else ([], None, None)
        self._store(
            time=follow_up,
            event=happened,
            score=None if score is None else extras["score"].numbers(),
            unit=None if unit is None else str(unit),
            coding=coding,
            labels=tuple(labels),
            group_index=index,
            reference=reference,
        )

    def _store(self, **fields: Any) -> None:
        for name, value in fields.items():
            self.__dict__[name] = read_only(value) if isinstance(value, np.ndarray) else value

    def __setattr__(self, name: str, value: Any = None) -> NoReturn:
        raise AttributeError("A Cohort cannot be changed. Make a new one.")

    __delattr__ = __setattr__

    @classmethod
    def parse(cls, text: str, unit: str | None = None) -> Self:
        """Read times as textbooks print them, with a plus after each censored one.

        >>> Cohort.parse("2 3+ 6 6 7+").event.tolist()
        [True, False, True, True, False]
        """
        if not isinstance(text, str):
            raise InputError(f'Cohort.parse reads text such as "2 3+ 6", not {text!r:.60}.')
        # "2,5" is two patients or two and a half. Only "2,5,7" and "2,5+,7" are plainly lists.
        words = [word.strip(",") for word in re.split(r"[\s;]+", text.strip()) if word.strip(",")]
        for word in words:
            if re.search(r"\d,\d", word) and (len(words) > 1 or word.count(",") == 1):
                raise InputError(
                    f"The comma in {word!r:.40} could separate two times or mark decimals. "
                    "Put spaces between times, and write decimals with a point."
                )
        entries = [entry for word in words for entry in word.split(",") if entry]
        if not entries:
            raise InputError("The list of times is empty. Type times such as 2 3+ 6, with + after a censored one.")
        time, event = [], []
        for place, entry in enumerate(entries, start=1):
            if not (match := _ENTRY.fullmatch(entry)):
                raise InputError(
                    f"Entry {place}, {entry!r:.40}, is not a time. Write a number such as 6, or 6+ if it is censored."
                )
            time.append(float(match[1]))
            event.append(not match[2])
        return cls(time, event, unit=unit)

    def __len__(self) -> int:
        return len(self.time)

    @property
    def n_events(self) -> int:
        """How many patients had the event."""
        return int(np.count_nonzero(self.event))

    @property
    def group(self) -> NDArray[np.object_] | None:
        """Each patient's group label."""
        if self.group_index is None:
            return None
        return read_only(np.fromiter(self.labels, object)[self.group_index])

    @property
    def groups(self) -> dict[Hashable, "Cohort"]:
        """Each group as a Cohort, the reference group first. Empty if no groups were given."""
        return dict(zip(self.labels, self._parts, strict=True))

    @cached_property
    def _parts(self) -> list["Cohort"]:
        parts = []
        for place in range(len(self.labels)):
            rows = np.flatnonzero(self.group_index == place)
            part = object.__new__(Cohort)
            part._store(
                time=self.time.take(rows),
                event=self.event.take(rows),
                score=None if self.score is None else self.score.take(rows),
                unit=self.unit,
                coding=self.coding,
                labels=(),
                group_index=None,
                reference=None,
            )
            parts.append(part)
        return parts

    def two_labels(self, purpose: str, directed: bool = True) -> tuple[Hashable, Hashable]:
        """The labels of the reference group and the other one, or an error that says what `purpose` lacks."""
        if len(self.labels) != 2:
            found = f"{len(self.labels)}: {listing(self.labels)}" if self.labels else "none"
            mend = (
                "Merge some, by giving reference= a list." if len(self.labels) > 2 else "Give a group= with two labels."
            )
            raise InputError(f"{purpose} needs two groups, and this cohort has {found}. {mend}")
        if directed and self.reference is None:
            raise InputError(
                f"{purpose} needs to know which of {listing(self.labels)} is the low-risk or control group. "
                "Name it with reference=."
            )
        return self.labels[0], self.labels[1]

    @property
    def table(self) -> "pd.DataFrame":
        """A DataFrame with a row for each patient."""
        import pandas as pd

        columns = {
            "time": self.time,
            "event": self.event.astype(int),
            "group": self.group,
            "score": self.score,
        }
        return pd.DataFrame({name: values for name, values in columns.items() if values is not None})

    def series(self) -> str:
        """The times in order, as `parse` reads them: "2 3+ 6"."""
        order = np.lexsort((~self.event, self.time))
        return " ".join(f"{self.time[i]:.10g}{'' if self.event[i] else '+'}" for i in order)

    def summary(self) -> Table:
        title = f"Cohort of {plural(len(self), 'patient')}"
        if len(self) <= 20 and not self.labels:
            title += f": {self.series()}" + (f" ({self.unit})" if self.unit else "")
        header = ["Patients", "Events", "Censored", "Longest follow-up"]
        rows = [
            [
                f"{len(part):,}",
                f"{part.n_events:,}",
                f"{len(part) - part.n_events:,}",
                time_text(part.time.max(), self.unit),
            ]
            for part in self._parts or [self]
        ]
        if not self.labels:
            return Table(title, header, rows)
        return Table(
            title,
            ["Group", *header],
            [[str(label), *row] for label, row in zip(self.labels, rows, strict=True)],
        )


def once_per_cohort(compute: Callable[[Cohort], T]) -> Callable[[Cohort], T]:
    """Keep a result with its cohort. A cohort never changes, so the result stays right and is freed with it."""
    key = f"_{compute.__name__}"

    @wraps(compute)
    def remembered(cohort: Cohort) -> T:
        kept = require_cohort(cohort).__dict__
        if key not in kept:
            kept[key] = compute(cohort)
        return kept[key]

    return remembered


def require_cohort(cohort: Any) -> Cohort:
    """Refuse anything but a Cohort, and say how to make one."""
    if not isinstance(cohort, Cohort):
        raise InputError(
            f"Expected a Cohort, not a {type(cohort).__name__}. Make one with Cohort(time, event), "
            'Cohort.parse("2 3+ 6") or read_cohort.'
        )
    return cohort
