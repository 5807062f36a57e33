"""Giving a learner their own copy of the notebooks, without ever overwriting their work."""

import hashlib
import json
from pathlib import Path
from typing import Any

from course_lib.checks import InputError
from course_lib.files import write_whole

FOLDERS = {"notebooks": "*.ipynb", "exercises": "*.ipynb", "solutions": "*.ipynb", "docs": "*.md"}
FIRST_LESSON = "notebooks/00_start_here.ipynb"
# The SHA-256 of each file as it was handed out, by its path. A copy that still matches is unchanged.
RECORD = ".survival-course.json"
# A notebook's metadata holds, under this name, the fingerprint that its cells had when it was handed out.
STAMP = "survival_course_cells"
# The fingerprints of the notebooks of version 0.1, which had no stamp.
UNSTAMPED = Path(__file__).with_name("unstamped.json")


def course_folder() -> Path:
    """Where the notebooks are: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "course" if (package / "course").is_dir() else package.parent


def fingerprint(notebook: dict[str, Any]) -> str:
    """A digest of all that a person can write in a notebook, and of nothing that running it changes."""
    written = [
        [cell["cell_type"], text, cell.get("attachments") or None]
        + [cell["metadata"].get(name) or None for name in ("slideshow", "tags")]
        for cell in notebook["cells"]
        if (text := "".join(cell["source"]))  # Shift+Enter on the last cell adds an empty one.
    ]
    return _digest(json.dumps(written, sort_keys=True).encode())


def copy_course(folder: Path, source: Path | None = None, solutions: bool = True) -> tuple[list[str], list[str]]:
    """Copy new files and renew unedited ones. Returns the names written, and those kept as the learner's."""
    source = source or course_folder()
    if folder.resolve() == source.resolve():
        raise InputError(f"{folder} holds the course's originals. Choose another folder, such as my-course.")
    if not solutions and any(folder.glob("solutions/*")):
        raise InputError(f"{folder} already holds the solutions. Choose a new folder for the handout.")
    record = _read_record(folder / RECORD)
    written, kept = [], []
    wanted = {name: pattern for name, pattern in FOLDERS.items() if solutions or name != "solutions"}
    for original in sorted(path for name, pattern in wanted.items() for path in (source / name).glob(pattern)):
        name, content = original.relative_to(source).as_posix(), original.read_bytes()
        copy = folder / name
        current = copy.read_bytes() if copy.exists() else None
        if current != content:
            if current is not None and _digest(current) != record.get(name) and not _only_run(name, current):
                kept.append(name)
                continue
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_whole(copy, content)
            written.append(name)
        record[name] = _digest(content)
    write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return written, kept


def trust_originals() -> None:
    """Sign the course's own notebooks. Jupyter then trusts any unchanged copy, which goes live as it opens."""
    import nbformat.sign

    notary = nbformat.sign.NotebookNotary()
    for original in (path for name in FOLDERS for path in course_folder().glob(f"{name}/*.ipynb")):
        notary.sign(nbformat.read(original, nbformat.NO_CONVERT))
    notary.store.close()


def _only_run(name: str, content: bytes) -> bool:
    try:
        notebook = json.loads(content)
        return fingerprint(notebook) == notebook["metadata"].get(STAMP, json.loads(UNSTAMPED.read_bytes()).get(name))
    except (ValueError, KeyError, TypeError, AttributeError):
        return False  # What cannot be read as a notebook may still be somebody's work.


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(path: Path) -> dict[str, str]:
    # With no usable record, every copy that differs counts as the learner's, which is the safe side.
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
