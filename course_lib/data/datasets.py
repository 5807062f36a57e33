"""The cohorts that the lessons use. Their credits and licence are in files/CREDITS.md."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, Floats, InputError, number, probability, read_only
from course_lib.cohort import Cohort
from course_lib.data import simulate

PAPER_RATES = (0.205724, 0.316949)
FIVE_YEARS = 1826


def _risk_labels(high: Flags) -> NDArray[np.str_]:
    return np.where(high, "High-risk", "Low-risk")


@cache
def _records(name: str) -> NDArray[Any]:
    with (files(__package__) / "files" / f"{name}.csv").open(encoding="utf-8") as file:
        return read_only(np.genfromtxt(file, delimiter=",", names=True, dtype=None, encoding="utf-8"))


def aids() -> Cohort:
    """Months from AIDS diagnosis to death for 12 people with haemophilia (Ragni et al., 1990)."""
    return Cohort.parse("2 3+ 6 6 7+ 10 15+ 15 16 27 30 32", unit="months")


def smoking() -> Cohort:
    """Days until 10 people smoked again after a course to help them stop (McGready, 2009)."""
    return Cohort.parse("15 3+ 30+ 5 10+ 30+ 7 1 24+ 27", unit="days")


def paper_example(censored: bool = False) -> Cohort:
    """A reconstruction of the 800 simulated patients of Krstajic (arXiv:1611.01480), whose data are unpublished.

    Times are exponential, drawn so that the five-year counts are exactly those of the paper's Table 2.
    `censored=True` censors 30% as the paper does, at a random fraction of their own event time;
    those results are near the paper's, not equal to them.
    """
    rng = np.random.default_rng(7)

    def times(rate: float, events: int) -> Floats:
        # One draw from each of 400 slices of the distribution, `events` of them before five years.
        risk = 1 - np.exp(-5 * rate)
        edges = np.append(np.linspace(0, risk, events + 1), np.linspace(risk, 1, 400 - events + 1)[1:])
        return rng.permutation(-np.log1p(-rng.uniform(edges[:-1], edges[1:])) / rate)

    time = np.concatenate([times(PAPER_RATES[0], 257), times(PAPER_RATES[1], 318)])
    cohort = Cohort(time, np.ones(800, bool), _risk_labels(np.arange(800) >= 400), unit="years")
    return simulate.censor(cohort, 0.3, "before_event") if censored else cohort


def nwtco(sample: str | float = "full", seed: int = 0) -> Cohort:
    """Days to relapse for 4,028 children with Wilms tumour. High-risk is unfavourable central histology.

    `sample="case_cohort"` keeps the study's own subcohort plus every child who relapsed. A number keeps
    every child who relapsed and that share of the rest, drawn at random.
    """
    data = _records("nwtco")
    if sample == "case_cohort":
        data = data[(data["event"] == 1) | (data["in_subcohort"] == 1)]
    elif not isinstance(sample, str):
        drawn = np.random.default_rng(seed).random(len(data)) < probability(sample, "sample")
        data = data[(data["event"] == 1) | drawn]
    elif sample != "full":
        raise InputError(f"sample={sample!r} is unknown. Choose 'full', 'case_cohort' or a share from 0 to 1.")
    return Cohort(data["time"], data["event"], _risk_labels(data["histology_central"] == "unfavourable"), unit="days")


def rotterdam(cut: float = 0.95) -> Cohort:
    """Days to recurrence or death for the 1,546 node-positive women of the Rotterdam tumour bank.

    The score is this course's own index, from a Cox model of these women; high-risk is above `cut`:
    0.23 × [size > 20 mm] + 0.27 × [size > 50 mm] + 0.43 × ln(nodes) + 0.23 × [grade 3].
    """
    return _breast_cancer("rotterdam", cut)


def gbsg(cut: float = 0.95) -> Cohort:
    """The same outcome and score as `rotterdam`, for 686 women in a German Breast Cancer Study Group trial."""
    return _breast_cancer("gbsg", cut)


def _breast_cancer(name: str, cut: float) -> Cohort:
    data = _records(name)
    data = data[data["nodes"] > 0]
    size = 0.23 * (data["size"] != "<=20") + 0.27 * (data["size"] == ">50")
    score = size + 0.43 * np.log(data["nodes"]) + 0.23 * (data["grade"] == 3)
    return Cohort(data["time"], data["event"], _risk_labels(score > number(cut, "cut")), score, unit="days")
