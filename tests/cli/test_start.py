import os
import re
import subprocess
import sys
import zipfile

import pytest

from course_lib.cli import main
from course_lib.cli.learners_copy import FIRST_LESSON, RECORD, copy_course, course_folder
from tools.notebook import ROOT


@pytest.fixture
def originals(tmp_path):
    (tmp_path / "source" / "notebooks").mkdir(parents=True)
    for name in "abc":
        (tmp_path / "source" / "notebooks" / f"{name}.ipynb").write_text("first edition")
    return tmp_path / "source"


def contents(folder):
    return [path.read_text() for path in sorted(folder.glob("notebooks/*"))]


def test_unchanged_copies_are_renewed_and_edited_ones_kept(originals, tmp_path):
    mine = tmp_path / "mine"
    copy_course(mine, originals)
    (mine / "notebooks/a.ipynb").write_text("my work")
    (mine / "notebooks/c.ipynb").unlink()
    for edition in ("second edition", "third edition"):
        for path in originals.glob("notebooks/*"):
            path.write_text(edition)
        assert copy_course(mine, originals)[1] == ["notebooks/a.ipynb"]
        assert contents(mine) == ["my work", edition, edition]


@pytest.mark.parametrize("record", [None, "{broken", "[1]"])
def test_with_no_usable_record_nothing_that_differs_is_overwritten(originals, tmp_path, record):
    mine = tmp_path / "mine"
    (mine / "notebooks").mkdir(parents=True)
    (mine / "notebooks/a.ipynb").write_text("my work")
    if record:
        (mine / RECORD).write_text(record)
    copy_course(mine, originals)
    assert contents(mine) == ["my work", "first edition", "first edition"]


def test_the_originals_and_a_plain_file_are_refused(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["start", str(course_folder()), "--no-launch"]) == 1
    assert main(["start", str(tmp_path / "file"), "--no-launch"]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 2


def test_links_between_notebooks_work_in_the_copy(tmp_path):
    assert main(["start", str(tmp_path), "--no-launch"]) == 0
    assert not list(tmp_path.glob("*/source"))
    links = [
        (path, link)
        for path in tmp_path.glob("*/*.ipynb")
        for link in re.findall(r"\]\((?!http)([^)]+)\)", path.read_text("utf-8"))
    ]
    assert len(links) > 30
    assert [link for path, link in links if not (path.parent / link).is_file()] == []


def test_the_wheel_carries_the_course(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert not [name for name in wheel.namelist() if "/source/" in name]
    code = "import course_lib as cl, course_lib.cli as c; c.main(['start', '--no-launch']);"
    code += "print(cl.explore.quiz('2b'), cl.practice.check('2.3', ''), c)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
    )
    assert str(tmp_path / "site") in result.stdout
    assert (tmp_path / "my-course" / FIRST_LESSON).read_bytes() == (ROOT / FIRST_LESSON).read_bytes()
    assert len(list((tmp_path / "my-course").glob("*/*.ipynb"))) == len(
        list(ROOT.glob("notebooks/source/*.py"))
    ) + 2 * len(list(ROOT.glob("solutions/source/*.py")))
