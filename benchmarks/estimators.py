"""The estimators from raw arrays, and lesson 9's simulation."""

import itertools
import warnings
from contextlib import ExitStack
from functools import partial
from typing import Any

import lifelines
import numpy as np

import course_lib as cl
from benchmarks.peers import ESTIMATORS, Raw, cox_in_r, draw, our_curve
from benchmarks.timing import Timed, duration, heading, race, row, speed_up

# These take seconds on a million rows, far behind the rest, so they run only on small inputs.
SLOW_PEERS = {
    ("Log-rank", "scikit-survival"),
    ("Hazard ratio", "lifelines"),
    ("Log-rank", "lifelines"),
    ("Kaplan-Meier", "lifelines"),
}


def _race(name: str, data: Raw, rounds: int) -> dict[str, Timed]:
    large = len(data.time) > 1000
    contenders: dict[str, Any] = {
        peer: partial(call, data)
        for peer, call in ESTIMATORS[name].items()
        if not (large and (name, peer) in SLOW_PEERS)
    }
    with ExitStack() as stack:
        if large and name == "Hazard ratio":
            contenders |= stack.enter_context(cox_in_r(data))
        results = race(contenders, rounds)
    # Peers merge near-ties by other rules, stop iterating sooner, and weight a tied censoring differently.
    tolerance = {"ROC": 5e-3, "Hazard ratio": 1e-3}.get(name, 1e-4)
    for peer, timed in results.items():
        np.testing.assert_allclose(timed.result, results["ours"].result, rtol=tolerance, err_msg=f"{name}, {peer}")
    return results


def _fastest_peer(results: dict[str, Timed]) -> tuple[float, str]:
    return min((timed.seconds, peer) for peer, timed in results.items() if peer != "ours")


def _whole_analysis(data: Raw) -> list[float]:
    cohort = cl.Cohort(data.time, data.event, data.group)
    curves = [value for group in cohort.groups.values() for value in our_curve(group)]
    return [*curves, cl.log_rank(cohort).statistic, cl.hazard_ratio(cohort).estimate]


def _large(rng: np.random.Generator) -> None:
    heading("Large cohorts, against the fastest peer", "What", "n", "Times", "Ours", "Fastest peer", "Speed-up")
    for n, tied in itertools.product((10**5, 10**6), (False, True)):
        data, label = draw(n, tied, rng), (f"{n:,}", "tied" if tied else "untied")
        results = {name: _race(name, data, 5) for name in ESTIMATORS}
        for name, result in results.items():
            ours, (theirs, peer) = result["ours"].seconds, _fastest_peer(result)
            row(name, *label, duration(ours), f"{duration(theirs)}, {peer}", speed_up(ours, theirs, 2))
        halves = [Raw._make([*(column[data.group == group] for column in data[:4]), data.t0]) for group in (0, 1)]
        steps = [*(_race("Kaplan-Meier", half, 5) for half in halves), results["Log-rank"], results["Hazard ratio"]]
        whole = race({"ours": partial(_whole_analysis, data)}, 5)["ours"]
        np.testing.assert_allclose(whole.result, np.hstack([step["ours"].result for step in steps]))
        theirs = sum(_fastest_peer(step)[0] for step in steps)
        row(
            "Both curves, log-rank and hazard ratio",
            *label,
            duration(whole.seconds),
            f"{duration(theirs)}, summed",
            speed_up(whole.seconds, theirs, 2),
        )


def _small(rng: np.random.Generator) -> None:
    heading("Small cohorts", "What", "n", "Ours", "Against lifelines (ROC: scikit-survival)", "Against Rust survival")
    for n, name in itertools.product((12, 800), ESTIMATORS):
        data = draw(n, False, rng)
        results = {peer: timed.seconds for peer, timed in _race(name, data, 100).items()}
        peer, target = ("scikit-survival", 3) if name == "ROC" else ("lifelines", 30)
        ours = results["ours"]
        row(name, n, duration(ours), speed_up(ours, results[peer], target), speed_up(ours, results["Rust survival"]))


def _studies_on_lifelines(seed: int) -> Any:
    """The same samples, so that the results can be compared."""
    found = []
    for study in range(1000):
        cohort = cl.simulate.validation_sample("random", 800, seed * cl.studies.MAX_STUDIES + study)
        high = cohort.group_index == 1
        curves = np.array(
            [lifelines.KaplanMeierFitter().fit(cohort.time[g], cohort.event[g]).predict(5) for g in (~high, high)]
        )
        pooled = curves @ [1 - high.mean(), high.mean()]
        odds = curves / (1 - curves) * (0.6 / 0.4) / (pooled / (1 - pooled))
        found.append(odds / (1 + odds))
    return found


def _studies(seed: int) -> None:
    # A new seed each round, since the library remembers the studies that it has run.
    ours_seeds, their_seeds = itertools.count(seed), itertools.count(seed)
    results = race(
        {
            "ours": lambda: cl.studies.run(seed=next(ours_seeds)).adjusted,
            "lifelines": lambda: _studies_on_lifelines(next(their_seeds)),
        },
        2,
    )
    # In the odd study two times fall close enough for us to tie them, which lifelines does not do.
    np.testing.assert_allclose(results["ours"].result, results["lifelines"].result, atol=1e-3)
    ours, theirs = results["ours"].seconds, results["lifelines"].seconds
    heading("Lesson 9's 1,000 studies", "Ours", "lifelines", "Speed-up")
    row(duration(ours), duration(theirs), speed_up(ours, theirs, 30))


def main(seed: int) -> None:
    warnings.simplefilter("ignore")  # the peers' own
    rng = np.random.default_rng(seed)
    _large(rng)
    _small(rng)
    _studies(seed)
