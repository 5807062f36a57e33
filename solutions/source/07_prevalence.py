# %% [markdown]
# # Prevalence

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 7.1 A thousand people
#
# A test has sensitivity 90% and specificity 75% at five years. It is used in a population whose five-year survival, P, is 80%.
#
# Take 1,000 people. First split them into those who die by five years and those who live. Then split each part by what the test says. How many are in each cell?

# %% tags=["answer"]
answer = {
    "TP": "180",
    "FP": "200",
    "FN": "20",
    "TN": "600",
}
check("7.1", answer)

# %% [raw] tags=["key"]
# kind = "in_population"
# sensitivity = 0.9
# specificity = 0.75
# population_survival = 0.8
# asked = ["TP", "FP", "FN", "TN"]
# hints = ["P is the share who live. The positives are the rest.", "Sensitivity is the share of the positives who are called high-risk.", "Specificity is the share of the negatives who are called low-risk."]

# %% [markdown] tags=["solution"]
# **Solution.** Of the 1,000, 200 die and 800 live. The test catches 0.9 × 200 = 180 of those who die, and misses 20. It clears 0.75 × 800 = 600 of those who live, and falsely alarms 200.

# %% [markdown]
# ## 7.2 Read along the rows
#
# Use your four cells from task 7.1, just above, to find the predictive values, and each group's five-year survival.

# %% tags=["answer"]
answer = {
    "PPV": "0.47",
    "NPV": "0.97",
    "low-risk survival": "0.97",
    "high-risk survival": "0.53",
}
check("7.2", answer)

# %% [raw] tags=["key"]
# kind = "in_population"
# sensitivity = 0.9
# specificity = 0.75
# population_survival = 0.8
# asked = ["PPV", "NPV", "low-risk survival", "high-risk survival"]
# hints = ["How many people were called high-risk in all? How many of them die?", "A group's survival is the share of its row who live."]

# %% [markdown] tags=["solution"]
# **Solution.** PPV is 180/380 = 0.47 and NPV is 600/620 = 0.97. Low-risk survival is the NPV. High-risk survival is 200/380 = 0.53. The test catches nine deaths in ten, and still most of those it calls high-risk live, because survivors are four times as common.

# %% [markdown]
# ## 7.3 From a study to your patients
#
# A study took equal numbers of patients who had died by three years and who had not, so its survival, M, is 50%. It found sensitivity 70% and specificity 90%. Assume that these hold in your population, where three-year survival is 80%.
#
# Find each group's three-year survival in your population, and the gap between them.

# %% tags=["answer"]
answer = {
    "low-risk survival": "0.92",
    "high-risk survival": "0.36",
    "gap": "0.56",
}
check("7.3", answer)

# %% [raw] tags=["key"]
# kind = "in_population"
# sensitivity = 0.7
# specificity = 0.9
# population_survival = 0.8
# sample_survival = 0.5
# asked = ["low-risk survival", "high-risk survival", "gap"]
# hints = ["There are two survival rates here. Which one describes your patients?", "Build the table for 1,000 of them, as in task 7.1.", "The gap is low-risk survival minus high-risk survival."]

# %% [markdown] tags=["solution"]
# **Solution.** Per 1,000 of your patients, TP is 140, FN 60, TN 720 and FP 80. Low-risk survival is 720/780 = 0.923 and high-risk survival is 80/220 = 0.364. The gap is 720/780 − 80/220 = 0.559.
#
# The study's own curves would show 450/600 = 0.75 and 50/400 = 0.125. Quoting them would tell your high-risk patients "one in eight", when their chance is better than one in three.

# %% [markdown]
# ## 7.4 A very healthy population
#
# The same test, still with sensitivity 70% and specificity 90%, is offered to a population where 99.9% survive. What do the two groups look like?
#
# - **a.** Both have survival near 100%, so the gap is small.
# - **b.** Low-risk survival is near 100%, and high-risk survival stays where it was.
# - **c.** The gap is the same as before, since the test is the same.
# - **d.** High-risk survival is 30%, which is 1 − sensitivity.

# %% tags=["answer"]
answer = "a"
check("7.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "a"
# replies.a = "When almost nobody dies, almost everyone in the high-risk row is a false positive."
# replies.b = "Count the high-risk row. How many true positives can there be, and how many false?"
# replies.c = "The gap is made of predictive values. Do those belong to the test alone?"
# replies.d = "1 − sensitivity is a share of those who die. A group's survival is a share of a row."
# hints = ["Take 10,000 people. How many die?", "One survivor in ten is called high-risk. Compare their number with the deaths."]

# %% [markdown] tags=["solution"]
# **Solution.** **a.** Of 10,000 people, 10 die and 7 of those are called high-risk. So are 999 survivors. High-risk survival is 999/1006 = 0.993. The test is as accurate as ever, and the two curves all but coincide.

# %% [markdown]
# ## 7.5 The paper's test in a new population
#
# Lesson 6's study had this matrix at five years.
#
# | Called | Lived | Died |
# | --- | --- | --- |
# | Low-risk | 143 | 257 |
# | High-risk | 82 | 318 |
#
# Assume that the test's sensitivity and specificity carry over. Find each group's five-year survival in a population where 85% survive.

# %% tags=["answer"]
answer = {
    "low-risk survival": "0.89",
    "high-risk survival": "0.79",
}
check("7.5", answer)

# %% [raw] tags=["key"]
# kind = "in_population"
# sensitivity = 0.5530434782608695
# specificity = 0.6355555555555555
# population_survival = 0.85
# sample_survival = 0.28125
# asked = ["low-risk survival", "high-risk survival"]
# hints = ["Take from the study only what is assumed to carry over. Read down its columns.", "Then start afresh with 1,000 people from the new population. The cells need not be whole."]

# %% [markdown] tags=["solution"]
# **Solution.** Sensitivity is 318/575 and specificity is 143/225. Of 1,000 people, 150 die, and 150 × 318/575 = 83.0 of them are TP, leaving 67.0 FN. Of the 850 who live, 850 × 143/225 = 540.2 are TN, leaving 309.8 FP.
#
# Low-risk survival is 540.2/(540.2 + 67.0) = 0.89. High-risk survival is 309.8/(309.8 + 83.0) = 0.79. That is more than twice the survival of the study's *low-risk* patients.

# %% [markdown]
# ## 7.6 Overstated or understated?
#
# A test has sensitivity and specificity both 80%. A study's sample has survival M = 10%, and the population has P = 40%. Find the gap between the groups in each.

# %% tags=["answer"]
answer = {
    "gap in the sample": "0.28",
    "gap in the population": "0.58",
}
check("7.6", answer)

# %% [raw] tags=["key"]
# kind = "gaps"
# sensitivity = 0.8
# specificity = 0.8
# survivals = {"gap in the sample" = 0.1, "gap in the population" = 0.4}
# lesson = "So this study understates the gap, by about half."
# hints = ["You need two tables of 1,000 people, one for each survival rate.", "In each, take the high-risk row's share of survivors from the low-risk row's."]

# %% [markdown] tags=["solution"]
# **Solution.** In the sample the gap is 80/260 − 20/740 = 0.28. In the population it is 320/440 − 80/560 = 0.58. This study understates the gap by half. An unrepresentative sample can flatter a test or wrong it, depending on which rate sits higher on the arch.

# %% [markdown]
# ## 7.7 In code: any test, any population
#
# This task needs a little Python. It is optional: if you know none, go on to task 7.8.
#
# All three inputs are numbers between 0 and 1. Return two numbers: low-risk survival, then high-risk survival. The function will be tried on inputs that you have not seen.


# %% tags=["answer"]
def groups(sensitivity, specificity, population_survival):
    """Survival at T0 in the low-risk group and in the high-risk group."""
    prevalence = 1 - population_survival
    tp, fn = sensitivity * prevalence, (1 - sensitivity) * prevalence
    tn, fp = specificity * population_survival, (1 - specificity) * population_survival
    return tn / (tn + fn), fp / (fp + tp)


check("7.7", groups)

# %% [raw] tags=["key"]
# kind = "function"
# trials = "subgroups"
# hints = ["Follow task 7.1, with shares of one whole in place of 1,000 people.", "Work out the prevalence, then the four cells, then each row's share of survivors."]

# %% [markdown] tags=["solution"]
# **Solution.** Each cell is an outcome's share of the population, times the chance of a prediction given that outcome. The number of people cancels in the last line, so 1,000 was only ever a convenience.

# %% [markdown]
# ## 7.8 From a paper's curves to your patients
#
# This study chose ten patients who had died by month 20, and ten who had not. The test then happened to put ten in each group. Every height is a multiple of 10%.

# %%
first, second = "7 15 20+ 20+ 20+ 20+ 20+ 20+ 20+ 20+", "1 3 5 7 9 11 13 17 20+ 20+"
groups = ["Low-risk"] * 10 + ["High-risk"] * 10
cl.explore.curves(
    cl.Cohort.parse(f"{first} {second}", unit="months").with_(group=groups, reference="Low-risk"),
    end=20,
    alt="At month 20, the low-risk curve stands at 80% and the high-risk curve at 20%.",
)

# %% [markdown]
# In your population, 90% are alive at month 20. Assume that sensitivity and specificity carry over. Find each group's survival there.

# %% tags=["answer"]
answer = {
    "low-risk survival": "0.97",
    "high-risk survival": "0.69",
}
check("7.8", answer)

# %% [raw] tags=["key"]
# kind = "in_population"
# sensitivity = 0.8
# specificity = 0.8
# population_survival = 0.9
# sample_survival = 0.5
# asked = ["low-risk survival", "high-risk survival"]
# hints = ["Read each curve at month 20, and turn the heights into the study's four cells.", "Read down the columns for sensitivity and specificity.", "Then start afresh with 1,000 people from your population."]

# %% [markdown] tags=["solution"]
# **Solution.** The curves end at 80% and 20%, so the study has 8 TN, 2 FN, 2 FP and 8 TP. Sensitivity and specificity are both 8/10 = 0.8.
#
# Of 1,000 of your patients, TP is 80, FN 20, TN 720 and FP 180. Low-risk survival is 720/740 = 0.97, and high-risk survival is 180/260 = 0.69. The figure's lower curve would have told those patients "one in five".

# %% [markdown]
# ## More practice
#
# Each new problem gives both the sample's survival and the population's.

# %%
cl.explore.practice("prevalence")
