"""A sheet that contradicts the analysis in a column that was not chosen is asked about, and an ordinary one is not."""

import numpy as np
import pandas as pd
import pytest
from openpyxl.comments import Comment

import course_lib as cl
from tests.own_data.reading.making import workbook
from tests.own_data.report.test_three_ways import each_way
from tests.own_data.spoiling import CLEAN, DATES, USUAL, R, spoilt

ALIVE = CLEAN.index[CLEAN.Died == 0]
DEAD = CLEAN.index[CLEAN.Died == 1]
UNDATED = CLEAN.drop(columns=DATES)
SITES = np.array(["North", "South"] * 80)
BORN = pd.to_datetime(CLEAN.Dx) - pd.to_timedelta(CLEAN.Age * 365.25 + CLEAN.index + 10, "D").dt.round("D")


def noted(text, rows, heading="Note", usual=""):
    return CLEAN.assign(**{heading: np.where(CLEAN.index.isin(rows), text, usual)})


def later(dates, days):
    return (pd.to_datetime(dates) + pd.to_timedelta(days, "D")).dt.strftime("%Y-%m-%d")


def question(frame, **reading):
    with pytest.raises(cl.InputError) as caught:
        cl.read_cohort(frame, **USUAL | reading)
    return caught.value


def is_read(frame, **reading):
    return len(cl.read_cohort(frame, **USUAL | reading)) == len(frame)


@each_way
def test_a_checked_column_is_passed_over(way, ratios):
    frame = noted("exclude - benign", [4])
    with pytest.raises(cl.InputError, match=r"The column 'Note' seems to mark.*row 6 "):
        ratios(frame, way, covariates=["Age"])
    assert ratios(frame, way, covariates=["Age"], checked=["Note"]) == pytest.approx([R["Age"]])


def test_checking_one_column_is_stated_and_does_not_silence_another():
    frame = noted("duplicate", [4])
    assert "disagreement with 'Note' was accepted" in str(cl.read_cohort(frame, **USUAL, checked="Note").source)
    assert question(frame.assign(Other=frame.Note), checked="Note").column == "Other"
    assert "'Nope'" in str(question(frame, checked="Nope"))


@pytest.mark.parametrize(
    "note",
    [
        "EXCLUDE",
        "wrong histology, exclude",
        "do not use",
        "screen failure",
        "Ineligible",
        "dup of H1",
        "benign - remove",
        "ZZPhantom, QA",
    ],
)
def test_a_note_that_excludes(note):
    assert question(noted(note, [3, 9])).rows == (3, 9)


@pytest.mark.parametrize(
    "note", ["PE excluded", "not eligible for surgery", "does not use oxygen", "mother died 2010", "duplex scan"]
)
def test_a_clinical_note_that_has_the_same_words(note):
    assert is_read(noted(note, ALIVE[:2]))


@pytest.mark.parametrize(
    ("heading", "usual", "odd"), [("Exclude", "", "x"), ("Eligible", "Y", "N"), ("ITTFL", "Y", "")]
)
def test_a_flag_that_excludes(heading, usual, odd):
    frame = noted(odd, [3, 9], heading, usual)
    assert question(frame).rows == (3, 9)
    assert not usual or len(cl.read_cohort(frame, **USUAL, where={heading: usual})) == 158


def test_a_comment_on_a_cell_and_a_legend_of_colours():
    rows = [list(CLEAN), *CLEAN.to_numpy().tolist()]

    def comment(book):
        book["Data"]["C5"].comment = Comment("Entered in error", "")
        book["Data"]["C6"].comment = Comment("From the clinic letter", "")

    assert question(workbook(comment, Data=rows)).rows == (5,)
    assert "Colours are not read" in str(question(workbook(Data=[["Red rows are excluded"], *rows])))


def test_a_legend_that_reverses_the_status_or_gives_the_unit():
    frame = UNDATED.rename(columns={"Died": "Status", "Months": "FU"})
    rows = [list(frame), *frame.to_numpy().tolist()]
    reading = {"time": "FU", "event": "Status"}

    def comment(book):
        book["Data"].cell(1, list(frame).index("Status") + 1).comment = Comment("1 = alive", "")

    for book in (
        workbook(Data=[["Status: 0=dead, 1=alive"], *rows]),
        workbook(Data=rows, Key=[["Status", "1 = alive; 0 = dead"]]),
        workbook(Data=rows, Key=[["Variable", "Code", "Meaning"], ["Status", 2, "Lost"], [None, 1, "Alive"]]),
        workbook(Data=rows, Key=[["Status", "Dead = 0, Alive = 1"]]),
        workbook(comment, Data=rows),
    ):
        assert "1 does not mean the event" in str(question(book, **reading))
    assert "another unit" in str(question(workbook(Data=rows, Key=[["FU", "weeks from diagnosis"]]), **reading))
    for title in ("FU: months. Status: 1=dead, 0=alive. Sex: 1=no, Age: years", "Status: alive = 0 dead = 1"):
        assert len(cl.read_cohort(workbook(Data=[[title], *rows]), **USUAL | reading)) == 160


@each_way
def test_a_heading_that_gives_a_code_for_unknown(way, ratios):
    name = "Sex (1=F, 2=M, 3=unknown)"
    frame = pd.concat([CLEAN, CLEAN[:5].assign(MRN=CLEAN.MRN.str.replace("H", "K"), Sex=None)], ignore_index=True)
    frame[name] = frame.pop("Sex").map({"Female": 1, "Male": 2}).fillna(3).astype(int)
    reading = {"covariates": [name], "numeric": [name], "repeats": "keep"}
    with pytest.raises(cl.InputError, match="a legend explains as 'unknown'"):
        ratios(frame, way, **reading)
    assert ratios(frame, way, **reading, unknown={name: 3}, missing="exclude") == pytest.approx([R["Sex"]])


def test_a_longer_heading_is_no_legend():
    frame = UNDATED.rename(columns={"Months": "Time"}).assign(**{"Time in hospital (days)": CLEAN.Age % 9})
    book = workbook(Data=[["Survival time over 5 years"], list(frame), *frame.to_numpy().tolist()])
    assert len(cl.read_cohort(book, **USUAL | {"time": "Time"})) == 160


def test_patients_who_are_named_on_another_sheet():
    rows = [list(CLEAN), *CLEAN.to_numpy().tolist()]
    assert question(workbook(Data=rows, Withdrawn=[[CLEAN.MRN[0]], [f"and {CLEAN.MRN[5]}"]])).rows == (2, 7)
    assert len(cl.read_cohort(workbook(Data=rows, Withdrawn=[["H000001"]]), **USUAL)) == 160


def test_units_that_the_sheet_states():
    assert "is in weeks" in str(question(UNDATED.rename(columns={"Months": "FU (wks)"}), time="FU (wks)"))
    assert is_read(UNDATED.rename(columns={"Months": "5 year follow-up"}), time="5 year follow-up")
    assert question(noted("follow-up given in days", [7])).rows == (7,)
    assert is_read(noted("review in 6 weeks", [7]))
    assert "'g/dl', 'mmol/l'" in str(question(noted("mmol/L", [7], "Hb unit", "g/dL"), covariates="Hb"))
    assert is_read(noted("g/dl", [7], "Hb unit", "g/dL"), covariates="Hb")


def test_the_dates_show_the_unit():
    frame = CLEAN.rename(columns={"Months": "Time"})
    assert "follow-up is in months" in str(question(frame, time="Time", unit="weeks"))


@pytest.mark.parametrize("site", [{"Hospital": SITES}, {"MRN": SITES.astype(object) + CLEAN.index.astype(str)}])
@pytest.mark.parametrize(
    ("column", "change", "words"),
    [
        ("Months", lambda months: round(months * 4.35), "far longer"),
        ("Size", lambda size: size * 10, "far larger"),
        ("Smoker", lambda code: code + 1, "1 and 2 in place of 0 and 1"),
    ],
)
def test_sites_whose_rows_are_mixed_together(column, change, words, site):
    frame = UNDATED.assign(**site, Smoker=CLEAN.Age % 2)
    reading = {"covariates": ["Size", "Smoker"], "numeric": ["Size", "Smoker"]}
    assert is_read(frame, **reading)
    frame.loc[SITES == "South", column] = frame[column].map(change)
    error = question(frame, **reading)
    assert words in str(error)
    assert error.rows == tuple(range(1, 160, 2))


@pytest.mark.parametrize("traits", [{"DOB": BORN}, {"Name": [f"Aa{n} Bb{n % 7}" for n in range(160)]}, {}])
def test_one_patient_under_two_ids(traits):
    frame = CLEAN.assign(**traits)
    assert is_read(frame)
    again = frame[5:6].assign(MRN="H000001", Months=frame.Months[5] + 3, End=later(frame.End, 91)[5])
    frame = pd.concat([frame, again], ignore_index=True)
    assert question(frame).rows == (5, 160)
    assert is_read(frame, repeats="keep")


@pytest.mark.parametrize(
    ("heading", "value"), [("Date of death", CLEAN.End), ("Cause of death", "Cancer"), ("Vital", "Deceased")]
)
def test_a_censored_patient_who_died_by_another_column(heading, value):
    frame = CLEAN.assign(**{heading: np.where(CLEAN.Died == 1, value, "")})
    assert is_read(frame)
    frame.loc[ALIVE[:3], heading] = pd.Series(value, CLEAN.index)
    assert question(frame).rows == tuple(ALIVE[:3])
    assert is_read(frame, trust="status")


def test_other_deaths_may_be_censored_on_purpose():
    frame = CLEAN.assign(DOD=CLEAN.End.where(CLEAN.Died == 1))
    frame.loc[DEAD[:9], "Died"] = 0
    assert is_read(frame.rename(columns={"Died": "Cancer death"}), event="Cancer death", event_value=1)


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


def test_one_death_from_another_cause():
    frame = CLEAN.assign(Status=CLEAN.Died.map({0: "NED", 1: "DOD"}))
    frame.loc[DEAD[0], "Status"] = "DOC"
    reading = {"event": "Status", "event_value": "DOD", "censored_value": ["NED", "DOC"]}
    assert is_read(frame, **reading)
    frame.loc[ALIVE[0], "Died"] = 1
    assert question(frame, **reading).rows == (ALIVE[0],)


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


def test_a_cause_of_death_for_censored_patients():
    frame = noted("MI", [*ALIVE[:9], *DEAD[::2]], "Cause").rename(columns={"Died": "Status"})
    assert "By 'Cause', 9 censored patients died" in cautions(frame, event="Status")


@pytest.mark.parametrize("heading", ["DoD", "D.O.D.", "D.o.D", "From the register"])
def test_deaths_that_are_dated_at_the_last_visit(heading):
    frame = CLEAN.assign(**{heading: later(CLEAN.End, 100)[DEAD]})
    assert question(frame).rows == tuple(DEAD)


def test_survivors_who_are_censored_at_discharge():
    frame = pd.DataFrame({"Death": CLEAN.Months[DEAD], "LOS": CLEAN.Months / 2, "Died": CLEAN.Died})
    assert "at discharge" in str(question(frame, time=["Death", "LOS"]))
    assert is_read(frame.assign(LOS=CLEAN.Months), time=["Death", "LOS"])


@pytest.mark.parametrize("cell", ["24+", ">24"])
def test_a_censored_time_with_its_sign(cell):
    assert "usually means censored" in str(question(spoilt("Months", ALIVE[:2], lambda _: cell)))


def test_a_measurement_whose_unit_changes_part_of_the_way():
    size = pd.Series(np.random.default_rng(1).lognormal(1.9, 0.6, 160).round(1))
    in_both = size.where(CLEAN.index < 130, size * 10)
    assert is_read(CLEAN.assign(Size=size), covariates="Size")
    assert is_read(CLEAN.assign(Size=in_both.sort_values().to_numpy()), covariates="Size")
    assert question(CLEAN.assign(Size=in_both), covariates="Size").rows == tuple(range(130, 160))
    is_late = CLEAN.Dx.rank() > 120
    assert "change its unit" in str(question(CLEAN.assign(Size=size.mask(is_late, size * 10)), covariates="Size"))


def test_a_relapse_before_each_death_is_no_disagreement():
    assert is_read(CLEAN.assign(**{"Months to relapse": (CLEAN.Months / 2).where(CLEAN.Died == 1)}))


@pytest.mark.parametrize(("time", "event"), [("OS months", "Relapse"), ("PFS months", "Died")])
def test_the_time_of_one_endpoint_with_the_status_of_another(time, event):
    frame = CLEAN.rename(columns={"Months": time, "Died": event})
    assert "different endpoints" in str(question(frame, time=time, event=event))
    assert is_read(frame, time=time, event=event, checked=time)


def test_a_status_that_is_the_reverse_of_the_dates_of_death():
    frame = CLEAN.assign(Status=1 - CLEAN.Died, DOD=CLEAN.End.where(CLEAN.Died == 1)).drop(columns="Died")
    assert question(frame, event="Status").rows == tuple(DEAD)
    assert is_read(frame, event="Status", event_value=0)


@pytest.mark.parametrize("word", ["Mortuary", "Death"])
def test_deaths_in_hospital_that_would_be_excluded(word):
    frame = noted(word, DEAD[:6], "Discharged to", "Home")
    frame.loc[DEAD[:6], ["Died", "Months"]] = None
    assert question(frame, missing="exclude").rows == tuple(DEAD[:6])
    assert len(cl.read_cohort(frame.replace(word, "Abroad"), **USUAL, missing="exclude")) == 154


def test_a_note_that_names_another_row():
    assert question(noted(f"other leg of {CLEAN.MRN[2]}", [7])).rows == (7,)
    assert is_read(noted(f"notes filed under {CLEAN.MRN[7]}", [7]))


def test_dated_notes_about_the_censored():
    notes = "cup exchanged " + CLEAN.End
    assert question(CLEAN.assign(Surgery=notes[ALIVE[:4]])).rows == tuple(ALIVE[:4])
    assert is_read(CLEAN.assign(Surgery=notes[[*ALIVE[:4], *DEAD[:4]]]))


def test_years_and_months_in_two_columns():
    frame = pd.DataFrame({"Years": CLEAN.Months // 12, "Months": CLEAN.Months % 12 // 1, "Died": CLEAN.Died})
    reading = {"time": "Years", "unit": "years", "repeats": "keep"}
    assert "must be added" in str(question(frame, **reading))
    assert is_read(frame.assign(Months=CLEAN.Months), **reading)


def test_dates_that_excel_swapped_for_one_of_two_hospitals():
    dates = pd.to_datetime(CLEAN.Dx)
    as_typed = dates.dt.strftime("%d/%m/%Y")
    swapped = pd.to_datetime(as_typed, format="%m/%d/%Y", errors="coerce").astype(object)
    by_dates = {"time": None, "start": "Dx", "end": "End"}
    frame = CLEAN.drop(columns="Months")
    assert is_read(frame.assign(Dx=np.where(SITES == "North", dates.astype(object), as_typed)), **by_dates)
    frame["Dx"] = np.where(SITES == "North", dates.astype(object), swapped.where(dates.dt.day <= 12, as_typed))
    assert "swapped day and month" in str(question(frame, **by_dates))


@pytest.mark.parametrize(
    ("whole", "short"), [("ja", "j"), ("High", "HR"), ("Standard risk", "SR"), ("SGLT2i", "SGLT-2i")]
)
def test_a_short_form_of_a_group(whole, short):
    frame = CLEAN.assign(Group=np.where(CLEAN.index < 9, short, np.where(CLEAN.Arm == "Drug", whole, "other")))
    assert "synonyms" in str(question(frame, group="Group"))
    assert len(cl.read_cohort(frame, **USUAL, group="Group", synonyms={"Group": short}).labels) == 2


def cautions(frame, **reading):
    return " ".join(cl.validation_report(cl.read_cohort(frame, **USUAL | reading)).cautions)


def test_notes_are_pointed_out_and_never_quoted():
    frame = noted("benign on review", [7])
    assert "The column 'Note' has notes" in cautions(frame)
    assert "benign" not in cautions(frame)
    assert cautions(frame, checked="Note") == cautions(CLEAN) == ""


def test_notes_are_known_by_their_cells_under_any_heading():
    assert "'Spine' has notes" in cautions(CLEAN.assign(Spine=pd.Series({3: "moved away", 9: "GP unsure"})))
    assert "has notes" in cautions(CLEAN.assign(Tracing=("traced to town " + (CLEAN.Age % 6).astype(str))[ALIVE]))
    assert cautions(noted("Lung cancer", DEAD, "Cause")) == ""


def test_survivors_who_were_followed_only_until_discharge():
    frame = pd.DataFrame({"Months": [*range(1, 13), *range(1, 31)], "Died": [0] * 12 + [1] * 30})
    assert "ends by 12 months, but 18 events came later" in cautions(frame)
    frame.loc[0, "Months"] = 25
    assert cautions(frame) == ""


def test_deaths_among_the_censored_are_pointed_out():
    frame = noted("Yes", ALIVE[:11], "Death", "No").rename(columns={"Died": "Graft failure"})
    assert "By 'Death', 11 censored patients died" in cautions(frame, event="Graft failure")


@pytest.mark.parametrize(("wait", "is_biased"), [(90, True), (1, False)])
def test_a_group_that_is_joined_after_the_start(wait, is_biased):
    treated = (CLEAN.Months > 3) & (CLEAN.index % 2 == 0)
    frame = CLEAN.assign(Graft=np.where(treated, "Yes", "No"), When=later(CLEAN.Dx, wait).where(treated))
    assert ("immortal time" in cautions(frame, group="Graft", reference="Yes")) == is_biased
    assert "immortal time" not in cautions(frame, group="Graft", reference="Yes", landmark=3)


def test_follow_up_that_would_end_in_the_future():
    frame = CLEAN.drop(columns="End").rename(columns={"Months": "Time"})
    assert is_read(frame, time="Time")
    assert "in the future" in str(question(frame, time="Time", unit="years"))


def test_an_age_against_the_date_of_birth():
    assert is_read(CLEAN.assign(DOB=BORN), covariates="Age")
    assert question(spoilt("Age", [2], lambda _: 65).assign(DOB=BORN), covariates="Age").rows == (2,)
