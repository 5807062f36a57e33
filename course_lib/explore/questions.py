"""Predictions and quiz questions. They are written in the lessons' sources; the build moves them to questions.json."""

import json
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as w

from course_lib.checks import InputError
from course_lib.explore.live import Live


@cache
def bank() -> dict[str, Any]:
    """Every question, by its id."""
    return json.loads((files(__package__) / "questions.json").read_text(encoding="utf-8"))


class Question(Live):
    """A question whose every option has its own reply. A prediction keeps the reply folded until later."""

    def __init__(self, name: str, is_prediction: bool) -> None:
        if name not in bank():
            raise InputError(f"There is no question {name!r}. Copy the id from the lesson, with its quotation marks.")
        self._ask, self._options, self._is_prediction = bank()[name]["ask"], bank()[name]["options"], is_prediction
        self.choice = w.RadioButtons(options=[option["text"] for option in self._options], value=None)
        self.reply = w.HTML()
        super().__init__(w.HTML(self._heading()), self.choice, self.reply)
        self.choice.observe(self._answer, "index")

    def _heading(self) -> str:
        hint = " <em>Commit to a guess.</em>" if self._is_prediction else ""
        return f"<p><strong>{escape(self._ask)}</strong>{hint}</p>"

    @staticmethod
    def _verdict(option: dict[str, Any]) -> str:
        return f"<strong>{'Right.' if option['right'] else 'No.'}</strong> {escape(option['reply'])}"

    def _answer(self, _: Any) -> None:
        if self.choice.index is None:
            self.reply.value = ""
            return
        option = self._options[self.choice.index]
        if self._is_prediction:
            summary = "Noted. Test it with the figure, then open this to compare."
            self.reply.value = (
                f'<details class="course-reply"><summary>{summary}</summary>{self._verdict(option)}</details>'
            )
        else:
            look = "course-reply course-right" if option["right"] else "course-reply"
            self.reply.value = f'<p class="{look}" role="status">{self._verdict(option)}</p>'

    def still(self) -> dict[str, Any]:
        folded = "".join(
            f"<details><summary>{escape(option['text'])}</summary><blockquote>{self._verdict(option)}</blockquote></details>"
            for option in self._options
        )
        when = "Choose now, and open your choice after the figure." if self._is_prediction else "Open your choice."
        plain = "\n".join([self._ask, *(f"- {option['text']}" for option in self._options)])
        return {"text/plain": plain, "text/html": f"{self._heading()}{folded}<p><small>{when}</small></p>"}


def predict(name: str) -> Question:
    """Ask the reader to commit to an answer before a figure shows it."""
    return Question(name, is_prediction=True)


def quiz(name: str) -> Question:
    """Ask a question, and reply at once."""
    return Question(name, is_prediction=False)
