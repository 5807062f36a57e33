"""Follow-up against the dates and times in other columns."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from tests.own_data.agreement.asking import ALIVE, DEAD, is_read, later, question
from tests.own_data.spoiling import CLEAN, USUAL, spoilt


def test_deaths_after_a_common_end_of_follow_up():
    frame = CLEAN.assign(DOD=CLEAN.End.where(CLEAN.Died == 1))
    assert is_read(frame.assign(Died=CLEAN.Died.where(CLEAN.Months <= 24, 0), Months=CLEAN.Months.clip(upper=24)))


@pytest.mark.parametrize("rows", [ALIVE[:1], ALIVE[::3], DEAD[:2]])
def test_follow_up_that_was_not_brought_up_to_date(rows):
    error = question(spoilt("End", rows, lambda date: later(pd.Series([date]), 300)[0]))
    assert error.rows == tuple(rows)
    assert f"In row {rows[0]}, follow-up is {CLEAN.Months[rows[0]]:g} months, but these dates give" in str(error)


def test_a_mistyped_date_beside_a_stated_follow_up():
    frame = spoilt("End", [2], lambda _: "2015-12-07")
    error = question(frame, time=None, start="Dx", end="End")
    assert error.rows == (2,)
    # From 23 May to 7 December is 198 days.
    assert f"the dates give {198 / 30.4375:.4g} months" in str(error)


def test_a_relapse_that_is_dated_at_the_last_visit():
    relapsed = later(CLEAN.Dx, (CLEAN.Months * 10).round()).where(CLEAN.Died == 1)
    frame = CLEAN.rename(columns={"Died": "Relapse"}).assign(**{"Relapse date": relapsed})
    assert question(frame, event="Relapse").column == "Relapse date"


def test_other_endpoints_are_no_evidence_against_the_dates():
    by_dates = {"time": None, "start": "Dx", "end": "End"}
    assert is_read(CLEAN.assign(Months=CLEAN.Months.clip(upper=48)), **by_dates)
    frame = spoilt("Months", DEAD[::4], lambda months: round(months / 2, 1))
    assert is_read(frame.rename(columns={"Months": "PFS"}), **by_dates)
    assert is_read(frame.rename(columns={"Died": "Relapse"}), event="Relapse")


def test_follow_up_from_a_date_that_the_sheet_does_not_give():
    frame = CLEAN.assign(Dx=later(CLEAN.Dx, CLEAN.index % 40), DOD=CLEAN.End.where(CLEAN.Died == 1))
    assert is_read(frame)


@pytest.mark.parametrize("death_date", [True, False])
def test_survivors_who_are_counted_up_to_the_day_of_export(death_date):
    frame = CLEAN.rename(columns={"End": "Last seen"})
    if not death_date:
        frame.loc[DEAD, "Last seen"] = None
    assert is_read(frame)
    exported = pd.to_datetime(CLEAN.End).max() + pd.Timedelta(days=400)
    frame.loc[ALIVE, "Months"] = ((exported - pd.to_datetime(CLEAN.Dx)).dt.days / 30.4375).round(1)
    assert question(frame).rows == tuple(ALIVE)


@pytest.mark.parametrize(
    ("heading", "own"),
    [
        ("Time to AF (m)", (CLEAN.Months / 2).where(CLEAN.Died == 1)),
        ("TTR", CLEAN.Months / 2 * CLEAN.Died),
        ("Days to AF", (CLEAN.Months * 15).where(CLEAN.Died == 1)),
        ("AF on", later(CLEAN.Dx, (CLEAN.Months * 15).round()).where(CLEAN.Died == 1)),
        ("RFS", CLEAN.Months / (1 + CLEAN.Died)),
    ],
)
def test_follow_up_that_runs_on_after_the_event(heading, own):
    frame = CLEAN.rename(columns={"Died": "Recurrence"}).assign(**{heading: own})
    error = question(frame, event="Recurrence")
    assert error.column == heading
    assert set(DEAD[CLEAN.Months[DEAD] > 2]) <= set(error.rows) <= set(DEAD)


def test_follow_up_that_is_out_of_date_for_every_survivor():
    assert question(
        spoilt("End", ALIVE, lambda date: later(pd.Series([date]), 300)[0]).rename(columns={"End": "Last seen"})
    ).rows == tuple(ALIVE)


def test_follow_up_that_was_sorted_without_the_other_columns():
    frame = CLEAN.assign(Months=CLEAN.Months.sort_values().to_numpy()).rename(columns={"End": "Last seen"})
    assert question(frame).column == "Last seen"


def test_follow_up_that_runs_on_after_one_kind_of_event():
    frame = CLEAN.assign(Outcome=CLEAN.Died.map({0: "Alive", 1: "Died"})).drop(columns="Died")
    grafted = DEAD[CLEAN.Months[DEAD] > 2][::2]
    frame.loc[grafted, "Outcome"] = "Transplanted"
    frame["LTx"] = later(CLEAN.Dx, (CLEAN.Months * 15).round())[grafted]
    assert question(frame, event="Outcome", event_value=["Died", "Transplanted"]).rows == tuple(grafted)


@pytest.mark.parametrize("heading", ["DoD", "D.O.D.", "D.o.D", "From the register"])
def test_deaths_that_are_dated_at_the_last_visit(heading):
    frame = CLEAN.assign(**{heading: later(CLEAN.End, 100)[DEAD]})
    assert question(frame).rows == tuple(DEAD)


def test_survivors_who_are_censored_at_discharge():
    frame = pd.DataFrame({"Death": CLEAN.Months[DEAD], "LOS": CLEAN.Months / 2, "Died": CLEAN.Died})
    assert "at discharge" in str(question(frame, time=["Death", "LOS"]))
    assert is_read(frame.assign(LOS=CLEAN.Months), time=["Death", "LOS"])


def test_a_relapse_before_each_death_is_no_disagreement():
    assert is_read(CLEAN.assign(**{"Months to relapse": (CLEAN.Months / 2).where(CLEAN.Died == 1)}))


def test_follow_up_that_would_end_in_the_future():
    frame = CLEAN.drop(columns="End").rename(columns={"Months": "Time"})
    assert is_read(frame, time="Time")
    assert "in the future" in str(question(frame, time="Time", unit="years"))


def test_follow_up_that_goes_on_after_death():
    rows = ALIVE[CLEAN.Months[ALIVE] > 12][:5]
    frame = CLEAN.rename(columns={"Died": "Revised"}).assign(DOD=later(CLEAN.End, -200)[rows])
    assert question(frame, event="Revised", event_value=1).rows == tuple(rows)


def test_a_second_record_of_deaths_under_any_heading():
    assert is_read(CLEAN.assign(SSDI=CLEAN.End[DEAD]))
    assert question(CLEAN.assign(SSDI=CLEAN.End[[*DEAD, *ALIVE[:4]]])).rows == tuple(ALIVE[:4])


def test_a_start_long_before_the_diagnosis():
    by_dates = {"time": None, "start": "Cycle 1", "end": "End"}
    frame = CLEAN.drop(columns="Months").assign(**{"Cycle 1": CLEAN.Dx, "Dx": later(CLEAN.Dx, -20)})
    assert is_read(frame, **by_dates)
    frame.loc[5, "Cycle 1"] = later(CLEAN.Dx, -365)[5]
    assert question(frame, **by_dates).rows == (5,)


def test_a_reason_for_censoring_that_has_its_own_date():
    grafted = ALIVE[CLEAN.Months[ALIVE] > 6][:12]
    frame = CLEAN.assign(Outcome=CLEAN.Died.map({0: "Waiting", 1: "Died"}))
    frame.loc[grafted, "Outcome"] = "Transplanted"
    reading = {"event": "Outcome", "event_value": "Died", "censored_value": ["Waiting", "Transplanted"]}
    assert is_read(frame.assign(OLT=CLEAN.End[grafted]), **reading)
    assert question(frame.assign(OLT=later(CLEAN.End, -100)[grafted]), **reading).rows == tuple(grafted)


def test_the_time_of_the_event_with_its_unit_in_each_cell():
    when = (CLEAN.Months.astype(str) + " mo").where(CLEAN.Died == 1)
    frame = CLEAN.drop(columns=["Dx", "End"]).assign(When=when)
    assert is_read(frame)
    assert "'When' seems to say when the event happened" in str(question(frame.assign(Months=frame.Months + 12)))


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%b %Y", "%m/%Y", "%Y"])
def test_the_date_of_the_event_inside_a_note(form):
    frame = CLEAN.assign(Further=("second operation " + pd.to_datetime(CLEAN.End).dt.strftime(form))[DEAD])
    assert is_read(frame)
    overlong = frame.assign(Months=frame.Months + 24, End=later(frame.End, 730))
    assert "Put these dates in a column of their own" in str(question(overlong))


def test_events_that_are_dated_in_two_columns():
    second = CLEAN.index.isin(DEAD[:12])
    frame = CLEAN.drop(columns="Months").assign(
        Dialysis=CLEAN.End.where((CLEAN.Died == 1) & ~second), Graft=CLEAN.End.where(second), End=later(CLEAN.End, 90)
    )
    reading = {"time": None, "start": "Dx", "end": ["Dialysis", "End"]}
    assert "these rows have a value in the column 'Graft'" in str(question(frame, **reading))
    assert question(frame, **reading, trust="status").rows == tuple(DEAD[:12])
    source = cl.read_cohort(frame, **USUAL | reading, trust="status", checked="Graft").source
    assert "last contact was taken as the time of the event for 12 patients" in str(source)
    cohort = cl.read_cohort(frame, **USUAL | reading | {"end": ["Dialysis", "Graft", "End"]})
    assert cohort.time[DEAD] == pytest.approx(CLEAN.Months[DEAD], abs=0.1)


def test_a_register_that_has_only_some_of_the_deaths():
    found = CLEAN.End[DEAD[DEAD % 3 > 0]].combine_first(later(CLEAN.End, 200)[ALIVE[:5]])
    assert question(CLEAN.assign(NDI=found)).rows == tuple(ALIVE[:5])


def test_a_start_that_is_a_year_before_a_date_that_is_usually_close():
    frame = CLEAN.drop(columns="Months").assign(Chemo=later(CLEAN.Dx, CLEAN.Age % 20))
    reading = {"time": None, "start": "Dx", "end": "End"}
    assert is_read(frame, **reading)
    assert question(frame.assign(Dx=later(CLEAN.Dx, -365 * CLEAN.index.isin([7, 9]))), **reading).rows == (7, 9)
    assert is_read(frame.assign(Chemo=later(CLEAN.Dx, np.where(CLEAN.index % 9, 9, 40 + 5 * CLEAN.index))), **reading)


def test_a_death_in_hospital_a_year_after_discharge():
    inside = CLEAN.index.isin(DEAD[:25])
    frame = CLEAN.drop(columns="Months").assign(
        Left=CLEAN.End.where(inside, CLEAN.Dx), Where=np.where(inside, "A", "B")
    )
    reading = {"time": None, "start": "Dx", "end": "End"}
    assert is_read(frame, **reading)
    assert question(frame.assign(End=later(CLEAN.End, 365 * (CLEAN.index == DEAD[3]))), **reading).rows == (DEAD[3],)


def test_an_age_at_death_gives_the_follow_up_too():
    frame = CLEAN.drop(columns="Months").assign(**{"Age at death": (CLEAN.Age + CLEAN.Months / 12).round(1)[DEAD]})
    reading = {"time": None, "start": "Dx", "end": "End"}
    assert is_read(frame, **reading)
    assert question(frame.assign(End=later(CLEAN.End, 730 * (CLEAN.index == DEAD[1]))), **reading).rows == (DEAD[1],)


def test_a_second_recurrence_is_no_disagreement():
    first = CLEAN.End.where(CLEAN.Died == 1)
    frame = CLEAN.drop(columns="Months").rename(columns={"Died": "Recurred"}).assign(End=later(CLEAN.End, 500))
    frame = frame.assign(**{"1st recurrence": first, "2nd recurrence": later(first, 300)[DEAD[:40]]})
    assert is_read(frame, time=None, start="Dx", end=["1st recurrence", "End"], event="Recurred")


@pytest.mark.parametrize("heading", ["Date of PD", "Date of progression"])
def test_an_end_that_comes_before_the_event_for_some_patients(heading):
    progressed = CLEAN.End.where(CLEAN.Died == 1)
    frame = CLEAN.drop(columns="Months").rename(columns={"Died": "Progressed"}).assign(Stop=progressed)
    reading = {"time": None, "start": "Dx", "end": ["Stop", "End"], "event": "Progressed"}
    assert is_read(frame.assign(**{heading: progressed}), **reading)
    after_stopping = later(progressed, 100 * CLEAN.index.isin(DEAD[:15]))
    assert question(frame.assign(**{heading: after_stopping}), **reading).rows == tuple(DEAD[:15])


def test_a_second_record_before_a_common_end_of_follow_up():
    frame = CLEAN.assign(Died=CLEAN.Died.where(CLEAN.Months <= 24, 0), Months=CLEAN.Months.clip(upper=24))
    missed = frame.index[frame.Months == 24][:3]
    frame = frame.assign(Toxin=CLEAN.End[frame.Died == 1].combine_first(later(CLEAN.Dx, 100)[missed]))
    assert question(frame.drop(columns="End")).rows == tuple(missed)


def test_the_comparison_sees_a_baseline_form_in_its_own_row():
    found = CLEAN.End[DEAD].combine_first(later(CLEAN.Dx, 1)[ALIVE[:3]])
    forms = [CLEAN[["MRN", "Dx"]], CLEAN[["MRN", "End", "Died"]].assign(Register=found)]
    error = question(pd.concat(forms, ignore_index=True), time=None, start="Dx", end="End")
    assert error.rows == tuple(160 + ALIVE[:3])


def test_hours_from_dates_whose_times_of_day_are_elsewhere():
    reading = {"time": None, "start": "Dx", "end": "End", "unit": "hours"}
    assert is_read(CLEAN, **reading)
    assert "times of day are in other columns" in str(question(CLEAN.assign(At="09:45"), **reading))


def test_an_interval_just_beyond_the_usual_ones_is_not_a_year():
    frame = CLEAN.drop(columns="Months").assign(Chemo=later(CLEAN.Dx, [*(CLEAN.index[1:] % 91), 91]))
    assert is_read(frame, time=None, start="Dx", end="End")


def test_a_question_shows_the_caution_that_its_answer_would_remove():
    treated = (CLEAN.Months > 3) & (CLEAN.index % 2 == 0)
    when = later(CLEAN.Dx, 60 + 365 * (CLEAN.index == treated.idxmax())).where(treated)
    frame = CLEAN.drop(columns="Months").assign(Graft=np.where(treated, "Yes", "No"), When=when)
    first, second = str(question(frame, time=None, start="Dx", end="End", group="Graft")).split("Also: ")
    assert "whole years apart" in first and "immortal time" in second
