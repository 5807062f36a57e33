"""Kaplan-Meier as it is done by hand, in exact fractions (lesson 2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from course_lib.checks import InputError
from course_lib.display import Shown, Table, decimal, time_text
from course_lib.stats.risk_table import RiskTable

MAX_STEPS = 1000


class Step(NamedTuple):
    """One event time: survival = previous × factor, where factor = (at risk − events) / at risk."""

    time: float
    at_risk: int
    events: int
    previous: Fraction
    factor: Fraction
    survival: Fraction

    @property
    def factor_text(self) -> str:
        """The factor as it is counted, not reduced: 8/10."""
        return f"{self.at_risk - self.events}/{self.at_risk}"


def fraction_text(value: Fraction) -> str:
    """A fraction while it is short enough to read, and a decimal after that."""
    return str(value) if value.denominator < 100_000 else decimal(float(value), 4)


@dataclass(frozen=True, repr=False)
class Working(Shown):
    """The steps of a Kaplan-Meier calculation, as a sequence."""

    steps: tuple[Step, ...]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def summary(self) -> Table:
        rows = [
            [
                time_text(step.time),
                str(step.at_risk),
                str(step.events),
                f"{fraction_text(step.previous)} × {step.factor_text} = {fraction_text(step.survival)}",
                decimal(float(step.survival)),
            ]
            for step in self
        ]
        return Table("Kaplan-Meier, step by step", ["t", "At risk N(t)", "Events E(t)", "Working", "Ŝ(t)"], rows)


def working(counts: RiskTable) -> Working:
    """Work through a risk table, one event time after another."""
    rows = counts.events.nonzero()[0]
    if len(rows) > MAX_STEPS:
        raise InputError(f"The working is shown for up to {MAX_STEPS:,} event times, not {len(rows):,}. Use .table.")
    steps, survival = [], Fraction(1)
    for row in rows:
        at_risk, events = int(counts.at_risk[row]), int(counts.events[row])
        factor = Fraction(at_risk - events, at_risk)
        steps.append(Step(float(counts.time[row]), at_risk, events, survival, factor, survival * factor))
        survival *= factor
    return Working(tuple(steps))
