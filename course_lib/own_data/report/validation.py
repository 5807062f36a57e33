"""The report itself: showing it, saving it, and handing over its parts."""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from course_lib.checks import InputError, Keyword, listing, one_of, quote
from course_lib.cohort import Cohort, require_cohort
from course_lib.files import write_all
from course_lib.own_data.columns.doubts import on_one_scale
from course_lib.own_data.report.blocks import as_text
from course_lib.own_data.report.cautions import cautions
from course_lib.own_data.report.chart import Chart
from course_lib.own_data.report.charts import all_charts, chart_name
from course_lib.own_data.report.curves_chart import curves_chart
from course_lib.own_data.report.failed_check import texts_of
from course_lib.own_data.report.findings import Findings, find
from course_lib.own_data.report.methods import methods
from course_lib.own_data.report.outputs import FIGURES, PAGES, STAMP, is_earlier_report
from course_lib.own_data.report.records import COLUMNS, as_csv, records
from course_lib.own_data.report.request import read_request
from course_lib.own_data.report.sections import sections
from course_lib.plots import style
from course_lib.templates import render

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class ValidationReport:
    """A report that shows in Jupyter and prints in a terminal. It holds no patient's own values."""

    def __init__(self, findings: Findings, title: str) -> None:
        self._findings, self.title = findings, title
        self._names = [group.label for group in findings.groups]

    @property
    def cautions(self) -> list[str]:
        """The checks that failed, in words."""
        return texts_of(cautions(self._findings))

    @property
    def methods(self) -> str:
        """A methods paragraph for a manuscript."""
        return methods(self._findings)

    @property
    def table(self) -> "pd.DataFrame":
        """Every result, unrounded, in the columns measure, group, horizon, estimate, lower and upper."""
        import pandas as pd

        return pd.DataFrame(records(self._findings), columns=COLUMNS)

    @cached_property
    def _charts(self) -> dict[str, Chart]:
        return all_charts(self._findings, self._names)

    @property
    def figure_names(self) -> list[str]:
        """What `save` can take as its `figure`: "curves", and such as "roc-60", "calibration-60" and "decision-60"."""
        return list(self._charts)

    @cached_property
    def figures(self) -> dict[str, "Figure"]:
        """Each figure by name, in matplotlib."""
        from course_lib.own_data.report import journal

        return journal.figures(self._findings)

    @property
    def figure(self) -> "Figure":
        """The curves, with numbers at risk."""
        return self.figures["curves"]

    @property
    def rate_figures(self) -> dict[float, "Figure"]:
        """For each horizon that has a population rate, the figure of how the result moves with that rate."""
        names = {each.t0: chart_name("rate", each.t0) for each in self._findings.request.horizons}
        return {t0: self.figures[name] for t0, name in names.items() if name in self.figures}

    def __repr__(self) -> str:
        return as_text(self.title, list(sections(self._findings)))

    def fragment(self, level: int = 3) -> Markup:
        """The report for inside a page, with its title at this level of heading."""
        panels = {name: [chart.panel()] for name, chart in self._charts.items()}
        panels["curves"].append(curves_chart(self._findings, self._names, style.WIDTH).panel())
        blocks = sections(self._findings)
        return render("own_data/report/body.html", title=self.title, level=level, blocks=blocks, panels=panels)

    def _repr_html_(self) -> str:
        return str(self.fragment())

    def html(self) -> str:
        """The report as one self-contained page."""
        return str(render("own_data/report/page.html", title=self.title, body=self.fragment(level=1)))

    def csv(self) -> str:
        """The table as CSV."""
        return as_csv(self._findings)

    def content(self, suffix: str, figure: str | None = None) -> bytes:
        """What `save` writes to a file whose name ends in `suffix`."""
        suffix, formats = suffix.lower(), FIGURES if figure else PAGES + FIGURES
        if suffix not in formats:
            raise InputError(
                f"A {'figure' if figure else 'report'} cannot be saved as {quote(suffix)}. "
                f"End the name with one of {listing(formats, len(formats))}."
            )
        if suffix == ".csv":
            text = self.csv()
            return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read accents.
        if suffix in PAGES:
            return (f"{self!r}\n" if suffix == ".txt" else self.html()).encode()
        name = one_of(figure or "curves", "figure", self._charts)
        if suffix == ".svg":
            return f"{self._charts[name].panel().svg(self.title)}\n<!-- {STAMP} -->\n".encode()
        from course_lib.plots import artists

        return artists.for_journal(self.figures[name], suffix, STAMP)

    def save(self, path: str | os.PathLike[str], figure: str | None = None) -> None:
        """Write the report (.html, .txt), its table (.csv) or a figure (.png, .tiff, .pdf, .svg).

        The figure is the curves, unless another of `figure_names` is given. Only an earlier report is ever replaced.
        """
        self.save_all({path: figure})

    def save_all(self, outputs: Mapping[Any, str | None]) -> None:
        """Write every one of these paths or none, each with its `figure` as for `save`."""
        figures = {Path(path).expanduser(): figure for path, figure in outputs.items()}
        source = self._findings.source
        contents = {path: self.content(path.suffix, figure) for path, figure in figures.items()}
        write_all(contents, ours=is_earlier_report, inputs=[source.path if source else None])


def validation_report(
    cohort: Cohort,
    horizons: Any = None,
    population_survival: Any = None,
    population_std_err: Any = None,
    population_high_risk_share: float | None = None,
    title: str | None = None,
    *,
    sampling: str | None = None,
    predicted_risk: Any = None,
    event_name: str | None = None,
    view: str | None = None,
    display_unit: str | None = None,
    axis_end: float | None = None,
    annotate: bool = False,
) -> ValidationReport:
    """Report on a cohort's curves, and on how well its groups, score and predicted risks predicted them.

    Args:
        horizons: The times at which to report, in the unit of the follow-up. By default, those of the rates.
        population_survival: The population's survival probability, by horizon: {5: 0.65}.
            With a single horizon, the number alone will do.
        population_std_err: The standard errors of those rates, in the same form, if they are estimates.
        population_high_risk_share: The proportion of the population in the highest-risk group, as a check.
        title: The report's heading.
        sampling: How patients were selected: "consecutive" (or at random), on "outcome", or on "risk-group".
        predicted_risk: Each patient's predicted risk of the event, by horizon: {5: "column"} for a cohort from
            `read_cohort`, or {5: risks}.
        event_name: What to call the event, such as "relapse".
        view: "falling" curves, or "rising" ones.
        display_unit: The unit in which to show times, such as "years". Results in `table` stay as recorded.
        axis_end: Where the curves end, in the unit of the follow-up. No result changes.
        annotate: Whether to write the hazard ratios and the p-value on the figure of the curves.

    >>> from course_lib.data.datasets import paper_example
    >>> report = validation_report(paper_example(), horizons=[3, 5], population_survival={5: 0.7})
    >>> report.table.query("measure == 'adjusted_survival'").estimate.round(4).tolist()
    [0.7684, 0.6059]
    """
    return report_on(require_cohort(cohort), dict(locals()), str)


def report_on(cohort: Cohort, given: Mapping[str, Any], spell: Callable[[Keyword], str]) -> ValidationReport:
    """The report, given `validation_report`'s arguments by name. `spell` writes a setting as the reader gives it."""
    findings = find(cohort, read_request(cohort, given, spell))
    is_adjusted = any(horizon.adjusted for horizon in findings.horizons)
    has_risk_groups = len(cohort.labels) > 1 and on_one_scale(cohort.labels)
    usual = "Validation report" if has_risk_groups or is_adjusted or findings.concordance else "Survival report"
    return ValidationReport(findings, str(given.get("title") or usual))
