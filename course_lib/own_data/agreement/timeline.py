"""When follow-up starts and in which unit it is counted, so that other columns can be placed on the same scale."""

import re
from itertools import product
from typing import NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats
from course_lib.own_data.agreement.evidence import Evidence, Witness
from course_lib.own_data.agreement.stated_units import unit_in, unit_of_follow_up
from course_lib.own_data.reading.options import DAYS_IN

# Each unit with its length in days. Many people take a month as 30 days.
UNITS = (*((unit, DAYS_IN[unit]) for unit in ("days", "weeks", "months", "years")), ("months", 30))
FEWEST_PATIENTS = 8
# A miss of this many times the slack cannot be rounding.
FAR = 3
_MOST_DATES = 10
DAYS_BETWEEN_STARTS = 180
_OTHER_LENGTH = re.compile(r"\b(age|duration|length|stay|los)\b")
_START = re.compile(
    r"diagnos|\b(dx|op|start|index|baseline|tx|proc)\b|surgery|operation|procedure|random|enrol|transplant|admi[st]"
)


class Lengths(NamedTuple):
    """Lengths of time, and how far rounding may have moved each, in days."""

    days: Floats
    slack: Floats

    @classmethod
    def of(cls, values: Floats, days_in_unit: float) -> "Lengths":
        """People count whole months, take a month as 30.5 days, and count the first day as day 1."""
        known = values[np.isfinite(values)]
        step = next((step for step in (1, 0.5, 0.1) if np.allclose(known / step, np.round(known / step))), 0.01)
        days = values * days_in_unit
        return cls(days, step * days_in_unit + 0.003 * np.abs(days) + 1)

    def misses(self, others: Floats) -> Floats:
        """By how many times its slack each length misses the nearest of some others. Infinite if there is none."""
        return np.fmin.reduce(np.abs(np.atleast_2d(others) - self.days) / self.slack, initial=np.inf)


class Timeline(NamedTuple):
    """The follow-up, among the table's dates.

    Attributes:
        dated: The columns of dates.
        start: The one at which follow-up starts, if there seems to be one.
        matches: For how many patients the dates give the follow-up. With 0, `start` is a guess from its heading.
    """

    dated: list[Witness]
    start: Witness | None
    unit: str
    lengths: Lengths
    matches: int

    def spans(self, ends: list[Witness]) -> Floats:
        """The days from the start to each of these columns of dates."""
        start = self.start.days if self.start else np.nan
        return np.reshape([end.days - start for end in ends if end is not self.start], (-1, len(self.lengths.days)))

    def ends_at(self, witness: Witness) -> Flags:
        """The patients whose follow-up ends at this column's date, allowing for rounding."""
        return self.lengths.misses(self.spans([witness])) <= 1

    def days_to(self, witness: Witness) -> Floats:
        """The days from the start to a column of dates, of notes with dates, or of possible times. Otherwise NaN."""
        if witness in self.dated and witness is not self.start:
            return self.spans([witness])[0]
        if _OTHER_LENGTH.search(witness.heading) or len(set(witness.keys)) < FEWEST_PATIENTS:
            return np.full(len(self.lengths.days), np.nan)
        if self.start and witness.dates_its_notes:
            return witness.mentioned_days - self.start.days
        days = witness.numbers * DAYS_IN.get((self.unit and unit_in(witness.heading)) or self.unit, 1)
        return np.fmin(days, witness.lengths) if self.unit else days

    def overrun(self, witness: Witness) -> Floats:
        """How far follow-up goes on after this column's date or time. Beyond 1 or -1, the two clearly differ."""
        is_guessed = (witness.holds_dates or witness.dates_its_notes) and not self.matches
        tolerance = FAR * self.lengths.slack + is_guessed * DAYS_BETWEEN_STARTS
        return (self.lengths.days - self.days_to(witness)) / tolerance


def timeline_of(evidence: Evidence) -> Timeline:
    """The start that was chosen, or else the one that the dates bear out, or else the earliest that is named so."""
    dated = sorted((each for each in evidence.columns if each.holds_dates), key=lambda each: not each.roles)
    dated = dated[:_MOST_DATES]
    unit = unit_of_follow_up(evidence)
    lengths = Lengths.of(evidence.time, DAYS_IN.get(unit, 1))
    if starts := evidence.chosen("start"):
        return Timeline(dated, starts[0], unit, lengths, len(evidence.rows))
    starts = [each for each in dated if unit and _START.search(each.heading)]
    start = min(starts, key=lambda each: np.nanmedian(each.days), default=None)
    readings = [(name, Lengths.of(evidence.time, days_in_unit)) for name, days_in_unit in UNITS]
    fits = [_fitted(Timeline(dated, each, *reading, matches=0)) for each, reading in product(dated, readings)]
    return max([Timeline(dated, start, unit, lengths, 0), *fits], key=lambda each: each.matches)


def _fitted(timeline: Timeline) -> Timeline:
    """One way in which follow-up could have been calculated. Its matches count only if chance cannot explain them."""
    size = len(timeline.lengths.days)
    spans = timeline.spans(timeline.dated)
    misses = timeline.lengths.misses(spans)
    matches = int((misses <= 1).sum())
    # Many near misses show that follow-up starts at a date that is close to this one.
    near = (misses <= FAR).sum() - matches
    by_chance = (timeline.lengths.misses(np.roll(spans, size // 3, axis=1)) <= 1).sum()
    is_borne_out = matches >= max(FEWEST_PATIENTS, size / 5, 2 * by_chance, 2 * near)
    return timeline._replace(matches=matches) if is_borne_out else timeline
