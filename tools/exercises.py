"""From one source in solutions/source to an exercise, its solution and its keys. docs/practice.md has the tags."""

import ast
import json
import re
import tomllib
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools.notebook import ROOT, read_source, tags

SOURCES = ROOT / "solutions" / "source"
TASKS = ROOT / "course_lib" / "practice" / "tasks.json"

HOW_TO_ANSWER = """\
These go with [lesson {number}](../notebooks/{name}.ipynb), and get harder as they go. Have a pencil and a calculator.

First choose **Run ▸ Run All Cells**. Then type each answer **between the quotation marks**, and press **Shift+Enter** \
to have it marked. Write `0.25`, `0,25`, `1/4` or `25%` as you like; two decimals are enough. For a choice, type \
its letter. If you are stuck, open the hints under the cell one at a time. Save the notebook to keep your answers."""
ABOUT_SOLUTIONS = """\
These are the worked answers to [the exercises](../exercises/{name}.ipynb) for \
[lesson {number}](../notebooks/{name}.ipynb). Try each task there first: the marking tells you what went wrong \
without giving the answer away."""


def sources() -> list[Path]:
    """The sources, in order."""
    return sorted(SOURCES.glob("*.py"))


def blanked(code: str) -> str:
    """An answer cell with its answer taken out: a function loses its body, and `answer` its quoted values."""
    first, last = ast.parse(code).body
    lines = code.splitlines()
    closing = lines[last.lineno - 1 :]
    if isinstance(first, ast.FunctionDef) and ast.get_docstring(first):
        return "\n".join(
            [*lines[: first.body[0].end_lineno], "    return None  # Replace this line.", "", "", *closing]
        )
    if not isinstance(first, ast.Assign):
        raise ValueError(f"An answer cell sets `answer`, or defines a function with a docstring:\n{code}")
    if isinstance(first.value, ast.Dict):
        labels = [ast.get_source_segment(code, key) for key in first.value.keys if key]
        return "\n".join(["answer = {", *(f'    {label}: "",' for label in labels), "}", *closing])
    return "\n".join(['answer = """\n\n"""' if '"""' in code else 'answer = ""', *closing])


def draft(source: Path, solved: bool) -> NotebookNode:
    """The solution or the exercise, not yet run."""
    notebook = read_source(source)
    number, name = int(source.name[:2]), source.stem
    title, *rest = notebook.cells
    title.source = re.sub(r"^# ", f"# {'Solutions' if solved else 'Exercises'} {number}. ", title.source)
    opening = (ABOUT_SOLUTIONS if solved else HOW_TO_ANSWER).format(number=number, name=name)
    notebook.cells = [title, new_markdown_cell(opening)]
    for cell in rest:
        marks = tags(cell)
        if "key" in marks or ("solution" in marks and not solved):
            continue
        if "answer" in marks and not solved:
            cell.source = blanked(cell.source)
        cell.metadata.pop("tags", None)
        notebook.cells.append(cell)
    links = [] if solved else [f"[the solutions](../solutions/{name}.ipynb)"]
    lessons = sorted((ROOT / "notebooks" / "source").glob(f"{number + 1:02}_*.py"))
    links += [f"[lesson {number + 1}](../notebooks/{lesson.stem}.ipynb)" for lesson in lessons]
    notebook.cells.append(new_markdown_cell(f"**Next:** {', then '.join(links)}."))
    return notebook


def drafts() -> dict[Path, NotebookNode]:
    """Every exercise and solution, by the path that it is built to."""
    return {
        ROOT / folder / f"{source.stem}.ipynb": draft(source, solved=folder == "solutions")
        for folder in ("exercises", "solutions")
        for source in sources()
    }


def keys(source: Path) -> dict[str, Any]:
    """The key and hints of each task in a source. A key cell follows its answer cell, and takes its id from there."""
    cells, found = read_source(source).cells, dict[str, Any]()
    for answer, cell in zip(cells, cells[1:], strict=False):
        if ("answer" in tags(answer)) != ("key" in tags(cell)):
            raise ValueError(f"In {source.name}, each answer cell needs its key cell straight after:\n{answer.source}")
        if "key" in tags(cell):
            (task,) = re.findall(r'^check\("(.+?)"', answer.source, re.MULTILINE)
            if task != f"{int(source.name[:2])}.{len(found) + 1}":
                raise ValueError(f"In {source.name}, task {task} is out of sequence.")
            found[task] = tomllib.loads(cell.source)
    return found


def package_data() -> dict[Path, str]:
    """The keys and hints, which stay out of the notebooks' cells."""
    tasks = {task: key for source in sources() for task, key in keys(source).items()}
    return {TASKS: json.dumps(tasks, indent=1, ensure_ascii=False) + "\n"}
