import base64
import datetime as dt
import re

import pandas as pd
import pytest

import course_lib as cl
from course_lib.explore.live import widgets_in
from course_lib.explore.upload import EXAMPLE

WILMS = {
    "time": "Months",
    "unit": "months",
    "event": "Status",
    "event_value": ["Relapsed"],
    "group": "Histology",
    "reference": ["Favourable"],
    "horizons": "36, 60",
    "population_survival": "60 = 85.29 %",
}


@pytest.fixture
def form(tmp_path):
    form = cl.explore.report_form(tmp_path)
    yield form
    form.close()


def upload(form, text, name="mine.csv"):
    content = text.encode() if isinstance(text, str) else text
    details = {"name": name, "type": "", "size": len(content), "last_modified": dt.datetime.now(dt.UTC)}
    form.upload.value = [details | {"content": memoryview(content)}]


def make(form, **values):
    for name, value in values.items():
        form.fields[name].value = value
    form.make.click()


def shown(form, name):
    return form.fields[name].layout.display != "none"


def estimates(form, measure):
    return form.report.table.query("measure == @measure").estimate.tolist()


def test_the_example_gives_its_report_and_downloads(form):
    form.file.value = EXAMPLE
    make(form, **WILMS)
    assert estimates(form, "adjusted_survival") == pytest.approx([0.8889, 0.5933], abs=1e-4)
    assert "At 36 months" in form.result.value
    page, table, figure = map(base64.b64decode, re.findall(r'base64,([^"]+)', form.downloads.value))
    assert page == form.report.html().encode()
    assert table.startswith(b"measure,") and figure.startswith(b"\x89PNG")


def test_a_change_withdraws_the_report(form):
    form.file.value = EXAMPLE
    make(form, **WILMS)
    form.fields["horizons"].value = "12"
    assert (form.report, form.result.value, form.downloads.value) == (None, "", "")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"time": ""}, "Choose a column for “Follow-up”"),
        ({"event_value": []}, "marks the event, with “Event values”."),
        ({"reference": []}, "Name it with “Low-risk labels”."),
        ({"population_survival": "60=85"}, "“Population survival” is 85"),
        ({"population_high_risk_share": "few"}, "“Population high-risk share” needs a number"),
        ({"horizons": "36,60"}, "In “Horizons”, the comma"),
    ],
)
def test_messages_name_the_field(form, change, message):
    form.file.value = EXAMPLE
    make(form, **WILMS | change)
    assert message in form.message.value
    assert form.report is None


def test_no_widget_holds_the_uploaded_rows(form):
    upload(form, "Name,t,e\nSecretname,1.5,1\nOthername,2,0\n")
    make(form, time="t", event="e", horizons="1.5")
    assert estimates(form, "kaplan_meier") == [0.5]
    assert form.upload.value == ()
    assert "Secretname" not in repr([widget.get_state() for widget in widgets_in(form.widget)] + [form.still()])


def test_uploading_the_same_name_again_reads_the_new_file(form):
    upload(form, "t,e\n1,1\n")
    upload(form, "t,e\n1,1\n2,0\n")
    make(form, time="t", event="e")
    assert estimates(form, "patients") == [2]


def test_files_in_the_folder_and_their_sheets(form, tmp_path):
    with pd.ExcelWriter(tmp_path / "study.xlsx") as book:
        pd.DataFrame({"Notes": ["none"]}).to_excel(book, sheet_name="About", index=False)
        pd.DataFrame({"t": [1, 2], "e": [1, 0]}).to_excel(book, sheet_name="First", index=False, startrow=2)
        pd.DataFrame({"t": [1, 2, 3], "e": [1, 0, 1]}).to_excel(book, sheet_name="Second", index=False)
    (tmp_path / "~$study.xlsx").touch()
    (tmp_path / "lesson.ipynb").touch()
    form.refresh.click()
    assert [name for _, name in form.file.options] == ["", "study.xlsx", EXAMPLE]
    form.file.value = "study.xlsx"
    assert shown(form, "sheet") and form.fields["sheet"].value == "First"
    make(form, sheet="Second", time="t", event="e")
    assert estimates(form, "patients") == [3]


def test_the_order_of_dates_is_asked_for_each_file(form):
    upload(form, "In,Out,e\n01/02/2024,01/03/2024,1\n")
    form.fields["time"].label = "From two dates…"
    assert shown(form, "start") and not shown(form, "date_order")
    make(form, start="In", end="Out", event="e")
    assert "“Date order”" in form.message.value and shown(form, "date_order")
    make(form, date_order="day-first")
    assert estimates(form, "median_survival") == [29]
    upload(form, "In,Out,e\n01/02/2024,01/03/2024,1\n", "other.csv")
    assert form.fields["date_order"].label == "Choose…"


def test_a_third_status_must_be_placed(form):
    upload(form, "t,e\n1,Dead\n2,Alive\n3,Alive\n4,Lost\n")
    make(form, time="t", event="e", event_value=["Dead"])
    assert "row 5" in form.message.value and shown(form, "censored_value")
    make(form, censored_value=["Alive", "Lost"])
    assert estimates(form, "events") == [1]


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", "t,<b>e</b>\n1,\n2,1\n"])
def test_a_bad_file_gets_a_message_and_the_form_goes_on(form, content):
    upload(form, content)
    if isinstance(content, str):
        form.fields["event"].value = "<b>e</b>"
    assert 'role="alert"' in form.message.value and "<b>" not in form.message.value
    form.file.value = EXAMPLE
    make(form, **WILMS)
    assert estimates(form, "patients") == [909, 245]
