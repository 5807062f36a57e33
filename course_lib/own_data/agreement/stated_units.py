"""Units that the table states, in a heading, a column of units or a note, against the unit that is used."""

import re
from collections import Counter

import numpy as np

from course_lib.checks import InputError, Keyword, listing, quote
from course_lib.own_data.agreement.evidence import Evidence, Witness, if_checked
from course_lib.own_data.columns.units import time_unit
from course_lib.own_data.reading.copies import is_beyond_chance
from course_lib.own_data.reading.options import DAYS_IN

_UNITS = r"(days|weeks|months|years)"
_NOTE = re.compile(
    rf"(?:\b(?:follow\W?up|f/?u|times?|survival|os|pfs|dfs|values?|recorded|given|entered|reported)\b[^\d]{{0,30}}|^\W*)"
    rf"\bin {_UNITS}\b",
    re.IGNORECASE,
)
_IN_DAYS = re.compile(r"\b(days|stay|los)\b|\bd$")
_UNIT_WORDS = {"unit", "units", "uom", "einheit", "unité", "unidad"}


def refuse_other_units(evidence: Evidence) -> None:
    """Refuse follow-up, or a measurement, that is said to have several units or another one."""
    for witness in evidence.chosen("time"):
        _refuse_years_point_months(witness)
        _refuse_heading(evidence, witness)
    for witness in evidence.others:
        for measured in evidence.chosen("time", "covariates", "score"):
            if _holds_units_of(evidence, witness, measured):
                _refuse_column_of_units(evidence, witness, measured)
        if evidence.chosen("time"):
            _refuse_notes(evidence, witness)
            _refuse_remainder(evidence, witness)
            _refuse_copied_days(evidence, witness)


def _units_in(heading: str) -> set[str]:
    """The units of time that some words name. In "28 day follow-up", the word is not its unit."""
    text = re.sub(r"\d+ ?[a-z]+", "", heading)
    return {time_unit(word) for word in text.split() if len(word) > 1} - {""}


def unit_in(heading: str) -> str:
    """The one unit of time that some words name, or ""."""
    units = _units_in(heading)
    return units.pop() if len(units) == 1 else ""


def unit_of_follow_up(evidence: Evidence) -> str:
    """The unit that the user gave, or else the one in the heading of follow-up, or ""."""
    return evidence.unit or next((unit_in(each.heading) for each in evidence.chosen("time")), "")


def _refuse_heading(evidence: Evidence, witness: Witness) -> None:
    if len(units := _units_in(witness.heading)) > 1 and not witness.is_checked:
        raise InputError(
            f"The heading {quote(witness.name)} names several units: {listing(sorted(units))}. "
            "Convert every time to one unit, and correct the heading.",
            *if_checked(witness),
            column=witness.name,
        )
    stated = unit_in(witness.heading)
    # Cells such as 36:00 are converted to the user's unit, whatever they were recorded in.
    are_numbers = np.isfinite(witness.numbers).any()
    if stated and evidence.unit not in ("", stated) and are_numbers and not witness.is_checked:
        raise InputError(
            *(f"The heading {quote(witness.name)} says that follow-up is in {stated}, but "),
            *(Keyword("unit", bare=True), f" says {evidence.unit}. Times are not converted, so give "),
            *(Keyword("unit", stated), ".", *if_checked(witness)),
            column=witness.name,
        )


def _holds_units_of(evidence: Evidence, witness: Witness, measured: Witness) -> bool:
    own = set(witness.heading.split())
    is_next = evidence.columns.index(witness) == evidence.columns.index(measured) + 1
    is_named = bool(own & _UNIT_WORDS) and bool(own & set(measured.heading.split()))
    if "time" in measured.roles:
        are_units = witness.filled.any() and all(map(time_unit, set(witness.texts[witness.filled])))
        return are_units and (is_next or bool(own & _UNIT_WORDS) and (is_named or own <= {*_UNIT_WORDS, "time"}))
    # "Unit" alone may be a ward, so its values must look like mg/dL, cm or %.
    look_like_units = all(re.fullmatch(r"\S+/\S+|[a-zµ%]{1,3}", text) for text in set(witness.texts[witness.filled]))
    return measured in evidence.measurements and (is_named or (is_next and own <= _UNIT_WORDS and look_like_units))


def _refuse_column_of_units(evidence: Evidence, witness: Witness, measured: Witness) -> None:
    keys = witness.keys[witness.filled & measured.filled]
    units = sorted({time_unit(key) or str(key) for key in set(keys)})
    problem = f"The column {quote(witness.name)} gives the unit of {quote(measured.name)} as {listing(units)}. "
    if len(units) > 1:
        raise InputError(problem, "Convert every value to one unit, and correct that column.", *if_checked(witness))
    if "time" in measured.roles and units and unit_of_follow_up(evidence) not in units and witness.filled.mean() < 0.5:
        raise witness.question(
            witness.filled,
            f"gives {quote(measured.name)} a unit of its own in some rows",
            "Convert those times to the unit of the others, and empty these cells.",
        )
    if "time" in measured.roles and units and evidence.unit not in ("", *units):
        raise InputError(problem, "Give ", Keyword("unit", units[0]), ".", *if_checked(witness))


def _refuse_notes(evidence: Evidence, witness: Witness) -> None:
    usual = unit_of_follow_up(evidence)
    notes = [text for text in set(witness.texts) if (found := _NOTE.search(text)) and found[1].lower() != usual]
    if notes:
        raise witness.question(
            np.isin(witness.texts, notes),
            "has a note that seems to give follow-up another unit",
            "Convert every time to one unit, and delete the note.",
        )


def _refuse_remainder(evidence: Evidence, witness: Witness) -> None:
    """Refuse whole years with their odd months in the next column, and the like."""
    time = evidence.chosen("time")[0]
    large = unit_of_follow_up(evidence)
    small = unit_in(witness.heading)
    if not (large and small) or evidence.columns.index(witness) != evidence.columns.index(time) + 1:
        return
    rest = witness.numbers[np.isfinite(witness.numbers)] * DAYS_IN[small] / DAYS_IN[large]
    if DAYS_IN[small] < DAYS_IN[large] and len(rest) and 0.5 < rest.max() <= 1 and not (evidence.time % 1).any():
        raise witness.question(
            witness.numbers > 0,
            f"seems to hold the {small} that must be added to the whole {large} in {quote(time.name)}",
            "Put the total follow-up in one column.",
        )


def _refuse_copied_days(evidence: Evidence, witness: Witness) -> None:
    """Refuse times to the event that equal a number of days in another column, as for deaths in hospital."""
    if unit_of_follow_up(evidence) in ("", "days") or not _IN_DAYS.search(witness.heading):
        return
    rows = evidence.event & (evidence.time > 0) & (evidence.time == witness.numbers)
    counts = Counter(witness.numbers.tolist())
    by_chance = sum(counts[time] for time in evidence.time[evidence.event].tolist()) / len(rows)
    if rows.sum() > 2 and is_beyond_chance(int(rows.sum()), by_chance):
        raise witness.question(
            rows,
            f"is in days, but equals the follow-up in {unit_of_follow_up(evidence)} for some patients with the event",
            "Convert their follow-up to the unit of the others.",
        )


def _refuse_years_point_months(witness: Witness) -> None:
    """Refuse 2.11 for two years and eleven months: by the heading, or since no other ending has two digits."""
    endings = np.round(witness.numbers % 1 * 100)
    is_said = {"years", "months"} <= set(map(time_unit, witness.heading.split()))
    fits = np.isnan(endings) | (endings % 10 == 0) | (endings <= 11)
    if (
        fits.all()
        and (endings > 0).any()
        and (is_said or ((endings == 11).sum() > 2 and np.nanmax(witness.numbers) > 2))
        and not witness.is_checked
    ):
        raise witness.question(
            endings > 0,
            "seems to give years and months, as in 2.11 for two years and eleven months",
            "They would be read as decimals. Write the total number of months.",
        )
