"""Build the notebooks from their sources: python -m tools.build [PART_OF_A_PATH ...]"""

import sys
from pathlib import Path

import nbformat

from course_lib.files import write_whole
from tools import exercises, lessons
from tools.notebook import ROOT, execute, finish


def package_data() -> dict[Path, str]:
    """The files of questions, hints and keys, by path."""
    return lessons.package_data() | exercises.package_data()


def drafts() -> dict[Path, nbformat.NotebookNode]:
    """Every lesson, exercise and solution, not yet run, by path."""
    return {path: finish(draft) for path, draft in (lessons.drafts() | exercises.drafts()).items()}


def main(wanted: list[str]) -> None:
    for path, text in package_data().items():
        write_whole(path, text.encode())
    for path, draft in drafts().items():
        name = path.relative_to(ROOT).as_posix()
        if not wanted or any(part in name for part in wanted):
            print(name, flush=True)
            path.parent.mkdir(exist_ok=True)
            write_whole(path, f"{nbformat.writes(execute(draft, path.parent))}\n".encode())


if __name__ == "__main__":
    main(sys.argv[1:])
