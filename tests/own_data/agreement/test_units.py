"""Units and codes that differ from those given, or between hospitals and periods."""

import numpy as np
import pandas as pd
import pytest

from tests.own_data.agreement.asking import SITES, UNDATED, is_read, noted, question
from tests.own_data.spoiling import CLEAN, DATES


def test_units_that_the_sheet_states():
    assert "is in weeks" in str(question(UNDATED.rename(columns={"Months": "FU (wks)"}), time="FU (wks)"))
    assert is_read(UNDATED.rename(columns={"Months": "5 year follow-up"}), time="5 year follow-up")
    assert question(noted("follow-up given in days", [7])).rows == (7,)
    assert is_read(noted("review in 6 weeks", [7]))
    assert "'g/dl', 'mmol/l'" in str(question(noted("mmol/L", [7], "Hb unit", "g/dL"), covariates="Hb"))
    assert is_read(noted("g/dl", [7], "Hb unit", "g/dL"), covariates="Hb")


def test_the_dates_show_the_unit():
    frame = CLEAN.rename(columns={"Months": "Time"})
    assert "follow-up is in months" in str(question(frame, time="Time", unit="weeks"))


@pytest.mark.parametrize("site", [{"Hospital": SITES}, {"MRN": SITES.astype(object) + CLEAN.index.astype(str)}])
@pytest.mark.parametrize(
    ("column", "change", "words"),
    [
        ("Months", lambda months: round(months * 4.35), "far longer"),
        ("Size", lambda size: size * 10, "far larger"),
        ("Smoker", lambda code: code + 1, "1 and 2 in place of 0 and 1"),
    ],
)
def test_sites_whose_rows_are_mixed_together(column, change, words, site):
    frame = UNDATED.assign(**site, Smoker=CLEAN.Age % 2)
    reading = {"covariates": ["Size", "Smoker"], "numeric": ["Size", "Smoker"]}
    assert is_read(frame, **reading)
    frame.loc[SITES == "South", column] = frame[column].map(change)
    error = question(frame, **reading)
    assert words in str(error)
    assert error.rows == tuple(range(1, 160, 2))


def test_a_measurement_whose_unit_changes_part_of_the_way():
    size = pd.Series(np.random.default_rng(1).lognormal(1.9, 0.6, 160).round(1))
    in_both = size.where(CLEAN.index < 130, size * 10.1)
    assert is_read(CLEAN.assign(Size=size), covariates="Size")
    assert is_read(CLEAN.assign(Size=in_both.sort_values().to_numpy()), covariates="Size")
    assert question(CLEAN.assign(Size=in_both), covariates="Size").rows == tuple(range(130, 160))
    is_late = CLEAN.Dx.rank() > 120
    assert "change its unit" in str(question(CLEAN.assign(Size=size.mask(is_late, size * 10.1)), covariates="Size"))


def test_years_and_months_in_two_columns():
    frame = pd.DataFrame({"Years": CLEAN.Months // 12, "Months": CLEAN.Months % 12 // 1, "Died": CLEAN.Died})
    reading = {"time": "Years", "unit": "years", "repeats": "keep"}
    assert "must be added" in str(question(frame, **reading))
    assert is_read(frame.assign(Months=CLEAN.Months), **reading)


def test_years_point_months():
    months = CLEAN.Months.astype(int)
    frame = pd.DataFrame({"FU": (months // 12).astype(str) + "." + (months % 12).astype(str), "Died": CLEAN.Died})
    reading = {"time": "FU", "unit": "years"}
    assert "two years and eleven months" in str(question(frame.astype(float), **reading))
    assert is_read(frame.assign(FU=(months / 12).round(2)), **reading)


def test_early_deaths_in_days_among_months():
    early = CLEAN.index[(CLEAN.Died == 1) & (CLEAN.Months < 1)]
    frame = noted("Yes", early, "30-day mortality", "No").drop(columns=DATES)
    assert is_read(frame)
    frame.loc[early, "Months"] = 20
    assert question(frame).rows == tuple(early)


def test_a_measurement_whose_unit_depends_on_a_column_with_any_heading():
    size = np.random.default_rng(1).lognormal(1.9, 0.6, 160).round(1)
    frame = CLEAN.assign(Size=np.where(SITES == "South", 10.1 * size, size), Report=SITES)
    assert question(frame, covariates="Size").rows == tuple(range(1, 160, 2))
    assert is_read(frame.assign(Report=np.where(SITES == "South", "High", "Low")), covariates="Size")


def test_a_site_that_reverses_the_status():
    died = (CLEAN.index % 7 > 0).astype(int)
    assert is_read(UNDATED.assign(Centre=SITES, Died=died))
    error = question(UNDATED.assign(Centre=SITES, Died=np.where(SITES == "South", 1 - died, died)))
    # Of each 80 patients, 68 in the north and 69 in the south died.
    assert "85% had the event against 14%" in str(error)


def test_a_typist_whose_status_is_the_reverse_of_another_column():
    frame = UNDATED.assign(**{"Entered by": SITES, "Reason": pd.Series("Thrombosis", CLEAN.index[CLEAN.Died == 1])})
    assert is_read(frame)
    frame["Died"] = np.where(SITES == "South", 1 - CLEAN.Died, CLEAN.Died)
    assert question(frame).rows == tuple(range(1, 160, 2))


def test_a_heading_that_names_two_units():
    heading = "Survival (months; days if inpatient)"
    assert "several units: 'days', 'months'" in str(question(CLEAN.rename(columns={"Months": heading}), time=heading))


def test_days_in_hospital_that_were_copied_into_months():
    frame = CLEAN[["MRN", "Died", "Months"]].assign(**{"Post-op stay (d)": 3 + CLEAN.Age % 20})
    assert is_read(frame)
    rows = CLEAN.index[CLEAN.Died == 1][:6]
    frame.loc[rows, "Months"] = frame["Post-op stay (d)"]
    assert set(question(frame).rows) >= set(rows)
