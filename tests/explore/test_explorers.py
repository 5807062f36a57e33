"""Every control of every explorer, driven to both ends and between. Any warning fails a test."""

import gc
import itertools
import re
import weakref
from xml.etree import ElementTree

import ipywidgets as w
import numpy as np
import pytest

import course_lib as cl
from course_lib.explore import EXPLORERS
from course_lib.explore.questions import bank

NAMES = [name for names in EXPLORERS.values() for name in names]


def settings(control):
    if isinstance(control, w.Checkbox):
        return [False, True]
    if isinstance(control, w.Text):
        return ["0", "5+", "1 1 1+", "0.001 1000+", " ".join(map(str, range(200)))]
    if hasattr(control, "options"):
        return [value for _, value in control.options]
    steps = round((control.max - control.min) / control.step)
    return [control.min + control.step * step for step in range(steps + 1)]


def check(explorer):
    assert explorer.message.value == ""
    frame = explorer.marks.value
    ElementTree.fromstring(frame)
    assert not re.search(r"\b(nan|inf)\b", frame + explorer.sentence) and "–" not in explorer.sentence
    return frame


def sweep(explorer):
    for control in explorer.controls.values():
        assert control.description
        start, frames = control.value, set()
        for value in settings(control):
            control.value = value
            frames.add(check(explorer))
        control.value = start
        yield frames
    corners = [
        [values[0], values[len(values) // 2], values[-1]] for values in map(settings, explorer.controls.values())
    ]
    for values in itertools.product(*corners):
        for control, value in zip(explorer.controls.values(), values, strict=True):
            control.value = value
        check(explorer)


@pytest.mark.parametrize("name", NAMES)
def test_every_setting_draws(name):
    explorer = getattr(cl.explore, name)()
    assert len(list(sweep(explorer))[0]) > 1
    bundle = explorer._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} < set(bundle)
    assert explorer.sentence in bundle["text/plain"] and 'alt="' in bundle["text/html"]
    assert explorer._repr_mimebundle_() == bundle


@pytest.mark.parametrize(
    "cohort",
    [
        cl.datasets.gbsg(),
        cl.simulate.validation_sample(n=50_000),
        cl.Cohort([1, 2, 3, 4], [1, 0, 1, 0], ["<b>x</b>", "$5_{"] * 2, reference="$5_{", unit="$<&"),
        cl.Cohort([1e-4, 2e-4, 3e-4, 4e-4], [0, 0, 0, 0], [0, 1, 0, 1]),
    ],
    ids=["real", "large", "awkward labels", "no events"],
)
def test_the_horizon_explorer_takes_a_learners_cohort(cohort):
    explorer = cl.explore.horizon(cohort)
    assert len(list(sweep(explorer))[0]) > 1
    assert "<b>" not in explorer.marks.value and "<b>" not in explorer.still()["text/html"]


def test_a_reader_with_no_kernel_gets_the_reveal_folded():
    start, folded = cl.explore.puzzle().still()["text/html"].split("<details>")
    assert "77%" not in start and "77%" in folded and "<img" in folded


def test_the_horizon_explorer_shows_table_2():
    explorer = cl.explore.horizon()
    explorer.controls["t0"].value = 5
    assert all(cell in explorer.marks.value for cell in ("TN 143", "FN 257", "FP 82", "TP 318"))


@pytest.mark.parametrize("name", ["step_through", "passing_weight", "read_curve"])
@pytest.mark.parametrize("series", ["3+", "0 0", "1+ 2 2 2+ 5+"])
def test_the_small_explorers_take_any_series(name, series):
    assert all(sweep(getattr(cl.explore, name)(cl.Cohort.parse(series))))


def test_the_roc_explorer_takes_a_learners_score():
    assert all(len(frames) > 1 for frames in sweep(cl.explore.roc(cl.datasets.gbsg())))


@pytest.mark.parametrize("typo", ["2 3++", "", "2 -1", "<script>", "1 " * 500, "1e300"])
def test_a_typo_shows_a_message_and_the_last_good_figure_stays(typo):
    explorer = cl.explore.your_series()
    frame, still = explorer.marks.value, explorer.still()
    explorer.controls["times"].value = typo
    assert explorer.message.value and "<script>" not in explorer.message.value
    assert explorer.marks.value == frame and explorer.still() == still
    explorer.controls["times"].value = "1 2"
    assert explorer.message.value == "" and explorer.marks.value != frame


def test_the_passed_weights_are_the_kaplan_meier_steps():
    explorer = cl.explore.passing_weight()
    explorer.controls["passed"].value = 3
    shares = np.array(re.findall(r">([\d.]+)%</text>", explorer.marks.value)[-9:], float)
    assert shares == pytest.approx(100 * np.array([1 / 12] + [11 / 120] * 2 + [11 / 105] * 2 + [11 / 84] * 4), abs=0.05)


def test_running_a_cell_again_frees_what_it_made(monkeypatch):
    request = {"metadata": {"cellId": "a"}, "header": {"msg_type": "execute_request", "msg_id": "first"}}
    kernel = type("Shell", (), {"history_manager": None, "kernel": type("Kernel", (), {"get_parent": lambda: request})})
    monkeypatch.setattr("course_lib.explore.live.get_ipython", lambda: kernel)
    first, beside_it = cl.explore.puzzle(), cl.explore.puzzle()
    assert first.widget.comm is not None
    picture = weakref.ref(first.marks)
    request["header"]["msg_id"] = "second"
    second = cl.explore.puzzle()
    gc.collect()
    assert picture() is None and beside_it.widget.comm is None and second.widget.comm is not None


@pytest.mark.parametrize("name", bank())
def test_each_option_gets_its_own_reply(name):
    for ask, folded in [(cl.explore.quiz, False), (cl.explore.predict, True)]:
        question, replies = ask(name), []
        assert question.reply.value == ""
        for index in range(len(question.choice.options)):
            question.choice.index = index
            replies.append(question.reply.value)
        assert len(set(replies)) == len(replies) and sum("<strong>Right." in reply for reply in replies) == 1
        assert all(reply.startswith("<details") == folded for reply in replies)
