"""Filling the package's HTML templates. Whatever goes into one is escaped, unless it is Markup already."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render(template: str, /, **values: Any) -> Markup:
    """Fill the template at this path within the package, such as "live/explorer.html"."""
    return Markup(_TEMPLATES.get_template(template).render(values))


def macro(template: str, name: str) -> Any:
    """One of a template's macros, to call."""
    return getattr(_TEMPLATES.get_template(template).module, name)
