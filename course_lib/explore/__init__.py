"""Live figures, questions and forms. Each has `.widget`, its ipywidgets tree."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that a lesson pays only for what it shows.
EXPLORERS = {
    "follow_up": ["study_end", "shortcuts"],
    "by_hand": ["step_through", "passing_weight", "your_series"],
    "reading": ["read_curve", "sample_size", "interval_width"],
    "assumption": ["dropout", "bounds"],
    "comparing": ["two_arms", "log_rank_steps", "crossing"],
    "classifying": ["horizon", "cut", "censoring", "roc"],
    "populations": ["puzzle", "prevalence", "difference", "sample_and_population"],
    "adjusting": ["designs", "coverage"],
    "validations": ["wilms", "breast_cancer"],
}
_OTHERS = {"questions": ["predict", "quiz"], "stills": ["curves"], "dealer": ["practice"], "upload": ["report_form"]}
_MODULES = {name: module for module, names in (EXPLORERS | _OTHERS).items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"There is no explorer {name!r}. Choose from {', '.join(_MODULES)}.")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_MODULES)
