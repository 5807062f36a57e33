"""Every figure: the time to make it, and the time and size of its frames."""

import gzip
import json
import random
import statistics
import time

import course_lib as cl
from benchmarks.timing import duration, heading, row

MOVES = 30


def main(seed: int) -> None:
    heading("Each figure, in Python", "Figure", "To open", "Median frame", "Slowest frame", "Frame", "Gzipped")
    medians = []
    for name, make in cl.explore.all_figures().items():
        start = time.perf_counter()
        explorer = make()
        explorer.page()
        opening = time.perf_counter() - start
        now, *moves = explorer.first_moves()
        seconds, frames = [], []
        for values in random.Random(seed).sample(moves, min(MOVES, len(moves))) or [now]:
            start = time.perf_counter()
            frames.append(json.dumps(explorer.frame(values)).encode())
            seconds.append(time.perf_counter() - start)
        medians.append(statistics.median(seconds))
        largest = max(frames, key=len)
        sizes = (f"{len(frame) / 1000:.0f} kB" for frame in (largest, gzip.compress(largest)))
        row(name, duration(opening), duration(medians[-1]), duration(max(seconds)), *sizes)
    print(f"\nThe median figure draws a frame in {duration(statistics.median(medians))}. Sizes are the largest seen.")
