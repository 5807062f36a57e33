"""A table of working, drawn in a panel."""

from collections.abc import Container, Sequence
from typing import Any

from course_lib.plots.pen import Pen
from course_lib.plots.style import MARKER, MUTED, SMALL


def write_table(
    pen: Pen,
    top: float,
    rights: Any,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    pitch: float = 22,
    marked: Container[int] = (),
) -> float:
    """Write columns that end at `rights`, with the `marked` rows in yellow. Returns where the next row would start.

    `pen` counts in pixels, and the header's last line stands at `top`.
    """
    for x, title in zip(rights, header, strict=True):
        pen.text(x, top, title, size=SMALL, align="right", bold=True, dy=-8 * title.count("\n"))
    pen.line([8, pen.right - 8], top + 13, MUTED, 1)
    for place, cells in enumerate(rows):
        y = top + 16 + pitch * place
        if place in marked:
            pen.box(8, y, pen.right - 8, y + pitch, MARKER, 0.35)
        for x, cell in zip(rights, cells, strict=True):
            pen.text(x, y + pitch / 2, cell, size=14, align="right")
    return top + 16 + pitch * len(rows)
