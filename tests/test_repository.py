import re
import tomllib

from tools.notebook import ROOT


def test_the_conda_environment_has_every_dependency_with_its_floor():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    listed = re.findall(
        r"- (\S+)", (ROOT / "environment.yml").read_text("utf-8").replace("matplotlib-base", "matplotlib")
    )
    assert set(needed) - set(listed) == set()
