"""The practice widget, which deals fresh problems and marks them."""

import secrets
from numbers import Integral
from typing import Any

import ipywidgets as w

from course_lib.checks import InputError
from course_lib.explore import controls
from course_lib.explore.live import Live, close_tree
from course_lib.practice.mark import hints_html
from course_lib.practice.problems import KINDS, problem
from course_lib.practice.sheets import statement_html

_HOW = "Type decimals, fractions or percentages."
_HOW_FOR_A_TABLE = f"{_HOW} Leave a box empty where the curve does not step."
_NO_KERNEL = "<p><small>Run this cell to have your answer marked, and for more problems.</small></p>"


class Dealer(Live):
    """One problem at a time, with a box for each number. Its number is its seed."""

    def __init__(self, kind: str, seed: int) -> None:
        self.seed, self.problem = seed, problem(kind, seed)
        self.kind = controls.choice("Kind of problem", {title: name for name, title in KINDS.items()}, 300)
        self.kind.value = kind
        self.check = w.Button(description="Check", button_style="primary")
        self.next = w.Button(description="New problem")
        self.statement, self.reply, self.help = w.HTML(), w.HTML(), w.HTML()
        self.boxes: dict[str, w.Text] = {}
        self._row = w.HBox(layout={"flex_flow": "row wrap"})
        super().__init__(w.HBox([self.kind, self.next]), self.statement, self._row, self.check, self.reply, self.help)
        self._show()
        self.kind.observe(self._deal, "value")
        self.next.on_click(self._deal)
        self.check.on_click(self._mark)

    def _statement(self) -> str:
        return f"<p><strong>Problem {self.seed}</strong></p>{statement_html(self.problem)}"

    def _help(self) -> str:
        # The class gives a table inside a widget the look that JupyterLab gives one in a cell's output.
        working = f'<div class="jp-RenderedHTMLCommon">{self.problem.working.html()}</div>'
        return f"{hints_html(self.problem.hints)}<details><summary>Show the working</summary>{working}</details>"

    def _show(self) -> None:
        is_table = self.problem.kind == "kaplan_meier"
        for box in self.boxes.values():
            close_tree(box)
        self.boxes = {
            name: controls.text_box(f"Ŝ({name})" if is_table else name, "", 210) for name in self.problem.blanks
        }
        for box in self.boxes.values():
            box.style.description_width = "125px" if self.problem.kind == "prevalence" else "80px"
            box.observe(self._clear, "value")
        self._row.children = list(self.boxes.values())
        self.statement.value = f"{self._statement()}<p><small>{_HOW_FOR_A_TABLE if is_table else _HOW}</small></p>"
        self.reply.value, self.help.value = "", self._help()

    def _clear(self, _: Any) -> None:
        self.reply.value = ""

    def _deal(self, _: Any) -> None:
        # A jump, so that someone who comes back tomorrow does not meet today's problems again.
        self.seed = (self.seed + 1 + secrets.randbelow(99_999)) % 100_000
        self.problem = problem(self.kind.value, self.seed)
        self._show()

    def _mark(self, _: Any) -> None:
        mark = self.problem.mark({name: box.value for name, box in self.boxes.items()})
        self.reply.value = f'<div role="status">{mark._repr_html_()}</div>'

    def still(self) -> dict[str, Any]:
        return {"text/plain": repr(self.problem), "text/html": self._statement() + _NO_KERNEL}


def practice(kind: str = "kaplan_meier", seed: int = 1) -> Dealer:
    """Deal problems of the kind "kaplan_meier", "confusion_matrix" or "prevalence", starting with number `seed`.

    >>> dealer = practice("prevalence")
    >>> list(dealer.boxes)
    ['prevalence', 'PPV', 'NPV', 'low-risk survival', 'high-risk survival']
    >>> dealer.close()
    """
    if not isinstance(seed, Integral):
        raise InputError(f"seed must be a whole number, not {seed!r:.40}.")
    return Dealer(kind, int(seed))
