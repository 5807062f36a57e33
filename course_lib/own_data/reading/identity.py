"""A row is one patient: repeated ids, rows pasted twice, stacked endpoints, and rows that stand for several."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from course_lib.checks import Flags, InputError, Ints, Keyword, listing, quote
from course_lib.cohort import Cohort
from course_lib.cohort.columns import Column, label_key
from course_lib.cohort.ties import before
from course_lib.own_data.columns.cells import (
    Row,
    as_name,
    id_key,
    is_filled,
    is_gap,
    is_gap_or_unknown,
    rows_with,
    words,
)
from course_lib.own_data.columns.units import split_unit, time_unit
from course_lib.own_data.reading.body import Body, row_list
from course_lib.own_data.reading.dates import is_date

# Values decide wherever they can. Where rows share a code but not an outcome, they may be one patient's visits or one
# centre's patients, and only the heading can say which.
_WHO = r"patient(en|e)?|pa[cz]iente|participant|subject|person|animal|mouse|rat|пациент|患者|환자"
_CODE = r"id|identifier|no|nr|num|number|nummer|n[uú]mero|code|barcode|uuid|ref|номер|番号|编号|번호"
_PATIENT_ID = re.compile(
    rf"(.* )?({_WHO}|u?subj|pat|pt|case|submitter|record|nhs) ?({_CODE})|({_CODE}) ?(d[eu]l? )?({_WHO})|"
    rf"{_WHO}|id|pid|mrn|subj|pt"
)
_SOME_ID = re.compile(rf"(.* )?({_CODE}|name|case|record|key|hash|pseudonym)|({_WHO}) ?({_CODE}) .*|.*(nummer|号)|")
_SHARED = re.compile(
    r"cent(re|er)|site|hospital (id|code|name)|surgeon|doctor|family|pair|match|"
    r"litter|cage|cluster|drug|node|icd|diagnos|histol|post|tnm"
)
_ENDPOINT_NAME = re.compile(r"paramcd|param|etype")
_ENDPOINT = re.compile(r"os|(p|d|r|e|m|dm|lr|id)fs|dss|css|tt[pr]|[pd]fi|(overall|.* free|.* specific) survival")
_MANY = r"patients?|subjects?|people|persons|participants|individuals|cases|animals|mice|rats|flies|units|obs"
_COUNT_NAME = re.compile(
    r"counts?|freq|frequency|multiplicity|anzahl|fallzahl|häufigkeit|effectifs?|fr[eé][cq]uen(cia|ce|za)|人数|"
    rf"(n|no|num|number|count)( of)? ?({_MANY})(?<!patient)(?<!subject)|({_MANY}) count"
)
# These are a count only where little else is recorded: N is also a stage, and patients have a weight.
_PERHAPS_COUNT = re.compile(r"n|num|number|nombre|total|pop|qty|quantity|patients|subjects|cases|w|wt|f?weights?")
_MOST_CHECKED = 3
_COLUMNS_JUDGED = 60
DIFFERENT_PATIENTS = ("If every row is a different patient, give ", Keyword("repeats", "keep"), ".")


def is_id_name(name: Any, loosely: bool = False) -> bool:
    """Whether a column's name says that it tells patients apart, or `loosely`, that it might.

    >>> is_id_name("bcr_patient_barcode"), is_id_name("Study no."), is_id_name("Study no.", loosely=True)
    (True, False, True)
    """
    return bool(_PATIENT_ID.fullmatch(words(name)) or (loosely and _SOME_ID.fullmatch(words(name))))


def are_codes(cells: Iterable[Any]) -> bool:
    """Whether cells look like ids: serial numbers, long numbers, hashes, or digits after letters.

    >>> are_codes(range(1, 9)), are_codes(f"AB-{n * n}" for n in range(8)), are_codes(range(40, 80, 5))
    (True, True, False)
    """
    texts = {as_name(cell) for cell in islice(cells, 1000)} - {""}
    form = r"\d{1,18}|[^\W\d][\w/ -]{0,40}\d\w{0,9}|\d+[-/][\w-]{3,40}|\d{3,18}([-/_]\d|[a-z])|[\da-fA-F]{8,128}"
    if len(texts) < 5 or not all(re.fullmatch(form, text) for text in texts) or any(map(is_date, islice(texts, 5))):
        return False
    numbers = [int(text) for text in texts if text.isdecimal()]
    if len(numbers) < len(texts) or min(numbers) > 99_999:
        return True
    return max(numbers) - min(numbers) < len(numbers) and min(numbers) not in range(2, 100)


def likely_ids(header: Row, sample: list[Row], used: list[int], time: int) -> list[int]:
    """The places of the columns that may tell patients apart, to judge by the first rows. The likeliest come first."""
    ranks = {}
    times = [row[time] for row in sample]
    for place in range(len(header)):
        # In a very wide table, such as one of genes, ids are at the start or have a telling name.
        if place in used or (place >= _COLUMNS_JUDGED and not is_id_name(header[place])):
            continue
        cells = [row[place] for row in sample]
        texts = {as_name(cell) for cell in cells} - {""}
        # Rows that share an id mostly share their follow-up, which rows that share an age or a ward do not.
        pairs = {(as_name(cell), str(each)) for cell, each in zip(cells, times, strict=True) if is_filled(cell)}
        fixes_time = len(texts) > 2 and len(pairs) <= 1.1 * len(texts)
        is_telling = (fixes_time or _fixes_another(sample, place)) and not _measures_time(cells, times)
        is_named = is_filled(header[place]) and is_id_name(header[place], loosely=True)
        rank = (is_id_name(header[place]), are_codes(cells), is_named, is_telling)
        if any(rank):
            ranks[place] = (*rank, len(texts))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)[:_MOST_CHECKED]


def are_alike(cells: Sequence[Any], others: Sequence[Any]) -> bool:
    """Whether two columns of numbers say much the same, as days and months do."""
    keys = [(label_key(cell), label_key(other)) for cell, other in zip(cells[:100], others[:100], strict=True)]
    one, other = np.array([pair for pair in keys if {type(key) for key in pair} == {float}]).reshape(-1, 2).T
    varies = len(one) > 2 and one.std() > 0 and other.std() > 0
    return bool(
        varies and (np.mean(one == other) > 0.3 and len(set(one)) > 5 or abs(np.corrcoef(one, other)[0, 1]) > 0.995)
    )


def _measures_time(cells: list[Any], times: list[Any]) -> bool:
    """Whether a column holds dates, decimals or follow-up in another form, all of which repeat when follow-up does."""
    has_decimals = any(re.fullmatch(r"-?\d+[.,]\d+", as_name(cell)) for cell in cells)
    has_units = any(time_unit(unit) for _, unit in filter(None, map(split_unit, cells)))
    return has_decimals or has_units or any(map(is_date, cells[:5])) or are_alike(cells, times)


def _fixes_another(rows: list[Row], place: int) -> bool:
    """Whether rows that share a value here always share that of a varied but coarser column, as a patient's age is."""
    first_with: dict[str, Row] = {}
    pairs = [(first_with.setdefault(as_name(row[place]), row), row) for row in rows if is_filled(row[place])]
    pairs = [(first, row) for first, row in pairs if first is not row]
    own = [row[place] for row in rows]
    for other in range(len(rows[0]) if len(pairs) >= 4 else 0):
        if all(str(first[other]) == str(row[other]) for first, row in pairs):
            cells = [row[other] for row in rows]
            is_coarser = 10 <= len(set(map(str, cells))) < 0.9 * len(first_with)
            if is_coarser and len({str(row[other]) for _, row in pairs}) >= 4 and not are_alike(own, cells):
                return True
    return False


def likely_counts(header: Row, used: list[int]) -> list[int]:
    """The places of the columns that may say how many patients a row stands for."""
    if any(map(is_id_name, header)):
        return []
    free = {place: words(cell) for place, cell in enumerate(header) if place not in used and is_filled(cell)}
    is_bare = len(free) <= 3 and "t" not in free.values()
    return [
        place
        for place, name in free.items()
        if _COUNT_NAME.fullmatch(name)
        or (is_bare and _PERHAPS_COUNT.fullmatch(name) and (place or not is_id_name(name, loosely=True)))
    ][:1]


def first_rows(ids: list[Column]) -> Ints:
    """For each row, the place of the first with the same id."""

    def keys() -> Iterable[Any]:
        parts = [map(id_key, column.values.tolist()) for column in ids]
        return parts[0] if len(parts) == 1 else zip(*parts, strict=True)

    places, numbers = np.arange(len(ids[-1].values)), ids[-1].values
    # Sorting clears a million different ids in a fraction of a dictionary's time and memory.
    if np.diff(np.sort(numbers if numbers.dtype.kind in "iuf" else np.fromiter(map(hash, keys()), np.int64))).all():
        return places
    seen: dict[Any, int] = {}
    firsts = np.fromiter(map(seen.setdefault, keys(), places.tolist()), np.int64, len(places))
    return np.where(rows_with(ids[-1].values, is_gap_or_unknown), places, firsts)


def _differs(column: Column, firsts: Ints) -> Flags:
    """The rows whose value is not that of the patient's first row."""
    differs = column.values != column.values[firsts]
    if column.values.dtype.kind not in "OU":
        return differs & ~(np.isnan(column.values) & np.isnan(column.values[firsts]))
    later = np.flatnonzero(differs)
    pairs = list(zip(*(map(str, column.values[rows].tolist()) for rows in (later, firsts[later])), strict=True))
    keys = {text: label_key(text) for text in {text for pair in pairs for text in pair}}
    differs[later] = [keys[one] != keys[other] for one, other in pairs]
    return differs


def _example(body: Body, column: Column, firsts: Ints, among: Flags) -> tuple[str, list[Any]]:
    first = firsts[among.argmax()]
    rows = body.rows[firsts == first].tolist()
    return f"{quote(column.values[first])} is in {row_list(rows)}", rows


def _keep_one_kind(body: Body, used: list[int]) -> tuple[str | Keyword, ...]:
    """How to keep one endpoint, in the table's own words if it has a column of them."""
    found = _endpoints(body, used)
    return "keep one kind of row with ", Keyword("where", found and {found[0]: found[1][0]})


def drop_extra_rows(body: Body, ids: list[int], outcome: list[int], used: list[int]) -> list[str]:
    """Drop a patient's rows that have no outcome. A column that only such rows fill is kept, and gets a note."""
    is_extra = np.ones(len(body), bool)
    for place in reversed(outcome if ids else []):
        cells = body.column(place, "").values
        # A start that is never beside an outcome comes from another form.
        if place == outcome[-1] or not rows_with(cells[~is_extra], is_gap).all():
            is_extra[is_extra] = rows_with(cells[is_extra], is_gap_or_unknown)
    if not ids or not is_extra.any() or is_extra.all():
        return []
    firsts = first_rows([body.column(place, "id") for place in ids])
    notes = []
    for place in used:
        column = body.column(place, "")
        if (empty := rows_with(column.values, is_gap))[~is_extra].all():
            sources = firsts.copy()
            sources[firsts[~empty]] = np.flatnonzero(~empty)
            _refuse_disagreement(body, ids, place, firsts, _differs(column, sources[firsts]) & ~empty, used)
            body.replace(place, column.values[sources[firsts]])
            notes.append(f"{quote(column.name)} was taken from another row of the same patient.")
    body.fill_whole_rows(firsts, is_extra)
    body.drop(is_extra & np.isin(firsts, firsts[~is_extra]), "with no outcome, for a patient who has another row")
    return notes


def merge_repeats(body: Body, ids: list[int], used: list[int], entry: list[Column]) -> None:
    """Keep one row for each id and any late `entry`, provided that its rows agree in every column that is used."""
    firsts = first_rows([*entry, *(body.column(place, "id") for place in ids)])
    for place in used:
        _refuse_disagreement(body, ids, place, firsts, _differs(body.column(place, ""), firsts), used)
    body.drop(firsts != np.arange(len(body)), "that repeat a patient")


def _refuse_disagreement(body: Body, ids: list[int], place: int, firsts: Ints, differs: Flags, used: list[int]) -> None:
    if differs.any():
        column = body.column(ids[-1], "id")
        example, rows = _example(body, column, firsts, differs)
        other = body.column(place, "")
        values = listing(dict.fromkeys(other.values[firsts == firsts[differs.argmax()]].tolist()))
        raise column.error(
            f"has the same patient in several rows that disagree in {quote(other.name)}: {example}, with {values}. "
            "If they are visits, keep only the row in which follow-up ends. Otherwise correct them, or ",
            *(*_keep_one_kind(body, used), "."),
            rows=rows,
        )


def refuse_repeats(body: Body, ids: list[int], outcome: list[int], used: list[int], entry: list[Column]) -> list[int]:
    """Refuse a table in which a patient has several rows. Returns those of `ids` in which no value repeats."""
    unique = []
    has_own_id = False
    for place in ids:
        column = body.column(place, "id")
        firsts = first_rows([*entry, column])
        repeats = firsts != np.arange(len(body))
        if not repeats.any():
            if rows_with(column.values, is_gap_or_unknown).mean() < 0.1:
                unique.append(place)
                has_own_id |= is_id_name(column.name)
            continue
        agrees = repeats & ~np.any([_differs(body.column(each, ""), firsts) for each in outcome], axis=0)
        if not _is_an_id(body, place, repeats, agrees, body.column(outcome[0], ""), has_own_id):
            continue
        example, _ = _example(body, column, firsts, repeats)
        others = [each for each in ids if each != place and _is_unique(body.column(each, "id"))]
        instead: tuple[str | Keyword, ...] = ()
        if others:
            name = as_name(body.header[others[0]])
            instead = f"If patients are identified by {quote(name)} instead, give ", Keyword("id", name), ". "
        remedy: tuple[str | Keyword, ...]
        if (agrees == repeats).all():
            remedy = ("Their outcomes agree, so to count each patient once, give ", Keyword("id", column.name))
        else:
            remedy = (
                "Their follow-up or status differs. Delete any row that is out of date. ",
                "If they are visits or periods, keep the first start and covariates, and the last end and status. ",
                "If they are separate episodes, keep the first. ",
                *("If they are different endpoints, ", *_keep_one_kind(body, used)),
                *(". If it takes several columns to identify a patient, list them under ", Keyword("id")),
            )
        raise column.error(
            f"repeats: {len(body):,} rows hold {len(body) - repeats.sum():,} patients, and {example}. "
            "Each patient must have one row. ",
            *(*remedy, ". ", *instead, *DIFFERENT_PATIENTS),
            rows=body.rows[np.isin(firsts, firsts[repeats])].tolist(),
        )
    return unique


def _is_unique(column: Column) -> bool:
    """Whether a column could be the patient's own id: it does not repeat, and does more than number the rows."""
    return bool((first_rows([column]) == np.arange(len(column.values))).all()) and not numbers_the_rows(column)


def numbers_the_rows(column: Column) -> bool:
    """Whether a column in which no value repeats only counts the rows, so that a copy would get a new number."""
    first, last = label_key(column.values[0]), label_key(column.values[-1])
    return first in (0, 1) and last == float(first) + len(column.values) - 1 and not is_id_name(column.name)


def _is_an_id(body: Body, place: int, repeats: Flags, agrees: Flags, time: Column, has_own_id: bool) -> bool:
    """Whether a column whose values repeat identifies patients, or only holds something that they have in common."""
    column = body.column(place, "id")
    rows = len(repeats)
    patients = rows - repeats.sum()
    agreement = agrees.sum() / repeats.sum()
    if is_id_name(column.name):
        return agreement == 1 or patients > 2 or rows <= 4  # With two values, "subject" is a flag.
    if _measures_time(column.values[:100].tolist(), time.values[:100].tolist()):
        return False
    # Patients who merely have something in common do not share several different lengths of follow-up.
    if agreement >= 0.8 and len(set(map(str, time.values[agrees].tolist()))) >= 3:
        return True
    if has_own_id or patients < 5 or _SHARED.search(words(column.name)):
        return False
    if _fixes_another(list(body.whole_rows().values()), place):
        return True
    is_named = is_id_name(column.name, loosely=True)
    # A few codes that many rows share are groups.
    are_many = patients >= 0.7 * rows or patients >= max(8, rows / (5 if is_named else 2))
    has_codes = are_codes(column.values) and rows_with(column.values, is_gap).mean() < 0.25
    return (is_named or has_codes) and (agreement == 1 or are_many)


def refuse_overlaps(body: Body, ids: list[int], cohort: Cohort) -> None:
    """With late entry, a patient's rows may follow one another, as before and after a transplant."""
    columns = [body.column(place, "id") for place in ids]
    if cohort.entry is None or not columns:
        return
    firsts = first_rows(columns)
    order = np.lexsort((cohort.entry, firsts))
    one, following = order[:-1], order[1:]
    ended = cohort.event if cohort.competing is None else cohort.event | cohort.competing
    clash = np.zeros(len(body), bool)
    clash[following] = (firsts[one] == firsts[following]) & (
        before(cohort.entry[following], cohort.time[one]) | ended[one]
    )
    if clash.any():
        example, rows = _example(body, columns[-1], firsts, clash)
        problem = f"repeats in rows that overlap in time, or continue after the event: {example}. Correct them, or "
        raise columns[-1].error(problem, *_keep_one_kind(body, ids), ".", rows=rows)


def _endpoints(body: Body, used: list[int]) -> tuple[str, list[str]] | None:
    """The name and values of a column that names several endpoints."""
    for place, cells in enumerate(zip(*body.whole_rows().values(), strict=True)):
        if place not in used and len(texts := dict.fromkeys(map(str, cells))) <= 30:
            values = [as_name(text) for text in texts if is_filled(text)]
            named = _ENDPOINT_NAME.fullmatch(words(body.header[place]))
            if len({words(value) for value in values if named or _ENDPOINT.fullmatch(words(value))}) > 1:
                return as_name(body.header[place]), values
    return None


def refuse_stacked(body: Body, used: list[int]) -> None:
    """Refuse a table with a row for each endpoint, though it has no ids to show it."""
    if found := _endpoints(body, used):
        raise InputError(
            f"The column {quote(found[0])} names several endpoints, {listing(found[1])}, so a patient has several "
            "rows. A curve of all of them together has no meaning, so ",
            *_keep_one_kind(body, used),
            ".",
            column=found[0],
            values=found[1],
        )


def refuse_counted(column: Column) -> None:
    """Refuse a table whose rows stand for as many patients as this column says."""
    counts = [label_key(cell) for cell in set(map(str, column.values.tolist()))]
    whole = [count for count in counts if isinstance(count, float) and count.is_integer() and count >= 0]
    numbering = sorted(whole) == list(range(1, len(column.values) + 1))
    name, least = words(column.name), min(whole, default=0)
    is_measured = (name.startswith("w") and least > 5) or (name == "n" and least == 0 and max(whole, default=0) <= 3)
    if len(whole) == len(counts) and max(whole) > 1 and not numbering and not is_measured:
        raise InputError(
            f"The column {quote(column.name)} seems to count the patients that each row represents. If so, give ",
            Keyword("count", column.name),
            *(". If it holds sampling weights, give ", Keyword("sampling_weight", column.name), ". "),
            *DIFFERENT_PATIENTS,
            column=column.name,
        )
