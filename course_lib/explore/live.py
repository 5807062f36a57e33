"""The one live-figure mechanism: controls in, a picture and a sentence out."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape
from importlib.resources import files
from typing import Any, Self

import ipywidgets as w
from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_lib.checks import InputError
from course_lib.plots import style
from course_lib.plots.pen import Pen, SvgPen

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PenFor = Callable[[Axes], Pen]
_PAGE_PARTS = (files(__package__) / "live.html").read_text(encoding="utf-8")
_made_by_cell: dict[str, tuple[str, list["Live"]]] = {}


def widgets_in(widget: w.Widget) -> Iterator[w.Widget]:
    """A widget and everything inside it."""
    yield widget
    for child in getattr(widget, "children", ()):
        yield from widgets_in(child)


def close_tree(root: w.Widget) -> None:
    """Close a widget and all that it holds. ipywidgets keeps every widget, layout and style until it is closed."""
    for widget in list(widgets_in(root)):
        for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
            if isinstance(part, w.Widget):
                part.unobserve_all()
                part.close()


def picture_html(png: bytes, alt: str) -> str:
    """An image that carries its alt text, in a form that even an untrusted notebook shows."""
    return f'<img src="data:image/png;base64,{b64encode(png).decode()}" alt="{escape(alt)}" width="{style.WIDTH}">'


def _forget_output(model_id: str) -> None:
    """IPython 9 keeps a copy of every output, pictures included, for as long as the kernel runs."""
    for outputs in getattr(get_ipython().history_manager, "outputs", {}).values():
        outputs[:] = [out for out in outputs if out.bundle.get(WIDGET_VIEW, {}).get("model_id") != model_id]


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
        """Free the widgets, the figure and the data."""
        close_tree(self.widget)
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
                if earlier.widget.comm is not None:
                    _forget_output(earlier.widget.model_id)
                earlier.close()
            _made_by_cell[cell] = run, []
        _made_by_cell[cell][1].append(self)


class Explorer(Live):
    """A live figure.

    `figure` holds what never moves. `draw(pen, **values)` draws what does, getting a pen for any of the
    figure's axes from `pen(ax)`, and returns a sentence that says the result. If it raises InputError,
    the message shows and the last good picture stays.
    """

    def __init__(self, title: str, figure: Figure, draw: Callable[..., str], **controls: w.ValueWidget) -> None:
        self.title, self.controls = title, controls
        self._figure, self._draw, self._moved = figure, draw, dict[str, Any]()
        # The fixed part is sent once. Each frame is a small SVG that the page lays over it.
        source = f"data:image/svg+xml;base64,{b64encode(style.svg(figure).encode()).decode()}"
        self.marks = w.HTML(self._frame())
        self.picture = w.Box([w.HTML(f'<img alt="" src="{source}">'), self.marks])
        self.caption, self.message = w.HTML(self._caption()), w.HTML()
        for widget, name in [(self.picture, "picture"), (self.caption, "caption"), (self.message, "message")]:
            widget.add_class(f"course-{name}")
        bar = w.HBox(list(controls.values()), layout={"flex_flow": "row wrap", "align_items": "center"})
        super().__init__(bar, self.message, self.picture, self.caption)
        for control in controls.values():
            control.observe(self._redraw, "value")

    def _frame(self) -> str:
        values, marks = {name: control.value for name, control in self.controls.items()}, list[str]()
        self.sentence = self._draw(lambda ax: SvgPen(ax, marks), **values)
        self._values = values
        (width, height), alt = self._figure.bbox.size, escape(f"{self.title} {self.sentence}")
        return f'<svg role="img" aria-label="{alt}" viewBox="0 0 {width:.0f} {height:.0f}">{"".join(marks)}</svg>'

    def _caption(self) -> str:
        return f"<p>{escape(self.sentence)}</p>"

    def _redraw(self, _: Any) -> None:
        try:
            self.marks.value = self._frame()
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
