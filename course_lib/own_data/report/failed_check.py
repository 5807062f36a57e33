"""What a failed check says, and which results it spoils."""

from typing import Literal, NamedTuple

Result = Literal["curves", "ratios", "adjusted ratios", "accuracy", "prevalence", "discrimination", "calibration"]


class Caution(NamedTuple):
    """A failed check, with the results that it `spoils`: at the horizon `t0`, or at every one."""

    text: str
    spoils: tuple[Result, ...] = ()
    t0: float | None = None

    def bears_on(self, result: Result, t0: float | None = None) -> bool:
        """Whether it spoils this kind of result: at this horizon, or else over the whole follow-up."""
        return result in self.spoils and self.t0 in (None, t0)
