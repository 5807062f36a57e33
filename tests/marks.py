"""Finding a panel's marks in the data's own units, and its text that is clipped, overprinted or too small."""

import itertools
import math
from functools import cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from course_lib.live.controls import Choice, Slider, Switch
from course_lib.plots.marks import Area, Discs, Line, Words
from course_lib.plots.style import SMALL, WIDTH


def _of(kind, pen, colour, look):
    found = [mark for mark in pen.marks if isinstance(mark, kind) and colour in (None, mark.colour)]
    return [pen.units(mark.points) for mark in found if all(getattr(mark, k) == v for k, v in look.items())]


def lines(pen, colour=None, **look):
    """The points of each line in the pen's panel. `look` may name a width or a dash."""
    return _of(Line, pen, colour, look)


def areas(pen, colour=None, **look):
    return _of(Area, pen, colour, look)


def discs(pen, colour=None, **look):
    """All the discs' centres. A hollow dot is a disc of its colour with a white one on top."""
    return np.concatenate([np.empty((0, 2)), *_of(Discs, pen, colour, look)])


def words(pen):
    """(text, x, y) for each line of text, with y at its middle."""
    return [(m.text, *pen.units((m.x, m.y - 0.36 * m.size))) for m in pen.marks if isinstance(m, Words)]


def height_at(points, x):
    """The height of a drawn line at x. At a step, it is the height after it."""
    return float(np.interp(x + 1e-7, np.maximum.accumulate(points[:, 0]), points[:, 1]))


@cache
def _measured(text, size, bold):
    font = FontProperties(family=["DejaVu Sans"], size=size, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)


def _box(mark):
    width, height, descent = _measured(mark.text, mark.size, mark.bold)
    start = -width * {"left": 0, "center": 0.5, "right": 1}[mark.align]
    if mark.turned:
        return mark.x - height + descent, mark.y - start - width, mark.x + descent, mark.y - start
    return mark.x + start, mark.y - height + descent, mark.x + start + width, mark.y + descent


def text_faults(panel):
    """What is wrong with a panel's text, by the font's own measurements."""
    placed = [(mark, _box(mark)) for mark in panel.marks if isinstance(mark, Words)]
    faults = [f"{panel.width} wide"] if panel.width > WIDTH else []
    for mark, (left, top, right, bottom) in placed:
        if left < -0.5 or top < -0.5 or right > panel.width + 0.5 or bottom > panel.height + 0.5:
            faults.append(f"clipped: {mark.text!r}")
        if mark.size < SMALL:
            faults.append(f"small: {mark.text!r}")
        if {"nan", "inf", "nan%"} & set(mark.text.split()) or "e+0" in mark.text:
            faults.append(f"not for people: {mark.text!r}")
    for (one, a), (other, b) in itertools.combinations(placed, 2):
        if min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5:
            faults.append(f"overprinted: {one.text!r} and {other.text!r}")
    return faults


def settings(explorer, most=40):
    """The starting values, every corner of the controls, and some seeded values in between."""
    ranges = {}
    for name, control in explorer.controls.items():
        if isinstance(control, Slider | Choice):
            ranges[name] = control.options if isinstance(control, Slider) else list(control.options.values())
        else:
            ranges[name] = [False, True] if isinstance(control, Switch) else [control.value]
    if math.prod(map(len, ranges.values())) <= most:
        rows = list(itertools.product(*ranges.values()))
    else:
        ends = [[r[0], r[-1]] if isinstance(explorer.controls[name], Slider) else r for name, r in ranges.items()]
        rng, rows = np.random.default_rng(0), list(itertools.product(*ends))
        rows += [tuple(r[rng.integers(len(r))] for r in ranges.values()) for _ in range(max(8, most - len(rows)))]
    return [explorer.values, *(dict(zip(ranges, row, strict=True)) for row in rows)]


def sweep(explorer, most=40):
    """Each fault in the figure's text, with the first values that show it."""
    found = {}
    for values in settings(explorer, most):
        picture = explorer.draw(**values)
        for fault in (fault for panel in picture.panels for fault in text_faults(panel)):
            found.setdefault(fault, values)
    return found
