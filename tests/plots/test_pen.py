import pytest
from pytest import approx

from course_lib.plots.panel import Panel
from tests import marks


def test_drawing_on_a_copy_leaves_the_backdrop_and_other_copies_alone():
    backdrop, whole = Panel(200), Panel(200)
    for panel in (backdrop, whole):
        panel.chart((70, 20, 300, 100), x=(0, 10))
    before, first, second = backdrop.svg(), backdrop.copy(), backdrop.copy()
    for panel in (first, whole):
        panel.charts[0].dots(5, 0.5)
    assert first.svg() == whole.svg() != before
    assert backdrop.svg() == second.svg() == before


@pytest.mark.parametrize("x", [0, 0.5, 1])
@pytest.mark.parametrize("y", [0, 0.5, 1])
def test_notes_on_one_point_keep_inside_the_chart_and_apart(x, y):
    panel = Panel(260)
    pen = panel.chart((70, 20, 300, 200), percent="xy")
    for name in ("Sample", "Population", "A third name"):
        pen.note(x, y, name)
    assert marks.text_faults(panel) == []
    assert all(0 < across < 1 and 0 <= up <= 1 and abs(up - y) < 0.3 for _, across, up in marks.words(pen)[-3:])


def test_a_note_takes_the_first_side_that_it_can():
    pen = Panel(260).chart((70, 20, 300, 200))
    pen.note(0.5, 0.5, "Left", sides="w e")
    _, x, y = marks.words(pen)[-1]
    assert 0.3 < x < 0.5 and y == approx(0.5)


@pytest.mark.parametrize("end", [0.00002, 0.035, 7, 1826, 250_000, 9e11])
def test_an_axis_writes_its_numbers_in_full_and_apart(end):
    panel = Panel(200)
    pen = panel.chart((70, 20, 330, 100), x=(0, end), yticks=[])
    words = marks.words(pen)
    assert marks.text_faults(panel) == [] and len(words) > 1 and not any("e" in text for text, _, _ in words)
    assert [float(text.replace(",", "")) for text, _, _ in words[:-1]] == approx([x for _, x, _ in words[:-1]])
