"""The tasks of the exercise notebooks. They are written in solutions/source; the build moves them to tasks.json."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from course_lib.checks import InputError
from course_lib.cohort import Cohort
from course_lib.practice import curves, matrix
from course_lib.practice.blanks import Blanks, Values
from course_lib.practice.functions import mark_function
from course_lib.practice.mark import BLANK, Mark
from course_lib.practice.table import mark_kaplan_meier
from course_lib.practice.typed import Form, is_blank, kind_of


@cache
def bank() -> dict[str, Any]:
    """Every task's key and hints, by its id."""
    return json.loads((files(__package__) / "tasks.json").read_text(encoding="utf-8"))


def _cohort(series: str | list[str]) -> Cohort:
    """One series of times, or two: the low-risk or control group's, then the other's."""
    if isinstance(series, str):
        return Cohort.parse(series)
    both = Cohort.parse(" ".join(series))
    return Cohort(both.time, both.event, [place for place, part in enumerate(series) for _ in part.split()])


def _numbers(
    right: dict[str, Any], wrong: dict[str, Any] | None = None, forms: dict[str, Form] | None = None
) -> Blanks:
    """A task too particular to have a method of its own lists its values."""

    def listed(given: dict[str, Any]) -> Values:
        return {name: tuple(map(float, each if isinstance(each, list) else [each])) for name, each in given.items()}

    mistakes = [(name, listed(changed)) for name, changed in (wrong or {}).items()]
    return Blanks(listed(right), mistakes, list(right), forms or {})


QUESTIONS: dict[str, Callable[..., Blanks]] = {
    "at_risk": curves.at_risk,
    "survival_at": curves.survival_at,
    "median": curves.median,
    "life_table": curves.life_table_survival,
    "expected_events": curves.expected_events,
    "from_cells": matrix.from_cells,
    "from_patients": matrix.from_patients,
    "in_population": matrix.in_population,
    "shifted": matrix.shifted,
    "numbers": _numbers,
}


def _choice(answer: Any, right: str, replies: dict[str, str]) -> Mark:
    if is_blank(answer):
        return BLANK
    # "c", "(C)", "option c", or the option copied whole: "c. F lived longer."
    typed = answer.strip().lower() if isinstance(answer, str) else ""
    match = re.fullmatch(r"(?:option )?\(? ?([a-z]) ?(?:[.)](?: .*)?)?", typed, re.S)
    letter = match[1] if match else None
    if letter not in replies:
        return Mark("unreadable", f"This task needs one letter.\nType one of {', '.join(replies)} between the quotes.")
    return (
        Mark("right", f"Right.\n{replies[right]}")
        if letter == right
        else Mark("wrong", f"Not {letter}.\n{replies[letter]}")
    )


def _words(answer: Any, points: list[str]) -> Mark:
    if is_blank(answer):
        return BLANK
    if not isinstance(answer, str):
        return Mark("unreadable", f"This task needs words, and was given {kind_of(answer)}.\nWrite between the quotes.")
    return Mark("unmarked", "Words are not marked. Does your answer make these points?", points=tuple(points))


def _mark(answer: Any, kind: str, **key: Any) -> Mark:
    if "series" in key:
        key["cohort"] = _cohort(key.pop("series"))
    if kind in QUESTIONS:
        return QUESTIONS[kind](**key).mark(answer)
    if kind == "table":
        return mark_kaplan_meier(key["cohort"], answer)
    if kind == "function":
        return mark_function(key["trials"], answer)
    return _choice(answer, **key) if kind == "choice" else _words(answer, **key)


def check(task: str, answer: Any = None, *more: Any) -> Mark:
    """Mark the answer to one of the course's tasks. Until it is right, the result shows the task's hints.

    >>> check("2.3", "")
    This is not answered yet.
    """
    if (key := bank().get(str(task).strip())) is None:
        raise InputError(
            f'There is no task {task!r:.40}. Give its number as the heading has it, as in check("2.3", answer).'
        )
    key = dict(key)
    hints, lesson = tuple(key.pop("hints")), key.pop("lesson", None)
    # Python takes an unquoted 0,74 for two numbers, and by then 0,05 and 0,5 could not be told apart.
    if more or (isinstance(answer, tuple) and all(isinstance(part, int) for part in answer)):
        mark = Mark("unreadable", 'Python split this answer at a comma.\nPut it between quotes, as in "0,25".')
    else:
        mark = _mark(answer, **key)
    if mark.correct and lesson:
        mark = replace(mark, message=f"{mark.message}\n{lesson}")
    return mark if mark.status in ("right", "unmarked") else replace(mark, hints=hints)
