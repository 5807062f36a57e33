import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

import course_lib as cl

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
horizons = st.integers(0, 11)


@st.composite
def patients(draw, censored=True):
    """Rows of time, event, group and score, with many ties. Both groups are followed to 12."""
    row = st.tuples(st.integers(0, 12), st.integers(0 if censored else 1, 1), st.integers(0, 1), st.integers(0, 4))
    return np.array(draw(st.lists(row, min_size=4, max_size=30)) + [(12, 1, 0, 0), (12, 1, 1, 1)])


def everything(cohort, t0):
    km, matrix = cl.kaplan_meier(cohort), cl.confusion_matrix(cohort, t0)
    values = [*km.survival, *km.lower, matrix.tp, matrix.tn, *cl.adjusted_survival(cohort, t0, 0.3, 0.01).difference]
    for estimate in (
        lambda: cl.log_rank(cohort).statistic,
        lambda: cl.hazard_ratio(cohort).estimate,
        lambda: cl.roc_curve(cohort, t0).auc,
    ):
        try:
            values.append(estimate())
        except cl.InputError:
            values.append(np.nan)
    return values


@seeded
@given(patients(censored=False), horizons)
def test_without_censoring_kaplan_meier_is_the_naive_estimate_and_a_predictive_value(rows, t0):
    cohort = cl.Cohort(*rows.T)
    naive = [np.mean(rows[rows[:, 2] == group, 0] > t0) for group in (0, 1)]
    matrix = cl.confusion_matrix(cohort, t0)
    assert [cl.kaplan_meier(group).survival_at(t0) for group in cohort.groups.values()] == approx(naive)
    assert [matrix.npv, 1 - matrix.ppv] == approx(naive)


@seeded
@given(patients(), horizons)
def test_at_the_samples_own_rate_adjusting_changes_nothing(rows, t0):
    cohort = cl.Cohort(*rows.T)
    matrix = cl.confusion_matrix(cohort, t0)
    assume(0 < matrix.sample_survival < 1)
    result = cl.adjusted_survival(cohort, t0, matrix.sample_survival)
    assert [result.low_risk.estimate, result.high_risk.estimate] == approx([matrix.low.survival, matrix.high.survival])


@seeded
@given(patients(), horizons, st.sampled_from([1 / 365.25, 0.1, 30.4375, 86400]), st.randoms())
def test_the_order_of_rows_and_the_unit_of_time_change_nothing(rows, t0, unit, random):
    time, *rest = rows[random.sample(range(len(rows)), len(rows))].T
    changed = everything(cl.Cohort(time * unit, *rest), t0 / (1 / unit))
    assert changed == approx(everything(cl.Cohort(*rows.T), t0), nan_ok=True)


@seeded
@given(patients(), horizons)
def test_default_sensitivity_and_specificity_stay_in_0_to_1(rows, t0):
    matrix = cl.confusion_matrix(cl.Cohort(*rows.T), t0)
    assume(matrix.sample_survival < 1)
    assert 0 <= matrix.sensitivity <= 1 and 0 <= matrix.specificity <= 1
