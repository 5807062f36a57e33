"""One estimate from raw arrays, by us and by each peer. Each returns numbers that the others must match."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import lifelines
import lifelines.statistics
import numpy as np
import pandas as pd
import survival
from sksurv import compare, metrics, nonparametric
from sksurv.util import Surv
from statsmodels.duration.survfunc import SurvfuncRight, survdiff

import course_lib as cl
from benchmarks.timing import Timed
from course_lib.stats.kaplan_meier import log_log_limits


class Raw(NamedTuple):
    """Arrays as a user has them, and a horizon."""

    time: Any
    event: Any
    group: Any
    score: Any
    t0: float


def draw(n: int, tied: bool, rng: np.random.Generator) -> Raw:
    """Two groups, about a third censored, in days. Tied times are whole days."""
    while True:
        group, score = rng.permutation(n) % 2, rng.normal(size=n)
        dies = rng.exponential(1500, n) / np.exp(0.4 * group + 0.3 * score)
        lost = rng.exponential(2500, n)
        time, event = np.minimum(dies, lost), (dies <= lost).astype(np.int64)
        early = time < np.median(time)
        if all(event[early & (group == g)].any() and (~early & (group == g)).any() for g in (0, 1)):
            return Raw(np.ceil(time) if tied else time, event, group, score, float(np.median(time)))


def _middle(*arrays: Any) -> list[float]:
    """Every array is computed whole. The values compared are those where the curve passes 0.7."""
    row = int(np.argmax(np.asarray(arrays[0]) < 0.7))
    return [array[row] for array in arrays]


def our_curve(cohort: cl.Cohort) -> list[float]:
    km = cl.kaplan_meier(cohort)
    return _middle(km.survival, km.lower, km.upper)


def _lifelines_curve(d: Raw) -> list[float]:
    fit = lifelines.KaplanMeierFitter().fit(d.time, d.event)
    return _middle(fit.survival_function_.to_numpy()[:, 0], *fit.confidence_interval_.to_numpy().T)


def _statsmodels_curve(d: Raw) -> list[float]:
    # It stops at standard errors, so our own function turns those into the limits that the others give.
    fit = SurvfuncRight(d.time, d.event)
    return _middle(fit.surv_prob, *log_log_limits(fit.surv_prob, fit.surv_prob_se / fit.surv_prob))


def _sksurv_curve(d: Raw) -> list[float]:
    _, curve, limits = nonparametric.kaplan_meier_estimator(d.event == 1, d.time, conf_type="log-log")
    return _middle(curve, *limits)


def _rust_curve(d: Raw) -> Timed:
    # Reading its arrays copies them into Python lists, which it is not charged for.
    start = perf_counter()
    fit = survival.surv_analysis.survfitkm(d.time, d.event, conf_type="log-log")
    return Timed(perf_counter() - start, _middle(fit.surv, fit.lower, fit.upper))


def _lifelines_ratio(d: Raw) -> float:
    frame = pd.DataFrame({"time": d.time, "event": d.event, "group": d.group})
    return lifelines.CoxPHFitter().fit(frame, "time", "event").hazard_ratios_.iloc[0]


def _sksurv_auc(d: Raw) -> float:
    # It refuses data whose censoring curve reaches 0, so follow-up is cut after the horizon.
    outcome = Surv.from_arrays((d.event == 1) & (d.time <= d.t0), np.minimum(d.time, 1.01 * d.t0 + 1))
    return metrics.cumulative_dynamic_auc(outcome, outcome, d.score, [d.t0])[0][0]


ESTIMATORS: dict[str, dict[str, Callable[[Raw], Any]]] = {
    "Kaplan-Meier": {
        "ours": lambda d: our_curve(cl.Cohort(d.time, d.event)),
        "statsmodels": _statsmodels_curve,
        "Rust survival": _rust_curve,
        "scikit-survival": _sksurv_curve,
        "lifelines": _lifelines_curve,
    },
    "Log-rank": {
        "ours": lambda d: cl.log_rank(cl.Cohort(d.time, d.event, d.group)).statistic,
        "statsmodels": lambda d: survdiff(d.time, d.event, d.group)[0],
        "Rust survival": lambda d: survival.surv_analysis.survdiff(d.time, d.event, d.group).chisq,
        "scikit-survival": lambda d: compare.compare_survival(Surv.from_arrays(d.event == 1, d.time), d.group)[0],
        "lifelines": lambda d: lifelines.statistics.multivariate_logrank_test(d.time, d.group, d.event).test_statistic,
    },
    "Hazard ratio": {
        "ours": lambda d: cl.hazard_ratio(cl.Cohort(d.time, d.event, d.group)).estimate,
        "Rust survival": lambda d: np.exp(
            survival.regression.coxph_fit(d.time, d.event, d.group[:, None] * 1.0).coefficients[0]
        ),
        "lifelines": _lifelines_ratio,
    },
    "ROC": {
        "ours": lambda d: cl.roc_curve(cl.Cohort(d.time, d.event, score=d.score), d.t0).auc,
        "Rust survival": lambda d: survival.validation.time_dependent_auc(d.time, d.event, d.score, d.t0).auc,
        "scikit-survival": _sksurv_auc,
    },
}

_COX_IN_R = """
library(survival)
d <- matrix(readBin(commandArgs(TRUE)[1], "double", 1e8), ncol = 3)
input <- file("stdin", "r")
while (length(readLines(input, 1))) {
  invisible(gc())
  start <- Sys.time()
  fit <- coxph.fit(d[, 3, drop = FALSE], Surv(d[, 1], d[, 2]),
                   NULL, NULL, NULL, coxph.control(), NULL, "efron", NULL, resid = FALSE)
  cat(as.numeric(Sys.time() - start, units = "secs"), format(exp(fit$coefficients), digits = 15), "\\n")
  flush(stdout())
}"""


@contextmanager
def cox_in_r(data: Raw) -> Iterator[dict[str, Callable[[], Timed]]]:
    """R's coxph.fit as a contender, if R is installed. It is timed inside R, with the garbage collector kept out."""
    if not shutil.which("Rscript"):
        yield {}
        return
    with tempfile.TemporaryDirectory() as folder:
        np.array(data[:3], float).tofile(Path(folder, "data"))
        Path(folder, "cox.R").write_text(_COX_IN_R)
        with subprocess.Popen(
            ["Rscript", "--min-vsize=1G", "--min-nsize=10M", "cox.R", "data"],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as r:

            def fit() -> Timed:
                assert r.stdin and r.stdout
                print(file=r.stdin, flush=True)
                seconds, ratio = map(float, r.stdout.readline().split())
                return Timed(seconds, ratio)

            yield {"R coxph.fit": fit}
