"""Lesson 9's live figures: many studies, with the truth known."""

import numpy as np

from course_lib import studies
from course_lib.data.simulate import TRUE_SURVIVAL
from course_lib.display import decimal, percent
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import style
from course_lib.plots.pen import DASHED, Pen
from course_lib.plots.style import ADJUSTED, HIGH, INK, LOW, SMALL, TRUTH

SHOWN = 200


def _off_by(bias: float) -> str:
    points = decimal(100 * abs(bias), 0)
    return (
        "on target"
        if points == "0"
        else f"{points} {'point' if points == '1' else 'points'} too {'high' if bias > 0 else 'low'}"
    )


def designs(seed: int = 0) -> Explorer:
    """Kaplan-Meier and adjusted survival in 1,000 studies, for each way that a sample can arise."""
    runs, figure = studies.compare(seed=seed).designs, style.new_figure(350)
    panels, edges = [], np.linspace(0, 1, 126)
    for left, name, colour, truth in [
        (120, "Low-risk group", LOW, TRUE_SURVIVAL[0]),
        (525, "High-risk group", HIGH, TRUE_SURVIVAL[1]),
    ]:
        ax = style.chart(
            figure, (left, 52, 350, 240), y=(0, 2), xlabel="Estimated five-year survival", percent="x", yticks=[]
        )
        ax.spines["left"].set_visible(False)
        fixed = Pen(ax)
        fixed.text(0.5, 2, name, colour, align="center", bold=True, dy=-38)
        fixed.text(truth, 2, f"truth {percent(truth)}", TRUTH, SMALL, "center", dy=-11)
        fixed.line([0, 1], 1, style.MUTED, 1)
        panels.append(ax)
    estimators = [("kaplan_meier", "Kaplan-Meier", INK, 1), ("adjusted", "Adjusted", ADJUSTED, 0)]
    for _, name, colour, floor in estimators:
        Pen(panels[0]).text(0, floor + 0.3, name, colour, 14, "right", bold=True, dx=-6)

    def draw(pen: PenFor, design: int) -> str:
        run = runs[design]
        for group, ax in enumerate(panels):
            plot = pen(ax)
            counts = [np.histogram(getattr(run, key)[:, group], edges)[0] for key, *_ in estimators]
            for (_, _, colour, floor), heights in zip(estimators, counts / np.max(counts) * 0.72, strict=True):
                plot.area(edges.repeat(2), floor + np.concatenate([[0], heights.repeat(2), [0]]), colour, 0.85)
            plot.segments(TRUE_SURVIVAL[group], [0, 1, 1.94], TRUE_SURVIVAL[group], [0.75, 1.75, 2], TRUTH, 2.5, DASHED)
            for key, _, colour, floor in estimators:
                bias = run.bias(key)[group]
                plot.text(TRUE_SURVIVAL[group] + bias, floor + 0.84, _off_by(bias), colour, SMALL, "center", True, True)
        return " ".join(
            f"{name} is on average {_off_by(run.bias(key)[0])} for the low-risk group and {_off_by(run.bias(key)[1])} "
            "for the high-risk group."
            for key, name in [("kaplan_meier", "Kaplan-Meier"), ("adjusted", "Adjusted survival")]
        )

    options = {run.design.title: place for place, run in enumerate(runs)}
    title = "Histograms of the estimates from 1,000 simulated studies, against the true survival of each group."
    return Explorer(title, figure, draw, design=controls.choice("How the sample arose", options, 480)).then(design=1)


def coverage(seed: int = 0) -> Explorer:
    """How often the 95% interval holds the truth, when the population's rate is itself an estimate."""
    run, truth, figure = studies.run("random", SHOWN, seed=seed), TRUE_SURVIVAL[1], style.new_figure(330)
    ax = style.chart(
        figure, (80, 30, 740, 245), (0, SHOWN + 1), (0, 0.8), "Study number", "Adjusted high-risk survival"
    )
    Pen(ax).text(SHOWN + 1, truth, "truth", TRUTH, bold=True, dx=8)
    Pen(ax).text(
        2, 0.8, "Each line is one study's 95% interval. Those with a black dot miss the truth.", size=SMALL, dy=-14
    )

    def draw(pen: PenFor, registry: int, allow: bool) -> str:
        estimate, lower, upper = run.high_risk_intervals(registry, allow, seed).T
        x, plot = np.arange(len(estimate)) + 1, pen(ax)
        missed = (lower > truth) | (upper < truth)
        for chosen, colour in [(~missed, "#C5A0D4"), (missed, INK)]:
            plot.segments(x[chosen], lower[chosen], x[chosen], upper[chosen], colour, 2)
        plot.dots(x[missed], estimate[missed], INK, 7)
        plot.line([0, SHOWN + 1], truth, TRUTH, 2.5, DASHED)
        return (
            f"P comes from {registry:,} patients, and the intervals {'allow for' if allow else 'ignore'} its error. "
            f"{(~missed).sum()} of {len(x)} ({percent(1 - missed.mean())}) hold the truth."
        )

    return Explorer(
        "Confidence intervals from 200 simulated studies, against the truth.",
        figure,
        draw,
        registry=controls.scale("Patients behind P", 100_000, [50, 100, 200, 500, 2000, 10_000, 100_000], 440),
        allow=controls.switch("Allow for the error in P"),
    ).then(registry=200)
