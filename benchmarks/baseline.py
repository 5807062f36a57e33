"""The usual way to make a live survival figure: `interact`, with lifelines drawing it afresh."""

BASELINE = """
%matplotlib inline
%config InlineBackend.print_figure_kwargs = {"bbox_inches": None}
import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, interact
from lifelines import KaplanMeierFitter

import course_lib as cl

data = cl.datasets.paper_example().table
slider = FloatSlider(value=5, min=0, max=10, step=0.2)


@interact(t0=slider)
def baseline(t0):
    _, ax = plt.subplots(figsize=(9, 4.5), dpi=100)
    for name, group in data.groupby("group"):
        KaplanMeierFitter().fit(group.time, group.event, label=name).plot_survival_function(ax=ax)
    ax.axvline(t0)
    ax.set_xlim(0, 10)
    plt.show()
"""
