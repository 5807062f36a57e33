"""A report's figures through matplotlib, which is loaded only for these."""

from io import BytesIO

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from PIL import Image

from course_lib.plots import export, style
from course_lib.plots.pen import Pen
from course_lib.report.charts import Chart
from course_lib.report.findings import Findings
from course_lib.report.outputs import STAMP

DPI = 300


def _fits(text: str) -> bool:
    font = get_font(findfont("DejaVu Sans"))
    return all(font.get_char_index(ord(sign)) for sign in text.replace("\n", ""))


def drawable_names(findings: Findings) -> list[str]:
    """The groups' labels, or stand-ins if the font would draw any as empty boxes."""
    names = [group.label for group in findings.groups]
    if all(map(_fits, names)):
        return names
    if len(names) == 2 and findings.cohort.order:
        return ["Low-risk", "High-risk"]
    return [f"Group {place}" for place in range(1, len(names) + 1)]


def figure(chart: Chart) -> Figure:
    """The chart on matplotlib's own axes, so that its owner can go on changing it."""
    whole, (left, top, width, height) = export.blank(chart.width, chart.height), chart.box
    ax = whole.add_axes(
        (left / chart.width, 1 - (top + height) / chart.height, width / chart.width, height / chart.height)
    )
    for axis, label, ticks in [(ax.xaxis, chart.xlabel, chart.xticks), (ax.yaxis, chart.ylabel, chart.yticks)]:
        axis.set_ticks(list(ticks), list(ticks.values()))
        axis.set_label_text(label.strip(), size=style.TEXT - 1, color=style.INK, parse_math=False)
    ax.set(xlim=chart.x, ylim=chart.y, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(colors=style.MUTED, labelcolor=style.INK, labelsize=style.SMALL, length=4)
    ax.grid(axis="y", color=style.GRID, linewidth=1)
    pen = Pen([], chart.box, chart.x, chart.y, chart.width)
    chart.draw(pen)
    export.replay(pen.marks, ax, pen.units, ax.transData)
    return whole


def content(whole: Figure, suffix: str) -> bytes:
    """A figure's file, stamped so that a later report may replace it."""
    buffer = BytesIO()
    if suffix == ".pdf":
        # Journals refuse the Type 3 fonts that matplotlib embeds by default.
        with matplotlib.rc_context({"pdf.fonttype": 42}):
            whole.savefig(buffer, format="pdf", metadata={"Creator": STAMP})
        return buffer.getvalue()
    whole.savefig(buffer, format="png", dpi=DPI, metadata={"Software": STAMP})
    if suffix != ".png":
        # They also ask for a TIFF with no transparency.
        image, buffer = Image.open(buffer).convert("RGB"), BytesIO()
        image.save(buffer, "tiff", dpi=(DPI, DPI), compression="tiff_lzw", software=STAMP)
    return buffer.getvalue()
