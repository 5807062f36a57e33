"""The baseline table: who the patients were, group by group. It holds no value that belongs to one patient."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from course_lib.cohort.columns import Column
from course_lib.cohort.covariates import Covariate
from course_lib.display import Table, percent
from course_lib.own_data.columns.description import Description
from course_lib.own_data.report.findings import Findings
from course_lib.own_data.report.wording import plain_number, rows_name
from course_lib.stats.uncertainty import Estimate

FEWEST_SUMMARISED = 5  # The quartiles of fewer patients would give their own values away.


class Entry(NamedTuple):
    """One cell: a count of patients, or a median with its quartiles."""

    row: str
    group: str
    patients: int
    known: int | None = None
    median: Estimate | None = None

    def text(self) -> str:
        """The cell as it is shown."""
        if self.median:
            return "–" if np.isnan(self.median[0]) else "{} ({} to {})".format(*map(plain_number, self.median))
        return f"{self.patients:,}" + (f" ({percent(self.patients / self.known)})" if self.known else "")


def _descriptions(findings: Findings) -> dict[str, Description]:
    if findings.source:
        return findings.source.described
    cohort = findings.cohort
    variables = ({} if cohort.score is None else {"Score": Covariate(cohort.score)}) | cohort.covariates
    return {
        name: Description(Column(values, "covariates", name), values.astype(float), levels)
        for name, (values, levels) in variables.items()
    }


def entries(findings: Findings) -> Iterator[Entry]:
    """Every cell, row by row."""
    cohort = findings.cohort
    members = [
        (group.label, slice(None) if group.patients is cohort else cohort.group_index == cohort.labels.index(group.key))
        for group in findings.everyone
    ]
    for name, found in _descriptions(findings).items():
        lacking = found.lacking
        known = [int((~lacking[rows]).sum()) for _, rows in members]
        if found.levels or _has_two_values(found):
            counts = [found.counts(rows) for _, rows in members]
            for level in counts[-1]:
                row = f"{name}: {level if found.levels else plain_number(level)}"
                for (group, _), own, total in zip(members, counts, known, strict=True):
                    yield Entry(row, group, own.get(level, 0), total)
        else:
            row = f"{name} ({found.unit})" if found.unit and f"({found.unit})" not in name else name
            for (group, rows), total in zip(members, known, strict=True):
                lower, median, upper = found.quartiles(rows) if total >= FEWEST_SUMMARISED else [np.nan] * 3
                yield Entry(row, group, total, median=Estimate(median, lower, upper))
        if lacking.any():
            yield from (Entry(f"{name}: missing", group, int(lacking[rows].sum())) for group, rows in members)


def _has_two_values(found: Description) -> bool:
    values = found.values[~found.lacking]
    return len(values) >= FEWEST_SUMMARISED and bool(np.isin(values, [values.min(), values.max()]).all())


def baseline_table(findings: Findings) -> Table:
    """The patients, their events, the score and the covariates."""
    everyone = findings.everyone
    rows = [
        [f"{rows_name(findings).title()}s", *(f"{len(group.patients):,}" for group in everyone)],
        ["Events", *(f"{group.patients.n_events:,}" for group in everyone)],
    ]
    if findings.cohort.competing is not None:
        rows.append(["Competing events", *(f"{group.patients.n_competing:,}" for group in everyone)])
    cells = list(entries(findings))
    for start in range(0, len(cells), len(everyone)):
        rows.append([cells[start].row, *(cell.text() for cell in cells[start : start + len(everyone)])])
    notes = []
    if cells:
        notes.append("Measurements are shown as median (interquartile range), and categories as number (percentage).")
    if any(cell.text() == "–" for cell in cells):
        notes.append(f"Measurements from fewer than {FEWEST_SUMMARISED} patients are not shown.")
    if findings.is_weighted:
        notes.append("This table describes the sample, without the weights.")
    return Table("Baseline characteristics", ["", *(group.label for group in everyone)], rows, " ".join(notes))
