"""Turn a CSV or Excel file of patients into a validation report."""

import argparse
import os
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from course_lib.checks import InputError, Keyword, quote
from course_lib.cohort.columns import as_list
from course_lib.own_data.reading.body import every_row
from course_lib.own_data.reading.options import ABOUT_COLUMNS, OPTIONS, Option, pairs
from course_lib.own_data.report.answers import report_from
from course_lib.own_data.report.saved_settings import read_settings
from course_lib.own_data.report.settings import ALL_OPTIONS, REPORT_OPTIONS


class _Once(argparse.Action):
    """argparse would quietly keep the last of two values."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: Any = None
    ) -> None:
        if getattr(given, self.dest) is not None:
            parser.exit(2, f"survival-course: {flag} is given twice, but takes one value. Keep one.\n")
        setattr(given, self.dest, value)


def _add_group(parser: argparse.ArgumentParser, title: str, options: Mapping[str, Option]) -> Any:
    group = parser.add_argument_group(title)
    for name, option in options.items():
        words = option.help.replace("%", "%%") + "; may be repeated" * option.many
        if option.kind == "switch":
            group.add_argument(option.flag, dest=name, action="store_true", help=words)
            continue
        group.add_argument(
            option.flag, dest=name, metavar=option.metavar, help=words, action="append" if option.many else _Once
        )
    return group


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE --time COLUMN --event COLUMN [options]"
    parser.add_argument("file", type=Path, metavar="FILE", help="a table with one row for each patient")
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", help="settings that the form saved; flags override them"
    )
    reading = _add_group(parser, "reading the file", OPTIONS)
    reading.add_argument("--merge-others", action="store_true", help="merge all groups but a single --reference")
    _add_group(parser, "the report", REPORT_OPTIONS)
    saving = parser.add_argument_group("saving (every file or none; only an earlier report is ever replaced)")
    for flag, metavar, words in [
        ("--out", "FILE", "the report (.html, .txt), its table (.csv) or its curves (.png, .tiff, .pdf, .svg)"),
        ("--figure", "NAME=FILE", "another figure, as in roc-60=roc.png or calibration-60=plot.tiff"),
    ]:
        saving.add_argument(flag, metavar=metavar, action="append", default=[], help=f"{words}; may be repeated")


def _as_flag(keyword: Keyword) -> str:
    """A keyword as it would be typed in a shell."""
    flag = ALL_OPTIONS[keyword.name].flag if keyword.name in ALL_OPTIONS else f"--{keyword.name.replace('_', '-')}"
    given = keyword.value
    values = as_list(given)
    if isinstance(given, Mapping):
        values = [
            f"{key}={x if isinstance(x, str) else quote(x)}" for key, held in given.items() for x in as_list(held)
        ]
    texts = (quote(value)[1:-1] if isinstance(value, str) else quote(value) for value in values)
    return " ".join(f"{flag} {shlex.quote(text)}" for text in texts) or flag


def _outputs(arguments: argparse.Namespace) -> dict[str, str | None]:
    """Each file to save, with the name of its figure if it was given one."""
    outputs: dict[str, str | None] = dict.fromkeys(map(os.path.normpath, arguments.out))
    for text in arguments.figure:
        figure, _, path = text.partition("=")
        if not figure or not path:
            raise InputError(f"--figure takes a figure and a file, as in roc-60=roc.png, not {quote(text)}.")
        if outputs.setdefault(os.path.normpath(path), figure) != figure:
            raise InputError(f"{path} is named for two outputs. Give each its own name.")
    return outputs


def _typed(arguments: argparse.Namespace) -> dict[str, Any]:
    """The saved settings, with the flags in place of any that they repeat. What is said about a column is added."""
    flags = {name: value for name, value in vars(arguments).items() if value}
    if not arguments.settings:
        return flags
    try:
        saved = read_settings(arguments.settings.read_bytes())
    except OSError as error:
        raise InputError(f"The settings in {arguments.settings} could not be read: {error.strerror}.") from None
    for name in flags.keys() & saved.keys() & set(ABOUT_COLUMNS):
        own = saved[name]
        flags[name] = own | pairs(name, flags[name]) if isinstance(own, dict) else [*own, *flags[name]]
    return saved | flags


def run(arguments: argparse.Namespace) -> int:
    outputs = _outputs(arguments)
    try:
        report = report_from(arguments.file, _typed(arguments), _as_flag)
        text = str(report)
        report.save_all(outputs)
    except InputError as error:
        raise InputError(error.worded(_as_flag) + every_row(error)) from None
    print(text)
    for path in outputs:
        print(f"\nSaved {path}")
    return 0
