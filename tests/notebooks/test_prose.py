"""The numbers that the lessons print in prose, and their lines for lifelines and R."""

import contextlib
import io
import re
import shutil
import subprocess
import tempfile
import tomllib
from fractions import Fraction
from functools import cache

import pytest

from tools import lessons
from tools.notebook import read_source, tags

NUMBER = re.compile(r"(?<![\w.])(?:\d+/\d+(?![.\d]*\d)(?!\.\d)|\d+(?:,\d{3})*(?:\.\d+)?%?)")
# The time to allow, code, addresses, a question's id, and the numbers of lessons.
NOT_A_CLAIM = re.compile(
    r"Allow \d+ minutes|```.*?```|`[^`]*`|\]\([^)]*\)|^\d+[a-z]: |\[\d+\. |[Ll]essons \d+(?:(?:,| and| to) 1?\d\b)*"
    r"|[Ll]esson \d+",
    re.S | re.M,
)
each_lesson = pytest.mark.parametrize("source", lessons.sources(), ids=lambda path: path.stem)


@cache
def run(source):
    """The names that a lesson's code and its pins leave behind."""
    names = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        for cell in read_source(source).cells:
            if cell.cell_type == "code" and "answer" not in tags(cell):
                exec(cell.source, names)
    return names


def words_in(cell):
    """What a reader is shown of a cell. A task's key holds the marker's inputs too."""
    if "key" not in tags(cell):
        return cell.source
    key = tomllib.loads(cell.source)
    parts = [key.get("layout", ""), key.get("lesson", ""), *key["hints"], *key.get("points", [])]
    return "\n".join([*parts, *key.get("replies", {}).values(), *key.get("labels", {}).values()])


@cache
def text_of(source):
    return "\n".join(words_in(cell) for cell in read_source(source).cells if cell.cell_type != "code")


def prose(source):
    text = text_of(source).split("### Sources")[0]
    return NOT_A_CLAIM.sub(" ", text)


def agrees(printed, value):
    """Whether `value` rounds to what is printed. A fraction must be exact."""
    if "/" in printed:
        return abs(Fraction(printed) - value) < 1e-9
    digits, value = printed.rstrip("%").replace(",", ""), value * (100 if printed.endswith("%") else 1)
    return abs(float(digits) - value) <= 0.5 * 10 ** -len(digits.partition(".")[2]) + 1e-9


@each_lesson
def test_pinned_numbers_are_right(source):
    pins = [(printed, value) for forms, value in run(source)["PINS"] for printed in forms.split()]
    assert [(printed, value) for printed, value in pins if not agrees(printed, value)] == []
    assert {printed for printed, _ in pins} - set(NUMBER.findall(prose(source))) == set()


@each_lesson
def test_every_number_is_pinned(source):
    names = run(source)
    pinned = " ".join([names.get("GIVEN", ""), "95%", *(pin[0] for pin in names["PINS"] + names.get("SAYS", []))])
    small = re.compile(r"(1[0-2]|\d)(/(1[0-2]|\d))?")
    assert {n for n in NUMBER.findall(prose(source)) if not small.fullmatch(n)} - set(pinned.split()) == set()


@pytest.mark.parametrize(
    "source", [s for s in lessons.sources() if "SAYS" in s.read_text("utf-8")], ids=lambda p: p.stem
)
def test_live_figures_say_what_the_prose_quotes(source):
    for quoted, make, settings in run(source)["SAYS"]:
        explorer = make()
        for name, value in settings.items():
            explorer.controls[name].value = value
        assert set(quoted.split()) <= set(NUMBER.findall(explorer.sentence)) & set(NUMBER.findall(prose(source)))


def snippets(language):
    found = [(source, re.findall(f"```{language}\n(.*?)```", text_of(source), re.S)) for source in lessons.sources()]
    return [
        pytest.param(s, "\n".join(code), id=s.stem)
        for s, code in found
        if re.search("lifelines|library.survival", str(code))
    ]


def assert_prints_the_lessons_numbers(source, output):
    values = [float(number) for number in re.findall(r"\d+\.?\d*", output)]
    for printed in run(source)["PEERS"].split():
        assert any(agrees(printed, value) for value in values), f"{printed} is not in {output}"


@pytest.mark.filterwarnings("ignore")  # lifelines' own deprecations
@pytest.mark.parametrize(("source", "code"), snippets("python"))
def test_lifelines_agrees(source, code, capsys):
    pytest.importorskip("lifelines")
    exec(code, dict(run(source)))
    assert_prints_the_lessons_numbers(source, capsys.readouterr().out)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize(("source", "code"), snippets("r"))
def test_r_agrees(source, code):
    result = subprocess.run(["Rscript", "-"], input=code, capture_output=True, text=True, check=True)
    assert_prints_the_lessons_numbers(source, result.stdout)
