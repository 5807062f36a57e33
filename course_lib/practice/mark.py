"""The result of marking, and the rule for when a mistake is named."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from html import escape
from typing import Literal, ParamSpec

from course_lib.checks import InputError
from course_lib.practice.mistakes import MISTAKES

Status = Literal["right", "wrong", "unfinished", "blank", "unreadable", "unmarked"]
P = ParamSpec("P")

_SIGNS = {
    "right": ("✓", "#009e73"),
    "wrong": ("✗", "#d55e00"),
    "unreadable": ("?", "#e69f00"),
    "unfinished": ("…", "#0072b2"),
    "unmarked": ("✎", "#0072b2"),
    "blank": ("○", "#888888"),
}


@dataclass(frozen=True, repr=False)
class Mark:
    """What marking made of an answer.

    `fits` lists every known mistake that gives the whole answer. `mistake` names it when there is exactly one.
    """

    status: Status
    message: str
    fits: tuple[str, ...] = ()
    points: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()

    @property
    def correct(self) -> bool:
        """Whether every part of the answer is there and right."""
        return self.status == "right"

    @property
    def mistake(self) -> str | None:
        """The mistake's name, or None if the answer is right, fits no known mistake, or fits several."""
        return self.fits[0] if len(self.fits) == 1 else None

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return "\n".join([self.message, *(f"- {point}" for point in self.points)])

    def _repr_html_(self) -> str:
        sign, colour = _SIGNS[self.status]
        first, *rest = (escape(line) for line in self.message.split("\n"))
        body = f'<div><span aria-hidden="true">{sign} </span><strong>{first}</strong></div>'
        body += "".join(f'<div style="margin-top:0.3em">{line}</div>' for line in rest)
        if self.points:
            body += "<ul>" + "".join(f"<li>{escape(point)}</li>" for point in self.points) + "</ul>"
        return (
            f'<div style="border-left:4px solid {colour};padding:0.3em 0.8em;max-width:48em;line-height:1.5">'
            f"{body}{hints_html(self.hints)}</div>"
        )


BLANK = Mark("blank", "This is not answered yet.")
RIGHT = Mark("right", "Right.")


def hints_html(hints: tuple[str, ...]) -> str:
    """Hints folded one inside another, so that each comes into view when the one before is opened."""
    opened = "".join(
        f'<details style="margin-top:0.3em"><summary style="cursor:pointer;display:list-item">'
        f"Hint {place} of {len(hints)}</summary><div>{escape(hint)}</div>"
        for place, hint in enumerate(hints, start=1)
    )
    return opened + "</details>" * len(hints)


def kindly(mark: Callable[P, Mark]) -> Callable[P, Mark]:
    """Turn an answer that cannot be read into a message, where it would have been a traceback."""

    @wraps(mark)
    def marked(*args: P.args, **kwargs: P.kwargs) -> Mark:
        try:
            return mark(*args, **kwargs)
        except InputError as error:
            return Mark("unreadable", f"This answer could not be read.\n{error}")

    return marked


def diagnose(where: str, whole: Iterable[str], partly: Iterable[str], otherwise: str = "") -> Mark:
    """Say what went wrong at `where`.

    `whole` are the mistakes that give the entire answer. `partly` give it only as far as the first wrong
    entry. One number can match by chance, so those are offered as possibilities and never named.
    """
    fits, possible = tuple(dict.fromkeys(whole)), tuple(dict.fromkeys(partly))
    if len(fits) == 1:
        return Mark("wrong", f"{where}\n{MISTAKES[fits[0]]}", fits)
    if fits:
        text = "Several mistakes lead to this answer, and it does not show which one was made."
    elif otherwise:
        text, possible = otherwise, ()
    elif possible:
        text = "No one known mistake explains your whole answer. This part of it may have gone wrong as follows."
    else:
        text = "It fits no mistake that the course knows. Check your counting and your arithmetic there."
    return Mark("wrong", f"{where}\n{text}", fits, tuple(MISTAKES[name] for name in fits or possible))


NEAR = "It is close, so the cause may be rounding. Round to the nearest, and give at least two decimals."
