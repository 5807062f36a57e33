"""What the command and the form share: a report from answers that were typed as text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from course_lib.checks import Keyword, refusal
from course_lib.cohort.columns import as_list
from course_lib.own_data.read import read_cohort
from course_lib.own_data.reading.options import keywords
from course_lib.own_data.report.settings import REPORT_OPTIONS
from course_lib.own_data.report.validation import ValidationReport, report_on
from course_lib.typed import entries, read_typed, readings

MERGE = "merge_others"


def typed_times(text: str, name: str = "horizons") -> list[float]:
    """The times in a typed list. "36,60" is refused, since it could be two times or one.

    >>> typed_times("36, 60"), typed_times("0,5")
    ([36.0, 60.0], [0.5])
    """
    is_fraction = text.startswith("0,") and readings(text)
    return [read_typed(entry, name).value for entry in ([text] if is_fraction else entries(text))]


def _value(text: str, name: str) -> Any:
    return read_typed(text, name).value if REPORT_OPTIONS[name].holds in ("TIME", "PROPORTION", "SE") else text


def _by_horizon(texts: Sequence[str], name: str) -> Any:
    """Entries such as "5=65%" as a dictionary, or one lone value."""
    found = {}
    for text in texts:
        time, equals, value = text.partition("=")
        if not equals or not readings(time):
            if len(texts) == 1:
                return _value(text, name)
            raise refusal(name, f"needs a horizon with each value, as in 60={REPORT_OPTIONS[name].holds}.")
        if (t0 := read_typed(time, name).value) in found:
            raise refusal(name, "is given twice for one horizon. Keep one.")
        found[t0] = _value(value, name)
    return found


def report_from(source: Any, typed: Mapping[str, Any], spell: Callable[[Keyword], str] = str) -> ValidationReport:
    """Read `source` and report on it. `typed` holds a text or a list of texts for any option, and perhaps `MERGE`.

    `spell` writes a setting as the reader gives it.
    """
    asked: dict[str, Any] = {"annotate": bool(typed.get("annotate"))}
    for name, option in REPORT_OPTIONS.items():
        if option.kind == "switch" or not (
            texts := [text.strip() for text in as_list(typed.get(name)) if text.strip()]
        ):
            continue
        if name == "horizons":
            asked[name] = [time for text in texts for time in typed_times(text)]
        else:
            asked[name] = _by_horizon(texts, name) if option.kind == "pair" else _value(texts[0], name)
    reading = keywords(typed)
    if typed.get(MERGE):
        if "reference" not in reading:
            raise refusal("reference", "must name the low-risk group, so that the others can be merged.")
        reading["reference"] = as_list(reading["reference"])
    risks = asked.get("predicted_risk")
    also = list(dict.fromkeys(as_list(risks.values() if isinstance(risks, dict) else risks)))
    return report_on(read_cohort(source, **reading, also=also), asked, spell)
