"""Printable worksheets, a different one for each student, and their key."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from course_lib.checks import count
from course_lib.practice.catalogue import kinds
from course_lib.practice.problems import Problem, problem

MAX_STUDENTS = 1000
_KINDS = ("kaplan_meier", "confusion_matrix", "prevalence")
_KAPLAN_MEIER_COLUMNS = ("t", "At risk N(t)", "Events E(t)", "Factor", "Ŝ(t)")


def deal(students: int, seed: int | str) -> list[list[Problem]]:
    """A problem of each kind for each student. Adding students leaves the earlier ones' problems as they were."""
    students = count(students, "The number of students", MAX_STUDENTS)

    def different(kind: str) -> Iterator[Problem]:
        seen = set()
        for draw in itertools.count():
            drawn = problem(kind, f"sheet {seed} {draw}")
            if drawn.data not in seen:
                seen.add(drawn.data)
                yield drawn

    return [list(problems) for problems in itertools.islice(zip(*map(different, _KINDS), strict=True), students)]


def statement_html(problem: Problem) -> str:
    """A problem's story, data and task."""
    data = "".join(f'<p class="data"><b>{escape(line)}</b></p>' for line in problem.data)
    return f"<p>{escape(problem.story)}</p>{data}<p>{escape(problem.task)}</p>"


def _grid(header: Sequence[str], rows: int) -> str:
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    row = f"<tr>{'<td></td>' * len(header)}</tr>"
    return f"<table><thead><tr>{head}</tr></thead><tbody>{row * rows}</tbody></table>"


def _space(problem: Problem) -> str:
    if problem.kind == "kaplan_meier":
        # A row for every observed time, so that the grid does not tell how many steps there are.
        return _grid(_KAPLAN_MEIER_COLUMNS, len(problem.blanks))
    return f'{_grid(problem.blanks, 1)}<div class="room"></div>'


def _article(title: str, note: str, problems: list[Problem], is_key: bool) -> str:
    sections = "".join(
        f"<section><h2>{place}. {kinds()[each.kind].title}</h2>{statement_html(each)}"
        f"{each.working.html() if is_key else _space(each)}</section>\n"
        for place, each in enumerate(problems, start=1)
    )
    head = f"<header><h1>{title}</h1><span>{note}</span></header>"
    return f'<article class="{"key" if is_key else "sheet"}">{head}\n{sections}</article>\n'


def worksheets(students: int, seed: int | str) -> dict[str, str]:
    """The pages of a set of worksheets, by file name: one for each student, all of those together, and the key.

    >>> list(worksheets(2, seed=1))
    ['sheet-01.html', 'sheet-02.html', 'all-sheets.html', 'key.html']
    """
    dealt = deal(students, seed)
    style = (files(__package__) / "sheet.css").read_text(encoding="utf-8")
    # The seed would let a student print the key, so a sheet carries a code in its place.
    code = hashlib.sha256(f"set {seed}".encode()).hexdigest()[:3].upper()

    def page(title: str, *articles: str) -> str:
        return (
            '<!DOCTYPE html>\n<html lang="en-GB"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{title}</title>\n<style>\n{style}</style></head>\n<body><main>\n{''.join(articles)}</main></body></html>\n"
        )

    sheets, keys = {}, []
    for number, problems in enumerate(dealt, start=1):
        name = f"sheet {number}, set {code}"
        sheets[number] = _article(f"Survival analysis: {name}", f"Name: {'_' * 30}", problems, is_key=False)
        keys.append(
            _article(
                f"Key to {name}",
                f"Seed {escape(str(seed))}. Rounding carried forward is right too.",
                problems,
                is_key=True,
            )
        )
    return {
        **{f"sheet-{number:02}.html": page(f"Worksheet {number}", sheet) for number, sheet in sheets.items()},
        "all-sheets.html": page("Worksheets", *sheets.values()),
        "key.html": page("Key to the worksheets", *keys),
    }
