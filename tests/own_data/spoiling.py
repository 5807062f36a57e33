"""A clean sheet, R's values for it, and a way to spoil it."""

from pathlib import Path

import pandas as pd

CLEAN = pd.read_csv(Path(__file__).with_name("clean_sheet.csv"))
DATES = ["Dx", "End"]
USUAL = {"time": "Months", "event": "Died", "unit": "months"}
# exp(coef(coxph(Surv(Months, Died) ~ column, read.csv("clean_sheet.csv")))) in R.
R = {"Sex": 1.201809863, "Age": 1.017951168, "Hb": 0.870542970, "Size": 1.035673849}


def spoilt(column, rows, change):
    frame = CLEAN.astype({column: object})
    frame.loc[rows, column] = frame.loc[rows, column].map(change)
    return frame
