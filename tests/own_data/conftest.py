import pytest

from tests.own_data.report.test_three_ways import by_function
from tests.own_data.spoiling import USUAL


@pytest.fixture
def ratios(tmp_path, capsys):
    def run(frame, way=by_function, **reading):
        frame.to_csv(path := tmp_path / "sheet.csv", index=False)
        table = way(path, USUAL | reading, {}, tmp_path, capsys)
        return table[table.measure == ("cox_hazard_ratio" if "covariates" in reading else "hazard_ratio")].estimate

    return lambda *given, **reading: run(*given, **reading).tolist()
