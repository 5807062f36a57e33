"""What a failed check says, and which results it spoils."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Result = Literal["curves", "ratios", "adjusted ratios", "accuracy", "prevalence", "discrimination", "calibration"]
AT_A_HORIZON: tuple[Result, ...] = ("curves", "accuracy", "prevalence", "calibration")


class Caution(NamedTuple):
    """A failed check, with the results that it `spoils`: at the horizon `t0`, or at every one."""

    text: str
    spoils: tuple[Result, ...] = ()
    t0: float | None = None


def has_failed(cautions: Iterable[Caution], result: Result, t0: float | None = None) -> bool:
    """Whether any check spoils this kind of result: at this horizon, or else over the whole follow-up."""
    return any(result in each.spoils and each.t0 in (None, t0) for each in cautions)


def texts_of(cautions: Iterable[Caution]) -> list[str]:
    """What the checks say. One that fails at several horizons says it once."""
    return list(dict.fromkeys(each.text for each in cautions))
