"""Which pages the site has, found from the sources."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools import exercises, lessons
from tools.build import drafts
from tools.notebook import PLUMBING, ROOT, tags

IMPORT = "import course_lib as cl"
KINDS = {"notebooks": "Lesson", "exercises": "Exercises", "solutions": "Solutions"}


@dataclass(frozen=True)
class Page:
    """A page. Its address is that of its notebook or Markdown file in the repository, so the same links work."""

    address: str
    title: str
    source: Path

    @property
    def kind(self) -> str:
        """Lesson, Exercises, Solutions or Manual."""
        return KINDS.get(self.address.split("/")[0], "Manual")

    @property
    def number(self) -> int | None:
        """The number of its lesson."""
        return None if self.kind == "Manual" else lessons.number(self.source)

    def cells(self) -> list[NotebookNode]:
        """Its cells, not yet run."""
        if self.kind == "Manual":
            return [new_markdown_cell(self.source.read_text("utf-8"))]
        (draft,) = drafts("site", self.address.replace(".html", ".ipynb")).values()
        # The notebook's import is plumbing, and so unseen here. Code that a reader copies needs it.
        seen = [cell for cell in draft.cells if cell.cell_type == "code" and PLUMBING not in tags(cell)]
        first = next((cell for cell in seen if re.search(r"\bcl\.", cell.source)), None)
        if first and IMPORT not in first.source:
            first.source = IMPORT + ("\n" if first.source.startswith("import ") else "\n\n") + first.source
        return draft.cells


def _page(folder: str, source: Path) -> Page:
    title = re.findall(r"^(?:# )+(?!%%)(?:\d+\. )?(.+)", source.read_text("utf-8"), re.MULTILINE)[0]
    return Page(f"{folder}{source.stem}.html", title, source)


def pages(solutions: bool = True) -> list[Page]:
    """Every page but the front page and the search."""
    sources = {
        "notebooks/": lessons.sources(),
        "exercises/": exercises.sources(),
        "solutions/": exercises.sources() if solutions else [],
        "docs/": sorted((ROOT / "docs").glob("*.md")),
        "": [path for path in (ROOT / "CHANGELOG.md", ROOT / "LICENSE.md") if path.exists()],
    }
    return [page for folder, paths in sources.items() for page in map(partial(_page, folder), paths)]


def parts(every: list[Page]) -> dict[str, list[Page]]:
    """The lessons, under the names that lesson 0's map gives to the parts of the course."""
    first, *rest = (page for page in every if page.kind == "Lesson")
    rows = re.findall(r"^# \| \*\*(.+?)\*\*.*?\]\((\d\d_\w+)\.ipynb", first.source.read_text("utf-8"), re.MULTILINE)
    found, name = {"": [first]}, ""
    for lesson in rest:
        name = next((part for part, opens in rows if opens == lesson.source.stem), name)
        found.setdefault(name, []).append(lesson)
    return found
