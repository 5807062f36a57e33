"""Cells that only seem to be ordinary."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from tests.own_data.agreement.asking import ALIVE, SITES, is_read, question
from tests.own_data.spoiling import CLEAN, USUAL, spoilt


@pytest.mark.parametrize("cell", ["24+", ">24"])
def test_a_censored_time_with_its_sign(cell):
    assert "usually means censored" in str(question(spoilt("Months", ALIVE[:2], lambda _: cell)))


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
    ("whole", "short"), [("ja", "j"), ("High", "HR"), ("Standard risk", "SR"), ("SGLT2i", "SGLT-2i"), ("III", "lll")]
)
def test_a_short_form_of_a_group(whole, short):
    frame = CLEAN.assign(Group=np.where(CLEAN.index < 9, short, np.where(CLEAN.Arm == "Drug", whole, "other")))
    assert "synonyms" in str(question(frame, group="Group"))
    assert len(cl.read_cohort(frame, **USUAL, group="Group", synonyms={"Group": short}).labels) == 2


def test_a_zero_below_a_score_that_goes_in_tens():
    frame = CLEAN.assign(KPS=np.where(CLEAN.index < 7, 0, 60 + CLEAN.index % 5 * 10))
    assert question(frame, covariates="KPS").rows == tuple(range(7))


def test_not_determined_in_german():
    assert question(spoilt("Arm", [3, 4], lambda _: "n.b."), group="Arm").rows == (3, 4)


def test_a_covariate_in_hours_and_minutes():
    frame = CLEAN.assign(CIT=[dt.time(age % 24, 15) for age in CLEAN.Age])
    assert "multiply by 24" in str(question(frame, covariates="CIT"))


def test_a_death_with_no_time_of_day_on_the_day_of_the_procedure():
    frame = pd.DataFrame(
        {"Op": ["2020-01-05 09:30", "2020-01-05 12:00"], "End": ["2020-01-05", "2020-01-07"], "Died": 1}
    )
    assert cl.read_cohort(frame, start="Op", end="End", event="Died").time.tolist() == [0, 1.5]


def test_the_ages_of_infants_are_not_proportions():
    assert is_read(CLEAN.assign(Age=[0.25, 0.5, 0.75, *(1 + n % 17 for n in range(157))]), covariates="Age")


def test_a_synonym_of_a_label_that_is_known_to_be_real():
    frame = CLEAN.assign(BRCA=np.where(CLEAN.Arm == "Drug", "Mutated", np.where(CLEAN.index < 20, "wild type", "WT")))
    cohort = cl.read_cohort(frame, **USUAL, group="BRCA", synonyms={"BRCA": "wild type"}, known={"BRCA": "WT"})
    assert set(cohort.labels) == {"Mutated", "WT"}


def test_zeros_below_a_measurement_that_never_comes_near_zero():
    lactate = 0.9 + np.arange(160) % 80 / 10
    frame = CLEAN.assign(**{"Lactate, mmol/L": np.where(CLEAN.index >= 146, 0, lactate.round(1))})
    assert question(frame, covariates="Lactate, mmol/L").rows == tuple(range(146, 160))
    assert is_read(CLEAN.assign(Packs=np.where(CLEAN.index >= 100, 0, 3 + CLEAN.index % 40)), covariates="Packs")


def test_a_nine_above_a_short_scale():
    frame = CLEAN.assign(IPI=np.where(CLEAN.index < 5, 9, CLEAN.index % 6))
    assert question(frame, covariates="IPI", numeric="IPI").rows == tuple(range(5))


def test_millimetres_scattered_among_centimetres():
    size = np.random.default_rng(2).lognormal(0.7, 0.55, 160).round(1).clip(max=6.5)
    in_mm = np.arange(160) % 7 == 0
    rows = question(CLEAN.assign(Size=np.where(in_mm, (10 * size).round(), size)), covariates="Size").rows
    assert set(rows) == set(np.flatnonzero(in_mm & (size > 0.7)))
    laboratory = [float(f"{value:.2g}") for value in np.random.default_rng(2).lognormal(1.2, 1.3, 160)]
    assert is_read(CLEAN.assign(CRP=laboratory), covariates="CRP")


def test_a_hyphen_after_a_word_of_the_heading():
    frame = CLEAN.assign(**{"HF type": np.where(CLEAN.index < 3, "HF-pEF", np.where(CLEAN.Age % 2, "HFpEF", "HFrEF"))})
    assert "'HF-pEF' beside 'HFpEF'" in str(question(frame, group="HF type"))


def test_a_patient_who_was_alive_at_the_cut_off_and_died_later():
    died = ["2020-01-11"] * 3 + ["2020-03-01"] + [None] * 4
    frame = pd.DataFrame({"Seen": "2020-01-01", "Death": died, "Dead": [1] * 3 + [0] * 5})
    cohort = cl.read_cohort(frame, start="Seen", end="Death", cutoff="2020-01-31", event="Dead", trust="status")
    assert cohort.time.tolist() == [10] * 3 + [30] * 5


@pytest.mark.parametrize("label", ["1st", "1L"])
def test_rows_that_are_chosen_by_a_number_with_an_ending(label):
    frame = CLEAN.assign(Line=np.where(CLEAN.index < 9, label, "1"))
    assert f"'{label}' beside" in str(question(frame, where={"Line": "1"}))


def test_a_question_says_what_its_rows_have_in_common():
    outside = CLEAN.index % 8 == 0
    frame = CLEAN.assign(Hb=CLEAN.Hb.mask(outside, 10 * CLEAN.Hb), Route=np.where(outside, "Private", "GP"))
    assert "these rows have 'Private' in the column 'Route'." in str(question(frame, covariates="Hb"))
    assert "these rows have" not in str(question(frame.assign(Route=CLEAN.Sex), covariates="Hb"))


def test_capitals_that_are_taken_from_another_label():
    labels = np.array(["Mutated", "Unmutated", "Mutated", "Unmutated", "UM"] * 32)
    assert question(CLEAN.assign(IGHV=labels), group="IGHV").values == ("UM",)
    assert is_read(CLEAN.assign(Arm=["Resection", "RT"] * 80), group="Arm")
    assert is_read(CLEAN.assign(Arm=["CHOP", "CHOP-R", "BR", "Observation"] * 40), group="Arm")


def test_a_clue_names_the_other_rows_that_may_share_the_fault():
    # Ten of the forty times from one hospital are long enough to stand out.
    months = CLEAN.Months.mask(CLEAN.index.isin(range(0, 40, 4)), 900 + CLEAN.Age)
    frame = CLEAN.drop(columns=["Dx", "End"]).assign(Months=months, Ward=np.where(CLEAN.index % 4, "A", "B"))
    assert "these rows have 'B' in the column 'Ward'. So do 30 other rows" in str(question(frame))


def test_the_smaller_set_of_values_is_the_one_that_is_quoted():
    other = CLEAN.index % 7 == 0
    bilirubin = np.where(other, 0.41 + CLEAN.index / 100, 9 + CLEAN.index % 60)
    assert question(CLEAN.assign(Bili=bilirubin), covariates="Bili").rows == tuple(CLEAN.index[other])


@pytest.mark.parametrize(("labels", "odd"), [(["L0", "L0", "L1", "LO"], "LO"), (["N0", "N1", "N1", "Nl"], "Nl")])
def test_a_letter_for_a_digit(labels, odd):
    assert question(CLEAN.assign(Spread=labels * 40), group="Spread").values == (odd,)


def test_a_label_is_merged_with_its_closest_match():
    frame = CLEAN.assign(BRCA=["gBRCA1", "gBRCA1", "BRCA1", "BRCA 1"] * 40)
    cohort = cl.read_cohort(frame, **USUAL, group="BRCA", synonyms={"BRCA": "BRCA 1"}, known={"BRCA": "BRCA1"})
    assert [len(group) for group in cohort.groups.values()] == [80, 80]


@pytest.mark.parametrize("role", ["group", "covariates"])
def test_a_column_of_ticks_cannot_be_excluded(role):
    frame = CLEAN.assign(Diabetes=["Y", ""] * 80)
    assert "If an empty cell means No" in str(question(frame, missing="exclude", **{role: "Diabetes"}))


def test_scores_out_of_thirty_are_not_offered_as_unknown():
    frame = CLEAN.assign(MoCA=[f"{20 + n}/30" if n < 5 else 5 + n % 25 for n in range(160)])
    assert "unknown" not in str(question(frame, covariates="MoCA"))


def test_a_unit_in_a_column_with_no_heading():
    frame = CLEAN[["MRN", "Died", "Months"]].assign(**{"": np.where(CLEAN.index.isin([4, 9]), "days", "")})
    error = question(frame)
    assert error.rows == (4, 9) and "delete that column" in str(error)


def test_each_word_of_a_label_may_be_short():
    frame = CLEAN.assign(MYCN=["Not amplified", "Not amplified", "non-amp", "Amplified"] * 40)
    assert question(frame, group="MYCN").values == ("non-amp",)


def test_questions_about_several_columns_come_together():
    frame = spoilt("Age", [3, 4], lambda age: 999).assign(Sex=["M", "Male", "Male", "Female"] * 40, Died=CLEAN.Died + 1)
    first, *others = str(question(frame, covariates=["Age", "Sex", "Hb"])).split("\n\nAlso: ")
    assert "event_value" in first and len(others) == 2
    assert "unknown={'Age': 999}" in others[0] and "synonyms={'Sex': ['M']}" in others[1]


def test_the_report_gives_rounded_ranges():
    report = cl.validation_report(cl.read_cohort(CLEAN.assign(PSA=3.14 + CLEAN.index), **USUAL, covariates="PSA"))
    assert "PSA from 3.1 to 160." in str(report)


def test_columns_that_are_named_in_two_rows():
    with pytest.raises(cl.InputError, match="named in row 1, and others in row 2"):
        cl.read_cohort(b"Months,Outcome,\n,Died,Cause\n3,1,MI\n4,0,", time="Months", event="Died")


def test_scores_out_of_ten_are_not_categories():
    assert "plain number" in str(question(CLEAN.assign(AMTS=(CLEAN.Age % 11).astype(str) + "/10"), covariates="AMTS"))


def test_a_hyphen_after_a_digit_and_a_merge_that_the_user_asks_for():
    assert question(CLEAN.assign(Drug=["5-FU", "5-FU", "5FU", "MMC"] * 40), group="Drug").values == ("5FU",)
    frame = CLEAN.assign(Op=["Wedge", "Wedge", "Wedge resection", "Lobectomy"] * 40)
    assert len(cl.read_cohort(frame, **USUAL, group="Op", synonyms={"Op": "Wedge resection"}).groups["Wedge"]) == 120


def test_a_word_among_dates_is_named_before_the_disagreement_that_it_causes():
    frame = CLEAN.drop(columns="Months").assign(Event=CLEAN.End.where(CLEAN.Died == 1, ""))
    frame.loc[ALIVE[:9], "Event"] = "ongoing"
    assert "has words among its dates" in str(question(frame, time=None, start="Dx", end=["Event", "End"]))
