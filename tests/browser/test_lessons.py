"""Each lesson in real JupyterLab: as a page, and as slides."""

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools import lessons
from tools.lab import command, wait_until_live

FIGURE = ".course-live[data-kind=figure]"
# The cells in view by their places, as the browser has them, and how they sit on the screen.
SLIDE = """() => {
    const cells = jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.node);
    const shown = cells.filter(cell => cell.checkVisibility({visibilityProperty: true}));
    const inside = selector => shown.flatMap(cell => [...cell.querySelectorAll(selector)]);
    const parts = [...shown, ...inside('table, pre, img, svg, .cm-content, mjx-container')];
    const boxes = parts.map(part => part.getBoundingClientRect()).filter(box => box.height);
    const [left, top] = ['left', 'top'].map(side => Math.min(...boxes.map(box => box[side])));
    const [right, bottom] = ['right', 'bottom'].map(side => Math.max(...boxes.map(box => box[side])));
    const scrolling = inside('.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown')
        .filter(part => part.scrollWidth > part.clientWidth + 2);
    return {
        places: shown.map(cell => cells.indexOf(cell)),
        text: shown[0]?.innerText.slice(0, 40),
        fits: left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && !scrolling.length,
        width: (right - left) / innerWidth,
    };
}"""


@pytest.fixture(scope="module", params=lessons.sources(), ids=lambda path: path.stem)
def lesson(request, lab):
    name = f"notebooks/{request.param.stem}.ipynb"
    with lab.open(name) as page:
        wait_until_live(page)
        yield page, nbformat.read(lab.folder / name, 4)


def nudge(figure):
    """Change a figure's first control from the keyboard, and wait for another picture."""
    picture, control = figure.locator(".course-picture"), figure.locator("[name]").first
    before, kind = picture.inner_html(), control.evaluate("control => control.type")
    if kind == "text":
        control.press("End")
        control.press_sequentially(" 50")
    elif kind == "checkbox":
        control.press("Space")
    else:
        at_end = control.evaluate("it => it.value === (it.max ?? it.options[it.length - 1].value)")
        control.press("Home" if kind == "select-one" and at_end else "ArrowLeft" if at_end else "ArrowRight")
    expect(picture).not_to_have_js_property("innerHTML", before, timeout=15_000)


def steps(draft):
    """The places of the cells that each step of the show should have in view, from their tags."""
    found = []
    for place, cell in enumerate(draft.cells):
        if (kind := cell.metadata.slideshow.slide_type) != "skip":
            found.append([*(found[-1] if kind == "fragment" else []), place])
    return found


def present(page):
    if page.locator(".course-show").count():  # An earlier test failed in mid-show.
        page.get_by_title("End the show").click()
    page.locator(".jp-Notebook h1").first.click()
    page.get_by_text("Present", exact=True).click()


def test_it_opens_live_and_every_figure_answers(lesson):
    page, _ = lesson
    assert page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    stills = page.locator(".jp-OutputArea img").evaluate_all("images => images.map(image => image.alt)")
    assert page.locator(".jp-OutputArea details", has_text="controls moved").count() == 0, stills
    assert page.locator(".course-live").count() > 0
    for figure in page.locator(FIGURE).all():
        nudge(figure)


def test_axe_finds_nothing_serious(lesson):
    page, _ = lesson
    for theme in ["JupyterLab Dark", "JupyterLab Light"]:
        command(page, "apputils:change-theme", theme=theme)
        page.wait_for_selector(f'body[data-jp-theme-name="{theme}"]', state="attached")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        # Our content is the text and the outputs. The code editor and its colours are JupyterLab's.
        ours = {
            "include": [[".jp-RenderedMarkdown"], [".jp-OutputArea-output"]],
            "exclude": [["pre code"], [".jp-InternalAnchorLink"], [".course-picture svg"]],
        }
        found = Axe().run(page, context=ours).response["violations"]
        serious = [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]
        assert serious == [], theme


def test_each_key_reaches_every_slide_also_after_a_control(lesson):
    page, draft = lesson
    wanted = steps(draft)
    present(page)
    for forward, back in [("ArrowRight", "ArrowLeft"), ("Space", "Shift+Space"), ("PageDown", "PageUp")]:
        for key, route in [(forward, wanted), (back, wanted[::-1])]:
            reached = []
            for _ in route:
                reached.append(page.evaluate(SLIDE)["places"])
                for slider in page.locator("[data-course-slide=shown] input[type=range]").all()[:1]:
                    if key.startswith("Page"):
                        slider.press("ArrowLeft")
                    elif key == forward:
                        slider.click()
                        expect(slider).not_to_be_focused()
                    else:
                        slider.press("ArrowRight")
                        page.keyboard.press("Escape")
                page.keyboard.press(key)
            assert reached == route, key
    page.keyboard.press("Shift+Escape")
    assert len(page.evaluate(SLIDE)["places"]) > len(wanted)


@pytest.mark.parametrize("screen", [{"width": 1920, "height": 1080}, {"width": 1280, "height": 720}], ids=str)
def test_every_slide_fills_the_screen_and_fits_it(lesson, screen):
    page, draft = lesson
    page.set_viewport_size(screen)
    present(page)
    slides = []
    for _ in steps(draft):
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))")
        slides.append(page.evaluate(SLIDE))
        page.keyboard.press("PageDown")
    page.get_by_title("End the show").click()
    # A slide that is too tall is shrunk to fit. Below this width, its text is too small for a hall.
    assert [slide for slide in slides if not slide["fits"] or slide["width"] < 0.68] == []
