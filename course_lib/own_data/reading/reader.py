"""The steps from a table to a Cohort, in order."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from course_lib.checks import Flags, Floats, InputError, Keyword, listing, positive, quote
from course_lib.cohort import Cohort
from course_lib.cohort.coding import EventCoding, read_events
from course_lib.cohort.columns import Column, as_list, is_unknown, label_key, never_at_risk
from course_lib.cohort.grouping import read_groups
from course_lib.cohort.ties import by
from course_lib.display import plural, time_text
from course_lib.own_data.columns import gaps
from course_lib.own_data.columns.cells import Row, altered, is_error, is_gap_or_unknown, rows_with, taken
from course_lib.own_data.columns.description import Description, describe, gaps_in, paired
from course_lib.own_data.columns.numerals import as_label, as_labels
from course_lib.own_data.columns.status import refuse_changed_coding, refuse_guessed, with_plain_answers
from course_lib.own_data.reading import continuations, durations, endings, identity, selecting
from course_lib.own_data.reading.dates import is_date
from course_lib.own_data.reading.header import find_column
from course_lib.own_data.reading.naming import answers_by_place
from course_lib.own_data.reading.rows import Rows
from course_lib.own_data.reading.tables import Table

_CODING = ("event_value", "censored_value", "competing_value")


class Reader:
    """One reading of a table, given `read_cohort`'s keywords and the `names` of the columns among them.

    `everyone` has no covariates. `cohort` has them, and holds the patients for whom `is_complete` is true.
    `without_status` holds, by their numbers, the excluded rows in which the outcome is not known.
    """

    def __init__(self, table: Table, names: dict[str, list[Any]], given: Mapping[str, Any]) -> None:
        self._table = table
        self._given = given
        self._ends = "time" if "time" in names else "end"
        self.places = {key: [find_column(table.header, name, key) for name in listed] for key, listed in names.items()}
        self.answers = answers_by_place(table.header, self.places, given)
        self.spelling = table.spelling(given)
        self.landmark = None if given["landmark"] is None else positive(given["landmark"], "landmark")
        self.rows = Rows(table, self.places, given, self.answers)
        self.body, self.notes = self.rows.body, self.rows.notes
        self.used = {place for places in self.places.values() for place in places}
        self._losses: list[tuple[Column, Flags, Column]] = []
        self.without_status: dict[Any, Row] = {}
        self._coding: EventCoding | None = None

    def read(self) -> None:
        """Make the cohorts from the patients' rows."""
        self._settle_gaps()
        for column in self._columns("count"):
            self.notes.append(selecting.repeat_counted(self.body, self.spelling.numbers(column)))
        self.everyone = self._without_covariates()
        if self._given["repeats"] != "keep":
            identity.refuse_overlaps(self.body, self.rows.sure_ids, self.everyone)
            if "count" not in self.places:
                continuations.refuse_shared_events(self.body, self.everyone)
        self._add_covariates()
        also = zip(as_list(self._given["also"]), self._columns("also"), strict=True)
        self.also = {name: self.spelling.numbers(column).numbers() for name, column in also}

    def questions(self) -> Iterator[InputError]:
        """What there is to ask about the group, the score and each covariate, in the rows that remain."""
        for key in ("group", "score", "covariates"):
            for place, column in zip(self.places.get(key, []), self._columns(key), strict=True):
                try:
                    self._describe(column, place)
                except InputError as question:
                    yield question

    def _columns(self, key: str) -> list[Column]:
        role = "predicted_risk" if key == "also" else key
        return [self.body.column(place, role) for place in self.places.get(key, [])]

    def _describe(self, column: Column, place: int) -> Description:
        description = describe(column, self.answers[place], self.spelling)
        if question := description.question():
            raise question
        if description.merged:
            self.notes.append(f"In {quote(column.name)}, synonyms were merged: {paired(description.merged, 'with')}.")
        return description

    def _exclude(self, column: Column, lacking: Flags, reason: str | None = None, kind: str | None = None) -> None:
        """Refuse the rows that lack a value, or exclude them if asked to."""
        gaps.refuse_gaps(column, lacking, self._given["missing"], kind)
        if lacking.any() and column.role != "sampling_weight":  # Those with no weight were not sampled.
            outcome = self._columns("event") or self._columns(self._ends)
            self._losses.append((column, lacking, taken(outcome[0], lacking)))
            for at, row in self.body.whole_rows().items() if column.role in ("time", "end", "event") else []:
                if lacking[at] and is_gap_or_unknown(outcome[0].values[at]):
                    self.without_status[self.body.rows[at]] = row
        self.body.drop(lacking, reason or f"with a missing value in {quote(column.name)}")

    def _settle_gaps(self) -> None:
        """Leave the patients who have all that the curves need. Each exclusion is counted under one column."""
        typed = self._columns(self._ends)
        for place, end in zip(self.places[self._ends], typed, strict=True):
            if codes := self.answers[place].unknown:
                self.body.replace(place, gaps.without_codes(end, codes, is_first=end is typed[0]))
                self.notes.append(f"In {quote(end.name)}, {listing(codes)} was read as no value.")
        ends = self._columns(self._ends)
        filled = endings.filled_in(ends, self._given["cutoff"] is not None)
        no_end = endings.without_an_end(ends, filled, "event" in self.places)
        reason = f"with a missing value in {' and '.join(quote(end.name) for end in ends)}"
        gaps.refuse_losing_everyone([(typed[0], no_end), *self._gaps()])
        self._exclude(typed[0], no_end, reason, "lost end" if filled[:, no_end].any() else None)
        for column, lacking in self._gaps():
            self._exclude(column, lacking)

    def _gaps(self) -> Iterator[tuple[Column, Flags]]:
        """Each other column that the curves need, and its gaps among the rows that remain when its turn comes."""
        for key in ("event", "start", "entry", "count", "sampling_weight", "also", "score", "group"):
            for number, place in enumerate(self.places.get(key, [])):
                column = self._columns(key)[number]
                answers = self.answers[place]
                yield column, gaps_in(column, answers, words_too=answers.is_strict or key != "event")

    def _without_covariates(self) -> Cohort:
        self.described: dict[str, Description] = {}
        for place, column in zip(self.places.get("score", []), self._columns("score"), strict=True):
            score = self._describe(column, place)
            self._exclude(column, score.lacking)
            self.described[str(column.name)] = score.take(~score.lacking)
        time, event, entry = self._follow_up()
        entry, at_risk = self._at_risk(time, event, entry)
        self.described = {name: each.take(at_risk) for name, each in self.described.items()}
        unit = self._given["unit"] if self._ends == "time" else durations.counting_unit(self._given["unit"])
        weights = [self.spelling.numbers(column) for column in self._columns("sampling_weight")]
        is_status = event.role == "event"
        cohort = Cohort(
            altered(taken(time, at_risk), index=self._table.index_of(self.body)),
            taken(event, at_risk),
            score=next((each.understood() for each in self.described.values()), None),
            entry=entry and taken(entry, at_risk),
            unit=unit,
            sampling_weight=next(iter(weights), None),
            **(self._meanings(event) if is_status else {}),
            **self._grouping(),
        )
        if is_status and self.body.is_sheet and all(self._given[key] is None for key in _CODING[:2]):
            refuse_guessed(event, cohort)
        return cohort

    def _meanings(self, status: Column) -> dict[str, Any]:
        """What each value of the status means, as a Cohort's keywords."""
        event, censored, competing = (_as_labels(self._given[key]) for key in _CODING)
        if competing is None:
            event, censored = with_plain_answers(status, event, censored)
        return dict(zip(_CODING, (event, censored, competing), strict=True))

    def _follow_up(self) -> tuple[Column, Column, Column | None]:
        """Each patient's length of follow-up, how it ended, and any time of entry."""
        ends = self._columns(self._ends)
        filled = endings.filled_in(ends, self._given["cutoff"] is not None)
        try:
            ending, event = self._ending(ends, filled)
        except InputError as error:
            if error.keyword == "trust" and self._ends == "end":
                self._lengths(ends, filled, None)  # A word such as "ongoing" among the dates is the likelier cause.
            raise
        entry = next(iter(self._columns("entry")), None)
        entry_date = entry if entry and self._ends == "end" and is_date(entry.values[0]) else None
        dated = self._lengths(ends, ending.usable, entry_date)
        times = dated.times
        self.notes += dated.notes
        if self._ends == "time":
            endings.refuse_zeros(ends, filled, ending, times)
        if entry:
            entry = altered(
                entry, values=dated.entry if entry_date else durations.duration(entry, self.spelling).times()
            )
        endings.refuse_unclear(ends, ending, times)
        which = ending.choose(times)
        time = altered(ends[0], values=times[which, np.arange(len(which))])
        self._check_ends(ends, ending, which, time.values)
        if len(ends) > 1 and self._given["trust"] is None:
            self._check_contacts(ends, ending, which)
        return time, event, entry

    def _lengths(self, ends: list[Column], usable: Flags, entry_date: Column | None) -> durations.Dated:
        if self._ends == "time":
            return durations.Dated(durations.from_times(ends, usable, self.spelling), None, [])
        cutoff = self._given["cutoff"] if len(usable) > len(ends) else None
        return durations.from_dates(self._columns("start")[0], ends, usable, cutoff, entry_date, self.spelling)

    def _check_contacts(self, ends: list[Column], ending: endings.Ending, which: Any) -> None:
        try:
            times = self._lengths(ends, endings.filled_in(ends, has_cutoff=False), None).times
        except InputError:
            return  # A contact that ends nobody's follow-up need not be readable.
        has_status = "event" in self.places
        if not has_status:
            endings.refuse_reversed(ends, times)
        endings.refuse_later_contact(ends, which, ending.ended, times, "status" if has_status else "dates")

    def _ending(self, ends: list[Column], filled: Flags) -> tuple[endings.Ending, Column]:
        """Which columns may end each patient's follow-up, and the column that says who had the event."""
        if "event" not in self.places:
            ending = endings.without_status(ends, filled)
            self.notes.append(f"A value in {quote(ends[0].name)} was read as the event, and an empty cell as censored.")
            return ending, altered(ends[0], values=ending.ended, name=None)
        status = as_labels(self._columns("event")[0])
        if self._given["trust"] is None:
            refuse_changed_coding(status)
        try:
            event, competing, self._coding = read_events(status, **self._meanings(status))
        except InputError as error:
            if self._given["missing"] == "exclude" or not error.values or not all(map(is_unknown, error.values)):
                raise
            if rows_with(status.values, is_unknown).all():
                raise
            raise error.within("", " To exclude these patients, give ", Keyword("missing", "exclude"), ".") from None
        if self._given["trust"] == "dates" and competing is not None:
            raise InputError(Keyword("trust", "dates"), " cannot separate competing events. Correct the status.")
        if len(ends) > 1 and (failed := event & rows_with(ends[0].values, is_error)).any():
            raise ends[0].fault(failed, "has errors for patients who had an event", "Correct them.")
        ending = endings.by_status(ends, filled, status, event, competing, self._given["trust"])
        if ending.dated is not None and (undated := int((ending.ended & ~ending.dated).sum())):
            self.notes.append(f"The last contact was taken as the time of the event for {plural(undated, 'patient')}.")
        if self._given["trust"] != "dates":
            return ending, status
        self.notes.append(
            f"The status of {plural(int((ending.ended != event).sum()), 'patient')} was corrected from the dates."
        )
        return ending, altered(ends[0], values=ending.ended, name=None)

    def _check_ends(self, ends: list[Column], ending: endings.Ending, which: Any, time: Floats) -> None:
        if (undated := ending.ended & (which == len(ends))).any():
            problem = "has missing values for patients who had an event, and the cut-off is not its date"
            raise ends[0].fault(undated, problem, "Fill them in.")
        if (unfollowed := ~ending.ended & (time == 0)).sum() > max(4, (~ending.ended).sum() / 2):
            raise ends[min(which[unfollowed.argmax()], len(ends) - 1)].fault(
                unfollowed,
                "gives no follow-up at all to most of the patients who had no event",
                "Fill in the time or date of their last contact. Delete only those who were never seen again.",
            )
        if self._ends == "time":
            for number, (place, end) in enumerate(zip(self.places["time"], ends, strict=True)):
                if (rows := which == number).any():
                    own = taken(altered(end, values=time), rows)
                    durations.refuse_serial_dates(own)
                    self._describe(own, place)
        if which.any():
            sources = [*(quote(end.name) for end in ends), f"the cut-off, {quote(self._given['cutoff'])},"]
            parts = [f"{sources[i]} for {plural(n, 'patient')}" for i, n in enumerate(np.bincount(which).tolist()) if n]
            self.notes.append(f"Follow-up ends at {' and at '.join(parts)}.")

    def _at_risk(self, time: Column, event: Column, entry: Column | None) -> tuple[Column | None, Flags]:
        """Exclude those who are never at risk. Returns the times of entry, and the patients who remain."""
        at_risk = np.ones(len(time.values), bool)
        if entry:
            at_risk = ~never_at_risk(entry.values, time.values)
            if not at_risk.any() or (not at_risk.all() and self._given["missing"] != "exclude"):
                exclusion = (" To exclude them, give ", Keyword("missing", "exclude"), ".") if at_risk.any() else ()
                raise entry.fault(
                    ~at_risk,
                    "has patients who enter at or after the end of their follow-up, and so are never at risk",
                    "Check that both are measured from the same origin and in the same unit.",
                    *exclusion,
                )
            self._exclude(entry, ~at_risk, "with entry at or after the end of follow-up")
        if self._losses:
            kept = gaps.outcomes_in(event, self._coding) if event.role == "event" else event.values.astype(int)
            gaps.refuse_selection(
                kept[at_risk], [(column, rows, gaps.outcomes_in(of, self._coding)) for column, rows, of in self._losses]
            )
        if self.landmark:
            when = time_text(self.landmark, self._given["unit"])
            remains = ~by(time.values, self.landmark)
            self.body.drop(~remains[at_risk], f"with follow-up that ended by the landmark, {when}")
            at_risk &= remains
            entered = np.maximum(entry.values if entry else np.zeros(len(at_risk)), self.landmark)
            entry = altered(entry or time, values=entered, role="entry")
        return entry, at_risk

    def _grouping(self) -> dict[str, Any]:
        """Cohort's keywords for the groups, under their new names."""
        reference, order = _as_labels(self._given["reference"]), _as_labels(self._given["order"])
        if "group" not in self.places:
            if reference is not None and "covariates" in self.places:
                example = Keyword("categorical", {as_list(self._given["covariates"])[0]: as_list(reference)[0]})
                raise InputError(
                    Keyword("reference", bare=True), " is for the group. For a covariate, give ", example, "."
                )
            return {"reference": reference, "order": order}
        place, column = self.places["group"][0], as_labels(self._columns("group")[0])
        found = self._describe(column, place)
        if found.merged:
            column = altered(column, values=found.understood().values)
        reference = self.answers[place].reference if reference is None else reference
        if not self._given["rename"]:
            return {"group": column, "reference": reference, "order": order}
        new_names = {old: as_list(new)[-1] for old, new in self._given["rename"].items()}
        names = {label_key(as_label(old)): new for old, new in new_names.items()}
        if absent := names.keys() - set(map(label_key, found.levels)):
            raise column.error(f"has no group {listing(absent)}. Correct ", Keyword("rename", bare=True), ".")

        self.notes.append(f"In {quote(column.name)}, groups were renamed: {paired(new_names, 'as')}.")

        def renamed(labels: Any) -> list[Any]:
            return list(dict.fromkeys(names.get(label_key(label), label) for label in as_list(labels)))

        if not isinstance(reference, list):
            # The old labels may say which group is the reference, and in which order they come.
            olds = {label_key(new): old for old, new in names.items()}
            old = read_groups(column, None if reference is None else olds.get(label_key(reference), reference))
            reference, order = old.reference, order or old.order
        new = np.fromiter((renamed([label])[0] for label in found.levels), object)
        return {
            "group": altered(column, values=new[found.values.astype(int)], categories=[], is_ordered=False),
            "reference": renamed(reference) if isinstance(reference, list) else next(iter(renamed(reference)), None),
            "order": renamed(order) or None,
        }

    def _add_covariates(self) -> None:
        covariates = {}
        self.is_complete = np.ones(len(self.body), bool)
        for name, place in zip(as_list(self._given["covariates"]), self.places.get("covariates", []), strict=True):
            found = covariates[str(name)] = self._describe(self.body.column(place, "covariates"), place)
            gaps.refuse_gaps(found.column, found.lacking, self._given["missing"])
            self.is_complete &= ~found.lacking
            if not self.is_complete.any():
                raise found.column.error("is missing for every patient who has the other covariates. Remove it.")
        self.described |= covariates
        self.cohort = self.everyone
        if not self.is_complete.all():
            gaps.refuse_selective_covariates(self.everyone, list(covariates.values()))
            self.cohort = self.everyone.subset(self.is_complete)
            covariates = {name: each.take(self.is_complete) for name, each in covariates.items()}
        self.cohort = self.cohort.with_(covariates={name: each.understood() for name, each in covariates.items()})


def _as_labels(given: Any) -> Any:
    return [as_label(value) for value in given] if isinstance(given, list | tuple | set) else as_label(given)
