"""A clinician's spreadsheet to practise on (lesson 11)."""

import numpy as np
import pandas as pd

from course_lib.data.datasets import nwtco
from course_lib.data.dates import DAYS_IN


def wilms_sheet() -> pd.DataFrame:
    """The Wilms tumour case-cohort sample of lesson 10, in months and in words.

    >>> wilms_sheet().shape
    (1154, 4)
    """
    sample = nwtco("case_cohort")
    columns = {
        "Child": np.arange(1, len(sample) + 1),
        "Months": (sample.time / DAYS_IN["months"]).round(2),
        "Status": np.where(sample.event, "Relapsed", "No relapse"),
        "Histology": np.where(sample.group_index == 1, "Unfavourable", "Favourable"),
    }
    return pd.DataFrame(columns)
