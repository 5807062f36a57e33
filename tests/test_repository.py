import re
import tomllib

from tools.notebook import ROOT


def test_the_conda_environment_has_all_that_the_course_and_its_tests_need():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["test"]
    listed = re.findall(
        r"- (\S+)", (ROOT / "environment.yml").read_text("utf-8").replace("matplotlib-base", "matplotlib")
    )
    assert set(needed) - set(listed) == set()


def test_no_two_modules_of_the_library_share_a_name():
    names = [path.stem for path in (ROOT / "course_lib").rglob("*.py") if path.stem != "__init__"]
    assert {name for name in names if names.count(name) > 1} == set()
