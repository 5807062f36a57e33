"""What the report says about the other columns."""

import numpy as np
import pandas as pd
import pytest

from tests.own_data.agreement.asking import ALIVE, DEAD, cautions, later, noted
from tests.own_data.spoiling import CLEAN


def test_a_cause_of_death_for_censored_patients():
    frame = noted("MI", [*ALIVE[:9], *DEAD[::2]], "Cause").rename(columns={"Died": "Status"})
    assert "By 'Cause', 9 censored patients died" in cautions(frame, event="Status")


def test_notes_are_pointed_out_and_never_quoted():
    frame = noted("benign on review", [7])
    assert "The column 'Note' has notes" in cautions(frame)
    assert "benign" not in cautions(frame)
    assert cautions(frame, checked="Note") == cautions(CLEAN) == ""


def test_notes_are_known_by_their_cells_under_any_heading():
    assert "'Spine' has notes" in cautions(CLEAN.assign(Spine=pd.Series({3: "moved away", 9: "GP unsure"})))
    assert "has notes" in cautions(CLEAN.assign(Tracing=("traced to town " + (CLEAN.Age % 6).astype(str))[ALIVE]))
    assert cautions(noted("Lung cancer", DEAD, "Cause")) == ""


def test_survivors_who_were_followed_only_until_discharge():
    frame = pd.DataFrame({"Months": [*range(1, 13), *range(1, 31)], "Died": [0] * 12 + [1] * 30})
    assert "ends by 12 months, but 18 events came later" in cautions(frame)
    frame.loc[0, "Months"] = 25
    assert cautions(frame) == ""


def test_deaths_among_the_censored_are_pointed_out():
    frame = noted("Yes", ALIVE[:11], "Death", "No").rename(columns={"Died": "Graft failure"})
    assert "By 'Death', 11 censored patients died" in cautions(frame, event="Graft failure")


@pytest.mark.parametrize(("wait", "is_biased"), [(90, True), (1, False)])
def test_a_group_that_is_joined_after_the_start(wait, is_biased):
    treated = (CLEAN.Months > 3) & (CLEAN.index % 2 == 0)
    frame = CLEAN.assign(Graft=np.where(treated, "Yes", "No"), When=later(CLEAN.Dx, wait).where(treated))
    assert ("immortal time" in cautions(frame, group="Graft", reference="Yes")) == is_biased
    assert "immortal time" not in cautions(frame, group="Graft", reference="Yes", landmark=3)


def test_a_vital_status_in_single_letters():
    frame = noted("D", ALIVE[:5], "A/D", "A").rename(columns={"Died": "Progressed"})
    assert "5 censored patients died" in cautions(frame, event="Progressed")
