import datetime as dt
import io

import pandas as pd
import pytest

from course_lib import InputError, read_cohort

# 2024 is a leap year: 29 days, and 366.
PAIRS = [(dt.date(2024, 1, 31), dt.date(2024, 2, 29)), (dt.date(2023, 3, 5), dt.date(2024, 3, 5))]


def frame(pairs):
    return pd.DataFrame([(*pair, 1) for pair in pairs], columns=["In", "Out", "Died"])


def follow_up(source, **keywords):
    if isinstance(source, list):
        source = io.StringIO(frame(source).to_csv(index=False))
    return read_cohort(source, start="In", end="Out", event="Died", **keywords).time.tolist()


@pytest.mark.parametrize(
    "form",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m/%d/%y", "%d/%m/%y"],
        *["%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%d%b%Y", "%Y-%m-%dT09:30:00Z", "%d/%m/%Y 14:05", "%m/%d/%Y 2:05:00 PM"],
        *["%d-%b-%y 09.30.00.000000 AM", "%a %b %d 09:30:00 CET %Y", "%a, %d %b %Y 09:30:00 +0100", "%d/%m/%Y 9h30"],
        *["%B %d, %Y at 9 a.m.", "%d%b%Y:09:30:00", "%d %b '%y"],
    ],
)
def test_spellings(form):
    assert follow_up([[date.strftime(form) for date in pair] for pair in PAIRS]) == [29, 366]


def test_real_dates_in_a_frame_and_a_workbook(tmp_path):
    table = frame(PAIRS)
    table.to_excel(tmp_path / "dates.xlsx", index=False)
    typed = table.astype({"In": "datetime64[ns]", "Out": "datetime64[ns]"})
    assert follow_up(table) == follow_up(typed) == follow_up(tmp_path / "dates.xlsx") == [29, 366]
    typed.loc[1, "Out"] = pd.NaT
    with pytest.raises(InputError, match="'Out' has missing values: row 1 "):
        follow_up(typed)


@pytest.mark.parametrize(("unit", "expected"), [("hours", 35_064), ("Week", 1461 / 7), ("months", 48), ("years", 4)])
def test_units(unit, expected):
    assert follow_up([("2020-01-01", "2024-01-01")], unit=unit) == pytest.approx([expected])


def test_times_of_day_and_zones_count():
    assert follow_up([("1/31/2024 12:00 AM", "1/31/2024 12:30 PM")], unit="hours") == pytest.approx([12.5])
    assert follow_up([("2024-03-31T00:00+01:00", "2024-03-31T12:00+02:00")], unit="hours") == pytest.approx([11])
    assert follow_up([("31 Mar 2024 00:00 -0030", "31 Mar 2024 12:00 +02")], unit="hours") == pytest.approx([9.5])


def test_day_first_or_month_first_is_a_question():
    pairs = [("01/02/2024", "03/04/2024")]
    with pytest.raises(InputError, match=r"'In'.*day-first or month-first: row 2 .*date_order='day-first'"):
        follow_up(pairs)
    assert follow_up([("01/02/2024", "01/03/2024")], date_order="day-first") == [29]
    assert follow_up([("01/02/2024", "01/03/2024")], date_order="month-first") == [1]


def test_one_plain_date_settles_both_columns():
    assert follow_up([("01/02/2024", "01/03/2024"), ("01/02/2024", "13/02/2024")]) == [29, 12]


def test_a_two_digit_year_may_come_first():
    pairs = [("21/03/15", "22/03/16")]
    with pytest.raises(InputError, match="day-first or year-first"):
        follow_up(pairs)
    assert follow_up(pairs, date_order="year-first") == [366]


@pytest.mark.parametrize(
    ("pairs", "keywords", "message"),
    [
        ([("13/01/2024", "14/01/2024"), ("01/01/2024", "01/15/2024")], {}, r"'Out'.*not day-first dates: row 3 "),
        ([("13/01/2024", "14/01/2024")], {"date_order": "month-first"}, r"'In'.*not month-first dates: row 2 "),
        ([("2023-01-01", "2023-02-29")], {}, r"not dates: row 2 \('2023-02-29'\)"),
        ([("2023-01-01", "9999-12-31")], {}, "in the future"),
        ([("2023-01-01", dt.date.today() + dt.timedelta(40))], {}, "in the future"),
        ([("2023-01", "2023-05")], {}, "not dates"),
        ([(45000, 45100)], {}, "format the cell as a date"),
        ([("2023-01-01", ""), ("2023-01-01", "2023-02-01")], {}, "'Out' has missing values: row 2 "),
        ([("2023-01-02", "2023-01-01")], {}, "before those in 'In'.*negative: row 2 "),
        (PAIRS, {"unit": "cycles"}, "unit='cycles'"),
        (PAIRS, {"date_order": "British"}, "date_order='British'"),
    ],
)
def test_refusals(pairs, keywords, message):
    with pytest.raises(InputError, match=message):
        follow_up(pairs, **keywords)


def test_dates_that_excel_half_converted_are_refused():
    table = frame([(dt.date(2024, 2, 1), "25/03/2024"), (dt.date(2024, 3, 2), dt.date(2024, 6, 5))])
    with pytest.raises(InputError, match="swapped day and month"):
        follow_up(table)


@pytest.mark.parametrize("day", ["1900-01-01", "1899-12-30", "1970-01-01", "2000-01-01", "1999-09-09", "1915-03-04"])
def test_a_placeholder_is_refused(day):
    pairs = [(f"2015-0{month}-20", "2020-01-01") for month in range(1, 7)]
    with pytest.raises(InputError, match=f"row 8 .'{day}'.*placeholder"):
        follow_up([*pairs, (day, "2020-01-01")])
    assert follow_up([*pairs, ("2001-12-20", "2002-01-01")])[-1] == 12


def test_two_digit_years_lie_in_the_past():
    assert follow_up([("31/12/68", "01/01/69")], date_order="day-first") == [1]


ENDS = b"In,Died on,Seen,Dead\n13/01/2024,23/01/2024,20/01/2024,1\n13/01/2024,,13/02/2024,0\n13/01/2024,,,0\n"


@pytest.mark.parametrize("event", ["Dead", None])
@pytest.mark.parametrize("cutoff", ["2024-03-01", "1 March 2024", dt.date(2024, 3, 1)])
def test_the_first_end_that_is_filled_counts_and_then_the_cutoff(cutoff, event):
    assert read_cohort(ENDS, start="In", end=["Died on", "Seen"], event=event, cutoff=cutoff).series() == "10 31+ 48+"


@pytest.mark.parametrize(
    ("content", "keywords", "message"),
    [
        (ENDS, {"end": "Died on"}, "row 3.*date of last contact"),
        (ENDS, {"end": "Died on", "missing": "exclude"}, "would leave only events"),
        (ENDS.replace(b",,,0", b",,,1"), {"cutoff": "2024-03-01"}, "no value for patients who had the event: row 4 "),
        (
            ENDS.replace(b",,,0", b",,,1"),
            {"cutoff": "2024-03-01", "trust": "status"},
            "cut-off is not its date: row 4 ",
        ),
        (
            ENDS.replace(b"23/01/2024", b"#N/A"),
            {"cutoff": "2024-03-01"},
            "has errors for patients who had an event: row 2 ",
        ),
        (ENDS.replace(b"23/01/2024", b"unknown"), {"cutoff": "2024-03-01", "event": None}, "missing values: row 2 "),
    ],
)
def test_no_outcome_is_lost_between_two_ends(content, keywords, message):
    with pytest.raises(InputError, match=message):
        read_cohort(content, **{"start": "In", "end": ["Died on", "Seen"], "event": "Dead"} | keywords)


def test_two_orders_in_one_column_put_every_date_in_doubt():
    pairs = [("13/01/2020", "25/06/2021"), ("02/14/2020", "03/04/2021"), ("15/03/2020", "20/07/2021")]
    with pytest.raises(InputError, match="Some are month-first, so the column mixes two orders") as caught:
        follow_up(pairs)
    assert caught.value.rows == (3,)
