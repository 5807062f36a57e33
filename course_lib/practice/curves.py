"""Questions about curves: heights, numbers at risk, medians, life tables and expected events (lessons 1 to 5)."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.cohort import Cohort
from course_lib.practice.blanks import Blanks, Values, values
from course_lib.practice.table import Method, methods, wrong_risk_sets
from course_lib.stats.kaplan_meier import kaplan_meier
from course_lib.stats.life_table import life_table
from course_lib.stats.risk_table import rows_before, rows_up_to, two_group_table


def _heights(method: Method, reached: dict[str, int]) -> Values:
    return {
        name: (float(method.values[row]), *(sorted(method.routes(row)) if method.writes == "product" else []))
        for name, row in reached.items()
    }


def survival_at(cohort: Cohort, times: Sequence[float]) -> Blanks:
    """Ŝ(t) at some times, which need not be event times."""
    km, (right, wrong) = kaplan_meier(cohort), methods(cohort)
    known = {f"{t:g}": t for t in times if not math.isnan(km.survival_at(t))}
    unknown = {f"{t:g}": len(km.time) for t in times if f"{t:g}" not in known}
    reached = {name: int(rows_up_to(km.time, t)) for name, t in known.items()}
    steps = km.counts.events > 0
    corners = np.append(0, km.time[steps]), np.append(1, km.survival[steps])
    mistakes = [
        *((name, _heights(method, reached)) for name, method in wrong),
        ("before_the_step", _heights(right, {name: int(rows_before(km.time, t)) for name, t in known.items()})),
        ("interpolated", values({name: np.interp(t, *corners) for name, t in known.items()})),
        ("beyond_follow_up", {name: (*heights, 0.0) for name, heights in _heights(right, unknown).items()}),
    ]
    answer = _heights(right, reached) | dict.fromkeys(unknown, (math.nan,))
    return Blanks(answer, mistakes, [f"{t:g}" for t in times], {})


def at_risk(cohort: Cohort, times: Sequence[float]) -> Blanks:
    """N(t) at some of the observed times."""
    counts = kaplan_meier(cohort).counts
    rows = {f"{t:g}": rows_before(counts.time, t) for t in times}

    def picked(column: Any) -> Values:
        return values({name: column[row] for name, row in rows.items()})

    wrong = [(name, picked(column)) for name, column in wrong_risk_sets(counts).items()]
    wrong.append(("event_not_at_risk", picked(counts.at_risk - counts.events - counts.censored)))
    return Blanks(picked(counts.at_risk), wrong, list(rows), dict.fromkeys(rows, "people"))


def median(cohort: Cohort) -> Blanks:
    """The median survival time, which may not be reached."""
    km, event_times = kaplan_meier(cohort), cohort.time[cohort.event]
    wrong: list[tuple[str, float]] = [
        ("median_of_times", np.median(cohort.time)),
        ("censored_dropped", np.median(event_times)),
    ]
    if math.isnan(km.median):
        wrong += [("last_time_as_median", last) for last in (km.time[-1], event_times.max())]
    elif 2 * cohort.n_events < len(cohort):
        wrong.append(("median_needs_half_dead", math.nan))
    mistakes = [(name, values({"median": value})) for name, value in wrong]
    return Blanks(values({"median": km.median}), mistakes, ["median"], {"median": "time"})


def life_table_survival(cohort: Cohort, width: float, intervals: int) -> Blanks:
    """The life-table estimate at the ends of the first few intervals."""
    table = life_table(cohort, width)
    reached = {f"{end:g}": row for row, end in enumerate(table.end[:intervals], start=1)}

    def method(seen_for: float) -> Method:
        return Method(1 - table.events / np.maximum(table.entering - (1 - seen_for) * table.censored, 0.5))

    right = method(0.5)
    wrong = {
        "censored_whole_interval": method(1),
        "censored_no_interval": method(0),
        "not_multiplied": Method(right.factors, "factor"),
        "risk_for_survival": Method(right.factors, "risk"),
    }
    return Blanks(_heights(right, reached), [(n, _heights(m, reached)) for n, m in wrong.items()], list(reached), {})


def expected_events(cohort: Cohort) -> Blanks:
    """The log-rank test's expected events in the group that is not the reference."""
    counts = two_group_table(cohort)
    share = counts.other_at_risk / counts.at_risk

    def total(share: Any) -> Values:
        each = counts.events * share
        routes = [each, (each + 1e-9).round(2), counts.events * np.round(share + 1e-9, 2)]
        return values(*({"expected": route.sum()} for route in routes))

    wrong = [
        ("expected_split_evenly", total(0.5)),
        ("expected_from_start", total(np.mean(cohort.group_index == 1))),
        ("groups_swapped", total(1 - share)),
    ]
    return Blanks(total(share), wrong, ["expected"], {"expected": "number"})
