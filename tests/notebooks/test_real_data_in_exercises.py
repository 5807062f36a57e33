"""What the exercises of lessons 12 and 14 quote from real or simulated cohorts."""

import numpy as np
from pytest import approx

import course_lib as cl
from course_lib.display import decimal, interval, percent
from tools.notebook import ROOT


def text(lesson):
    return next((ROOT / "solutions" / "source").glob(f"{lesson}_*.py")).read_text("utf-8")


def test_the_german_table_is_a_fit_to_the_german_women():
    data = cl.datasets.records("gbsg")
    nodes = data["nodes"]
    terms = [data["hormon"], data["size_mm"] / 10, (nodes > 3) & (nodes < 10), nodes >= 10, data["grade"] == 3]
    fit = cl.cox(cl.Cohort(data["time"], data["event"], covariates=dict(zip("abcde", np.array(terms), strict=True))))
    for ratio, lower, upper in zip(fit.estimate, fit.lower, fit.upper, strict=True):
        assert f"| {decimal(ratio, 2)} | {interval(lower, upper, 2)} |" in text(12)


def test_the_drawn_curve_loses_four_in_ten_early_and_late():
    patients = eval(next(line for line in text(12).splitlines() if "one_group" in line).strip(" ,"))
    at_risk = cl.kaplan_meier(patients).at_risk([0, 2, 6, 8])
    assert 1 - at_risk[1::2] / at_risk[::2] == approx(0.4, abs=0.049)


def test_the_three_shares_in_mgus():
    people = cl.datasets.mgus2()
    free = cl.kaplan_meier(people.combine_events()).survival_at
    progressed = cl.cumulative_incidence(people).incidence_at(200)
    assert f"{percent(free(100))} at 100 months and {percent(free(200), 1)} at 200" in text(14)
    assert f"progression is {percent(progressed)}" in text(14)
    assert f"about {percent(1 - free(200) - progressed)} died first" in text(14)
