"""What was read: the file and the request, repeated so that the reader can notice a mistake."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from course_lib.checks import listing, quote
from course_lib.cohort.columns import label_key
from course_lib.display import percent, plural
from course_lib.own_data.columns.cells import name_key
from course_lib.own_data.columns.doubts import on_one_scale
from course_lib.own_data.report.blocks import Block, Facts, Heading
from course_lib.own_data.report.findings import Findings
from course_lib.own_data.report.time_format import known_unit
from course_lib.own_data.report.wording import and_list, plain_number, rows_name

_FEWEST_FOR_A_RANGE = 10


def what_was_read(findings: Findings) -> Iterator[Block]:
    """The section."""
    source = findings.source
    yield Heading("What was read")
    if source:
        risks = {name_key(each.risk.name) for each in findings.request.horizons if each.risk}
        source = replace(source, unused=tuple(name for name in source.unused if name_key(name) not in risks))
    yield Facts([*(source.facts() if source else []), *_about_the_patients(findings), *_about_the_horizons(findings)])


def _coded(values: tuple[Hashable, ...]) -> str:
    """Status codes, the same whether their file stored them as numbers or as text."""
    keys = [value if isinstance(label_key(value), str | bool) else label_key(value) for value in values]
    return f" (coded {listing(keys)})" if values else ""


def _about_the_patients(findings: Findings) -> Iterator[tuple[str, str]]:
    cohort, who = findings.cohort, rows_name(findings)
    clock, coding = findings.request.clock.into(known_unit(cohort.unit)), cohort.coding
    outcomes = [f"{cohort.n_events:,} had the event{_coded(coding.event)}"]
    if cohort.competing is not None:
        outcomes.append(f"{cohort.n_competing:,} had a competing event{_coded(coding.competing)}")
    censored = f"{len(cohort) - cohort.n_events - cohort.n_competing:,} were censored{_coded(coding.censored)}"
    yield "Outcomes", f"{plural(len(cohort), who)}: {', '.join(outcomes)}, and {censored}."
    if cohort.labels:
        yield "Groups", _groups(findings)
    if ranges := list(_ranges(findings)):
        yield "Ranges", f"Rounded to two digits: {'; '.join(ranges)}."
    runs = f"From {clock.number(cohort.time.min())} to {clock.length(cohort.time.max())}."
    yield "Times", runs + ("" if cohort.unit else " No unit was given: horizons are read in the unit of these times.")


def _ranges(findings: Findings) -> Iterator[str]:
    """They show a code or another unit at a glance. Each end is one patient's value, so it is rounded."""
    for name, each in findings.source.described.items() if findings.source else ():
        if not each.levels and np.count_nonzero(~each.lacking) >= _FEWEST_FOR_A_RANGE:
            lowest, highest = (plain_number(float(f"{end(each.values):.2g}")) for end in (np.nanmin, np.nanmax))
            yield f"{name} from {lowest} to {highest}"


def _groups(findings: Findings) -> str:
    cohort = findings.cohort
    sized = [f"{quote(group.label)} ({plural(len(group.patients), rows_name(findings))})" for group in findings.groups]
    if len(sized) == 1:
        return f"Everyone is in {sized[0]}, so there is nothing to compare."
    if len(sized) == 2 and cohort.order and cohort.order[0] == cohort.reference:
        if on_one_scale(cohort.order):
            return f"The low-risk, or reference, group is {sized[0]}. The high-risk group is {sized[1]}."
        return f"The reference group is {sized[0]}. It is compared with {sized[1]}."
    order = "From the lowest risk to the highest" if cohort.order else "In no known order of risk"
    unnamed = ", because it comes first and none was named" if cohort.reference is None else ""
    return f"{order}: {and_list(sized)}. The reference is {quote(str(cohort.labels[0]))}{unnamed}."


def _about_the_horizons(findings: Findings) -> Iterator[tuple[str, str]]:
    for horizon in findings.horizons:
        words = f"{horizon.events:,} of {plural(findings.cohort.n_events, 'event')} had happened by then."
        if column := horizon.asked.risk and horizon.asked.risk.name:
            words += f" The predicted risk is in the column {quote(column)}."
        if adjusted := horizon.adjusted:
            rate, error = adjusted.population_survival, adjusted.population_std_err
            words += (
                f" The population's survival was given as {rate:g}{f' (standard error {error:g})' if error else ''}: "
                f"{percent(rate, 1)} are still event-free then, and {percent(1 - rate, 1)} have had the event. "
                f"In this sample, {percent(adjusted.sample_survival, 1)} are event-free."
            )
        yield "Horizon", f"{horizon.asked.when}. {words}"
