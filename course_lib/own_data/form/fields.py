"""The report form's fields. Which there are, and what each offers, follows from the file and the answers so far."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, count, takewhile
from typing import Any

from course_lib.checks import InputError, Keyword, refusal
from course_lib.cohort.columns import as_list
from course_lib.display import time_text
from course_lib.live.controls import Choice, Switch, Text, Ticks
from course_lib.own_data.columns.description import Description
from course_lib.own_data.columns.doubts import on_one_scale
from course_lib.own_data.form.column_check import Card, ColumnCheck
from course_lib.own_data.form.field import Field, Values, option_of
from course_lib.own_data.form.sheet_columns import SheetColumns
from course_lib.own_data.reading.options import ABOUT_COLUMNS, Option
from course_lib.own_data.reading.tables import SheetTable
from course_lib.own_data.report.answers import MERGE, typed_times
from course_lib.own_data.report.request import MAX_HORIZONS
from course_lib.own_data.report.settings import ALL_OPTIONS, SAMPLING

DATES = "From dates…"
# An option that is neither basic nor named here goes in the last fold.
FOLDS = {
    "Covariates, scores and predicted risks": ("covariates", "score", "predicted_risk"),
    "The population's survival": ("population_survival", "population_std_err", "population_high_risk_share"),
    "Names and figures": ("title", "event_name", "annotate", "view", "display_unit", "axis_end"),
    "More about follow-up, groups and sampling": (
        "time",
        "censored_value",
        "competing_value",
        "trust",
        "checked",
        "order",
        MERGE,
        "entry",
        "landmark",
        "sampling_weight",
    ),
    "Rows to exclude, and how the file is written": (),
}
# These may differ in the next sheet, or once a file is saved again, so each sheet has its own answers.
ABOUT_THE_TABLE = ("date_order", "decimal", "last_row", "hidden_rows", "repeats", "trust", "checked")
ON_CARDS = (*ABOUT_COLUMNS, "kind", "rename")
_CHECKED = (
    "time",
    "start",
    "end",
    "event",
    "group",
    "score",
    "covariates",
    "entry",
    "sampling_weight",
    "predicted_risk",
)
# Each of these starts a row, so that a field that appears moves no other sideways.
ROW_STARTS = ("time", "event", "group", "horizons")
_HINTS = {
    "sheet": "",
    "time": "Time to the event, or to the last contact.",
    "end": "The date of the event, or of the last contact.",
    "unit": "",
    "event_value": "Tick the value that means the event.",
    "censored_value": "Tick the value that means event-free when last seen.",
    "competing_value": "Tick any event that prevents the event of interest, such as death from another cause.",
    "checked": "Tick a column that disagrees with the analysis only after you have checked the analysis.",
    "group": "",
    "reference": "Tick the low-risk or control group.",
    "where": "Use this to keep only some rows, such as those for one endpoint.",
    "sampling": "This decides which results to quote.",
}
CHOICE_WORDS = {
    "sampling": SAMPLING,
    "missing": {"refuse": "Stop and show the rows", "exclude": "Exclude those patients"},
    "repeats": {"refuse": "Stop and show the rows", "keep": "Every row is a different patient"},
    "hidden_rows": {"include": "Include them", "exclude": "Exclude them"},
    "trust": {"status": "The status", "dates": "The dates"},
    "decimal": {".": "Point, as in 1.5", ",": "Comma, as in 1,5"},
    "view": {"falling": "Falling from 100%", "rising": "Rising from 0%"},
}
_NOTHING = {"group": "None: one curve", "sampling": "Not known"}


def fold_of(name: str) -> str:
    """The heading under which a field is folded away."""
    return next((fold for fold, names in FOLDS.items() if option_of(name) in names), list(FOLDS)[-1])


class Fields:
    """The questions about one file. An answer counts only while its field is in `shown`, and returns with its field."""

    def __init__(self) -> None:
        self.shown: dict[str, Field] = {}
        self.cards: list[Card] = []
        self.raised: dict[str, tuple[Any, ...]] = {}
        """For each column, the values that a refusal has asked about."""
        self._remembered: dict[tuple[str, str], Any] = {}
        self._offered: dict[str, Any] = {}
        self.offer(None, [])

    def offer(self, table: SheetTable | None, sheets: list[str]) -> None:
        """Ask about this table from now on. None is a file that could not be read."""
        self.columns = table.columns if table else []
        self.sheet = SheetColumns(table) if table else None
        self._sheets = sheets

    def answer(self, name: str) -> Any:
        """A field's answer, or None."""
        return (self.shown[name].answer or None) if name in self.shown else None

    def were_about_another(self, table: SheetTable) -> bool:
        """Whether the follow-up that the unit and the horizons belong to is no longer there."""
        follow_up = self._was("start") if self._was("time") == DATES else self._was("time")
        return bool(follow_up) and follow_up not in table.columns

    def forget(self, *names: str) -> None:
        """Empty these fields."""
        self.shown = {name: field for name, field in self.shown.items() if name not in names}
        self._remembered = {key: answer for key, answer in self._remembered.items() if key[0] not in names}

    def update(self) -> None:
        """Lay the fields out again. Each may depend on those before it."""
        # Only what the reader changed is stored, so an answer outlasts a sheet in which it cannot be offered.
        for name, field in self.shown.items():
            if field.answer != self._offered[name]:
                self._remembered[name, field.column] = field.answer
        self.shown, self.cards = {}, []
        if self.sheet:
            self.sheet.choose(self._about_the_rows())
        for option in ALL_OPTIONS.values():
            if option.name not in ON_CARDS and (self.sheet or option.name in ("sheet", "encoding")):
                for name, field in self._fields_for(option):
                    self.shown[name] = field
        for column, role in self._chosen_columns().items():
            self.cards.append(card := self._check().card(column, role, self.raised.get(column, ())))
            self.shown |= card.fields
        self._offered = {name: field.answer for name, field in self.shown.items()}

    def _about_the_rows(self) -> dict[str, Any]:
        given = {name: self._was(name, self._about(name)) or None for name in ("unit", "decimal", "date_order")}
        last_row = (self._was("last_row", self._about("last_row")) or "").strip()
        where = {
            column: values
            for (name, column), values in self._remembered.items()
            if name.endswith(":values") and values and self._was(name.removesuffix(":values")) == column in self.columns
        }
        return given | {
            "last_row": int(last_row) if last_row.isdecimal() else None,
            "where": where,
            "outcome": self._named(*(("start", "end") if self._was("time") == DATES else ("time",)), "event"),
            "id": self._named("id"),
        }

    def _named(self, *options: str) -> list[str]:
        """The columns in the menus of these options."""
        found: list[str] = []
        for option in options:
            names = chain([option], (f"{option}:{place}" for place in count(2)))
            found += takewhile(self.columns.__contains__, map(self._was, names))
        return found

    def _check(self) -> ColumnCheck:
        assert self.sheet
        strict = {"group", "covariates"} if self._was("missing") == "exclude" else set()
        group = self.answer("group") or ""
        if self._was(MERGE, group) or len(self._was("reference", group) or ()) > 1:
            strict.add("group")
        return ColumnCheck(self.sheet, self._was, strict)

    def _chosen_columns(self) -> dict[str, str]:
        """Each column that is in use, with its role."""
        roles: dict[str, str] = {}
        for name in self.shown:
            for column in as_list(self.answer(name)) if option_of(name) in _CHECKED else ():
                # A score may be a covariate too, and a covariate has more to be asked about.
                if column != DATES and (column not in roles or name == "covariates"):
                    roles[column] = option_of(name)
        # A column that only chooses the rows has a card once there has been a question about it.
        for column in (self.answer(name) for name in self.shown if option_of(name) == "where"):
            if isinstance(column, str) and self._was_asked_about(column):
                roles.setdefault(column, "where")
        return roles

    def _was_asked_about(self, column: str) -> bool:
        return column in self.raised or any(self._was(f"{key}:{column}", column) for key in ("known", "synonyms"))

    def typed(self) -> dict[str, Any]:
        """The answers, as `report_from` takes them."""
        dated = self.answer("time") == DATES
        for name in ("start", "end") if dated else ("time",):
            if not self.answer(name):
                raise InputError("Choose a column for ", Keyword(name), ".")
        typed: dict[str, Any] = {}
        for name in filter(self.answer, self.shown):
            answer = self.answer(name)
            key, _, rest = name.partition(":")
            if key == "where":
                if name.endswith(":values"):
                    continue
                if not (values := self.answer(f"{name}:values")):
                    raise refusal("where", "has a column but no value. Tick the values of the rows to keep.")
                typed.setdefault(key, {})[answer] = values
            elif key == "kind" and answer == "numbers":
                typed.setdefault("numeric", []).append(rest)
            elif key == "kind":
                typed.setdefault("categorical", {})[rest] = []
            elif key in ON_CARDS:
                if values := [value.strip() for value in as_list(answer) if value.strip()]:
                    typed.setdefault(key, {})[rest] = values
            elif rest:
                typed.setdefault(key, []).append(f"{rest}={answer}" if ALL_OPTIONS[key].kind == "pair" else answer)
            elif not (key == "time" and dated):
                typed[key] = [answer] if isinstance(answer, str) else answer
        return typed

    def restore(self, typed: Mapping[str, Any]) -> None:
        """Replace every answer with these. It is the reverse of `typed`."""
        self.shown = {}
        self._remembered = {("time", ""): DATES} if "start" in typed else {}
        for key, held in typed.items():
            self._remembered |= self._entries(key, held, typed)

    def _entries(self, key: str, held: Any, typed: Mapping[str, Any]) -> Iterator[tuple[tuple[str, str], Any]]:
        """What the fields of one option remember when they hold this."""

        def column_of(role: str) -> str:
            return next(iter(typed.get(role, ())), "")

        option = ALL_OPTIONS.get(key)
        if not option or option.kind == "value":
            yield (key, column_of(str(option.values_of) if option else "group")), held
        elif key == "where":
            for place, (column, values) in enumerate(held.items(), 1):
                yield (f"where:{place}", ""), column
                yield (f"where:{place}:values", column), values
        elif key == "rename":
            yield from (((f"rename:{old}", column_of("group")), "".join(new[:1])) for old, new in held.items())
        elif key in ("numeric", "categorical"):
            for column in held:
                yield (f"kind:{column}", column), "numbers" if key == "numeric" else "categories"
                yield (f"categorical:{column}", column), "" if key == "numeric" else "".join(held[column][:1])
        elif key in ABOUT_COLUMNS:
            yield from (((f"{key}:{column}", column), values) for column, values in held.items())
        elif option.kind == "pair":
            for time, _, value in (text.partition("=") for text in held):
                yield (f"{key}:{time}", ""), value
        elif option.kind == "switch" or key in ("covariates", "checked"):
            yield (key, self._about(key)), held
        else:
            for place, text in enumerate(held, 1):
                yield (key if place == 1 else f"{key}:{place}", self._about(key)), text

    def _about(self, name: str) -> str:
        """The sheet with which an answer is remembered, if it differs from sheet to sheet."""
        return str(self.sheet.table.sheet) if self.sheet and name in ABOUT_THE_TABLE else ""

    def _fields_for(self, option: Option) -> Iterator[tuple[str, Field]]:
        name, dated = option.name, self.answer("time") == DATES
        hint = _HINTS.get(name, f"{option.help[0].upper()}{option.help[1:]}.")
        needed = option.basic or name in ("start", "end", "cutoff")
        if needed and not option.basic and not dated:
            return
        if name == "sheet":
            if len(self._sheets) > 1:
                sheet = self.sheet.table.sheet if self.sheet and not self.sheet.table.is_one_of_several else None
                sheets: dict[str, str | None] = {} if sheet else {"Choose…": None}
                sheets |= {each: each for each in self._sheets}
                yield name, Field(Choice(option.label, sheets, sheet), hint, needed)
        elif name == "where":
            yield from self._filters(option, hint)
        elif name == "covariates":
            taken = [self.answer(key) for key in ("time", "start", "end", "event", "group")]
            free = [column for column in dict.fromkeys(self.columns) if column not in taken]
            yield name, Field(Ticks(option.label, free, self._was(name) or []), hint)
        elif name == "checked":
            ticks = Ticks(option.label, list(dict.fromkeys(self.columns)), self._was(name, self._about(name)) or [])
            yield name, Field(ticks, hint, column=self._about(name))
        elif option.kind == "column":
            yield from self._column_menus(option, hint, needed)
        elif option.kind == "value":
            yield from self._value_ticks(option, hint)
        elif option.kind == "pair":
            yield from self._by_horizon(option, hint)
        elif option.kind == "choice":
            menu = self._menu(name, option.label, option.choices, CHOICE_WORDS.get(name, {}), needed)
            yield name, Field(menu, hint, needed, self._about(name))
        elif option.kind == "switch":
            yield name, Field(Switch(option.label, bool(self._was(name))))
        else:
            if name == "horizons":
                unit = self.answer("unit") or ("days" if dated else "the unit of follow-up")
                hint = f"The times at which to report, in {unit}. Separate several with spaces."
            yield (
                name,
                Field(Text(option.label, self._was(name, self._about(name)) or ""), hint, needed, self._about(name)),
            )

    def _was(self, name: str, column: str = "") -> Any:
        return self._remembered.get((name, column))

    def _menu(self, name: str, label: str, values: Any, words: Mapping[str, str], needed: bool = False) -> Choice:
        options = {_NOTHING.get(name, "Choose…" if needed else "Not given"): ""}
        options |= {words.get(value, value): value for value in values}
        was = self._was(name, self._about(name))
        return Choice(label, options, was if was in values else "")

    def _column_menus(self, option: Option, hint: str, needed: bool) -> Iterator[tuple[str, Field]]:
        """A menu, and for an option that takes several columns, another for as long as the last one is filled."""
        name, columns = option.name, [DATES] * (option.name == "time") + self.columns
        yield name, Field(self._menu(name, option.label, columns, {}, needed), hint, needed)
        for place in count(2):
            if not option.many or self.answer(name) in (None, DATES):
                return
            name, is_id = f"{option.name}:{place}", option.name == "id"
            hint = (
                "If two columns together identify a patient."
                if is_id
                else "If the event and the last contact are in separate columns."
            )
            menu = self._menu(name, f"{option.label}, column {place}", self.columns, {})
            yield name, Field(menu, hint, option.name == "end" and place == 2)

    def _values_in(self, column: str, role: str) -> dict[str, int]:
        found = self._check().described(column, role)
        return {str(level): size for level, size in found.counts().items()} if isinstance(found, Description) else {}

    def _value_ticks(self, option: Option, hint: str) -> Iterator[tuple[str, Field]]:
        name, of, needed = option.name, str(option.values_of), option.basic
        if not (column := self.answer(of)) or not (sizes := self._values_in(column, of)):
            return
        if of == "event" and not option.basic:
            events = self.answer("event_value") or []
            sizes = {value: size for value, size in sizes.items() if value not in events}
            needed = bool(events) and len(sizes) > 1
        ticks = Values(option.label, sizes, self._was(name, column) or [])
        if name == "order":
            needed = len(sizes) > 2 and not on_one_scale(list(sizes))
            hint = f"Tick each in turn, from the lowest risk to the highest. {' < '.join(ticks.chosen)}"
        if sizes:
            yield name, Field(ticks, hint, needed, column)
        if name == "order":
            yield (
                MERGE,
                Field(Switch("Merge all groups but the reference", bool(self._was(MERGE, column))), column=column),
            )

    def _filters(self, option: Option, hint: str) -> Iterator[tuple[str, Field]]:
        taken: list[str] = []
        for place in count(1):
            name, columns = f"where:{place}", [column for column in self.columns if column not in taken]
            yield name, Field(self._menu(name, "And where" if taken else option.label, columns, {}), hint * (not taken))
            if not (column := self.answer(name)):
                return
            taken.append(column)
            ticks = Values(f"{column} is", self._values_in(column, "where"), self._was(f"{name}:values", column) or [])
            yield f"{name}:values", Field(ticks, column=column)

    def _by_horizon(self, option: Option, hint: str) -> Iterator[tuple[str, Field]]:
        times = _numbers(self.answer("horizons") or "")
        # An answer for a time that is no longer a horizon stays in view, until the reader empties it.
        answered = [name for (name, _), answer in self._remembered.items() if option_of(name) == option.name and answer]
        earlier = [time for name in answered for time in _numbers(name.partition(":")[2]) if time not in times]
        for time in sorted({*times[:MAX_HORIZONS], *earlier}):
            name, label = f"{option.name}:{time:.12g}", f"{option.label} at {time_text(time, self.answer('unit'))}"
            is_column = option.metavar.endswith("COLUMN")
            control = self._menu(name, label, self.columns, {}) if is_column else Text(label, self._was(name) or "")
            if time in earlier:
                yield (
                    name,
                    Field(control, "This time is no longer among the horizons. Add it, or empty this field.", True),
                )
            else:
                yield name, Field(control, hint)


def _numbers(text: str) -> list[float]:
    """The times in a list that is still being typed. Making the report says what is wrong with it."""
    with suppress(InputError):
        return sorted(set(typed_times(text.strip())))
    return []
