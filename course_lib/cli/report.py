"""Turn a CSV or Excel file of patients into a validation report."""

import argparse
import io
import sys
from pathlib import Path
from typing import Any

from course_lib.checks import InputError
from course_lib.files import write_whole

# Each flag is named after the keyword of read_cohort or validation_report that it sets: (metavar, help).
READING = {
    "time": ("COLUMN", "length of follow-up"),
    "start": ("COLUMN", "start date; with --end, in place of --time"),
    "end": ("COLUMN", "date of the event or of the last contact"),
    "event": ("COLUMN", "whether the event happened"),
    "group": ("COLUMN", "low-risk or high-risk; leave out for one curve"),
    "score": ("COLUMN", "a prognostic score, for the area under its ROC curve at each horizon"),
    "event_value": ("VALUE", "what marks an event, unless that is 1; may be repeated"),
    "censored_value": ("VALUE", "what marks a censoring, if there are more than two values; may be repeated"),
    "reference": ("LABEL", "the low-risk or control group; repeat it to merge groups"),
    "unit": ("UNIT", "the unit of time, such as months; dates are turned into it (default: days)"),
    "sheet": ("NAME", "the sheet, if several have these columns"),
    "date_order": ("ORDER", "day-first, month-first or year-first, if the dates could be more than one"),
    "decimal": ("MARK", "the decimal mark, if every number that has a mark is like 1,234"),
    "encoding": ("NAME", "a text file's code page, such as cp1250, if its accents come out wrong"),
}
REPORTING = {
    "horizon": ("TIME", "a time at which to report, in the unit of the follow-up; may be repeated"),
    "population_survival": ("TIME=SHARE", "the population's survival at a horizon, as in 5=0.65; may be repeated"),
    "population_std_err": ("TIME=SE", "the standard error of that rate; may be repeated"),
    "population_high_risk_share": ("SHARE", "the population's high-risk share, to check the adjustment"),
    "title": ("TEXT", "the report's heading"),
    "out": (
        "FILE",
        "also save the report (.html, .txt), its table (.csv) or its figure (.png, .pdf, .svg); may be repeated",
    ),
}
LISTS = ("event_value", "censored_value", "reference")
REPEATED = (*LISTS, "horizon", "population_survival", "population_std_err", "out")
FLAGS = {name: f"--{name.replace('_', '-')}" for name in READING | REPORTING}


class _Once(argparse.Action):
    """argparse would quietly keep the last of two values."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: Any = None
    ) -> None:
        if getattr(given, self.dest) is not None:
            parser.exit(2, f"survival-course: {flag} is given twice, but takes one value. Keep one.\n")
        setattr(given, self.dest, value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a table with one row for each patient")
    reading, reporting = parser.add_argument_group("reading the file"), parser.add_argument_group("the report")
    for group, options in [(reading, READING), (reporting, REPORTING)]:
        for name, (metavar, words) in options.items():
            group.add_argument(FLAGS[name], metavar=metavar, help=words, action="append" if name in REPEATED else _Once)
    reading.add_argument("--merge-others", action="store_true", help="merge all groups but a single --reference")


def run(arguments: argparse.Namespace) -> int:
    from course_lib.report.typed import reworded

    source, outputs = arguments.file.expanduser(), [Path(name).expanduser() for name in arguments.out or []]
    for path in outputs:
        if path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"--out {path} is the file of patients itself. Choose another name.")
    try:
        report = _report(arguments)
        contents = [report.content(path.suffix) for path in outputs]
    except InputError as error:
        merging = "with --reference for each low-risk group and --merge-others"
        raise InputError(reworded(str(error).replace("by giving reference= a list", merging), FLAGS)) from None
    for path in outputs:
        if not path.parent.is_dir():
            raise InputError(f"--out {path} is in a folder that does not exist. Make the folder first.")
    for path, content in zip(outputs, contents, strict=True):
        write_whole(path, content)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A label may have letters that the terminal lacks.
    print(report)
    for path in outputs:
        print(f"\nSaved {path}")
    return 0


def _report(arguments: argparse.Namespace) -> Any:
    from course_lib.data.read import read_cohort
    from course_lib.report import validation_report
    from course_lib.report.typed import typed_number, typed_rates

    share = arguments.population_high_risk_share
    asked: dict[str, Any] = {
        "horizons": [typed_number(time, "--horizon") for time in arguments.horizon] if arguments.horizon else None,
        "population_survival": typed_rates(arguments.population_survival or [], "population_survival"),
        "population_std_err": typed_rates(arguments.population_std_err or [], "population_std_err"),
        "population_high_risk_share": None if share is None else typed_number(share, "population_high_risk_share"),
    }
    reading = {name: getattr(arguments, name) for name in READING}
    for name in LISTS:
        # As a list, one reference would merge all other labels, a mistyped one among them.
        if len(reading[name] or []) == 1 and not (name == "reference" and arguments.merge_others):
            reading[name] = reading[name][0]
    return validation_report(read_cohort(arguments.file, **reading), title=arguments.title, **asked)
