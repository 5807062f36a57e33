"""What a page shows: live figures, questions, tasks and forms. Each is an activity."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

# Loaded on first use, so that a lesson with no report form does not pay for one.
# No module may have the name of a function here: importing it would put it in that function's place.
_FORMS = {
    "predict": "question_form",
    "quiz": "question_form",
    "question": "question_form",
    "task": "task_form",
    "practice": "dealer",
    "mock_exam": "dealer",
    "progress": "progress_page",
    "report_form": "own_data",
    "curves": "stills",
}


@cache
def all_figures() -> dict[str, Callable[..., Any]]:
    """Every lesson's figures by name, in the order of the lessons."""
    package = import_module(f"{__name__}.figures")
    lessons = (import_module(f"{package.__name__}.{module.name}") for module in iter_modules(package.__path__))
    return {name: getattr(lesson, name) for lesson in lessons for name in getattr(lesson, "__all__", ())}


def __getattr__(name: str) -> Any:
    if name in _FORMS:
        return getattr(import_module(f"{__name__}.{_FORMS[name]}"), name)
    if name.startswith("_") or name not in all_figures():
        raise AttributeError(f"There is no explorer {name!r}. Choose from {', '.join(__dir__())}.")
    return all_figures()[name]


def __dir__() -> list[str]:
    return sorted([*_FORMS, *all_figures()])
