"""Marking that names the mistake, the course's tasks, and fresh problems."""

from course_lib.practice.mark import Mark
from course_lib.practice.matrix import mark_confusion_matrix, mark_prevalence
from course_lib.practice.mistakes import MISTAKES
from course_lib.practice.problems import KINDS, Problem, problem
from course_lib.practice.sheets import worksheets
from course_lib.practice.table import mark_kaplan_meier
from course_lib.practice.tasks import check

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
