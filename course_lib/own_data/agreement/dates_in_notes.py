"""A date in the middle of a note, as in "revised 3/4/2016", "revised Apr 2016" or "revised 2016"."""

import math
import re

from course_lib.own_data.reading.date_columns import DAY
from course_lib.own_data.reading.dates import seconds

_YEAR = r"(?:19|20)\d\d\b"
_FULL = re.compile(r"\b\d{1,4}([./-])\d\d?\1\d{2,4}\b")
_MONTH = re.compile(rf"\b(\d\d?(?=[./])|[^\W\d]{{3,9}})[./ -]({_YEAR})")
DATE_IN_TEXT = re.compile(rf"{_FULL.pattern}|\b\d\d?[./]{_YEAR}")
_LONGEST_MONTH = 31 * DAY


def latest_in(text: str) -> float:
    """The latest time that a note's date can mean, in seconds since 1970, or NaN if it has no date.

    >>> [latest_in(note) / DAY for note in ("seen 2/1/1970", "fusion Jan 1970", "fusion 1970", "fusion")]
    [31.0, 31.0, 364.0, nan]
    """
    readings = []
    if found := _FULL.search(text):
        readings = [seconds(found[0], order) for order in ("dmy", "mdy")]
    elif found := _MONTH.search(text):
        readings = [seconds(f"1 {found[1]} {found[2]}", "dmy") + _LONGEST_MONTH]
    if readings := list(filter(math.isfinite, readings)):
        return max(readings)
    found = re.search(rf"\b{_YEAR}", text)
    return seconds(f"{found[0]}-12-31", "ymd") if found else math.nan
