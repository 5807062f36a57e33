import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import course_lib as cl
from tools.lab import command, run_all


@pytest.fixture
def notebook(lab, request):
    """A copy of the second exercise notebook that one test may write in."""
    name = f"exercises/{request.node.originalname}.ipynb"
    shutil.copy(lab.folder / "exercises" / "02_kaplan_meier_by_hand.ipynb", lab.folder / name)
    return name


def cell_of(page, task):
    return page.locator(".jp-CodeCell", has_text=f'check("{task}"')


def answer(page, task, code):
    cell = cell_of(page, task)
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Shift+Enter")
    return cell.locator(".jp-OutputArea")


def serious(page, selector=None):
    found = Axe().run(page, context=selector).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


def test_working_an_exercise(lab, notebook):
    with lab.open(notebook) as page:
        run_all(page)
        output = cell_of(page, "2.3").locator(".jp-OutputArea")
        expect(output).to_contain_text("not answered yet")
        expect(output.get_by_text("Hint 2 of 2")).to_be_hidden()
        output.get_by_text("Hint 1 of 2").press("Enter")
        expect(output.get_by_text("Hint 2 of 2")).to_be_visible()

        output = answer(page, "2.3", 'check("2.3", {2: "75%", 6: "0,6", 8: "2/5", 11: "0.2"})')
        expect(output).to_contain_text(re.compile("t = 8.*removed before that event"))
        output = answer(page, "2.7", 'def at_risk(time, t):\n    return tme\ncheck("2.7", at_risk)')
        expect(output).to_contain_text(re.compile("NameError.*return tme"))
        output = answer(page, "2.3", 'check("2.3", {2: "75%", 6: "0,6", 8: "9/20", 11: "0.23"})')
        expect(output).to_contain_text("Right, in every row")
        assert serious(page, ".jp-RenderedHTML") == []
        command(page, "notebook:clear-all-cell-outputs")
        command(page, "docmanager:save")

    with lab.open(notebook) as page:
        run_all(page)
        expect(cell_of(page, "2.3")).to_contain_text("Right, in every row")
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def test_the_practice_widget(lab, notebook):
    steps = cl.practice.problem("kaplan_meier", 1).working.rows
    with lab.open(notebook) as page:
        run_all(page)
        dealer = page.locator(".course-live")
        for time, *_, survival in steps:
            dealer.get_by_label(f"Ŝ({time})").fill(f"{1 - float(survival):.2f}")
        dealer.get_by_role("button", name="Check").click()
        expect(dealer.get_by_role("status")).to_contain_text("This is the risk")
        for time, *_, survival in steps:
            dealer.get_by_label(f"Ŝ({time})").fill(survival)
        dealer.get_by_role("button", name="Check").press("Enter")
        expect(dealer.get_by_role("status")).to_contain_text("Right")
        dealer.get_by_label("Kind of problem").select_option("Prevalence")
        expect(dealer.get_by_label("PPV")).to_have_value("")
        assert serious(page, ".course-live") == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", ["all-sheets.html", "key.html"])
def test_each_sheet_prints_on_one_page(lab, name, paper):
    page = lab.browser.new_page()
    page.set_content(cl.practice.worksheets(30, seed=1)[name])
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 30
    assert serious(page) == []
    page.close()
