"""The library behind the survival-analysis course.

Importing it loads NumPy alone. pandas, matplotlib and ipywidgets load when first needed.
"""

from importlib import import_module
from typing import Any

from course_lib.checks import InputError
from course_lib.cohort import Cohort
from course_lib.stats.adjusted import adjusted_survival
from course_lib.stats.calibration import calibration, recalibrate
from course_lib.stats.concordance import concordance
from course_lib.stats.confusion import confusion_matrix
from course_lib.stats.cox import cox
from course_lib.stats.cumulative_incidence import cumulative_incidence
from course_lib.stats.hazard_ratio import hazard_ratio
from course_lib.stats.kaplan_meier import kaplan_meier, median_follow_up
from course_lib.stats.life_table import life_table
from course_lib.stats.likelihood_ratio import likelihood_ratio_test
from course_lib.stats.log_rank import log_rank
from course_lib.stats.net_benefit import net_benefit
from course_lib.stats.parametric import exponential, weibull
from course_lib.stats.prevalence import subgroup_survival
from course_lib.stats.rates import event_rate
from course_lib.stats.restricted_mean import restricted_mean
from course_lib.stats.roc import roc_curve
from course_lib.stats.sample_size import events_needed

__version__ = "0.3.0"

__all__ = [
    "Cohort",
    "InputError",
    "adjusted_survival",
    "calibration",
    "concordance",
    "confusion_matrix",
    "cox",
    "cumulative_incidence",
    "event_rate",
    "events_needed",
    "exponential",
    "hazard_ratio",
    "kaplan_meier",
    "life_table",
    "likelihood_ratio_test",
    "log_rank",
    "median_follow_up",
    "net_benefit",
    "recalibrate",
    "restricted_mean",
    "roc_curve",
    "subgroup_survival",
    "weibull",
]

_LAZY_MODULES = {
    "datasets": "data.datasets",
    "explore": "explore",
    "plots": "plots",
    "practice": "practice",
    "simulate": "data.simulate",
    "studies": "lessons.shared.studies",
}
_LAZY_FUNCTIONS = {"read_cohort": "own_data.read", "validation_report": "own_data.report"}


def __getattr__(name: str) -> Any:
    if name in _LAZY_MODULES:
        return import_module(f"{__name__}.{_LAZY_MODULES[name]}")
    if name in _LAZY_FUNCTIONS:
        return getattr(import_module(f"{__name__}.{_LAZY_FUNCTIONS[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, *_LAZY_MODULES, *_LAZY_FUNCTIONS])
