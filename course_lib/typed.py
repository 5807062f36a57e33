"""Numbers as people type them: 1234.5, 1.234,5, 3/4, 75% or 12 months. Text is matched against patterns, never run."""

import math
import re
from typing import NamedTuple

from course_lib.checks import InputError, quote, refusal

LONGEST = 100  # Longer text is no number, and is turned away before any pattern sees it.
MARKS = (".", ",")

_GAPS = " '\u2019\u00a0\u2009\u202f"
_THOUSANDS = {".": "," + _GAPS, ",": "." + _GAPS}
_DIGITS = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}([{between}])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[+-]?\d+)?",
        re.ASCII | re.IGNORECASE,
    )
    for mark, between in _THOUSANDS.items()
}
_AS_FLOAT_READS = {mark: str.maketrans(mark, ".", between) for mark, between in _THOUSANDS.items()}
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "·": ".", "⁄": "/", "÷": "/", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_LOOKALIKES |= {code + 0xFEE0: chr(code) for code in b"0123456789.,%/+-"}  # As East Asian keyboards type them.
_PARTS = re.compile(
    r"(?P<top>[^/]*?\d[.,]?)(?: ?(?:/|out of) ?(?P<bottom>[^/]*?\d))?"
    r" ?(?P<percent>%|per ?cent\b)? ?(?P<unit>[^\W\d_]+(?: [^\W\d_]+)*)?"
)


class Typed(NamedTuple):
    """A number as it was typed.

    `value` has any percent sign worked in, and `places` is the decimal places that this fixes:
    "73.3%" is 0.733, to 3 places. For a fraction, `places` is that of its top and `bottom` is below the line.
    `unit` is the words that came after, in lower case.
    """

    value: float
    places: int
    percent: bool = False
    bottom: "Typed | None" = None
    unit: str = ""


def plain(text: str, decimal: str) -> str | None:
    """Digits with this decimal mark, and perhaps thousands, as `float` reads them. None for any other text.

    >>> plain("1.234,5", ","), plain("1 234", "."), plain("12,5", ".")
    ('1234.5', '1234', None)
    """
    text = text.strip()
    return (
        text.translate(_AS_FLOAT_READS[decimal]) if len(text) <= LONGEST and _DIGITS[decimal].fullmatch(text) else None
    )


def readings(text: str) -> dict[str, Typed]:
    """What the text means with each decimal mark that makes it a finite number.

    >>> {mark: typed.value for mark, typed in readings("1,826 days").items()}, readings("soon")
    ({'.': 1826.0, ',': 1.826}, {})
    """
    text = text.strip()
    match = len(text) <= LONGEST and _PARTS.fullmatch(" ".join(text.translate(_LOOKALIKES).lower().split()))
    if not match:
        return {}
    found = {}
    for mark in MARKS:
        top, bottom = _decimal(match["top"], mark), _decimal(match["bottom"] or "1", mark)
        if top and bottom and bottom.value:
            shift = 2 if match["percent"] else 0
            # By way of text, 85.3% is the float 0.853, which 85.3 / 100 is not.
            value = float(f"{top.value / bottom.value / 10**shift:.15g}") if shift else top.value / bottom.value
            if math.isfinite(value):
                below = bottom if match["bottom"] else None
                found[mark] = Typed(value, top.places + shift, bool(shift), below, match["unit"] or "")
    return found


def _decimal(text: str, mark: str) -> Typed | None:
    if (digits := plain(text, mark)) is None:
        return None
    mantissa, _, exponent = digits.partition("e")
    return Typed(float(digits), max(len(mantissa.partition(".")[2]) - int(exponent or 0), 0))


def read_typed(text: str, name: str = "That", units: bool = False) -> Typed:
    """One number, or an error about `name`. A point marks decimals if it can; a comma, only where it must.

    Words after the number are refused unless `units` is true, and the caller then checks them.

    >>> [read_typed(text).value for text in ("0,75", "3/4", "75 %", "1.826", "1,234.5")]
    [0.75, 0.75, 0.75, 1.826, 1234.5]
    """
    found = [typed for typed in readings(text).values() if units or not typed.unit]
    if not found:
        raise refusal(name, f"needs a number, such as 2.5, not {quote(text)}.")
    if "," in text and found[0].value != found[-1].value:
        raise refusal(
            name,
            f"is unclear: the comma in {quote(text)} could mark decimals or thousands. "
            f"Write {found[0].value:.12g} or {found[-1].value:.12g}.",
        )
    return found[0]


def entries(text: str) -> list[str]:
    """The items of a typed list, which spaces, semicolons or commas may separate.

    >>> entries("2, 3+; 6.5"), entries("2,5,7")
    (['2', '3+', '6.5'], ['2', '5', '7'])
    """
    words = [word.strip(",") for word in re.split(r"[\s;]+", text) if word.strip(",")]
    for word in words:
        # "2,5" is two numbers or two and a half. Only the likes of "2,5,7" are plainly lists.
        if re.search(r"\d,\d", word) and (len(words) > 1 or word.count(",") == 1):
            raise InputError(
                f"The comma in {quote(word)} could separate two numbers or mark decimals. "
                "Put spaces between numbers, and write decimals with a point."
            )
    return [entry for word in words for entry in word.split(",") if entry]
