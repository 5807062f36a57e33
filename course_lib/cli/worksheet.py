"""Write a different printable worksheet for each student, and a separate key."""

import argparse
import secrets
from pathlib import Path

from course_lib.checks import InputError
from course_lib.display import plural
from course_lib.files import write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--students", type=int, default=1, metavar="N", help="how many sheets (default: 1)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same sheets (default: a new one)")
    parser.add_argument("--out", type=Path, metavar="DIR", help="the folder to write to (default: worksheets-SEED)")


def run(arguments: argparse.Namespace) -> int:
    from course_lib.practice import worksheets

    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed
    folder = (arguments.out or Path(f"worksheets-{seed}")).expanduser()
    pages = {folder / name: page.encode() for name, page in worksheets(arguments.students, seed).items()}
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and the worksheets need a folder. Name one with --out.")
    # Sheets that were handed out cannot be marked once their key is gone.
    for path, page in pages.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == page):
            raise InputError(
                f"{path} is there already and differs from the new one, so nothing was written. "
                "Choose another folder with --out, or move the old one away."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        write_whole(path, page)
    print(f"Wrote {plural(arguments.students, 'sheet')} from seed {seed} to {folder.resolve()}.")
    print("To print them all, open all-sheets.html in a browser. Keep key.html to yourself: it has the working.")
    return 0
