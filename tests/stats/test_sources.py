"""The tables printed in the lecture and the paper, and the two real validations."""

from fractions import Fraction as F

import pytest
from pytest import approx

import course_lib as cl
from course_lib.display import decimal

RATES = [0.1, 0.2, 0.28125, 0.5, 0.7, 0.9]


def test_aids_table():
    steps = cl.kaplan_meier(cl.datasets.aids()).working
    assert [(s.time, s.at_risk, s.events) for s in steps] == [
        (2, 12, 1),
        (6, 10, 2),
        (10, 7, 1),
        (15, 6, 1),
        (16, 4, 1),
        (27, 3, 1),
        (30, 2, 1),
        (32, 1, 1),
    ]
    assert [s.survival for s in steps] == [
        F(11, 12),
        F(11, 15),
        F(22, 35),
        F(11, 21),
        F(11, 28),
        F(11, 42),
        F(11, 84),
        0,
    ]
    printed = ["0.92", "0.74", "0.64", "0.52", "0.39", "0.26", "0.13", "0.00"]
    # The lecture carries rounded values into these two rows.
    assert [s.time for s, p in zip(steps, printed, strict=True) if decimal(float(s.survival), 2) != p] == [6, 10]


def test_smoking_table():
    steps = cl.kaplan_meier(cl.datasets.smoking()).working
    assert {s.time: s.survival for s in steps} == {1: F(9, 10), 5: F(63, 80), 7: F(27, 40), 15: F(27, 50), 27: F(9, 25)}
    assert [decimal(float(s.survival), 2) for s in steps] == ["0.90", "0.79", "0.68", "0.54", "0.36"]


def test_table_2():
    matrix = cl.confusion_matrix(cl.datasets.paper_example(), 5)
    assert (matrix.tn, matrix.fn, matrix.fp, matrix.tp) == (143, 257, 82, 318)


def test_table_3():
    results = [cl.subgroup_survival(318 / 575, 143 / 225, rate) for rate in RATES]
    assert [round(r.low_risk, 4) for r in results] == [0.1364, 0.2623, 0.3575, 0.5871, 0.7684, 0.9275]
    assert [round(r.high_risk, 4) for r in results] == [0.0682, 0.1414, 0.205, 0.3972, 0.6059, 0.8557]


def test_table_4():
    results = [cl.subgroup_survival(0.5706, 0.6374, rate) for rate in RATES]
    assert [r.low_risk for r in results] == approx([0.1416, 0.2707, 0.3675, 0.5975, 0.776, 0.9304], abs=1e-4)
    assert [r.high_risk for r in results] == approx([0.0659, 0.1371, 0.1991, 0.3885, 0.5972, 0.8512], abs=1e-4)


@pytest.mark.parametrize(
    ("sensitivity", "specificity", "population", "sample", "gaps"),
    [
        (0.9, 0.5, 0.2, 0.4, [0.4336, 0.499]),
        (0.9, 0.5, 0.5, 0.1, [0.4762, 0.299]),
        (0.6, 0.6, 0.1, 0.3, [0.0739, 0.1691]),
        (0.6, 0.6, 0.4, 0.25, [0.1923, 0.1515]),
        (0.7, 0.7, 0.15, 0.35, [0.2214, 0.3693]),
        (0.7, 0.7, 0.45, 0.25, [0.3966, 0.3125]),
        (0.5, 0.9, 0.25, 0.45, [0.3125, 0.455]),
        (0.5, 0.9, 0.55, 0.35, [0.4911, 0.395]),
    ],
)
def test_table_5(sensitivity, specificity, population, sample, gaps):
    assert [
        round(cl.subgroup_survival(sensitivity, specificity, p).difference, 4) for p in (population, sample)
    ] == gaps


def at_five_years(cohort):
    return [round(cl.kaplan_meier(part).survival_at(1826), 4) for part in (*cohort.groups.values(), cohort)]


def test_wilms_tumour():
    full, sample = cl.datasets.nwtco(), cl.datasets.nwtco("case_cohort")
    assert (len(full), len(sample)) == (4028, 1154)
    assert at_five_years(full) == [0.8903, 0.5643, 0.8529]
    assert at_five_years(sample)[:2] == [0.5742, 0.1973]
    five, one = (cl.adjusted_survival(sample, t, cl.kaplan_meier(full).survival_at(t)) for t in (1826, 365))
    assert [*five.low_risk, *five.high_risk] == approx([0.8889, 0.882, 0.895, 0.5933, 0.520, 0.663], abs=5e-4)
    assert [*one.high_risk] == approx([0.779, 0.739, 0.814], abs=5e-4)
    assert [five.implied_high_risk_share, one.implied_high_risk_share] == approx([0.122, 0.156], abs=5e-4)


def test_breast_cancer():
    assert at_five_years(cl.datasets.rotterdam()) == [0.5872, 0.2663, 0.4399]
    assert at_five_years(cl.datasets.gbsg()) == [0.5838, 0.2852, 0.4916]
    result = cl.adjusted_survival(cl.datasets.gbsg(), 1826, 0.4399)
    assert [result.low_risk.estimate, result.high_risk.estimate] == approx([0.5336, 0.2454], abs=1e-4)
    assert [*result.difference, result.implied_high_risk_share] == approx([0.288, 0.200, 0.377, 0.325], abs=5e-4)
    limits = [*result.matrix.sensitivity_interval, *result.matrix.specificity_interval]
    assert limits == approx([0.3815, 0.4958, 0.7650, 0.8623], abs=5e-5)
