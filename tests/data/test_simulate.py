import numpy as np
import pytest
from pytest import approx

import course_lib as cl


def five_years(cohort):
    return cl.kaplan_meier(cohort).survival_at(5)


def test_one_group_has_the_survival_asked_for():
    assert five_years(cl.simulate.one_group(50_000, survival=0.3)) == approx(0.3, abs=0.01)


def test_a_trial_has_the_hazard_ratio_asked_for():
    assert cl.hazard_ratio(cl.simulate.trial(50_000, 0.6)).estimate == approx(0.6, abs=0.02)


def test_informative_censoring_moves_the_estimate_and_not_the_truth():
    runs = [cl.simulate.informative_censoring(20_000, link) for link in (-1, 0, 1)]
    assert [np.mean(true_time > 5) for _, true_time in runs] == approx([0.5] * 3, abs=0.015)
    healthy_leave, chance, sick_leave = (five_years(cohort) for cohort, _ in runs)
    assert healthy_leave < 0.4 and chance == approx(0.5, abs=0.015) and sick_leave > 0.6


@pytest.mark.parametrize(("kind", "limit"), [("independent", 0.3575), ("before_event", 0.4369)])
def test_the_papers_censoring_is_informative(kind, limit):
    cohort = cl.simulate.censor(cl.simulate.one_group(200_000, 0.3575, 0, seed=1), 0.3, kind)
    assert 1 - cohort.event.mean() == approx(0.3, abs=0.001)
    assert five_years(cohort) == approx(limit, abs=0.005)


def test_censoring_the_low_risk_group_alone():
    low, high = cl.simulate.censor(cl.datasets.paper_example(), 0.5, "low_risk_only").groups.values()
    assert (low.n_events, high.n_events) == (200, 400)


@pytest.mark.parametrize("n", [0, 2.5, 10**9])
def test_a_size_out_of_range_is_refused(n):
    with pytest.raises(ValueError, match="whole number from 1"):
        cl.simulate.one_group(n)


@pytest.mark.parametrize(
    "field", [{"select_on": "outcome"}, {"keep": 25}, {"high_risk_share": 80}, {"stated_survival": 65}]
)
def test_a_design_checks_its_fields(field):
    with pytest.raises(ValueError, match=next(iter(field))):
        cl.simulate.Design("Mine", **field)


def test_censoring_a_group_needs_groups():
    with pytest.raises(ValueError, match="two groups"):
        cl.simulate.censor(cl.Cohort([1, 2], [1, 1]), 0.5, "low_risk_only")
