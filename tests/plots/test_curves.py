import re

import numpy as np
from pytest import approx

import course_lib as cl
from course_lib.plots import style
from course_lib.plots.pen import Pen, SvgPen


def test_the_steps_are_the_estimate():
    ax = cl.plots.survival_figure(cl.Cohort.parse("1 2+ 3 4+")).axes[0]
    assert ax.lines[0].get_xydata().tolist() == [[0, 1], [1, 1], [1, 0.75], [3, 0.75], [3, 0.375], [4, 0.375]]


def test_the_counts_underneath_are_those_before_each_time():
    texts = [text.get_text() for text in cl.plots.survival_figure(cl.datasets.smoking()).axes[0].texts]
    rows = {title: texts[texts.index(title) + 1 :][:7] for title in ("At risk", "Censored", "Events")}
    assert rows == {
        "At risk": ["10", "8", "6", "5", "4", "3", "2"],
        "Censored": ["0", "1", "1", "2", "2", "3", "3"],
        "Events": ["0", "1", "3", "3", "4", "4", "5"],
    }


def test_a_large_cohort_is_drawn_with_few_points_on_its_true_curve():
    x, y = cl.plots.survival_figure(cl.simulate.one_group(200_000), end=10).axes[0].lines[0].get_xydata().T
    assert len(x) < 2000 and y == approx(0.5 ** (x / 5), abs=0.01)


def test_both_pens_put_a_mark_in_the_same_place():
    figure, marks = style.new_figure(200), []
    ax = style.chart(figure, (100, 20, 400, 100), (0, 10), (0, 2))
    for pen in (Pen(ax), SvgPen(ax, marks)):
        pen.line([0, 5, np.nan, 10], [2, 1, 1, 0])
    assert re.search(r'd="(.*?)"', marks[0])[1] == "M100.0 20.0L300.0 70.0M500.0 120.0"
    assert ax.transData.transform(ax.lines[0].get_xydata()[1]) == approx([300, 200 - 70])
