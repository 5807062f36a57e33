"""The exercises and solutions as their sources make them. nbval runs the built notebooks."""

import ast
import math
import re

import numpy as np
import pytest
from course_lib.explore.live import Live

import course_lib as cl
from course_lib.practice.tasks import bank
from tools import exercises
from tools.notebook import ROOT, read_source

each_source = pytest.mark.parametrize("source", exercises.sources(), ids=lambda path: path.stem)


def marks(notebook):
    """Run the code cells, and return what each call of check gave."""
    names, found = {}, {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            *statements, last = ast.parse(cell.source).body
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
            if not isinstance(last, ast.Expr):
                exec(ast.unparse(last), names)
            elif isinstance(result := eval(ast.unparse(last), names), Live):
                result.close()
            elif isinstance(result, cl.practice.Mark):
                found[last.value.args[0].value] = result
    return found


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def test_lessons_1_to_10_have_at_least_50_tasks():
    lessons = sorted((ROOT / "notebooks" / "source").glob("*.py"))[1:11]
    assert [source.name for source in exercises.sources()] == [lesson.name for lesson in lessons]
    assert len(bank()) >= 50


@each_source
def test_the_solution_passes_its_own_marking(source):
    keys = exercises.keys(source)
    statuses = {task: mark.status for task, mark in marks(exercises.draft(source, solved=True)).items()}
    assert statuses == {task: "unmarked" if key["kind"] == "words" else "right" for task, key in keys.items()}
    assert prose(exercises.draft(source, solved=True)).count("**Solution.**") == len(keys)


@each_source
def test_the_exercise_is_blank(source):
    exercise = exercises.draft(source, solved=False)
    found = marks(exercise)
    assert list(found) == list(exercises.keys(source)) == re.findall(r"^## (\d+\.\d+) ", prose(exercise), re.M)
    assert all("not answered yet" in mark.message for mark in found.values())
    assert "Solution." not in prose(exercise)
    assert not any(cell.cell_type == "raw" or ".working" in cell.source for cell in exercise.cells)


@each_source
def test_no_hint_or_question_holds_its_answer(source):
    cells = read_source(source).cells
    for place, cell in enumerate(cells):
        if "answer" in cell.metadata.get("tags", []):
            task = re.search(r'check\("(.+?)"', cell.source)[1]
            shown = " ".join([cells[place - 1].source, *bank()[task]["hints"]])
            for answer in re.findall(r'(?:: |= )"?(\d+[./]\d+)', cell.source):
                assert not re.search(rf"(?<![\d.]){re.escape(answer)}(?!\d)", shown), (task, answer)


@each_source
def test_the_key_holds_the_data_and_options_that_the_learner_sees(source):
    text = prose(exercises.draft(source, solved=False))
    code = "".join(cell.source for cell in exercises.draft(source, solved=False).cells)
    for task, key in exercises.keys(source).items():
        if key["kind"] != "life_table":
            for series in np.ravel(key.get("series", [])):
                assert f"**{series.replace(' ', ', ')}**" in text or f'"{series}"' in code, task
        options = re.findall(r"^- \*\*(\w)\.\*\*", text.split(f"## {task} ")[1].split("\n## ")[0], re.M)
        assert options == list(key.get("replies", []))


@each_source
def test_the_arithmetic_in_the_solutions(source):
    number = r"\(*\d+(?:\.\d+)?\)*"
    sums = re.findall(rf"({number}(?:(?:/| [×+−] ){number})+) = (\d+(?:\.\d+|/\d+)?)", prose(read_source(source)))
    assert sums
    for left, right in sums:
        exact = eval(left.replace("×", "*").replace("−", "-"))
        margin = 0.5 * 10 ** -len(right.partition(".")[2]) if "." in right else 0
        assert math.isclose(exact, eval(right), abs_tol=margin + 1e-9), (left, right)


def test_the_real_figures_quoted_for_lesson_10():
    full, sample = cl.datasets.nwtco(), cl.datasets.nwtco("case_cohort")
    half, three = (cl.adjusted_survival(sample, t, cl.kaplan_meier(full).survival_at(t)) for t in (183, 1096))
    true_half, true_three = (cl.confusion_matrix(full, t) for t in (183, 1096))
    cancers = [cl.confusion_matrix(cohort, 1826) for cohort in (cl.datasets.rotterdam(), cl.datasets.gbsg())]
    shares = [
        *(three.matrix.low.survival, three.matrix.high.survival, three.matrix.sample_survival),
        *(three.population_survival, true_three.low.survival, true_three.high.survival),
        *(half.matrix.sensitivity, half.matrix.specificity, half.matrix.sample_survival, half.population_survival),
        *(half.implied_high_risk_share, half.high_risk.estimate, true_half.high.survival, true_half.specificity),
        np.mean(full.group_index),
        *(x for m in cancers for x in (m.high.size / (m.high.size + m.low.size), m.npv, 1 - m.ppv, m.sample_survival)),
    ]
    counts = [len(full), len(sample), *(np.sum(full.event & (full.time > t)) for t in (0, 183, 1096, 1826))]
    quoted = [f"{share:.3f}" for share in shares] + [f"{count:,}" for count in counts]
    quoted += [f"{x:.2f}" for m in cancers for x in (m.sensitivity, m.specificity)]
    printed = re.findall(r"\d+(?:[.,]\d+)?", prose(read_source(exercises.sources()[9])))
    assert set(quoted) <= set(printed)


@pytest.mark.parametrize(
    ("code", "blank"),
    [
        ('answer = "0.5"', 'answer = ""'),
        ('answer = {\n    2: "1/2",  # half\n    "a": 3,\n}', 'answer = {\n    2: "",\n    "a": "",\n}'),
        ('answer = """\n2: 0.5\n"""', 'answer = """\n\n"""'),
        (
            'def f(x):\n    """Twice."""\n    return 2 * x\n\n',
            'def f(x):\n    """Twice."""\n    return None  # Replace this line.\n\n',
        ),
    ],
)
def test_blanking(code, blank):
    assert exercises.blanked(f'{code}\ncheck("1.1", answer)') == f'{blank}\ncheck("1.1", answer)'
