"""The horizons and the population's figures that a report is asked for, checked."""

import itertools
import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from course_lib.checks import InputError, not_negative, positive, probability
from course_lib.display import time_text

MAX_HORIZONS = 20


class Request(NamedTuple):
    """One horizon, with what is known of the population there."""

    t0: float
    survival: float | None
    std_err: float
    high_risk_share: float | None


def read_requests(horizons: Any, survival: Any, std_err: Any, high_risk_share: Any, unit: str | None) -> list[Request]:
    """A request for each horizon, in order of time."""
    if horizons is None:
        horizons = list(survival.keys()) if hasattr(survival, "items") else []
    elif isinstance(horizons, str) or not isinstance(horizons, Iterable):
        horizons = [horizons]
    times = sorted({positive(time, "A horizon") for time in horizons})
    if len(times) > MAX_HORIZONS:
        raise InputError(f"There are {len(times):,} horizons, and the limit is {MAX_HORIZONS}. Choose fewer.")

    rates = _by_horizon(survival, "population_survival", times, "a horizon", unit)
    for time, rate in rates.items():
        rates[time] = probability(rate, "population_survival")
        if rates[time] in (0, 1):
            raise InputError(f"population_survival is {rate:g}. Give a share between 0 and 1, such as 0.65 for 65%.")
    for early, late in itertools.pairwise(sorted(rates)):
        if rates[late] > rates[early]:
            raise InputError(
                f"population_survival rises from {rates[early]:g} at {time_text(early, unit)} to {rates[late]:g} at "
                f"{time_text(late, unit)}, but survival cannot rise. If these are mortality, take each from 1."
            )
    errors = _by_horizon(std_err, "population_std_err", sorted(rates), "a horizon with a population rate", unit)
    if high_risk_share is not None:
        high_risk_share = probability(high_risk_share, "population_high_risk_share")
        if not rates:
            raise InputError("population_high_risk_share checks an adjustment, so give population_survival too.")
    return [
        Request(time, rates.get(time), not_negative(errors.get(time, 0), "population_std_err"), high_risk_share)
        for time in times
    ]


def _by_horizon(given: Any, name: str, times: list[float], what: str, unit: str | None) -> dict[float, Any]:
    """Values by horizon. A lone value will do where there is one horizon."""
    if given is None:
        return {}
    choices = ", ".join(time_text(time, unit) for time in times) or "none was given"
    if not hasattr(given, "items"):
        if len(times) != 1:
            raise InputError(f"{name} must say which time it is for, and that must be {what} ({choices}).")
        return {times[0]: given}
    found = {}
    for key, value in given.items():
        key = positive(key, f"A time in {name}")
        if not (matches := [time for time in times if math.isclose(time, key)]):
            raise InputError(
                f"{name} is given at {time_text(key, unit)}, which is not {what} ({choices}). "
                "Give both in the same unit as the follow-up."
            )
        found[matches[0]] = value
    return found
