"""What the tags in a lesson's source mean. docs/contributing.md describes them for authors."""

import json
import random
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell

from tools.notebook import ROOT, read_source

SOURCES = ROOT / "notebooks" / "source"
QUESTIONS = ROOT / "course_lib" / "explore" / "questions.json"
QUESTION_KINDS = ("predict", "quiz")


def sources() -> list[Path]:
    """The lessons' sources, in order."""
    return sorted(SOURCES.glob("*.py"))


def tags(cell: NotebookNode) -> list[str]:
    """A cell's tags."""
    return cell.metadata.get("tags", [])


def read_question(cell: NotebookNode) -> tuple[str, dict[str, Any]]:
    """Read "ID: question", then a line "+ right option | reply" and lines "- wrong option | reply"."""
    head, *lines = cell.source.strip().splitlines()
    name, ask = head.split(": ", 1)
    options = []
    for line in lines:
        text, reply = line[2:].split(" | ")
        options.append({"text": text, "right": {"+": True, "-": False}[line[0]], "reply": reply})
    if sum(option["right"] for option in options) != 1:
        raise ValueError(f"Question {name} needs exactly one right option.")
    random.Random(ask).shuffle(options)
    return name, {"ask": ask, "options": options}


def draft(source: Path) -> NotebookNode:
    """The lesson as a learner gets it, not yet run."""
    notebook, cells = read_source(source), []
    for cell in notebook.cells:
        marks = tags(cell)
        if "pins" in marks:
            continue
        for kind in set(QUESTION_KINDS) & set(marks):
            cell = new_code_cell(f'cl.explore.{kind}("{read_question(cell)[0]}")')
        # jupyterlab-deck hides the standard "-", so a cell that stays on a slide has no type at all.
        slide_type = "slide" if "slide" in marks else "skip"
        cell.metadata = from_dict({} if "with" in marks else {"slideshow": {"slide_type": slide_type}})
        cells.append(cell)
    notebook.cells = cells
    return notebook


def drafts() -> dict[Path, NotebookNode]:
    """Every lesson, by the path that it is built to."""
    return {SOURCES.parent / f"{source.stem}.ipynb": draft(source) for source in sources()}


def package_data() -> dict[Path, str]:
    """The questions with their keys, which stay out of the notebooks."""
    cells = [cell for source in sources() for cell in read_source(source).cells]
    questions = [read_question(cell) for cell in cells if set(QUESTION_KINDS) & set(tags(cell))]
    if len(dict(questions)) < len(questions):
        raise ValueError("Two questions share an id.")
    return {QUESTIONS: json.dumps(dict(questions), indent=1, ensure_ascii=False) + "\n"}
