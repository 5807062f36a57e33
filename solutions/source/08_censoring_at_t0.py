# %% [markdown]
# # Censoring at T₀

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 8.1 Who can be classified?
#
# These are the years to relapse for eleven patients.
#
# **1, 2+, 3, 4+, 5, 5+, 6, 7+, 8, 9+, 11+**
#
# At T₀ = 5 years, how many are positive, how many negative, and how many unknown?

# %% tags=["answer"]
answer = {
    "positive": "3",
    "negative": "6",
    "unknown": "2",
}
check("8.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {positive = 3, negative = 6, unknown = 2}
# forms = {positive = "people", negative = "people", unknown = "people"}
# wrong.event_at_t0_negative = {positive = 2, negative = 7}
# wrong.late_censoring_as_unknown = {negative = 2, unknown = 6}
# wrong.censored_before_tie = {negative = 5, unknown = 3}
# wrong.late_event_positive = {positive = 5, negative = 4}
# wrong.unknown_as_positive = {positive = 5, unknown = 0}
# wrong.survivors_as_positive = {positive = 6, negative = 3}
# wrong.unknown_as_negative = {negative = 8, unknown = 0}
# hints = ["Only a censoring before T₀ hides the outcome at T₀.", "Two patients have a time of exactly 5. One had the event then, and the other was seen event-free then."]

# %% [markdown] tags=["solution"]
# **Solution.** The events at 1, 3 and 5 are positive. The patients 2+ and 4+ are unknown. The other six are negative, among them 5+, who was seen event-free at T₀, and 6 and 8, whose events came later.

# %% [markdown]
# ## 8.2 Split each group by its curve
#
# A study has 180 low-risk and 120 high-risk patients, many of them censored before T₀. At T₀ their Kaplan-Meier curves stand at 75% and 35%. Estimate the four cells.

# %% tags=["answer"]
answer = {
    "TP": "78",
    "FP": "42",
    "FN": "45",
    "TN": "135",
}
check("8.2", answer)

# %% [raw] tags=["key"]
# kind = "from_cells"
# cells = [78, 42, 45, 135]
# asked = ["TP", "FP", "FN", "TN"]
# hints = ["A group's size times its survival estimates how many of it are event-free at T₀.", "The event-free of the high-risk group were falsely alarmed."]

# %% [markdown] tags=["solution"]
# **Solution.** TN is 180 × 0.75 = 135, which leaves 45 FN. FP is 120 × 0.35 = 42, which leaves 78 TP. All 300 patients are in the matrix, the unknown included. The curves have shared them out.

# %% [markdown]
# ## 8.3 From the patients
#
# These are the years to relapse in two small groups.
#
# - Low-risk: **2+, 3, 4, 4+, 6, 7+, 8, 9+**
# - High-risk: **1, 2+, 3, 4+, 5, 8**
#
# Estimate the matrix at T₀ = 5 years, with cells to at least one decimal. Then find the sensitivity and the specificity.

# %% tags=["answer"]
answer = {
    "TP": "4.125",
    "FP": "1.875",
    "FN": "2.29",
    "TN": "5.71",
    "sensitivity": "0.64",
    "specificity": "0.75",
}
check("8.3", answer)

# %% [raw] tags=["key"]
# kind = "from_patients"
# series = ["2+ 3 4 4+ 6 7+ 8 9+", "1 2+ 3 4+ 5 8"]
# t0 = 5
# asked = ["TP", "FP", "FN", "TN", "sensitivity", "specificity"]
# hints = ["Work out Ŝ(5) for each group separately.", "Go on as in task 8.2. Each row must add up to the size of its whole group."]

# %% [markdown] tags=["solution"]
# **Solution.** Low-risk survival is 6/7 × 5/6 = 5/7, so TN is 8 × 5/7 = 5.71 and FN is 2.29. High-risk survival is 5/6 × 3/4 × 1/2 = 5/16, so FP is 6 × 5/16 = 1.875 and TP is 4.125.
#
# Sensitivity is 4.125/(4.125 + 2.29) = 0.64. Specificity is 5.71/(5.71 + 1.875) = 0.75. Only three high-risk patients were seen to relapse by T₀. The extra 1.125 is the estimate for the two who left early.

# %% [markdown]
# ## 8.4 Leave out the unknown
#
# In another study, high-risk patients are followed closely and none is lost. Half of the low-risk patients are lost by chance in the first month, before any event. An analyst leaves them out and counts the rest. What happens?
#
# - **a.** Nothing, since they were lost by chance.
# - **b.** Sensitivity comes out too high, and specificity too low.
# - **c.** Sensitivity comes out too low, and specificity too high.
# - **d.** The low-risk group's survival comes out too low.

# %% tags=["answer"]
answer = "b"
check("8.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "It was chance within one row only. Sensitivity and specificity compare the two rows."
# replies.b = "FN and TN are both halved, while TP and FP are not."
# replies.c = "Which two cells lose patients? Put the smaller numbers into each formula."
# replies.d = "They left before any event, so both cells of that row shrink alike."
# hints = ["Take a matrix with 20 patients in every cell, and halve the low-risk row.", "Work out the sensitivity and specificity before and after."]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** With 20 in every cell, both measures are 0.5. Halve the low-risk row, and sensitivity is 20/30 = 0.67 while specificity is 10/30 = 0.33. Splitting by Kaplan-Meier avoids this, because it multiplies each curve by the group's full size.

# %% [markdown]
# ## 8.5 Heagerty's estimator
#
# Of 100 patients, 40 are high-risk. The groups were censored very differently. At T₀ the high-risk curve stands at 25%, the low-risk curve at 90%, and the curve of everyone pooled at 76%.
#
# Find the sensitivity twice: by splitting each group by its own curve, and by Heagerty's estimator, which takes the total of positives from the pooled curve.

# %% tags=["answer"]
answer = {
    "own curves": "0.83",
    "Heagerty": "1.25",
}
check("8.5", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"own curves" = 0.83333333, Heagerty = 1.25}
# labels = {"own curves" = "By the groups' own curves", Heagerty = "By Heagerty's estimator"}
# wrong.ppv_for_sensitivity = {"own curves" = 0.75, Heagerty = [0.75, 1.25]}
# wrong.survival_as_prevalence = {Heagerty = 0.39473684}
# hints = ["Both methods have the same TP.", "One divides it by TP + FN. The other divides it by the number of events that the pooled curve implies among all 100.", "Trust your arithmetic, even if the result looks impossible."]

# %% [markdown] tags=["solution"]
# **Solution.** TP is 40 × 0.75 = 30 and FN is 60 × 0.10 = 6, so the groups' own curves give 30/36 = 0.83. The pooled curve implies only 24 positives, so Heagerty's estimator gives 30/24 = 1.25.
#
# No share can pass 1. The pooled curve is too high here, as happens when high-risk patients are censored sooner and their shares pass to low-risk patients.

# %% [markdown]
# ## 8.6 The area under the ROC curve
#
# Seven patients have a risk score, and all their outcomes at T₀ are known.
#
# - Positive: scores **8, 6, 4**
# - Negative: scores **7, 4, 3, 1**
#
# The AUC is the share of all positive and negative pairs in which the positive patient has the higher score. A tie counts as half. Find it.

# %% tags=["answer"]
answer = "9.5/12"
check("8.6", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {AUC = 0.79166667}
# wrong.survivors_as_positive = {AUC = 0.20833333}
# wrong.tied_pair_not_halved = {AUC = [0.75, 0.83333333, 0.81818182]}
# hints = ["Each positive patient makes a pair with each negative one. How many pairs is that?", "Take the positive patients one at a time, and count the negatives that each outscores."]

# %% [markdown] tags=["solution"]
# **Solution.** There are 3 × 4 = 12 pairs. The score of 8 wins four, and 6 wins three. The score of 4 wins two and ties one. So the AUC is 9.5/12 = 0.79. No cut was needed: the AUC describes the score's ranking, at this horizon.

# %% [markdown]
# ## 8.7 Review a simulation
#
# A colleague wants to test a method under censoring. She simulates each patient's time of death. Then she picks 40% of the patients at random, and censors each at half of their own time of death. Her Kaplan-Meier curve lies above the true one, and she suspects a bug. What do you tell her?

# %% tags=["answer"]
answer = """
There is no bug. The patients are picked at random, but the time at which
each leaves depends on their time of death: whoever leaves at year 1 dies
at year 2. That is informative censoring, and those deaths are never seen.
She should draw a censoring time for every patient separately, and keep
whichever of the two times comes first.
"""
check("8.7", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["Picking the patients at random is not enough. The time of censoring must be unrelated to the time of death too.", "Here a censoring foretells the death, so it is informative and Kaplan-Meier is biased.", "The mend is to draw censoring times separately, and record the earlier of the two."]
# hints = ["Suppose you learn that a patient was censored at year 1. What do you know about their death?", "Is that also true of the patients still at risk at year 1?"]

# %% [markdown] tags=["solution"]
# **Solution.** Independent censoring means that leaving tells you nothing about a patient's future. Hers all die at exactly twice that time. The paper's censored example has the same flaw in a milder form, which is why its curves rise.

# %% [markdown]
# ## 8.8 A matrix from a figure
#
# Each group began with ten patients, and several were censored early.

# %%
first, second = "1 2+ 3+ 5+ 7 9 15+ 17 19+ 20+", "1 2 3+ 4+ 5+ 6+ 9 11 12 20+"
groups = ["Low-risk"] * 10 + ["High-risk"] * 10
cl.explore.curves(
    cl.Cohort.parse(f"{first} {second}", unit="months").with_(group=groups, reference="Low-risk"),
    end=20,
    alt="At month 14, the low-risk curve stands at 60% and the high-risk curve at 20%. By then there have been 3 "
    "low-risk events and 5 high-risk ones.",
)

# %% [markdown]
# Estimate the four cells at T₀ = 14 months. Both heights there are multiples of 10%.

# %% tags=["answer"]
answer = {
    "TP": "8",
    "FP": "2",
    "FN": "4",
    "TN": "6",
}
check("8.8", answer)

# %% [raw] tags=["key"]
# kind = "from_patients"
# series = ["1 2+ 3+ 5+ 7 9 15+ 17 19+ 20+", "1 2 3+ 4+ 5+ 6+ 9 11 12 20+"]
# t0 = 14
# hints = ["The counts under the figure hold only the events that were seen. Use the heights of the curves.", "Multiply each height by the number who began in that group."]

# %% [markdown] tags=["solution"]
# **Solution.** The curves stand at 60% and 20%. So TN is 10 × 0.6 = 6 and FP is 10 × 0.2 = 2, which leaves 4 FN and 8 TP. Only 3 and 5 events were seen. The rest are the estimate for those who left early.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("censored_matrix")
