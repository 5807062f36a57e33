"""Marking a set of named numbers against the right method and the wrong ones."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from course_lib.checks import InputError
from course_lib.practice.mark import BLANK, NEAR, RIGHT, Mark, diagnose, kindly
from course_lib.practice.typed import Form, Typed, is_blank, read_number, read_pairs, without_thousands

# For each name, the exact value and then any others that rounding along the way can lead to.
Values = dict[str, tuple[float, ...]]
_LIBRARY_NAMES = {"lowrisk": "lowrisksurvival", "highrisk": "highrisksurvival", "difference": "gap"}


def values(*routes: Mapping[str, float]) -> Values:
    """Gather the results of one method, worked exactly and then with rounding."""
    return {name: tuple(float(route[name]) for route in routes) for name in routes[0]}


@dataclass(frozen=True)
class Blanks:
    """A question whose answer is some named numbers.

    Those in `asked` must be given. A wrong method lists only the values that it changes.
    A name that is not in `forms` is a share.
    """

    right: Values
    wrong: Sequence[tuple[str, Values]]
    asked: Sequence[str]
    forms: Mapping[str, Form]

    @kindly
    def mark(self, answer: Any) -> Mark:
        """Mark a dictionary of the numbers, or a bare number where one is asked for."""
        given = self.read(answer)
        if not given:
            return BLANK
        if (name := self.first_wrong(given)) is None:
            if missing := [name for name in self.asked if name not in given]:
                return Mark("unfinished", f"Right so far.\nStill to fill in: {', '.join(missing)}.")
            return RIGHT
        typed, exact, form = given[name], self.right[name][0], self.forms.get(name, "share")
        partly = self.fitting({name: typed})
        near = form in ("share", "number") and typed.is_near(exact)
        otherwise = NEAR if near and not partly else ""
        if form == "people" and not exact.is_integer() and typed.rounds(exact, 0):
            otherwise = "It is close. An estimated count need not be whole, so give at least one decimal."
        label = f"t = {name}" if name[0].isdigit() else f"“{name}”"
        where = f"Look again at {label}, where you have {typed.text}."
        return diagnose(
            where if len(self.asked) > 1 else f"The answer is not “{typed.text}”.",
            self.fitting(given),
            partly,
            otherwise,
        )

    def read(self, answer: Any) -> dict[str, Typed]:
        """The learner's numbers, in the order of the question."""
        if len(self.asked) == 1 and not hasattr(answer, "items"):
            answer = {} if is_blank(answer) else {self.asked[0]: answer}
        names = {_plain(name): name for name in self.right}
        given = {}
        for label, value in read_pairs(answer, f'{{"{self.asked[0]}": "…"}}'):
            if (name := names.get(_plain(label))) is None:
                raise InputError(f"“{label!s:.40}” is not part of this task, which asks for: {', '.join(self.asked)}.")
            try:
                given[name] = read_number(
                    without_thousands(value) if self.right[name][0] >= 100 else value, self.forms.get(name, "share")
                )
            except InputError as error:
                raise InputError(f"For “{name}”: {error}" if len(self.asked) > 1 else str(error)) from None
        return {name: given[name] for name in [*self.asked, *self.right] if name in given}

    def first_wrong(self, given: Mapping[str, Typed], changed: Values | None = None) -> str | None:
        """The first entry that the right method, or a wrong one that has `changed` it, would not give."""
        expected = self.right | (changed or {})
        return next((name for name, typed in given.items() if not any(map(typed.rounds, expected[name]))), None)

    def fitting(self, given: Mapping[str, Typed]) -> list[str]:
        """The mistakes that give all of these entries."""
        return [mistake for mistake, changed in self.wrong if self.first_wrong(given, changed) is None]

    def tells_apart(self, gap: float) -> bool:
        """Whether every two mistakes, and each with the right answer, differ somewhere by `gap`, however rounded."""
        answers = [("", self.right), *((mistake, self.right | changed) for mistake, changed in self.wrong)]
        return all(
            any(_distance(one[name], other[name]) >= gap for name in self.asked)
            for place, (first, one) in enumerate(answers)
            for second, other in answers[:place]
            if first != second
        )


def _distance(some: Iterable[float], others: Sequence[float]) -> float:
    gaps = [abs(one - other) for one in some for other in others]
    return 0 if any(map(math.isnan, gaps)) else min(gaps)


def _plain(label: Any) -> str:
    plain = re.sub(r"[\s_-]", "", str(label)).casefold()
    return _LIBRARY_NAMES.get(plain, plain)
