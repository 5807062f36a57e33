import pytest
from course_lib.explore.live import widgets_in

import course_lib as cl


@pytest.fixture
def dealer():
    dealer = cl.explore.practice()
    yield dealer
    dealer.close()


def fill(dealer, change=float):
    for row in dealer.problem.working.rows:
        if row[0] in dealer.boxes:
            dealer.boxes[row[0]].value = f"{change(float(row[-1])):.3f}"
    dealer.check.click()


@pytest.mark.parametrize("kind", cl.practice.KINDS)
def test_each_kind_is_dealt_and_marked(dealer, kind):
    dealer.kind.value = kind
    assert dealer.problem.kind == kind
    dealer.check.click()
    assert "not answered yet" in dealer.reply.value
    fill(dealer)
    assert "✓" in dealer.reply.value
    assert all(box.description and box in widgets_in(dealer.widget) for box in dealer.boxes.values())


def test_a_mistake_is_named_and_the_verdict_goes_when_the_answer_changes(dealer):
    fill(dealer, lambda survival: 1 - survival)
    assert cl.practice.MISTAKES["risk_for_survival"] in dealer.reply.value
    next(iter(dealer.boxes.values())).value = "0.5"
    assert dealer.reply.value == ""


def test_a_new_problem_starts_clean_and_can_be_dealt_again_by_its_number(dealer):
    fill(dealer)
    seed, old = dealer.seed, list(dealer.boxes.values())
    dealer.next.click()
    assert dealer.seed != seed and f"Problem {dealer.seed}" in dealer.statement.value
    assert repr(dealer.problem) == repr(cl.practice.problem("kaplan_meier", dealer.seed))
    assert {box.value for box in dealer.boxes.values()} == {dealer.reply.value} == {""}
    assert all(box.comm is None for box in old)


def test_the_still_shows_the_problem_and_no_answer(dealer):
    still = dealer.still()["text/html"]
    assert dealer.problem.data[0] in still
    assert not any(row[-1] in still for row in dealer.problem.working.rows)


@pytest.mark.parametrize("arguments", [{"kind": "cox"}, {"seed": 1.5}])
def test_bad_arguments(arguments):
    with pytest.raises(cl.InputError):
        cl.explore.practice(**arguments)
