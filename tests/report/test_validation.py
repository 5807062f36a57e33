import csv
import io
import math
import re
from html.parser import HTMLParser

import numpy as np
import pytest

import course_lib as cl
from course_lib import InputError, validation_report


def result(report, measure):
    rows = report.table.query("measure == @measure")
    return rows[["estimate", "lower", "upper"]].to_numpy()


def words(report):
    return " ".join(str(report).split())


def top(report):
    return words(report).partition("Survival in this sample")[0]


@pytest.fixture(scope="module")
def breast():
    return validation_report(cl.datasets.gbsg(), [730, 1826], {1826: 0.4399}, population_high_risk_share=0.459)


def test_the_papers_tables_2_and_3():
    report = validation_report(cl.datasets.paper_example(), [5], {5: 0.7})
    assert [result(report, cell)[0, 0] for cell in ("tp", "fp", "fn", "tn")] == [318, 82, 257, 143]
    assert result(report, "at_risk")[:, 0].tolist() == [143, 82]
    assert result(report, "adjusted_survival")[:, 0] == pytest.approx([0.7684, 0.6059], abs=5e-5)


def test_the_breast_cancer_validation(breast):
    assert result(breast, "kaplan_meier")[2:, 0] == pytest.approx([0.5838, 0.2852], abs=5e-5)
    assert result(breast, "sensitivity")[1] == pytest.approx([0.4378, 0.3815, 0.4958], abs=5e-5)
    assert result(breast, "specificity")[1] == pytest.approx([0.8187, 0.7650, 0.8623], abs=5e-5)
    assert result(breast, "adjusted_difference")[0] == pytest.approx([0.288, 0.200, 0.377], abs=5e-4)
    text = words(breast)
    assert "Low-risk 104 0.584 (0.528 to 0.635) 0.534" in text
    assert "hazard ratio of 'High-risk' over 'Low-risk' is 2.65" in text
    assert "32.5% of the population is high-risk, but 45.9% is" in top(breast)
    for part in ["Log-rank", "Another case mix", '"ever had the event"', "(taken as exact)", cl.__version__]:
        assert part in text
    assert text.count("sensitivity and specificity are the result") == 1


def test_where_adjusting_works_there_is_no_caution_and_where_it_fails_there_is():
    sample = cl.datasets.nwtco("case_cohort")
    assert validation_report(sample, 1826, 0.8529, population_high_risk_share=0.114).cautions == []
    one_year = cl.kaplan_meier(cl.datasets.nwtco()).survival_at(365)
    assert "15.6% of the population" in top(validation_report(sample, 365, one_year, population_high_risk_share=0.114))


def test_a_standard_error_widens_the_interval(breast):
    unsure = validation_report(cl.datasets.gbsg(), None, {1826: 0.4399}, {1826: 0.05})
    assert (result(unsure, "adjusted_survival")[:, 1] < result(breast, "adjusted_survival")[:, 1] - 0.02).all()
    assert "standard error 5.0%" in unsure.methods


def test_one_curve():
    report = validation_report(cl.datasets.aids(), horizons=[10, 6])
    assert result(report, "kaplan_meier")[:, 0] == pytest.approx([11 / 15, 22 / 35])
    assert result(report, "median_survival")[0, 0] == 16
    assert not re.search("ensitivity|hazard|adjusted", words(report))
    assert report.html().count("<img") == 1


def test_results_that_do_not_exist_say_why():
    cohort = cl.Cohort([3, 6, 8, 9, 14, 18], [1, 1, 0, 0, 0, 0], group=[1, 1, 1, 0, 0, 0], score=range(6))
    report = validation_report(cohort, [2, 7], {2: 0.9, 7: 0.6})
    for part in ["no finite estimate", "cannot be adjusted", "no interval where", "no ROC curve", "Few are still"]:
        assert part in words(report)
    assert "Cox" not in report.methods
    assert math.isnan(result(report, "sensitivity")[0, 0])
    assert not re.search(r"\bnan\b", re.sub(r'base64,[^"]*', "", report.html()))


def test_no_events_at_all():
    report = validation_report(cl.Cohort([1, 2, 3, 4], [0] * 4, group=[0, 1, 0, 1]), 2)
    assert "No patient had the event. Check" in top(report)
    assert "nothing to compare" in words(report)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"horizons": [1826], "population_survival": {1826: 65}}, "For 65%, write 0.65"),
        ({"horizons": [1826], "population_survival": 1}, "between 0 and 1"),
        ({"population_survival": {730: 0.25, 1826: 0.5}}, "cannot rise.*mortality"),
        ({"horizons": [1826], "population_survival": {5: 0.65}}, "at 5 days, which is not a horizon"),
        ({"horizons": [730, 1826], "population_survival": 0.65}, "which time it is for"),
        ({"horizons": [3000]}, "beyond the longest follow-up, 2,659 days"),
        ({"horizons": [2600]}, "beyond the follow-up of group 'High-risk'"),
        ({"horizons": [1826], "population_std_err": {1826: 0.01}}, "not a horizon with a population rate"),
        ({"horizons": [1826], "population_survival": 0.5, "population_std_err": 2}, "write 0.02"),
        ({"horizons": [1826], "population_high_risk_share": 0.3}, "give population_survival too"),
        ({"horizons": [1826], "population_survival": 0.5, "population_high_risk_share": 30}, "write 0.3"),
        ({"horizons": "5"}, "must be one number"),
        ({"horizons": [0]}, "above 0"),
        ({"horizons": range(1, 30)}, "limit is 20"),
    ],
)
def test_refusals(keywords, message):
    with pytest.raises(InputError, match=message):
        validation_report(cl.datasets.gbsg(), **keywords)


def test_a_horizon_past_follow_up_is_refused_even_when_everyone_has_died():
    with pytest.raises(InputError, match="beyond the longest follow-up"):
        validation_report(cl.datasets.aids(), 60)


def test_the_groups_must_be_two_with_a_known_order():
    for group, message in [("abc", "needs two groups"), ("aba", "reference="), (None, "group=")]:
        with pytest.raises(InputError, match=message):
            validation_report(cl.Cohort([1, 2, 3], [1, 1, 1], group and list(group)), 1, 0.5)


def test_slips_that_the_data_cannot_prove_stand_at_the_top():
    data = cl.datasets.gbsg()
    mortality = top(validation_report(data, 730, 0.25))
    assert "mortality? If so, its survival is 0.75" in mortality
    assert "25.0% are still event-free then, and 75.0% have had the event" in mortality
    assert validation_report(data, 730, 0.75).cautions == []
    months = cl.Cohort(data.time / 30.4375, data.event, data.group, unit="months")
    assert "horizon 5 months is very early" in top(validation_report(months, [3, 5]))
    assert validation_report(months, [3, 60]).cautions == []
    assert "did better" in top(validation_report(cl.Cohort(data.time, data.event, data.group, reference="High-risk")))
    assert "longer than anyone lives" in top(validation_report(cl.Cohort(data.time, data.event, unit="years")))
    assert "dates stored as numbers" in top(validation_report(cl.Cohort(data.time + 43_000, data.event)))
    coded = cl.Cohort(data.time, data.event + 1, event_value=2)
    assert "299 had the event (coded 2), and 387 were censored (coded 1)" in top(validation_report(coded))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def labelled(label):
    time = np.arange(1, 41)
    return cl.Cohort(time, np.where(time % 3, label, "no"), [label, "other"] * 20, None, label, label, unit=label)


@pytest.mark.parametrize("label", ["<b>x</b>", "$5_{", "$x$ & $y$", "=1+1", '"><b>', "{body}", "@a", "-1+1"])
def test_labels_stay_text(label):
    report = validation_report(labelled(label), 20, 0.5, title=label)
    for page in map(Page, [report.html(), report._repr_html_()]):
        assert "b" not in dict(page.tags)
        assert f"group is '{label}'" in page.text
    for figure in (report.figure, report.rate_figures[20]):
        drawn = [text for text in figure.axes[0].texts if label in text.get_text()]
        assert drawn and not any(text.get_parse_math() for text in drawn)
    groups = [row["group"] for row in csv.DictReader(io.StringIO(report.csv()))]
    assert groups[0].removeprefix("'") == label
    assert not any(group.startswith(("=", "+", "-", "@")) for group in groups)


@pytest.mark.parametrize("label", ["低危", "\x1b[31mred"])
def test_labels_that_cannot_be_drawn_or_printed(label):
    report = validation_report(labelled(label), 20, 0.5)
    assert report.html().count("<img") == 2
    assert "Low-risk" in [text.get_text() for text in report.figure.axes[0].texts]
    assert "\x1b" not in str(report)


def test_the_page_needs_no_other_file(breast):
    tags = Page(breast.html()).tags
    images = [attributes for tag, attributes in tags if tag == "img"]
    assert len(images) == 2
    assert all(image["src"].startswith("data:image/png") and image["alt"] for image in images)
    assert not {"script", "link", "a"} & set(dict(tags))


def test_the_page_stays_small_with_many_patients_and_every_horizon():
    rng = np.random.default_rng(0)
    cohort = cl.Cohort(rng.exponential(10, 200_000), rng.random(200_000) < 0.7, rng.random(200_000) < 0.5)
    rates = {time: math.exp(-time / 14) for time in range(1, 21)}
    assert len(validation_report(cohort, population_survival=rates).content(".html")) < 2_000_000


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("r.HTML", b"<!doctype"),
        ("r.txt", b"Validation"),
        ("r.csv", b"measure,"),
        ("r.png", b"\x89PNG"),
        ("r.pdf", b"%PDF"),
    ],
)
def test_save(breast, tmp_path, name, start):
    breast.save(str(tmp_path / name))
    assert (tmp_path / name).read_bytes().startswith(start)


def test_an_unknown_format_is_refused(breast, tmp_path):
    with pytest.raises(InputError, match="cannot be saved as '.xlsx'"):
        breast.save(tmp_path / "patients.xlsx")
    assert not list(tmp_path.iterdir())


def test_the_rate_figure_passes_through_both_results(breast):
    lines = [line.get_xydata() for line in breast.rate_figures[1826].axes[0].lines]
    curves = [line for line in lines if len(line) > 100]
    at = [np.interp([0.4907, 0.4399], *curve.T) for curve in curves]
    assert np.ravel(at) == pytest.approx([0.5838, 0.5336, 0.2852, 0.2454], abs=2e-4)
