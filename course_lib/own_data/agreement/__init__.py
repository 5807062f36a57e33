"""Whether the rest of the table agrees with what was read. Each rule only asks, and never changes a value."""

from course_lib.checks import InputError
from course_lib.own_data.agreement import (
    design,
    endpoints,
    event_times,
    follow_up,
    intervals,
    legends,
    odd_sites,
    odd_values,
    outcomes,
    people,
    remarks,
    sites,
    stated_units,
    unread,
)
from course_lib.own_data.agreement.clues import with_clue
from course_lib.own_data.agreement.evidence import Evidence
from course_lib.own_data.agreement.timeline import Timeline, timeline_of
from course_lib.own_data.reading.source import Concern

__all__ = ["Evidence", "compare", "with_clue"]


def compare(evidence: Evidence) -> tuple[Concern, ...]:
    """Ask about the first disagreement. If there is none, return what the report should caution about."""
    timeline = timeline_of(evidence)
    try:
        _ask(evidence, timeline)
    except InputError as error:
        # To call a column checked also removes its cautions, so the user must see those first.
        hidden = [each.message for each in _concerns(evidence, timeline) if each.spoils_results]
        unseen = [each for each in hidden if each.column == error.column and set(each.rows).isdisjoint(error.rows)]
        raise error.followed_by(unseen) from None
    return _concerns(evidence, timeline)


def _ask(evidence: Evidence, timeline: Timeline) -> None:
    """What the table says outright comes before what has to be inferred."""
    legends.refuse_legends(evidence)
    remarks.refuse_marked_rows(evidence)
    remarks.refuse_corrected_columns(evidence)
    stated_units.refuse_other_units(evidence)
    sites.refuse_site_differences(evidence)
    sites.refuse_scale_by_category(evidence)
    sites.refuse_changed_scale(evidence, timeline.start)
    if evidence.has_one_row_each:
        endpoints.refuse_two_endpoints(evidence)
        people.refuse_same_person(evidence)
        people.refuse_cross_references(evidence)
        people.refuse_readmissions(evidence)
        outcomes.refuse_reversed_status(evidence)
        outcomes.refuse_uncounted_events(evidence)
        outcomes.refuse_dated_notes(evidence)
        outcomes.refuse_excluded_deaths(evidence)
        follow_up.refuse_other_lengths(evidence, timeline)
        event_times.refuse_other_event_times(evidence, timeline)
        intervals.refuse_mistyped_years(evidence, timeline)


def _concerns(evidence: Evidence, timeline: Timeline) -> tuple[Concern, ...]:
    return (
        *design.concerns(evidence, timeline),
        *people.concerns(evidence),
        *odd_sites.concerns(evidence),
        *odd_values.concerns(evidence),
        *unread.concerns(evidence),
    )
