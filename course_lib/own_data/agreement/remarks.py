"""Rows and columns that the table itself says should not be analysed: in a note, a flag or a comment."""

import re
from itertools import product

import numpy as np

from course_lib.checks import Flags, InputError, Keyword, quote
from course_lib.own_data.agreement.evidence import Evidence, Witness, if_checked
from course_lib.own_data.columns.doubts import FEW_VALUES
from course_lib.own_data.columns.yes_no import NO, YES
from course_lib.own_data.reading.body import row_list

_CLAUSE_START = r"(^|[-–—,;:.(]\s*)"
_CLAUSE_END = r"(\W*$|\W*[-–—,;:(])"
# Clinical notes use the same words, as in "PE excluded" and "not eligible for surgery", so the phrases are narrow.
_PHRASES = (
    r"^\W*(zz+\W*[a-z]{2}|xx+\W*test)|mickey\W+mouse|mouse\W+mickey|donald\W+duck|duck\W+donald",
    r"^\W*(test|dummy|training|practice|demo)\W*(pa[tc]ient|pt\b|record|entry|subject|case|row|test\b)",
    r"^\W*patient\W*test\W*$",
    rf"({_CLAUSE_START}|\b(to|please) )(remove|deleted?|void(ed)?|ignore|omit|drop|discard|leave out){_CLAUSE_END}",
    r"not a real p|wrong patient|screen(ing)?\W*fail|opt(ed)?\W?out|not for analys",
    rf"({_CLAUSE_START}|\b(be|to|please|so) )(exclude[ds]?|excl|ausgeschlossen|ausschluss|exclue?|exclu[ií]d[oa])\b",
    r"exclu\w+ from|(remove|omit)\w* from (the )?(analys|study|data|cohort)",
    rf"(not|don.?t|never) (use|include|analy[sz]e)\b({_CLAUSE_END}| (in|for|this|these|the|data))",
    rf"\b(in|not |non-?)eligible({_CLAUSE_END}| for (the )?(study|trial))",
    r"(entered|enrolled|included|randomi[sz]ed|registered|created) (in error|by mistake|twice)",
    r"\bduplicate|^\W*dupl?\b|double entry|same (patient|pt|person) as",
)
_REMARK = re.compile("|".join(_PHRASES), re.IGNORECASE)
_FLAG = (
    r"( (flag|fl|yn|y n|status|set|pop|population|patient|record|case|(in|for|from) (the )?(analysis|study|trial)))*"
)
_MEANS_OUT = re.compile(
    rf"(is |to )?(exclu(de|ded|sion)|excl|ineligible|deleted?|duplicate|dummy|test (patient|record)|screen fail\w*|"
    rf"opt(ed)? out){_FLAG}( 1 y(es)?.*)?|(reason (for )?exclu\w+|exclu\w+ reason)|is test"
)
_MEANS_IN = re.compile(
    rf"(is )?(included?|eligible|eligibility|valid|consent(ed)?|itt|fas|ittfl|fasfl|randfl|"
    rf"intent(ion)? to treat|full analysis|in analysis){_FLAG}( 1 y(es)?.*)?"
)
_NEWER = {"corrected", "updated", "revised", "amended", "verified", "checked", "final", "new"}


def refuse_marked_rows(evidence: Evidence) -> None:
    """Refuse the rows that another column, or a comment on a cell, marks as not belonging."""
    for witness in evidence.unchecked:
        if (rows := np.array([bool(_REMARK.search(text)) for text in witness.comments])).any():
            raise InputError(
                f"A comment in the column {quote(witness.name)} seems to mark a row that should not be analysed, in "
                f"{row_list(evidence.rows[rows])}. Delete any row that does not belong.",
                *if_checked(witness),
                column=witness.name,
                rows=evidence.rows[rows].tolist(),
            )
        if witness.roles - {"id"}:
            continue
        rows = _flagged(witness) | witness.has(_REMARK)
        if 0 < rows.sum() < len(rows) / 2:
            raise witness.question(
                rows,
                "seems to mark rows that should not be analysed, such as excluded, duplicate or test patients",
                "Read the whole column, since other rows may say so in other words. Delete any that do not belong",
                *_by_value(witness, rows),
            )


def refuse_corrected_columns(evidence: Evidence) -> None:
    """Refuse a chosen column beside a column of corrections: by its name, as in "Stage (corrected)", or its values."""
    analysed = [each for each in evidence.columns if each.roles - {"id", "where"}]
    for chosen, witness in product(analysed, evidence.others):
        own, other = set(chosen.heading.split()), set(witness.heading.split())
        rows = witness.filled & (witness.keys != chosen.keys)
        if rows.any() and ((own < other and other - own <= _NEWER) or _repeats_labels(witness, chosen)):
            raise witness.question(
                rows,
                f"seems to correct {quote(chosen.name)}",
                "Copy its values into that column, or choose it instead.",
            )


def _repeats_labels(witness: Witness, chosen: Witness) -> bool:
    """Whether a mostly empty column holds the chosen one's own words. Numbers, yes and no could be about anything."""
    labels = set(chosen.keys[chosen.filled])
    words = {key for key in labels - YES - NO if isinstance(key, str) and len(key) > 1}
    if len(labels) > FEW_VALUES or not 0 < witness.filled.mean() < 0.5:
        return False
    return bool(np.mean([key in words for key in witness.keys[witness.filled]]) >= 0.8)


def _flagged(witness: Witness) -> Flags:
    says_no = np.array([key in NO for key in witness.keys])
    if _MEANS_OUT.fullmatch(witness.heading):
        return witness.filled & ~says_no
    if _MEANS_IN.fullmatch(witness.heading):
        # A flag in a trial's dataset is often Y or empty.
        is_ticked = all(key in YES for key in witness.keys[witness.filled])
        return ~witness.filled if is_ticked else says_no
    return np.zeros(len(says_no), bool)


def _by_value(witness: Witness, rows: Flags) -> tuple[str | Keyword, ...]:
    """How to keep the other rows, if they all have one value."""
    kept = set(witness.keys[~rows])
    if len(kept) > 1 or "" in kept:
        return (".",)
    return ", or keep only the others, with ", Keyword("where", {witness.name: witness.texts[~rows][0]}), "."
