"""One column of patient data: reading it as times, scores or labels, and saying which rows are at fault."""

import datetime
import itertools
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.checks import Flags, Floats, InputError, Keyword, listing, quote
from course_lib.cohort.ties import before

MAX_LABELS = 100
_MISSING = frozenset({"", "nan", "na", "n/a", "#n/a", "<na>", "nat", "null", ".", "?", "-", "--", "–", "—"})
_UNKNOWN = re.compile(
    r"blank(\(s)?|"
    r"unk|missing( .*)?|unsure|n\.?a\.?|n[./]?[dk]\.?|n[./][ers]\.?|tb[acd]|p?[tngm]x|pending|await.*|indeterminate|"
    r"[-?/_*]+|nicht bekannt|no consta|brak danych|"
    r"no (data|info|information|result)|"
    r"un(clear|certain|determined|specified|classifi(ed|able)|staged|graded|available|defined|assigned|evaluable|"
    r"assessed|tested|recorded)|"
    r"not[ _-](yet )?(known|sure|done|given|avail(able)?|applicable|assess(ed|able)|evalua(ted|ble)|recorded|"
    r"reported|stated|tested|specified|determined|classifi(ed|able)|staged|graded|calculated|measured|performed|"
    r"scored|documented)|"
    r"unbekannt|k\. ?a\.?|keine angabe|inconnue?|non renseigné|descon(o|he)cid[oa]|sin datos|ignorad[oa]|"
    r"sconosciut[oa]|onbekend|okänd|nieznan[ya]|неизвестно|不明|未知"
)
_BLANK = ("", "None", "nan", "<NA>", "NaT")
_ROWS_QUOTED = 5


def is_missing(value: Any) -> bool:
    """Whether a cell is empty, or holds one of the usual signs for an unknown value."""
    return value is None or str(value).strip().casefold() in _MISSING


def is_unknown(label: Any) -> bool:
    """Whether a label says, in a sign or in words, that the value is not known.

    >>> is_unknown("[Not Available]"), is_unknown("Unknown risk"), is_unknown("None")
    (True, True, False)
    """
    words = str(label_key(label)).strip("[]() '")
    if re.fullmatch(r"(no|none) ?(/|or) ?unknown", words):
        return False  # A registry's label for those with no record of a treatment, which is a category of its own.
    return is_missing(words) or "unknown" in words or bool(_UNKNOWN.fullmatch(words))


def results_among(labels: Iterable[Any]) -> set[str]:
    """The signs that are results and no gaps here: "-" is one beside "+"."""
    return {"-"} if any(str(label).strip() == "+" for label in labels) else set()


def unknown_among(labels: list[Any]) -> list[int]:
    """The places of the labels that say that the value is not known."""
    results = results_among(labels)
    return [place for place, label in enumerate(labels) if is_unknown(label) and label not in results]


def label_key(value: Any) -> str | float:
    """What two spellings of one label have in common: "High " and "high.", or "1", 1.0 and True."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split()).casefold()
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text))
    if text[-2:-1].isalpha():
        text = text.removesuffix(".")
    text = {"true": "1", "false": "0"}.get(text, text)
    try:
        return float(text) if math.isfinite(float(text)) and "_" not in text else text
    except ValueError:
        return text


def as_list(value: Any) -> list[Any]:
    """A keyword that takes nothing, one label or several, as a list."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class Column:
    """A list, array, or pandas or polars Series with one value for each patient.

    Messages call it by `name` and its rows by `rows`, such as a spreadsheet's row numbers.
    A Series brings its own name and index. `role` is the keyword that it was given as.
    `index` is the pandas index of values that were taken out of a DataFrame.
    """

    def __init__(self, values: Any, role: str, name: Any = None, rows: Any = None, index: Any = None) -> None:
        self.role = role
        self.index = values.index if hasattr(values, "iloc") else index
        self.rows = self.index if rows is None else rows
        own_name = getattr(values, "name", None) if len(getattr(values, "shape", ())) == 1 else None
        self.name = name if name is not None or own_name == "" else own_name
        # What a pandas Categorical says of its labels' order.
        dtype = getattr(values, "dtype", None)
        self.categories = list(getattr(dtype, "categories", ()))
        self.is_ordered = bool(getattr(dtype, "ordered", False))
        if isinstance(values, np.ma.MaskedArray):
            values = np.where(np.ma.getmaskarray(values), np.array(None), values.data)
        if isinstance(values, str | Mapping | Set) or not isinstance(values, Iterable):
            remedy = ' For text such as "2 3+ 6", use Cohort.parse.' if isinstance(values, str) else ""
            raise self.error(f"must be a list with one value for each patient, not {quote(values)}.{remedy}")
        try:
            self.values: NDArray[Any] = np.asarray(values if hasattr(values, "__len__") else list(values))
        except ValueError:
            raise self.error("holds lists inside a list. Give one value for each patient.") from None
        if self.values.ndim != 1:
            raise self.error(f"has shape {self.values.shape}. Give one value for each patient.")
        if not len(self.values):
            raise self.error("is empty. Give at least one patient.")

    @classmethod
    def of(cls, values: Any, role: str, name: Any = None) -> "Column":
        """`values` as a Column, unless it is one already."""
        return values if isinstance(values, cls) else cls(values, role, name)

    def __str__(self) -> str:
        role = {"covariates": "covariate"}.get(self.role, self.role.replace("_", " "))
        kind = f"{role} column".lstrip()
        return self.role if self.name is None else f"The {kind} {quote(self.name)}"

    def error(self, *message: str | Keyword, **fields: Any) -> InputError:
        """An error about this column, whose name starts the message."""
        mentioned = (part.name for part in message if isinstance(part, Keyword))
        return InputError(f"{self} ", *message, column=self.name, **{"keyword": next(mentioned, self.role), **fields})

    def fault(self, bad: Flags, problem: str, *remedy: str | Keyword, **fields: Any) -> InputError:
        """An error that quotes the rows where `bad` is true."""
        places = np.flatnonzero(bad)
        rows = (places + 1 if self.rows is None else np.asarray(self.rows)[places]).tolist()
        cells = [
            "empty" if str(v).strip() in _BLANK else quote(_tidy(v))
            for v in self.values[places[:_ROWS_QUOTED]].tolist()
        ]
        quoted = ", ".join(f"row {row} ({cell})" for row, cell in zip(rows, cells, strict=False))
        more = f" and {len(rows) - len(cells):,} more" if len(rows) > len(cells) else ""
        return self.error(f"{problem}: {quoted}{more}. ", *remedy, rows=rows, **fields)

    def missing(self, bad: Flags) -> InputError:
        """The error for rows with no value."""
        return self.fault(
            bad, "has missing values", "Fill them in. If you remove those patients instead, the results may be biased."
        )

    def numbers(self) -> Floats:
        """A copy of the column as finite floats."""
        kind, first = self.values.dtype.kind, self.values[0]
        if kind == "M" or isinstance(first, datetime.date | datetime.time):
            remedy = "Follow-up is a duration: subtract each patient's start date from their end date."
            is_time = self.role in ("time", "entry")
            raise self.error(f"holds calendar dates, not numbers. {remedy if is_time else 'Choose another column.'}")
        if kind == "m" or isinstance(first, datetime.timedelta):
            raise self.error(
                "holds timedeltas. Turn them into numbers, as with .dt.days, and give ", Keyword("unit"), "."
            )
        if kind == "c":
            raise self.error("holds complex numbers. Give real numbers.")
        # By way of text, a float32 0.1 becomes 0.1 and not 0.10000000149.
        values = self.values.astype(str) if kind == "f" and self.values.itemsize < 8 else self.values
        try:
            result = values.astype(np.float64)
        except (TypeError, ValueError, OverflowError):
            raise self._not_numbers() from None
        if kind not in "iub" and not np.isfinite(result).all():
            if np.isnan(result).any():
                raise self.missing(np.isnan(result))
            raise self.fault(np.isinf(result), "has infinite values", "Give finite numbers.")
        return result

    def _not_numbers(self) -> InputError:
        def unreadable(value: Any) -> bool:
            try:
                float(value)
            except (TypeError, ValueError, OverflowError):
                return True
            return False

        bad = np.array([unreadable(value) for value in self.values])
        text = bad.copy()
        text[bad] = [not is_missing(value) for value in self.values[bad]]
        if text.any():
            return self.fault(
                text, "has values that are not numbers", "Write each as a plain number, such as 3.5, in one unit."
            )
        return self.missing(bad)

    def times(self) -> Floats:
        """A copy of the column as lengths of follow-up."""
        if self.values.dtype.kind == "b":
            raise self.error("holds True and False, not lengths of follow-up. Is it the event column?")
        time = self.numbers()
        # What is left of a subtraction such as 0.3 - 0.1 - 0.2 is zero, whichever its sign.
        dust = time.max() * 1e-14
        if time.min() <= max(dust, 0):
            time[np.abs(time) <= dust] = 0.0
            if time.min() < 0:
                remedy = "Check that each end comes after its start. If a date is missing, empty the follow-up too."
                raise self.fault(time < 0, "has negative values", remedy)
        return time

    def weights(self) -> Floats:
        """A copy of the column as sampling weights."""
        weight = self.numbers()
        if weight.min() <= 0:
            raise self.fault(
                weight <= 0,
                "has weights that are not above 0",
                "A sampling weight is the number of patients that a row represents: 1 / the probability of sampling.",
            )
        return weight

    def risks(self) -> Floats:
        """A copy of the column as probabilities."""
        risk = self.numbers()
        if (outside := (risk < 0) | (risk > 1)).any():
            percentages = risk.min() >= 0 and risk.max() <= 100
            raise self.fault(
                outside,
                "has risks that are not between 0 and 1",
                "If they are percentages, divide them by 100." if percentages else "Give each as a probability.",
            )
        return risk

    def labels(self) -> tuple[list[Hashable], NDArray[np.uint8]]:
        """The distinct labels in order, and each patient's place in that list.

        Spellings that differ only in capitals or spaces are one label, shown in its commonest form.
        """
        found, codes = self._distinct()
        results = results_among(found)
        if any(lacking := [is_missing(value) and str(value).strip() not in results for value in found]):
            raise self.missing(np.array(lacking)[codes])
        spellings: dict[str | float, list[int]] = defaultdict(list)
        for code, value in enumerate(found):
            spellings[label_key(value)].append(code)
        if len(spellings) > MAX_LABELS:
            raise self._too_many()
        sizes = np.bincount(codes) if len(spellings) < len(found) else np.ones(len(found))
        labels, places = [], np.empty(len(found), np.uint8)
        for place, key in enumerate(sorted(spellings, key=lambda key: (isinstance(key, str), key))):
            commonest = min(spellings[key], key=lambda code: (-sizes[code], str(found[code])))
            labels.append(_tidy(found[commonest]))
            places[spellings[key]] = place
        return labels, places.take(codes)

    def _distinct(self) -> tuple[list[Any], NDArray[Any]]:
        # Neither branch sorts: sorting a million labels would take longer than any estimate.
        values = self.values
        if values.dtype.kind in "OMm":
            seen: dict[Any, int] = defaultdict(itertools.count().__next__)
            try:
                codes = np.fromiter(map(seen.__getitem__, values.tolist()), np.intp, len(values))
            except TypeError:
                raise self.error("holds lists inside a list. Give one value for each patient.") from None
            return list(seen), codes
        if values.dtype.kind == "f" and np.isnan(values).any():
            raise self.missing(np.isnan(values))
        found: list[Any] = []
        places, left = np.zeros(len(values), np.uint8), np.ones(len(values), bool)
        while left[row := left.argmax()]:
            if len(found) > 2 * MAX_LABELS:
                raise self._too_many()
            found.append(values[row].item())
            left &= values != values[row]
            places += left
        return found, places

    def _too_many(self) -> InputError:
        return self.error(
            f"has more than {MAX_LABELS} different values, such as {listing(self.values[:3].tolist())}. "
            "It looks like a measurement or an identifier: choose another column, or divide this one into groups."
        )


def _tidy(label: Any) -> Any:
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, str):
        return " ".join(label.split())
    return int(label) if isinstance(label, float) and label.is_integer() else label


def never_at_risk(entry: Floats, time: Floats) -> Flags:
    """Which patients enter at or after the end of their follow-up. They add nothing to any estimate."""
    return ~before(entry, time)


def check_aligned(columns: list[Column]) -> None:
    """Refuse columns that do not describe the same patients in the same order."""
    if len({len(column.values) for column in columns}) > 1:
        lengths = ", ".join(f"{column.name or column.role} has {len(column.values):,}" for column in columns)
        raise InputError(f"The columns have different lengths: {lengths}. Give one value of each for each patient.")
    indexed = [(column.name or column.role, column.index) for column in columns if column.index is not None]
    for (role, index), (other_role, other_index) in itertools.pairwise(indexed):
        if not index.equals(other_index):
            raise InputError(
                f"The pandas indexes of {role} and {other_role} disagree, so their rows may be different "
                "patients. Take both from one DataFrame, after any sorting or filtering. "
                "If you are sure that the rows are in the same order, pass the Series with .to_numpy()."
            )
