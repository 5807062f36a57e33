"""One colour for each thing, and the blank figures and axes that every picture starts from.

Sizes are in CSS pixels. Figures have 72 of them to the inch, so a pixel is also a point.
"""

import re
from collections.abc import Sequence
from io import BytesIO

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from PIL import Image

INK = "#1F2933"  # text, and a Kaplan-Meier curve of everyone
MUTED = "#616E7C"  # secondary text
FAINT = "#C9D1D9"  # whatever is not in play
PANEL = "#F1F4F7"
WHITE = "#FFFFFF"
LOW = "#0072B2"  # the low-risk group
HIGH = "#C24E00"  # the high-risk group
TRUTH = "#007A5A"  # a true value, known only in a simulation or a full cohort
ADJUSTED = "#8B3FA8"  # anything carried over to a population
MARKER = "#F2B632"  # what the control is pointing at
OCHRE = "#8A6A00"  # with ROSE: other curves, such as wrong methods and trial arms
ROSE = "#B3305F"
GROUPS = (LOW, HIGH, OCHRE, ROSE, MUTED, INK)

WIDTH = 900
TEXT = 15
SMALL = 13

Box = tuple[float, float, float, float]


def new_figure(height: float = 380, width: float = WIDTH) -> Figure:
    """A white figure. White stays legible on a dark page and on paper."""
    figure = Figure(figsize=(width / 72, height / 72), dpi=72, facecolor=WHITE)
    figure.set_layout_engine("none")
    return figure


def _place(figure: Figure, box: Box) -> Axes:
    (left, top, width, height), (full_width, full_height) = box, figure.bbox.size
    return figure.add_axes(
        (left / full_width, 1 - (top + height) / full_height, width / full_width, height / full_height)
    )


def board(figure: Figure) -> Axes:
    """Invisible axes over the whole figure, counted in pixels from its top left corner."""
    width, height = figure.bbox.size
    ax = _place(figure, (0, 0, width, height))
    ax.set(xlim=(0, width), ylim=(height, 0), xticks=[], yticks=[])
    ax.set_axis_off()
    return ax


def chart(
    figure: Figure,
    box: Box,
    x: tuple[float, float] = (0, 1),
    y: tuple[float, float] = (0, 1),
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    percent: str = "y",
    xticks: Sequence[float] | None = None,
    yticks: Sequence[float] | None = None,
) -> Axes:
    """Axes at `box` (left, top, width, height). `percent` names the axes that show shares: "x", "y" or "xy"."""
    ax = _place(figure, box)
    dress(ax, x, y, xlabel, ylabel, percent)
    ax.set_title(title, loc="left", size=TEXT, weight="bold", color=INK, pad=10, parse_math=False)
    if xticks is not None:
        ax.set_xticks(xticks)
    if yticks is not None:
        ax.set_yticks(yticks)
    return ax


def dress(
    ax: Axes, x: tuple[float, float], y: tuple[float, float], xlabel: str, ylabel: str, percent: str = "y"
) -> None:
    """Give existing axes the course's look."""
    ax.set(xlim=x, ylim=y, axisbelow=True, facecolor="none")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(colors=MUTED, labelcolor=INK, labelsize=SMALL, length=4)
    ax.grid(axis="y", color="#E4E8EC", linewidth=1)
    for name, axis, label, limits in [("x", ax.xaxis, xlabel, x), ("y", ax.yaxis, ylabel, y)]:
        axis.set_label_text(label, size=TEXT - 1, color=INK, parse_math=False)
        if name in percent:
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
            if limits == (0, 1):
                axis.set_ticks([0, 0.25, 0.5, 0.75, 1])


def time_label(unit: str | None) -> str:
    """The label of a time axis."""
    return f"Time ({unit})" if unit else "Time"


def png(figure: Figure, scale: float = 1.6) -> bytes:
    """The figure as a compact PNG, with `scale` dots to each pixel."""
    dpi, canvas = figure.dpi, figure.canvas
    figure.set_dpi(72 * scale)
    try:
        agg = FigureCanvasAgg(figure)
        agg.draw()
        image = Image.fromarray(np.asarray(agg.buffer_rgba())).convert("RGB")
    finally:
        figure.set_dpi(dpi)
        figure.set_canvas(canvas)
    image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(buffer := BytesIO(), "png")
    return buffer.getvalue()


def svg(figure: Figure) -> str:
    """The figure as SVG, its text kept as text."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "course", "savefig.bbox": None}):
        figure.savefig(buffer := BytesIO(), format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    text = buffer.getvalue().decode()
    # A tenth of a pixel is enough, and halves the size.
    text = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(?<=\.\d)\d+|\n| (?=\n)", "", path[0]), text)
    return re.sub(r">\s+<", "><", text[text.index("<svg") :])
