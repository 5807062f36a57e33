"""Which of several columns ends each patient's follow-up. The status decides, and not the order of the columns."""

import re
from itertools import permutations
from typing import NamedTuple

import numpy as np

from course_lib.checks import Flags, Floats, Ints, Keyword, quote
from course_lib.cohort.columns import Column
from course_lib.own_data.columns.cells import is_error, is_gap, is_gap_or_unknown, rows_with, says_unknown
from course_lib.own_data.columns.description import marked
from course_lib.own_data.columns.status import says_one_is_the_event

_HAPPENED_SOMETIME = re.compile(r"unk|not known|missing|\?", re.IGNORECASE)
_NEVER_HAPPENED = re.compile(r"applicable|blank|empty|\bn\W?a\b|^[\W_]*$", re.IGNORECASE)


class Ending(NamedTuple):
    """Where each patient's follow-up may end.

    Attributes:
        usable: For each column, and then any cut-off, the patients whose follow-up it may end.
        ended: Who had an event.
        dated: Who has a value in an event's column. None if the data do not show which columns those are.
    """

    usable: Flags
    ended: Flags
    dated: Flags | None = None

    def choose(self, times: Floats) -> Ints:
        """The column that counts for each patient: the first event, or else the last contact."""
        if self.dated is None:
            return self.usable.argmax(axis=0)
        return np.where(self.usable, np.where(self.dated, times, -times), np.inf).argmin(axis=0)


def filled_in(ends: list[Column], has_cutoff: bool) -> Flags:
    """For each column, and then any cut-off, the patients who have a value."""
    filled = [~rows_with(end.values, is_gap_or_unknown) for end in ends]
    return np.array(filled + [np.ones(len(filled[0]), bool)] * has_cutoff)


def without_an_end(ends: list[Column], filled: Flags, has_status: bool) -> Flags:
    """The patients who have no end of follow-up, or whose first has been lost."""
    has_empty_cells = rows_with(ends[0].values, lambda cell: not cell.strip()).any()

    def is_lost(cell: str) -> bool:
        # There was a value here, so the next column is no substitute. With no status, even "unknown" tells of an event.
        if has_status:
            return is_error(cell) and cell != "#N/A"
        is_unknown = has_empty_cells and says_unknown(cell) and not is_gap(cell) and not _NEVER_HAPPENED.search(cell)
        return is_error(cell) or is_unknown or bool(_HAPPENED_SOMETIME.search(cell))

    lacking = filled.sum(axis=0) == 0
    for place, end in enumerate(ends):
        empty_so_far = np.flatnonzero(~filled[: place + 1].any(axis=0))
        lacking[empty_so_far[rows_with(end.values[empty_so_far], is_lost)]] = True
    return lacking


def _first(filled: Flags) -> Flags:
    return filled & (filled.cumsum(axis=0) == 1)


def without_status(ends: list[Column], filled: Flags) -> Ending:
    """With no status, a value in the first column is the event."""
    if len(ends) > 1:
        names_reversed = says_one_is_the_event(ends[1].name) and not says_one_is_the_event(ends[0].name)
        has_words = rows_with(ends[0].values, lambda cell: not re.search(r"\d", cell)).any()
        if (filled[0].all() and not filled[1].all() and not has_words) or names_reversed:
            raise ends[0].error(
                "is listed first, so everyone with a value in it would have had the event. "
                "List the event's column first, under ",
                *(Keyword(ends[0].role), ", or name the status column, with ", Keyword("event"), "."),
            )
    return Ending(_first(filled), filled[0])


def by_status(
    ends: list[Column], filled: Flags, status: Column, event: Flags, competing: Flags | None, trust: str | None
) -> Ending:
    """An event's column is one that is filled for those with an event, and empty for most of the others."""
    ended = event if competing is None else event | competing
    in_order = Ending(_first(filled), ended)
    in_order.usable[: len(ends)] |= filled[: len(ends)] & ended
    if len(filled) == 1 or ended.all() or not ended.any():
        return in_order
    codes = status.labels()[1]
    kinds = [codes == code for code in np.unique(codes[~ended])]
    with_event = filled[:, ended].mean(axis=1)
    without = np.min([filled[:, kind].mean(axis=1) for kind in kinds], axis=0)
    best = int((with_event - without).argmax())
    is_event = without < with_event / 5
    is_event[best] |= without[best] <= with_event[best] - 0.25
    if not is_event.any():
        return in_order

    dated = filled[is_event].any(axis=0)
    # Those censored at a death from another cause have a status of their own, and every one of them has a date.
    explained = np.any([ended, *(kind for kind in kinds if dated[kind].all())], axis=0)
    disputed = filled & is_event[:, None] & ~explained
    if competing is not None and competing.any() and event.any():
        is_not_theirs = is_event & (filled[:, competing].mean(axis=1) < filled[:, event].mean(axis=1) / 5)
        disputed |= filled & is_not_theirs[:, None] & competing
    if trust is None:
        for place in np.flatnonzero(is_event):
            _refuse(ends[place], status, disputed[place] & ~ended, "has a value for patients who had no event")
            _refuse(ends[place], status, disputed[place] & ended, "has a value for those with a competing event")
        _refuse_undated(ends[best], status, ended & ~dated, has_competing=competing is not None)
    elif trust == "status":
        # A disputed value is then the mistake, and counts only for a patient who has no other.
        undisputed = filled & ~disputed
        has_another = undisputed[: len(ends)].any(axis=0) | (undisputed[-1] & ~ended)
        filled = np.where(has_another, undisputed, filled)
        dated = filled[is_event].any(axis=0)
    usable = np.where(dated, filled & is_event[:, None], filled)
    if len(filled) > len(ends):  # The cut-off is only for those who have nothing else.
        usable[-1] = ~filled[:-1].any(axis=0)
    return Ending(usable, dated if trust == "dates" else ended, dated)


def _refuse(end: Column, status: Column, rows: Flags, problem: str) -> None:
    if rows.any():
        raise end.fault(
            rows,
            f"disagrees with the status in {quote(status.name)}. It {problem}",
            *("Check their records, and correct the file. If the status is correct, give "),
            *(Keyword("trust", "status"), ". If exactly those with a value in this column had the event, give "),
            *(Keyword("trust", "dates"), ", which censors all the others."),
        )


def _refuse_undated(end: Column, status: Column, rows: Flags, has_competing: bool) -> None:
    if not rows.any():
        return
    remedy: list[str | Keyword] = [
        "Check their records, and fill it in. If another column has their value, list that too under ",
        Keyword(end.role, bare=True),
        ". To place their event at the last contact, give ",
        Keyword("trust", "status"),
    ]
    if not has_competing:
        remedy += [". To censor them instead, give ", Keyword("trust", "dates")]
    problem = "It has no value for patients who had the event" + " or a competing event" * has_competing
    raise end.fault(
        rows, f"disagrees with the status in {quote(status.name)}. {problem}", *remedy, ".", keyword="trust"
    )


def refuse_unclear(ends: list[Column], ending: Ending, times: Floats) -> None:
    """Refuse an event that is dated by one column while another says later, if nothing shows which is the event's."""
    if ending.dated is not None or len(ends) == 1:
        return
    first = ending.choose(times)
    later = np.nanmax(times, axis=0) > times[first, np.arange(len(first))]
    if later.any():
        raise ends[first[later.argmax()]].fault(
            later,
            "is listed first, but another column has a later value for patients who had the event",
            "The data do not show which column holds the event. In the event's column, empty the cells of patients "
            "who had no event. If everyone had the event, list only that column under ",
            *(Keyword(ends[0].role), "."),
        )


def refuse_later_contact(ends: list[Column], which: Ints, ended: Flags, times: Floats, trust: str) -> None:
    """Refuse a few contacts after an event that is the last thing known of nearly all patients, as a death is."""
    for place, end in enumerate(ends):
        is_compared = ended & (which == place) & (np.isfinite(times).sum(axis=0) > 1)
        is_later = is_compared & (times > times[place]).any(axis=0)
        if 0 < 5 * is_later.sum() <= is_compared.sum():
            raise end.fault(
                is_later,
                "is before the last contact for only a few patients, as if they were seen after they died",
                *("Check their records, and correct the file. If it is correct, give ", Keyword("trust", trust), "."),
            )


def refuse_reversed(ends: list[Column], times: Floats) -> None:
    """With no status, refuse a second column that is later for some patients and empty for others, as a death is."""
    has_first = np.isfinite(times[0])
    is_later = times[1] > times[0]
    is_patchy = np.isnan(times[1][has_first]).sum() > has_first.sum() / 10
    if is_later.sum() > 2 and is_patchy and not says_one_is_the_event(ends[0].name):
        raise ends[0].fault(
            is_later,
            f"is listed first, so it would be the event, but {quote(ends[1].name)} is later for some patients",
            *("List the event's column first, under ", Keyword(ends[0].role), ", or name the status column, with "),
            *(Keyword("event"), ". If the first column does hold the event, give ", Keyword("trust", "dates"), "."),
        )


def refuse_zeros(ends: list[Column], filled: Flags, ending: Ending, times: Floats) -> None:
    """Refuse a column in which 0 stands for "no event", and so hides the follow-up in another."""
    may_have_no_event = True if ending.dated is None else ending.dated & ~ending.ended
    for place, other in permutations(range(len(ends)), 2):
        zero = (times[place] == 0) & filled[other] & may_have_no_event
        if zero.sum() < 2:
            continue  # This spares the usual sheet a search of its cells.
        zero &= (ending.choose(times) == place) & ~marked(ends[other], [0])
        if zero.sum() > 1:
            problem = f"has 0 for patients who have a time in {quote(ends[other].name)}"
            raise ends[place].fault(zero, problem, "If 0 means that there was no event, empty those cells.")
