"""Ways to add a column to the clean sheet, and to see what is asked about it."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from tests.own_data.spoiling import CLEAN, DATES, USUAL

ALIVE = CLEAN.index[CLEAN.Died == 0]
DEAD = CLEAN.index[CLEAN.Died == 1]
UNDATED = CLEAN.drop(columns=DATES)
SITES = np.array(["North", "South"] * 80)
BORN = pd.to_datetime(CLEAN.Dx) - pd.to_timedelta(CLEAN.Age * 365.25 + CLEAN.index + 10, "D").dt.round("D")


def noted(text, rows, heading="Note", usual=""):
    return CLEAN.assign(**{heading: np.where(CLEAN.index.isin(rows), text, usual)})


def later(dates, days):
    return (pd.to_datetime(dates) + pd.to_timedelta(days, "D")).dt.strftime("%Y-%m-%d")


def question(frame, **reading):
    with pytest.raises(cl.InputError) as caught:
        cl.read_cohort(frame, **USUAL | reading)
    return caught.value


def is_read(frame, **reading):
    return len(cl.read_cohort(frame, **USUAL | reading)) == len(frame)


def cautions(frame, **reading):
    return " ".join(cl.validation_report(cl.read_cohort(frame, **USUAL | reading)).cautions)
