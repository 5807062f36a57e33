"""What the command and the form share: numbers typed as text, and messages in their own words."""

import re
from collections.abc import Iterable, Mapping

from course_lib.checks import InputError


def typed_number(text: str, name: str) -> float:
    """A number with a decimal point or comma, or a percentage.

    >>> typed_number("0,65", "rate"), typed_number("65%", "rate")
    (0.65, 0.65)
    """
    digits = text.strip().removesuffix("%")
    if re.search(r"[1-9]\d*,\d", digits) and "%" not in text:
        raise InputError(
            f"In {name}, the comma in {text!r:.60} could mark decimals or thousands, or separate two numbers. "
            "Write decimals with a point and no thousands mark, as in 2.5 or 1826, and give several numbers apart."
        )
    try:
        return float(digits.replace(",", ".") + ("e-2" if "%" in text else ""))
    except ValueError:
        raise InputError(f"{name} needs a number, not {text!r:.60}.") from None


def typed_rates(entries: Iterable[str], name: str) -> dict[float, float] | float | None:
    """Entries such as "5=0.65" by horizon, or one lone number.

    >>> typed_rates(["3=0.8", "5=65%"], "rate")
    {3.0: 0.8, 5.0: 0.65}
    """
    pairs = [entry.split("=") for entry in entries]
    if len(pairs) == 1 and len(pairs[0]) == 1:
        return typed_number(pairs[0][0], name)
    if any(len(pair) != 2 for pair in pairs):
        raise InputError(f"Give each {name} with its horizon, as in 5=0.65.")
    rates = {typed_number(time, name): typed_number(value, name) for time, value in pairs}
    if len(rates) < len(pairs):
        raise InputError(f"{name} is given twice for one horizon. Keep one.")
    return rates or None


def reworded(message: str, names: Mapping[str, str]) -> str:
    """The message, with `names` in place of Python's keywords. Quoted values are the user's, and stay.

    >>> reworded("It holds 'unit='. Give unit=, as in unit='days'.", {"unit": "--unit"})
    "It holds 'unit='. Give --unit, as in --unit 'days'."
    """
    quoted = r"""(?<!\w)'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""

    def swap(match: re.Match[str]) -> str:
        keyword, equals, value = match.groups()
        if keyword not in names or not (equals or "_" in keyword):
            return match[0]
        return names[keyword] + (" " if equals and value else "")

    return re.sub(rf"""{quoted}|\b([a-z_]+)(=?)(?=([\w'"\[-]?))""", swap, message)
