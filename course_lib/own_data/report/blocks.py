"""The kinds of thing that a report is made of, and their layout as text. All that they hold is plain text."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from course_lib.display import Table

LINE = 100
FAILED = " (failed a check: do not quote)"


class Heading(NamedTuple):
    """The start of a section."""

    words: str


class Points(NamedTuple):
    """A list. With a title it is a warning, and stands out."""

    items: Sequence[str]
    title: str = ""


class Facts(NamedTuple):
    """Short statements, each under a name."""

    lines: Sequence[tuple[str, str]]


class Picture(NamedTuple):
    """The figure with this name, which only a page shows."""

    name: str
    alt: str
    caption: str


# A string is a paragraph. blocks.html has a macro for each of the others.
Block = str | Heading | Points | Facts | Picture | Table


def marked_as_failed(block: Block) -> Block:
    """A table or a figure with a warning, for the reader who has skipped the list of failed checks."""
    match block:
        case Table():
            return block._replace(title=block.title + FAILED)
        case Picture():
            return block._replace(caption=f"This figure failed a check, so do not use it. {block.caption}")
    return block


def _lines(block: Block) -> list[str]:
    match block:
        case Heading(words):
            return ["", words, "-" * len(words)]
        case Points(items, title):
            return [title.upper()] * bool(title) + [f"- {item}" for item in items]
        case Facts(lines):
            return [f"- {name}: {words}" for name, words in lines]
        case Table():
            return block.text().split("\n")
    return [block] if isinstance(block, str) else []


def _terminal_line(line: str) -> str:
    # A label's escape codes would be commands to the terminal.
    line = "".join(sign if sign >= " " and not "\x7f" <= sign <= "\x9f" else repr(sign)[1:-1] for sign in line)
    if line.startswith(" "):  # a row of a table
        return line
    return textwrap.fill(line, LINE, subsequent_indent="  " * line.startswith("- "), break_on_hyphens=False)


def as_text(title: str, blocks: Sequence[Block]) -> str:
    """The report for a terminal."""
    parts = (_lines(block) for block in [title, *blocks])
    return "\n\n".join("\n".join(map(_terminal_line, lines)) for lines in parts if lines)
