"""Every mistake that marking can name, and what it tells the learner. No text gives an answer away."""

MISTAKES = {
    # Time to an event
    "calendar_time": "These are dates on the study's calendar. Each patient's own clock starts when they join.",
    "late_censoring_as_unknown": (
        "Every censored patient was taken as unknown. Someone censored after the time in question "
        "was seen to get past it."
    ),
    # Kaplan-Meier
    "censored_dropped": (
        "The censored patients were left out altogether. Each was event-free for as long as they were followed, "
        "so each counts as at risk up to their last contact."
    ),
    "censored_as_events": (
        "Censored patients were counted as events. A censoring ends our watch, with the patient still "
        "event-free. It lowers the number at risk afterwards, and does not lower the curve."
    ),
    "censored_kept_at_risk": (
        "Censored patients were counted as at risk for ever, as if they were known to stay event-free. "
        "After their last contact we could not have seen their event, so they must leave the count."
    ),
    "censored_before_tie": (
        "A patient censored at an event time was removed before that event. At a tie the event comes first: "
        "someone censored at t is still at risk at t."
    ),
    "ties_as_one": "Events at the same time were counted as one. E(t) counts patients, so every one of them counts.",
    "not_multiplied": (
        "This is the fraction who get through that one step, among those who reached it. Survival from the "
        "start needs every step so far, so multiply by the previous estimate."
    ),
    "risk_for_survival": "This is the risk, the share who have had the event. Survival is the share who have not.",
    "step_at_censoring": (
        "Your curve steps down at a time with a censoring and no event. It should stay level there. "
        "The censoring shows later, as a smaller number at risk."
    ),
    "at_risk_stays_n": (
        "The number at risk stayed at the size of the whole cohort. It falls with every event and censoring."
    ),
    "event_not_at_risk": (
        "Patients with the event at t were left out of the number at risk at t. "
        "Count everyone followed for t or longer, which includes them."
    ),
    # Reading and comparing curves
    "before_the_step": (
        "This is the height just before the step. Ŝ(t) is the share who get past t, so events at t itself count."
    ),
    "drop_as_share_at_risk": (
        "The drop in the curve was taken to be E/N. The curve loses that share of the height that it has left."
    ),
    "interpolated": "This lies on a slope between two steps. The curve is level from one event time to the next.",
    "beyond_follow_up": "The curve was carried on past the last observation. Nobody was followed that long.",
    "median_of_times": (
        "This is the middle of the listed times, with censored times taken as event times. "
        "The median comes from the height of the curve."
    ),
    "median_needs_half_dead": (
        "Fewer than half of the patients were seen to have the event, but that does not settle it. "
        "After a censoring, each event makes a bigger step."
    ),
    "last_time_as_median": "This is where the curve or its steps end. Check the curve's height there against one half.",
    "censored_whole_interval": (
        "Patients censored in an interval were counted as at risk for all of it. On average they were seen for half."
    ),
    "censored_no_interval": (
        "Patients censored in an interval were removed at its start. On average they were seen for half of it."
    ),
    "expected_split_evenly": (
        "The events were shared equally between the groups. They are shared in proportion to the numbers at risk."
    ),
    "expected_from_start": (
        "The events were shared by the groups' sizes at the start. Use the numbers still at risk at each event time."
    ),
    "expected_for_variance": "The squared difference was divided by the expected events. Divide by the variance.",
    "groups_swapped": "The two groups have changed places. Check which is which, and which one is the reference.",
    "hazard_ratio_as_risk_ratio": (
        "The hazard ratio was taken for a ratio of risks. It compares event rates among those still at risk, "
        "and risks that build up over years have another ratio."
    ),
    # T0 and prevalence
    "fp_fn_swapped": (
        "False positives and false negatives are swapped. The second word is the prediction: "
        "a false positive was called high-risk, and was event-free at T₀."
    ),
    "survivors_as_positive": "The event-free were taken as positive. Positive means that the event happened by T₀.",
    "event_at_t0_negative": "An event at exactly T₀ was counted as negative. Positive means an event at or before T₀.",
    "late_event_positive": (
        "Events after T₀ were counted as positive. Those patients were still event-free at T₀, whatever came later."
    ),
    "sensitivity_for_ppv": (
        "Sensitivity was given for PPV, or specificity for NPV. Sensitivity and specificity start from what "
        "happened to a patient. Predictive values start from what was predicted."
    ),
    "ppv_for_sensitivity": (
        "PPV was given for sensitivity, or NPV for specificity. Sensitivity and specificity divide by the patients "
        "who share an outcome, not by those who share a prediction."
    ),
    "sensitivity_specificity_swapped": (
        "Sensitivity and specificity are swapped. Sensitivity is about patients with the event by T₀, "
        "and specificity about those without."
    ),
    "divided_by_everyone": "A cell was divided by the whole sample. Each measure divides by one row or one column.",
    "survival_as_prevalence": (
        "The survival rate was used as the prevalence. Prevalence is the share who have had the event by T₀."
    ),
    "sample_rate_used": (
        "The sample's survival rate was used in place of the population's. "
        "That gives back the sample's own figures, which depend on how it was drawn."
    ),
    "unknown_dropped": (
        "Patients censored before T₀ were left out. Those who remain hold too many early events. "
        "Split the whole group by its Kaplan-Meier estimate."
    ),
    "unknown_as_negative": (
        "Patients censored before T₀ were counted as event-free. Some of them will have had the event, unseen."
    ),
    "unknown_as_positive": (
        "Patients censored before T₀ were counted as having the event. Some of them will have reached T₀ without it."
    ),
    "tied_pair_not_halved": "The tied pair was counted in full, or not at all. A tie counts as half.",
    "shifted_by_difference": (
        "The gap between the two survival rates was added to the group's survival. The shift is made in the odds."
    ),
    "scaled_by_ratio": (
        "The group's survival was multiplied by the ratio of the two survival rates. Multiply odds instead."
    ),
    "odds_for_share": "These are odds. Turn each back into a share, with odds/(1 + odds).",
    "groups_not_weighted": "The groups were averaged as if they were the same size. Weight each by its share.",
}
