import csv
import io
import math
import re
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest

import course_lib as cl
from course_lib import InputError, validation_report
from course_lib.data.example import example_csv


def result(report, measure):
    rows = report.table.query("measure == @measure")
    return rows[["estimate", "lower", "upper"]].to_numpy()


def words(report):
    return " ".join(str(report).split())


def top(report):
    return words(report).partition("Baseline characteristics")[0]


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
    assert "Low-risk 104 58.4% (52.8% to 63.5%) High-risk" in text and "53.4%" not in text
    assert "group: High-risk versus Low-risk 2.65 " in text
    assert "32.5% of the population is high-risk, but the true proportion is 45.9%" in top(breast)
    for part in ["Log-rank", "A different case mix", '"ever had the event"', cl.__version__]:
        assert part in text
    unchecked = validation_report(cl.datasets.gbsg(), 1826, 0.4399)
    assert "Low-risk 104 58.4% (52.8% to 63.5%) 53.4%" in words(unchecked)
    assert "(taken as exact)" in unchecked.methods and "It is not an adjustment for covariates" in unchecked.methods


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
    assert not re.search("ensitivity|hazard ratio|adjusted", words(report).partition("What was read")[2])
    assert report.figure_names == ["curves"]


def test_results_that_do_not_exist_say_why():
    cohort = cl.Cohort([3, 6, 8, 9, 14, 18], [1, 1, 0, 0, 0, 0], group=[1, 1, 1, 0, 0, 0], score=range(6))
    report = validation_report(cohort, [2, 7], {2: 0.9, 7: 0.6})
    for part in ["no finite estimate", "cannot be adjusted", "no CI where", "no ROC curve", "Few are still"]:
        assert part in words(report)
    assert "Cox" not in report.methods
    assert math.isnan(result(report, "sensitivity")[0, 0])
    assert not re.search(r"\bnan\b", report.html())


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
        ({"horizons": [1826], "population_std_err": {1826: 0.01}}, "not a horizon with a population survival"),
        ({"horizons": [1826], "population_survival": 0.5, "population_std_err": 2}, "write 0.02"),
        ({"horizons": [1826], "population_high_risk_share": 0.3}, "give population_survival too"),
        ({"horizons": [1826], "population_survival": 0.5, "population_high_risk_share": 30}, "write 0.3"),
        ({"horizons": "5"}, "must be one number"),
        ({"horizons": [0]}, "above 0"),
        ({"horizons": range(1, 30)}, "limit is 20"),
        ({"sampling": "carefully"}, "Choose from 'consecutive', 'outcome', 'risk-group'"),
        ({"predicted_risk": {1826: "Risk"}}, "not made by read_cohort"),
        ({"predicted_risk": {1826: [0.5, 0.5]}}, "different lengths"),
        ({"predicted_risk": {1826: [35] * 686}}, "divide them by 100"),
        ({"predicted_risk": [0.5] * 686}, "which time it is for"),
        ({"display_unit": "fortnights"}, "Choose from 'hours'"),
        ({"axis_end": 0}, "above 0"),
        ({"view": "up"}, "'falling', 'rising'"),
    ],
)
def test_refusals(keywords, message):
    with pytest.raises(InputError, match=message):
        validation_report(cl.datasets.gbsg(), **keywords)


def test_a_horizon_past_follow_up_is_refused_even_when_everyone_has_died():
    with pytest.raises(InputError, match="beyond the longest follow-up"):
        validation_report(cl.datasets.aids(), 60)


def test_limits_on_groups():
    with pytest.raises(InputError, match="group="):
        validation_report(cl.Cohort([1, 2, 3], [1, 1, 1]), 1, 0.5)
    with pytest.raises(InputError, match="9 groups, and a report takes up to 8"):
        validation_report(cl.Cohort(range(1, 10), [1] * 9, range(9)))
    assert "nothing to compare" in words(validation_report(cl.Cohort([1, 2, 3], [1, 1, 0], ["a"] * 3), 2))


def three_groups(labels, **keywords):
    """By time 5, and with no censoring before it, the groups of ten have 2, 5 and 9 events."""
    time = [t for events in (2, 5, 9) for t in [*np.linspace(1, 4, events), *[9] * (10 - events)]]
    return cl.Cohort(time, np.less(time, 9), np.repeat(labels, 10), **keywords)


@pytest.mark.parametrize(
    ("labels", "keywords"),
    [
        (["Low", "Intermediate", "High"], {}),
        (["Low", "Intermediate", "High"], {"reference": "Intermediate"}),
        (["Z", "A", "M"], {"order": ["Z", "A", "M"]}),
    ],
)
def test_a_matrix_for_each_cut_and_adjusted_survival_for_each_group(labels, keywords):
    report = validation_report(three_groups(labels, **keywords), 5, 0.7, population_high_risk_share=0.2)
    assert result(report, "sensitivity")[:, 0] == pytest.approx([14 / 16, 9 / 16])
    assert result(report, "specificity")[:, 0] == pytest.approx([8 / 14, 13 / 14])
    assert report.table.query("measure == 'tp'").group.tolist() == [" + ".join(labels[1:]), labels[2]]
    odds = np.array([8 / 2, 5 / 5, 1 / 9]) * (0.7 / 0.3) / (14 / 16)
    assert result(report, "adjusted_survival")[:, 0] == pytest.approx(odds / (1 + odds))
    assert result(report, "implied_high_risk_share")[0, 0] == pytest.approx(0.7 * 1 / 14 + 0.3 * 9 / 16)
    means = dict(zip(labels, [(2 * 2.5 + 8 * 5) / 10, (5 * 2.5 + 5 * 5) / 10, (9 * 2.5 + 5) / 10], strict=True))
    assert result(report, "restricted_mean")[:, 0] == pytest.approx(list(means.values()))
    reference = means.pop(keywords.get("reference", labels[0]))
    assert result(report, "restricted_mean_difference")[:, 0] == pytest.approx([m - reference for m in means.values()])


def test_with_no_known_order_the_matrices_are_left_out():
    report = validation_report(three_groups(["Z", "A", "M"]), 5, 0.7)
    assert not len(result(report, "sensitivity")) and len(result(report, "adjusted_survival")) == 3
    assert "with order=." in words(report) and "The reference is 'A', because it comes first" in words(report)
    assert "with reference=." in words(validation_report(cl.Cohort([1, 2, 3], [1, 1, 1], list("aba")), 1))


def test_a_group_with_no_events_does_not_cost_the_others_their_ratios():
    data = cl.datasets.gbsg()
    cohort = cl.Cohort([*data.time, 2000, 2100], [*data.event, 0, 0], [*data.group, "Other", "Other"])
    report = validation_report(cohort)
    assert report.table.query("measure == 'hazard_ratio'").group.tolist() == ["High-risk over Low-risk"]
    assert result(report, "hazard_ratio")[0, 0] == pytest.approx(2.65, abs=5e-3)
    assert "'Other' had no events" in words(report)


def test_competing_events():
    report = validation_report(cl.datasets.mgus2(), 240)
    assert result(report, "cumulative_incidence")[0, 0] == pytest.approx(0.0998, abs=5e-5)
    assert result(report, "competing_incidence")[0, 0] == pytest.approx(0.724, abs=5e-4)
    assert not set(report.table.measure) & {"kaplan_meier", "median_survival", "restricted_mean"}
    assert "Aalen-Johansen" in report.methods and "Cause-specific hazard ratio" in words(report)


@pytest.mark.parametrize(("other", "doubted"), [("Died_other", True), ("2:DECEASED", True), ("Not dead", False)])
def test_a_death_taken_for_a_censoring_gets_a_caution(other, doubted):
    cohort = cl.Cohort([1, 2, 3], ["Relapsed", other, "Well"], event_value="Relapsed", censored_value=[other, "Well"])
    assert any("competing event" in caution for caution in validation_report(cohort).cautions) == doubted


def opening(report):
    return top(report)


def test_the_opening_follows_the_sampling():
    sample = cl.datasets.nwtco("case_cohort")
    untold, plain, outcome, by_group = (
        validation_report(sample, 1826, 0.8529, sampling=way) for way in (None, "as they came", "outcome", "risk_group")
    )
    assert "use sampling= to say how" in opening(untold) and "Quote these" not in opening(untold)
    for report in (untold, plain, by_group):
        assert re.search(r"57.4% \([^)]*\) for Low-risk.* 3.06 \([^)]*\) for High-risk", opening(report))
        assert "33.7%" not in opening(report) and "88.9%" not in opening(report)
    assert re.search(r"88.9% \([^)]*\) for Low-risk", opening(outcome)) and "sensitivity 33.7%" in opening(outcome)
    assert "3.06" not in opening(outcome) and "57.4%" not in opening(outcome)
    assert re.search("in this sample only [^.]* 3.06 ", words(outcome))
    assert "not the population" in outcome.content(".svg").decode()
    assert "not the population" not in plain.content(".svg").decode()
    assert "depends on how many were taken" in words(by_group)
    assert "38% of the events come after" in top(validation_report(sample, 365, sampling="outcome"))
    assert "Was that mortality?" in top(validation_report(sample, 1826, 0.147, sampling="outcome"))


def test_two_groups_in_no_known_order_are_adjusted_all_the_same():
    data = cl.datasets.gbsg()
    report = validation_report(cl.Cohort(data.time, data.event, np.where(data.group_index, "A", "B")), 1826, 0.4399)
    assert result(report, "adjusted_survival")[:, 0] == pytest.approx([0.2454, 0.5336], abs=1e-4)
    assert not len(result(report, "sensitivity")) and not report.cautions


def test_a_column_of_risks_is_not_called_unused():
    sheet = b"t,died,Risk,Ward\n1,1,0.8,a\n2,1,0.3,a\n8,0,0.4,b\n9,1,0.1,b\n"
    report = validation_report(cl.read_cohort(sheet, time="t", event="died"), predicted_risk={5: "risk"})
    assert "not used: Ward -" in words(report)
    with pytest.raises(InputError, match=r"row 3.*also=\['Risk'\]"):
        validation_report(cl.read_cohort(sheet.replace(b"0.3", b""), "t", "died"), predicted_risk={5: "Risk"})


def test_whatever_points_the_wrong_way_gets_a_caution():
    data = cl.datasets.gbsg()
    assert validation_report(data, 1826).cautions == []
    backwards = data.with_(score=-data.score)
    assert "score seems to be reversed" in top(validation_report(backwards))
    assert "ROC curve at 1,826 days (5 years) is 0.332" in top(validation_report(backwards, 1826))
    survival = 0.72 ** np.exp(data.score)
    assert "Is the column predicted survival?" in top(validation_report(data, predicted_risk={1826: survival}))
    for events in ([1, 1, 0, 0], [1, 1, 1, 1]):
        report = validation_report(cl.Cohort([1, 2, 3, 4], events, ["low", "low", "high", "high"]))
        assert "no finite estimate" in words(report) and "did better" in top(report)
    assert not validation_report(cl.Cohort([1, 2, 3, 4], [1, 1, 0, 0], ["high", "high", "low", "low"])).cautions
    assert "did better" in top(validation_report(three_groups(["High", "Intermediate", "Low"])))


def test_predicted_risks_stand_in_for_a_score():
    data = cl.datasets.gbsg()
    report = validation_report(data.with_(score=None), predicted_risk={1826: 1 - 0.72 ** np.exp(data.score)})
    assert result(report, "concordance")[0, 0] == pytest.approx(0.651, abs=5e-4)
    assert report.figure_names == ["curves", "roc-1826", "calibration-1826", "decision-1826"]


def test_a_model_that_cannot_be_fitted_says_so_at_the_top():
    data = cl.datasets.gbsg()
    report = validation_report(data.with_(covariates={"high": data.group_index}))
    assert "could not be fitted" in top(report) and "'high'" in top(report)
    assert "multivariable" not in report.methods
    assert "9 events for 1 term" in top(validation_report(cl.datasets.aids().with_(covariates={"x": [0, 1] * 6})))


def test_the_cox_table_calls_the_group_by_its_column():
    cohort = cl.read_cohort(
        example_csv("Breast cancer"), "Days", "Status", "Risk", censored_value="Well", covariates="Age"
    )
    assert re.search(
        "Risk: Intermediate versus Low .* Risk: High versus Low .* Age, per 1 unit ", words(validation_report(cohort))
    )


def test_times_have_no_false_precision():
    data = cl.datasets.gbsg()
    report = validation_report(cl.Cohort(data.time / 30.4375, data.event, unit="months"), 60)
    assert "From 0.26 to 87.4 months" in words(report) and "was 54 months" in report.methods
    in_years = validation_report(data, 1826, display_unit="years")
    assert "was 4.5 years" in in_years.methods and result(in_years, "median_follow_up")[0, 0] == 1645


def test_slips_that_the_data_cannot_prove_stand_at_the_top():
    data = cl.datasets.gbsg()
    mortality = words(validation_report(data, 730, 0.25))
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
    assert "299 had the event (coded 2), and 387 were censored (coded 1)" in words(validation_report(coded))


def test_impossible_follow_up_leaves_nothing_to_quote():
    data = cl.datasets.gbsg()
    text = words(validation_report(cl.Cohort(data.time, data.event, data.group, unit="months"), sampling="consecutive"))
    assert "Quote these results" not in text
    assert re.search(r"Do not quote these results[^.]*Median survival in months\. - Hazard ratio", text)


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
    return cl.Cohort(time, np.where(time % 3, label, "no"), ["other", label] * 20, None, label, label, unit=label)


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
    assert label.removeprefix("\x1b") in report.content(".svg").decode()
    assert "Low-risk" in [text.get_text() for text in report.figure.axes[0].texts]
    assert "\x1b" not in str(report)


def test_the_page_needs_no_other_file(breast):
    tags = Page(breast.html()).tags
    assert [bool(attributes["aria-label"]) for tag, attributes in tags if tag == "svg"] == [True] * 4
    assert not {"script", "link", "a", "img"} & set(dict(tags))


def test_the_page_stays_small_with_many_patients_and_every_horizon():
    rng = np.random.default_rng(0)
    cohort = cl.Cohort(rng.exponential(10, 200_000), rng.random(200_000) < 0.7, rng.random(200_000) < 0.5)
    rates = {time: math.exp(-time / 14) for time in range(1, 21)}
    assert len(validation_report(cohort, population_survival=rates).content(".html")) < 2_000_000


def test_the_report_needs_neither_pandas_nor_matplotlib():
    code = """
import sys
sys.modules.update(pandas=None, matplotlib=None, ipywidgets=None)
import course_lib as cl
form = cl.explore.report_form()
form.answer({"values": {"file": "Example: Breast cancer"}})
form.answer({"values": {"time": "Days", "event": "Status", "group": "Risk", "horizons": "1826", "covariates": ["Age"]}})
form.answer({"values": {"event_value": ["Recurred or died (299)"], "predicted_risk:1826": "Five-year risk"}})
assert "Brier" in form.answer({"action": "make"})["html"]
print(*(form.answer({"action": f"download:{what}"})["download"]["name"][-4:] for what in ("report", "table", "figure")))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "html .csv .png\n"


def marked_titles(report):
    return [line.split(" (failed a check")[0].strip() for line in str(report).splitlines() if "(failed a check" in line]


def test_a_failed_result_is_marked_wherever_it_appears():
    data = cl.datasets.gbsg()
    assert marked_titles(validation_report(data, 1826)) == []
    assert marked_titles(validation_report(data.with_(score=-data.score), 1826)) == [
        "Harrell's concordance",
        "AUC at 1,826 days (5 years)",
    ]
    swapped = validation_report(cl.Cohort(data.time, data.event, data.group, reference="High-risk"), 1826)
    assert marked_titles(swapped) == [
        "Median survival",
        "Comparison of the groups",
        "Survival",
        "Restricted mean survival",
        "Confusion matrix",
        "Sensitivity and specificity",
    ]
    assert "This figure failed a check" in swapped.html()


def test_a_treatment_that_works_is_not_called_high_risk():
    data = cl.datasets.gbsg()
    arms = np.where(data.group == "High-risk", "Placebo", "Drug")
    report = validation_report(cl.Cohort(data.time, data.event, arms, reference="Placebo"), 1826)
    assert "'Drug' did better than the reference group, 'Placebo'." in top(report)
    assert report.cautions == [] and "Sensitivity" not in str(report)
