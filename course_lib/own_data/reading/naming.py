"""The columns that a user names, checked before any file is opened."""

from collections.abc import Mapping
from typing import Any

from course_lib.checks import InputError, Keyword, listing, quote
from course_lib.cohort.columns import as_list
from course_lib.own_data.columns.cells import Row
from course_lib.own_data.columns.description import Answers
from course_lib.own_data.reading.header import find_column
from course_lib.own_data.reading.options import ABOUT_COLUMNS, OPTIONS

_OWN_COLUMN = ("time", "start", "end", "event", "entry", "group", "count", "sampling_weight")


def named_columns(given: Mapping[str, Any]) -> dict[str, list[Any]]:
    """For each keyword that names columns, their names. Keywords that do not go together are refused."""
    for key, option in OPTIONS.items():
        # Any unit will do as a label.
        if option.choices and key != "unit" and given[key] is not None and given[key] not in option.choices:
            raise InputError(Keyword(key, given[key]), f" is unknown. Choose one of {listing(option.choices)}.")
    for key in ("where", "unknown", "known", "synonyms", "rename"):
        if not isinstance(given[key], Mapping | None):
            raise InputError(Keyword(key, bare=True), f" takes a dictionary: {OPTIONS[key].help}.")
    keys = [
        key for key, option in OPTIONS.items() if option.kind == "column" and key not in (*ABOUT_COLUMNS, "checked")
    ]
    names = {key: listed for key in [*keys, "where", "also"] if (listed := as_list(given[key]))}

    if names.keys() & {"time", "start", "end"} not in ({"time"}, {"start", "end"}):
        raise InputError(
            *("Name either the column of follow-up, with ", Keyword("time")),
            *(", or two columns of dates, with ", Keyword("start"), " and ", Keyword("end"), "."),
        )
    if given["cutoff"] is not None and "time" in names:
        raise InputError(
            Keyword("cutoff", bare=True), " is a date, so it needs ", Keyword("start"), " and ", Keyword("end"), "."
        )
    if "event" not in names:
        ends = len(names.get("time") or names["end"])
        has_values = any(given[key] is not None for key, option in OPTIONS.items() if option.values_of == "event")
        if has_values or not (ends == 2 or (ends == 1 and given["cutoff"] is not None)):
            raise InputError(
                *("Name the column that says who had the event, with ", Keyword("event"), ". "),
                "If the table has none, add one: 1 for the event, and 0 for censoring.",
                " With more than two ends of follow-up, it is not clear which of them are events." * (ends > 2),
            )
    owner: dict[Any, str] = {}
    for key, listed in names.items():
        if len(listed) > 1 and key in OPTIONS and not OPTIONS[key].many:
            combined = " To count any of several events, add a column that is 1 for any of them." * (key == "event")
            raise InputError(Keyword(key), f" takes the name of one column, not {quote(listed)}.{combined}")
        for name in listed:
            if not isinstance(name, str | int) or name == "":
                raise InputError(Keyword(key), f" takes the name of a column, not {quote(name)}.")
            if key in _OWN_COLUMN and name in owner:
                both = Keyword(owner[name]), " and ", Keyword(key)
                remedy = "Each needs a different column. If two columns have this heading, rename one in the table."
                raise InputError(*both, f" both name the column {quote(name)}. {remedy}")
            if key in _OWN_COLUMN:
                owner[name] = key
    return names


def answers_by_place(header: Row, places: dict[str, list[int]], given: Mapping[str, Any]) -> dict[int, Answers]:
    """What the user has said about each column that is used."""
    fields: dict[int, dict[str, Any]] = {place: {} for listed in places.values() for place in listed}
    for key in ABOUT_COLUMNS:
        said = given[key] if isinstance(given[key], Mapping) else dict.fromkeys(as_list(given[key]))
        for name, values in said.items():
            own = fields.setdefault(place := find_column(header, name, key), {})
            if key in Answers._fields:
                own[key] = as_list(values)
                continue
            if place not in [
                *places.get("covariates", []),
                *places.get("group" if key == "categorical" else "score", []),
            ]:
                raise InputError(
                    Keyword(key, [name]), " is about a covariate. Also list it under ", Keyword("covariates"), "."
                )
            if "is_categorical" in own or len(as_list(values)) > 1:
                raise InputError(
                    f"{quote(name)} is described twice. Say once whether it holds categories or numbers.", keyword=key
                )
            own |= {"is_categorical": key == "categorical", "reference": next(iter(as_list(values)), None)}
    # A value that the user has given a meaning is not unknown.
    for key, option in OPTIONS.items():
        for place in places.get(option.values_of or "", []):
            fields[place].setdefault("named", []).extend(as_list(given[key]))
    for place in places.get("group", []):
        fields[place]["renamed"] = [
            name for old, new in (given["rename"] or {}).items() for name in [old, *as_list(new)]
        ]
    is_excluding = given["missing"] == "exclude"
    merged = places.get("group", []) if isinstance(given["reference"], list | tuple | set) else []
    return {place: Answers(**own, is_strict=is_excluding or place in merged) for place, own in fields.items()}
