"""Drawing in the data coordinates of a matplotlib Axes.

A picture is written once, against `Pen`. `Pen` adds matplotlib artists, for stills and reports.
`SvgPen` writes the same four marks as SVG elements, which a live figure lays over its fixed axes:
that spares every frame a rasterising and an image encoding, and stays sharp on any screen.
"""

from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke
from matplotlib.transforms import offset_copy

from course_lib.plots.style import INK, TEXT, WHITE

DASHED = (3.0, 2.0)
DOTTED = (1.0, 1.6)
Dash = tuple[float, float] | None


def _pairs(x: Any, y: Any) -> Any:
    points = np.empty((max(np.size(x), np.size(y)) if np.size(x) and np.size(y) else 0, 2))
    points[:, 0], points[:, 1] = x, y
    return points


class Pen:
    """Draws on `ax`. Nothing is clipped, so labels can stand outside the axes."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        self._layer = 3.0
        self._measure()

    def _measure(self) -> None:
        self.left, self.right = self.ax.get_xlim()
        self.bottom, self.top = self.ax.get_ylim()
        self.width: float = self.ax.bbox.width * 72 / self.ax.figure.dpi
        self.height: float = self.ax.bbox.height * 72 / self.ax.figure.dpi

    def set_right(self, right: float) -> None:
        """Rescale the x axis to end at `right`."""
        self.ax.set_xlim(self.left, right)
        self._measure()

    def _on_top(self) -> dict[str, Any]:
        self._layer += 0.001
        return {"zorder": self._layer, "clip_on": False}

    # The four marks.

    def line(self, x: Any, y: Any, colour: str = INK, width: float = 2.5, dash: Dash = None, alpha: float = 1) -> None:
        """A line through the points, broken wherever one is NaN."""
        x, y = _pairs(x, y).T
        look: dict[str, Any] = {"linestyle": (0, dash) if dash else "-", "solid_capstyle": "butt", "alpha": alpha}
        self.ax.add_line(Line2D(x, y, color=colour, linewidth=width, **look, **self._on_top()))

    def area(self, x: Any, y: Any, colour: str, alpha: float = 1) -> None:
        """A filled polygon."""
        if np.size(x):
            self.ax.add_artist(Polygon(_pairs(x, y), facecolor=colour, linewidth=0, alpha=alpha, **self._on_top()))

    def discs(self, x: Any, y: Any, colour: str, size: float, alpha: float = 1) -> None:
        """Filled circles, `size` pixels across."""
        x, y = _pairs(x, y).T
        look: dict[str, Any] = {"marker": "o", "markersize": size, "markeredgewidth": 0, "linestyle": "none"}
        self.ax.add_line(Line2D(x, y, color=colour, alpha=alpha, **look, **self._on_top()))

    def _words(
        self,
        x: float,
        y: float,
        text: str,
        colour: str,
        size: float,
        align: str,
        bold: bool,
        halo: bool,
        dx: float,
        dy: float,
    ) -> None:
        self.ax.text(
            x,
            y,
            text,
            transform=offset_copy(self.ax.transData, self.ax.get_figure(root=True), dx, -dy, units="points"),
            color=colour,
            size=size,
            ha=align,
            weight="bold" if bold else "normal",
            parse_math=False,
            path_effects=[withStroke(linewidth=4, foreground=WHITE)] if halo else [],
            **self._on_top(),
        )

    # Everything else is made of those.

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = INK,
        size: float = TEXT,
        align: str = "left",
        bold: bool = False,
        halo: bool = False,
        dx: float = 0,
        dy: float = 0,
    ) -> None:
        """Plain text, centred on y, then moved `dx` pixels right and `dy` down. `halo` clears lines behind it."""
        if x != x or y != y:
            return
        lines = text.split("\n")
        for row, line in enumerate(lines):
            down = dy + size * (0.36 + 1.25 * (row - (len(lines) - 1) / 2))
            self._words(x, y, line, colour, size, align, bold, halo, dx, down)

    def dots(self, x: Any, y: Any, colour: str = INK, size: float = 9, hollow: bool = False) -> None:
        """Circles. Throughout the course a filled one is an event, and a hollow one is no event so far."""
        self.discs(x, y, colour, size)
        if hollow:
            self.discs(x, y, WHITE, size - min(4, size * 0.42))

    def segments(
        self, x0: Any, y0: Any, x1: Any, y1: Any, colour: str = INK, width: float = 2, dash: Dash = None
    ) -> None:
        """Separate straight lines."""
        starts, ends = _pairs(x0, y0), _pairs(x1, y1)
        points = np.full((len(starts), 3, 2), np.nan)
        points[:, 0], points[:, 1] = starts, ends
        self.line(points[..., 0].ravel(), points[..., 1].ravel(), colour, width, dash)

    def box(self, x0: float, y0: float, x1: float, y1: float, colour: str, alpha: float = 1) -> None:
        """A filled rectangle."""
        self.area([x0, x1, x1, x0], [y0, y0, y1, y1], colour, alpha)

    def labels(self, x: float, labels: list[tuple[float, str, str]], dx: float = 8, size: float = TEXT - 1) -> None:
        """Write (y, text, colour) labels beside x, moved apart if they overlap. At a tie the first is on top."""
        per_pixel = (self.top - self.bottom) / self.height
        labels = sorted((label for label in reversed(labels) if label[0] == label[0]), key=lambda label: label[0])
        halves = [0.65 * size * per_pixel * (text.count("\n") + 1) for _, text, _ in labels]
        heights, floor, ceiling = [], self.bottom, self.top + size * per_pixel
        for (y, _, _), half in zip(labels, halves, strict=True):
            heights.append(max(y, floor + half))
            floor = heights[-1] + half
        for (_, text, colour), y, half in reversed(list(zip(labels, heights, halves, strict=True))):
            y = min(y, ceiling - half)
            ceiling = y - half
            self.text(x, y, text, colour, size, bold=True, halo=True, dx=dx)


class SvgPen(Pen):
    """Appends SVG elements to `out`, placed over `ax` in a picture of its figure."""

    def __init__(self, ax: Axes, out: list[str]) -> None:
        self.out = out
        super().__init__(ax)

    def _measure(self) -> None:
        super()._measure()
        self._scale = self.width / (self.right - self.left), -self.height / (self.top - self.bottom)
        x0, y0 = self.ax.bbox.p0
        self._origin = x0 - self.left * self._scale[0], self.ax.figure.bbox.height - y0 - self.bottom * self._scale[1]

    def _path(self, x: Any, y: Any, each: str | None = None) -> str:
        """Path data: `each` repeated for every point or, without it, a line that NaN breaks."""
        points = _pairs(x, y) * self._scale + self._origin
        known = np.isfinite(points[:, 0] + points[:, 1])
        if known.all():
            pattern = each * len(points) if each else "M" + "%.1f %.1f " * len(points)
        else:
            points, starts = points[known], np.append(True, ~known[:-1])[known].tolist()
            pattern = "".join([each or ("M%.1f %.1f" if start else "L%.1f %.1f") for start in starts])
        return pattern % tuple(points.ravel().tolist()) if len(points) else ""

    def line(self, x: Any, y: Any, colour: str = INK, width: float = 2.5, dash: Dash = None, alpha: float = 1) -> None:
        dashes = f' stroke-dasharray="{dash[0] * width:g} {dash[1] * width:g}"' if dash else ""
        self.out.append(
            f'<path d="{self._path(x, y)}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-opacity="{alpha}"{dashes}/>'
        )

    def area(self, x: Any, y: Any, colour: str, alpha: float = 1) -> None:
        self.out.append(f'<path d="{self._path(x, y)}" fill="{colour}" fill-opacity="{alpha}"/>')

    def discs(self, x: Any, y: Any, colour: str, size: float, alpha: float = 1) -> None:
        # A line of no length with round caps is a disc, so one element holds them all.
        self.out.append(
            f'<path d="{self._path(x, y, "M%.1f %.1fh0")}" stroke="{colour}" stroke-width="{size:.1f}" '
            f'stroke-opacity="{alpha}" style="stroke-linecap:round"/>'
        )

    def _words(
        self,
        x: float,
        y: float,
        text: str,
        colour: str,
        size: float,
        align: str,
        bold: bool,
        halo: bool,
        dx: float,
        dy: float,
    ) -> None:
        x, y = x * self._scale[0] + self._origin[0] + dx, y * self._scale[1] + self._origin[1] + dy
        look = {"left": "", "center": ' text-anchor="middle"', "right": ' text-anchor="end"'}[align]
        look += ' font-weight="bold"' if bold else ""
        look += f' stroke="{WHITE}" stroke-width="4" paint-order="stroke"' if halo else ""
        text = escape(text if text.isprintable() else "".join(filter(str.isprintable, text)))
        self.out.append(f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" font-size="{size}"{look}>{text}</text>')
