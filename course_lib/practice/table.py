"""Marking a Kaplan-Meier table, row by row, against the right method and the wrong ones."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from course_lib.checks import Floats, InputError
from course_lib.cohort import Cohort, once_per_cohort, require_cohort
from course_lib.practice.mark import BLANK, NEAR, Mark, diagnose, kindly
from course_lib.practice.typed import Typed, read_number, read_pairs, roundings, without_thousands
from course_lib.stats.risk_table import RiskTable, risk_table, rows_before, rows_up_to

# In a large cohort every factor rounds to 1.00, and a curve that never fell would pass as carried rounding.
# So rounding may move the curve by this much at most, and by no more than a third of its fall.
MAX_DRIFT = 0.05
MAX_SKIPPED_STEPS = 20


class Row(NamedTuple):
    """One of the learner's rows. `reached` counts the observed times up to and including its own."""

    time: float
    reached: int
    observed: bool
    typed: Typed


@dataclass(frozen=True, eq=False)
class Method:
    """A way to work the table: a factor for each observed time, and what is then written down."""

    factors: Floats
    writes: Literal["product", "factor", "risk"] = "product"

    @cached_property
    def _products(self) -> Floats:
        return np.append(1, self.factors).cumprod()

    @cached_property
    def _rounded_products(self) -> Floats:
        return np.append(1, (self.factors + 1e-9).round(2)).cumprod()

    @cached_property
    def values(self) -> Floats:
        """What is written before the first time, and then at each time."""
        if self.writes == "factor":
            factors = np.append(1, self.factors)
            return factors[np.maximum.accumulate(np.arange(len(factors)) * (factors < 1))]
        return 1 - self._products if self.writes == "risk" else self._products

    def routes(self, reached: int, places: int = 2, previous: float = 1, since: int = 0) -> set[float]:
        """Every survival that honest rounding can lead to, from the start or on from the value `previous`."""
        exact = float(self._products[reached])
        steps = self.factors[since:reached]
        steps = steps[steps < 1].tolist()
        carried = {previous} if len(steps) <= MAX_SKIPPED_STEPS else set()
        for place, factor in enumerate(steps if carried else []):
            if place:
                carried = {value for unrounded in carried for value in roundings(unrounded, min(places, 3))}
            factors = {factor, *roundings(factor), *roundings(factor, places)}
            carried = {value * each for value in carried for each in factors}
        carried.add(float(self._rounded_products[reached]))
        limit = min(MAX_DRIFT, (1 - exact) / 3)
        return {exact, *(value for value in carried if abs(value - exact) <= limit)}

    def explains(self, rows: list[Row]) -> int:
        """How many of the learner's rows, from the top, this method could have given."""
        previous, since = 1.0, 0
        for place, row in enumerate(rows):
            typed = row.typed._replace(value=1 - row.typed.value) if self.writes == "risk" else row.typed
            if self.writes == "factor":
                fits = typed.rounds(self.values[row.reached])
            else:
                fits = typed.rounds(self._products[row.reached]) or any(
                    map(typed.rounds, self.routes(row.reached, typed.places, previous, since))
                )
            if not fits:
                return place
            previous, since = typed.value, row.reached
        return len(rows)


def _method(events: Any, at_risk: Any) -> Method:
    return Method(np.clip(1 - events / np.maximum(at_risk, 1), 0, 1))


def wrong_risk_sets(counts: RiskTable) -> dict[str, Any]:
    """The number at risk at each observed time, as each way of miscounting it has it."""
    _, at_risk, events, censored = counts
    earlier_events = events.cumsum() - events
    return {
        "censored_dropped": events.sum() - earlier_events,
        "censored_kept_at_risk": at_risk[0] - earlier_events,
        "censored_before_tie": at_risk - censored,
        "event_not_at_risk": at_risk - events,
        "at_risk_stays_n": np.full_like(at_risk, at_risk[0]),
    }


@once_per_cohort
def methods(cohort: Cohort) -> tuple[Method, list[tuple[str, Method]]]:
    """The right method, and each wrong one with its name. Some mistakes can be made in more than one way."""
    _, at_risk, events, censored = counts = risk_table(cohort)
    right = _method(events, at_risk)
    one = np.minimum(events, 1)
    overlooked = (events - one).cumsum() - (events - one)
    return right, [
        *((name, _method(events, miscounted)) for name, miscounted in wrong_risk_sets(counts).items()),
        ("censored_as_events", _method(events + censored, at_risk)),
        # The overlooked patients leave the risk set on time, or stay in it, or were never in it.
        ("ties_as_one", _method(one, at_risk)),
        ("ties_as_one", _method(one, at_risk + overlooked)),
        ("ties_as_one", _method(one, at_risk + overlooked - (events - one).sum())),
        ("not_multiplied", Method(right.factors, "factor")),
        ("risk_for_survival", Method(right.factors, "risk")),
    ]


def mark_kaplan_meier(cohort: Cohort, answer: Any) -> Mark:
    """Mark a table of Ŝ(t), given as {time: estimate}, with a row for each event time.

    An entry is right if it rounds the exact value, or the previous entry times the exact or the rounded factor.

    >>> cohort = Cohort.parse("2 3+ 6 6 7+ 10")
    >>> mark_kaplan_meier(cohort, {2: 0.83, 6: "5/12", 10: 0}).correct
    True
    >>> mark_kaplan_meier(cohort, {2: 0.83, 6: 0.5, 10: 0}).mistake
    'not_multiplied'
    """
    return _mark(require_cohort(cohort), answer)


@kindly
def _mark(cohort: Cohort, answer: Any) -> Mark:
    counts, (right, wrong) = risk_table(cohort), methods(cohort)
    rows = _read_rows(counts, answer)
    if not rows:
        return BLANK
    within = [row for row in rows if row.observed or row.reached < len(counts.time) or right.values[-1] == 0]
    good = right.explains(within)
    if good < len(within):
        return _diagnose(counts, right, wrong, within, good)
    if beyond := [row for row in rows[len(within) :] if not math.isnan(row.typed.value)]:
        return diagnose(f"Look again at the row for t = {beyond[0].time:.10g}.", ["beyond_follow_up"], [])
    missing = np.setdiff1d(counts.events.nonzero()[0] + 1, [row.reached for row in rows if row.observed])
    if len(missing):
        first = counts.time[missing[0] - 1]
        return Mark(
            "unfinished", f"Right so far.\nEvery event time needs a row. The first without is t = {first:.10g}."
        )
    return Mark("right", "Right, in every row.")


def _read_rows(counts: RiskTable, answer: Any) -> list[Row]:
    rows: dict[tuple[int, float], Row] = {}
    for label, value in read_pairs(answer, '{2: "0.25"}, or 2: 0.25 on a line of text'):
        try:
            time = read_number(without_thousands(label) if counts.time[-1] >= 1000 else label, "time").value
        except InputError:
            time = math.nan
        if not 0 <= time < math.inf:
            raise InputError(f"“{label!s:.40}” is not a time. Start each row with its time, as in 2: 0.25.")
        try:
            typed = read_number(value)
        except InputError as error:
            raise InputError(f"In the row for t = {time:.10g}: {error}") from None
        reached = int(rows_up_to(counts.time, time))
        row = Row(time, reached, bool(rows_before(counts.time, time) < reached), typed)
        # Tied patients may be taken one to a row, and then the last of those rows is the estimate.
        rows[reached, 0 if row.observed else time] = row
    return [rows[key] for key in sorted(rows)]


def _diagnose(counts: RiskTable, right: Method, wrong: list[tuple[str, Method]], rows: list[Row], good: int) -> Mark:
    row = rows[good]
    reach = [(name, method.explains(rows)) for name, method in wrong]
    whole = [name for name, explained in reach if explained == len(rows)]
    exact = right.values[row.reached]
    fell = row.typed.value < min(exact, rows[good - 1].typed.value if good else 1)
    if not whole and fell and row.observed and not counts.events[row.reached - 1]:
        whole = ["step_at_censoring"]
    partly = [name for name, explained in reach if explained > good]
    otherwise = ""
    if not 0 <= row.typed.value <= 1:
        otherwise = "An estimate of survival is a number from 0 to 1."
    elif good and row.typed.rounds(rows[good - 1].typed.value) and row.typed.value > exact:
        otherwise = "The curve should have fallen further by now. If the steps are small, keep more decimals."
    elif not partly and row.typed.is_near(exact):
        otherwise = NEAR
    lead = "The rows above it are right." if good > 1 else "The row above it is right." if good else ""
    where = f"Look again at the row for t = {row.time:.10g}, where you have {row.typed.text}. {lead}".strip()
    return diagnose(where, whole, partly, otherwise)
