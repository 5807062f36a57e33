"""How each group's adjusted survival moves with the population's survival rate."""

import numpy as np
from matplotlib.figure import Figure

from course_lib.display import percent, time_text
from course_lib.plots import style
from course_lib.plots.curves import short
from course_lib.plots.pen import DASHED, DOTTED, Pen
from course_lib.stats.adjusted import AdjustedSurvival
from course_lib.stats.prevalence import predicted_groups
from course_lib.stats.uncertainty import Z


def rate_figure(adjusted: AdjustedSurvival) -> Figure:
    """Both groups' survival at every population rate, with the sample's own rate and the given one marked.

    >>> from course_lib import adjusted_survival, datasets
    >>> rate_figure(adjusted_survival(datasets.paper_example(), 5, 0.65)).axes[0].get_xlabel()
    "The population's survival at 5 years"
    """
    matrix, rate = adjusted.matrix, adjusted.population_survival
    when = time_text(matrix.t0, matrix.unit)
    figure = style.new_figure(380)
    labels = f"The population's survival at {when}", "The group's survival"
    pen = Pen(style.chart(figure, (144, 44, 580, 280), (0, 1), (0, 1), *labels, percent="xy"))

    margin = Z * adjusted.population_std_err
    pen.box(max(rate - margin, 0), 0, min(rate + margin, 1), 1, style.ADJUSTED, 0.1)
    for x, name, colour, dash, up in [
        (matrix.sample_survival, "This sample", style.MUTED, DOTTED, 12),
        (rate, "Rate given", style.ADJUSTED, DASHED, 30),
    ]:
        pen.line(x, [0, 1], colour, 1.5, dash)
        pen.text(x, 1, f"{name}: {percent(x, 1)}", colour, style.SMALL, "center", bold=True, dy=-up)

    rates = np.linspace(0, 1, 201)
    low, high, _ = predicted_groups(matrix.sensitivity, matrix.specificity, rates)
    names = []
    for group, curve, result, colour in [
        (matrix.low, low, adjusted.low_risk, style.LOW),
        (matrix.high, high, adjusted.high_risk, style.HIGH),
    ]:
        pen.line(rates, curve, colour)
        pen.dots(matrix.sample_survival, group.survival, colour, 11, hollow=True)
        pen.line(rate, [result.lower, result.upper], colour, 4)
        pen.dots(rate, result.estimate, colour, 11)
        # Both curves end in one corner, so a faint line leads from each result to its label.
        pen.line([rate, 1], result.estimate, colour, 1, DOTTED)
        names.append((result.estimate, f"{short(group.label, 16)}\n{percent(result.estimate, 1)}", colour))
    pen.labels(1, names)
    return figure
