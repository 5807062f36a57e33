"""The mistakes made with censoring weights (lesson 8)."""

from course_lib.practice.catalogue import Mistake

MISTAKES = {
    "weight_not_inverted": Mistake(
        "The chance of staying given as a weight",
        "This is the chance of staying. Those who stay also stand for those who were lost, so their weight is above "
        "1. Turn the fraction upside down.",
        8,
        "Work it: censoring weights",
        "passing_weight",
    ),
    "weight_from_last_loss": Mistake(
        "A weight from the latest loss alone",
        "Only the latest loss was allowed for. A patient keeps what earlier losses handed on, so multiply.",
        8,
        "Work it: censoring weights",
        "passing_weight",
    ),
    "heads_for_weights": Mistake(
        "Patients counted without their weights",
        "Each patient was counted once. That gives too much say to the early events. Add up the weights.",
        8,
        "Count weights, not heads",
        "roc",
    ),
}
