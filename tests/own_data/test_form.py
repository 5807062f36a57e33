"""The report form, through the requests that its page sends. tests/report/test_three_ways.py has its numbers."""

import base64
import re

import pandas as pd
import pytest

import course_lib as cl
from course_lib.cli import main
from course_lib.own_data.form.field import option_of
from course_lib.own_data.form.fields import DATES
from course_lib.own_data.report.settings import ALL_OPTIONS
from tests.own_data.report.driving import download, fill, make, upload
from tests.own_data.spoiling import CLEAN

WILMS = {
    "file": "Example: Wilms tumour",
    "time": "Months",
    "unit": "months",
    "event": "Status",
    "event_value": "Relapsed",
    "group": "Histology",
    "reference": "Favourable",
    "horizons": "36, 60",
    "population_survival:60": "85.29 %",
}
SMALL = {"time": "t", "unit": "months", "event": "died", "horizons": "2"}


@pytest.fixture
def form(tmp_path):
    return cl.explore.report_form(tmp_path)


def estimates(form, measure):
    return form.report.table.query("measure == @measure").estimate.tolist()


def in_view(form):
    """The fields that are not folded away."""
    unfolded = re.sub(r"<details>.*?</details>", "", form.html(), flags=re.DOTALL)
    return list(dict.fromkeys(re.findall(r' name="([^"]+)"', unfolded)))


def has_report(html):
    return 'class="course-report' in html or "download:" in html


def test_it_is_short_and_every_option_is_in_it(form):
    assert in_view(form) == ["file", "upload"]
    fill(form, WILMS)
    assert in_view(form)[2:-1] == ["time", "unit", "event", "event_value", "group", "reference", "horizons", "sampling"]
    assert "Given: Population survival at 60 months" in form.html()
    fill(form, {"time": DATES})
    assert set(ALL_OPTIONS) - set(map(option_of, form.controls)) == {
        "sheet",
        "categorical",
        "numeric",
        "known",
        "synonyms",
    }


def test_the_report_and_its_downloads(form):
    assert has_report(make(form, **WILMS))
    assert estimates(form, "adjusted_survival") == pytest.approx([0.8889, 0.5933], abs=1e-4)
    assert has_report(fill(form, {"figure": "Rate at 60", "format": "TIFF, 300 dpi"}))
    names, contents = zip(*(download(form, what) for what in ("report", "table", "figure")), strict=True)
    assert [re.sub(r"\d{8}-\d{6}", "*", name) for name in names] == [
        f"Wilms-tumour-{end}" for end in ("report-*.html", "table-*.csv", "rate-60-*.tiff")
    ]
    assert [content[:3] for content in contents] == [b"<!d", b"mea", b"II*"]


@pytest.mark.parametrize("change", [{"horizons": "12"}, {"title": "x"}, {"file": "Example: MGUS"}, {"file": "Choose…"}])
def test_a_change_withdraws_the_report(form, change):
    make(form, **WILMS)
    assert not has_report(fill(form, change)) and not form.message
    assert "download" not in form.answer({"action": "download:report"})


def test_another_horizon_drops_no_answer(form):
    make(form, **WILMS)
    make(form, horizons="36")
    assert "is given at 60 months, which is not a horizon" in form.message and "population_survival:60" in in_view(form)
    make(form, horizons="60")
    assert estimates(form, "adjusted_survival") == pytest.approx([0.8889, 0.5933], abs=1e-4)
    make(form, horizons="36", **{"population_survival:60": ""})
    assert estimates(form, "adjusted_survival") == [] and "population_survival:60" not in form.controls
    make(form, horizons="60", **{"population_survival:60": "0.85"}, group="None: one curve")
    assert "two or more risk groups" in form.message


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"time": "Choose…"}, "Choose a column for “Follow-up”"),
        ({"time": DATES}, "Choose a column for “Start date”"),
        ({"event_value": []}, "marks the event, with “Event values”."),
        ({"population_survival:60": "85"}, "“Population survival” is 85"),
        ({"population_high_risk_share": "few"}, "“Population high-risk proportion” needs a number"),
        ({"horizons": "36,60"}, "The comma in '36,60'"),
        ({"horizons": "5 years"}, "“Horizons” needs a number"),
        ({"where:1": "Histology"}, "Tick the values"),
        ({"group": "Child"}, "more than 100 different values"),
    ],
)
def test_messages_name_the_field(form, change, message):
    fill(form, WILMS)
    assert not has_report(make(form, **change))
    assert message in form.message


def test_a_mended_file_is_read_again(form, tmp_path):
    (path := tmp_path / "ward.csv").write_text("t,died\n1,1\n2,\n3,0\n")
    form.answer({"action": "refresh"})
    make(form, file="ward.csv", **SMALL, event_value=1)
    assert "row 3" in form.message and "missing" in in_view(form)
    path.write_text("t,died\n1,1\n2,1\n3,0\n")
    form.answer({"action": "refresh"})
    assert not form.message and form.controls["event_value"].value == ["1 (2)"]
    make(form)
    assert estimates(form, "kaplan_meier") == pytest.approx([1 / 3])

    path.write_text("t,died\n1,1\n2,1\n3,0\n4,0\n")
    assert not has_report(make(form)) and "has changed" in form.notice
    make(form)
    assert estimates(form, "kaplan_meier") == [0.5]
    path.unlink()
    assert not has_report(make(form)) and in_view(form) == ["file", "upload"]


@pytest.mark.parametrize("second", [b"t,died\n5,1\n", b"", b"%PDF-1.4", b"PK\x03\x04 cut short", None])
def test_nothing_stays_of_the_first_file(form, second):
    upload(form, "t,died\n1,1\n3,0\n", "first.csv")
    assert has_report(make(form, **SMALL))
    html = form.answer({"action": "refused_upload"})["html"] if second is None else upload(form, second, "second.csv")
    assert not has_report(html) and not any(map(form.fields.answer, SMALL))
    assert bool(form.message) != (second == b"t,died\n5,1\n")
    assert has_report(make(form, **WILMS))


def test_the_same_file_opened_again_keeps_its_answers_but_not_its_spelling(form):
    dates = {"time": DATES, "start": "In", "end": "Out", "event": "died"}
    upload(form, "In,Out,died\n01/02/2024,01/03/2024,1\n")
    make(form, **dates)
    assert "“Date order”" in form.message and "date_order" in in_view(form)
    make(form, date_order="day-first", unit="days")
    assert estimates(form, "median_survival") == [29]
    upload(form, "In,Out,died\n02/01/2024,03/01/2024,1\n")
    assert form.fields.answer("unit") == "days" and not form.fields.answer("date_order")
    upload(form, "Months,died\n3,1\n")
    assert not form.fields.answer("unit")


def test_sheets_and_a_header_above_a_patient_with_notes(form, tmp_path):
    with pd.ExcelWriter(tmp_path / "study.xlsx") as book:
        pd.DataFrame({"Notes": ["none"]}).to_excel(book, sheet_name="About", index=False)
        rows = [["t", "died"], [1, 1], [2, 0, "moved", "ask Dr Lee"], [3, 1]]
        pd.DataFrame(dict(enumerate(row)) for row in rows).to_excel(
            book, sheet_name="First", index=False, header=False, startrow=2
        )
        pd.DataFrame({"t": [1, 2, 3, 4], "died": [1, 0, 1, 1]}).to_excel(book, sheet_name="Second", index=False)
    (tmp_path / "~$study.xlsx").touch()
    form.answer({"open": True})
    assert [name for name in form.controls["file"].options if "." in name] == ["study.xlsx"]
    make(form, file="study.xlsx", sheet="First", **SMALL)
    assert estimates(form, "patients") == [3]
    make(form, sheet="Second")
    assert estimates(form, "patients") == [4]


def test_a_third_status_is_asked_about(form):
    fill(form, {"file": "Example: MGUS", "time": "Months", "event": "Status", "event_value": "Progressed"})
    assert {"censored_value", "competing_value"} <= set(in_view(form))
    assert not has_report(make(form, horizons="240")) and "“Competing events”" in form.message
    make(form, competing_value="Died")
    assert estimates(form, "cumulative_incidence") == pytest.approx([0.0998], abs=5e-5)


def test_groups_in_no_known_order_are_put_in_one_by_ticking(form):
    upload(form, "t,died,g\n1,1,A\n2,1,A\n1,1,M\n3,0,M\n3,1,Z\n4,0,Z\n")
    fill(form, SMALL | {"group": "g"})
    assert "order" in in_view(form)
    assert "Z &lt; M &lt; A" in make(form, order=["Z", "M", "A"])
    assert estimates(form, "sensitivity") == pytest.approx([1, 2 / 3])


def test_a_wrong_encoding_can_be_mended_and_a_files_text_stays_text(form):
    upload(form, "t,died,<b>g</b>\n1,1,Łódź\n3,0,<b>x</b>\n".encode("cp1250"), "<b>.csv")
    fill(form, SMALL | {"group": "<b>g</b>", "encoding": "cp12"})
    assert form.message and "encoding" in form.controls
    html = make(form, encoding="cp1250", horizons="1")
    assert has_report(html) and "Łódź" in html and "<b>" not in html


MESSY = "t,died,g,Age,Site\n" + "".join(
    f"{n + 1},{n % 3 > 0:d},{['b', 'a', 'Unknown', 'c', 'a'][n % 5]},{999 if n < 2 else 40 + n * 7 % 41},{n % 4 + 1}\n"
    for n in range(60)
)
ANSWERS = {
    **SMALL,
    "horizons": "20",
    "group": "g",
    "order": ["c", "b", "a"],
    "covariates": ["Age", "Site"],
    "missing": "exclude",
    "unknown:Age": [999],
    "kind:Site": "Categories: a hazard ratio for each",
    "categorical:Site": "3",
    "rename:c": "Control",
    "annotate": True,
}


def test_the_sheet_and_each_column_are_shown_as_understood(form):
    assert "<td>999</td>" in upload(form, MESSY)
    html = fill(form, SMALL | {"group": "g", "covariates": ["Age", "Site"]})
    for words in [
        "a (24), b (12), c (12).",
        "Rows with no value: 12.",
        "999 (2 rows)",
        "Is 999 a code",
        "or codes for",
    ]:
        assert words in html
    assert form.controls["order"].options == ["a (24)", "b (12)", "c (12)"] and "missing" in in_view(form)
    html = make(form, **ANSWERS)
    assert has_report(html) and 'own-asking"' not in html and "Site: 1 versus 3" in html
    assert form.report.table.query("measure == 'patients'").group.tolist() == ["Control", "b", "a"]
    assert not re.search(r"--[a-z]|[a-z]=", str(form.report))


def test_saved_settings_serve_the_form_and_the_command(form, tmp_path):
    upload(form, MESSY)
    make(form, **ANSWERS)
    settings = base64.b64decode(form.answer({"action": "save_settings"})["download"]["data"])
    again = cl.explore.report_form(tmp_path)
    upload(again, MESSY, "next year.csv")
    upload(again, settings, "settings.json", "settings")
    make(again)
    assert again.report.csv() == form.report.csv() and again.fields.typed() == form.fields.typed()

    (tmp_path / "data.csv").write_text(MESSY)
    (tmp_path / "settings.json").write_bytes(settings)
    flags = [str(tmp_path / "data.csv"), f"--settings={tmp_path / 'settings.json'}", f"--out={tmp_path / 'out.csv'}"]
    assert main(["report", *flags]) == 0
    assert (tmp_path / "out.csv").read_text() == form.report.csv()

    upload(again, MESSY.replace("Site", "Centre"), "other.csv")
    upload(again, settings, "settings.json", "settings")
    assert "do not fit this file" in again.message and "Covariates" in again.message
    for wrong in (b"t,died", b"[]", settings.replace(b'"months"', b"7")):
        upload(again, wrong, "settings.json", "settings")
        assert "settings" in again.message


def test_another_sheet_drops_no_answer(form, tmp_path):
    with pd.ExcelWriter(tmp_path / "study.xlsx") as book:
        pd.DataFrame({"t": [1, 2, 3, 4], "died": [1, 0, 1, 1]}).to_excel(book, sheet_name="Data", index=False)
        pd.DataFrame({"Notes": ["none"]}).to_excel(book, sheet_name="About", index=False)
    form.answer({"open": True})
    fill(form, {"file": "study.xlsx", "sheet": "Data", **SMALL, "event_value": 1, "last_row": "4"})
    before = form.fields.typed()
    fill(form, {"sheet": "About"})
    assert not form.fields.answer("last_row")
    fill(form, {"sheet": "Data"})
    assert form.fields.typed() == before


def test_no_sheet_is_chosen_for_the_user_if_several_hold_patients(form, tmp_path):
    with pd.ExcelWriter(tmp_path / "study.xlsx") as book:
        for name, time in (("York", "t"), ("Leeds", "months")):
            patients = {"n": [1, 2, 3, 4], time: [5, 2, 8, 4], "died": [1, 0, 1, 1]}
            pd.DataFrame(patients).to_excel(book, sheet_name=name, index=False)
    form.answer({"open": True})
    fill(form, {"file": "study.xlsx"})
    assert "all seem to hold patients" in make(form, **SMALL)
    fill(form, {"sheet": "Leeds"})
    assert (form.fields.answer("sheet"), form.fields.columns) == ("Leeds", ["n", "months", "died"])


def test_the_message_has_one_question_with_all_its_rows(form):
    frame = CLEAN.assign(Age=CLEAN.Age.mask(CLEAN.index < 7, 999), Sex=["M", "Male", "Male", "Female"] * 40)
    upload(form, frame.to_csv(index=False))
    html = make(form, time="Months", event="Died", covariates=["Age", "Sex"])
    assert "in 'Age' are 2, 3, 4, 5, 6, 7, 8." in form.message
    assert "Male" not in form.message and "written in more than one way" in html
