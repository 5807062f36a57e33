"""What is written around the table."""

import pandas as pd
import pytest
from openpyxl.comments import Comment

import course_lib as cl
from tests.own_data.agreement.asking import UNDATED, cautions, question
from tests.own_data.reading.making import workbook
from tests.own_data.report.test_three_ways import each_way
from tests.own_data.spoiling import CLEAN, USUAL, R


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


def test_patients_whose_ids_are_numbers_on_another_sheet():
    frame = CLEAN.assign(MRN=CLEAN.MRN.str[1:].astype(int)).rename(columns={"MRN": "Hosp No"})
    rows = [list(frame), *frame.to_numpy().tolist()]
    assert question(workbook(Data=rows, Deaths=[["Hosp No"], [rows[3][0]]])).rows == (4,)


def test_other_sheets_are_pointed_out():
    book = workbook(Data=[list(CLEAN), *CLEAN.to_numpy().tolist()], Updates=[["The third patient died"]])
    assert "Look at 'Updates' too" in cautions(book)
    assert cautions(book, sheet="Data") == ""


@each_way
def test_a_codebook_counts_when_the_sheet_is_named(way, tmp_path, capsys):
    frame = UNDATED.rename(columns={"Died": "Status"})
    book = workbook(Data=[list(frame), *frame.to_numpy().tolist()], Key=[["Status", 0, "Dead"], [None, 1, "Alive"]])
    (path := tmp_path / "book.xlsx").write_bytes(book)
    with pytest.raises(cl.InputError, match="1 does not mean the event"):
        way(path, USUAL | {"event": "Status", "sheet": "Data"}, {}, tmp_path, capsys)


@pytest.mark.parametrize(("second", "is_asked"), [("0=male, 1=female", True), ("0=female, 1=male", False)])
def test_a_key_that_gives_each_hospital_its_own_codes(second, is_asked):
    frame = CLEAN.assign(Sex=1 * (CLEAN.Sex == "Male"))
    content = workbook(Data=[list(frame), *frame.to_numpy().tolist()], Key=[["Sex", "1=male, 0=female", second]])
    if is_asked:
        assert "gives a code two meanings" in str(question(content, covariates="Sex", sheet="Data"))
    else:
        assert len(cl.read_cohort(content, **USUAL, covariates="Sex", sheet="Data")) == 160
