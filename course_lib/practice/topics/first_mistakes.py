"""The mistakes of lessons 1 to 10."""

from course_lib.practice.catalogue import Mistake

MISTAKES = {
    "calendar_time": Mistake(
        "Calendar time for follow-up",
        "These are dates on the study's calendar. Each patient's own clock starts when they join.",
        1,
        "Explore: where censoring comes from",
        "study_end",
    ),
    "late_censoring_as_unknown": Mistake(
        "A late censoring taken as unknown",
        "Every censored patient was taken as unknown. Someone censored after the time in question was seen to get "
        "past it.",
        1,
        "Work it",
        "shortcuts",
    ),
    "censored_dropped": Mistake(
        "Censored patients left out",
        "The censored patients were left out altogether. Each was event-free for as long as they were followed, so "
        "each counts as at risk up to their last contact.",
        1,
        "Explore: three shortcuts",
        "shortcuts",
    ),
    "censored_as_events": Mistake(
        "A censoring counted as an event",
        "A censored patient was counted as an event. A censoring ends our watch with the patient still event-free, "
        "even when it shares its time with an event. It lowers the number at risk afterwards, and does not lower the "
        "curve.",
        2,
        "Where does a censored patient go?",
        "passing_weight",
    ),
    "censored_kept_at_risk": Mistake(
        "Censored patients kept at risk",
        "Censored patients were counted as at risk for ever, as if they were known to stay event-free. After their "
        "last contact we could not have seen their event, so they must leave the count.",
        2,
        "One hurdle at a time",
        "step_through",
    ),
    "censored_before_tie": Mistake(
        "A censoring taken before a tied event",
        "A patient censored at an event time was removed before that event. At a tie the event comes first: someone "
        "censored at t is still at risk at t.",
        2,
        "Explore: step through the deaths",
        "step_through",
    ),
    "ties_as_one": Mistake(
        "Tied events counted as one",
        "Events at the same time were counted as one. E(t) counts patients, so every one of them counts.",
        2,
        "Work it",
        "step_through",
    ),
    "not_multiplied": Mistake(
        "The factors not multiplied up",
        "This is the fraction who get through that one step, among those who reached it. Survival from the start "
        "needs every step so far, so multiply by the previous estimate.",
        2,
        "Work it",
        "step_through",
    ),
    "risk_for_survival": Mistake(
        "Risk given for survival",
        "This is the risk, the share who have had the event. Survival is the share who have not.",
        1,
        "The survival curve",
        "shortcuts",
    ),
    "step_at_censoring": Mistake(
        "A step at a censoring",
        "Your curve steps down at a time with a censoring and no event. It should stay level there. The censoring "
        "shows later, as a smaller number at risk.",
        2,
        "Where does a censored patient go?",
        "passing_weight",
    ),
    "at_risk_stays_n": Mistake(
        "The number at risk never falls",
        "The number at risk stayed at the size of the whole cohort. It falls with every event and censoring.",
        2,
        "One hurdle at a time",
        "step_through",
    ),
    "event_not_at_risk": Mistake(
        "Patients with the event not counted at risk",
        "Patients with the event at t were left out of the number at risk at t. Count everyone followed for t or "
        "longer, which includes them.",
        2,
        "One hurdle at a time",
        "step_through",
    ),
    "drop_as_share_at_risk": Mistake(
        "E/N subtracted from the curve",
        "The drop in the curve was taken to be E/N. The curve loses that share of the height that it has left, so "
        "multiply by (N − E)/N.",
        2,
        "Work it",
        "step_through",
    ),
    "before_the_step": Mistake(
        "The upper value read at a step",
        "This is the height just before the step. Ŝ(t) is the share who get past t, so events at t itself count.",
        3,
        "Explore: read it both ways",
        "read_curve",
    ),
    "interpolated": Mistake(
        "A slope between steps",
        "This lies on a slope between two steps. The curve is level from one event time to the next.",
        3,
        "Explore: read it both ways",
        "read_curve",
    ),
    "beyond_follow_up": Mistake(
        "The curve carried past follow-up",
        "The curve was carried on past the last observation. Nobody was followed that long.",
        3,
        "Explore: read it both ways",
        "read_curve",
    ),
    "median_of_times": Mistake(
        "The middle of the list as the median",
        "This is the middle of the listed times, with censored times taken as event times. The median comes from the "
        "height of the curve.",
        3,
        "Explore: read it both ways",
        "read_curve",
    ),
    "median_needs_half_dead": Mistake(
        "A median thought to need half the events",
        "Fewer than half of the patients were seen to have the event, but that does not settle it. After a censoring, "
        "each event makes a bigger step.",
        3,
        "Explore: read it both ways",
        "read_curve",
    ),
    "last_time_as_median": Mistake(
        "The curve's end as the median",
        "This is where the curve or its steps end. Check the curve's height there against one half.",
        3,
        "Explore: read it both ways",
        "read_curve",
    ),
    "censored_whole_interval": Mistake(
        "The censored at risk for a whole interval",
        "Patients censored in an interval were counted as at risk for all of it. On average they were seen for half.",
        3,
        "The life table",
        "interval_width",
    ),
    "censored_no_interval": Mistake(
        "The censored at risk for none of an interval",
        "Patients censored in an interval were removed at its start. On average they were seen for half of it.",
        3,
        "The life table",
        "interval_width",
    ),
    "expected_split_evenly": Mistake(
        "Expected events shared equally",
        "The events were shared equally between the groups. They are shared in proportion to the numbers at risk.",
        5,
        "The log-rank test by hand",
        "log_rank_steps",
    ),
    "expected_from_start": Mistake(
        "Expected events shared by starting sizes",
        "The events were shared by the groups' sizes at the start. Use the numbers still at risk at each event time.",
        5,
        "The log-rank test by hand",
        "log_rank_steps",
    ),
    "expected_for_variance": Mistake(
        "Divided by the expected events",
        "The squared difference was divided by the expected events. Divide by the variance.",
        5,
        "From the totals to a p-value",
        "log_rank_steps",
    ),
    "groups_swapped": Mistake(
        "The groups exchanged",
        "The two groups have changed places. Check which is which, and which one is the reference.",
        5,
        "Two numbers for two curves",
        "two_arms",
    ),
    "hazard_ratio_as_risk_ratio": Mistake(
        "A hazard ratio taken for a risk ratio",
        "The hazard ratio was taken for a ratio of risks. It compares event rates among those still at risk, and "
        "risks that build up over years have another ratio.",
        5,
        "A hazard ratio is not a risk ratio",
        "two_arms",
    ),
    "fp_fn_swapped": Mistake(
        "False positives and false negatives exchanged",
        "False positives and false negatives are swapped. The second word is the prediction: a false positive was "
        "called high-risk, and was event-free at T₀.",
        6,
        "Four kinds of patient",
        "horizon",
    ),
    "survivors_as_positive": Mistake(
        "The event-free taken as positive",
        "The event-free were taken as positive. Positive means that the event happened by T₀, so a survival curve's "
        "height is the share who are negative.",
        6,
        "Four kinds of patient",
        "horizon",
    ),
    "event_at_t0_negative": Mistake(
        "An event at T₀ counted as negative",
        "An event at exactly T₀ was counted as negative. Positive means an event at or before T₀.",
        6,
        "Four kinds of patient",
        "horizon",
    ),
    "late_event_positive": Mistake(
        "Events after T₀ counted as positive",
        "Events after T₀ were counted as positive. Those patients were still event-free at T₀, whatever came later.",
        6,
        "Explore: move the horizon",
        "horizon",
    ),
    "sensitivity_for_ppv": Mistake(
        "Sensitivity given for PPV",
        "Sensitivity was mixed up with PPV, or specificity with NPV. Sensitivity and specificity read down a column, "
        "from what happened. Predictive values, and so each group's survival, read along a row, from what the test "
        "said.",
        6,
        "Along the rows",
        "horizon",
    ),
    "ppv_for_sensitivity": Mistake(
        "PPV given for sensitivity",
        "PPV was given for sensitivity, or NPV for specificity. Sensitivity and specificity divide by the patients "
        "who share an outcome, not by those who share a prediction.",
        6,
        "Work it: down the columns",
        "horizon",
    ),
    "sensitivity_specificity_swapped": Mistake(
        "Sensitivity and specificity exchanged",
        "Sensitivity and specificity are swapped. Sensitivity is about patients with the event by T₀, and specificity "
        "about those without.",
        6,
        "Work it: down the columns",
        "cut",
    ),
    "ppv_npv_swapped": Mistake(
        "PPV and NPV exchanged",
        "PPV and NPV are swapped. PPV is about patients called high-risk, which is the positive prediction. NPV is "
        "about those called low-risk.",
        6,
        "Along the rows",
        "horizon",
    ),
    "divided_by_everyone": Mistake(
        "A cell divided by the whole sample",
        "A cell was divided by the whole sample. Each measure divides by one row or one column.",
        6,
        "Work it: down the columns",
        "horizon",
    ),
    "survival_as_prevalence": Mistake(
        "Survival used as prevalence",
        "The survival rate was used as the prevalence. Prevalence is the share who have had the event by T₀.",
        7,
        "Work it",
        "prevalence",
    ),
    "sample_rate_used": Mistake(
        "The sample's rate used for the population's",
        "The sample's survival rate was used in place of the population's. That gives back the sample's own figures, "
        "which depend on how it was drawn.",
        7,
        "Explore: sample against population",
        "sample_and_population",
    ),
    "gap_reversed": Mistake(
        "The gap taken the wrong way round",
        "The gap was taken the wrong way round. It is low-risk survival minus high-risk survival.",
        7,
        "Explore: the gap",
        "difference",
    ),
    "unknown_dropped": Mistake(
        "Patients censored before T₀ left out",
        "Patients censored before T₀ were left out. Those who remain hold too many early events. Split the whole "
        "group by its Kaplan-Meier estimate.",
        8,
        "Work it: split each group by its curve",
        "censoring",
    ),
    "unknown_as_negative": Mistake(
        "Patients censored before T₀ taken as event-free",
        "Patients censored before T₀ were counted as event-free. Some of them will have had the event, unseen.",
        8,
        "Who can be classified?",
        "censoring",
    ),
    "unknown_as_positive": Mistake(
        "Patients censored before T₀ taken as events",
        "Patients censored before T₀ were counted as having the event. Some of them will have reached T₀ without it.",
        8,
        "Who can be classified?",
        "censoring",
    ),
    "tied_pair_not_halved": Mistake(
        "A tied pair not counted as half",
        "The tied pair was counted in full, or not at all. A tie counts as half.",
        8,
        "Every cut at once",
        "roc",
    ),
    "shifted_by_difference": Mistake(
        "Adjusted by adding P − M",
        "The gap between the two survival rates was added to the group's survival. The shift is made in the odds.",
        9,
        "Adjusting in one step",
        "designs",
    ),
    "scaled_by_ratio": Mistake(
        "Adjusted by multiplying by P/M",
        "The group's survival was multiplied by the ratio of the two survival rates. Multiply odds instead.",
        9,
        "Adjusting in one step",
        "designs",
    ),
    "shift_inverted": Mistake(
        "The odds shifted the wrong way",
        "The odds were shifted the wrong way. The population's odds go above the line, and the sample's below.",
        9,
        "Adjusting in one step",
        "designs",
    ),
    "true_negatives_in_share": Mistake(
        "Specificity used for the false positives",
        "The survivors were multiplied by the specificity, which gives those called low-risk. The survivors who are "
        "called high-risk are the rest: 1 − specificity.",
        9,
        "One check",
        "designs",
    ),
    "odds_for_share": Mistake(
        "Odds left as odds",
        "These are odds. Turn each back into a share, with odds/(1 + odds).",
        9,
        "Adjusting in one step",
        "designs",
    ),
    "groups_not_weighted": Mistake(
        "Groups averaged without their sizes",
        "The groups were averaged as if they were the same size. Weight each by its share.",
        9,
        "Work it: why the sampling decides",
        "designs",
    ),
    "false_positives_left_out": Mistake(
        "False positives left out of the high-risk group",
        "The false positives were left out. The high-risk group holds everyone whom the test flags, with the event or "
        "without.",
        9,
        "One check",
        "prevalence",
    ),
    "prevalence_for_share": Mistake(
        "Prevalence given for the high-risk share",
        "This is the share who have the event. The share who are called high-risk is another thing, since the test "
        "makes mistakes.",
        9,
        "One check",
        "prevalence",
    ),
}
