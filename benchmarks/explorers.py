"""Each explorer in a real kernel: from a control's new value until the frame has been sent."""

import statistics

from benchmarks.baseline import BASELINE
from benchmarks.kernel import Kernel, kernel
from benchmarks.timing import duration, heading, row, speed_up
from course_lib.explore import EXPLORERS

MOVE = """
import random, time
import ipywidgets as w

def move(control):
    "Set a control to another value, chosen at random, and return the seconds that took."
    if isinstance(control, w.Text):
        values = [" ".join(f"{random.randint(1, 99)}{random.choice(['', '+'])}" for _ in range(12))]
    elif isinstance(control, w.Checkbox):
        values = [False, True]
    elif hasattr(control, "options"):
        values = [value for _, value in control.options]
    else:
        values = [control.min + i * control.step for i in range(round((control.max - control.min) / control.step))]
    value = random.choice([value for value in values if value != control.value])
    start = time.perf_counter()
    control.value = value
    return time.perf_counter() - start

def move_any(explorer):
    return move(random.choice(list(explorer.controls.values())))
"""


def _seconds(session: Kernel, code: str) -> float:
    return float(session.run(f"print({code})").split()[-1])


def _memory(seed: int) -> None:
    heading("The kernel's memory, in MB", "Doing", "After a first batch", "After a second", "After a third")
    with kernel() as session:
        session.run(f"{MOVE}\nrandom.seed({seed})\nimport course_lib as cl\nexplorer = cl.explore.horizon()")
        for name, code, times in [
            ("1,000 slider moves", "for _ in range(100): move_any(explorer)", 10),
            ("Running a figure's cell 50 times", "cl.explore.horizon()", 50),
        ]:
            sizes = []
            for _ in range(3):
                for _ in range(times):
                    session.run(code)
                sizes.append(f"{session.megabytes():.0f}")
            row(name, *sizes)


def main(seed: int) -> None:
    heading(
        "Each explorer, in the kernel",
        "Explorer",
        "To make and show",
        "Median move",
        "Slowest move",
        "Speed-up of the median",
    )
    ratios, baselines = {}, []
    with kernel() as session:
        session.run(f"{BASELINE}\n{MOVE}\nrandom.seed({seed})")
        for name in (name for names in EXPLORERS.values() for name in names):
            session.run(f"start = time.perf_counter(); explorer = cl.explore.{name}(); display(explorer)")
            made, ours, theirs = _seconds(session, "time.perf_counter() - start"), [], []
            for _ in range(5):
                theirs.append(_seconds(session, "move(slider)"))
                ours += [_seconds(session, "move_any(explorer)") for _ in range(8)]
            median, baseline = statistics.median(ours), statistics.median(theirs)
            ratios[name] = baseline / median
            baselines.append(baseline)
            row(name, duration(made), duration(median), duration(max(ours)), speed_up(median, baseline, 5))
    print(f"\n`interact` with lifelines: {duration(statistics.median(baselines))}.", end=" ")
    print(
        f"Median explorer: {speed_up(1, statistics.median(ratios.values()), 10)}. Slowest: "
        f"{speed_up(1, min(ratios.values()), 5)}."
    )
    _memory(seed)
