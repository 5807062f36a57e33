"""Fresh problems from a seed. Each is redrawn until the right method and every wrong one give different answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from numbers import Integral
from random import Random
from typing import Any

import numpy as np

from course_lib.checks import InputError
from course_lib.cohort import Cohort
from course_lib.display import Table, decimal, percent
from course_lib.practice import matrix
from course_lib.practice.blanks import Blanks
from course_lib.practice.mark import Mark
from course_lib.practice.matrix import CELLS, HIGH, LOW, PER, RATES
from course_lib.practice.table import mark_kaplan_meier, methods
from course_lib.stats.kaplan_meier import kaplan_meier

# Rounding a factor and its product moves an answer by up to 0.01, and marking allows as much again.
GAP = 0.021

_STUDIES = [
    ("weeks", "from joining a course to stop smoking until they smoked again"),
    ("months", "from a transplant until the graft failed"),
    ("months", "from the start of chemotherapy until the tumour grew"),
    ("days", "from leaving hospital until they were readmitted"),
    ("weeks", "from starting a new drug until their next seizure"),
    ("months", "from a hip replacement until their first fall"),
]


@dataclass(frozen=True, repr=False)
class Problem:
    """A problem with its marking and its working.

    `given` holds its inputs under the names that the marking functions use. `blanks` are the labels to fill in.
    """

    kind: str
    story: str
    data: tuple[str, ...]
    task: str
    given: dict[str, Any]
    blanks: tuple[str, ...]
    hints: tuple[str, ...]
    working: Table
    mark: Callable[[Any], Mark]

    def __repr__(self) -> str:
        return "\n".join([self.story, *self.data, self.task])


def _kaplan_meier(rng: Random) -> Problem | None:
    # One pair of tied events, one event tied with a censoring, and lone events and censorings around them.
    pattern = [(2, 0), (1, 1), (0, 1), (1, 0), *rng.choices([(1, 0), (0, 1)], k=rng.randint(0, 3))]
    rng.shuffle(pattern)
    pattern = [(1, 0), *pattern, rng.choice([(1, 0), (0, 1)])] if rng.random() < 0.5 else [*pattern, (1, 0), (0, 1)]
    times = sorted(rng.sample(range(1, 25), len(pattern)))
    patients = [(t, event) for t, (d, c) in zip(times, pattern, strict=True) for event in [1] * d + [0] * c]
    unit, clock = rng.choice(_STUDIES)
    cohort = Cohort([t for t, _ in patients], [event for _, event in patients], unit=unit)
    if not _tables_differ(cohort):
        return None
    rng.shuffle(patients)
    listed = ", ".join(f"{t}{'' if event else '+'}" for t, event in sorted(patients, key=lambda patient: patient[0]))
    return Problem(
        "kaplan_meier",
        f"For {len(cohort)} patients, these are the {unit} {clock}. A plus marks a censored time.",
        (listed,),
        "Find the Kaplan-Meier estimate Ŝ(t) at each time where the curve steps down, to two decimals.",
        {"cohort": cohort},
        tuple(map(str, times)),
        (
            "For each event time, write down N(t), those followed for t or longer, and E(t), the events at t.",
            "Start from 1. At each event time, multiply by (N − E)/N.",
            "Tied events make one row. A patient censored at an event time is still at risk then.",
        ),
        kaplan_meier(cohort).working.summary(),
        partial(mark_kaplan_meier, cohort),
    )


def _tables_differ(cohort: Cohort) -> bool:
    right, wrong = methods(cohort)
    steps = np.flatnonzero(right.factors < 1)
    for (first, one), (second, other) in combinations([("", right), *wrong], 2):
        gap = np.abs(one.values - other.values)[steps + 1]
        if one.writes == other.writes == "product":
            # Marking follows on from the learner's previous row, so the difference must arise within one step.
            earlier = np.append(0, steps[:-1] + 1)
            tops, bottoms = (np.multiply.reduceat(m.factors[: steps[-1] + 1], earlier) for m in (one, other))
            gap = np.minimum(gap, np.minimum(one.values, other.values)[earlier] * np.abs(tops - bottoms))
        if first != second and gap.max() < GAP:
            return False
    return True


def _line(name: str, sum_: str, value: float) -> list[str]:
    return [name, sum_, f"{value:g}" if name in CELLS else decimal(value)]


def _confusion_matrix(rng: Random) -> Problem | None:
    t0 = rng.choice([6, 12, 18, 24])
    tp, fp, fn, tn = rng.randint(4, 8), rng.randint(1, 4), rng.randint(1, 4), rng.randint(4, 8)

    def group(positive: int, negative: int, at_t0: bool) -> list[tuple[int, bool]]:
        early = [(t0 if at_t0 and not place else rng.randint(1, t0 - 1), True) for place in range(positive)]
        late = [(rng.randint(t0 + 1, 2 * t0 + 6), rng.random() < 0.5) for _ in range(negative)]
        return sorted(early + late)

    in_high, in_low = rng.choice([(True, False), (False, True), (True, True)])
    patients = group(tp, fp, in_high) + group(fn, tn, in_low)
    labels = ["High-risk"] * (tp + fp) + ["Low-risk"] * (fn + tn)
    time, event = zip(*patients, strict=True)
    cohort = Cohort(time, event, labels, unit="months")
    question = matrix.from_patients(cohort, t0, (*CELLS, *RATES))
    if all(event) or not question.tells_apart(GAP):
        return None
    value = {name: routes[0] for name, routes in question.right.items()}
    sums = {
        "TP": f"high-risk, event by month {t0}",
        "FP": f"high-risk, event-free at month {t0}",
        "FN": f"low-risk, event by month {t0}",
        "TN": f"low-risk, event-free at month {t0}",
        "sensitivity": f"TP/(TP + FN) = {tp}/{tp + fn}",
        "specificity": f"TN/(TN + FP) = {tn}/{tn + fp}",
        "PPV": f"TP/(TP + FP) = {tp}/{tp + fp}",
        "NPV": f"TN/(TN + FN) = {tn}/{tn + fn}",
    }
    return _with_blanks(
        "confusion_matrix",
        f"A test called each of {len(cohort)} patients low-risk or high-risk. These are the months until they "
        "relapsed. A plus marks a censored time.",
        tuple(f"{label}: {part.series().replace(' ', ', ')}" for label, part in cohort.groups.items()),
        f"Count the confusion matrix at T₀ = {t0} months. Then find the four measures, to two decimals.",
        {"cohort": cohort, "t0": t0},
        (
            "Positive means an event at or before T₀. Everyone followed beyond T₀ is negative, whatever came later.",
            "The high-risk group divides into TP and FP. The low-risk group divides into FN and TN.",
            "Sensitivity and specificity divide by an outcome's total. PPV and NPV divide by a predicted group's.",
        ),
        question,
        [_line(name, text, value[name]) for name, text in sums.items()],
    )


def _prevalence(rng: Random) -> Problem | None:
    sensitivity, specificity = (rng.randrange(60, 100, 5) / 100 for _ in range(2))
    population, sample = rng.randrange(20, 100, 10) / 100, rng.randrange(20, 85, 5) / 100
    given = {
        "sensitivity": sensitivity,
        "specificity": specificity,
        "population_survival": population,
        "sample_survival": sample,
    }
    question = matrix.in_population(
        sensitivity, specificity, population, sample, ("prevalence", "PPV", "NPV", LOW, HIGH)
    )
    value = {name: routes[0] for name, routes in question.right.items()}
    tp, fp, fn, tn = (round(value[name]) for name in CELLS)
    # Where a cell is small, rounding it to two decimals would move the answer too far.
    if not question.tells_apart(GAP) or min(tp + fp, tn + fn) < PER / 4:
        return None
    years = rng.choice([2, 3, 5, 10])
    sums = {
        "prevalence": f"1 − {population:g}, so {tp + fn} of {PER:,} have the event",
        "TP": f"{sensitivity:g} × {tp + fn}",
        "FN": f"{tp + fn} − {tp}",
        "TN": f"{specificity:g} × {tn + fp}",
        "FP": f"{tn + fp} − {tn}",
        "PPV": f"TP/(TP + FP) = {tp}/{tp + fp}",
        "NPV": f"TN/(TN + FN) = {tn}/{tn + fn}",
        LOW: "NPV",
        HIGH: f"1 − PPV = {fp}/{tp + fp}",
    }
    return _with_blanks(
        "prevalence",
        f"A test for death within {years} years was validated in a sample chosen by outcome. "
        "Assume that its sensitivity and specificity hold in the population too.",
        (
            f"Sensitivity {percent(sensitivity)}, specificity {percent(specificity)}",
            f"Survival at {years} years: {percent(sample)} in the sample, {percent(population)} in the population",
        ),
        f"For the population, find the prevalence, the PPV, the NPV and each group's survival at {years} years, "
        "to two decimals.",
        given,
        (
            "Imagine 1,000 people from the population. How many have the event by T₀, and how many do not?",
            "Sensitivity divides those with the event into TP and FN. Specificity divides the rest into TN and FP.",
            "A group's survival is the share of that group who are event-free at T₀.",
        ),
        question,
        [_line(name, text, value[name]) for name, text in sums.items()],
    )


def _with_blanks(
    kind: str,
    story: str,
    data: tuple[str, ...],
    task: str,
    given: dict[str, Any],
    hints: tuple[str, ...],
    question: Blanks,
    lines: list[list[str]],
) -> Problem:
    working = Table("Working", ["Quantity", "How", "Value"], lines)
    return Problem(kind, story, data, task, given, tuple(question.asked), hints, working, question.mark)


KINDS = {"kaplan_meier": "Kaplan-Meier", "confusion_matrix": "Confusion matrix", "prevalence": "Prevalence"}
_DRAW = {"kaplan_meier": _kaplan_meier, "confusion_matrix": _confusion_matrix, "prevalence": _prevalence}


def problem(kind: str, seed: int | str) -> Problem:
    """A problem of the kind "kaplan_meier", "confusion_matrix" or "prevalence". The same seed gives the same one.

    >>> problem("prevalence", seed=1).mark({}).message
    'This is not answered yet.'
    """
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"kind={kind!r:.40} is unknown. Choose from {', '.join(KINDS)}.")
    if not isinstance(seed, Integral | str):
        raise InputError(f"seed must be a whole number or a word, not {seed!r:.40}.")
    rng = Random(f"{kind} {seed}")
    while (drawn := _DRAW[kind](rng)) is None:
        pass
    return drawn
