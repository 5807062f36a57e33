"""The report itself: showing it, saving it, and handing over its parts."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from course_lib.checks import InputError
from course_lib.cohort import Cohort, require_cohort
from course_lib.files import write_whole
from course_lib.report import page
from course_lib.report.cautions import cautions
from course_lib.report.findings import COLUMNS, Findings, find, records
from course_lib.report.methods import methods
from course_lib.report.request import read_requests
from course_lib.report.sections import sections

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

FORMATS = (".html", ".htm", ".txt", ".csv", ".png", ".pdf", ".svg")


class ValidationReport:
    """A report that shows in Jupyter and prints in a terminal. It shows no patient's own row."""

    def __init__(self, findings: Findings, title: str) -> None:
        self._findings, self.title = findings, title
        self._pictures: dict[float | None, bytes] = {}

    @property
    def cautions(self) -> list[str]:
        """The signs of a slip that stand at the top of the report."""
        return list(cautions(self._findings))

    @property
    def methods(self) -> str:
        """A methods paragraph for a manuscript."""
        return methods(self._findings)

    @property
    def table(self) -> "pd.DataFrame":
        """Every result, unrounded, in the columns measure, group, horizon, estimate, lower and upper."""
        import pandas as pd

        rows = [dict(zip(COLUMNS, record, strict=False)) for record in records(self._findings)]
        return pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(COLUMNS[2:], float))

    @cached_property
    def figure(self) -> "Figure":
        """The Kaplan-Meier figure, with numbers at risk."""
        from course_lib.report import figures

        return figures.curves(self._findings)

    @cached_property
    def rate_figures(self) -> dict[float, "Figure"]:
        """For each horizon that has a population rate, the figure of how the result moves with that rate."""
        from course_lib.report import figures

        requests = [horizon.request for horizon in self._findings.horizons]
        return {t0: figures.rate(self._findings, t0, rate, error) for t0, rate, error, _ in requests if rate}

    def _png(self, t0: float | None) -> bytes:
        from course_lib.report import figures

        if t0 not in self._pictures:
            self._pictures[t0] = figures.content(self.figure if t0 is None else self.rate_figures[t0])
        return self._pictures[t0]

    def _blocks(self) -> list[page.Block]:
        return list(sections(self._findings, self._png))

    def __repr__(self) -> str:
        return page.as_text(self.title, self._blocks())

    def _repr_html_(self) -> str:
        return page.as_fragment(self.title, self._blocks())

    def html(self) -> str:
        """The report as one self-contained page."""
        return page.as_page(self.title, self._blocks())

    def csv(self) -> str:
        """The table as CSV. A label that a spreadsheet would run as a formula gets an apostrophe before it."""
        table = self.table
        table["group"] = table["group"].str.replace(r"^(?=[=+\-@])", "'", regex=True)
        return table.to_csv(index=False, lineterminator="\n", float_format="%.12g")

    def content(self, suffix: str) -> bytes:
        """What `save` writes to a file whose name ends in `suffix`."""
        suffix = suffix.lower()
        if suffix not in FORMATS:
            raise InputError(f"A report cannot be saved as {suffix!r}. End the name with one of {', '.join(FORMATS)}.")
        if suffix in (".html", ".htm"):
            return self.html().encode()
        if suffix == ".txt":
            return f"{self}\n".encode()
        if suffix == ".csv":
            text = self.csv()
            return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read accents.
        from course_lib.report import figures

        return figures.content(self.figure, suffix[1:])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the report (.html, .txt), its table (.csv) or its Kaplan-Meier figure (.png, .pdf, .svg)."""
        path = Path(path).expanduser()
        write_whole(path, self.content(path.suffix))


def validation_report(
    cohort: Cohort,
    horizons: Any = None,
    population_survival: Any = None,
    population_std_err: Any = None,
    population_high_risk_share: float | None = None,
    title: str | None = None,
) -> ValidationReport:
    """Report on a cohort's one curve, or on how well its low-risk and high-risk groups are told apart.

    Args:
        horizons: The times at which to report, in the unit of the follow-up. By default, those of the rates.
        population_survival: The share of the population still event-free, by horizon: {5: 0.65}.
            With a single horizon, the number alone will do.
        population_std_err: The standard errors of those rates, in the same form, if they are estimates.
        population_high_risk_share: The share of the population that is high-risk, to check the adjustment.
        title: The report's heading.

    >>> from course_lib.data.datasets import paper_example
    >>> report = validation_report(paper_example(), horizons=[3, 5], population_survival={5: 0.7})
    >>> report.table.query("measure == 'adjusted_survival'").estimate.round(4).tolist()
    [0.7684, 0.6059]
    """
    unit = require_cohort(cohort).unit
    requests = read_requests(horizons, population_survival, population_std_err, population_high_risk_share, unit)
    usual = "Validation report" if cohort.labels else "Survival report"
    return ValidationReport(find(cohort, requests), str(title or usual))
