"""Lesson 10's live figures: the adjustment on real patients."""

from collections.abc import Callable

import ipywidgets as w
import numpy as np

from course_lib.cohort import Cohort
from course_lib.data import datasets
from course_lib.display import percent, time_text
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import curves, style
from course_lib.plots.pen import DASHED, Pen
from course_lib.plots.style import ADJUSTED, HIGH, INK, LOW, MUTED, SMALL, TRUTH
from course_lib.stats.adjusted import adjusted_survival
from course_lib.stats.kaplan_meier import kaplan_meier

YEAR = datasets.FIVE_YEARS / 5


def _in_years(cohort: Cohort, rows: np.ndarray | slice = slice(None)) -> Cohort:
    assert cohort.group_index is not None
    return Cohort(cohort.time[rows] / YEAR, cohort.event[rows], cohort.group_index[rows], unit="years")


def _validation(
    title: str,
    target: str,
    end: int,
    exact_rate: bool,
    make: Callable[..., tuple[Cohort, Cohort, float]],
    **knobs: w.ValueWidget,
) -> Explorer:
    """A sample's curves and adjusted values beside those of `target`. `make` gives the two cohorts and T0."""
    figure, times = style.new_figure(450), list(range(0, end + 1, 2))
    ax = style.chart(
        figure, (124, 48, 310, 194), (0, end), xlabel="Time (years)", ylabel="Still event-free", xticks=times
    )
    scale = style.chart(figure, (650, 16, 205, 392), y=(12.7, -0.6), percent="x", xticks=[0, 0.5, 1])
    rows, names = (
        [1, 2, 3, 5.5, 6.5, 7.5, 10, 11, 12],
        [target, "Kaplan-Meier", "Adjusted"] * 2 + [target, "In the sample", "Implied"],
    )
    scale.set_yticks(rows, names)
    scale.spines["left"].set_visible(False)
    for y, name, colour in [
        (0, "Low-risk survival at T₀", LOW),
        (4.5, "High-risk survival at T₀", HIGH),
        (9, "Share who are high-risk", INK),
    ]:
        Pen(scale).text(0, y, name, colour, 14, bold=True, dx=-104)
    Pen(ax).text(0, 1, f"Solid: the sample. Dashed: {target}.", MUTED, SMALL, dy=-36)

    def draw(pen: PenFor, adjust: bool = True, **values: float) -> str:
        sample, population, t0 = make(**values)
        plot, side, pooled = pen(ax), pen(scale), kaplan_meier(population)
        result = adjusted_survival(sample, t0, pooled.survival_at(t0), 0 if exact_rate else pooled.std_err_at(t0))
        shown = [
            (name, km, colour)
            for name, (_, km, colour) in zip(["Low-risk", "High-risk"], curves.curves_of(sample), strict=True)
        ]
        curves.horizon_line(plot, t0)
        for _, km, colour in shown:
            curves.curve(plot, km, colour, ticks=False)
        real = [kaplan_meier(group) for group in population.groups.values()]
        for km, colour in zip(real, (LOW, HIGH), strict=True):
            curves.steps(plot, km.time, km.survival, colour, 2, DASHED)
        curves.end_labels(plot, shown)
        curves.counts_below(plot, shown, times, down=58)
        share, matrix = len(population.groups[1]) / len(population), result.matrix
        blocks = [
            (real[0].survival_at(t0), matrix.low.survival, result.low_risk),
            (real[1].survival_at(t0), matrix.high.survival, result.high_risk),
            (share, matrix.high.size / len(sample), (result.implied_high_risk_share,) * 3),
        ]
        for top, (true, plain, (adjusted, lower, upper)) in zip(rows[::3], blocks, strict=True):
            side.line(true, [top - 0.4, top + 2.4], TRUTH, 1.5, DASHED)
            marks = [(top, true, TRUTH), (top + 1, plain, INK)]
            if adjust:
                side.line([lower, upper], top + 2, ADJUSTED, 3)
                marks.append((top + 2, adjusted, ADJUSTED))
            for row, value, colour in marks:
                side.dots(value, row, colour, 10)
                side.text(1, row, percent(value), colour, SMALL, "right", bold=True, dx=40)
        if not adjust:
            low, high, mix = (f"{percent(plain)} against {percent(true)}" for true, plain, _ in blocks)
            return f"The sample against {target}. Low-risk survival: {low}. High-risk: {high}. High-risk share: {mix}."
        groups = " ".join(
            f"{name}: Kaplan-Meier {percent(plain)}, adjusted {percent(adjusted[0])}, against {percent(true)}."
            for name, (true, plain, adjusted) in zip(["Low-risk", "High-risk"], blocks, strict=False)
        )
        return (
            f"Survival at {time_text(t0, 'years')}. {groups} The implied high-risk share is "
            f"{percent(result.implied_high_risk_share, 1)}, against {percent(share, 1)}."
        )

    return Explorer(title, figure, draw, **knobs)


def wilms() -> Explorer:
    """Samples rich in relapses, from a Wilms tumour cohort whose every child is known."""
    options: dict[str, str | float] = {
        "5%": 0.05,
        "10%": 0.1,
        "the study's 17%": "case_cohort",
        "30%": 0.3,
        "50%": 0.5,
        "75%": 0.75,
        "100%": "full",
    }
    samples = {kept: _in_years(datasets.nwtco(kept)) for kept in options.values()}
    return _validation(
        "A sample's Kaplan-Meier and adjusted survival, against the full Wilms tumour cohort.",
        "Full cohort",
        8,
        True,
        lambda kept, t0: (samples[kept], samples["full"], t0),
        kept=controls.scale("Relapse-free children kept", "full", options, 500),
        t0=controls.slider("Horizon T₀ (years)", 5, 0.5, 8, 0.5, width=350),
    ).then(kept="case_cohort")


def breast_cancer() -> Explorer:
    """A breast cancer index from Rotterdam, validated in a German trial with another case mix."""
    # Steps of the golden ratio through the women in order of outcome thin them evenly, with no luck of the draw.
    everyone = datasets.gbsg()
    turn = (
        np.lexsort((everyone.time, everyone.event, np.asarray(everyone.group_index))).argsort() * (5**0.5 - 1) / 2 % 1
    )

    def make(cut: float, kept: float) -> tuple[Cohort, Cohort, float]:
        german = datasets.gbsg(cut)
        return _in_years(german, (german.group_index == 1) | (turn < kept)), _in_years(datasets.rotterdam(cut)), 5

    return _validation(
        "The German trial's Kaplan-Meier and adjusted survival, against Rotterdam's.",
        "Rotterdam",
        6,
        False,
        make,
        kept=controls.share("Low-risk German women kept", 1, 0.2, 1, 0.05, 430),
        cut=controls.slider("High-risk above", 0.95, 0.45, 1.35, 0.05, ".2f", 320),
        adjust=controls.switch("Adjust", 100),
    ).then(adjust=True)
