"""Build the lessons, exercises, solutions and docs into a static site, in build/site."""

import shutil
import subprocess
import sys
import tomllib
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nbformat

from course_lib.starter import FIRST_LESSON, FOLDERS

ROOT = Path(__file__).resolve().parents[1]
STAGE, SITE = ROOT / "build" / "site-source", ROOT / "build" / "site"


def binder_link(repository: str) -> str:
    """The address that opens lesson 0 of a public git repository on Binder."""
    return f"https://mybinder.org/v2/git/{quote(repository, safe='')}/HEAD?urlpath=lab/tree/{FIRST_LESSON}"


def stage() -> None:
    """Lay the pages out as they are in the repository, so that the same links work."""
    for folder in (STAGE, SITE):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "tools" / "sphinx", STAGE)
    shutil.copytree(ROOT / "docs", STAGE / "docs")
    for path in (path for folder in FOLDERS for path in (ROOT / folder).glob("*.ipynb")):
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            if cell.cell_type == "code" and cell.source.startswith("cl.explore."):
                cell.metadata.tags = ["remove-input"]
        (STAGE / path.parent.name).mkdir(exist_ok=True)
        nbformat.write(notebook, STAGE / path.relative_to(ROOT))
    repository = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["survival-course"]["repository"]
    links = (
        f"[Open it on Binder]({binder_link(repository)}), or [get the repository]({repository})." if repository else ""
    )
    index = STAGE / "index.md"
    index.write_text(index.read_text("utf-8").replace("<!-- links -->", links), "utf-8")


class _Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: set[str | None] = set()
        self.links: list[str] = []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.ids.add(dict(attrs).get("id"))
        self.links += [value for name, value in attrs if name in ("href", "src") and value]


def broken_links(site: Path) -> list[str]:
    """Links within the site to a file or an anchor that is not there. Sphinx does not check those in raw HTML."""
    pages, broken = {path.resolve(): _Page(path) for path in site.rglob("*.html") if "_static" not in path.parts}, []
    for path, page in pages.items():
        for link in map(urlsplit, page.links):
            if link.scheme or link.netloc:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            if not target.exists() or (
                link.fragment and target in pages and unquote(link.fragment) not in pages[target].ids
            ):
                broken.append(f"{path.name}: {link.geturl()}")
    return broken


def main() -> None:
    stage()
    options = ["--fail-on-warning", "--nitpicky", "--quiet", "--doctree-dir", str(STAGE / "_doctrees")]
    subprocess.run([sys.executable, "-m", "sphinx", *options, STAGE, SITE], check=True)
    if broken := broken_links(SITE):
        sys.exit("Broken links:\n" + "\n".join(broken))
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    main()
