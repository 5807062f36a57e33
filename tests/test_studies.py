"""Simulated studies against the population that they are drawn from."""

import numpy as np
import pytest
from pytest import approx

import course_lib as cl
from course_lib.stats.adjusted import adjust

# From a separate simulation of 2,000 samples: Kaplan-Meier low and high, then adjusted low and high.
BIASES = {
    "random": [0, 0, 0, 0],
    "outcome": [-0.30, -0.26, 0, 0],
    "ever_event": [-0.17, -0.11, -0.02, 0.05],
    "case_mix": [0, 0, 0.07, 0.12],
    "sicker": [-0.16, -0.24, 0, -0.10],
    "wrong_rate": [0, 0, 0.03, 0.05],
}


@pytest.mark.parametrize("design", BIASES)
def test_biases(design):
    run = cl.studies.run(design)
    assert [*run.bias("kaplan_meier"), *run.bias("adjusted")] == approx(BIASES[design], abs=0.01)


def covered(limits, truth):
    return np.mean([lower <= truth <= upper for lower, upper in limits])


@pytest.mark.parametrize("n", [200, 800])
def test_intervals_cover_93_to_97_percent(n):
    matrices = cl.studies.run("random", 2000, n, seed=1).matrices
    # Half the population is high-risk, with survival 0.8 and 0.4: sensitivity is 0.3/0.4, specificity 0.4/0.6.
    shares = [
        covered([m.sensitivity_interval for m in matrices], 0.75),
        covered([m.specificity_interval for m in matrices], 2 / 3),
    ]
    estimated = np.random.default_rng(1).binomial(200, 0.6, len(matrices)) / 200
    for results in (
        [adjust(m, 0.6) for m in matrices],
        [adjust(m, p, np.sqrt(p * (1 - p) / 200)) for m, p in zip(matrices, estimated, strict=True)],
    ):
        for name, truth in [("low_risk", 0.8), ("high_risk", 0.4), ("difference", 0.4)]:
            shares.append(covered([getattr(result, name)[1:] for result in results], truth))
    assert min(shares) >= 0.93 and max(shares) <= 0.97, shares


def test_a_long_run_shows_progress_and_a_short_one_does_not(capsys):
    cl.studies.run(studies=10)
    assert capsys.readouterr().out == ""
    cl.studies.compare(["random", "wrong_rate", "sicker"])
    assert "\rSimulated 1,000 of 3,000" in capsys.readouterr().out


def test_studies_with_no_estimate_are_counted():
    run = cl.studies.run("sicker", 100, n=20)
    assert run.left_out > 0 and len(run.adjusted) + run.left_out == 100 and "left out" in repr(run)
