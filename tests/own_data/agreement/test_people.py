"""One patient in two rows, and ages against dates of birth."""

import pandas as pd
import pytest

from tests.own_data.agreement.asking import BORN, DEAD, cautions, is_read, later, noted, question
from tests.own_data.spoiling import CLEAN, spoilt


@pytest.mark.parametrize("traits", [{"DOB": BORN}, {"Name": [f"Aa{n} Bb{n % 7}" for n in range(160)]}, {}])
def test_one_patient_under_two_ids(traits):
    frame = CLEAN.assign(**traits)
    assert is_read(frame)
    again = frame[5:6].assign(MRN="H000001", Months=frame.Months[5] + 3, End=later(frame.End, 91)[5])
    frame = pd.concat([frame, again], ignore_index=True)
    assert question(frame).rows == (5, 160)
    assert is_read(frame, repeats="keep")


def test_a_note_that_names_another_row():
    assert question(noted(f"other leg of {CLEAN.MRN[2]}", [7])).rows == (7,)
    assert is_read(noted(f"notes filed under {CLEAN.MRN[7]}", [7]))


def test_an_age_against_the_date_of_birth():
    assert is_read(CLEAN.assign(DOB=BORN), covariates="Age")
    assert question(spoilt("Age", [2], lambda _: 65).assign(DOB=BORN), covariates="Age").rows == (2,)


def test_a_second_operation_under_its_own_id():
    again = CLEAN[CLEAN.Months > 12][:6]
    again = again.assign(MRN=again.MRN.str.replace("H", "K"), Dx=later(again.Dx, 91), Months=again.Months - 3, Hb=12)
    rows = question(pd.concat([CLEAN, again], ignore_index=True), group="Arm").rows
    assert set(rows) == {*again.index, *range(160, 166)}


def test_a_second_tumour_under_the_same_pseudonym():
    frame = CLEAN.drop(columns=["MRN", "Months"]).assign(PSEUDO=[f"{n * 2654435761 % 16**8:08x}" for n in range(160)])
    by_dates = {"time": None, "start": "Dx", "end": "End"}
    assert is_read(frame, **by_dates)
    again = frame[CLEAN.Months > 30][:2]
    frame = pd.concat([frame, again.assign(Dx=later(again.Dx, 800), Age=again.Age + 2)], ignore_index=True)
    assert "'PSEUDO' repeats" in str(question(frame, **by_dates))


def test_readmissions_with_no_id():
    frame = noted("Readmission", [7, 9], "Type", "First admission")
    assert is_read(frame)
    assert question(frame.drop(columns="MRN")).rows == (7, 9)


@pytest.mark.parametrize("addition", ["-2", "/2", "b", "_2"])
def test_a_second_episode_whose_id_has_a_suffix_under_any_heading(addition):
    frame = CLEAN.drop(columns="MRN").assign(UPN=[f"{n:04}" for n in range(1, 161)], **{"Tx no": 1})
    assert is_read(frame)
    frame.loc[80, ["UPN", "Tx no"]] = f"0018{addition}", 2
    assert question(frame).rows == (17, 80)


def test_an_id_that_has_lost_its_letters():
    frame = CLEAN.assign(MRN=CLEAN.MRN.mask(CLEAN.index == 80, CLEAN.MRN[17][1:]))
    assert question(frame).rows == (17, 80)


def test_second_entries_with_some_details_updated():
    again = CLEAN[:8].assign(MRN=[f"K{n}00000" for n in range(8)], Hb=9.9, Months=1.0)
    frame = pd.concat([CLEAN, again], ignore_index=True).drop(columns="End")
    assert set(question(frame).rows) == {*range(8), *range(160, 168)}


def test_a_few_rows_with_no_id_that_continue_the_row_above():
    frame = (
        pd.concat([CLEAN, CLEAN.loc[[20, 50, 90]].assign(MRN="", Size=3)])
        .sort_index(kind="stable")
        .reset_index(drop=True)
    )
    assert question(frame).rows == question(frame, id="MRN").rows == (21, 52, 93)
    assert is_read(CLEAN.assign(MRN=CLEAN.MRN.mask(CLEAN.index.isin([20, 50, 90]), "")))


def test_an_age_that_is_not_analysed_still_checks_the_start():
    frame = CLEAN.drop(columns="Months").assign(DOB=BORN, Dx=later(CLEAN.Dx, -1500 * (CLEAN.index == 9)))
    assert question(frame, time=None, start="Dx", end="End").rows == (9,)


def test_dated_remarks_are_not_ids():
    checks = [f"ok {n % 27 + 1}/{n % 5 + 1}/23" if n % 2 else "" for n in range(159)] + ["ok 2/2/23"]
    assert is_read(CLEAN.rename(columns={"MRN": "Hosp no"}).assign(Checked=checks), checked="Checked")


def test_second_operations_share_initials_and_the_end():
    frame = CLEAN.drop(columns="Months").assign(Initials=[chr(65 + n % 26) + chr(65 + n // 26) for n in range(160)])
    again = frame.loc[DEAD[:3]].assign(MRN=["K100001", "K200002", "K300003"], Dx=later(frame.Dx, 20), Age=frame.Age + 1)
    error = question(pd.concat([frame, again], ignore_index=True), time=None, start="Dx", end="End")
    assert set(error.rows) == {*DEAD[:3], 160, 161, 162} and f"160; {DEAD[1]} and 161; " in str(error)


def test_a_repeated_id_names_every_row_and_any_other_id():
    error = question(CLEAN.assign(**{"Patient ID": [*range(1001, 1159), 1001, 1002]}))
    assert error.rows == (0, 1, 158, 159) and "identified by 'MRN' instead, give id='MRN'" in str(error)


def test_keeping_every_row_does_not_hide_many_second_entries():
    frame = pd.concat([CLEAN, CLEAN[:8].assign(Hb=9.9)], ignore_index=True)
    assert "8 sets of rows have the same values" in cautions(frame, repeats="keep")
    assert cautions(CLEAN, repeats="keep") == ""
