"""Missing values: what to say about them, and the exclusions that would select patients by their outcome."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, Ints, Keyword, listing
from course_lib.cohort import Cohort
from course_lib.cohort.coding import EventCoding
from course_lib.cohort.columns import Column, label_key
from course_lib.own_data.columns.cells import as_name, cells_of, is_gap, is_gap_or_unknown, rows_with, without_midnight
from course_lib.own_data.columns.description import Description, marked

CENSORED, EVENT, COMPETING = range(3)
# Among a few patients, a bare majority may be lost by chance.
_FEW = 4
_MARGIN = 2
_MANY = 0.2
_FILL_IN = (
    "Fill them in if you can, because excluding patients can bias the results. "
    "To exclude these rows, and have the report count them, give "
)
_FOR_GAPS: dict[str, list[str | Keyword]] = {
    "end": [
        "For a patient with no event, leave the event's date empty. Follow-up then ends on the date of last contact: ",
        *("list that column too under ", Keyword("end"), ", or give the date on which follow-up closed, with "),
        *(Keyword("cutoff"), ". Do not remove those rows. If a row has no information at all, exclude it with "),
    ],
    "lost end": ["If a patient had no event, empty the cell. Other values are unknown. ", _FILL_IN],
    "event": ["If an empty cell means that there was no event, type 0 or No in it. Other gaps are unknown. ", _FILL_IN],
    "group": ["If a group is named only in the first row of its block, copy the name down. ", _FILL_IN],
    "covariates": ["Fill them in if you can. To keep these patients in the curves but not in the Cox model, give "],
}
_FOR_BIAS: dict[str, list[str | Keyword]] = {
    "end": [
        "For a patient with no event, leave the event's date empty, and give the date of last contact: in a second ",
        *("column under ", Keyword("end"), ", or as a ", Keyword("cutoff"), ". For an event, fill in its date."),
    ],
    "time": ["Fill in the time of their event, or of their last contact."],
    "event": ["Fill in their status. If an empty cell means that there was no event, type 0 or No in it."],
    "covariates": ["Fill them in, or remove this column from the covariates."],
}
_IF_SAMPLED = (
    "Correct those cells. If patients were sampled on their outcome by design, keep only the sample's rows, and say so "
    "with ",
    Keyword("sampling_weight"),
    ".",
)


def without_codes(end: Column, codes: Sequence[Any], is_first: bool) -> NDArray[Any]:
    """An end of follow-up, with the codes for unknown emptied.

    If the event's column has gaps too, the code means something else, perhaps an event at an unknown time. It is "?".
    """
    if not (coded := marked(end, codes)).any():
        return end.values
    cells = cells_of(end)
    return np.where(coded, "?" if is_first and rows_with(cells[~coded], is_gap).any() else "", cells.astype(object))


def if_placeholder(column: Column, odd: Flags) -> tuple[str | Keyword, ...]:
    """The remedy for a placeholder, if the odd cells all hold one number or date."""
    code, *others = dict.fromkeys(as_name(without_midnight(cell)) for cell in column.values[odd])
    if others or column.values.dtype.kind == "M" or not re.search(r"\d", code):
        return (" Empty any cell that holds a placeholder for no date.",)
    return (
        " If it is a placeholder for no date, empty its cells, or give ",
        Keyword("unknown", {column.name: code}),
        ".",
    )


def refuse_gaps(column: Column, lacking: Flags, missing: str | None, kind: str | None = None) -> None:
    """Refuse the rows that lack a value, unless they are to be excluded."""
    if lacking.all():
        raise column.error("has no value for any patient. Fill it in, or choose another column.")
    if column.role in ("group", "covariates") and _is_ticked(column, lacking):
        raise column.fault(
            lacking,
            "has only one value, and is empty for the other patients",
            "If an empty cell means No, type No in it. To exclude those patients would leave nothing to compare.",
        )
    if lacking.any() and missing != "exclude":
        remedy = _FOR_GAPS.get(kind or column.role, [_FILL_IN])
        raise column.fault(lacking, "has missing values", *remedy, Keyword("missing", "exclude"), ".")


def _is_ticked(column: Column, lacking: Flags) -> bool:
    """Whether a column has a mark such as Y for some patients, and nothing for many others."""
    return lacking.mean() > _MANY and len(set(map(label_key, set(column.values[~lacking].tolist())))) == 1


def refuse_losing_everyone(found: Sequence[tuple[Column, Flags]]) -> None:
    """Refuse columns whose gaps, taken together, leave nobody. Exclusion is then no remedy."""
    gapped = [(column, lacking) for column, lacking in found if lacking.any()]
    for column, lacking in gapped:
        if lacking.all():
            refuse_gaps(column, lacking, None)
    if gapped and np.any([lacking for _, lacking in gapped], axis=0).all():
        names = listing([column.name for column, _ in gapped])
        remedy = f"No row has a value in all of {names}. Put each patient's values in one row."
        raise gapped[0][0].fault(gapped[0][1], "has missing values", remedy)


def outcomes_in(column: Column, coding: EventCoding | None) -> Ints:
    """How follow-up ended, by a status or else by the event's date. An unknown status counts as a censoring."""
    if coding is None:
        return np.where(rows_with(column.values, is_gap_or_unknown), CENSORED, EVENT)
    return EVENT * marked(column, coding.event) + COMPETING * marked(column, coding.competing)


def refuse_selection(kept: Ints, losses: Sequence[tuple[Column, Flags, Ints]]) -> None:
    """Refuse exclusions that take most of the patients with one outcome, and a clearly smaller share of the others.

    Args:
        kept: The outcome of each patient who remains.
        losses: For each exclusion, its column, the rows that it removed, and their outcomes.
    """
    for outcome, who in ((CENSORED, "who are not known to have had an event"), (EVENT, "who had the event")):
        counts = [int((outcomes == outcome).sum()) for _, _, outcomes in losses]
        lost = sum(counts)
        left = int((kept == outcome).sum())
        others_left = len(kept) - left
        others = others_left + sum(len(outcomes) for _, _, outcomes in losses) - lost
        is_most = lost > (max(left + _MARGIN, _FEW) if left else 0)
        if is_most and 3 * left * others <= 2 * others_left * (left + lost):
            column, rows, _ = losses[int(np.argmax(counts))]
            remain = " That would leave only events." * (outcome == CENSORED and not left)
            raise column.fault(
                rows,
                "has missing or unusable values that depend on the outcome",
                f"Exclusions would remove {lost:,} of the {lost + left:,} patients {who}, "
                f"and bias the results.{remain} ",
                *_FOR_BIAS.get(column.role, _IF_SAMPLED),
            )


def refuse_selective_covariates(everyone: Cohort, covariates: Sequence[Description]) -> None:
    """The same for the patients whom a Cox model would lose."""
    outcomes = EVENT * everyone.event + (0 if everyone.competing is None else COMPETING * everyone.competing)
    remains = np.ones(len(everyone), bool)
    losses = []
    for each in covariates:
        losses.append((each.column, each.lacking, outcomes[remains & each.lacking]))
        remains &= ~each.lacking
    refuse_selection(outcomes[remains], losses)
