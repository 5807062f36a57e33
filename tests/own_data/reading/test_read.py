import inspect
import io
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl.styles import Font

from course_lib import InputError, read_cohort
from course_lib.own_data.columns import cells
from course_lib.own_data.reading import open_file
from course_lib.own_data.reading.options import OPTIONS
from tests.own_data.reading.making import workbook

CLEAN = "Id,Months,Status,Risk\n1,2.5,Dead,High\n2,3,Alive,Low\n3,1200.25,Dead,Low\n4,7,Alive,High\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
NAMES = {"time": "Months", "event": "Status", "event_value": "Dead", "group": "Risk"}


def read(content, **keywords):
    return read_cohort(io.BytesIO(content.encode() if isinstance(content, str) else content), **NAMES | keywords)


def assert_clean(cohort):
    assert cohort.time.tolist() == [2.5, 3, 1200.25, 7]
    assert cohort.event.tolist() == [True, False, True, False]
    assert cohort.group_index.tolist() == [1, 0, 0, 1]


SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "thousands spaces": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1\u00a0200"),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"'),
    "quoted decimal commas": CLEAN.replace("2.5", '"2,5"').replace("1200.25", '"1200,25"'),
    "all quoted": "\n".join(";".join(f'"{cell}"' for cell in row) for row in ROWS),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title": f"Relapse study; final, locked\n\nExported,2024-01-31\n{CLEAN}",
    "title that is a column's name": f"Months\n{CLEAN}",
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n2,", "\n\n,,,\n   \n2,") + ",,,\n\n",
    "spaces and capitals": CLEAN.replace("Months,", " MONTHS ,").replace("1,2.5,Dead,High", "1, 2.5 , dead ,HIGH "),
    "separator after each patient": CLEAN.replace("High\n", "High,\n").replace("Low\n", "Low,,\n"),
    "line break in a cell": CLEAN.replace("\n2,", '\n"2\nagain",'),
    "total gastrectomy": "\n".join(
        f"{kind},{line}" for kind, line in zip(["Gastrectomy", *["Total", "Distal"] * 2], CLEAN.split(), strict=True)
    ),
    "aligned with spaces": "\n".join("".join(cell.rjust(9) for cell in row) for row in ROWS),
    "R's row names": "Months Status Risk\n" + CLEAN.split("\n", 1)[1].replace(",", " "),
    "header again, with its byte-order mark": CLEAN.replace("\n3,", "\n\ufeffID,MONTHS,STATUS,RISK\n3,"),
    "R's quoted row names": "\n".join(
        " ".join([f'"p{row[0]}"', *row] if n else map('"{}"'.format, row)) for n, row in enumerate(ROWS)
    ),
    "full stop and zero-width space after labels": CLEAN.replace("Dead,Low", "Dead.,Low\u200b").replace(
        "e,High", "e,High."
    ),
    "full-width digits": CLEAN.replace("2.5", "２．５"),
    "inches": CLEAN.replace("Risk", "Risk,Note").replace("High", 'High,2" wide'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_a_file_as_people_save_it_gives_the_clean_result(content):
    assert_clean(read(content))


@pytest.mark.parametrize(
    ("encoding", "time", "dead"),
    [
        ("cp1252", "Durée", "Décédé"),
        ("cp1252", "Meses", "Não"),
        ("cp1252", "Måneder", "Død"),
        ("cp1251", "Месяцы", "Умер"),
        ("cp932", "生存期間", "死亡"),
        ("gb18030", "生存时间", "死亡"),
        ("utf-8", "Months", "Meë Métä-Seçsîvô"),
        ("utf-8", "Months", "节蚕蜡恋"),
        ("utf-8-sig", "Durée", "Décédé"),
    ],
)
def test_encodings(encoding, time, dead):
    content = f"{time};Status\r\n" + f"2,5;{dead}\r\n3;Alive\r\n" * 2
    assert read(content.encode(encoding), time=time, event_value=dead, group=None).series() == "2.5 2.5 3+ 3+"


def test_a_rare_code_page_is_asked_for():
    content = CLEAN.replace("Months", "Měsíce").encode("cp852")
    with pytest.raises(InputError, match="no column.*encoding="):
        read(content, time="Měsíce")
    assert_clean(read(content, time="Měsíce", encoding="cp852"))
    with pytest.raises(InputError, match="encoding='klingon'"):
        read(content, encoding="klingon")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\n\n" + CLEAN.replace("\n3,1200.25", "\n\n3,"), r"'Months' has missing values: row 7 "),
        (CLEAN.replace("2,3,Alive,Low", "2,,,"), r"'Months' has missing values: row 3 "),
        (CLEAN.replace("\n2,3,", '\n"2\nb",3,').replace(",7,", ",soon,"), r"row 5 \('soon'\)"),
        (CLEAN.replace("3,Alive", "3,Unknown") + "5,1,Alive,Low", r"'Status'.*row 3 \('Unknown'\)"),
        (CLEAN.replace("Alive,Low", "Alive"), r"'Risk' has missing values: row 3 "),
        (CLEAN.replace("2.5", "2,5"), r"more cells in row 2 "),
        (CLEAN.replace("\n2,", '\n"2,'), r"quotation mark in row 3 "),
        (CLEAN + "Total,1212.75,Dead,Low\n", r"row 6, 'Total', marks a summary"),
        (CLEAN + "\nExported on Monday\n", r"row 7, holds only 'Exported on Monday'"),
        (CLEAN.replace("Id,", "Months,"), r"2 columns called 'Months'"),
        (CLEAN.replace("Months", "Weeks"), r"no column called 'Months'. The columns are 'Id', 'Weeks', 'Status'"),
        (CLEAN.replace(",", ";").replace("2.5", "2,5"), r"also uses the other mark: row 4 \('1200.25'\)"),
        (CLEAN.replace("2.5", "31/01/2024"), r"calendar dates.*start= and end="),
        (CLEAN.replace("\n2,", '\n",').replace("\n4,", '\n",'), "stray quotation mark in row 3 "),
        (CLEAN.replace("3,Alive", "7" * 20_000 + ",Alive"), "row 3 "),
        (CLEAN.replace("3,Alive", "#WERT!,Alive"), r"missing values: row 3 \('#WERT!'\)"),
        (b"$FL2@(#) SPSS DATA FILE", "SPSS"),
        ("<p>Export</p><table>", "web page"),
        (CLEAN.splitlines()[0], "no patients"),
        ("", "empty"),
        (b"PK\x03\x04 cut short", "workbook cannot be read"),
        (b"\xd0\xcf\x11\xe0 cut short", "workbook cannot be read"),
    ],
)
def test_a_refusal_names_the_cause_and_the_spreadsheets_row(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(("separator", "cell"), [(";", "1.234"), (";", "1,234"), ("\t", "1.234"), (",", '"1,234"')])
def test_a_mark_that_could_be_thousands_is_asked_about(separator, cell):
    content = f"Months;Status\n567;Dead\n{cell};Alive\n".replace(";", separator)
    with pytest.raises(InputError, match="decimals or for thousands: row 3 .*decimal="):
        read(content, group=None)
    mark, other = ".," if "." in cell else ",."
    assert read(content, group=None, decimal=mark).time.tolist() == [567, 1.234]
    assert read(content, group=None, decimal=other).time.tolist() == [567, 1234]


def test_a_point_between_commas_is_a_decimal_point():
    assert read("Months,Status\n567,Dead\n1.234,Alive\n", group=None).time.tolist() == [567, 1.234]


def test_capitals_tell_two_columns_apart():
    assert read("T,t,Status\n1,2,Dead\n", time="t", group=None).time.tolist() == [2]


def test_score_is_read_like_time():
    content = "Months;Status;Index\n1;Dead;-0,5\n2;Alive;1,25\n"
    assert read(content, group=None, score="index").score.tolist() == [-0.5, 1.25]


def test_the_sheet_with_the_columns_is_found():
    assert_clean(read(workbook(Empty=[], Notes=[["About"]], Data=[[], ["Title"], *([None, *row] for row in ROWS)])))


def test_two_sheets_with_the_columns_need_a_choice():
    content = workbook(Old=ROWS[:3], New=ROWS)
    with pytest.raises(InputError, match="'Old', 'New' all have these columns.*sheet="):
        read(content)
    assert_clean(read(content, sheet="new "))
    with pytest.raises(InputError, match="no sheet called 'Newer'. The sheets are 'Old', 'New'"):
        read(content, sheet="Newer")


def test_a_hidden_sheet_is_read_only_by_name():
    content = workbook(lambda book: setattr(book["Old"], "sheet_state", "hidden"), New=ROWS, Old=ROWS[:3])
    assert_clean(read(content))
    assert len(read(content, sheet="Old")) == 2


def test_workbook_rows_keep_their_numbers_below_empty_ones():
    with pytest.raises(InputError, match="'Months' has negative values: row 7 "):
        read(workbook(Data=[[], [], *ROWS[:3], [], [3, -1, "Dead", "Low"]]))


def test_a_stray_cell_in_the_far_corner_is_refused_but_formatting_there_is_not():
    with pytest.raises(InputError, match="17,179,869,184 cells.*stray cell"):
        read(workbook(lambda book: book["Data"].cell(1_048_576, 16_384, "x"), Data=ROWS))
    assert_clean(read(workbook(lambda book: setattr(book["Data"]["XFD9999"], "font", Font(bold=True)), Data=ROWS)))


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "MAX_BYTES", 1_000_000)
    (path := tmp_path / "large.csv").write_bytes(b"\n" * 2_000_000)
    with pytest.raises(InputError, match="file is 2 MB, and the limit is 1 MB"):
        read_cohort(path, **NAMES)
    with zipfile.ZipFile(packed := io.BytesIO(workbook(Data=ROWS)), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", " " * 3_000_000)
    with pytest.raises(InputError, match="Unpacked, the workbook is 3 MB"):
        read(packed.getvalue())


def test_a_dataframe_is_read_and_left_as_it_was():
    frame = pd.read_csv(io.StringIO(CLEAN + ",,,\n"), dtype={"Months": str, "Risk": "category"}).rename(
        columns=str.upper
    )
    before = frame.copy()
    assert_clean(read_cohort(frame, **NAMES))
    pd.testing.assert_frame_equal(frame, before)
    frame.loc[4, "ID"] = 5
    with pytest.raises(InputError, match="missing values: row 4 "):
        read_cohort(frame, **NAMES)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"time": None}, "time=.*start= and end="),
        ({"start": "Id", "end": "Risk"}, "either"),
        ({"event": None}, "event="),
        ({"event": "Months"}, "both name the column 'Months'"),
        ({"time": [1.5, 2.5]}, "name of a column"),
        ({"sheet": "Data"}, "no sheets"),
        ({"decimal": ";"}, "decimal=';' is unknown"),
        ({"event_value": None}, "which value marks the event"),
    ],
)
def test_wrong_keywords(keywords, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN, **keywords)


def test_wrong_sources(tmp_path):
    for source, message in [(tmp_path / "none.csv", "no file"), (tmp_path, "a folder"), (ROWS, "not a list")]:
        with pytest.raises(InputError, match=message):
            read_cohort(source, **NAMES)


def test_every_keyword_is_declared_for_the_command_and_the_form():
    assert set(inspect.signature(read_cohort).parameters) - set(OPTIONS) == {"source", "also"}
    assert set(OPTIONS) <= set(inspect.signature(read_cohort).parameters)


def test_what_was_read():
    file = open_file(("Pilot\n" + CLEAN + "5,,Dead,Low").replace(",", ";").encode("utf-16"), "pilot.csv")
    source = read_cohort(file, **NAMES, missing="exclude").source
    assert dict(source.facts()) == {
        **{"File": "pilot.csv", "Encoding": "UTF-16, with semicolons between cells"},
        **{
            "Rows": "5 before exclusions, below the header in row 2",
            "Follow-up": "Months",
            "Status": "Status",
            "Risk group": "Risk",
        },
        **{"Columns not used": "Id", "Excluded": "1 row with a missing value in 'Months'"},
    }
    assert source.numbers("id").tolist() == [1, 2, 3, 4]


def test_a_covariate_goes_by_the_name_that_was_given():
    assert list(read(CLEAN, covariates="ID ").covariates) == ["ID "]


def test_a_patient_with_notes_is_not_offered_as_the_header():
    rows = [["Study 7"], *ROWS[:2], [*ROWS[2], "moved", "call her doctor"], *ROWS[3:]]
    table = open_file(workbook(Data=rows)).table()
    assert (table.columns, len(table.sample())) == (ROWS[0], 4)


def test_a_long_file_is_read_as_a_short_one_is():
    days = np.random.default_rng(0).integers(1000, 9000, 1000)
    content = "Id,Months,Status\n" + "".join(f"{i},{day / 1000:.3f},Dead\n" for i, day in enumerate(days))
    assert read(content, group=None).time.tolist() == (days / 1000).tolist()
    assert read(content, group=None, decimal=",").time.tolist() == days.tolist()
    for more, message in [("1000,,Dead", "missing values: row 1002 "), ("7,1,Dead", "7 is in rows 9, 1002")]:
        with pytest.raises(InputError, match=message):
            read(content + more, group=None)
    with pytest.raises(InputError, match="decimals or for thousands"):
        read(content.replace(",", ";"), group=None)


def test_reading_needs_no_pandas(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    (tmp_path / "a.xlsx").write_bytes(workbook(Data=ROWS))
    code = "import sys; sys.modules['pandas'] = None; import course_lib as cl; "
    code += f"print(*(cl.read_cohort(path, **{NAMES}).n_events for path in sys.argv[1:]))"
    assert subprocess.check_output([sys.executable, "-c", code, *tmp_path.iterdir()]).split() == [b"2", b"2"]
