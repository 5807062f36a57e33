"""What the tags in a lesson's source mean. docs/contributing.md describes them for authors."""

import json
import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell

from tools.notebook import ROOT, read_source, tags

SOURCES = ROOT / "notebooks" / "source"
QUESTIONS = ROOT / "course_lib" / "explore" / "questions.json"
QUESTION_KINDS = ("predict", "quiz")
SLIDE_TYPES = {"slide": "slide", "with": "fragment"}
# jupyterlab-deck reads these from the notebook's metadata. They apply only while presenting.
SLIDE_STYLES = {
    "": {"--jp-content-font-size1": "21px", "--jp-code-font-size": "17px", "--jp-content-line-height": "1.45"},
    # JupyterLab's room to scroll past the last cell would otherwise push the top of a slide out of view.
    ".jp-WindowedPanel-outer::after": {"display": "none !important"},
    ".jp-Cell": {"content-visibility": "visible !important"},
    ".jp-Collapser": {"visibility": "hidden"},
    ".jp-RenderedHTMLCommon table": {"font-size": "19px"},
    ".jp-OutputArea .jp-RenderedHTMLCommon table": {"font-size": "17px"},
    ".jp-CodeCell:has(.jp-OutputArea img) .jp-Cell-inputWrapper": {"display": "none"},
    ".course-live": {"max-width": "none"},
    ".course-live .course-picture": {"width": "1080px"},
    # Slides are centred, so a sentence that gained a line would move the slider under the hand.
    ".course-live .course-caption": {"min-height": "66px"},
    ".course-live .widget-html-content": {"font-size": "19px"},
    ".course-live .widget-radio-box label": {"font-size": "19px"},
}


def sources() -> list[Path]:
    """The lessons' sources, in order."""
    return sorted(SOURCES.glob("*.py"))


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
    notebook, cells = read_source(source), list[NotebookNode]()
    for cell in notebook.cells:
        marks = tags(cell)
        if "pins" in marks:
            continue
        for kind in set(QUESTION_KINDS) & set(marks):
            cell = new_code_cell(f'cl.explore.{kind}("{read_question(cell)[0]}")')
        slide_type = next((SLIDE_TYPES[mark] for mark in marks if mark in SLIDE_TYPES), "skip")
        if slide_type == "fragment" and re.fullmatch(r"#+ .*", cells[-1].source.strip()):
            # A bare heading would cost the lecturer a key press, and the figure some room.
            cells[-1].metadata.slideshow.slide_type, slide_type = "skip", "slide"
        cell.metadata = from_dict({"slideshow": {"slide_type": slide_type}})
        cells.append(cell)
    notebook.cells = cells
    styles = {f"&.jp-Deck {selector}".strip(): rules for selector, rules in SLIDE_STYLES.items()}
    notebook.metadata = from_dict({"@deathbeds/jupyterlab-fonts": {"styles": {":root": styles}}})
    return notebook


def drafts() -> dict[Path, NotebookNode]:
    """Every lesson, by the path that it is built to."""
    return {SOURCES.parent / f"{source.stem}.ipynb": draft(source) for source in sources()}


def package_data() -> dict[Path, str]:
    """The questions with their keys, which stay out of the notebooks."""
    cells = [cell for source in sources() for cell in read_source(source).cells]
    questions = [read_question(cell) for cell in cells if set(QUESTION_KINDS) & set(tags(cell))]
    if repeated := [name for name, uses in Counter(name for name, _ in questions).items() if uses > 1]:
        raise ValueError(f"These question ids are used twice in notebooks/source: {', '.join(repeated)}")
    return {QUESTIONS: json.dumps(dict(questions), indent=1, ensure_ascii=False) + "\n"}
