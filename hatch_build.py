"""Put the built notebooks, without their sources, inside the wheel."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CourseHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # An editable install reads them from the checkout.
        for folder, pattern in {"notebooks": "*.ipynb", "exercises": "*.ipynb", "solutions": "*.ipynb", "docs": "*.md"}.items():
            for path in Path(self.root, folder).glob(pattern):
                build_data["force_include"][str(path)] = f"course_lib/course/{folder}/{path.name}"
