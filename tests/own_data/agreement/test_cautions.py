"""What the report says about the other columns."""

import numpy as np
import pandas as pd
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

import course_lib as cl
from tests.own_data.agreement.asking import ALIVE, DEAD, UNDATED, cautions, later, noted
from tests.own_data.reading.making import workbook
from tests.own_data.spoiling import CLEAN, USUAL


def test_a_cause_of_death_for_censored_patients():
    frame = noted("MI", [*ALIVE[:9], *DEAD[::2]], "Cause").rename(columns={"Died": "Status"})
    assert "By 'Cause', 9 censored patients died" in cautions(frame, event="Status")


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
    assert ("'When' suggests that 'Graft'" in cautions(frame, group="Graft", reference="Yes")) == is_biased
    assert "immortal time" not in cautions(frame, group="Graft", reference="Yes", landmark=3)


def test_a_vital_status_in_single_letters():
    frame = noted("D", ALIVE[:5], "A/D", "A").rename(columns={"Died": "Progressed"})
    assert "5 censored patients died" in cautions(frame, event="Progressed")


def test_deaths_that_end_follow_up_but_are_not_the_event():
    frame = CLEAN.assign(Relapse=CLEAN.End.where(CLEAN.Died == 1), Death=CLEAN.End.where(CLEAN.index.isin(ALIVE[:30])))
    frame = frame.rename(columns={"Died": "Relapsed"}).drop(columns="Months")
    reading = {"time": None, "start": "Dx", "end": ["Relapse", "Death", "End"], "event": "Relapsed"}
    assert "By 'Death', 30 censored patients died" in cautions(frame, **reading)
    assert "30 censored patients died" in cautions(frame, **reading, trust="status")
    assert "died" not in cautions(frame, **reading, checked="Death")


def test_censoring_at_death_on_purpose():
    frame = CLEAN.assign(Died=np.where(CLEAN.Died, "Revised", np.where(CLEAN.index % 2, "Died", "In situ")))
    reading = {"event_value": "Revised", "censored_value": ["Died", "In situ"]}
    assert "give checked='Died'" in cautions(frame, **reading)
    assert cautions(frame, **reading, checked="died") == ""


@pytest.mark.parametrize(("heading", "is_spoilt"), [("Enrolled", True), ("Biopsy", False)])
def test_a_date_that_every_patient_survived_to(heading, is_spoilt):
    # With as long again before the first date, half of all follow-up comes before it.
    frame = CLEAN.assign(Onset=later(CLEAN.Dx, -30.4375 * CLEAN.Months.to_numpy()[::-1]), **{heading: CLEAN.Dx})
    reading = {"time": None, "start": "Onset", "end": "End"}
    frame = frame.drop(columns=["Dx", "Months"])
    report = cl.validation_report(cl.read_cohort(frame, **USUAL | reading))
    assert f"event-free until '{heading}', and 50% of all follow-up comes before it" in report.cautions[0]
    assert ("Do not quote" in str(report)) == is_spoilt
    assert "event-free until" not in cautions(frame, **reading, entry=heading)


def test_a_short_wait_for_treatment_is_not_late_entry():
    assert cautions(CLEAN.assign(Enrolled=later(CLEAN.Dx, CLEAN.Months.clip(upper=20)))) == ""


def test_later_dates_under_any_heading():
    update = later(CLEAN.End, 400).where(CLEAN.index.isin(ALIVE[:30]))
    assert "'Date' has dates after the end of follow-up for 30 censored" in cautions(CLEAN.assign(Date=update))
    assert cautions(CLEAN.assign(Exported="2026-01-05")) == ""


def cautions_about(change):
    content = workbook(change, Data=[list(CLEAN), *CLEAN.to_numpy().tolist()])
    return " ".join(cl.validation_report(cl.read_cohort(content, **USUAL)).cautions)


def painting(rows, **style):
    def paint(book):
        for row in rows:
            for name, value in style.items():
                setattr(book["Data"][f"B{row}"], name, value)

    return paint


@pytest.mark.parametrize("style", [{"fill": PatternFill("solid", fgColor="FFFF00")}, {"font": Font(color="FF0000")}])
def test_colours_that_may_mean_something(style):
    assert "Colour marks 3 rows" in cautions_about(painting([1, 5, 9, 70], **style))
    for rows in ([1], range(2, 162), range(2, 162, 2), DEAD + 2):
        assert cautions_about(painting(rows, **style)) == ""


def test_bold_or_black_is_not_a_colour():
    assert cautions_about(painting([5, 9], font=Font(bold=True, color="000000"))) == ""


def test_comments_in_any_words():
    def remark(book):
        book["Data"]["H5"].comment = Comment("wife rang, funeral was in May", "")

    assert "'Died' has 1 comment attached" in cautions_about(remark)


def test_a_few_words_under_any_heading():
    assert "'Registrar' has notes" in cautions(noted("benign", ALIVE[:6], "Registrar"))
    assert cautions(noted("Sepsis", DEAD[:6], "Reason")) == cautions(noted("Yes", ALIVE[:6], "Smoker")) == ""


def test_a_few_words_beside_a_usual_entry():
    frame = noted("ok", CLEAN.index[::2], "GP")
    assert cautions(frame) == ""
    assert "'GP' has notes" in cautions(frame.assign(GP=frame.GP.mask(CLEAN.index.isin(ALIVE[:4]), "hospice")))


def test_follow_up_that_is_counted_to_one_day_beside_a_visit_under_any_heading():
    export = (pd.Timestamp("2026-03-01") - pd.to_datetime(CLEAN.Dx)).dt.days / 30.4375
    frame = CLEAN.assign(Months=CLEAN.Months.where(CLEAN.Died == 1, export.round(1))).rename(columns={"End": "OPA"})
    assert "ends on one day, often well after 'OPA'" in cautions(frame)
    assert cautions(frame.assign(OPA=later(CLEAN.Dx, 2))) == ""


def test_a_small_group_that_may_be_another_name():
    frame = CLEAN.assign(Drug=(["Levetiracetam", "Lamotrigine"] * 4 + ["Keppra", "Lamotrigine"]) * 16)
    assert "gives 3 groups: 'Keppra', 'Lamotrigine'" in cautions(frame, group="Drug")
    assert cautions(frame, group="Drug", rename={"Keppra": "Levetiracetam"}) == ""
    assert "groups" not in cautions(CLEAN.assign(Drug=["A", "B", "C", "D"] * 40), group="Drug")


def test_three_groups_that_were_typed_by_hand():
    assert "gives 3 groups" in cautions(CLEAN.assign(Drug=["Keppra", "LEV", "LTG", "keppra"] * 40), group="Drug")


def test_zeros_that_stand_apart():
    frame = CLEAN.assign(
        Score=np.where(CLEAN.index % 10, 4 + CLEAN.Age % 31, 0), Nodes=CLEAN.index % 19 // (1 + CLEAN.index % 3)
    )
    assert "In 'Score', 16 patients have 0" in cautions(frame, covariates="Score")
    assert cautions(frame, covariates="Score", checked="Score") == cautions(frame, covariates="Nodes") == ""


def test_one_typist_whose_patients_did_far_worse():
    typist = np.where((CLEAN.Died == 1) & (CLEAN.index % 5 > 1) | (CLEAN.index % 4 == 0), "JM", "AB")
    assert "Where 'Entered by' has" in cautions(CLEAN.assign(**{"Entered by": typist}))
    assert cautions(CLEAN.assign(**{"Entered by": ["JM", "AB"] * 80})) == ""


def test_an_outcome_in_hospital_is_not_a_hospital():
    assert cautions(noted("Bad", DEAD[:40], "Hospital outcome", "Good")) == ""


def test_another_unit_in_one_category_of_any_column():
    frame = UNDATED.assign(Firm=["Red", "Blue", "Green", "Blue"] * 40)
    assert cautions(frame) == ""
    assert "Where 'Firm' has 'Red'" in cautions(
        frame.assign(Months=CLEAN.Months.mask(frame.Firm == "Red", CLEAN.Months / 12))
    )


def test_two_scales_in_one_column():
    karnofsky = 50 + 10 * (CLEAN.Age % 6)
    assert cautions(CLEAN.assign(PS=karnofsky), covariates="PS") == ""
    mixed = CLEAN.assign(PS=karnofsky.where(CLEAN.index % 7 > 0, CLEAN.Age % 3))
    assert "'PS' has two separate sets of values" in cautions(mixed, covariates="PS")


def test_an_archive_of_those_who_died_has_the_usual_codes():
    assert cautions(noted("Archive", DEAD[:70], "Source", "Current")) == ""


def test_a_label_that_only_the_earliest_censored_have():
    frame = UNDATED.assign(Grade=np.where(CLEAN.index % 3, "A", "B"))
    early = CLEAN.index.isin(ALIVE[:6])
    assert cautions(frame.assign(Grade=frame.Grade.mask(early, "E"))) == ""
    frame = frame.assign(Grade=frame.Grade.mask(early, "E"), Months=CLEAN.Months.mask(early, 0.5))
    assert "The 6 patients with 'E' in 'Grade' are all censored very early" in cautions(frame)


def test_two_columns_that_nearly_always_agree():
    eye = np.array(["R", "L"] * 80)
    assert cautions(CLEAN.assign(Eye=eye, Laser=eye)) == cautions(CLEAN.assign(Eye=eye, Laser=np.sort(eye))) == ""
    assert "but differ for 4" in cautions(CLEAN.assign(Eye=eye, Laser=np.where(CLEAN.index < 8, "R", eye)))


def test_two_eyes_of_one_patient():
    frame = CLEAN.assign(MRN=CLEAN.MRN.to_numpy()[CLEAN.index // 2], Eye=["R", "L"] * 80)
    assert "Each side in 'Eye' is counted as a patient" in cautions(frame, id=["MRN", "Eye"])


def test_a_date_during_the_follow_up_of_a_few_censored_patients():
    frame = CLEAN.assign(Removed=later(CLEAN.Dx, 1)[CLEAN.Months[ALIVE].nlargest(6).index])
    assert cautions(frame) == ""
    frame = frame.rename(columns={"Died": "Failed"})
    assert "'Removed' has a date during the follow-up of 6 censored patients" in cautions(frame, event="Failed")


def test_follow_up_to_one_day_with_a_start_and_a_transfer_under_any_heading():
    export = (pd.Timestamp("2026-03-01") - pd.to_datetime(CLEAN.Dx)).dt.days / 30.4375
    frame = UNDATED.assign(Months=CLEAN.Months.where(CLEAN.Died == 1, export.round(1)), Seen=CLEAN.Dx)
    assert cautions(frame) == ""
    assert "well after 'Left'" in cautions(frame.assign(Left=later(CLEAN.Dx, 20)[ALIVE]))


def test_one_typist_used_weeks_and_hardly_anyone_is_censored():
    frame = UNDATED.assign(Died=1 * (CLEAN.index > 2), **{"Entered by": ["SP", "AB", "CD", "AB"] * 40})
    assert cautions(frame) == ""
    frame["Months"] = CLEAN.Months.mask(CLEAN.index % 4 == 0, CLEAN.Months / 7)
    assert "Where 'Entered by' has 'SP', the median time" in cautions(frame)
