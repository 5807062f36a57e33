"""Mistakes that show in the times and values alone, with no other column to compare."""

import numpy as np
import pytest

import course_lib as cl

DEATHS = np.linspace(1, 300, 300)


def report(cohort, *horizons):
    return cl.validation_report(cohort, horizons)


def test_a_status_that_covers_only_thirty_days():
    cohort = cl.Cohort(DEATHS, DEATHS <= 30, unit="days")
    assert "stop suddenly at 30 days, although 270 patients were followed" in report(cohort, 30).cautions[0]
    assert "Do not quote" not in str(report(cohort, 30))
    both = report(cohort, 30, 90, 180)
    assert len(both.cautions) == 1
    assert "Survival at 30 days: 90.0%" in str(both) and "- Survival at 90 days.\n" in str(both)
    assert "Do not quote" in str(report(cohort))


@pytest.mark.parametrize("events", [30, 300, 3000])
def test_events_that_thin_out_are_a_cure(events):
    times = -np.log(1 - (np.arange(events) + 0.5) / events)
    assert report(cl.Cohort([*times, *[50] * 3 * events], [1] * events + [0] * 3 * events)).cautions == []


def test_a_group_with_no_early_events():
    responded = (DEATHS > 40) & (DEATHS % 2 == 0)
    found = report(cl.Cohort(DEATHS, np.ones(300), np.where(responded, "Response", "None"))).cautions
    assert found[0].startswith("Nobody in 'Response' had the event before 42, although")
    assert report(cl.Cohort(DEATHS, np.ones(300), np.where(DEATHS % 2, "A", "B"))).cautions == []


def test_a_slope_that_a_few_patients_decide():
    sizes = 1 + DEATHS * 37 % 101 / 10
    assert report(cl.Cohort(DEATHS, np.ones(300), covariates={"Size": sizes})).cautions == []
    sizes[:4] = 60, 70, 80, 90
    found = report(cl.Cohort(DEATHS, np.ones(300), covariates={"Size": sizes})).cautions
    assert found[0].startswith("The hazard ratio for 'Size' depends mainly on 4 patients")
