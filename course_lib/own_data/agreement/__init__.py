"""Whether the rest of the table agrees with what was read. Each rule only asks, and never changes a value."""

from course_lib.own_data.agreement import follow_up, outcomes, people, remarks, sites, stated_units
from course_lib.own_data.agreement.evidence import Evidence

__all__ = ["Evidence", "refuse_disagreement"]


def refuse_disagreement(evidence: Evidence) -> None:
    """Ask about the first disagreement. What the table says outright comes before what has to be inferred."""
    remarks.refuse_titles(evidence)
    remarks.refuse_marked_rows(evidence)
    stated_units.refuse_other_units(evidence)
    sites.refuse_site_differences(evidence)
    if evidence.has_one_row_each:
        people.refuse_same_person(evidence)
        outcomes.refuse_uncounted_events(evidence)
        follow_up.refuse_other_lengths(evidence)
