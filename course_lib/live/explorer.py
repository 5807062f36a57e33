"""A figure whose frames depend on its controls alone, so that a page can ask for them ahead and keep them."""

import time
from base64 import b64encode
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from markupsafe import Markup

from course_lib.checks import InputError
from course_lib.live.activity import Activity, Message
from course_lib.live.controls import Choice, Control, Slider, Switch
from course_lib.plots.panel import Panel
from course_lib.templates import render

# A reader's next move waits behind frames that were asked for ahead, so a batch of them stops after this long.
BATCH_SECONDS = 0.04


class Picture(NamedTuple):
    """One to three panels, and a sentence that says the result."""

    panels: Sequence[Panel]
    sentence: str = ""


class Explorer(Activity):
    """A live figure. `title` says what it shows, for those who cannot see it.

    If `draw(**values)` raises InputError, the message shows and the last good picture stays.
    """

    kind = "figure"

    def __init__(self, title: str, draw: Callable[..., Picture], **controls: Control) -> None:
        super().__init__(**controls)
        self.title, self.draw = title, draw
        self._drawn, self._moved, self._message = self.values, dict[str, Any](), ""
        self._picture = draw(**self._drawn)

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value."""
        return {name: control.value for name, control in self.controls.items()}

    def _catch_up(self) -> None:
        if (values := self.values) != self._drawn:
            try:
                self._picture, self._message = self.draw(**values), ""
            except InputError as error:
                self._message = str(error)
            self._drawn = values

    @property
    def picture(self) -> Picture:
        """What the figure shows now."""
        self._catch_up()
        return self._picture

    @property
    def sentence(self) -> str:
        """The current result in words."""
        return self.picture.sentence

    @property
    def message(self) -> str:
        """Why the controls' values cannot be drawn, or nothing if they can."""
        self._catch_up()
        return self._message

    def then(self, **values: Any) -> Self:
        """Give readers with nothing running a second, folded picture, with some controls moved to these values."""
        self._moved = values
        return self

    def moved_picture(self) -> Picture | None:
        """The picture that `then` asked for."""
        return self.draw(**self.values | self._moved) if self._moved else None

    def html(self) -> Markup:
        return render("live/explorer.html", explorer=self, frame=_frame(self.picture))

    def page(self, message: str = "") -> Markup:
        return super().page(message or self.message)

    def frame(self, wires: Message) -> Message:
        """The frame for these values of the page's, leaving the controls where they are."""
        try:
            return _frame(self.draw(**{name: each.from_wire(wires[name]) for name, each in self.controls.items()}))
        except InputError as error:
            return {"message": str(error)}

    def first_moves(self) -> list[Message]:
        """The page's values now and after a move of any one control, the shortest moves first."""
        now, moves = {name: control.wire for name, control in self.controls.items()}, []
        for name, control in self.controls.items():
            if isinstance(control, Slider):
                moves += [(abs(place - now[name]), {name: place}) for place in range(len(control.options))]
            elif isinstance(control, Choice | Switch):
                moves += [(1, {name: wire}) for wire in getattr(control, "options", [False, True])]
        return [now, *(now | move for _, move in sorted(moves, key=lambda move: move[0]) if now | move != now)]

    def answer(self, request: Message) -> Message:
        """Reply to `open`, to a list of values `ahead`, to text `typed` beside a slider, or to new `values`."""
        if request.get("open"):
            return super().answer(request)
        if "ahead" in request:
            frames, deadline = [], time.perf_counter() + BATCH_SECONDS
            for wires in request["ahead"]:
                frames.append(self.frame(wires))
                if time.perf_counter() > deadline:
                    break
            return {"frames": frames}
        if "typed" in request:
            slider = self.controls[request["name"]]
            assert isinstance(slider, Slider)
            try:
                return {"place": slider.nearest(request["typed"])}
            except InputError as error:
                return {"message": str(error)}
        self._take(request["values"])
        return {} if request.get("known") else {"frame": self.frame(request["values"])}

    def still(self) -> dict[str, str]:
        from course_lib.plots.artists import png

        shown = [
            {"picture": picture, "png": b64encode(png(picture.panels)).decode()}
            for picture in filter(None, [self.picture, self.moved_picture()])
        ]
        return {
            "text/plain": f"{self.title} {self.sentence}".strip(),
            "text/html": str(render("live/still.html", title=self.title, shown=shown)),
            "image/png": str(shown[0]["png"]),
        }

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return super()._repr_mimebundle_() if self.controls else self.still()


def _frame(picture: Picture) -> Message:
    return {"picture": Markup().join(panel.svg() for panel in picture.panels), "sentence": picture.sentence}


def still(title: str, *panels: Panel) -> Explorer:
    """A figure with no controls. `title` is its alt text."""
    return Explorer(title, lambda: Picture(panels))
