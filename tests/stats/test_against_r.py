"""Every estimator against R, on the cases in tests/reference."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import course_lib as cl

FOLDER = Path(__file__).parents[1] / "reference"
NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


@pytest.fixture(scope="module", params=NAMES)
def case(request):
    data = pd.read_csv(FOLDER / f"{request.param}.csv")
    expected = json.loads((FOLDER / f"{request.param}.json").read_text())
    return cl.Cohort(data.time, data.event, data.group, data.score), expected


def same(got, expected, tolerance=1e-8):
    np.testing.assert_allclose(np.array(got, float), np.array(expected, float), rtol=0, atol=tolerance)


def curves(cohort):
    return {name: cl.kaplan_meier(part) for name, part in {**cohort.groups, "pooled": cohort}.items()}


def test_all_twelve_cases_are_here():
    assert len(NAMES) == 12


def test_curves_limits_and_medians(case):
    cohort, expected = case
    for name, km in curves(cohort).items():
        want = expected["curves"][name]
        keys = ["time", "n_risk", "n_event", "n_censor", "surv", "std_err", "lower", "upper"]
        assert list(km.table) == [
            "time",
            "at_risk",
            "events",
            "censored",
            "survival",
            "std_err",
            "lower",
            "upper",
        ]
        same(km.table.to_numpy().T, [want["km"][key] for key in keys])
        same([km.median, *km.median_interval], [want["median"][key] for key in ("estimate", "lower", "upper")])


def test_survival_at_horizons(case):
    cohort, expected = case
    for horizon in expected["horizons"]:
        for name, km in curves(cohort).items():
            got = [*km.estimate_at(horizon["t0"]), km.std_err_at(horizon["t0"])]
            same(got, [horizon["survival"][name][key] for key in ("surv", "lower", "upper", "std_err")])


def test_restricted_means(case):
    cohort, expected = case
    for name, part in {**cohort.groups, "pooled": cohort}.items():
        want = expected["curves"][name]["rmst"]
        if want["beyond_follow_up"]:
            with pytest.raises(ValueError, match="beyond the follow-up"):
                cl.restricted_mean(part, want["tau"])
        else:
            mean = cl.restricted_mean(part, want["tau"])
            same([mean.estimate, mean.std_err], [want["estimate"], want["std_err"]])


def test_log_rank(case):
    cohort, expected = case
    test, want = cl.log_rank(cohort), expected["logrank"]
    same([test.statistic, test.p_value, test.variance], [want["chisq"], want["p"], want["variance"]])
    same([test.observed, test.expected], [[want[k]["low"], want[k]["high"]] for k in ("observed", "expected")])


def test_hazard_ratio(case):
    cohort, expected = case
    if expected["cox"]["hr"] is None:
        with pytest.raises(ValueError, match="no events"):
            cl.hazard_ratio(cohort)
        return
    fit = cl.hazard_ratio(cohort)
    want = [expected["cox"][key] for key in ("hr", "lower", "upper", "std_err", "p")]
    same([fit.estimate, fit.lower, fit.upper, fit.std_err, fit.p_value], want, 1e-6)


def test_confusion_matrices(case):
    cohort, expected = case
    for horizon in expected["horizons"]:
        for method, key in [("group_km", "group_km"), ("heagerty", "heagerty_km")]:
            matrix, want = cl.confusion_matrix(cohort, horizon["t0"], method), horizon["accuracy"][key]
            same([getattr(matrix, name) for name in want], list(want.values()))


def test_roc(case):
    cohort, expected = case
    split = cl.Cohort(cohort.time, cohort.event, score=cohort.group == "high")
    for horizon in expected["horizons"]:
        if horizon["ipcw_auc"] is None:
            with pytest.raises(ValueError, match="no ROC curve"):
                cl.roc_curve(cohort, horizon["t0"])
            continue
        roc, ipcw = cl.roc_curve(cohort, horizon["t0"]), horizon["accuracy"]["ipcw"]
        area = np.trapezoid(roc.table.sensitivity, roc.table.specificity)
        same([roc.auc, area], [horizon["ipcw_auc"]] * 2)
        same(cl.roc_curve(split, horizon["t0"]).at(0.5)[0], ipcw["sensitivity"])
        # The reference's specificity leaves out those censored at exactly T0, whom its AUC counts as negative.
        others = split.subset(split.event | (split.time != horizon["t0"]))
        same(cl.roc_curve(others, horizon["t0"]).at(0.5)[1], ipcw["specificity"])


def test_adjusted_survival(case):
    cohort, expected = case
    for horizon in expected["horizons"]:
        for want in horizon["adjusted"]:
            got = cl.adjusted_survival(cohort, horizon["t0"], want["population_survival"], want["population_std_err"])
            limits = [[want[group][key] for key in ("surv", "lower", "upper")] for group in ("low", "high")]
            same([got.low_risk, got.high_risk], limits)
