"""What is written around the table: above its header, in a comment on a heading, or on another sheet."""

import re

from course_lib.checks import InputError, Keyword, listing, quote
from course_lib.own_data.agreement.endpoints import DEATH
from course_lib.own_data.agreement.evidence import Evidence, if_checked
from course_lib.own_data.agreement.stated_units import unit_in
from course_lib.own_data.columns.cells import name_key, words

_MARKING = r"red|yellow|orange|gr[ae]y(ed)?|pink|blue|green|colou?red|shaded|highlighted|italics?|bold"
_BY_COLOUR = re.compile(
    rf"(?is)(?=.*\b({_MARKING})\b)(?=.*(exclu|ineligible|not eligible|ignore|not use|not includ|omit))"
)
_NO_EVENT = r"alive|living|censored|no"
_EVENT = rf"{DEATH.pattern}|event|yes|relaps\w+|recur\w+"
_REVERSED = re.compile(
    rf"(?i)\b(1[ =:-]+({_NO_EVENT})|0[ =:-]+({_EVENT}))\b(?! ?=)|\b(({_NO_EVENT}) ?= ?1|({_EVENT}) ?= ?0)\b"
)
_CODE = re.compile(r"\b(\d+) ?= ?([^\W\d]+)")
_UNKNOWN_CODE = re.compile(
    r"(?i)(-?\b\d+)[ =:]+(unknown|missing|not (known|done|recorded|measured|assessed|available|stated))\b(?! ?=)"
)


def refuse_legends(evidence: Evidence) -> None:
    """Refuse a legend that excludes rows, names patients, or gives the status or the follow-up another meaning."""
    for title in filter(_BY_COLOUR.match, evidence.legends):
        raise InputError(
            f"A note outside the table seems to exclude rows by their colour or style: {quote(title)}. "
            "Colours are not read. Delete any rows that do not belong in the analysis, and then delete the note."
        )
    _refuse_reversed_status(evidence)
    _refuse_other_unit(evidence)
    _refuse_unknown_codes(evidence)
    _refuse_two_codings(evidence)
    _refuse_named_patients(evidence)


def _about(evidence: Evidence, heading: str) -> list[str]:
    """What follows this heading in each legend that names it, up to the next column's name."""
    others = "|".join(re.escape(each.name) for each in evidence.columns if each.name not in ("", heading))
    named = re.compile(rf"(?i)(?:^|\W){re.escape(heading)}(?!\w)(.*?)(?:\b(?:{others or '$'}) ?:|$)")
    longer = [each.name.lower() for each in evidence.columns if heading.lower() in each.name.lower() != heading.lower()]
    lines = [line for line in evidence.legends if not any(name in line.lower() for name in longer)]
    return [found[1].strip(" :") for line in lines if (found := named.search(line))]


def _refuse_reversed_status(evidence: Evidence) -> None:
    if evidence.given["event_value"] is not None or evidence.given["censored_value"] is not None:
        return
    for status in evidence.chosen("event"):
        for line in filter(_REVERSED.search, _about(evidence, status.name)):
            raise InputError(
                f"A note about {quote(status.name)} suggests that 1 does not mean the event: {quote(line)}. ",
                *("Give ", Keyword("event_value", 0), " if 0 marks the event, or ", Keyword("event_value", 1)),
                " if 1 does.",
            )


def _refuse_other_unit(evidence: Evidence) -> None:
    for time in evidence.chosen("time"):
        for line in _about(evidence, time.name):
            stated = unit_in(words(line))
            if stated and evidence.unit not in ("", stated) and not time.is_checked:
                raise InputError(
                    f"A note about {quote(time.name)} seems to give it another unit: {quote(line)}. ",
                    *("Times are not converted, so correct ", Keyword("unit", bare=True), ".", *if_checked(time)),
                    column=time.name,
                )


def _refuse_unknown_codes(evidence: Evidence) -> None:
    answered = [name_key(name) for keyword in ("unknown", "known") for name in evidence.given[keyword] or {}]
    for witness in evidence.chosen("group", "covariates", "score"):
        for found in _UNKNOWN_CODE.finditer(" ".join([witness.name, *_about(evidence, witness.name)])):
            answer = {witness.name: int(found[1])}
            if (rows := witness.numbers == int(found[1])).any() and name_key(witness.name) not in answered:
                raise witness.column.fault(
                    rows,
                    f"has a code that a legend explains as {quote(found[2])}",
                    *("Give ", Keyword("unknown", answer), " with ", Keyword("missing", "exclude")),
                    *(". If it is a real value, give ", Keyword("known", answer), "."),
                    values=[int(found[1])],
                )


def _refuse_two_codings(evidence: Evidence) -> None:
    """Refuse a column if a legend swaps the meanings of its codes, as between two hospitals."""
    for witness in evidence.chosen("event", "group", "covariates"):
        for line in [] if witness.is_checked else _about(evidence, witness.name):
            pairs = set(_CODE.findall(line.casefold()))
            if len(pairs) > max(len({code for code, _ in pairs}), len({meaning for _, meaning in pairs})):
                raise InputError(
                    f"A note about {quote(witness.name)} gives a code two meanings: {quote(line)}. "
                    "Use one coding in all rows, and correct the note.",
                    *if_checked(witness),
                    column=witness.name,
                )


def _refuse_named_patients(evidence: Evidence) -> None:
    for ids in (each for each in evidence.unchecked if each.holds_ids):
        named = sorted({at for line in evidence.legends for at in ids.mentioned_in(line)})
        sheets = f" or in {listing(evidence.other_sheets)}" if evidence.other_sheets else ""
        if 0 < len(named) < len(ids.texts) / 4:
            raise InputError(
                f"Some patients are named above the table{sheets}: {listing(ids.texts[named])}. "
                "Only the table is read, so make any correction, update or exclusion there.",
                *if_checked(ids),
                column=ids.name,
                rows=evidence.rows[named].tolist(),
            )
