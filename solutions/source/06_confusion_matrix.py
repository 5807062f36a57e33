# %% [markdown]
# # The confusion matrix at T₀

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 6.1 Place one patient
#
# The horizon T₀ is 24 months. A patient is called high-risk, and relapses at month 30. Which cell are they in?
#
# - **a.** True positive
# - **b.** False positive
# - **c.** False negative
# - **d.** True negative

# %% tags=["answer"]
answer = "b"
check("6.1", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# mistakes = {a = "late_event_positive", c = "fp_fn_swapped"}
# replies.a = "They did relapse. But the matrix asks only how things stood at T₀."
# replies.b = "The test predicted an event by month 24, and there was none by then."
# replies.c = "The second word is what the test said, and high-risk is the positive prediction."
# replies.d = "A true negative was called low-risk."
# hints = ["What did the test say? That is the second word.", "Had the event happened by month 24? So was the test right?"]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** High-risk is a positive prediction, and at month 24 the patient was still negative. With T₀ at 36 months the same patient would be a true positive. A matrix belongs to one horizon.

# %% [markdown]
# ## 6.2 Count the four cells
#
# These are the months to relapse for eighteen patients.
#
# - Low-risk: **4, 12, 15, 18, 20+, 26, 30+, 31+, 36+**
# - High-risk: **2, 3, 5, 8, 11, 12, 14, 19+, 22**
#
# Count the matrix at T₀ = 12 months. Nobody is censored before then, so everyone has a cell.

# %% tags=["answer"]
answer = {
    "TP": "6",
    "FP": "3",
    "FN": "2",
    "TN": "7",
}
check("6.2", answer)

# %% [raw] tags=["key"]
# kind = "from_patients"
# series = ["4 12 15 18 20+ 26 30+ 31+ 36+", "2 3 5 8 11 12 14 19+ 22"]
# t0 = 12
# hints = ["In each list, draw a line between the positives and the negatives. An event at T₀ itself is positive.", "The high-risk list divides into TP and FP. The low-risk list divides into FN and TN."]

# %% [markdown] tags=["solution"]
# **Solution.** In the high-risk group, 2, 3, 5, 8, 11 and 12 are events by T₀, so TP is 6 and the other 3 are FP. In the low-risk group, 4 and 12 are events by T₀, so FN is 2 and the other 7 are TN. After T₀, it makes no difference whether a time has a plus.

# %% [markdown]
# ## 6.3 Four measures
#
# A larger study gives this matrix at three years.
#
# | Called | Truly negative: event-free at T₀ | Truly positive: event by T₀ |
# | --- | --- | --- |
# | Low-risk | 180 | 20 |
# | High-risk | 40 | 60 |
#
# Find the four measures.

# %% tags=["answer"]
answer = {
    "sensitivity": "60/80",
    "specificity": "180/220",
    "PPV": "60/100",
    "NPV": "180/200",
}
check("6.3", answer)

# %% [raw] tags=["key"]
# kind = "from_cells"
# cells = [60, 40, 20, 180]
# asked = ["sensitivity", "specificity", "PPV", "NPV"]
# hints = ["Write in the total of each row and each column.", "Sensitivity and specificity read down the columns. Predictive values read along the rows.", "Each measure has a correct prediction, TP or TN, above the line."]

# %% [markdown] tags=["solution"]
# **Solution.** Of the 80 with the event, 60 were caught: sensitivity is 60/80 = 0.75. Of the 220 without, 180 were cleared: specificity is 180/220 = 0.82. Along the rows, PPV is 60/100 = 0.6 and NPV is 180/200 = 0.9. Sensitivity and PPV count the same 60 patients, among different totals.

# %% [markdown]
# ## 6.4 From the matrix to the curves
#
# Another study, with no censoring, reports TP = 45, FP = 30, FN = 25 and TN = 100 at five years. How high is each group's Kaplan-Meier curve at five years?

# %% tags=["answer"]
answer = {
    "low-risk survival": "0.8",
    "high-risk survival": "0.4",
}
check("6.4", answer)

# %% [raw] tags=["key"]
# kind = "from_cells"
# cells = [45, 30, 25, 100]
# asked = ["low-risk survival", "high-risk survival"]
# hints = ["With no censoring, Kaplan-Meier is the plain share of the group who are event-free.", "Which two cells make up the high-risk group? Which of them holds its survivors?"]

# %% [markdown] tags=["solution"]
# **Solution.** The low-risk group is TN and FN, and its survivors are the TN: 100/125 = 0.8, which is the NPV. The high-risk group is TP and FP, and its survivors are the FP: 30/75 = 0.4, which is 1 − PPV.

# %% [markdown]
# ## 6.5 Move the horizon
#
# Here are the patients of task 6.2 again.
#
# - Low-risk: **4, 12, 15, 18, 20+, 26, 30+, 31+, 36+**
# - High-risk: **2, 3, 5, 8, 11, 12, 14, 19+, 22**
#
# Find the sensitivity and the specificity at T₀ = 18 months.

# %% tags=["answer"]
answer = {
    "sensitivity": "7/11",
    "specificity": "5/7",
}
check("6.5", answer)

# %% [raw] tags=["key"]
# kind = "from_patients"
# series = ["4 12 15 18 20+ 26 30+ 31+ 36+", "2 3 5 8 11 12 14 19+ 22"]
# t0 = 18
# asked = ["sensitivity", "specificity"]
# hints = ["Count the four cells again. Three patients change column, and nobody changes row.", "Divide by the column totals."]

# %% [markdown] tags=["solution"]
# **Solution.** Now TP is 7, FP 2, FN 4 and TN 5. Sensitivity is 7/11 = 0.64 and specificity is 5/7 = 0.71. At 12 months they were 6/8 = 0.75 and 7/10 = 0.70. The test and the patients are the same, so a sensitivity means nothing without its horizon.

# %% [markdown]
# ## 6.6 Move the cut
#
# Patients are called high-risk when their score is above 60. To spare more of them a harsh treatment, a hospital raises the cut to 75. What happens at a fixed T₀?
#
# - **a.** Sensitivity rises and specificity falls.
# - **b.** Both rise, since the high-risk group is now more select.
# - **c.** The share of patients with the event falls.
# - **d.** Sensitivity falls and specificity rises.

# %% tags=["answer"]
answer = "d"
check("6.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "d"
# replies.a = "A higher cut calls fewer patients high-risk. Can that catch more of the events?"
# replies.b = "A more select group may have a higher PPV. But what happens to patients with the event who scored 70?"
# replies.c = "The cut changes what patients are called. It does not change their outcomes in these data."
# replies.d = "Patients move from the high-risk row to the low-risk row, in both columns."
# hints = ["Which patients change cell, and where do they go?", "Some TP become FN, and some FP become TN. The column totals stay as they were."]

# %% [markdown] tags=["solution"]
# **Solution.** **d.** Everyone who scored between the two cuts moves to the low-risk row. Those without the event become true negatives, which raises specificity. Those with it become false negatives, which lowers sensitivity. The hospital has traded one mistake for the other.

# %% [markdown]
# ## 6.7 From the curves to the test
#
# A paper shows only curves. It has 200 low-risk patients, with five-year survival of 85%, and 100 high-risk patients, with 40%. Nobody was censored. Find the test's sensitivity and specificity at five years.

# %% tags=["answer"]
answer = {
    "sensitivity": "0.67",
    "specificity": "0.81",
}
check("6.7", answer)

# %% [raw] tags=["key"]
# kind = "from_cells"
# cells = [60, 40, 30, 170]
# asked = ["sensitivity", "specificity"]
# hints = ["Turn each percentage into a number of people.", "Each group is one row of the matrix. Fill in both rows, then read down."]

# %% [markdown] tags=["solution"]
# **Solution.** The low-risk row has 200 × 0.85 = 170 TN and 30 FN. The high-risk row has 100 × 0.40 = 40 FP and 60 TP. Sensitivity is 60/90 = 0.67 and specificity is 170/210 = 0.81. The curves are far apart, yet a third of the deaths were among patients called low-risk.

# %% [markdown]
# ## 6.8 In code: the matrix
#
# This task needs a little Python. It is optional: if you know none, go on to task 6.9.
#
# `time` is a NumPy array of event times, with no censoring. `high` is True for each high-risk patient. Return the four counts, in the order TP, FP, FN, TN. The function will be tried on cohorts that you have not seen.


# %% tags=["answer"]
def cells(time, high, t0):
    """TP, FP, FN and TN at the horizon t0."""
    positive = time <= t0
    tp, fp = (high & positive).sum(), (high & ~positive).sum()
    fn, tn = (~high & positive).sum(), (~high & ~positive).sum()
    return tp, fp, fn, tn


check("6.8", cells)

# %% [raw] tags=["key"]
# kind = "function"
# trials = "confusion_matrix"
# hints = ["First make an array that is True for each positive patient.", "For such arrays, & means and, ~ means not, and .sum() counts the Trues.", "To return four numbers, put commas between them."]

# %% [markdown] tags=["solution"]
# **Solution.** Each cell joins one prediction with one outcome. The comparison is `<=` because an event at T₀ is positive.

# %% [markdown]
# ## 6.9 Read the test off its curves
#
# Each group has ten patients. Nobody is censored before month 20, so every height is a multiple of 10%.

# %%
first, second = "7 11 17 19 20+ 20+ 20+ 20+ 20+ 20+", "1 3 3 7 9 9 11 17 20+ 20+"
groups = ["Low-risk"] * 10 + ["High-risk"] * 10
cl.explore.curves(
    cl.Cohort.parse(f"{first} {second}", unit="months").with_(group=groups, reference="Low-risk"),
    end=20,
    alt="At month 14, the low-risk curve stands at 80% and the high-risk curve at 30%.",
)

# %% [markdown]
# Take T₀ = 14 months. Two of these measures can be read almost straight from the curves. For the third, count the patients.

# %% tags=["answer"]
answer = {
    "PPV": "0.7",
    "NPV": "0.8",
    "sensitivity": "7/9",
}
check("6.9", answer)

# %% [raw] tags=["key"]
# kind = "from_patients"
# series = ["7 11 17 19 20+ 20+ 20+ 20+ 20+ 20+", "1 3 3 7 9 9 11 17 20+ 20+"]
# t0 = 14
# asked = ["PPV", "NPV", "sensitivity"]
# hints = ["Each curve's height at T₀ is the share of its group who are negative.", "For which group is a negative outcome a right prediction?", "Of all who had the event by T₀, in both groups, what share were called high-risk?"]

# %% [markdown] tags=["solution"]
# **Solution.** The low-risk curve stands at 80%, which is the NPV. The high-risk curve stands at 30%, so the PPV is 1 − 0.3 = 0.7. That makes 7 true positives and 2 false negatives, so sensitivity is 7/9 = 0.78.

# %% [markdown]
# ## More practice
#
# Each new problem has an event at exactly T₀.

# %%
cl.explore.practice("confusion_matrix")
