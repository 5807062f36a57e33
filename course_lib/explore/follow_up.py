"""Lesson 1's live figures: where censoring comes from, and three ways to get it wrong."""

import numpy as np

from course_lib.cohort import Cohort
from course_lib.data import simulate
from course_lib.display import percent, plural
from course_lib.explore import controls
from course_lib.explore.live import Explorer, PenFor
from course_lib.plots import curves, people, style
from course_lib.plots.pen import DASHED, DOTTED, Pen
from course_lib.plots.style import FAINT, INK, MARKER, MUTED, OCHRE, ROSE, SMALL, TRUTH
from course_lib.stats.kaplan_meier import kaplan_meier

NAMES = "ABCDEFGH"
ENTRY = np.array([0, 1, 3, 4, 6, 8, 10, 11])
# Months from entry until each patient dies or, for C alone, moves away.
STAY = np.array([14, 31, 5, 5, 22, 40, 9, 13])
DIES = np.array([name != "C" for name in NAMES])


def study_end() -> Explorer:
    """Eight invented patients in calendar time and in study time, as the study's last day moves."""
    figure, rows = style.new_figure(350), np.arange(len(NAMES))
    calendar, study = (
        style.chart(
            figure, (left, 56, 380, 240), (0, 42), (7.6, -0.6), xlabel, ylabel, percent="", xticks=range(0, 43, 6)
        )
        for left, xlabel, ylabel in [
            (56, "Months since the study opened", "Patient"),
            (496, "Months since the patient's diagnosis", ""),
        ]
    )
    page = Pen(style.board(figure))
    for ax, x, title in [(calendar, 56, "Calendar time"), (study, 496, "Study time")]:
        ax.set_yticks(rows, list(NAMES))
        page.text(x, 16, title, bold=True)
    people.key(page, 700, 16, "died")

    def draw(pen: PenFor, end: int) -> str:
        time, event = np.minimum(STAY, end - ENTRY).astype(float), DIES & (end >= ENTRY + STAY)
        left, unseen = pen(calendar), DIES & ~event
        left.box(end, -0.6, 42, 7.6, FAINT, 0.3)
        left.segments(end, rows[unseen], np.minimum(ENTRY + STAY, 42)[unseen], rows[unseen], MUTED, 1.5, DOTTED)
        left.line(end, [-0.6, 7.6], MARKER, 3)
        left.text(end, -0.6, "Study ends", size=SMALL, align="center", bold=True, dy=-11)
        people.lifelines(left, rows, ENTRY, ENTRY + time, event, [])
        left.text(ENTRY[2] + STAY[2], 2, "moved away", MUTED, 12, halo=True, dx=9)
        people.lifelines(pen(study), rows, 0, time, event, people.written(time, event))
        return (
            f"Ending at month {end} gives {plural(int(event.sum()), 'death')} and {(~event).sum()} censorings. The "
            f"eight times are {Cohort(time, event).series().replace(' ', ', ')}. The dotted lines are life that the "
            "study never sees."
        )

    title = "Eight patients' follow-up, on the calendar and measured from each one's diagnosis."
    return Explorer(title, figure, draw, end=controls.counter("Study ends at month", 18, 12, 40)).then(end=40)


def shortcuts(seed: int = 1) -> Explorer:
    """Three ways to avoid thinking about censoring, beside the true curve."""
    truth = simulate.one_group(2000, censoring_rate=0, seed=seed).time
    turn, leaves = np.random.default_rng(seed + 1).random((2, len(truth)))
    figure = style.new_figure(350)
    ax = style.chart(figure, (72, 30, 600, 266), (0, 6), xlabel="Years since diagnosis", ylabel="Still alive")
    curves.horizon_line(Pen(ax), 5, "5 years")

    def everyone_dies(time: np.ndarray) -> Cohort:
        return Cohort(time, np.ones(len(time), bool))

    true_km = kaplan_meier(everyone_dies(truth))

    def draw(pen: PenFor, short: float, reveal: bool) -> str:
        lost = (turn < short) & (6 * leaves < truth)
        time, plot = np.where(lost, 6 * leaves, truth), pen(ax)
        methods = [
            ("Counted as alive", everyone_dies(np.where(lost, truth.max(), time)), ROSE, None),
            ("Dropped", everyone_dies(time[~lost]), OCHRE, None),
            ("Counted as dead", everyone_dies(time), MUTED, DOTTED),
            *([("Kaplan-Meier", Cohort(time, ~lost), INK, None)] if reveal else []),
        ]
        shown = [(name, kaplan_meier(cohort), colour, dash) for name, cohort, colour, dash in methods]
        shown.append(("The truth", true_km, TRUTH, DASHED))
        for _, km, colour, dash in shown:
            curves.steps(plot, km.time, km.survival, colour, 3 if dash else 2.5, dash)
        plot.labels(6, [(km.survival_at(6), name, colour) for name, km, colour, _ in shown])
        results = "; ".join(
            f"{name if name[0] == 'K' else name.lower()}, {percent(km.survival_at(5))}" for name, km, _, _ in shown
        )
        return f"{percent(lost.mean())} of 2,000 patients are censored. Five-year survival: {results}."

    return Explorer(
        "The true survival curve, and the curves from dropping censored patients or counting them as alive or dead.",
        figure,
        draw,
        short=controls.share("Patients with short follow-up", 0, 0, 0.8, 0.05, width=480),
        reveal=controls.switch("Show Kaplan-Meier"),
    ).then(short=0.6, reveal=True)
