import re
from html import unescape

import pytest

import course_lib as cl
from course_lib.cli import main
from course_lib.practice.sheets import MAX_STUDENTS, deal


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*arguments):
    return main(["worksheet", *map(str, arguments)])


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def data(page):
    return [unescape(line) for line in re.findall(r'class="data"><b>(.*?)</b>', page)]


def test_each_student_has_a_sheet_of_their_own_and_the_key_matches_it(tmp_path):
    assert write("--students", 30, "--seed", 1) == 0
    pages = contents(tmp_path / "worksheets-1")
    sheets = [pages[f"sheet-{number:02}.html"] for number in range(1, 31)]
    keys = pages["key.html"].split("<article")[1:]
    assert len({tuple(data(sheet)) for sheet in sheets}) == 30
    assert data(pages["all-sheets.html"]) == [line for sheet in sheets for line in data(sheet)]
    for sheet, key in zip(sheets, keys, strict=True):
        assert data(sheet) == data(key)
        assert not re.search(r"<td>[^<]", sheet) and "Seed" not in sheet
        rows = re.findall(r"<tr><td>(\d+)</td>.*?<td>([\d.]+)</td></tr>", key.split("</table>")[0])
        assert cl.practice.mark_kaplan_meier(cl.Cohort.parse(data(sheet)[0]), rows).correct


def test_the_same_seed_can_be_written_again(tmp_path):
    assert write("--seed", 4, "--out", "a") == write("--seed", 4, "--out", "a") == write("--seed", 4, "--out", "b") == 0
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_with_no_seed_it_says_which_it_drew(tmp_path, capsys):
    assert write() == 0
    seed = re.search(r"seed (\d+)", capsys.readouterr().out)[1]
    assert f"Seed {seed}." in contents(tmp_path / f"worksheets-{seed}")["key.html"]


@pytest.mark.parametrize("again", [("--students", 2, "--seed", 2), ("--students", 3, "--seed", 1)])
def test_an_earlier_key_is_never_replaced(tmp_path, capsys, again):
    write("--students", 2, "--seed", 1, "--out", "week")
    before = contents(tmp_path / "week")
    assert write(*again, "--out", "week") == 1
    assert "--out" in capsys.readouterr().err
    assert contents(tmp_path / "week") == before


def test_a_file_in_the_way(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert write("--out", "notes") == 1
    assert "is a file" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize("students", [0, -3, 1001])
def test_too_few_or_too_many(tmp_path, capsys, students):
    assert write("--students", students) == 1
    assert "from 1 to 1,000" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_largest_class_shares_no_problem_and_latecomers_change_nothing():
    dealt = deal(MAX_STUDENTS, seed=1)
    assert len({problem.data for problems in dealt for problem in problems}) == 3 * MAX_STUDENTS
    assert repr(deal(3, seed=1)) == repr(dealt[:3])
