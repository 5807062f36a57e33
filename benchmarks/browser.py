"""Key press to new pixels in real JupyterLab."""

import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import Page

from benchmarks.baseline import BASELINE
from benchmarks.timing import duration, heading, row, speed_up
from tools.lab import run_all, serve
from tools.notebook import finish

CELLS = {
    "interact with lifelines": BASELINE,
    "a slider that only changes one word": """import ipywidgets as w
slider, word = w.IntSlider(50), w.HTML()
slider.observe(lambda change: setattr(word, "value", f"<svg><text y=20>{change.new}</text></svg>"), "value")
w.VBox([slider, word])""",
    "horizon": "import course_lib as cl\ncl.explore.horizon()",
    "prevalence": "import course_lib as cl\ncl.explore.prevalence()",
}
# The clock starts at the key's own time stamp, and stops once a frame with the new image has been painted.
WATCH = """() => {
    window.pressed = 0; window.painted = [];
    document.addEventListener('keydown', event => { window.pressed = event.timeStamp; }, true);
    document.addEventListener('pointermove', event => { window.pressed = event.timeStamp; }, true);
    const afterPaint = () => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => window.painted.push(performance.now());
        channel.port2.postMessage(0);
    });
    document.addEventListener('load', event => event.target.naturalWidth > 500 && afterPaint(), true);
    new MutationObserver(changes => {
        if (changes.some(change => [...change.addedNodes].some(node => node.nodeName === 'svg'))) afterPaint();
    }).observe(document.querySelector('.jp-OutputArea'), {childList: true, subtree: true});
}"""


def _settled(page: Page, wait: float) -> float:
    """Seconds from the last input to the last paint."""
    page.wait_for_timeout(wait)
    page.wait_for_function(
        f"window.painted.at(-1) > window.pressed && performance.now() - window.painted.at(-1) > {wait / 2}", polling=50
    )
    return page.evaluate("window.painted.at(-1) - window.pressed") / 1000


def _press(page: Page, key: str) -> float:
    page.keyboard.press(key)
    return _settled(page, 200)


def _drag(page: Page, direction: int) -> float:
    handle, track = page.locator(".noUi-handle").first.bounding_box(), page.locator(".noUi-base").first.bounding_box()
    assert handle and track
    y = handle["y"] + handle["height"] / 2
    page.mouse.move(handle["x"] + handle["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * (0.5 + 0.45 * direction), y, steps=15)
    page.mouse.up()
    return _settled(page, 1000)


def main(seed: int) -> None:
    heading("In JupyterLab", "Figure", "Key press to pixels", "Speed-up", "End of a fast drag to the last frame")
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder)) as lab, ExitStack() as stack:
        pages = {}
        for number, (name, code) in enumerate(CELLS.items()):
            nbformat.write(
                finish(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])),
                Path(folder, f"{number}.ipynb"),
            )
            pages[name] = page = stack.enter_context(lab.open(f"{number}.ipynb", height=1100))
            run_all(page)
            page.evaluate(WATCH)
            page.locator(".noUi-handle").first.focus()
        presses: dict[str, list[float]] = {name: [] for name in pages}
        for turn in range(40):
            for name, page in pages.items():
                presses[name].append(_press(page, "ArrowRight" if turn % 20 < 10 else "ArrowLeft"))
        baseline = statistics.median(presses["interact with lifelines"])
        for name, page in pages.items():
            median, drag = statistics.median(presses[name]), statistics.median(_drag(page, side) for side in (1, -1, 1))
            row(
                name,
                duration(median),
                "" if median == baseline else speed_up(median, baseline, None if "word" in name else 6),
                duration(drag),
            )
        print(f"\nThe JupyterLab server's memory: {psutil.Process(lab.process_id).memory_info().rss / 1e6:.0f} MB.")
