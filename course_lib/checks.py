"""The library's one kind of error, and the checks on single arguments."""

import datetime
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

_LONGEST_QUOTE = 60


def quote(value: Any) -> str:
    """A user's value as they would write it, kept short.

    >>> print(quote("Dead"), quote(2.0), quote(datetime.datetime(2017, 2, 27)), quote(None), quote([1, "a"]))
    'Dead' 2 2017-02-27 nothing [1, 'a']
    """
    if isinstance(value, np.generic | np.ndarray):
        value = str(value) if isinstance(value, np.datetime64) else value.tolist()
    if value is None:
        return "nothing"
    if isinstance(value, str):
        text = "".join(letter if letter.isprintable() else " " for letter in value[:_LONGEST_QUOTE])
        return f"'{text}{'…' if len(value) > _LONGEST_QUOTE else ''}'"
    if isinstance(value, list | tuple):
        return f"[{listing(value)}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{quote(key)}: {quote(each)}" for key, each in islice(value.items(), 8)) + "}"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, int) and abs(value) > 10**_LONGEST_QUOTE:
        return "a huge number"
    if isinstance(value, Real | Decimal | complex | datetime.date | datetime.time | datetime.timedelta):
        return str(value).removesuffix(" 00:00:00")[:_LONGEST_QUOTE]
    return f"a {type(value).__name__}"


def listing(values: Iterable[Any], most: int = 8) -> str:
    """Several values, quoted for a message."""
    values = list(values)
    return ", ".join(map(quote, values[:most])) + (f" and {len(values) - most:,} more" if len(values) > most else "")


@dataclass(frozen=True)
class Keyword:
    """A setting that a message mentions, perhaps with a value for it. `bare` makes it a noun, with no equals sign.

    >>> print(Keyword("event_value"), Keyword("event_value", "Dead"), Keyword("width", bare=True))
    event_value= event_value='Dead' width
    """

    name: str
    value: Any = None
    bare: bool = False

    def __str__(self) -> str:
        return self.name if self.bare else f"{self.name}={'' if self.value is None else quote(self.value)}"


def alternatives(name: str, values: Iterable[Any]) -> list[str | Keyword]:
    """One setting with each of its possible values, for a message.

    >>> print(*alternatives("date_order", ["day first", "month first"]), sep="")
    date_order='day first' or date_order='month first'
    """
    parts: list[str | Keyword] = []
    for value in values:
        parts += [" or ", Keyword(name, value)]
    return parts[1:]


NEXT_MESSAGE = "\n\nAlso: "


class InputError(ValueError):
    """Input that cannot be analysed. The message names the cause and the remedy.

    It is given in parts, text and `Keyword`s, so that a function, a command and a form can each
    spell a setting in their own way.

    Attributes:
        keyword: The setting at fault, or the one that settles the matter. By default, the first one mentioned.
        column: The name of the column at fault.
        rows: The rows at fault, numbered as the user sees them.
        values: The values found, which a form could offer for `keyword`.
        term: The term of a regression model that could not be estimated.
        level: The category of `column` that is at fault, such as one in which nobody had the event.

    >>> error = InputError("Say which value marks the event, with ", Keyword("event_value"), ".", values=[1, 2])
    >>> print(error.keyword, "|", error)
    event_value | Say which value marks the event, with event_value=.
    >>> error.worded(lambda keyword: "--" + keyword.name.replace("_", "-"))
    'Say which value marks the event, with --event-value.'
    """

    def __init__(
        self,
        *parts: str | Keyword,
        keyword: str | None = None,
        column: Any = None,
        rows: Iterable[Any] = (),
        values: Iterable[Any] = (),
        term: str | None = None,
        level: Any = None,
    ) -> None:
        self.parts = parts
        self.keyword = keyword or next((part.name for part in parts if isinstance(part, Keyword)), None)
        self.column = column
        self.rows = tuple(rows)
        self.values = tuple(values)
        self.term = term
        self.level = level
        super().__init__(self.worded(str))

    def worded(self, spell: Callable[[Keyword], str]) -> str:
        """The message, with each keyword as `spell` gives it."""
        return "".join(spell(part) if isinstance(part, Keyword) else part for part in self.parts)

    def within(self, before: str = "", *after: str | Keyword) -> "InputError":
        """The same error, with more said before or after it."""
        fields = {name: getattr(self, name) for name in ("keyword", "column", "rows", "values", "term", "level")}
        return InputError(before, *self.parts, *after, **fields)

    def followed_by(self, others: Iterable["InputError"]) -> "InputError":
        """The same error, with further messages that the user can answer at the same time."""
        return self.within("", *(part for other in others for part in (NEXT_MESSAGE, *other.parts)))


def refusal(name: str, problem: str) -> InputError:
    """The error for one argument. `name` is its keyword, or else a phrase such as "The horizon"."""
    return InputError(Keyword(name, bare=True) if name.isidentifier() and name.islower() else name, f" {problem}")


def number(value: Any, name: str) -> float:
    """Return `value` as a finite float."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, float | int | Real | Decimal):
        raise refusal(name, f"must be one number, not {quote(value)}.")
    result = float(value) if not isinstance(value, int) or value.bit_length() < 1024 else math.inf
    if not math.isfinite(result):
        raise refusal(name, f"is {'missing (NaN)' if math.isnan(result) else 'infinite'}. Give a finite number.")
    return result


def probability(value: Any, name: str) -> float:
    """Return `value` as a float between 0 and 1."""
    result = number(value, name)
    if not 0 <= result <= 1:
        remedy = f" For {result:g}%, write {result / 100:g}." if 1 < result <= 100 else ""
        raise refusal(name, f"is {result:g}, but a probability must be between 0 and 1.{remedy}")
    return result


def inside_0_and_1(value: Any, name: str) -> float:
    """Return `value` as a probability that is neither 0 nor 1."""
    result = probability(value, name)
    if result in (0, 1):
        raise refusal(name, f"is {result:g}. Give a probability above 0 and below 1.")
    return result


def not_negative(value: Any, name: str) -> float:
    """Return `value` as a float of 0 or more."""
    result = number(value, name)
    if result < 0:
        raise refusal(name, f"is negative ({result:g}). Give a number of 0 or more.")
    return result


def positive(value: Any, name: str) -> float:
    """Return `value` as a float above 0."""
    result = number(value, name)
    if result <= 0:
        raise refusal(name, f"is {result:g}. Give a number above 0.")
    return result


def count(value: Any, name: str, most: int) -> int:
    """Return `value` as a whole number from 1 to `most`."""
    result = number(value, name)
    if not (result.is_integer() and 1 <= result <= most):
        raise refusal(name, f"is {result:g}. Give a whole number from 1 to {most:,}.")
    return int(result)


def one_of(value: Any, name: str, choices: Iterable[Any]) -> Any:
    """Return `value`, if it is among `choices`."""
    choices = list(choices)
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(Keyword(name, value), f" is unknown. Choose from {listing(choices)}.", values=choices)
    return value


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Lock `array`, so that nothing can change the results that use it."""
    array.setflags(write=False)
    return array
