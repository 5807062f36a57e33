"""What the other columns say about the design. The numbers are those that were asked for, so these do not refuse."""

from collections.abc import Iterator

import numpy as np

from course_lib.checks import Flags, InputError, Keyword, listing, quote
from course_lib.display import plural
from course_lib.own_data.agreement.evidence import Evidence, Witness, if_checked
from course_lib.own_data.agreement.outcomes import deaths_in
from course_lib.own_data.agreement.stated_units import unit_in
from course_lib.own_data.agreement.timeline import FEWEST_PATIENTS, Timeline
from course_lib.own_data.reading.source import Concern

_DAYS_TO_ARRANGE = 14


def concerns(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """Each reason to look at another column before quoting the results."""
    for witness in evidence.others:
        if witness.holds_notes:
            text = (
                f"The column {quote(witness.name)} has notes, which only a person can interpret. Read them all, since "
                "a note may record an event, a second entry for one patient, or a reason for exclusion."
            )
            yield Concern(InputError(text, *if_checked(witness)))
    if evidence.other_sheets and evidence.given["sheet"] is None:
        text = (
            f"Only one sheet was analysed. Check that no update or exclusion is in {listing(evidence.other_sheets)}. "
            "Then name the patients' sheet, with "
        )
        yield Concern(InputError(text, Keyword("sheet"), "."))
    if evidence.has_one_row_each:
        yield from _censored_deaths(evidence)
        yield from _later_groups(evidence, timeline)


def _censored_deaths(evidence: Evidence) -> Iterator[Concern]:
    for witness in [] if evidence.given["trust"] else evidence.others:
        died = deaths_in(witness)[evidence.censored_early]
        # A date that everyone has is the end of follow-up, whatever its heading.
        if died.any() and not (witness.holds_dates and died.all()):
            text = (
                f"By {quote(witness.name)}, {plural(int(died.sum()), 'censored patient')} died. "
                "If death is a part of the event, as in progression-free survival, or is a competing event, the curves "
                "are wrong. Then record those deaths in the status."
            )
            yield Concern(InputError(text, *if_checked(witness)), spoils_results=True)
            return


def _later_groups(evidence: Evidence, timeline: Timeline) -> Iterator[Concern]:
    """A date that only one group has, such as that of a transplant, shows when patients joined that group."""
    if evidence.given["landmark"]:
        return
    for witness in evidence.others:
        if not (witness.holds_dates or unit_in(witness.heading) or "time" in witness.heading.split()):
            continue
        days = timeline.days_to(witness)
        is_dated = np.isfinite(days)
        if is_dated.sum() < FEWEST_PATIENTS or np.nanmedian(days) < _DAYS_TO_ARRANGE:
            continue
        for group in evidence.chosen("group", "covariates"):
            if _decides(is_dated, group):
                text = (
                    f"The column {quote(witness.name)} suggests that {quote(group.name)} was decided after follow-up "
                    "began. Patients had to survive until then, which favours their group (immortal time bias). "
                    "Use a landmark analysis, with each patient's group as it was at the landmark."
                )
                yield Concern(InputError(text, *if_checked(witness)), spoils_results=True)
                return


def _decides(is_dated: Flags, group: Witness) -> bool:
    """Whether nearly all the patients in some categories have a date, and nearly none in the others."""
    keys = set(group.keys[group.filled])
    shares = [is_dated[group.keys == key].mean() for key in keys] if len(keys) <= 3 else []
    return bool(shares) and max(shares) >= 0.8 and min(shares) <= 0.05
