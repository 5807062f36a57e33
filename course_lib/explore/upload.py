"""The form that turns a spreadsheet into the report (lesson 11)."""

import re
from base64 import b64encode
from collections.abc import Callable
from html import escape
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any

import ipywidgets as w
import numpy as np

from course_lib.checks import InputError
from course_lib.cohort.columns import Column
from course_lib.data.dates import DAYS_IN, ORDERS
from course_lib.data.example import wilms_sheet
from course_lib.data.read import read_cohort
from course_lib.data.sheets import SUFFIXES, Header, Sheet, find_header, open_sheets
from course_lib.explore.live import Live
from course_lib.report import ValidationReport, validation_report
from course_lib.report.typed import reworded, typed_number, typed_rates

UPLOAD_MB = 10
EXAMPLE = "Example: Wilms tumour"
PRIVACY = "Public Binder is no place for patient data. With real patients, run the course on your own computer."
LARGER = "into the folder of this notebook, and press Refresh."
LIMIT = f"You can upload a CSV or Excel file of up to {UPLOAD_MB} MB. Copy a larger one {LARGER}"
TOO_LARGE = f"That file is over {UPLOAD_MB} MB and was not uploaded. Copy it {LARGER}"

# Each field is named after the keyword that it sets.
_SECTIONS = [
    {"sheet": "Sheet", "encoding": "Encoding"},
    {"time": "Follow-up", "unit": "Unit", "start": "Start date", "end": "End date"},
    {"date_order": "Date order", "decimal": "Decimal mark"},
    {"event": "Status", "group": "Risk group"},
    {"event_value": "Event values", "reference": "Low-risk labels", "censored_value": "Censored values"},
    {"horizons": "Horizons", "population_survival": "Population survival"},
    {"population_std_err": "Population standard error", "population_high_risk_share": "Population high-risk share"},
]
LABELS = {name: label for section in _SECTIONS for name, label in section.items()}
_HINTS = {
    "encoding": "such as cp1250",
    "horizons": "in that unit, such as 36 60",
    "population_survival": "optional, such as 60=0.65",
    "population_std_err": "optional, such as 60=0.02",
    "population_high_risk_share": "optional, such as 0.3",
}
_CHOICES = {"unit": list(DAYS_IN), "date_order": list(ORDERS), "decimal": [".", ","]}
_VALUES_OF = {"event_value": "event", "censored_value": "event", "reference": "group"}
_ONLY_IF_ASKED = ("encoding", "date_order", "decimal")
_TWO_DATES = object()
_DOWNLOADS = [
    ("report", ".html", "text/html"),
    ("table", ".csv", "text/csv"),
    ("figure", ".png", "image/png"),
]


def _look(label: str) -> dict[str, Any]:
    return {"description": label, "style": {"description_width": "200px"}, "layout": {"width": "430px"}}


def _field(name: str) -> w.ValueWidget:
    if name in _HINTS:
        return w.Text(placeholder=_HINTS[name], **_look(LABELS[name]))
    if name in _VALUES_OF:
        return w.SelectMultiple(rows=3, tooltip="Hold Ctrl or ⌘ to choose several", **_look(LABELS[name]))
    return w.Dropdown(options=_options(_CHOICES.get(name, [])), **_look(LABELS[name]))


def _options(names: list[str], nothing: str = "Choose…") -> list[tuple[str, Any]]:
    # A dropdown whose value is None shows a blank, whatever that option's label.
    return [(nothing, ""), *((name, name) for name in dict.fromkeys(names))]


class ReportForm(Live):
    """A file's rows stay in this object. No widget holds them, so a saved notebook cannot."""

    def __init__(self, folder: Path) -> None:
        self.report: ValidationReport | None = None
        self._folder, self._busy = folder, False
        self._uploaded: dict[str, bytes] = {}
        self._header: Header | None = None
        self._sheets: list[Sheet] = []
        self._asked: set[str] = set()
        self.upload = w.FileUpload(accept=",".join(SUFFIXES), description="Upload")
        self.file = w.Dropdown(**_look("File"))
        self.refresh, self.make = w.Button(description="Refresh"), w.Button(description="Make the report")
        self.fields = {name: _field(name) for name in LABELS}
        self.message, self.downloads, self.result = w.HTML(), w.HTML(), w.HTML()
        notice = w.HTML(f"<p><strong>{PRIVACY}</strong> {LIMIT}</p>")
        parts = (files(__package__) / "upload.html").read_text(encoding="utf-8")
        guard = w.HTML(parts.replace("{limit}", str(UPLOAD_MB)).replace("{too_large}", TOO_LARGE))
        wrap = {"flex_flow": "row wrap"}
        rows = [w.HBox([self.fields[name] for name in names], layout=wrap) for names in _SECTIONS]
        super().__init__(
            notice,
            w.HBox([self.file, self.upload, self.refresh], layout=wrap),
            guard,
            *rows,
            w.HBox([self.make, self.downloads], layout=wrap),
            self.message,
            self.result,
        )
        for widget, name in [(self.widget, "form"), (notice, "notice"), (self.message, "message")]:
            widget.add_class(f"course-{name}")
        self.downloads.add_class("course-downloads")

        follow_ups = {
            "sheet": self._offer_columns,
            "encoding": self._open,
            "event": lambda: self._offer_values("event"),
            "group": lambda: self._offer_values("group"),
        }
        for name, field in self.fields.items():
            field.observe(self._on_change(follow_ups.get(name, lambda: None)), "value")
        self.upload.observe(self._on_change(self._receive), "value")
        self.file.observe(self._on_change(self._start_afresh), "value")
        self.refresh.on_click(self._on_change(self._list_files))
        self.make.on_click(self._on_change(self._make))
        self._on_change(self._list_files)(None)

    def _on_change(self, act: Callable[[], None]) -> Callable[[Any], None]:
        """A callback that first withdraws the report, so that the one on show always matches the fields."""

        def callback(_: Any) -> None:
            if self._busy:
                return
            self._busy, self.report = True, None
            self.message.value = self.downloads.value = self.result.value = ""
            try:
                act()
            except (InputError, OSError) as error:
                self._asked |= {name for name in _ONLY_IF_ASKED if f"{name}=" in str(error)}
                words = reworded(str(error), {name: f"“{label}”" for name, label in LABELS.items()})
                self.message.value = f'<p role="alert">{escape(words)}</p>'
            finally:
                self._busy = False
                self._show_what_applies()

        return callback

    def _show_what_applies(self) -> None:
        fields, dates = self.fields, self.fields["time"].value is _TWO_DATES
        applies = {name: name in self._asked for name in _ONLY_IF_ASKED} | {
            "sheet": len(fields["sheet"].options) > 1,
            "start": dates,
            "end": dates,
            "censored_value": len(fields["event_value"].options) > 2,
        }
        for name, shown in applies.items():
            fields[name].layout.display = None if shown else "none"

    def _list_files(self) -> None:
        here = sorted(path.name for path in self._folder.iterdir() if path.suffix.lower() in SUFFIXES)
        names = [*self._uploaded, *(name for name in here if not name.startswith((".", "~$"))), EXAMPLE]
        chosen, self.file.options = self.file.value, _options(names)
        self.file.value = chosen if chosen in names else ""
        if self.file.value != chosen:
            self._start_afresh()

    def _receive(self) -> None:
        (upload,), self.upload.value = self.upload.value, ()
        self._uploaded = {f"Uploaded: {upload['name']}": bytes(upload["content"])}
        self._list_files()
        (self.file.value,) = self._uploaded
        self._start_afresh()

    def _source(self) -> Path | BytesIO:
        if not self.file.value:
            raise InputError("Choose a file, or upload one.")
        if self.file.value == EXAMPLE:
            return BytesIO(wilms_sheet().to_csv(index=False).encode())
        if self.file.value in self._uploaded:
            return BytesIO(self._uploaded[self.file.value])
        return self._folder / self.file.value

    def _start_afresh(self) -> None:
        """Answers about one file's spelling must not carry over, unseen, to the next."""
        self._asked.clear()
        for name in _ONLY_IF_ASKED:
            self.fields[name].value = ""
        self._open()

    def _open(self) -> None:
        sheet = self.fields["sheet"]
        sheet.options, self._sheets = [], []
        self._offer_columns()
        if self.file.value:
            self._sheets = open_sheets(self._source(), encoding=self.fields["encoding"].value or None)
            likeliest = find_header(self._sheets).sheet.name
            sheet.options = [each.name for each in self._sheets if each.name is not None]
            sheet.value = likeliest
            self._offer_columns()

    def _offer_columns(self) -> None:
        sheets = [sheet for sheet in self._sheets if sheet.name == self.fields["sheet"].value]
        self._header = find_header(sheets) if sheets else None
        names = self._header.names if self._header else []
        for name in ("time", "start", "end", "event", "group"):
            options = _options(names, "None: one curve" if name == "group" else "Choose…")
            self.fields[name].options = options + [("From two dates…", _TWO_DATES)] * (name == "time" and bool(names))
            self.fields[name].index = 0
        for name in _VALUES_OF:
            self.fields[name].options = []

    def _offer_values(self, role: str) -> None:
        lists = [self.fields[name] for name, column in _VALUES_OF.items() if column == role]
        for field in lists:
            field.options = []
        if self._header and self.fields[role].value:
            labels, places = Column(self._header.columns([self.fields[role].value])[0], role).labels()
            counts = np.bincount(places)
            for field in lists:
                field.options = [(f"{label} ({count:,})", label) for label, count in zip(labels, counts, strict=True)]

    def _make(self) -> None:
        source = self._source()
        given = {name: field.value or None for name, field in self.fields.items()}
        dates = given["time"] is _TWO_DATES
        given |= dict.fromkeys(["time"] if dates else ["start", "end"])
        for name in [*(["start", "end"] if dates else ["time"]), "event"]:
            if given[name] is None:
                raise InputError(f"Choose a column for “{LABELS[name]}”.")
        if len(self.fields["reference"].options) > 2 and not given["reference"]:
            raise InputError("The report compares two groups. Choose the “Low-risk labels”; the rest are high-risk.")

        def entries(name: str) -> list[str]:
            text = re.sub(r"\s*(=)\s*|\s+(%)", r"\1\2", given.pop(name) or "")
            return [entry for entry in re.split(r",?\s+|;", text.strip(", ")) if entry]

        horizons = [typed_number(entry, "“Horizons”") for entry in entries("horizons")]
        rates = [typed_rates(entries(name), name) for name in ("population_survival", "population_std_err")]
        text = (given.pop(name := "population_high_risk_share") or "").strip()
        share = typed_number(text, name) if text else None
        report = validation_report(read_cohort(source, **given), horizons or None, rates[0], rates[1], share)
        self.downloads.value = "".join(
            f'<a download="survival-{what}{suffix}" '
            f'href="data:{kind};base64,{b64encode(report.content(suffix)).decode()}">Download the {what}</a>'
            for what, suffix, kind in _DOWNLOADS
        )
        self.report, self.result.value = report, report._repr_html_()

    def still(self) -> dict[str, Any]:
        words = f"A form that makes the report from a CSV or Excel file. Run the notebook to use it. {PRIVACY}"
        return {"text/plain": words, "text/html": f"<blockquote><p>{words}</p></blockquote>"}


def report_form(folder: str | Path = ".") -> ReportForm:
    """Upload a file or pick one in `folder`, choose its columns, and read or download the report.

    >>> form = report_form()
    >>> form.file.value = "Example: Wilms tumour"
    >>> form.fields["event"].value = "Status"
    >>> [label for label, _ in form.fields["event_value"].options]
    ['No relapse (583)', 'Relapsed (571)']
    """
    if not (path := Path(folder).expanduser().resolve()).is_dir():
        raise InputError(f"There is no folder {str(folder)!r}. Leave it out to use the notebook's own.")
    return ReportForm(path)
