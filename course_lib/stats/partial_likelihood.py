"""Cox's partial likelihood, its maximum, and the test of proportional hazards (lessons 12 and 13)."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Floats, InputError, listing, quote
from course_lib.cohort import Cohort
from course_lib.stats.risk_sets import GroupSets, PatientSets, RiskSets
from course_lib.stats.terms import Term, variables_of
from course_lib.stats.uncertainty import chi_squared_tail

_MOST_STEPS = 100


class Point(NamedTuple):
    """The log likelihood at some log ratios, with its slope and its downward curvature (the information)."""

    beta: Floats
    value: float
    slope: Floats
    information: Floats


class PartialLikelihood:
    """The chance that each event fell to the patient who had it, out of all those then at risk.

    `x` has a row for each term, centred and scaled to a range of 1, so that no unit of measurement
    can upset the arithmetic. `beta` is on that scale: the log ratio × `span`.
    """

    def __init__(self, cohort: Cohort, terms: tuple[Term, ...]) -> None:
        if not cohort.n_events:
            raise InputError("A Cox model needs events, and this cohort has none. Check the event coding.")
        self.terms, self.n_events = terms, cohort.n_events
        group_alone = bool(cohort.labels) and all(term.variable == "group" for term in terms)
        self.sets: RiskSets = GroupSets(cohort) if group_alone else PatientSets(cohort)
        variables, self.x = variables_of(cohort), np.empty((len(terms), len(self.sets.patient)))
        for row, term in enumerate(terms):
            self.x[row] = term.values({term.variable: variables[term.variable].take(self.sets.patient)})
        self.centre, self.span = self.x @ self.sets.size / len(cohort), np.ptp(self.x, axis=1)
        self.x -= self.centre[:, None]
        self.x /= self.span[:, None]
        self._of_events = self.x @ self.sets.events

    def in_risk_sets(self, beta: Floats) -> tuple[Floats, Floats, Floats]:
        """Each member's relative hazard; and for each event, its risk set's total hazard and weighted mean of x."""
        hazard = np.exp(beta @ self.x)
        total = self.sets.total(hazard)
        return hazard, total, np.array([self.sets.total(hazard * x) / total for x in self.x])

    def at(self, beta: Floats) -> Point:
        """Each event adds the log of (its patient's hazard / the risk set's total hazard)."""
        hazard, total, mean = self.in_risk_sets(beta)
        expected = hazard * self.sets.accrued(1 / total)
        return Point(
            beta,
            float(beta @ self._of_events - np.log(total).sum()),
            self.x @ (self.sets.events - expected),
            (self.x * expected) @ self.x.T - mean @ mean.T,
        )

    def maximum(self) -> tuple[Point, Point]:
        """The points at no effect and at the maximum. Newton's method climbs from one to the other."""
        point = start = self.at(np.zeros(len(self.terms)))
        self._refuse_repeats(start.information)
        step: NDArray[Any] = point.slope
        last_size = math.inf
        for _ in range(_MOST_STEPS):
            if np.linalg.eigvalsh(point.information)[0] <= 0:
                break
            step = np.linalg.solve(point.information, point.slope)
            gain, size = step @ point.slope / self.n_events, np.abs(step).max()
            # Near a true maximum the steps shrink fast. On an endless slope they stay long, and gain ever less.
            if gain < 1e-10 and size > last_size / 2:
                break
            if gain < 1e-14:
                return start, point._replace(beta=point.beta + step)
            # A leap could land where the likelihood is too flat to show the way back.
            higher = self._climb(point, step * min(1, (8 + np.abs(point.beta).max() / 2) / size))
            if higher is None:
                break
            point, last_size = higher, size
        raise self._no_maximum(step)

    def _climb(self, point: Point, step: Floats) -> Point | None:
        """Halve a step until it leads no lower, rounding error aside."""
        lowest = point.value - 1e-12 * abs(point.value)
        for halvings in range(12):
            with np.errstate(all="ignore"):
                trial = self.at(point.beta + step / 2**halvings)
            if np.isfinite(trial.information).all() and lowest <= trial.value < math.inf:
                return trial
        return None

    def _no_maximum(self, step: Floats) -> InputError:
        terms = [term for term, size in zip(self.terms, np.abs(step), strict=True) if size > np.abs(step).max() / 10]
        return InputError(
            f"The Cox model has no finite estimate for {listing(map(str, terms))}. The likelihood rises without end "
            "(separation), as when a group has no events, or a term puts the events in perfect order. "
            "Leave the term out or merge its rare levels, and check it for extreme values.",
            keyword="covariates",
            column=terms[0].variable,
        )

    def _refuse_repeats(self, information: Floats) -> None:
        """Refuse the first term that brings no information beyond that of the earlier ones."""
        for j, term in enumerate(self.terms):
            blend = np.linalg.solve(information[:j, :j], information[:j, j])
            if information[j, j] <= 1e-11 * self.n_events * np.mean(self.x[j] ** 2):
                cause = "is constant among the patients at risk at each event, so it has no finite estimate"
            elif information[j, j] - information[j, :j] @ blend <= 1e-10 * information[j, j]:
                earlier = [str(self.terms[i]) for i in np.flatnonzero(np.abs(blend) > 1e-6 * np.abs(blend).max())]
                cause = f"repeats {listing(earlier)} (they are collinear), so their effects cannot be told apart"
            else:
                continue
            raise InputError(f"{quote(str(term))} {cause}. Leave it out.", keyword="covariates", column=term.variable)

    def trend_p_values(self, beta: Floats, clock: Floats) -> Floats:
        """For each term, the score test of letting its log ratio change in step with `clock`, a time for each event."""
        hazard, total, mean = self.in_risk_sets(beta)
        clock = clock - clock.mean()
        slope = (self.x[:, self.sets.who()] - mean) @ clock
        level, mixed, trend = (
            (self.x * (hazard * self.sets.accrued(weight / total))) @ self.x.T - (mean * weight) @ mean.T
            for weight in (np.ones(len(clock)), clock, clock**2)
        )
        # Part of what a trend could explain has gone into fitting the constant log ratios.
        variance = (trend - mixed @ np.linalg.solve(level, mixed)).diagonal()
        return np.array(
            [
                chi_squared_tail(u**2 / v, 1) if v > 1e-12 * scale else math.nan
                for u, v, scale in zip(slope, variance, level.diagonal(), strict=True)
            ]
        )
