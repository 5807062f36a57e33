"""Events that another column records."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from tests.own_data.agreement.asking import ALIVE, DEAD, is_read, noted, question
from tests.own_data.spoiling import CLEAN, USUAL


@pytest.mark.parametrize(
    ("heading", "value"), [("Date of death", CLEAN.End), ("Cause of death", "Cancer"), ("Vital", "Deceased")]
)
def test_a_censored_patient_who_died_by_another_column(heading, value):
    frame = CLEAN.assign(**{heading: np.where(CLEAN.Died == 1, value, "")})
    assert is_read(frame)
    frame.loc[ALIVE[:3], heading] = pd.Series(value, CLEAN.index)
    assert question(frame).rows == tuple(ALIVE[:3])
    assert is_read(frame, trust="status")


def test_a_censored_patient_with_the_grade_that_means_dead():
    frame = CLEAN.assign(**{"mRS at last FU": np.where(CLEAN.Died == 1, 6, CLEAN.Age % 6)})
    assert is_read(frame)
    frame.loc[ALIVE[:3], "mRS at last FU"] = 6
    assert question(frame).rows == tuple(ALIVE[:3])


def test_other_deaths_may_be_censored_on_purpose():
    frame = CLEAN.assign(DOD=CLEAN.End.where(CLEAN.Died == 1))
    frame.loc[DEAD[:9], "Died"] = 0
    assert is_read(frame.rename(columns={"Died": "Cancer death"}), event="Cancer death", event_value=1)


def test_one_death_from_another_cause():
    frame = CLEAN.assign(Status=CLEAN.Died.map({0: "NED", 1: "DOD"}))
    frame.loc[DEAD[0], "Status"] = "DOC"
    reading = {"event": "Status", "event_value": "DOD", "censored_value": ["NED", "DOC"]}
    assert is_read(frame, **reading)
    frame.loc[ALIVE[0], "Died"] = 1
    assert question(frame, **reading).rows == (ALIVE[0],)


@pytest.mark.parametrize(("time", "event"), [("OS months", "Relapse"), ("PFS months", "Died")])
def test_the_time_of_one_endpoint_with_the_status_of_another(time, event):
    frame = CLEAN.rename(columns={"Months": time, "Died": event})
    assert "different endpoints" in str(question(frame, time=time, event=event))
    assert is_read(frame, time=time, event=event, checked=time)


@pytest.mark.parametrize("record", [{"DOD": CLEAN.End[DEAD]}, {"Place of death": pd.Series("Home", DEAD)}])
def test_a_status_that_is_the_reverse_of_the_records_of_death(record):
    frame = CLEAN.assign(Status=1 - CLEAN.Died, **record).drop(columns="Died")
    assert question(frame, event="Status").rows == tuple(DEAD)
    assert is_read(frame, event="Status", event_value=0)


@pytest.mark.parametrize("word", ["Mortuary", "Death"])
def test_deaths_in_hospital_that_would_be_excluded(word):
    frame = noted(word, DEAD[:6], "Discharged to", "Home")
    frame.loc[DEAD[:6], ["Died", "Months"]] = None
    assert question(frame, missing="exclude").rows == tuple(DEAD[:6])
    assert len(cl.read_cohort(frame.replace(word, "Abroad"), **USUAL, missing="exclude")) == 154


def test_dated_notes_about_the_censored():
    notes = "cup exchanged " + CLEAN.End
    assert question(CLEAN.assign(Surgery=notes[ALIVE[:4]])).rows == tuple(ALIVE[:4])
    assert is_read(CLEAN.assign(Surgery=notes[[*ALIVE[:4], *DEAD[:4]]]))


def test_a_reason_that_only_the_censored_have():
    frame = noted("Side effects", ALIVE, "Why").rename(columns={"Died": "Drug status"})
    assert "'Drug status' may be reversed" in str(question(frame, event="Drug status"))
    assert is_read(frame, event="Drug status", event_value=1)
    assert is_read(noted("Well", ALIVE, "Now"))


def test_one_year_with_a_reversed_status_and_some_causes_missing():
    is_reversed = CLEAN.index < 50
    frame = noted("Cancer", DEAD[DEAD % 4 > 0], "Reason").assign(
        Source=np.where(is_reversed, "A", "B"), Died=CLEAN.Died ^ is_reversed
    )
    assert "'Reason' is filled for the censored patients" in str(question(frame))


@pytest.mark.parametrize(("heading", "given"), [("Died?", {}), ("Outcome", {"event_value": "Yes"})])
def test_yes_and_no_in_several_spellings(heading, given):
    answers = np.where(CLEAN.Died, ["Yes", "Y"] * 80, ["No", "n"] * 80)
    frame = CLEAN.drop(columns="Died").assign(**{heading: answers})
    assert cl.read_cohort(frame, **USUAL | {"event": heading}, **given).event.tolist() == (CLEAN.Died == 1).tolist()


@pytest.mark.parametrize("heading", ["Status", "Alive", "Relapse-free", "Outcome"])
def test_yes_and_no_under_a_heading_that_does_not_name_the_event(heading):
    frame = CLEAN.drop(columns="Died").assign(**{heading: np.where(CLEAN.Died, "Yes", "No")})
    assert question(frame, event=heading).keyword == "event_value"


@pytest.mark.parametrize(("heading", "grade"), [("Clavien-Dindo", "V"), ("Clavien", "5"), ("Grade", "V (death)")])
def test_a_grade_of_complication_that_means_death(heading, grade):
    assert question(noted(grade, ALIVE[:3], heading, "II")).rows == tuple(ALIVE[:3])


def test_a_later_status_in_the_same_words():
    status = np.where(CLEAN.Died, "Failed", "Working")
    frame = CLEAN.assign(Died=status, Audit=np.where(CLEAN.index.isin(ALIVE[:4]), "Failed", status)).rename(
        columns={"Died": "State"}
    )
    assert question(frame, event="State", event_value="Failed").rows == tuple(ALIVE[:4])


def test_dated_remarks_in_a_column_of_categories():
    lost = ("Transferred " + pd.to_datetime(CLEAN.Dx).dt.strftime("%d/%m/%Y"))[ALIVE[:6]]
    assert question(CLEAN.assign(Unit=lost).fillna({"Unit": "Here"})).rows == tuple(ALIVE[:6])


def test_a_date_of_death_after_other_words():
    error = question(noted("Register: DoD 03/04/21", ALIVE[:2]))
    assert error.rows == tuple(ALIVE[:2]) and "Also" not in str(error)
