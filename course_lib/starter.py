"""Giving a learner their own copy of the notebooks, without ever overwriting their work."""

import hashlib
import json
from pathlib import Path

from course_lib.checks import InputError
from course_lib.files import write_whole

FOLDERS = ("notebooks", "exercises", "solutions")
FIRST_LESSON = "notebooks/00_start_here.ipynb"
# The SHA-256 of each notebook as it was handed out, by its path. A copy that still matches is unchanged.
RECORD = ".survival-course.json"


def course_folder() -> Path:
    """Where the notebooks are: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "course" if (package / "course").is_dir() else package.parent


def copy_course(folder: Path, source: Path | None = None) -> tuple[list[str], list[str]]:
    """Copy new notebooks and renew unchanged ones. Returns the names written, and those kept as the learner's."""
    source = source or course_folder()
    if folder.resolve() == source.resolve():
        raise InputError(f"{folder} holds the course's originals. Choose another folder, such as my-course.")
    record = _read_record(folder / RECORD)
    written, kept = [], []
    for original in sorted(path for name in FOLDERS for path in (source / name).glob("*.ipynb")):
        name, content = original.relative_to(source).as_posix(), original.read_bytes()
        copy, fresh = folder / name, _digest(content)
        current = _digest(copy.read_bytes()) if copy.exists() else None
        if current not in (None, fresh, record.get(name)):
            kept.append(name)
            continue
        if current != fresh:
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_whole(copy, content)
            written.append(name)
        record[name] = fresh
    write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return written, kept


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(path: Path) -> dict[str, str]:
    # With no usable record, every copy that differs counts as the learner's, which is the safe side.
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
