"""From a cohort's group, score and covariates to the terms of a Cox model."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from course_lib.checks import Floats, InputError, Keyword, listing, number, quote
from course_lib.cohort import Cohort, require_cohort
from course_lib.cohort.columns import as_list, label_key
from course_lib.cohort.covariates import Covariate


class Term(NamedTuple):
    """A number, or the mark of one level of a variable against the first of its `levels`."""

    variable: str
    level: Hashable | None = None
    levels: tuple[Hashable, ...] = ()

    def __str__(self) -> str:
        return f"{self.variable}: {self.level} vs {self.levels[0]}" if self.levels else self.variable

    def values(self, variables: Mapping[str, Covariate]) -> Floats:
        """The term's value for each patient."""
        values, levels = variables[self.variable]
        if not self.levels and not levels:
            return values
        keys, known = [label_key(level) for level in levels], [label_key(level) for level in self.levels]
        strange = [level for p, level in enumerate(levels) if keys[p] not in known and (values == p).any()]
        if strange or not levels:
            raise InputError(
                f"In the model, {quote(self.variable)} is {'one of ' + listing(self.levels) if known else 'a number'}, "
                f"and not {listing(strange or values[:1])}."
            )
        return np.array([key == label_key(self.level) for key in keys], float).take(values)


def variables_of(cohort: Cohort) -> dict[str, Covariate]:
    """All that a model of this cohort can use, by name."""
    own = {}
    if require_cohort(cohort).group_index is not None:
        own["group"] = Covariate(np.asarray(cohort.group_index), cohort.labels)
    if cohort.score is not None:
        own["score"] = Covariate(cohort.score)
    if clash := own.keys() & cohort.covariates.keys():
        message = f" has one named {listing(clash)}, which is the name of the cohort's own. Rename that covariate."
        raise InputError(Keyword("covariates", bare=True), message)
    return own | cohort.covariates


def terms_of(cohort: Cohort, names: Any = None) -> tuple[Term, ...]:
    """The terms for these variables. By default they are the group and the covariates, or failing those the score."""
    variables = variables_of(cohort)
    if names is None:
        names = ["group"] * (len(cohort.labels) > 1) + list(cohort.covariates) or list(variables)[-1:]
    if not (names := as_list(names)):
        raise InputError("A Cox model needs terms. Give ", Keyword("group"), " or ", Keyword("covariates"), ".")
    terms: list[Term] = []
    for name in map(str, names):
        require_variable(variables, name)
        values, levels = variables[name]
        if levels:
            levels = tuple(level for place, level in enumerate(levels) if (values == place).any())
        if len(levels) == 1 or not levels and values.min() == values.max():
            raise InputError(
                f"{quote(name)} is constant: every patient has {quote(levels[0] if levels else values[0])}, "
                "so it has no effect to estimate. Leave it out.",
                keyword="covariates",
                column=name,
            )
        terms += [Term(name, level, levels) for level in levels[1:]] or [Term(name)]
    return tuple(terms)


def require_variable(variables: Mapping[str, Any], name: str) -> None:
    """Refuse to go on without a variable that the model needs."""
    if name not in variables:
        raise InputError(
            f"The model needs {quote(name)}, which is missing. What was given is {listing(variables) or 'nothing'}.",
            keyword="covariates",
            values=variables,
        )


def one_patient(patient: Any, terms: tuple[Term, ...]) -> dict[str, Covariate]:
    """A dictionary of one patient's values, as the variables of a cohort of one."""
    if not hasattr(patient, "keys"):
        example = f"{{{quote(terms[0].variable)}: {quote(terms[0].level) if terms[0].levels else 1}}}"
        raise InputError(f"Describe the patient with a dictionary, such as {example}, not {quote(patient)}.")
    given, variables = {str(name): value for name, value in dict(patient).items()}, {}
    for name, _, levels in terms:
        require_variable(given, name)
        value = int(given[name]) if isinstance(given[name], bool | np.bool_) else given[name]
        variables[name] = (
            Covariate(np.array([0]), (value,)) if levels else Covariate(np.array([number(value, quote(name))]))
        )
    return variables
