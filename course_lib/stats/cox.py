"""Cox regression (lesson 12)."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.checks import Floats, InputError, not_negative, number, read_only
from course_lib.cohort import Cohort
from course_lib.cohort.columns import as_list
from course_lib.cohort.covariates import Covariate
from course_lib.display import Table, Tabular, decimal, p_text, plural, ratio_text, time_text
from course_lib.stats.kaplan_meier import product_limit
from course_lib.stats.partial_likelihood import PartialLikelihood
from course_lib.stats.risk_table import risk_table
from course_lib.stats.scope import CAUSE_SPECIFIC, no_competing_events
from course_lib.stats.step_curve import look_up
from course_lib.stats.terms import one_patient, require_variable, terms_of, variables_of
from course_lib.stats.uncertainty import Z, chi_squared_tail

if TYPE_CHECKING:
    import pandas as pd

METHOD = "Cox model, Efron's method for ties, Wald interval."


def cox(cohort: Cohort, terms: Any = None) -> "Cox":
    """Fit hazard(t) = baseline hazard(t) × exp(β₁x₁ + β₂x₂ + ...). Each exp(β) is a hazard ratio.

    `terms` names covariates, "group" or "score". By default it is the group, if any, and the covariates.
    Text becomes a term for each level but the first, which is the reference.

    >>> fit = cox(Cohort([1, 2, 3], [1, 1, 1], covariates={"smoker": [1, 0, 1]}))
    >>> fit.terms, fit.estimate.round(4).tolist()
    (('smoker',), [0.7071])
    """
    likelihood = PartialLikelihood(cohort, terms_of(cohort, terms))
    start, top = likelihood.maximum()
    covariance = np.linalg.inv(top.information) / likelihood.span / likelihood.span[:, None]
    return Cox(read_only(top.beta / likelihood.span), read_only(covariance), top.value, start.value, cohort, likelihood)


def log_partial_likelihood(cohort: Cohort, log_ratios: Any, terms: Any = None) -> float:
    """The log of Cox's likelihood at any log ratios, one for each term.

    >>> round(math.exp(log_partial_likelihood(Cohort([1, 2, 3], [1, 1, 1], score=[1, 0, 1]), 0)), 4)
    0.1667
    """
    likelihood = PartialLikelihood(cohort, terms_of(cohort, terms))
    beta = [number(value, "log_ratios") for value in as_list(log_ratios)]
    if len(beta) != len(likelihood.terms):
        raise InputError(f"The model has {plural(len(likelihood.terms), 'term')}. Give one log ratio for each.")
    return likelihood.at(beta * likelihood.span).value


@dataclass(frozen=True, eq=False, repr=False)
class Cox(Tabular):
    """A fitted model. Its arrays have an entry for each of its `terms`."""

    log_ratio: Floats
    covariance: Floats
    log_likelihood: float
    null_log_likelihood: float
    cohort: Cohort
    _likelihood: PartialLikelihood

    @property
    def terms(self) -> tuple[str, ...]:
        """The terms' names, such as "age" and "size: large vs small"."""
        return tuple(map(str, self._likelihood.terms))

    @property
    def n(self) -> int:
        """How many rows the model was fitted to."""
        return len(self.cohort)

    @property
    def n_events(self) -> int:
        """How many events the model was fitted to."""
        return self.cohort.n_events

    @property
    def cause_specific(self) -> bool:
        """Whether there are competing events, which end follow-up here as censorings do."""
        return self.cohort.competing is not None

    @property
    def std_err(self) -> Floats:
        """The standard errors of the log ratios."""
        return np.sqrt(self.covariance.diagonal())

    @property
    def estimate(self) -> Floats:
        """The hazard ratios: for one unit more, or for a level against the reference."""
        return _exp(self.log_ratio)

    @property
    def lower(self) -> Floats:
        """The hazard ratios' lower 95% limits."""
        return _exp(self.log_ratio - Z * self.std_err)

    @property
    def upper(self) -> Floats:
        """The hazard ratios' upper 95% limits."""
        return _exp(self.log_ratio + Z * self.std_err)

    @property
    def p_value(self) -> Floats:
        """Wald's test that each hazard ratio is 1."""
        return np.array([chi_squared_tail(z**2, 1) for z in self.log_ratio / self.std_err])

    @cached_property
    def proportional_hazards_p(self) -> Floats:
        """A test that each hazard ratio stays the same over time, where time is 1 − Kaplan-Meier just before."""
        counts = risk_table(self.cohort)
        clock = 1 - np.append(1, product_limit(counts.at_risk, counts.events)[:-1])
        beta = self.log_ratio * self._likelihood.span
        return read_only(self._likelihood.trend_p_values(beta, np.repeat(clock, counts.events)))

    @property
    def time(self) -> Floats:
        """The event times."""
        counts = risk_table(self.cohort)
        return counts.time[counts.events > 0]

    def _linear_predictor(self, variables: Mapping[str, Covariate]) -> Floats:
        """Each patient's log hazard ratio against a patient with the average of every term."""
        for term in self._likelihood.terms:
            require_variable(variables, term.variable)
        x = np.array([term.values(variables) for term in self._likelihood.terms])
        return self.log_ratio @ (x - self._likelihood.centre[:, None])

    @cached_property
    def _baseline(self) -> Floats:
        """The average patient's cumulative hazard. Each event adds 1 / (its risk set's total relative hazard)."""
        no_competing_events(self.cohort, "Survival from a Cox model")
        _, total, _ = self._likelihood.in_risk_sets(self.log_ratio * self._likelihood.span)
        return np.append(0, np.cumsum(1 / total))[risk_table(self.cohort).events.cumsum()]

    def _cumulative_hazard_at(self, t: Any) -> Any:
        time = risk_table(self.cohort).time
        return look_up(time, self._baseline, t, 0.0, time[-1])

    def survival_at(self, t: Any, patient: Mapping[str, Any]) -> Any:
        """S(t) = exp(−baseline cumulative hazard × relative hazard), for a patient such as {"age": 60}.

        `t` is a number or an array. After the last observation the result is NaN.
        """
        relative_hazard = _exp(self._linear_predictor(one_patient(patient, self._likelihood.terms))[0])
        survival = np.exp(-self._cumulative_hazard_at(t)) ** relative_hazard
        return survival if survival.ndim else float(survival)

    def predicted_risk(self, t0: float, cohort: Cohort | None = None) -> Floats:
        """Each patient's chance of the event by T0, in the model's own cohort or in another."""
        if math.isnan(baseline := self._cumulative_hazard_at(not_negative(t0, "The horizon t0"))):
            end = time_text(self.cohort.time.max(), self.cohort.unit)
            raise InputError(f"The horizon is beyond the model's follow-up, which ends at {end}.", keyword="t0")
        variables = variables_of(self.cohort if cohort is None else cohort)
        return -np.expm1(-baseline * _exp(self._linear_predictor(variables)))

    def columns(self) -> dict[str, Any]:
        """A row for each term."""
        names = ["log_ratio", "std_err", "estimate", "lower", "upper", "p_value", "proportional_hazards_p"]
        return {"term": self.terms} | {name: getattr(self, name) for name in names}

    @property
    def table(self) -> "pd.DataFrame":
        """A DataFrame with a row for each term, indexed by its name."""
        return super().table.set_index("term")

    def summary(self) -> Table:
        rows = [
            [term, ratio_text(ratio), f"{ratio_text(lower)} to {ratio_text(upper)}", p_text(p), p_text(steady)]
            for term, _, _, ratio, lower, upper, p, steady in zip(*self.columns().values(), strict=True)
        ]
        size = plural(self.n, "patient" if self.cohort.entry is None else "row")
        return Table(
            f"Cox regression: {size}, {plural(self.n_events, 'event')}",
            ["Term", "Hazard ratio", "95% interval", "Test of no effect", "Test of proportional hazards"],
            rows,
            f"{METHOD} Log likelihood {decimal(self.log_likelihood, 2)}.{f' {CAUSE_SPECIFIC}' * self.cause_specific}",
        )


def _exp(log_ratio: Any) -> Any:
    # A term in a tiny unit can have a ratio beyond the largest float.
    with np.errstate(over="ignore"):
        return np.exp(log_ratio)
