"""The form that turns a spreadsheet into the report."""

import re
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from markupsafe import Markup

from course_lib.checks import NEXT_MESSAGE, InputError, Keyword, listing, quote
from course_lib.data.example import EXAMPLES, example_csv
from course_lib.live.activity import Activity
from course_lib.live.controls import Choice, File, Upload, choice
from course_lib.own_data.form.field import option_of
from course_lib.own_data.form.fields import ABOUT_THE_TABLE, CHOICE_WORDS, FOLDS, ON_CARDS, ROW_STARTS, Fields, fold_of
from course_lib.own_data.reading import SUFFIXES, open_file
from course_lib.own_data.reading import File as Opened
from course_lib.own_data.reading.body import every_row
from course_lib.own_data.reading.tables import SheetTable
from course_lib.own_data.report import ValidationReport
from course_lib.own_data.report.answers import report_from
from course_lib.own_data.report.saved_settings import read_settings, settings_file
from course_lib.own_data.report.settings import ALL_OPTIONS
from course_lib.templates import render

UPLOAD_MB = 100
IN_BROWSER = sys.platform == "emscripten"
_EXAMPLE, _UPLOADED = "Example: ", "Yours: "
_DOWNLOADS = {"report": ".html", "table": ".csv"}
_FORMATS = {"PNG, 300 dpi": ".png", "TIFF, 300 dpi": ".tiff", "PDF": ".pdf", "SVG": ".svg"}
# Without matplotlib, the browser makes the PNG from the SVG: see live/front_end/png.js.
_WITHOUT_MATPLOTLIB = (".png", ".svg")
_ON_A_CARD = {
    "unknown": "it a tick under “Values that mean unknown”",
    "known": "it a tick under “Values that are real”",
    "synonyms": "it a tick under “Values to merge”",
    "categorical": "“Categories” under “This column holds”",
    "numeric": "“Numbers” under “This column holds”",
}


def _as_field(keyword: Keyword) -> str:
    """A keyword as the form shows it."""
    if keyword.name in _ON_A_CARD and not keyword.bare:
        return _ON_A_CARD[keyword.name]
    label = f"“{ALL_OPTIONS[keyword.name].label}”" if keyword.name in ALL_OPTIONS else keyword.name
    if isinstance(value := keyword.value, Mapping):
        return f"{' and '.join(f'{quote(column)} is {quote(held)}' for column, held in value.items())} under {label}"
    if isinstance(value, str) and value in CHOICE_WORDS.get(keyword.name, {}):
        return f"“{CHOICE_WORDS[keyword.name][value]}” under {label}"
    return label if value is None else f"{quote(value).strip('[]')} under {label}"


def _lost(saved: Any, used: Any) -> bool:
    """Whether part of a saved answer is absent from the form."""
    return isinstance(saved, list | dict) and len(saved) > len(used or ())


class ReportForm(Activity):
    """A file's rows stay in this object, so neither a saved notebook nor the progress record can hold them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = Choice("File", {})
        self._upload = Upload("Open your own file…", ",".join(SUFFIXES), UPLOAD_MB * 10**6)
        self._settings = Upload("Use saved settings…", ".json", UPLOAD_MB * 10**6)
        self._uploaded: File | None = None
        self._saving: dict[str, Choice] = {}
        self.report: ValidationReport | None = None
        self.message = ""
        self.notice = ""
        self._fault: InputError | None = None
        self._made = ""
        self.fields = Fields()
        self._opened: Opened | None = None
        self._asked: set[str | None] = set()
        super().__init__()
        self.opened()

    # What the reader does.

    def opened(self) -> None:
        with self._telling_errors():
            self._list_files()

    def changed(self, names: Collection[str]) -> None:
        if all(name in self._saving for name in names):
            return
        self._withdraw()
        with self._telling_errors():
            if "upload" in names:
                self._receive(self._upload.value)
            elif "file" in names:
                self._start_afresh()
                self._read()
            elif "settings" in names:
                self._use_settings(self._settings.value)
            elif "sheet" in names or "encoding" in names:
                self._look_at_table()

    def act(self, action: str) -> File | None:
        if action.startswith("download:"):
            return self._download(action.removeprefix("download:"))
        if action == "save_settings":
            with self._telling_errors():
                return File("report-settings.json", settings_file(self.fields.typed()))
            return None
        self._withdraw()
        with self._telling_errors():
            if action == "refused_upload":
                self._file.take("Choose…")
                self._start_afresh()
                remedy = "" if IN_BROWSER else " Or copy it into this notebook's folder, and press Refresh."
                raise InputError(f"That file is over {UPLOAD_MB} MB. Save only the columns that you need.{remedy}")
            self._list_files()
            has_changed = self._read()
            if action == "make" and not self._opened:
                raise InputError("Choose a file, or open your own.")
            if action == "make" and self._opened and not has_changed:
                self._make(self._opened)
            elif self._is_upload:
                self.notice = "The form holds a copy of this file. If you have changed it, open it again."
        return None

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        """Turn an error into the message, and bring the fields that it speaks of into view."""
        error = None
        try:
            yield
        except InputError as caught:
            error = caught
        except OSError as caught:
            error = InputError(f"The file could not be read: {caught.strerror}. If it is open in Excel, close it.")
        if error and error.keyword in ("unknown", "known", "synonyms") and error.column:
            self.fields.raised[error.column] = error.values
        self.fields.update()
        if error:
            self._asked |= {part.name for part in error.parts if isinstance(part, Keyword)} | {error.keyword}
            message = error.worded(_as_field)
            if error.keyword != "checked":  # Further questions are then on their own columns' cards.
                message = message.partition(NEXT_MESSAGE)[0]
            self.message = message + every_row(error)
            self._fault = error
            if error.rows and self._is_upload:
                self.message += " If you change the file, open it again here."
        fields = {name: field.control for name, field in self.fields.shown.items() if self._opened}
        self.controls = {
            "file": self._file,
            "upload": self._upload,
            "settings": self._settings,
            **fields,
            **self._saving,
        }

    def _withdraw(self) -> None:
        """A report never stands beside settings that it was not made from."""
        self.report = None
        self._saving = {}
        self.message = ""
        self.notice = ""
        self._fault = None

    def _start_afresh(self) -> None:
        self._withdraw()
        self.fields, self._opened, self._asked = Fields(), None, set()

    # The file.

    @property
    def _is_upload(self) -> bool:
        return bool(self._uploaded) and self._file.value == _UPLOADED

    def _list_files(self) -> None:
        here = [] if IN_BROWSER or not self._folder.is_dir() else sorted(self._folder.iterdir())
        sheets = [path for path in here if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))]
        options: dict[str, str | Path] = {"Choose…": ""}
        options |= {_UPLOADED + self._uploaded.name: _UPLOADED} if self._uploaded else {}
        options |= {path.name: path for path in sheets} | {_EXAMPLE + name: name for name in EXAMPLES}
        chosen = self._file.value
        self._file = Choice("File", options, chosen if chosen in options.values() else "")
        if chosen != self._file.value:
            self._start_afresh()

    def _receive(self, file: File) -> None:
        if not (self._is_upload and self._uploaded and self._uploaded.name == file.name):
            self._start_afresh()
        self._uploaded = file
        self._list_files()
        self._file.take(_UPLOADED + file.name)
        self._read()

    def _open(self) -> Opened | None:
        chosen = self._file.value
        if self._uploaded and self._is_upload:
            return open_file(self._uploaded.content, self._uploaded.name)
        if isinstance(chosen, Path):
            return open_file(chosen)
        return open_file(example_csv(chosen), f"{chosen}.csv") if chosen else None

    def _read(self) -> bool:
        """Read the chosen file as it now is. Returns whether it has changed since the questions were asked."""
        earlier, self._opened = self._opened, None
        self._opened = self._open()
        if self._opened == earlier and self.fields.columns:
            return False
        if self._opened != earlier:
            self.fields.forget("encoding", *ABOUT_THE_TABLE)
        self._look_at_table(is_new=True)
        if earlier and self._opened != earlier:
            self.notice = "The file has changed, and was read again. Check your answers, then make the report."
        return self._opened != earlier

    def _look_at_table(self, is_new: bool = False) -> None:
        if not (file := self._opened):
            return
        encoding = (self.fields.answer("encoding") or "").strip()
        table = self._offer(file, self.fields.answer("sheet"), encoding)
        if is_new and not encoding and self.fields.were_about_another(table):
            self.fields, self._asked = Fields(), set()
            self.fields.offer(table, file.sheets)

    def _offer(self, file: Opened, sheet: str | None, encoding: str | None) -> SheetTable:
        # Either of the next two steps may fail, and the last table's columns must not stay on offer.
        self.fields.offer(None, [])
        self.fields.offer(None, sheets := file.sheets)
        table = file.table(sheet if sheet in sheets else None, encoding or None)
        self.fields.offer(table, sheets)
        return table

    def _use_settings(self, settings: File) -> None:
        saved = read_settings(settings.content)
        if not self._opened:
            raise InputError("Open your data first, and then the settings.")
        self._offer(self._opened, *(next(iter(saved.get(name, ())), None) for name in ("sheet", "encoding")))
        self.fields.restore(saved)
        self.fields.update()
        used = self.fields.typed()
        self.notice = "The settings were loaded. Check the columns, then make the report."
        if lost := [
            ALL_OPTIONS[name].label for name in saved if name in ALL_OPTIONS and _lost(saved[name], used.get(name))
        ]:
            raise InputError(f"Some settings do not fit this file, and were not used: {listing(lost, 20)}. Check them.")

    # The report.

    def _make(self, file: Opened) -> None:
        self.report = report_from(file, self.fields.typed(), _as_field)
        self._made = f"{datetime.now():%Y%m%d-%H%M%S}"
        names = {name.replace("-", " at ", 1).replace("roc", "ROC"): name for name in self.report.figure_names}
        formats = {name: end for name, end in _FORMATS.items() if end in _WITHOUT_MATPLOTLIB or find_spec("matplotlib")}
        self._saving = {
            "figure": choice("Figure", {words[0].upper() + words[1:]: name for words, name in names.items()}),
            "format": choice("Format", formats),
        }

    def _download(self, what: str) -> File | None:
        if not (self.report and self._opened):
            return None
        figure = None if what in _DOWNLOADS else self._saving["figure"].value
        suffix = _DOWNLOADS.get(what) or self._saving["format"].value
        stem = "-".join(re.findall(r"\w+", Path(self._opened.name or "").stem))[:60]
        content = self.report.content(".svg" if figure and not find_spec("matplotlib") else suffix, figure)
        return File(f"{stem}-{figure or what}-{self._made}{suffix}".lstrip("-"), content)

    def html(self) -> Markup:
        shown = {name: field for name, field in self.fields.shown.items() if name in self.controls}
        cards = self.fields.cards if self._opened else []
        others = {name: field for name, field in shown.items() if option_of(name) not in ON_CARDS}
        wanted = set(self._asked)
        if any(card.gaps and card.role not in ("time", "end") for card in cards):
            wanted.add("missing")
        if self.fields.answer("sampling") == "outcome":
            wanted.add("sampling_weight")
        asked = [name for name, field in others.items() if not field.needed and option_of(name) in wanted]
        folded = [name for name, field in others.items() if not field.needed and name not in asked]
        return render(
            "own_data/form/report_form.html",
            form=self,
            shown=shown,
            needed=[name for name, field in shown.items() if field.needed],
            asked=asked,
            row_starts=ROW_STARTS,
            folds={fold: [name for name in folded if fold_of(name) == fold] for fold in FOLDS},
            lacks_horizon=not any(name.startswith("predicted_risk") for name in shown),
            preview=self.fields.sheet.preview() if self._opened and self.fields.sheet else None,
            cards=[(card, card.error and card.error.worded(_as_field)) for card in cards],
            labels=ALL_OPTIONS,
            at_fault=self._fault and self._fault.keyword,
            faulty_column=self._fault and self._fault.column,
            in_browser=IN_BROWSER,
            limit=UPLOAD_MB,
        )

    def still(self) -> dict[str, str]:
        words = "When this page is live, a form here makes the report from a CSV or Excel file."
        return {"text/plain": words, "text/html": f"<blockquote><p>{words}</p></blockquote>"}


def report_form(folder: str | Path = ".") -> ReportForm:
    """Open a file or pick one in `folder`, choose its columns, and read or download the report.

    >>> form = report_form()
    >>> _ = form.answer({"values": {"file": "Example: Wilms tumour"}}), form.answer({"values": {"event": "Status"}})
    >>> form.controls["event_value"].options
    ['No relapse (583)', 'Relapsed (571)']
    """
    if not (path := Path(folder).expanduser().resolve()).is_dir():
        raise InputError(f"There is no folder {quote(str(folder))}. Leave it out to use the notebook's own.")
    return ReportForm(path)
