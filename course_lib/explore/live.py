"""The one live-figure mechanism: controls in, a picture and a sentence out."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape
from importlib.resources import files
from typing import Any, Self

import ipywidgets as w
import traitlets
from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_lib.checks import InputError
from course_lib.plots import style
from course_lib.plots.pen import Pen, SvgPen

PenFor = Callable[[Axes], Pen]
_PAGE_PARTS = (files(__package__) / "live.html").read_text(encoding="utf-8")
_made_by_cell: dict[str, tuple[str, list["Live"]]] = {}


def widgets_in(widget: w.Widget) -> Iterator[w.Widget]:
    """A widget and everything inside it."""
    yield widget
    for child in getattr(widget, "children", ()):
        yield from widgets_in(child)


def picture_html(png: bytes, alt: str) -> str:
    """An image that carries its alt text, in a form that even an untrusted notebook shows."""
    return f'<img src="data:image/png;base64,{b64encode(png).decode()}" alt="{escape(alt)}" width="{style.WIDTH}">'


class Live:
    """Widgets that are live in JupyterLab, and a still everywhere else. Subclasses say what the still is."""

    def __init__(self, *children: w.Widget) -> None:
        page_parts = w.HTML(_PAGE_PARTS, layout={"display": "none"})
        self.widget = w.VBox([*children, page_parts])
        self.widget.add_class("course-live")
        self._replace_earlier_run()

    def still(self) -> dict[str, Any]:
        """What a reader with no kernel sees, by MIME type: text/plain, text/html and perhaps image/png."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if self.widget.comm is None:
            return {"text/plain": "This was closed. Run the cell that made it again."}
        return self.widget._repr_mimebundle_() | self.still()

    def close(self) -> None:
        """Free the widgets and whatever they hold. ipywidgets keeps every widget until it is closed."""
        for widget in list(widgets_in(self.widget)):
            for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
                if isinstance(part, w.Widget):
                    part.unobserve_all()
                    part.close()
        self.widget.children = ()
        self.__dict__ = {"widget": self.widget}

    def _replace_earlier_run(self) -> None:
        """When a cell is run again, close what it made the last time."""
        kernel = getattr(get_ipython(), "kernel", None)
        request = kernel.get_parent() if kernel else {}
        if request.get("header", {}).get("msg_type") != "execute_request":
            return
        cell, run = request["metadata"].get("cellId") or request["content"]["code"], request["header"]["msg_id"]
        if cell not in _made_by_cell or _made_by_cell[cell][0] != run:
            for earlier in _made_by_cell.get(cell, ("", []))[1]:
                earlier.close()
            _made_by_cell[cell] = run, []
        _made_by_cell[cell][1].append(self)


class _Picture(w.Image):
    # The front end reads `description` before it shows a tooltip, which is the image's accessible name.
    description = traitlets.Unicode().tag(sync=True)


class Explorer(Live):
    """A live figure.

    `figure` holds what never moves. `draw(pen, **values)` draws what does, getting a pen for any of the
    figure's axes from `pen(ax)`, and returns a sentence that says the result. If it raises InputError,
    the message shows and the last good picture stays.
    """

    def __init__(self, title: str, figure: Figure, draw: Callable[..., str], **controls: w.ValueWidget) -> None:
        self.title, self.controls = title, controls
        self._figure, self._draw, self._moved = figure, draw, dict[str, Any]()
        self._backdrop = style.svg(figure).rpartition("</svg>")[0]
        frame = self._frame()
        self.picture = _Picture(value=frame, format="svg+xml", tooltip=title)
        self.caption, self.message = w.HTML(self._caption()), w.HTML()
        for widget, name in [(self.picture, "picture"), (self.caption, "caption"), (self.message, "message")]:
            widget.add_class(f"course-{name}")
        bar = w.HBox(list(controls.values()), layout={"flex_flow": "row wrap", "align_items": "center"})
        super().__init__(bar, self.message, self.picture, self.caption)
        for control in controls.values():
            control.observe(self._redraw, "value")

    def _frame(self) -> bytes:
        values, marks = {name: control.value for name, control in self.controls.items()}, list[str]()
        self.sentence = self._draw(lambda ax: SvgPen(ax, marks), **values)
        self._values = values
        font = 'font-family="DejaVu Sans, Verdana, sans-serif" xml:space="preserve"'
        return f"{self._backdrop}<g {font}>{''.join(marks)}</g></svg>".encode()

    def _caption(self) -> str:
        return f"<p>{escape(self.sentence)}</p>"

    def _redraw(self, _: Any) -> None:
        try:
            self.picture.value = self._frame()
        except InputError as error:
            self.message.value = f'<p role="alert">{escape(str(error))}</p>'
        else:
            self.caption.value, self.message.value = self._caption(), ""

    def then(self, **values: Any) -> Self:
        """Give readers with no kernel a second, folded picture, with some controls moved to these values."""
        self._moved = values
        return self

    def _picture_at(self, values: dict[str, Any]) -> tuple[bytes, str]:
        fixed = {artist for ax in self._figure.axes for artist in ax.get_children()}
        pens = {ax: Pen(ax) for ax in self._figure.axes}
        sentence = self._draw(pens.__getitem__, **values)
        png = style.png(self._figure)
        for artist in {artist for ax in self._figure.axes for artist in ax.get_children()} - fixed:
            artist.remove()
        return png, sentence

    def _still_html(self, png: bytes, sentence: str) -> str:
        return f"{picture_html(png, f'{self.title} {sentence}')}<p>{escape(sentence)}</p>"

    def still(self) -> dict[str, Any]:
        png, sentence = self._picture_at(self._values)
        html = self._still_html(png, sentence)
        if self._moved:
            moved = self._still_html(*self._picture_at(self._values | self._moved))
            html += f"<details><summary>See it with the controls moved</summary>{moved}</details>"
        return {"text/plain": f"{self.title} {sentence}", "text/html": html, "image/png": b64encode(png).decode()}
