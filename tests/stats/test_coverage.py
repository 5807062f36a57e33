"""95% intervals hold the truth in 93% to 97% of seeded studies. Every truth is a closed form."""

import math

import numpy as np
from pytest import approx

import course_lib as cl
from course_lib.stats.restricted_mean import difference

STUDIES, N = 4000, 300


def coverage(study, truths):
    """The share of studies in which each interval that `study` returns holds its truth."""
    limits = np.array([study(np.random.default_rng(seed)) for seed in range(STUDIES)])
    shares = ((limits[..., 0] <= truths) & (truths <= limits[..., 1])).mean(axis=0)
    print(shares.round(3))  # for pytest -s
    return shares


def followed(rng, hazard, **columns):
    """Patients with these constant hazards, who are lost at the rate 0.1."""
    event, lost = rng.exponential(1, N) / hazard, rng.exponential(10, N)
    return cl.Cohort(np.minimum(event, lost), event <= lost, **columns)


def limits(result):
    return result.lower, result.upper


def test_cox_with_and_without_late_entry():
    def study(rng):
        covariates = {"age": rng.normal(size=N), "treated": rng.random(N) < 0.5}
        cohort = followed(rng, 0.2 * np.exp(0.5 * covariates["age"] - 0.4 * covariates["treated"]))
        # A constant hazard has no memory, so the same follow-up can start at any time.
        entry = rng.uniform(0, 3, N)
        fits = [
            cl.cox(cl.Cohort(cohort.time + at, cohort.event, entry=at, covariates=covariates))
            for at in (0 * entry, entry)
        ]
        return [pair for fit in fits for pair in zip(fit.lower, fit.upper, strict=True)]

    assert coverage(study, np.exp([0.5, -0.4] * 2)) == approx(0.95, abs=0.02)


def test_restricted_means_and_their_difference():
    def study(rng):
        means = [cl.restricted_mean(followed(rng, hazard), 5) for hazard in (0.1, 0.3)]
        return [limits(each) for each in (*means, difference(*means))]

    low, high = ((1 - math.exp(-5 * hazard)) / hazard for hazard in (0.1, 0.3))
    assert coverage(study, [low, high, low - high]) == approx(0.95, abs=0.02)


def test_cumulative_incidence():
    def study(rng):
        either = followed(rng, 0.3)
        status = either.event * np.where(rng.random(N) < 1 / 3, 1, 2)
        curve = cl.cumulative_incidence(cl.Cohort(either.time, status, competing_value=2))
        return [limits(curve.estimate_at(t)) for t in (2, 8)]

    assert coverage(study, (1 - np.exp(-0.3 * np.array([2, 8]))) / 3) == approx(0.95, abs=0.02)


def test_concordance_auc_and_calibration():
    def study(rng):
        hazard = rng.choice([0.1, 0.3], N)
        cohort = followed(rng, hazard, score=hazard)
        calibration = cl.calibration(cohort, 5, 1 - np.exp(-5 * hazard), groups=1)
        ranking = limits(cl.concordance(cohort)), limits(cl.roc_curve(cohort, 5))
        return [*ranking, calibration.ratio_interval, calibration.slope_interval]

    # A pair is usable if an event comes before either is lost. Half the pairs have unlike hazards.
    unlike, alike = 0.5 * 0.4 / 0.6, 0.25 * (0.2 / 0.4 + 0.6 / 0.8)
    concordance = (0.75 * unlike + 0.5 * alike) / (unlike + alike)
    low, high = math.exp(-0.5), math.exp(-1.5)
    auc = ((1 - high) / (2 - low - high) + low / (low + high)) / 2
    assert coverage(study, [concordance, auc, 1, 1]) == approx(0.95, abs=0.02)


def test_three_groups_adjusted_to_their_own_population():
    survival = np.array([0.8, 0.6, 0.3])

    def study(rng):
        group = rng.integers(3, size=N)
        adjusted = cl.adjusted_survival(followed(rng, -np.log(survival[group]) / 5, group=group), 5, survival.mean())
        return [limits(each) for each in (*adjusted.groups.values(), adjusted.difference)]

    assert coverage(study, [*survival, 0.5]) == approx(0.95, abs=0.02)
