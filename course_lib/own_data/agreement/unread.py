"""Cautions about what only a person can interpret: notes, comments, colours and other sheets."""

from collections.abc import Iterator

from course_lib.checks import InputError, Keyword, listing, quote
from course_lib.display import plural
from course_lib.own_data.agreement.evidence import Evidence
from course_lib.own_data.agreement.outcomes import deaths_in
from course_lib.own_data.reading.source import Concern


def concerns(evidence: Evidence) -> Iterator[Concern]:
    """Each part of the file that was not read, and could change the analysis."""
    for witness in evidence.others:
        # Words beside an event describe it, and deaths among the censored have their own caution.
        if witness.holds_notes or (witness.remarks & evidence.censored & ~deaths_in(witness)).any():
            text = (
                f"The column {quote(witness.name)} has notes, which only a person can interpret. Read them all, since "
                "a note may record an event or its date, a second entry for one patient, or a reason for exclusion."
            )
            yield witness.concern(text)
    for witness in evidence.unchecked:
        if comments := sum(map(bool, witness.comments)):
            text = (
                f"The column {quote(witness.name)} has {plural(comments, 'comment')} attached to its cells. "
                "Read them all, since a comment may correct a value or exclude a patient."
            )
            yield witness.concern(text)
    if _is_marked_by_colour(evidence):
        text = (
            f"Colour marks {plural(int(evidence.coloured.sum()), 'row')} of the sheet, but colours are not read. "
            "If one means an exclusion, an event or another unit, correct the table. Then remove the colours."
        )
        yield Concern(InputError(text))
    if evidence.other_sheets and evidence.given["sheet"] is None:
        text = (
            f"Only one sheet was analysed. Look at {listing(evidence.other_sheets)} too, since another sheet may "
            "hold more patients, updates, exclusions or codes. If none does, name the patients' sheet, with "
        )
        yield Concern(InputError(text, Keyword("sheet"), "."))


def _is_marked_by_colour(evidence: Evidence) -> bool:
    """Whether colours say something new. They may only be stripes, or repeat the status or the group."""
    coloured = evidence.coloured
    are_stripes = len(coloured) > 1 and (coloured[1:] != coloured[:-1]).mean() > 0.9
    repeats_a_column = any(
        not set(each.keys[coloured]) & set(each.keys[~coloured]) for each in evidence.chosen("event", "group")
    )
    return bool(coloured.any() and not are_stripes and not repeats_a_column)
