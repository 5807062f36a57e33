"""Key press to new pixels in real JupyterLab."""

import statistics
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import Page

from benchmarks.baseline import BASELINE
from benchmarks.relay import delayed
from benchmarks.timing import duration, heading, row, speed_up
from tools.lab import Lab, command, serve

CELLS = {
    "interact with lifelines": BASELINE,
    "horizon": "import course_lib as cl\ncl.explore.horizon()",
    "prevalence": "import course_lib as cl\ncl.explore.prevalence()",
}
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
SLIDER = ".jp-OutputArea :is(.noUi-handle, input[type=range])"
# The clock starts at the key's own time stamp, and stops once a frame with the new image has been painted.
WATCH = """() => {
    window.pressed = 0; window.painted = [];
    document.addEventListener('keydown', event => { window.pressed = event.timeStamp; }, true);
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


def _compare(lab: Lab, link: str) -> None:
    with ExitStack() as stack:
        pages = {}
        for number, name in enumerate(CELLS):
            pages[name] = page = stack.enter_context(lab.open(f"{number}.ipynb", height=1100))
            command(page, "notebook:run-all-cells")
            page.locator(SLIDER).first.focus()
            page.wait_for_timeout(1500)  # Frames come ahead while a reader's finger finds the key.
            page.evaluate(WATCH)
        presses: dict[str, list[float]] = {name: [] for name in pages}
        for turn in range(40):
            for name, page in pages.items():
                presses[name].append(_press(page, "ArrowRight" if turn % 20 < 10 else "ArrowLeft"))
    baseline = statistics.median(presses.pop("interact with lifelines"))
    for name, times in presses.items():
        median = statistics.median(times)
        row(link, name, duration(median), duration(max(times)), duration(baseline), speed_up(median, baseline, 10))


def main(seed: int) -> None:
    heading("Key press to pixels in JupyterLab", "Link", "Figure", "Median", "Slowest", "`interact`", "Speed-up")
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder)) as lab:
        for number, code in enumerate(CELLS.values()):
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=KERNEL)
            nbformat.write(notebook, Path(folder, f"{number}.ipynb"))
        _compare(lab, "Same machine")
        with delayed(int(lab.address.rpartition(":")[2]), round_trip=0.1) as port:
            _compare(replace(lab, address=f"http://127.0.0.1:{port}"), "100 ms round trip")
        print(f"\nThe JupyterLab server's memory: {psutil.Process(lab.process_id).memory_info().rss / 1e6:.0f} MB.")
