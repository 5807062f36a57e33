"""The estimators, from raw arrays to their results, beside the peers."""

import itertools
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

import course_lib as cl
from benchmarks.peers import ESTIMATORS, Raw, draw, in_r, our_curve
from benchmarks.timing import Timed, duration, heading, race, row, speed_up

WHOLE = "Both curves, log-rank and hazard ratio"
MODELS = ["Cox, five covariates", "Concordance", "Cumulative incidence"]
Results = dict[str, Timed]


def _race(name: str, data: Raw, rounds: int, r: Mapping[str, Callable[[], Timed]]) -> Results:
    """lifelines is far behind on large inputs, so it runs on the small ones, and there it is the only peer."""
    small = len(data.time) < 1000
    peers = {peer: call for peer, call in ESTIMATORS[name].items() if peer == "ours" or (peer == "lifelines") == small}
    contenders: dict[str, Any] = {peer: partial(call, data) for peer, call in peers.items()}
    results = race(contenders | ({"R": r[name]} if name in r else {}), rounds)
    for peer, timed in results.items():
        # Peers merge near-ties by other rules, and stop iterating sooner.
        theirs, ours = np.ravel(timed.result), np.ravel(results["ours"].result)
        np.testing.assert_allclose(theirs, ours[: len(theirs)], rtol=2e-3, err_msg=f"{name}, {peer}")
    return results


def _fastest_peer(results: Results, but: str = "") -> tuple[float, str]:
    return min((timed.seconds, peer) for peer, timed in results.items() if peer not in ("ours", but))


def _whole_analysis(data: Raw) -> list[float]:
    cohort = cl.Cohort(data.time, data.event, data.group)
    curves = [value for group in cohort.groups.values() for value in our_curve(group)]
    return [*curves, cl.log_rank(cohort).statistic, cl.hazard_ratio(cohort).estimate]


def _race_whole(data: Raw, rounds: int, r: Mapping[str, Callable[[], Timed]]) -> tuple[float, float]:
    """Our time, and the sum of the fastest peer's for each step."""
    halves = [Raw._make(column[data.group == group] for column in data) for group in (0, 1)]
    steps = [_race("Kaplan-Meier", half, rounds, r) for half in halves]
    steps += [_race(name, data, rounds, r) for name in ("Log-rank", "Hazard ratio")]
    whole = race({"ours": partial(_whole_analysis, data)}, rounds)["ours"]
    np.testing.assert_allclose(whole.result, np.hstack([step["ours"].result for step in steps]))
    return whole.seconds, sum(_fastest_peer(step)[0] for step in steps)


def _large(rng: np.random.Generator) -> None:
    heading("Large cohorts", "What", "n", "Times", "Ours", "Fastest peer", "Speed-up", "Against R")
    for n, tied in itertools.product((10**5, 10**6), (False, True)):
        data, label, rounds = draw(n, tied, rng), (f"{n:,}", "tied" if tied else "untied"), 5 if n < 10**6 else 3
        with in_r(data) as r:
            ours, theirs = _race_whole(data, rounds, r)
            row(WHOLE, *label, duration(ours), f"{duration(theirs)}, summed", speed_up(ours, theirs, 2), "")
            for name in MODELS:
                results = _race(name, data, rounds, r)
                ours, (theirs, peer) = results["ours"].seconds, _fastest_peer(results, but="R")
                against_r = speed_up(ours, results["R"].seconds) if "R" in results else ""
                row(name, *label, duration(ours), f"{duration(theirs)}, {peer}", speed_up(ours, theirs, 2), against_r)


def _small(rng: np.random.Generator) -> None:
    heading("800 patients, against lifelines", "What", "Ours", "lifelines", "Speed-up")
    data = draw(800, False, rng)
    times = {WHOLE: _race_whole(data, 10, {})}
    for name in MODELS:
        results = _race(name, data, 10, {})
        times[name] = results["ours"].seconds, results["lifelines"].seconds
    for name, (ours, theirs) in times.items():
        row(name, duration(ours), duration(theirs), speed_up(ours, theirs, 30))


def main(seed: int) -> None:
    warnings.simplefilter("ignore")  # the peers' own
    rng = np.random.default_rng(seed)
    _small(rng)
    _large(rng)
