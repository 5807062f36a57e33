"""Run All on each lesson, in a fresh kernel."""

import tempfile
import time

from benchmarks.kernel import kernel
from benchmarks.timing import duration, heading, row
from tools.build import drafts


def main(seed: int) -> None:
    heading("Run All", "Lesson", "Time, with the kernel's start", "Kernel's memory")
    for path, draft in drafts("jupyter", "notebooks/").items():
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder, kernel(folder) as session:
            for cell in draft.cells:
                if cell.cell_type == "code":
                    session.run(cell.source)
            seconds, size = time.perf_counter() - start, session.megabytes()
        row(path.stem, duration(seconds) + " **miss**" * (seconds >= 5), f"{size:.0f} MB" + " **miss**" * (size >= 300))
