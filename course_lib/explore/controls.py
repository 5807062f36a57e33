"""The explorers' controls. Each has a label and works from the keyboard."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as w

from course_lib.plots.curves import round_times


def _look(label: str, width: int) -> dict[str, Any]:
    return {"description": label, "style": {"description_width": "initial"}, "layout": {"width": f"{width}px"}}


def slider(
    label: str, value: float, low: float, high: float, step: float, form: str = "", width: int = 400
) -> w.FloatSlider:
    """A number in a range."""
    form = form or f",.{max(0, -math.floor(math.log10(step) + 1e-9))}f"
    return w.FloatSlider(value=value, min=low, max=high, step=step, readout_format=form, **_look(label, width))


def share(
    label: str, value: float, low: float = 0, high: float = 1, step: float = 0.01, width: int = 400
) -> w.FloatSlider:
    """A share, shown as a percentage."""
    return slider(label, value, low, high, step, ".0%", width)


def counter(label: str, value: int, low: int, high: int, step: int = 1, width: int = 400) -> w.IntSlider:
    """A whole number."""
    return w.IntSlider(value=value, min=low, max=high, step=step, **_look(label, width))


def scale(label: str, value: Any, values: Sequence[float] | Mapping[str, Any], width: int = 400) -> w.SelectionSlider:
    """One of some unevenly spaced numbers, or of some named steps."""
    named = values if isinstance(values, Mapping) else {f"{number:,g}": number for number in values}
    return w.SelectionSlider(value=value, options=list(named.items()), **_look(label, width))


def choice(label: str, options: Mapping[str, Any], width: int = 400) -> w.Dropdown:
    """One of some named values, starting at the first."""
    return w.Dropdown(options=list(options.items()), **_look(label, width))


def switch(label: str, width: int = 220) -> w.Checkbox:
    """On or off, starting off."""
    return w.Checkbox(value=False, indent=False, **_look(label, width))


def text_box(label: str, value: str, width: int = 780) -> w.Text:
    """A line of text."""
    return w.Text(value=value, **_look(label, width))


def time_slider(label: str, end: float, unit: str | None, start: float) -> w.FloatSlider:
    """A time from 0 to about `end` in round steps, starting at the fraction `start` of the way."""
    step = float(round_times(end or 1.0, most=60)[1])
    steps = int((end or 1.0) / step + 1e-9)
    return slider(f"{label} ({unit})" if unit else label, step * round(start * steps), 0, step * steps, step)
