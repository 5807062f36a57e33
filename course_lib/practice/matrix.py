"""Questions about the confusion matrix at T0, and about carrying it to a population (lessons 6 to 10)."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from course_lib.checks import InputError, probability
from course_lib.cohort import Cohort
from course_lib.practice.blanks import Blanks, Values, values
from course_lib.practice.mark import Mark
from course_lib.practice.table import methods
from course_lib.practice.typed import Form
from course_lib.stats.confusion import confusion_matrix
from course_lib.stats.risk_table import TIE, before, by, risk_table, rows_up_to
from course_lib.stats.uncertainty import ratio

CELLS = ("TP", "FP", "FN", "TN")
RATES = ("sensitivity", "specificity", "PPV", "NPV")
LOW, HIGH = "low-risk survival", "high-risk survival"
PER = 1000
# Two decimals can wipe out a small cell. A result further off than this is not accepted as rounding.
MAX_DRIFT = 0.03

_FORMS: dict[str, Form] = dict.fromkeys(CELLS, "people")
Cells = tuple[float, float, float, float]


def _two(value: float) -> float:
    return round(value + 1e-9, 2)


def measures(tp: float, fp: float, fn: float, tn: float, r: Callable[[float], float] = float) -> dict[str, float]:
    """Everything that four cells give. `r` rounds the values that later ones are made from."""
    ppv, npv, everyone = ratio(tp, tp + fp), ratio(tn, tn + fn), tp + fp + fn + tn
    return {
        **dict(zip(CELLS, (tp, fp, fn, tn), strict=True)),
        "prevalence": ratio(tp + fn, everyone),
        "sensitivity": ratio(tp, tp + fn),
        "specificity": ratio(tn, tn + fp),
        "PPV": ppv,
        "NPV": npv,
        LOW: npv,
        HIGH: 1 - ppv,
        "gap": r(npv) - r(1 - ppv),
        "high-risk share": ratio(tp + fp, everyone),
    }


def _worked(exact: Cells, *rounded: Cells) -> Values:
    routes = values(*(measures(*cells, r) for cells in (exact, *rounded) for r in (float, _two)))
    for name, (first, *others) in routes.items():
        limit = min(MAX_DRIFT * sum(exact), first / 3) if name in CELLS else MAX_DRIFT
        if name in CELLS and sum(exact) >= 100:
            others.append(round(first))
        routes[name] = (first, *dict.fromkeys(other for other in others if abs(other - first) <= limit))
    return routes


def _misreadings(right: Values, asked: Sequence[str]) -> list[tuple[str, Values]]:
    """The mistakes that can be made with the four cells already counted correctly."""
    tp, fp, fn, tn = (right[name][0] for name in CELLS)
    everyone, swapped = tp + fp + fn + tn, _worked((tp, fn, fp, tn))

    def taken(*names: str) -> Values:
        # Exchanging FP with FN exchanges sensitivity with PPV, and specificity with NPV.
        return {name: swapped[name] for name in names}

    wrong = [
        ("sensitivity_for_ppv", taken("PPV", HIGH) | values({"gap": right[LOW][0] - swapped[HIGH][0]})),
        ("sensitivity_for_ppv", taken("NPV", LOW) | values({"gap": swapped[LOW][0] - right[HIGH][0]})),
        ("sensitivity_for_ppv", taken("PPV", "NPV", LOW, HIGH, "gap")),
        ("risk_for_survival", values({LOW: 1 - right[LOW][0], HIGH: right["PPV"][0], "gap": -right["gap"][0]})),
        ("risk_for_survival", {HIGH: right["PPV"]} | values({"gap": right[LOW][0] - right["PPV"][0]})),
    ]
    if set(asked) & set(CELLS):
        wrong += [("fp_fn_swapped", swapped), ("fp_fn_swapped", taken("FP", "FN"))]
    if {"sensitivity", "specificity"} & set(asked):
        over_all = {"sensitivity": tp, "specificity": tn, "PPV": tp, "NPV": tn}
        wrong += [
            ("sensitivity_for_ppv", taken(*RATES)),
            ("ppv_for_sensitivity", taken("sensitivity")),
            ("ppv_for_sensitivity", taken("sensitivity", "specificity")),
            (
                "sensitivity_specificity_swapped",
                {"sensitivity": right["specificity"], "specificity": right["sensitivity"]},
            ),
            ("divided_by_everyone", values({name: cell / everyone for name, cell in over_all.items()})),
        ]
        if not {"PPV", "NPV"} & set(asked):
            wrong = [
                (name, changed)
                for name, changed in wrong
                if name != "sensitivity_for_ppv" or "sensitivity" not in changed
            ]
    # A method that changes nothing that is asked for is not a mistake in this question.
    return [(name, changed) for name, changed in wrong if set(changed) & set(asked)]


def from_cells(cells: Sequence[float], asked: Sequence[str]) -> Blanks:
    """Measures from a matrix that is given, as TP, FP, FN and TN."""
    tp, fp, fn, tn = cells
    right = _worked((tp, fp, fn, tn))
    return Blanks(
        right, [*_misreadings(right, asked), ("survivors_as_positive", _worked((fp, tp, tn, fn)))], asked, _FORMS
    )


def from_patients(cohort: Cohort, t0: float, asked: Sequence[str] = CELLS) -> Blanks:
    """The matrix at T0 and its measures, from the patients' times. Each group is split by its own curve."""
    matrix = confusion_matrix(cohort, t0)
    tp, fp, fn, tn = matrix.tp, matrix.fp, matrix.fn, matrix.tn
    high = cohort.group_index == 1
    positive = cohort.event & by(cohort.time, t0)
    unknown = ~cohort.event & before(cohort.time, t0)

    def counted(positive: Any, kept: Any = True) -> Values:
        tp, fp, fn, tn = (np.sum(row & column & kept) for row in (high, ~high) for column in (positive, ~positive))
        return _worked((tp, fp, fn, tn))

    def split(low: float, high: float) -> Cells:
        return (
            matrix.high.size * (1 - high),
            matrix.high.size * high,
            matrix.low.size * (1 - low),
            matrix.low.size * low,
        )

    rounded = []
    if unknown.any():
        lows, highs = (
            {
                each
                for value in methods(group)[0].routes(int(rows_up_to(risk_table(group).time, t0)))
                for each in (value, _two(value))
            }
            for group in cohort.groups.values()
        )
        rounded = [split(low, high) for low in lows for high in highs]
    right = _worked((tp, fp, fn, tn), *rounded)
    wrong = [*_misreadings(right, asked), ("survivors_as_positive", _worked((fp, tp, tn, fn)))]
    at_t0 = positive & ~before(cohort.time, t0)
    if at_t0.any() and t0 > 0:
        early = confusion_matrix(cohort, t0 * (1 - 10 * TIE))
        wrong.append(("event_at_t0_negative", _worked((early.tp, early.fp, early.fn, early.tn))))
    wrong.append(("late_event_positive", counted(cohort.event)))
    if unknown.any():
        wrong += [
            ("unknown_dropped", counted(positive, ~unknown)),
            ("unknown_as_negative", counted(positive)),
            ("unknown_as_positive", counted(positive | unknown)),
        ]
    return Blanks(right, wrong, asked, _FORMS)


def in_population(
    sensitivity: float,
    specificity: float,
    population_survival: float,
    sample_survival: float | None = None,
    asked: Sequence[str] = (LOW, HIGH),
) -> Blanks:
    """The matrix for 1,000 people of a population, and its measures."""

    def cells(sensitivity: float, specificity: float, survival: float, r: Callable[[float], float] = float) -> Cells:
        prevalence = 1 - survival
        shares = (
            sensitivity * prevalence,
            (1 - specificity) * survival,
            (1 - sensitivity) * prevalence,
            specificity * survival,
        )
        tp, fp, fn, tn = (round(PER * r(share), 9) for share in shares)
        return tp, fp, fn, tn

    def worked(sensitivity: float, specificity: float, survival: float) -> Values:
        routes = _worked(
            cells(sensitivity, specificity, survival),
            cells(_two(sensitivity), _two(specificity), survival),
            cells(_two(sensitivity), _two(specificity), _two(survival)),
            cells(sensitivity, specificity, survival, _two),
        )
        return routes | {name: (routes[name][0], round(routes[name][0])) for name in CELLS}

    right = worked(sensitivity, specificity, population_survival)
    wrong = [
        *_misreadings(right, asked),
        ("survival_as_prevalence", worked(sensitivity, specificity, 1 - population_survival)),
        ("sensitivity_specificity_swapped", worked(specificity, sensitivity, population_survival)),
    ]
    if sample_survival is not None:
        wrong.append(("sample_rate_used", worked(sensitivity, specificity, sample_survival)))
    return Blanks(right, wrong, asked, _FORMS)


def shifted(groups: dict[str, float], sample_survival: float, population_survival: float) -> Blanks:
    """Each group's survival, moved from the sample's rate to the population's by one shift in the odds."""

    def odds(share: float) -> float:
        return share / (1 - share)

    def moved(start: float, end: float) -> Values:
        def route(r: Callable[[float], float]) -> dict[str, float]:
            factor = r(r(odds(end)) / r(odds(start)))
            return {name: 1 - 1 / (1 + r(r(odds(survival)) * factor)) for name, survival in groups.items()}

        return values(route(float), route(_two))

    m, p = sample_survival, population_survival
    # Odds of 2 or more are read as a percentage, like any bare number given for a share.
    new_odds = {name: odds(survival) * odds(p) / odds(m) for name, survival in groups.items()}
    wrong = [
        ("sample_rate_used", values(groups)),
        ("survival_as_prevalence", moved(m, 1 - p)),
        ("shifted_by_difference", values({name: survival + p - m for name, survival in groups.items()})),
        ("odds_for_share", values(new_odds, {name: value / 100 for name, value in new_odds.items()})),
        ("scaled_by_ratio", values({name: survival * p / m for name, survival in groups.items()})),
    ]
    return Blanks(moved(m, p), wrong, list(groups), {})


def mark_confusion_matrix(cohort: Cohort, t0: float, answer: Any) -> Mark:
    """Mark TP, FP, FN and TN at T0, and any of sensitivity, specificity, PPV and NPV that are given too.

    >>> cohort = Cohort([1, 5, 9, 3, 4, 8, 9], [1] * 7, group=["high"] * 3 + ["low"] * 4)
    >>> mark_confusion_matrix(cohort, 5, {"TP": 2, "FP": 2, "FN": 1, "TN": 2}).mistake
    'fp_fn_swapped'
    """
    everything = from_patients(cohort, t0, (*CELLS, *RATES))
    return Blanks(everything.right, everything.wrong, CELLS, _FORMS).mark(answer)


def mark_prevalence(
    answer: Any,
    *,
    sensitivity: float,
    specificity: float,
    population_survival: float,
    sample_survival: float | None = None,
) -> Mark:
    """Mark the two groups' survival in a population, and any of prevalence, PPV, NPV and gap given too.

    >>> answer = {"low-risk survival": 0.5, "high-risk survival": 0.06}
    >>> mark_prevalence(answer, sensitivity=0.8, specificity=0.8, population_survival=0.8).mistake
    'survival_as_prevalence'
    """
    question = in_population(
        probability(sensitivity, "sensitivity"),
        probability(specificity, "specificity"),
        probability(population_survival, "population_survival"),
        None if sample_survival is None else probability(sample_survival, "sample_survival"),
    )
    if any(math.isnan(question.right[name][0]) for name in question.asked):
        raise InputError("With these rates one predicted group holds nobody, so it has no survival. Change a rate.")
    return question.mark(answer)
