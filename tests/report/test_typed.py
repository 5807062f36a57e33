import pytest

from course_lib import InputError
from course_lib.report.typed import reworded, typed_number, typed_rates


@pytest.mark.parametrize(("text", "value"), [("5", 5), (" 2.5", 2.5), ("0,65", 0.65), ("65%", 0.65), ("85,3%", 0.853)])
def test_numbers(text, value):
    assert typed_number(text, "x") == value


@pytest.mark.parametrize("text", ["3,5", "1,826", "five", "5y", ""])
def test_what_is_not_plainly_one_number_is_refused(text):
    with pytest.raises(InputError, match="the field"):
        typed_number(text, "the field")


@pytest.mark.parametrize("entries", [["0.8", "0.6"], ["3=0.8", "0.6"], ["5=0.6", "5.0=0.7"], ["5=0.6=0.7"]])
def test_rates_must_each_have_one_horizon(entries):
    with pytest.raises(InputError, match="horizon"):
        typed_rates(entries, "rate")


def test_rewording_leaves_ordinary_words_and_quoted_values():
    names = {"time": "--time", "event_value": "--event-value"}
    message = "The patient's time column 'event_value' needs event_value=0, event_value or time=."
    expected = "The patient's time column 'event_value' needs --event-value 0, --event-value or --time."
    assert reworded(message, names) == expected
