"""Lesson 4's live figures: what happens when censoring is not independent."""

import numpy as np

from course_lib.cohort import Cohort
from course_lib.data import simulate
from course_lib.display import percent
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import curves, style
from course_lib.plots.pen import DOTTED, Pen
from course_lib.plots.style import FAINT, INK, MUTED, ROSE, TRUTH
from course_lib.stats.kaplan_meier import kaplan_meier


def dropout(seed: int = 3) -> Explorer:
    """Kaplan-Meier against the truth, as those who leave range from the healthiest to the sickest."""
    figure, times, rate = style.new_figure(400), [0, 2, 4, 6, 8], simulate.rate_for(0.5)
    ax = style.chart(figure, (124, 44, 390, 240), (0, 8), xlabel="Time (years)", ylabel="Still alive", xticks=times)
    bars = style.chart(figure, (690, 64, 190, 220), (-0.6, 1.6))
    bars.set_xticks([0, 1], ["Kaplan-Meier\nassumes", "The\ntruth"])
    curves.horizon_line(Pen(ax), 5, "5 years")
    Pen(style.board(figure)).text(
        765, 26, "Of those who left early,\nalive at 5 years", align="center", bold=True, size=14
    )

    def draw(pen: PenFor, link: float) -> str:
        cohort, true_time = simulate.informative_censoring(2000, link, seed=seed)
        km, plot, side = kaplan_meier(cohort), pen(ax), pen(bars)
        curves.curve(plot, km, ticks=False)
        curves.true_curve(plot, rate)
        curves.counts_below(plot, [("", km, INK)], times)
        plot.labels(8, [(km.survival_at(8), "Kaplan-Meier", INK), (np.exp(-8 * rate), "The truth", TRUTH)])
        left = ~cohort.event & (cohort.time < 5)
        assumed, real = (
            float(np.mean(km.survival_at(5) / km.survival_at(cohort.time[left]))),
            float(np.mean(true_time[left] > 5)),
        )
        for x, share, colour in [(0, assumed, INK), (1, real, TRUTH)]:
            side.box(x - 0.35, 0, x + 0.35, share, colour)
            side.text(x, share, percent(share), style.WHITE, bold=True, align="center", dy=14)
        return (
            f"Kaplan-Meier assumes that {percent(assumed)} of the leavers reach five years; really {percent(real)} do. "
            f"It puts the whole cohort's five-year survival at {percent(km.survival_at(5))}; really it is 50%."
        )

    title = "A Kaplan-Meier curve against the truth, and the fate of the patients who left."
    return Explorer(
        title,
        figure,
        draw,
        link=controls.slider("Who leaves: healthiest (−1) to sickest (+1)", 0, -1, 1, 0.1, "+.1f", 620),
    ).then(link=1)


def bounds(seed: int = 4) -> Explorer:
    """The best and worst that the lost patients could have done."""
    complete, figure = simulate.one_group(400, censoring_rate=0, seed=seed), style.new_figure(350)
    ax = style.chart(figure, (72, 30, 600, 266), (0, 6), xlabel="Time (years)", ylabel="Still alive")
    curves.horizon_line(Pen(ax), 5, "5 years")
    turn, leaves = np.random.default_rng(seed + 1).random((2, len(complete)))
    leaves_at = 5 * leaves
    queue = np.flatnonzero(leaves_at < complete.time)
    queue, grid = queue[turn[queue].argsort()], np.linspace(0, 6, 76)

    def draw(pen: PenFor, share: float) -> str:
        lost, plot = np.isin(np.arange(len(complete)), queue[: round(share * len(complete))]), pen(ax)
        time = np.where(lost, leaves_at, complete.time)
        km = kaplan_meier(Cohort(time, ~lost))
        best = kaplan_meier(Cohort(np.where(lost, time.max(), time), ~lost))
        worst = kaplan_meier(Cohort(time, complete.event))
        plot.segments(grid, best.survival_at(grid), grid, worst.survival_at(grid), FAINT, 1.5)
        shown = [
            ("Best: all the lost live on", best, ROSE, None),
            ("Worst: they die at once", worst, MUTED, DOTTED),
            ("Kaplan-Meier", km, INK, None),
        ]
        for _, estimate, colour, dash in shown:
            curves.steps(plot, estimate.time, estimate.survival, colour, 2.5, dash)
        curves.end_labels(plot, [entry[:3] for entry in shown])
        return (
            f"With {lost.sum()} of 400 patients lost, the share alive at five years lies between "
            f"{percent(worst.survival_at(5))} and {percent(best.survival_at(5))}, whatever became of them. "
            f"Kaplan-Meier says {percent(km.survival_at(5))}."
        )

    title = "A Kaplan-Meier curve in the hatched range between its best case and its worst case."
    return Explorer(title, figure, draw, share=controls.share("Lost before 5 years", 0.1, 0, 0.6, 0.05)).then(share=0.4)
