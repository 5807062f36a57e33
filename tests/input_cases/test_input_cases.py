"""Each case in cases.json gives its outcome, as lists and as a file. README.md explains the fields."""

import json
import math
import re
from pathlib import Path

import pandas as pd
import pytest

import course_lib as cl

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text(encoding="utf-8"))
ANSWERS = {
    "survival_at": lambda cohort, t: cl.kaplan_meier(cohort).survival_at(float(t)),
    "at_risk": lambda cohort, t: cl.kaplan_meier(cohort).at_risk(float(t)),
    "median": lambda cohort: cl.kaplan_meier(cohort).median,
    "hazard_ratio": lambda cohort: cl.hazard_ratio(cohort).estimate,
}
WAYS = [
    pytest.param(case, way, id=f"{case['name']}-{way}")
    for case in CASES
    for way in (["file"] if "file" in case["input"] else ["lists", "frame", "csv", "xlsx"])
]


def cohort_of(given, way, folder):
    if way == "lists":
        return cl.Cohort(**given)
    if way == "file":
        return cl.read_cohort(HERE / given["file"], **{key: value for key, value in given.items() if key != "file"})
    source = pd.DataFrame(given)
    if way != "frame":
        path = folder / f"case.{way}"
        (source.to_csv if way == "csv" else source.to_excel)(path, index=False)
        source = path
    return cl.read_cohort(source, **{name: name for name in given})


@pytest.mark.parametrize(("case", "way"), WAYS)
def test_case(case, way, tmp_path):
    name, *arguments = re.findall(r"[\w.]+", case["ask"])

    def answer():
        return ANSWERS[name](cohort_of(case["input"], way, tmp_path), *arguments)

    if isinstance(case["expect"], dict):
        with pytest.raises(ValueError, match="(?i)" + "|".join(map(re.escape, case["expect"]["refuse"]))):
            answer()
    elif case["expect"] == "nan":
        assert math.isnan(answer())
    else:
        assert answer() == pytest.approx(case["expect"], rel=1e-6)
