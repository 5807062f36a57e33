"""Marking that names the mistake, the course's tasks, fresh problems, and the learner's progress."""

from typing import Any

from course_lib.practice import catalogue
from course_lib.practice.problems import Problem, problem
from course_lib.practice.sheets import worksheets
from course_lib.practice.table import mark_kaplan_meier
from course_lib.practice.tasks import check
from course_lib.practice.topics.matrix import mark_confusion_matrix, mark_prevalence
from course_lib.practice.verdict import Mark

__all__ = [
    "KINDS",
    "MISTAKES",
    "Mark",
    "Problem",
    "check",
    "mark_confusion_matrix",
    "mark_kaplan_meier",
    "mark_prevalence",
    "problem",
    "worksheets",
]


def __getattr__(name: str) -> Any:
    # The topics import this package, so they are gathered on first use.
    if name == "KINDS":
        return {name: kind.title for name, kind in catalogue.kinds().items()}
    if name == "MISTAKES":
        return {name: mistake.text for name, mistake in catalogue.mistakes().items()}
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
