import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib import InputError
from course_lib.typed import entries, plain, read_typed, readings


@pytest.mark.parametrize(
    ("text", "value", "places"),
    [
        (" .5 ", 0.5, 1),
        ("5.", 5, 0),
        ("0·735", 0.735, 3),
        ("0.500", 0.5, 3),
        ("0,500", 0.5, 3),
        ("85,3 %", 0.853, 3),
        ("73\u00a0percent", 0.73, 2),
        ("−1,5", -1.5, 1),
        ("1.826", 1.826, 3),
        ("1\u202f826", 1826, 0),
        ("1'234'567.5", 1234567.5, 1),
        ("1.234,5", 1234.5, 1),
        ("1,234,567", 1234567, 0),
        ("1.5E-3", 0.0015, 4),
        ("¾", 0.75, 0),
        ("4,5 / 6", 0.75, 1),
        ("3 out of 10", 0.3, 0),
    ],
)
def test_forms(text, value, places):
    assert read_typed(text)[:2] == (value, places)


@pytest.mark.parametrize(
    "text", ["", "five", "1½", "0.5.1", "1,23,4", "1,234 567", "0.9*0.8", "1/0", "1/2/3", "nan", "1e999", "1_0", "5 y"]
)
def test_anything_else_is_refused_by_name(text):
    with pytest.raises(InputError, match="horizon needs a number") as caught:
        read_typed(text, "horizon")
    assert caught.value.keyword == "horizon"


def test_huge_text_is_no_number():
    assert readings("9" * 10**6) == {} and plain("9" * 10**6, ".") is None


def test_a_comma_that_could_be_either_is_never_guessed():
    with pytest.raises(InputError, match="1826 or 1.826"):
        read_typed("1,826")
    assert readings("571/4,028")["."].value == 571 / 4028


@pytest.mark.parametrize(
    ("text", "unit"), [("12 Months", "months"), ("12y", "y"), ("12 at risk", "at risk"), ("12 events", "events")]
)
def test_words_after_the_number_are_handed_back(text, unit):
    typed = read_typed(text, units=True)
    assert (typed.value, typed.unit) == (12, unit)


@pytest.mark.parametrize("text", ["2,5", "2,5 3"])
def test_a_list_with_a_doubtful_comma_is_refused(text):
    with pytest.raises(InputError, match="comma"):
        entries(text)


@settings(derandomize=True, max_examples=300, database=None)
@given(st.text("0123456789.,/%e+- n", max_size=12) | st.text(max_size=8))
def test_any_text_gives_finite_numbers_or_none(text):
    assert all(math.isfinite(typed.value) for typed in readings(text).values())
