"""Round numbers, and the axes that show them."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from course_lib.checks import Floats
from course_lib.plots.pen import Pen, text_width
from course_lib.plots.style import GRID, INK, MUTED, SMALL, TEXT

# Places to number, or places with their labels. None leaves the choice to the axis.
Ticks = Iterable[float] | Mapping[float, str] | None


def round_step(span: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, 20... (or 0.1, 0.2...) that crosses `span` in `most` steps or fewer.

    >>> round_step(32, 7), round_step(1826, 60), round_step(1, 5)
    (5.0, 50.0, 0.2)
    """
    least = span / most * (1 - 1e-9)
    power = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= least)


def round_numbers(low: float, high: float, most: int = 6) -> Floats:
    """Round numbers from `low` to `high`, at most `most` steps apart in all."""
    low, high = sorted((low, high))
    step = round_step(high - low, most)
    return np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) * step + 0.0


def in_full(value: float) -> str:
    """A number as people write it, never as a power of ten.

    >>> in_full(10001), in_full(0.1 + 0.2), in_full(-0.00005)
    ('10,001', '0.3', '−0.00005')
    """
    places = max(1, 11 - math.floor(math.log10(max(abs(value), 0.1))))
    return f"{value:z,.{places}f}".rstrip("0").rstrip(".").replace("-", "−")


def numbers_across(low: float, high: float, width: float, apart: float = 44) -> Floats:
    """As many round numbers as can be written along `width` pixels, at least `apart` from each other."""
    for most in range(max(2, min(8, int(width / apart))), 0, -1):
        numbers = round_numbers(low, high, most)
        widest = max((text_width(in_full(number), SMALL) for number in numbers.tolist()), default=0)
        if width * round_step(abs(high - low), most) / abs(high - low) >= max(apart, widest + 12):
            break
    return numbers


def _labelled(ticks: Ticks, low: float, high: float, most: int, as_percent: bool) -> Mapping[float, str]:
    if isinstance(ticks, Mapping):
        return ticks
    if ticks is None:
        ticks = [0, 0.25, 0.5, 0.75, 1] if as_percent and (low, high) == (0, 1) else round_numbers(low, high, most)
    return {at: f"{100 * at:z.6g}%".replace("-", "−") if as_percent else in_full(at) for at in map(float, ticks)}


def x_axis(pen: Pen, label: str = "", ticks: Ticks = None, as_percent: bool = False) -> None:
    """The bottom axis. It takes 24 pixels below the chart, or 46 with a label."""
    if ticks is None and not as_percent:
        ticks = numbers_across(pen.left, pen.right, pen.width)
    named = _labelled(ticks, pen.left, pen.right, max(2, min(8, int(pen.width / 48))), as_percent)
    pen.line([pen.left, pen.right], pen.bottom, MUTED, 1)
    pen.segments(list(named), pen.bottom, list(named), pen.bottom - 4 * (pen.top - pen.bottom) / pen.height, MUTED, 1)
    for at, text in named.items():
        pen.text(at, pen.bottom, text, INK, SMALL, "center", dy=15)
    pen.text((pen.left + pen.right) / 2, pen.bottom, label, INK, TEXT - 1, "center", dy=35 if named else 15)


def y_axis(pen: Pen, label: str = "", ticks: Ticks = None, as_percent: bool = False) -> None:
    """The left axis and its grid. With percentages and a label it takes 64 pixels. With no ticks there is no line."""
    named = _labelled(ticks, pen.bottom, pen.top, max(2, min(6, int(pen.height / 34))), as_percent)
    if named:
        pen.segments(pen.left, list(named), pen.right, list(named), GRID, 1)
        pen.line(pen.left, [pen.bottom, pen.top], MUTED, 1)
    for at, text in named.items():
        pen.text(pen.left, at, text, INK, SMALL, "right", dx=-6)
    widest = max((text_width(text, SMALL) for text in named.values()), default=0)
    pen.text(pen.left, (pen.bottom + pen.top) / 2, label, INK, TEXT - 1, "center", dx=-widest - 17, turned=True)
