"""A clean sheet, spoilt as hospital sheets are. Each fault is asked about, and the answer gives R's value."""

import re
from textwrap import wrap

import numpy as np
import pandas as pd
import pytest
from openpyxl.styles import Font

import course_lib as cl
from course_lib.own_data.columns.synonyms import synonyms_among
from tests.own_data.reading.making import workbook
from tests.own_data.report import driving
from tests.own_data.report.reference_sheets import as_fields
from tests.own_data.report.test_three_ways import each_way
from tests.own_data.spoiling import CLEAN, DATES, USUAL, R, spoilt


@each_way
@pytest.mark.parametrize("role", [{"covariates": ["Sex"]}, {"group": "Sex", "reference": "Female"}])
def test_synonyms_are_merged_only_if_the_user_says_so(way, role, ratios):
    frame = spoilt("Sex", range(30), lambda label: label[0])
    with pytest.raises(cl.InputError, match="'M' beside 'Male'") as caught:
        ratios(frame, way, **role)
    assert way.__name__ != "by_form" or not re.search(r"--\w|\w=", str(caught.value))
    assert ratios(frame, way, **role, synonyms={"Sex": ["M", "F"]}) == pytest.approx([R["Sex"]])
    assert len(ratios(frame, way, **role, known={"Sex": ["M", "F"]})) == 3


def test_a_merge_is_stated_and_one_that_cannot_be_made_is_refused():
    frame = spoilt("Sex", range(30), lambda label: label[0])
    cohort = cl.read_cohort(frame, **USUAL, group="Sex", synonyms={"Sex": ["M", "F"]})
    assert "'M' with 'Male'" in str(cohort.source)
    with pytest.raises(cl.InputError, match="no other label that looks like 'Pbo'"):
        cl.read_cohort(spoilt("Arm", range(9), lambda _: "Pbo"), **USUAL, group="Arm", synonyms={"Arm": "Pbo"})


@pytest.mark.parametrize(
    ("usual", "rare"),
    [
        ("Stage II", 2),
        ("Yes", "y"),
        ("Positive", "+ve"),
        ("Control", "Ctrl"),
        ("Placebo", "Palcebo"),
        ("Squamous cell carcinoma", "SCC"),
        ("Non-smoker", "non smoker"),
        ("II", "?II"),
        ("Drug", "Drug*"),
        ("Drug", "Drug (crossover)"),
        ("FEMALE", "FEMLAE"),
        ("Control", "\N{CYRILLIC CAPITAL LETTER ES}ontrol"),
    ],
)
def test_labels_that_may_be_one(usual, rare):
    assert synonyms_among({usual: 40, rare: 3}, set(), set(), set(), "") == {rare: usual}


@pytest.mark.parametrize(
    "labels",
    [
        ["I", "II", "III", "IIIA", "IIIB", "IV"],
        ["A", "B", "AB", "O"],
        ["ER+", "ER-"],
        ["CHOP", "CHOEP", "R-CHOP"],
        ["Obs", "Lev", "Lev+5FU"],
        ["Luminal A", "Luminal B"],
        ["Never", "Ever"],
        ["No", "Normal"],
        ["Drug (high dose)", "Drug (low dose)"],
    ],
)
def test_labels_that_are_different(labels):
    assert not synonyms_among({label: 5**place for place, label in enumerate(labels)}, set(), set(), set(), "")


@each_way
@pytest.mark.parametrize(
    ("column", "rows", "change"),
    [
        ("Hb", range(50), lambda value: round(value * 10)),
        ("Age", range(3), lambda age: 2016 - age),
        ("Age", [0], lambda age: age + 100),
        ("Size", range(40), lambda size: (size + 0.1) / 10),
    ],
)
def test_values_in_another_unit_or_mistyped(column, rows, change, way, ratios):
    frame = spoilt(column, rows, change)
    with pytest.raises(cl.InputError, match=r"another unit.*row 2 "):
        ratios(frame, way, covariates=[column])
    assert ratios(frame, way, covariates=[column], numeric=[column])
    assert ratios(CLEAN, way, covariates=[column]) == pytest.approx([R[column]])


@pytest.mark.parametrize("limit", ["<5", "≥ 90", "90+"])
def test_a_limit_is_not_offered_as_unknown(limit, ratios):
    with pytest.raises(cl.InputError, match=r"limits.*row 2 ") as caught:
        ratios(spoilt("Age", [0], lambda _: limit), covariates=["Age"], missing="exclude")
    assert "unknown" not in str(caught.value)


@each_way
def test_times_may_carry_the_unit_that_was_chosen(way, ratios):
    frame = spoilt("Months", CLEAN.index, "{} mths".format)
    assert ratios(frame, way, covariates=["Age"]) == pytest.approx([R["Age"]])
    with pytest.raises(cl.InputError, match="unit 'mths'"):
        ratios(frame, way, covariates=["Age"], unit="days")
    frame.loc[0, "Months"] = "3 weeks"
    with pytest.raises(cl.InputError, match=r"different units.*row 2 "):
        ratios(frame, way, covariates=["Age"])


def test_units_and_a_rule_under_the_header_are_skipped(ratios):
    above = pd.DataFrame([dict.fromkeys(CLEAN, "-----"), {"Age": "years", "Months": "months"}])
    assert ratios(pd.concat([above, CLEAN]), covariates=["Age"]) == pytest.approx([R["Age"]])


@each_way
@pytest.mark.parametrize("respell", [lambda label: label[0], "Sex {}".format])
def test_rows_are_not_chosen_by_one_spelling_alone(respell, way, ratios):
    frame = spoilt("Sex", range(30), respell)
    other = respell("Male")
    reading = {"covariates": ["Age"], "where": {"Sex": "Male"}}
    with pytest.raises(cl.InputError, match=f"'{other}' beside 'Male'"):
        ratios(frame, way, **reading)
    if way.__name__ != "by_form":
        # R, with subset = Sex == "Male".
        assert ratios(frame, way, **reading, synonyms={"Sex": other}) == pytest.approx([0.9971327])
        assert ratios(frame, way, **reading, known={"Sex": other}) != pytest.approx([0.9971327])


def test_the_form_takes_the_answer_about_a_column_that_chooses_rows(tmp_path):
    form = cl.explore.report_form(tmp_path)
    driving.upload(form, spoilt("Sex", range(30), lambda label: label[0]).to_csv(index=False))
    for key, value in as_fields(USUAL | {"covariates": ["Age"], "where": {"Sex": "Male"}}).items():
        driving.fill(form, {key: value})
    driving.make(form)
    driving.make(form, **{"synonyms:Sex": ["M"]})
    table = driving.downloaded_table(form)
    assert table[table.measure == "cox_hazard_ratio"].estimate.item() == pytest.approx(0.9971327)


@pytest.mark.parametrize("role", [{"covariates": ["Sex"]}, {"group": "Sex"}])
@pytest.mark.parametrize("change", [{"Male": 1, "Female": 2}.get, lambda _: '"'])
def test_codes_and_ditto_marks_among_words(change, role, ratios):
    with pytest.raises(cl.InputError, match=r"row 12 .*one of the other categories"):
        ratios(spoilt("Sex", range(10, 60), change), **role)


@each_way
@pytest.mark.parametrize("rows", [[1], range(1, 13)])
def test_days_among_months(rows, way, ratios):
    frame = spoilt("Months", rows, lambda months: round(months * 30.4375)).drop(columns=DATES)
    with pytest.raises(cl.InputError, match=r"far longer.*row 3 "):
        ratios(frame, way, covariates=["Age"])
    assert ratios(frame, way, covariates=["Age"], known={"Months": frame.Months.max()})


@each_way
@pytest.mark.parametrize("first", [0, 50, len(CLEAN) - 50])
def test_one_hospitals_years_among_months(first, way, ratios):
    frame = spoilt("Months", range(first, first + 50), lambda months: round(months / 12, 2)).drop(columns=DATES)
    with pytest.raises(cl.InputError, match=rf"successive rows of far shorter.*row {first + 2} "):
        ratios(frame, way, covariates=["Age"])
    assert ratios(frame, way, covariates=["Age"], known={"Months": frame.Months.max()})


@pytest.mark.parametrize("order", [["Months"], ["Died"], ["Died", "Months"], ["Sex", "Months"], ["Dx"]])
@pytest.mark.parametrize("rising", [True, False])
def test_sorting_is_not_taken_for_another_unit(order, rising, ratios):
    assert ratios(CLEAN.sort_values(order, ascending=rising), covariates=["Age"]) == pytest.approx([R["Age"]])


@pytest.mark.parametrize("prefix", ["", "LC-", "STUDY"])
@pytest.mark.parametrize("odd", ["TEST01", "dummy 2", "Probe_900"])
def test_a_test_patient(prefix, odd, ratios):
    frame = CLEAN[["Months", "Died", "Age"]].assign(ID=[f"{prefix}{n + 1}" for n in range(len(CLEAN))])
    assert ratios(frame, covariates=["Age"]) == pytest.approx([R["Age"]])
    frame.loc[20, "ID"] = odd
    with pytest.raises(cl.InputError, match=r"row 22 .*test patient"):
        ratios(frame, covariates=["Age"])
    assert ratios(frame, covariates=["Age"], repeats="keep") == pytest.approx([R["Age"]])


@each_way
@pytest.mark.parametrize(
    "respell", [int, float, lambda mrn: f"{mrn[:5]}-{mrn[5:]}", lambda mrn: ".".join(wrap(mrn, 2))]
)
def test_copies_whose_ids_are_spelt_in_another_way(respell, way, ratios):
    frame = CLEAN[["Months", "Died", "Age"]].assign(MRN=[f"{4300 + 7 * n:08}" for n in range(len(CLEAN))])
    copies = frame[30:42]
    frame = pd.concat([frame, copies.assign(MRN=copies.MRN.map(respell))])
    with pytest.raises(cl.InputError, match=rf"{len(frame)} rows hold {len(CLEAN)} patients"):
        ratios(frame, way, covariates=["Age"])
    assert ratios(frame, way, covariates=["Age"], id="MRN") == pytest.approx([R["Age"]])


@each_way
@pytest.mark.parametrize("name", ["ZZTEST, PATIENT", "Test Patient 2", "Patient, Test", "xx-test", "dummy record"])
def test_a_test_patient_with_an_ordinary_id(name, way, ratios):
    frame = CLEAN.assign(Note=["Testa, Maria", "Test", "patient tested positive", "Patient test refused"] + [""] * 156)
    assert ratios(frame, way, covariates=["Age"]) == pytest.approx([R["Age"]])
    frame.loc[20, "Note"] = name
    with pytest.raises(cl.InputError, match=r"test patient.* row 22 "):
        ratios(frame, way, covariates=["Age"])
    assert ratios(frame, way, covariates=["Age"], checked=["Note"]) == pytest.approx([R["Age"]])


def test_ids_that_differ_only_in_where_the_hyphen_stands_are_different_patients(ratios):
    frame = CLEAN.assign(MRN=[f"{1 + n // 13}-{1 + n % 13}" for n in range(len(CLEAN))])
    assert {"1-11", "11-1"} <= set(frame.MRN)
    assert ratios(frame, covariates=["Age"]) == pytest.approx([R["Age"]])


@each_way
@pytest.mark.parametrize("rows", [range(120, 160), range(30)])
@pytest.mark.parametrize("coding", [{}, {"event_value": [1, 2]}, {"event_value": 1, "competing_value": 2}])
def test_a_status_whose_coding_changes_part_of_the_way_down(rows, coding, way, ratios):
    frame = spoilt("Died", rows, lambda code: code + 1)
    second = frame.index[frame.Died == (2 if rows[0] else 0)][0] + 2
    with pytest.raises(cl.InputError, match=rf"between 0/1 and 1/2.*row {second} "):
        ratios(frame, way, covariates=["Age"], **coding)


@each_way
def test_a_status_that_only_seems_to_change_its_coding(way, ratios):
    frame = CLEAN.sort_values("Died", ascending=False)
    frame.loc[frame.index[:40:2], "Died"] = 2
    frame = pd.concat([frame[:40], frame[40:].sort_index()])
    reading = {"covariates": ["Age"], "event_value": [1, 2]}
    with pytest.raises(cl.InputError, match="between 0/1 and 1/2"):
        ratios(frame, way, **reading)
    assert ratios(frame, way, **reading, trust="status") == pytest.approx([R["Age"]])


@pytest.mark.parametrize("order", ["MRN", "Months", "Died", "Dx", "Arm"])
def test_sorting_three_status_codes_raises_no_question(order, ratios):
    frame = spoilt("Died", range(0, 160, 3), lambda code: 2 * code).sort_values(order)
    assert ratios(frame, covariates=["Age"], event_value=[1, 2]) == pytest.approx([R["Age"]])


@each_way
def test_ages_from_an_empty_date_of_birth(way, ratios):
    extra = CLEAN[:3].assign(MRN=["H1", "H2", "H3"], Age=[119, 119, 121], Months=[1.5, 2.5, 3.5])
    frame = pd.concat([CLEAN, extra]).drop(columns=DATES)
    with pytest.raises(cl.InputError, match="119, 121, which may be a code"):
        ratios(frame, way, covariates=["Age"])
    answers = {"unknown": {"Age": [119, 121]}, "missing": "exclude"}
    assert ratios(frame, way, covariates=["Age"], **answers) == pytest.approx([R["Age"]])


def test_a_start_that_is_typed_a_decade_early_in_a_long_study():
    starts = pd.date_range("2015-01-11", "2021-12-19", periods=120).normalize().to_series()
    frame = pd.DataFrame({"Start": starts, "End": starts + pd.Timedelta(days=400), "Died": [0, 1] * 60})
    frame = frame.reset_index(drop=True)
    frame.loc[50, "Start"] -= pd.DateOffset(years=10)
    with pytest.raises(cl.InputError, match="many years before all the others") as caught:
        cl.read_cohort(frame, start="Start", end="End", event="Died")
    assert caught.value.rows == (50,)


def test_a_second_spelling_among_merged_groups_is_not_called_unknown():
    frame = CLEAN.assign(Grade=["G1", "G2", "G3", "G1", "G2", "G3", "2", "3"] * 20)
    reading = USUAL | {"group": "Grade", "reference": ["G1", "G2"]}
    with pytest.raises(cl.InputError, match="more than one way"):
        cl.read_cohort(frame, **reading)
    cohort = cl.read_cohort(frame, **reading, synonyms={"Grade": ["2", "3"]})
    assert [len(group) for group in cohort.groups.values()] == [100, 60]


@each_way
def test_a_heading_with_a_legend_in_brackets(way, ratios):
    name = "Sex (1=F, 2=M)"
    frame = CLEAN.assign(**{name: 1 + (CLEAN.Sex == "Male")})
    assert ratios(frame, way, covariates=[name], categorical={name: 1}) == pytest.approx([R["Sex"]])


@each_way
@pytest.mark.parametrize("order", [["To death", "Months"], ["Months", "To death"]])
@pytest.mark.parametrize("stray", [0, 1.5, 70])
def test_a_trusted_status_censors_at_the_last_contact(stray, order, way, ratios):
    frame = CLEAN.assign(**{"To death": CLEAN.Months.where(CLEAN.Died == 1)})
    frame.loc[frame.index[frame.Died == 0][:8], "To death"] = stray
    assert ratios(frame, way, covariates=["Age"], time=order, trust="status") == pytest.approx([R["Age"]])


@pytest.mark.parametrize("order", [["To death", "Months"], ["Months", "To death"]])
def test_zero_for_no_event_under_one_spelling_of_the_status(order):
    frame = CLEAN.assign(
        **{"To death": CLEAN.Months.where(CLEAN.Died == 1)}, Died=CLEAN.Died.map(["No", "Yes"].__getitem__)
    )
    frame.loc[frame.index[frame.Died == "No"][:8], ["To death", "Died"]] = [0, "N"]
    with pytest.raises(cl.InputError, match="'To death' has 0 for patients who have a time in 'Months'"):
        cl.read_cohort(frame, time=order, event="Died", event_value="Yes", censored_value=["No", "N"])


def test_a_trusted_status_dates_a_competing_event_by_its_own_column():
    status = [1] * 6 + [2] * 8 + [0] * 6
    relapse = [5, 6, 7, 8, 9, 10, 3] + [None] * 13
    frame = pd.DataFrame({"Relapse": relapse, "Followed": range(21, 41), "Status": status})
    reading = {"time": ["Relapse", "Followed"], "event": "Status", "event_value": 1, "competing_value": 2}
    with pytest.raises(cl.InputError, match="has a value for those with a competing event"):
        cl.read_cohort(frame, **reading)
    assert cl.read_cohort(frame, **reading, trust="status").time.tolist() == [*range(5, 11), *range(27, 41)]


@each_way
@pytest.mark.parametrize("spelling", ["Sex {}", "{} sex"])
def test_a_label_that_repeats_the_heading(spelling, way, ratios):
    frame = spoilt("Sex", range(30), spelling.format)
    with pytest.raises(cl.InputError, match="more than one way"):
        ratios(frame, way, covariates=["Sex"])
    merged = {"Sex": [spelling.format("Male"), spelling.format("Female")]}
    assert ratios(frame, way, covariates=["Sex"], synonyms=merged) == pytest.approx([R["Sex"]])


@pytest.mark.parametrize(
    ("heading", "labels"),
    [("Chemo", ["Chemo", "No chemo"]), ("ER status", ["ER positive", "ER negative"]), ("N stage", ["N 0", "N 1"])],
)
def test_different_labels_that_all_repeat_the_heading(heading, labels):
    assert synonyms_among(dict.fromkeys(labels, 20), set(), set(), set(), heading) == {}


def test_a_gleason_score_with_and_without_its_sum():
    counts = {"3+4": 40, "4+3": 30, "3+4=7": 6, "4+3 = 7": 5, ">=8": 9, "<=6": 20}
    assert synonyms_among(counts, set(), set(), set(), "") == {"3+4=7": "3+4", "4+3 = 7": "4+3"}


@pytest.mark.parametrize("seed", range(10))
def test_long_tails_and_two_digit_results_raise_no_question(seed):
    rng = np.random.default_rng(seed)
    frame = CLEAN.drop(columns=DATES).assign(
        Months=rng.lognormal(2, 1, len(CLEAN)).round(1),
        CRP=[float(f"{value:.2g}") for value in rng.lognormal(2.3, 1.2, len(CLEAN))],
    )
    assert len(cl.read_cohort(frame, **USUAL, covariates="CRP")) == len(CLEAN)


def test_a_mistyped_year():
    frame = spoilt("Dx", [0], lambda date: f"2002{date[4:]}")
    with pytest.raises(cl.InputError, match=r"many years before.*row 0 "):
        cl.read_cohort(frame, start="Dx", end="End", event="Died")


TWO_ENDS = {"start": "Dx", "end": ["Death", "End"]}


def with_deaths():
    return CLEAN.assign(Death=CLEAN.End.where(CLEAN.Died == 1, ""))


@pytest.mark.parametrize(("status", "trust"), [({}, "dates"), ({"event": "Died"}, "status")])
def test_a_patient_who_was_seen_after_death(status, trust):
    frame = with_deaths()
    right = cl.read_cohort(frame, **TWO_ENDS, **status).time.tolist()
    frame.loc[0, "End"] = "2024-01-01"
    with pytest.raises(cl.InputError, match=rf"after they died: row 0 .*{trust}"):
        cl.read_cohort(frame, **TWO_ENDS, **status)
    assert cl.read_cohort(frame, **TWO_ENDS, **status, trust=trust).time.tolist() == right
    # After a relapse, most patients are seen again.
    frame.loc[frame.Died == 1, "End"] = "2024-01-01"
    assert cl.read_cohort(frame, **TWO_ENDS, **status).time.tolist() == right


@pytest.mark.parametrize("word", ["NK", "not recorded", "TBC"])
def test_an_unknown_date_of_death_is_not_survival(word):
    frame = with_deaths()
    frame.loc[1, "Death"] = "Not applicable"
    assert cl.read_cohort(frame, **TWO_ENDS).n_events == CLEAN.Died.sum()
    frame.loc[0, "Death"] = word
    with pytest.raises(cl.InputError, match=r"missing values: row 0 "):
        cl.read_cohort(frame, **TWO_ENDS)


def test_rows_that_are_crossed_out():
    def cross_out(book):
        for cell in [*book["Data"][3], book["Data"]["A5"], book["Data"]["C7"]]:
            cell.font = Font(strike=True)

    content = workbook(cross_out, Data=[list(CLEAN), *CLEAN.to_numpy().tolist()])
    with pytest.raises(cl.InputError, match="crossed out: rows 3, 5\\."):
        cl.read_cohort(content, **USUAL)
    assert cl.read_cohort(content, **USUAL, hidden_rows="exclude").time.tolist() == CLEAN.Months.drop([1, 3]).tolist()


def test_crossed_out_rows_are_counted_apart_from_filtered_ones():
    def mark(book):
        book["Data"]["A5"].font = Font(strike=True)
        book["Data"].row_dimensions[7].hidden = book["Data"].row_dimensions[8].hidden = True

    with pytest.raises(cl.InputError, match="filtered out: rows 7, 8.*crossed out: row 5.*clear the filter"):
        cl.read_cohort(workbook(mark, Data=[list(CLEAN), *CLEAN.to_numpy().tolist()]), **USUAL)


def test_an_id_that_is_typed_with_a_space_is_the_same_id():
    again = CLEAN[:1].assign(MRN=CLEAN.MRN[0].replace("H", "H "))
    frame = pd.concat([CLEAN[:50], again, CLEAN[50:]], ignore_index=True)
    with pytest.raises(cl.InputError, match="161 rows hold 160 patients"):
        cl.read_cohort(frame, **USUAL)


@pytest.mark.parametrize("ends", [{"time": "Months"}, {"start": "Dx", "end": "End"}])
def test_survivors_with_no_follow_up(ends):
    def unfollowed(rows):
        return CLEAN.assign(Months=CLEAN.Months.mask(rows, 0), End=CLEAN.End.mask(rows, CLEAN.Dx))

    with pytest.raises(cl.InputError, match="no follow-up at all"):
        cl.read_cohort(unfollowed(CLEAN.Died == 0), **ends, event="Died")
    assert len(cl.read_cohort(unfollowed(CLEAN.index < 20), **ends, event="Died")) == len(CLEAN)
