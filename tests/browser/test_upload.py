import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_lib.data.example import wilms_sheet
from tools.lab import command, run_all

LESSON = "notebooks/11_your_own_data.ipynb"
CHOICES = {
    "Follow-up": "Months",
    "Unit": "months",
    "Status": "Status",
    "Event values": "Relapsed (571)",
    "Risk group": "Histology",
    "Low-risk labels": "$a$ <b>b</b> (909)",
}


@pytest.fixture
def page(lab):
    with lab.open(LESSON) as page:
        run_all(page)
        yield page


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.locator(".course-form .widget-upload").click()
    chooser.value.set_files(path)


def serious(page, part=None):
    return [v["id"] for v in Axe().run(page, part).response["violations"] if v["impact"] in ("serious", "critical")]


def test_from_upload_to_download(lab, page, tmp_path):
    sheet = wilms_sheet().assign(Child="Secretname").replace("Favourable", "$a$ <b>b</b>")
    sheet.to_excel(tmp_path / "ward.xlsx", index=False, startrow=2)
    form = page.locator(".course-form")
    expect(form).to_contain_text("Public Binder is no place for patient data")
    expect(form).to_contain_text("up to 10 MB")

    upload(page, tmp_path / "ward.xlsx")
    for field, choice in CHOICES.items():
        form.get_by_label(field, exact=True).select_option(label=choice)
    form.get_by_label("Horizons").fill("60")
    form.get_by_label("Population survival").fill("60=0.8529")
    form.get_by_role("button", name="Make the report").click()
    with page.expect_download() as download:
        form.get_by_role("link", name="Download the report").click()
    download.value.save_as(tmp_path / "report.html")
    expect(form.locator(".course-report")).to_contain_text("group is '$a$ <b>b</b>'")
    assert serious(page, ".course-form") == []

    command(page, "docmanager:save")
    saved = (lab.folder / LESSON).read_text(encoding="utf-8")
    assert "widget-view" in saved, "This must be the notebook as just saved, with its live form."
    assert not any(trace in saved for trace in ["Secretname", "ward.xlsx", "$a$", "widget-state"])
    assert not list(lab.folder.rglob("ward*"))

    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_role("row").filter(has_text="0.197")).to_contain_text("0.593 (0.520 to 0.663)")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True, True]
    assert serious(page) == []


def test_a_large_file_is_refused_and_the_form_goes_on(page, tmp_path):
    form = page.locator(".course-form")
    (tmp_path / "large.csv").write_bytes(b"t,e\n" + b"1,1\n" * 3_000_000)
    upload(page, tmp_path / "large.csv")
    expect(form.get_by_role("alert")).to_contain_text("over 10 MB")

    (tmp_path / "fits.csv").write_bytes(b"t,e\n" + b"1,1\n" * 2_499_999)
    upload(page, tmp_path / "fits.csv")
    form.get_by_label("Status", exact=True).select_option(label="e")
    expect(form.get_by_label("Event values")).to_contain_text("2,499,999", timeout=60_000)
    expect(form).not_to_contain_text("was not uploaded")
