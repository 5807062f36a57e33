"""Notes, flags and comments that mark rows, and the answer `checked`."""

import pytest
from openpyxl.comments import Comment

import course_lib as cl
from tests.own_data.agreement.asking import ALIVE, is_read, noted, question
from tests.own_data.reading.making import workbook
from tests.own_data.report.test_three_ways import each_way
from tests.own_data.spoiling import CLEAN, USUAL, R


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


def test_a_column_of_corrections():
    assert is_read(CLEAN.assign(**{"Arm (corrected)": CLEAN.Arm[:3]}), group="Arm")
    assert question(noted("Drug", [0, 1], "Arm (corrected)"), group="Arm").rows == (0, 1)


def test_corrections_are_known_by_their_values():
    rows = CLEAN.index[CLEAN.Stage == "II"][:6]
    assert question(noted("III", rows, "MDT"), group="Stage").rows == tuple(rows)
    assert is_read(noted("II", rows, "MDT"), group="Stage")
    assert is_read(noted("1", ALIVE[:6], "Diabetes"))
