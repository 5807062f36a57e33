"""Figures in the course's one style. Only `artists` loads matplotlib, and it never touches pyplot's global state."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if name not in __dir__():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.artists"), name)


def __dir__() -> list[str]:
    return ["kaplan_meier", "survival_figure"]
