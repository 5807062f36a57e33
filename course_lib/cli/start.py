"""Copy the course to a folder of your own and open it in JupyterLab."""

import argparse
import subprocess
import sys
from pathlib import Path

from course_lib.cli.learners_copy import FIRST_LESSON, copy_course, trust_originals


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("my-course"), metavar="DIR", help="default: my-course"
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy; do not open JupyterLab")
    parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions, to make a handout")


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder.expanduser().resolve()
    written, kept = copy_course(folder, solutions=not arguments.no_solutions)
    trust_originals()
    print(f"The course is in {folder}. Files copied or renewed: {len(written)}.", flush=True)
    for name in kept:
        print(f"Kept your own {name}. For a fresh copy, rename yours and start again.", flush=True)
    if arguments.no_launch:
        return 0
    command = [sys.executable, "-m", "jupyterlab", "--ip=127.0.0.1", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    with subprocess.Popen([*command, f"--ServerApp.root_dir={folder}"], cwd=folder) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab gets the same Ctrl+C, and asks before it stops.
