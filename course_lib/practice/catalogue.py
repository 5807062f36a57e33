"""The mistakes, marking methods and kinds of problem of every module in topics/, and the lessons' built keys."""

import json
import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

_HERE = Path(__file__).parent


class Mistake(NamedTuple):
    """A wrong method. `text` tells the learner what was done, and never the answer.

    `passage` is the heading in lesson number `lesson` that teaches the point, and `figure` its name in cl.explore.
    """

    title: str
    text: str
    lesson: int
    passage: str
    figure: str


class Kind(NamedTuple):
    """A kind of fresh problem. `draw` returns a Problem, or None to be called again."""

    title: str
    lesson: int
    draw: Callable[[Random], Any]


@cache
def _gathered(table: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for module in pkgutil.iter_modules([str(_HERE / "topics")]):
        if not module.name.startswith("_"):
            more = getattr(import_module(f"{__package__}.topics.{module.name}"), table, {})
            if twice := found.keys() & more.keys():
                raise ValueError(f"{table} in topics/{module.name}.py has names that another topic has: {twice}")
            found |= more
    return found


def mistakes() -> dict[str, Mistake]:
    """Every mistake that marking can name."""
    return _gathered("MISTAKES")


def methods() -> dict[str, Callable[..., Any]]:
    """For each `kind` of key, the function from the key's inputs to its Blanks."""
    return _gathered("METHODS")


def trials() -> dict[str, Callable[[], Any]]:
    """The sets of inputs that a learner's function can be tried on."""
    return _gathered("TRIALS")


def kinds() -> dict[str, Kind]:
    """Every kind of fresh problem, in the order of the lessons."""
    return dict(sorted(_gathered("PROBLEMS").items(), key=lambda item: item[1].lesson))


@cache
def lessons() -> dict[int, dict[str, Any]]:
    """Each lesson's file name, title, questions and tasks, by its number. The build makes these from the sources."""
    return {int(path.stem): json.loads(path.read_bytes()) for path in sorted((_HERE / "bank").glob("*.json"))}


@cache
def bank(part: str) -> dict[str, Any]:
    """The "tasks" or the "questions" of the whole course, by id."""
    return {name: entry for lesson in lessons().values() for name, entry in lesson[part].items()}
