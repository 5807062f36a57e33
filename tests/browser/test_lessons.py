"""Each lesson in real JupyterLab: as a page, and as slides."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools import lessons
from tools.lab import command, run_all

SLIDE = """() => {
    const shown = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
    const inside = selector => shown.flatMap(cell => [...cell.querySelectorAll(selector)]);
    const parts = [...shown, ...inside('table, pre, img, .cm-content, mjx-container')];
    const boxes = parts.map(part => part.getBoundingClientRect()).filter(box => box.height);
    const scrolling = inside('.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown')
        .filter(part => part.scrollWidth > part.clientWidth + 2);
    const panel = document.querySelector('.jp-Deck .jp-WindowedPanel-outer');
    return {
        text: shown.map(cell => cell.innerText + (cell.querySelector('img')?.alt ?? '')).join(' ').trim(),
        top: Math.min(...boxes.map(box => box.top)),
        bottom: Math.max(...boxes.map(box => box.bottom)),
        right: Math.max(...boxes.map(box => box.right)),
        scrolls: scrolling.length + (panel.scrollHeight > panel.clientHeight + 2),
    };
}"""


@pytest.fixture(scope="module", params=lessons.sources(), ids=lambda path: path.stem)
def lesson(request, lab):
    with lab.open(f"notebooks/{request.param.stem}.ipynb") as page:
        run_all(page)
        yield page, lessons.draft(request.param)


def nudge(page, figure):
    """Change a figure's first control from the keyboard, and wait for other pixels."""
    picture = figure.locator(".course-picture")
    before, control = picture.screenshot(), figure.locator(".noUi-handle, select, input[type=text]").first
    caption = figure.locator(".course-caption")
    said = caption.text_content()
    kind = control.evaluate("control => control.tagName")
    if kind == "DIV":
        at_top = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
        control.press("ArrowLeft" if at_top else "ArrowRight")
    elif kind == "SELECT":
        control.press("ArrowDown")
    else:
        control.press("End")
        control.press_sequentially(" 50")
    expect(caption).not_to_have_text(said, timeout=15_000)
    assert picture.screenshot() != before


def figures(page, within=".jp-Cell"):
    return page.locator(f"{within} .course-live:has(.course-picture)").all()


def test_it_runs_and_every_figure_answers(lesson):
    page, draft = lesson
    assert page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    calls = [cell for cell in draft.cells if cell.cell_type == "code" and "cl.explore." in cell.source]
    expect(page.locator(".course-live")).to_have_count(sum("explore.curves" not in cell.source for cell in calls))
    expect(page.locator(".course-live:not([data-keys])")).to_have_count(0)
    for figure in figures(page):
        nudge(page, figure)
    question = page.locator(".course-live:has(.widget-radio-box)").last
    question.locator("input").first.press("ArrowDown")
    expect(question.locator(".course-reply")).to_be_visible(timeout=15_000)


@pytest.mark.parametrize("theme", ["JupyterLab Dark", "JupyterLab Light"])
def test_axe_finds_nothing_serious(lesson, theme):
    page, _ = lesson
    command(page, "apputils:change-theme", theme=theme)
    page.wait_for_selector(f'body[data-jp-theme-name="{theme}"]', state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    # Our content is the text and the outputs. The code editor and its colours are JupyterLab's.
    ours = {
        "include": [[".jp-RenderedMarkdown"], [".jp-OutputArea-output"]],
        "exclude": [["pre code"], [".jp-InternalAnchorLink"]],
    }
    found = Axe().run(page, context=ours).response["violations"]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")] == []
    assert page.locator(".course-picture svg[role=img][aria-label]").count() == len(figures(page))


def test_every_slide_fits_and_its_figure_answers(lesson):
    page, draft = lesson
    count = sum(cell.metadata.slideshow.slide_type != "skip" for cell in draft.cells)
    page.locator(".jp-Notebook h1").first.click()
    command(page, "deck:start")
    page.wait_for_selector("body[data-jp-deck-mode='presenting']", state="attached")
    faults, seen = [], []
    for _ in range(count):
        page.wait_for_timeout(300)
        for figure in figures(page, ".jp-deck-mod-visible"):
            nudge(page, figure)
        page.evaluate("document.querySelectorAll('.jp-RenderedMarkdown details').forEach(fold => fold.open = true)")
        slide = page.evaluate(SLIDE)
        seen.append(slide["text"])
        if not slide["text"] or slide["top"] < 0 or slide["bottom"] > 720 or slide["right"] > 1280 or slide["scrolls"]:
            faults.append({**slide, "text": slide["text"][:50]})
        page.keyboard.press("Escape")  # hands the keys back from a control
        page.keyboard.press("PageDown")
    command(page, "deck:stop")
    assert faults == []
    assert len(set(seen)) == count
