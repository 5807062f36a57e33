"""The kinds of thing that a report is made of, each as text and as HTML. Whatever they hold is plain text."""

import textwrap
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple, Protocol

LINE = 100


class Block(Protocol):
    """A part of a report. display.Table is one too."""

    def text(self) -> str: ...

    def html(self) -> str: ...


class Heading(NamedTuple):
    words: str

    def text(self) -> str:
        return f"\n{self.words}\n{'-' * len(self.words)}"

    def html(self) -> str:
        return f"<h2>{escape(self.words)}</h2>"


class Paragraph(NamedTuple):
    words: str

    def text(self) -> str:
        return self.words

    def html(self) -> str:
        return f"<p>{escape(self.words)}</p>"


class Points(NamedTuple):
    """A list. With a title it is a warning, and stands out."""

    items: Sequence[str]
    title: str = ""

    def text(self) -> str:
        return "\n".join([self.title.upper(), *(f"- {item}" for item in self.items)]).lstrip()

    def html(self) -> str:
        items = "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in self.items) + "</ul>"
        if not self.title:
            return items
        look = "border-left:5px solid #F2B632;padding:1px 14px;margin:12px 0"
        return f'<div role="note" style="{look}"><p><strong>{escape(self.title)}</strong></p>{items}</div>'


class Picture(NamedTuple):
    """A figure, drawn only when a page needs it."""

    png: Callable[[], bytes]
    alt: str
    caption: str

    def text(self) -> str:
        return ""

    def html(self) -> str:
        image = (
            f'<img src="data:image/png;base64,{b64encode(self.png()).decode()}" alt="{escape(self.alt)}" width="900"'
        )
        caption = f"<p><small>{escape(self.caption)}</small></p>"
        return f'<div class="figure">{image} style="max-width:100%;height:auto">{caption}</div>'


def as_text(title: str, blocks: Sequence[Block]) -> str:
    """The report for a terminal."""
    lines = "\n\n".join(filter(None, [title, *(block.text() for block in blocks)])).split("\n")
    return "\n".join(map(_terminal_line, lines))


def _terminal_line(line: str) -> str:
    # A label's escape codes would be commands to the terminal.
    line = "".join(sign if sign >= " " and not "\x7f" <= sign <= "\x9f" else repr(sign)[1:-1] for sign in line)
    if line.startswith(" "):  # a row of a table
        return line
    return textwrap.fill(line, LINE, subsequent_indent="  " * line.startswith("- "), break_on_hyphens=False)


def as_fragment(title: str, blocks: Sequence[Block]) -> str:
    """The report for a notebook. The classes keep MathJax away from a label's dollar signs."""
    body = "\n".join(block.html() for block in blocks)
    # A notebook has its own first two levels of heading.
    body = body.replace("<h2>", "<h4>").replace("</h2>", "</h4>")
    return (
        '<div class="course-report tex2jax_ignore mathjax_ignore" style="max-width:900px">'
        f"<h3>{escape(title)}</h3>\n{body}</div>"
    )


def as_page(title: str, blocks: Sequence[Block]) -> str:
    """The report as one HTML file that needs no other."""
    template = (files(__package__) / "page.html").read_text(encoding="utf-8")
    head, foot = template.split("{body}")
    return head.replace("{title}", escape(title)) + "\n".join(block.html() for block in blocks) + foot
