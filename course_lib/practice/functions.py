"""Trying a learner's own function on inputs that they have not seen."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from course_lib.checks import InputError
from course_lib.cohort import Cohort
from course_lib.practice import curves, matrix
from course_lib.practice.blanks import Blanks
from course_lib.practice.mark import BLANK, Mark, diagnose
from course_lib.practice.problems import problem
from course_lib.practice.typed import Typed, is_blank, kind_of

Trial = tuple[dict[str, Any], Blanks]


def _cohorts() -> Iterator[tuple[Cohort, dict[str, Any]]]:
    """Cohorts with ties, and their columns in no particular order."""
    rng = np.random.default_rng(0)
    for seed in range(4):
        cohort = problem("kaplan_meier", f"trial {seed}").given["cohort"]
        order = rng.permutation(len(cohort))
        yield cohort, {"time": cohort.time[order].astype(int), "event": cohort.event[order]}


def _at_risk() -> Iterator[Trial]:
    for cohort, columns in _cohorts():
        for t in np.unique(columns["time"]).tolist():
            yield {"time": columns["time"], "t": t}, curves.at_risk(cohort, [t])


def _kaplan_meier() -> Iterator[Trial]:
    for cohort, columns in _cohorts():
        for t in range(int(cohort.time.max()), -1, -2):
            yield columns | {"t": t}, curves.survival_at(cohort, [t])


def _confusion_matrix() -> Iterator[Trial]:
    for seed in range(12):
        given = problem("confusion_matrix", f"trial {seed}").given
        known = Cohort(given["cohort"].time, np.ones(len(given["cohort"]), bool), given["cohort"].group)
        arguments = {"time": known.time.astype(int), "high": known.group_index == 1, "t0": given["t0"]}
        yield arguments, matrix.from_patients(known, given["t0"])


def _subgroups() -> Iterator[Trial]:
    for seed in range(12):
        given = problem("prevalence", f"trial {seed}").given
        del given["sample_survival"]
        yield given, matrix.in_population(**given)


def _shift() -> Iterator[Trial]:
    for survival, m, p in np.random.default_rng(0).uniform(0.1, 0.9, (12, 3)).round(2).tolist():
        yield {"survival": survival, "m": m, "p": p}, matrix.shifted({"survival": survival}, m, p)


TRIALS = {
    "at_risk": _at_risk,
    "kaplan_meier": _kaplan_meier,
    "confusion_matrix": _confusion_matrix,
    "subgroups": _subgroups,
    "shift": _shift,
}


def mark_function(trials: str, function: Any) -> Mark:
    """Call `function` on every input of the named trials, and mark what it returns."""
    if is_blank(function):
        return BLANK
    if not callable(function):
        return Mark(
            "unreadable",
            f"This task needs your function, and was given {kind_of(function)}.\n"
            "Give check the function's name, with no brackets or quotes after it.",
        )
    cases = list(TRIALS[trials]())
    results = []
    for arguments, _ in cases:
        try:
            # Copies, so that a function that sorts in place does not change the inputs that are reported.
            results.append(function(*(x.copy() if isinstance(x, np.ndarray) else x for x in arguments.values())))
        except (Exception, SystemExit) as error:
            return _stopped(function, arguments, error)
    if all(result is None or result is ... for result in results):
        return Mark(
            "blank", f"{BLANK.message}\nThe function returns nothing so far. End it with return and the result."
        )

    failed, fits = [], None
    for (arguments, question), result in zip(cases, results, strict=True):
        try:
            given = _read(question, result)
        except InputError as error:
            return Mark("unreadable", f"Your function's result could not be read.\n{error}\n{_inputs(arguments)}")
        if question.first_wrong(given) is not None:
            failed.append((arguments, given))
        fitting = question.fitting(given)
        fits = fitting if fits is None else [name for name in fits if name in fitting]
    if not failed:
        return Mark("right", f"Right, on all {len(cases)} inputs that it was tried on.")
    arguments, given = failed[0]
    mark = diagnose(f"Your function is wrong on {len(failed)} of {len(cases)} inputs.", fits or [], [])
    returned = ", ".join(f"{typed.value:.4g}" for typed in given.values())
    return replace(mark, message=f"{mark.message}\nWork this one by hand. {_inputs(arguments)} It returned {returned}.")


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not (isinstance(value, int) and abs(value) > sys.float_info.max)


def _read(question: Blanks, result: Any) -> dict[str, Typed]:
    wanted = "one number" if len(question.asked) == 1 else f"{len(question.asked)} numbers: {', '.join(question.asked)}"
    if isinstance(result, np.ndarray):
        result = result.ravel().tolist()
    parts = result if isinstance(result, list | tuple) else [result]
    if len(parts) != len(question.asked) or not all(map(_is_number, parts)):
        raise InputError(f"It should return {wanted}. It returned {'nothing' if result is None else kind_of(result)}.")
    # Two decimals are enough to pass, and over many inputs too many for a wrong method to pass by luck.
    return {name: Typed(float(part), 2, "") for name, part in zip(question.asked, parts, strict=True)}


def _inputs(arguments: dict[str, Any]) -> str:
    shown = (f"{name} = {np.asarray(value).tolist()}" for name, value in arguments.items())
    return f"It was given {'; '.join(shown)}."


def _stopped(function: Callable[..., Any], arguments: dict[str, Any], error: BaseException) -> Mark:
    code = getattr(inspect.unwrap(function), "__code__", None)
    lines = [
        frame.line for frame in traceback.extract_tb(error.__traceback__) if code and frame.filename == code.co_filename
    ]
    where = (
        f"It stopped at this line: {lines[-1]}"
        if lines and lines[-1]
        else f"It must take {', '.join(arguments)}, in that order."
    )
    return Mark(
        "unreadable",
        f"Your function stopped with an error.\n{type(error).__name__}: {error!s:.300}\n{where}\n{_inputs(arguments)}",
    )
