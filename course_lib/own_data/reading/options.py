"""The one declaration of the reading options: `read_cohort`'s keywords, the command's flags and the form's fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from course_lib.checks import InputError, Keyword, quote
from course_lib.typed import read_typed

DAYS_IN = {"hours": 1 / 24, "days": 1.0, "weeks": 7.0, "months": 365.25 / 12, "years": 365.25}
DATE_ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}


@dataclass(frozen=True)
class Option:
    """One thing that a user can say about their file.

    Attributes:
        kind: What it holds: a column's name, a value of the column that the option `values_of` names, one of
            `choices`, a sheet's name, any text, a pair such as COLUMN=VALUE, or a switch.
        basic: Whether most files need it. A form folds the others away.
        many: Whether it takes a list.
    """

    name: str
    kind: Literal["column", "value", "choice", "sheet", "text", "pair", "switch"]
    label: str
    help: str
    basic: bool = False
    many: bool = False
    values_of: str | None = None
    choices: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        """The option as the command spells it."""
        return f"--{self.name.replace('_', '-')}"

    @property
    def metavar(self) -> str:
        """What stands for its value in the command's help."""
        return {"pair": "COLUMN=VALUE", "choice": "|".join(self.choices)}.get(self.kind, self.kind.upper())


def _column(name: str, label: str, help: str, basic: bool = False, many: bool = False) -> Option:
    return Option(name, "column", label, help, basic, many)


def _values(name: str, of: str, label: str, help: str, basic: bool = False) -> Option:
    return Option(name, "value", label, help, basic, many=True, values_of=of)


def _choice(name: str, label: str, help: str, *choices: str, basic: bool = False) -> Option:
    return Option(name, "choice", label, help, basic, choices=choices)


def _pair(name: str, label: str, help: str) -> Option:
    return Option(name, "pair", label, help, many=True)


_ALL = [
    Option("sheet", "sheet", "Sheet", "the sheet, if several hold patients", basic=True),
    _column("time", "Follow-up", "the length of follow-up, in one column or several", basic=True, many=True),
    _column("start", "Start date", "the date on which follow-up starts"),
    _column("end", "End date", "the date of the event or last contact, in one column or several", many=True),
    Option("cutoff", "text", "Cut-off date", "the end date for patients who have none, such as 2022-06-30"),
    _choice("unit", "Unit", "the unit of follow-up; for dates, the default is days", *DAYS_IN, basic=True),
    _column("event", "Status", "whether the event happened", basic=True),
    _values("event_value", "event", "Event values", "the value that means the event", basic=True),
    _values("censored_value", "event", "Censored values", "the value that means censored, if there are more than two"),
    _values("competing_value", "event", "Competing events", "the value that means a competing event"),
    _choice("trust", "If status and dates disagree, trust", "which is correct where they disagree", "status", "dates"),
    _column("checked", "Checked columns", "a column whose disagreement with the analysis you have checked", many=True),
    _column("group", "Risk group", "each patient's group; omit it for one curve", basic=True),
    _values("reference", "group", "Reference group", "the low-risk or control group; several are merged", basic=True),
    _values("order", "group", "Order of groups", "the groups, from the lowest risk to the highest"),
    _pair("rename", "Names of groups", "a group's value and the name to show for it, such as 1=Placebo"),
    _column("score", "Score", "a prognostic score, where larger means higher risk"),
    _column("covariates", "Covariates", "columns for a Cox model", many=True),
    _pair("categorical", "Categories", "a covariate of categories and its reference, as in Site=Leeds, or Site alone"),
    _column("numeric", "Numbers", "a covariate whose few values are measurements, not codes", many=True),
    _pair("unknown", "Means unknown", "a value that means not known, such as Age=999"),
    _pair("known", "Is a real value", "a real value that looks like a code or a synonym, such as Region=NE"),
    _pair("synonyms", "Synonyms", "a label to merge with the one that it looks like, such as Sex=M beside Male"),
    _column(
        "sampling_weight", "Sampling weight", "how many patients in the population each sampled patient represents"
    ),
    _column("entry", "Late entry", "when each patient came under observation: a time, or a date if the start is one"),
    Option("landmark", "text", "Landmark", "analyse only the follow-up after this time, in patients still event-free"),
    _column("id", "Patient id", "the column that identifies patients; rows that agree become one patient", many=True),
    _choice("repeats", "Repeated rows", "keep them if every row is a different patient", "refuse", "keep"),
    _pair("where", "Only rows where", "a column and the value of the rows to keep, such as PARAMCD=OS"),
    _choice("missing", "Missing values", "whether patients with a missing value are excluded", "refuse", "exclude"),
    _choice("hidden_rows", "Hidden rows", "whether to use hidden, filtered or crossed-out rows", "include", "exclude"),
    Option("last_row", "text", "Last row", "the number of the last patient's row, if totals or notes lie below it"),
    _column("count", "Patients per row", "how many identical patients each row represents"),
    _choice("date_order", "Date order", "the order of day and month, if the dates could be either", *DATE_ORDERS),
    _choice(
        "decimal", "Decimal mark", "the decimal mark, if numbers such as 1,234 could be read in two ways", ".", ","
    ),
    Option("encoding", "text", "Encoding", "a text file's encoding, such as cp1250, if its letters appear wrongly"),
]
OPTIONS = {option.name: option for option in _ALL}
# These say more about a column that another option has chosen.
ABOUT_COLUMNS = ("categorical", "numeric", "unknown", "known", "synonyms")
# What stands before a pair's equals sign. One in brackets, or in <= or >=, is part of the name.
_KEY = re.compile(r"^((?:\([^()]*\)|\[[^][]*\]|[<>]=|[^=])*)")


def keywords(typed: Mapping[str, Any]) -> dict[str, Any]:
    """What flags or fields hold, as `read_cohort` takes it. Empty ones, and those that are no option, are dropped.

    A pair may be typed with an equals sign, or be a mapping already.

    >>> keywords({"time": ["Months"], "group": "", "where": ["PARAMCD=OS"], "title": "Pilot"})
    {'time': 'Months', 'where': {'PARAMCD': ['OS']}}
    """
    given: dict[str, Any] = {}
    for name, option in OPTIONS.items():
        held = typed.get(name)
        values = [value for value in (held if isinstance(held, list | tuple) else [held]) if value not in (None, "")]
        if values and option.kind == "pair":
            given[name] = held if isinstance(held, Mapping) else pairs(name, values)
        elif values:
            given[name] = values[0] if len(values) == 1 else values
    for name in ("last_row", "landmark"):
        if isinstance(given.get(name), str):
            given[name] = read_typed(given[name], name).value
    return given


def pairs(name: str, texts: list[str]) -> dict[str, list[str]]:
    """Texts such as PARAMCD=OS, as the values that were given for each column.

    >>> pairs("categorical", ["Site=Leeds", "Grade"]), pairs("rename", [">=65=Older"])
    ({'Site': ['Leeds'], 'Grade': []}, {'>=65': ['Older']})
    >>> pairs("categorical", ["Sex (1=M, 2=F)", "Arm [0=no]=0", "Stage=1) early"])
    {'Sex (1=M, 2=F)': [], 'Arm [0=no]': ['0'], 'Stage': ['1) early']}
    """
    found: dict[str, list[str]] = {}
    for text in texts:
        _, key, rest = _KEY.split(text, maxsplit=1)
        value = [rest.removeprefix("=")] if rest else []
        if not value and name != "categorical":
            raise InputError(Keyword(name, bare=True), f" takes {OPTIONS[name].help}, not {quote(text)}.")
        found.setdefault(key.strip(), []).extend(each.strip() for each in value)
    return found
