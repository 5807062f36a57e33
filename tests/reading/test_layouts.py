"""Common layouts that cannot be read, and the advice that they get."""

import io

import pytest

from course_lib.reading import read_cohort


def test_a_date_of_death_alone_does_not_invite_dropping_the_living():
    sheet = io.StringIO("Entry,Died on,Dead\n2020-01-01,2021-01-01,1\n2020-02-01,,0\n")
    with pytest.raises(ValueError, match="row 3.*date of last contact"):
        read_cohort(sheet, start="Entry", end="Died on", event="Dead")


def test_a_status_of_ticks_and_blanks_names_the_blanks():
    with pytest.raises(ValueError, match="'Died' has missing values: row 3 .*row 5"):
        read_cohort(io.StringIO("Months,Died\n2,x\n3,\n6,x\n8,\n"), time="Months", event="Died", event_value="x")


@pytest.mark.parametrize(
    ("dead", "encoding"),
    [
        ("Décédé", "cp1252"),
        ("Óbito", "cp1252"),
        ("Död", "cp1252"),
        ("Умер", "cp1251"),
        ("死亡", "cp932"),
        ("死亡", "gb18030"),
    ],
)
def test_the_users_own_label_settles_a_windows_encoding(dead, encoding):
    sheet = io.BytesIO(("T;S\n" + f"1,5;{dead}\n2,5;Alive\n" * 50).encode(encoding))
    assert read_cohort(sheet, time="T", event="S", event_value=dead).n_events == 50
