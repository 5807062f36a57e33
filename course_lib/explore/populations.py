"""Lesson 7's live figures, and lesson 0's taste of them: one test in different populations."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_lib.display import decimal, percent
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import people, style
from course_lib.plots.pen import DOTTED, Pen
from course_lib.plots.people import Row
from course_lib.plots.style import ADJUSTED, HIGH, INK, LOW, MARKER, MUTED, SMALL
from course_lib.stats.prevalence import predicted_groups, subgroup_survival, widest_gap

PAPER_TEST = (318 / 575, 143 / 225)
TABLE_5_TESTS = [(0.9, 0.5), (0.6, 0.6), (0.7, 0.7), (0.5, 0.9)]
RATES = np.linspace(0.001, 0.999, 150)
POPULATION = "Population's survival, P"


def _test_name(sensitivity: float, specificity: float) -> str:
    return f"sensitivity {percent(sensitivity)}, specificity {percent(specificity)}"


def _up_to(survival: float) -> np.ndarray:
    """Curves are traced only as far as the slider, so that they do not give a prediction away."""
    return np.append(RATES[survival > RATES], survival)


def _gaps(sensitivity: float, specificity: float, rates: np.ndarray = RATES) -> np.ndarray:
    low, high, _ = predicted_groups(sensitivity, specificity, rates)
    return low - high


def _gap_chart(figure: Figure, width: float, top: float, xlabel: str) -> Axes:
    ax = style.chart(
        figure, (80, 24, width, 280), y=(0, top), xlabel=xlabel, ylabel="Gap (percentage points)", percent="x"
    )
    ax.yaxis.set_major_formatter(lambda value, _: f"{100 * value:.0f}")
    return ax


def puzzle() -> Explorer:
    """One test, taken to hospitals whose patients fare differently."""
    figure = style.new_figure(300)
    page = style.board(figure)
    people.key(Pen(page), 280, 283, "died within 5 years", "alive at 5 years")

    def draw(pen: PenFor, survival: float) -> str:
        groups, plot = subgroup_survival(*PAPER_TEST, survival), pen(page)
        for left, name, share, colour in [
            (30, "low-risk", groups.low_risk, LOW),
            (480, "high-risk", groups.high_risk, HIGH),
        ]:
            alive = int(decimal(100 * share, 0))
            row, column = np.divmod(np.arange(100), 10)
            x, y = left + 10 + 21 * column, 58 + 21 * row
            plot.text(left, 22, f"100 patients called {name}", colour, 17, bold=True)
            plot.dots(x[:alive], y[:alive], colour, 17, hollow=True)
            plot.dots(x[alive:], y[alive:], colour, 17)
            plot.text(left + 235, 130, str(alive), colour, 52, bold=True)
            plot.text(left + 237, 182, "are alive\nat 5 years")
        return (
            f"Where {percent(survival)} of all patients live five years, so do {percent(groups.low_risk)} of those "
            f"called low-risk and {percent(groups.high_risk)} of those called high-risk. The test itself never "
            "changes."
        )

    title = "A hundred low-risk and a hundred high-risk patients, alive or dead at five years."
    return Explorer(
        title, figure, draw, survival=controls.share("Five-year survival of all patients", 0.28, 0.05, 0.95, width=560)
    ).then(survival=0.7)


def prevalence() -> Explorer:
    """A thousand people take one test, as the population's survival moves."""
    figure = style.new_figure(420)
    page = style.board(figure)
    ax = style.chart(figure, (580, 44, 238, 310), xlabel=POPULATION, ylabel="The group's survival", percent="xy")

    def draw(pen: PenFor, survival: float, test: tuple[float, float]) -> str:
        (sensitivity, specificity), plot = test, pen(ax)
        groups, alive = subgroup_survival(*test, survival), round(1000 * survival)
        tn, tp = round(specificity * alive), round(sensitivity * (1000 - alive))
        low = Row("Low-risk", tn, 1000 - alive - tp, note=f"survival {percent(groups.low_risk, 1)}")
        high = Row("High-risk", alive - tn, tp, note=f"survival {percent(groups.high_risk, 1)}")
        people.matrix(pen(page), (10, 2, 490, 412), low, high, math.ceil(950 * max(*test, 0.8)))
        plot.line(survival, [0, 1], MARKER, 3)
        rates = _up_to(survival)
        lines = predicted_groups(sensitivity, specificity, rates)
        for line, colour in zip(lines, (LOW, HIGH), strict=False):
            plot.line(rates, line, colour)
            plot.dots(survival, line[-1], colour, 12)
        names = [(groups.low_risk, "Low-risk", LOW), (groups.high_risk, "High-risk", HIGH)]
        plot.labels(survival, names, dx=11)
        return (
            f"Of 1,000 people, {alive} survive, so the prevalence is {percent(groups.prevalence)}. Survival is "
            f"{percent(groups.low_risk, 1)} in the low-risk group and {percent(groups.high_risk, 1)} in the high-risk "
            "group."
        )

    tests = {
        "Lesson 6": PAPER_TEST,
        "Lesson 8, censored": (0.5706, 0.6374),
        "Good": (0.8, 0.7),
        "Perfect": (1.0, 1.0),
        "Coin toss": (0.5, 0.5),
    }
    return Explorer(
        "A thousand people in a confusion matrix, and each group's survival against the population's.",
        figure,
        draw,
        survival=controls.share(POPULATION, 0.28, 0.05, 0.95),
        test=controls.choice("Test", {f"{name}: {_test_name(*test)}": test for name, test in tests.items()}, 440),
    ).then(survival=0.9)


def difference() -> Explorer:
    """The gap between the two groups' survival in every population, and its peak."""
    figure = style.new_figure(360)
    ax = _gap_chart(figure, 760, 1, POPULATION)
    fixed = Pen(ax)
    fixed.text(0.02, 0.99, "Other tests: sensitivity / specificity", MUTED, SMALL, dy=10)
    others = list(zip(TABLE_5_TESTS, [None, DOTTED, (6, 3), (2.5, 1.5)], strict=True))
    for row, (test, dash) in enumerate(others):
        fixed.line([0.02, 0.07], 0.885 - 0.058 * row, MUTED, 1.3, dash)
        fixed.text(0.08, 0.885 - 0.058 * row, f"{percent(test[0])} / {percent(test[1])}", MUTED, SMALL)

    def draw(pen: PenFor, survival: float, sensitivity: float, specificity: float) -> str:
        plot, rates, (at, height) = pen(ax), _up_to(survival), widest_gap(sensitivity, specificity)
        for test, dash in others:
            plot.line(rates, _gaps(*test, rates), MUTED, 1.3, dash)
        gaps = _gaps(sensitivity, specificity, rates)
        plot.line(rates, gaps, INK, 3)
        plot.dots(survival, gaps[-1], MARKER, 14)
        if height < 1e-9:
            return "This test is no better than a coin toss, so the two groups fare alike in every population."
        now = f"Where P is {percent(survival)}, this test's gap is {decimal(100 * gaps[-1], 1)} percentage points."
        if survival < at:
            return now
        plot.dots(at, height, INK, 9)
        plot.text(at, height, f"peak: {decimal(100 * height, 0)} points", align="center", bold=True, halo=True, dy=-18)
        return f"{now} It peaked at {decimal(100 * height, 1)} where P was {percent(at)}."

    return Explorer(
        "Low-risk minus high-risk survival, against the population's survival.",
        figure,
        draw,
        survival=controls.share(POPULATION, 0.1, 0.01, 0.99, width=804),
        sensitivity=controls.share("Sensitivity", 0.8, 0.5, 0.95),
        specificity=controls.share("Specificity", 0.8, 0.5, 0.95),
    ).then(survival=0.99)


def sample_and_population() -> Explorer:
    """The gap that a validation sample shows, beside the gap in the population."""
    figure = style.new_figure(360)
    ax = _gap_chart(figure, 420, 0.62, "Survival of everyone together")
    pairs = style.chart(figure, (610, 24, 270, 280), (-0.35, 1.75), ylabel="The group's survival")
    pairs.set_xticks([0, 1], ["Sample", "Population"])

    def draw(pen: PenFor, test: tuple[float, float], sample: float, population: float) -> str:
        plot, side = pen(ax), pen(pairs)
        plot.line(RATES, _gaps(*test), MUTED, 2)
        gaps = []
        for x, rate, name, colour in [(0, sample, "Sample", INK), (1, population, "Population", ADJUSTED)]:
            groups = subgroup_survival(*test, rate)
            gaps.append(100 * groups.difference)
            plot.line(rate, [0, groups.difference], colour, 3)
            plot.dots(rate, groups.difference, colour, 10 if x else 16)
            plot.text(rate, groups.difference, name, colour, 14, "center", True, True, dy=-35 if x else -17)
            side.line(x, [groups.high_risk, groups.low_risk], colour, 5)
            side.text(
                x, (groups.low_risk + groups.high_risk) / 2, decimal(gaps[-1], 0), colour, 14, "right", True, True, -11
            )
            side.dots(x, groups.low_risk, LOW, 13)
            side.dots(x, groups.high_risk, HIGH, 13)
            side.labels(x, [(groups.low_risk, "Low-risk", LOW), (groups.high_risk, "High-risk", HIGH)], 11, SMALL)
        seen, real = (decimal(gap, 1) for gap in gaps)
        verdict = "gets it right" if seen == real else "overstates it" if gaps[0] > gaps[1] else "understates it"
        return f"The gap is {real} percentage points in the population. The sample shows {seen}, so it {verdict}."

    return Explorer(
        "The gap between the groups in a validation sample and in the population.",
        figure,
        draw,
        sample=controls.share("Sample's survival, M", 0.35, 0.05, 0.95, 0.05),
        population=controls.share(POPULATION, 0.35, 0.05, 0.95, 0.05),
        test=controls.choice(
            "Test", {_test_name(*test): test for test in sorted(TABLE_5_TESTS, key=lambda t: t != (0.7, 0.7))}
        ),
    ).then(population=0.15)
